"""Users' own files in, plain text and rows out."""
