"""The typesetter: a layout's boxes and a paper in, pages of plain SVG out. It knows nothing of games."""
