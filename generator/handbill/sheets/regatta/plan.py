"""Whether the paper makes a mat, how large its quays are, and how each one's words share it."""

from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.sheets.regatta.art.course import CARD
from handbill.typeset.plate import Plate
from handbill.typeset.theme import SMALLEST_TYPE

__all__ = ["is_mat", "nameplate", "notes", "quay_size"]

_WIDEST_IN_CAPITALS = 14.5  # ems: two lines of a nameplate
_FAN = 57  # how much of the two lower cards shows


class Nameplate(NamedTuple):
    font: str
    height: float  # on a quay


class Notes(NamedTuple):
    wants_height: float
    crowd_height: float


def is_mat(paper_width: float, paper_height: float) -> bool:
    """Cards keep their real size, so it is the paper's that counts."""
    return min(paper_width, paper_height) >= 780 and max(paper_width, paper_height) >= 1180


def quay_size(p: Plate, mat: bool, level: bool) -> Point:
    """Five lie side by side if the river is `level`, and otherwise three down a bank."""
    wide, tall = CARD
    if mat and level:
        return min(wide + _FAN, p.w / 5 - 6), tall + 36
    if mat:
        return wide + _FAN, min(tall + 40, p.h / 3 - 3)
    if level:
        return p.w / 5 - 4 * p.u, min(p.h * 0.55, 135 * p.u)
    return max(p.w * 0.29, 138 * p.u), min(p.h / 3 - 8 * p.u, 128 * p.u)


def nameplate(p: Plate, name: str) -> Nameplate:
    """A wide name has room for a third line, and gives up its small capitals if that makes it narrower."""
    ems = {font: p.fonts.width(name, font, 1) for font in ("bold-caps", "bold")}
    if ems["bold-caps"] <= _WIDEST_IN_CAPITALS:
        return Nameplate("bold-caps", 25 * p.u)
    return Nameplate(min(ems, key=ems.__getitem__), max(27, 31 * p.u))


def notes(p: Plate, wants: str, crowd: str, width: float, height: float) -> Notes:
    """Share a quay's height by what each note needs, in the largest type at which both fit."""
    wants_points, crowd_points = p.theme.size(10), p.theme.size("table")
    while True:
        upper = p.height_of(wants, width, "text", wants_points / p.u)
        lower = p.height_of(crowd, width, "italic", crowd_points / p.u)
        if upper + lower <= height or wants_points <= SMALLEST_TYPE:
            share = upper / (upper + lower)
            return Notes(height * share, height * (1 - share))
        # Half a point at a time, as a note shrinks, and the crowd's first.
        if crowd_points > max(SMALLEST_TYPE, wants_points - 1):
            crowd_points -= 0.5
        else:
            wants_points -= 0.5
