"""What a GM's PDF carries."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from handbill.inputs.pictures import Picture


class Attached(NamedTuple):
    """A JSON file, with pictures and extracts of PDFs that are stored once, whether or not a page shows them too."""

    name: str
    content: bytes
    pictures: Sequence["Picture"] = ()
    extracts: Sequence[bytes] = ()
