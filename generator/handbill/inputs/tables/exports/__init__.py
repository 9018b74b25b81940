"""The tables that other programs export as JSON or YAML."""
