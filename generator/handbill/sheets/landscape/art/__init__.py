"""A battlefield's drawing."""
