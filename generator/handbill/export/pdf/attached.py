"""What a PDF carries to say whose it is, and how to make it again."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from handbill.inputs.pictures import Picture

PUBLIC_SUBJECT = "Public edition"  # by which such a file is known again


class Attached(NamedTuple):
    """A JSON file, with pictures and extracts of PDFs that are stored once, whether or not a page shows them too."""

    name: str
    content: bytes
    pictures: Sequence["Picture"] = ()
    extracts: Sequence[bytes] = ()
