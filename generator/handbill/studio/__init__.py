"""The browser studio: a thin front end over `handbill.handout` and `handbill.campaign`. See docs/recipes/studio.md."""
