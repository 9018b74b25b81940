"""How the time sheet's rows are filled. Lengths are layout points, and `width` is that of a column of the page."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from math import ceil
from typing import NamedTuple, Protocol

from handbill.sheets.time.clock import SLICES
from handbill.sheets.time.rules import Activity, Dungeon, Spell
from handbill.typeset.plate import Plate

__all__ = [
    "activities",
    "arcade",
    "fields_beside_title",
    "journey",
    "lights",
    "monster_width",
    "shelves",
    "spell_lines",
    "supplies",
]

_PIE_GAP = 2
_SPELLS_WIDTH = 165  # the least that they need beside the lamps
_LEAST_TITLE = 17  # points; a title that would be smaller is better on a line of its own
_EMBLEM = 64  # with the gaps on either side of the title
_LONG_MONSTER = 120


class Page(Protocol):
    width: float
    height: float


class Strips(NamedTuple):
    """Dials in figures that each span the column."""

    across: int
    height: float
    give: float


class Lamp(NamedTuple):
    is_torch: bool
    width: int


class Lights(NamedTuple):
    shelves: list[list[Lamp]]
    gap: int
    width: int  # of all the lamps in one row
    flask_across: int  # pies abreast in a lantern
    spells_beside: bool


class SpellLine(NamedTuple):
    name: str  # blank for the pen
    turns: int
    across: int
    width: float
    height: float


class ActivityShelf(NamedTuple):
    activities: list[Activity]
    cells: list[int]  # that each takes
    spare_cells: int


class Supplies(NamedTuple):
    days_across: int
    tick_size: float
    ticks_width: float
    least_width: float  # for a name and its ticks


def _small(page: Page) -> bool:
    return page.width < 500


def shelves(spans: Sequence[int], across: float) -> list[list[int]]:
    """The places of things in order, in rows that each span at most `across`."""
    rows: list[list[int]] = []
    for index, span in enumerate(spans):
        if not rows or sum(spans[i] for i in rows[-1]) + span > across:
            rows.append([])
        rows[-1].append(index)
    return rows


def fields_beside_title(
    ruler: Plate, title: str, fields: Sequence[tuple[str, str]], width: float, share: float
) -> bool:
    """Whether the title keeps to one line, and each value to two, if pairs of fields take `share` of the width."""
    u, pair = ruler.u, width * share - 8
    if width < 500 or ruler.measure(title, "bold-caps", _LEAST_TITLE) > (width * (1 - share) - _EMBLEM) * u:
        return False
    for (label, value), part in zip(fields, cycle((0.6, 0.4))):
        blank = (pair * part - 5) * u - ruler.measure(label, "caps", "table")
        if value and ruler.height_of(value, blank) > 2.5 * ruler.height_of("x", blank):
            return False
    return True


def monster_width(ruler: Plate, names: Iterable[str]) -> int:
    """The least width of a place on the GM's table, such that most names take two lines at most."""
    return 120 if ruler.widest(names, size="table") > _LONG_MONSTER * ruler.u else 80


def arcade(page: Page, width: float, hours: int) -> Strips:
    """The hours in even storeys. A few hours get large arches, where the page has height to spare."""
    roomy = (_small(page) or page.height > 850) and hours <= 6
    narrowest, widest = (max(130, width / 3.1), 190) if roomy else (95 if _small(page) else 64, 130)
    storeys = ceil(hours / max(1, int(width / narrowest)))
    bays = max(ceil(hours / storeys), int(width / widest))
    height = 112 if roomy or _small(page) else 92 if bays < 7 and width > 500 else 82
    return Strips(bays, height, give=60 if roomy or page.height > 750 else 34)


def journey(page: Page, days: int) -> Strips:
    """The days in even stages. A short journey takes fewer days abreast, and so larger dials."""
    most = max(1, int(page.width / 119))
    stages = max(ceil(days / most), 3 if page.height > 700 else 1)
    across = max(1, ceil(days / stages), int(page.width / 182))
    height = 124 if _small(page) else 102 if page.width < 700 else 116
    roomy = _small(page) or page.height > 750 or days < 10
    return Strips(across, height, give=page.width / across * (0.4 if roomy else 0.27))


def lights(width: float, dungeon: Dungeon, pie: int) -> Lights:
    """Torches, then lanterns, each as wide as its pies. A lantern's are two deep."""
    air = 17 if width >= 500 else 13
    flask_across = ceil(dungeon.flasks.turns / (2 * SLICES))
    torch = Lamp(True, ceil(dungeon.torches.turns / SLICES) * (pie + _PIE_GAP) + air)
    lantern = Lamp(False, flask_across * (pie + _PIE_GAP) + air)
    lamps = [torch] * dungeon.torches.count + [lantern] * dungeon.flasks.count
    widths = [lamp.width for lamp in lamps]
    return Lights(
        shelves=[[lamps[n] for n in shelf] for shelf in shelves(widths, width)],
        gap=air - 11,
        width=sum(widths),
        flask_across=flask_across,
        spells_beside=bool(lamps) and sum(widths) + _SPELLS_WIDTH <= width and len(dungeon.spells) <= 3,
    )


def spell_lines(page: Page, width: float, spells: Sequence[Spell], pie: int, beside: bool) -> list[SpellLine]:
    """The spells that are running, and enough blank ones to fill their place beside the lamps or below them."""
    least = 3 if beside else 4 if _small(page) else 2
    blanks = [Spell("", 18 if width >= 195 else 12)] * (least - len(spells))
    pitch, lines = pie + _PIE_GAP, []
    for spell in (*spells, *blanks):
        pies = ceil(spell.turns / SLICES)
        across = min(3, pies)
        lines.append(SpellLine(spell.name, spell.turns, across, across * pitch - 1, ceil(pies / across) * pitch - 1))
    return lines


def activities(width: float, wanted: Sequence[Activity], pie: int) -> list[ActivityShelf]:
    """Shelves of equal cells. An activity takes as many as its pies need, and at most a whole shelf."""
    cells = max(1, int(width / 99))
    spans = [min(cells, ceil((one.pies * (pie + _PIE_GAP) + 8) / (width / cells))) for one in wanted]
    return [
        ActivityShelf([wanted[n] for n in shelf], [spans[n] for n in shelf], cells - sum(spans[n] for n in shelf))
        for shelf in shelves(spans, cells)
    ]


def supplies(page: Page, width: float, days: int) -> Supplies:
    """One person's run of ticks, in groups of five."""
    across = min(days, 15 if width < 500 else 30)
    size = (15 if 7 < across <= 12 else 12.5) if _small(page) else 10.5
    ticks = across * (size + 1.6) + (across - 1) // 5 * size * 0.3
    return Supplies(across, size, min(ticks, width - 52), ticks + (72 if width > 350 else 52))
