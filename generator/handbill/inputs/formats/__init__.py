"""Files of each format, opened as text, grids or data."""
