"""Book typography: justified text with things set in it, poured through columns."""
