"""What fits, for the layouts that belong to no one sheet. A layout reaches a module here with `plan("NAME")`."""
