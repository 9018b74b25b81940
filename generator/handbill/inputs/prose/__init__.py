"""The user's own prose: Markdown, or a Word file or web page that is turned into it."""
