"""The land and its facts, which the sheets of one world share."""
