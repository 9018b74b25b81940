"""The one rule for the user's own files, which every reader and sheet follows. See docs/reference/secrets.md.

What the author's own program does not show is in neither copy. What is marked secret is in the GM's only, and marked
there. The players' copy is read from a view of the file that never held the secrets, so no reader can let one slip.

`rule` and `html` say what counts, `fences` and `boxes` find it, `text`, `cells` and `data` make the two views,
and `marks` shows a secret to the GM.
"""
