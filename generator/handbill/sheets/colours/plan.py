"""Whether the wheel of colours has room for their names."""

from collections.abc import Sequence

from handbill.shared_rules.colours import Colour
from handbill.typeset.plate import Plate
from handbill.typeset.theme import SMALLEST_TYPE

__all__ = ["names_fit_rim"]


def names_fit_rim(ruler: Plate, colours: Sequence[Colour], side: float) -> bool:
    """In the smallest type, on a wheel at least `side` across. The margin allows for small paper's smaller wheel."""
    widest = ruler.widest((colour.name for colour in colours), "bold-caps", SMALLEST_TYPE)
    return widest <= min(side * 1.75 / len(colours), side * 0.2)
