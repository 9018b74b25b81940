"""Pages of other people's PDFs: cut down to what can be seen on them, and laid under ours."""
