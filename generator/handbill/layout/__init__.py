"""Jinja: finding layouts, the names that they are given, the sandbox, ejecting and themes."""
