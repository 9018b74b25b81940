"""One sheet, from its options to its files."""
