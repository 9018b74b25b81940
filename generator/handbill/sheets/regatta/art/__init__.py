"""The regatta's drawing."""
