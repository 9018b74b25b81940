"""The exporters: pages of plain SVG in, the bytes of a PDF, SVG or PNG file out."""
