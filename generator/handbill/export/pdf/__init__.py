"""PDF: painting, forms, imposition, and other people's pages."""
