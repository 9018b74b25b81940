"""What tells one of the user's pages from another, however its file has been saved again."""

import hashlib
from collections.abc import Iterator
from typing import Any

from handbill.export.pdf.foreign.opening import opened


def _drawn(holder: Any, seen: set[tuple[int, int]]) -> Iterator[bytes]:
    for _, thing in sorted(holder.get("/Resources", {}).get("/XObject", {}).items()):
        if thing.objgen not in seen:
            seen.add(thing.objgen)
            is_a_form = thing.get("/Subtype") == "/Form"
            yield from (thing.read_bytes(), *_drawn(thing, seen)) if is_a_form else [str(thing.get("/Length")).encode()]


def page_digests(file: bytes) -> list[bytes]:
    """Of a file that `take` has made, each of whose pages is one form."""
    with opened(file) as pdf:
        return [hashlib.sha256(b" ".join(_drawn(page.obj, set()))).digest() for page in pdf.pages]
