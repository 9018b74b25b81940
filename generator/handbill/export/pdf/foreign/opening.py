"""A PDF opened, and its pages measured as a viewer shows them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Pdf, Rectangle

_MOST_BLEED = 36
_DAMAGE = (
    pikepdf.PdfError,
    pikepdf.DataDecodingError,
    RuntimeError,
    TypeError,
    LookupError,
    AttributeError,
    UnicodeError,
    UserWarning,
    ArithmeticError,
)


@contextmanager
def opened(content: bytes) -> Iterator[Any]:
    """Raises `ValueError`, with the remedy, for a file that cannot be used."""
    if not content.strip():
        raise ValueError("it is empty. Save or download it again.")
    if b"%PDF" not in content[:1024]:
        raise ValueError("it is not a PDF. Export it as one from the program that made it.")
    try:
        with Pdf.open(io.BytesIO(content)) as pdf:
            yield pdf
    except pikepdf.PasswordError:
        raise ValueError("it is encrypted. Save a copy without its password, and give that.") from None
    except _DAMAGE:
        raise ValueError("it is damaged. Export or download it again.") from None


def number(value: object, usual: float = 0) -> float:
    return float(value) if isinstance(value, int | Decimal) else usual


def _box(page: Any, key: str, within: Rectangle) -> Rectangle:
    """As in a viewer, a box that is missing, malformed or empty cuts nothing off."""
    with suppress(TypeError, KeyError):
        box = Rectangle(page[key]) & within
        if min(box.width, box.height) > 0:
            return box
    return within


def widened(box: Rectangle, spare: float) -> Rectangle:
    return Rectangle(box.llx - spare, box.lly - spare, box.urx + spare, box.ury + spare)


class Shape(NamedTuple):
    trim: Rectangle  # what is left after cropping and trimming
    bleed: Rectangle  # with as much round it as a print shop may be given
    turns: int
    unit: float

    @classmethod
    def of(cls, page: Any) -> "Shape":
        """Of a page's dictionary, which the library has given all that it inherits."""
        cropped = _box(page, "/CropBox", Rectangle(page.MediaBox))
        trim = _box(page, "/TrimBox", cropped)
        # The standard allows only right angles, and viewers ignore any other.
        turns, odd = divmod(number(page.get("/Rotate")), 90)
        unit = max(number(page.get("/UserUnit")), 0) or 1
        return cls(trim, widened(trim, _MOST_BLEED) & cropped, 0 if odd else int(turns) % 4, unit)

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.trim.width * self.unit, self.trim.height * self.unit
        return (height, width) if self.turns % 2 else (width, height)
