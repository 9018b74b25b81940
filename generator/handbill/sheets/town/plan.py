"""How large the GM's page can be set. Lengths are a layout's points."""

import math

from handbill.sheets.town.settlement import Town
from handbill.typeset.plate import Plate

__all__ = ["type_size"]

_HEADINGS = 95  # and the gaps round them
_LOOSE = 1.1 * 1.22  # leading, and what ragged columns waste
_A_PARAGRAPH = 9  # ems left at its end
_LEAST, _MOST = 8.6, 12


def type_size(town: Town, width: float, height: float, ruler: Plate) -> float:
    """So that its trouble fills one page, or for a town on small paper two."""
    trouble = town.trouble
    assert trouble
    texts = [trouble.hook, trouble.truth, trouble.answer, *trouble.notes, *trouble.clock, *trouble.street]
    texts += [" ".join(trouble.foe), " ".join(name + role for role, name in trouble.sellers)]
    texts += (f"{one.text} {one.verdict}" for one in trouble.rumours)
    texts += (f"{one.label} {one.words} {one.ways} {one.label}" for one in trouble.ties)
    people = zip(town.spots, trouble.people, strict=True)
    texts += (f"{spot.person} {spot.person} {spot.trade} {one.notice} {one.knows} {one.wants}" for spot, one in people)
    ems = math.fsum(ruler.fonts.width(text, "text", 1) + _A_PARAGRAPH for text in texts)
    size = math.sqrt(width * (height - _HEADINGS) / (ems * _LOOSE))
    return round(max(_LEAST, min(_MOST, size * 1.33 if width < 500 and len(town.spots) > 6 else size)), 1)
