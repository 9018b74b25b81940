"""A year's temperatures and rainfall, from a grid with its months down the side or across the top."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.inputs.formats import containers, delimited
from handbill.inputs.formats.blocks import Block, refusal
from handbill.inputs.formats.containers import Source

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SHAPE = "Give twelve months, down or across, under headings such as Month, Temperature (°C) and Rain (mm)."

# The first that a heading matches says what it heads. Those with no name are left unread.
_HEADINGS = (
    ("", r"record|rekord|extreme|\bdays\b|tage\b|jours|días|humid|\bsun|sonne|snow|dew|wind|\bsea\b|water|%"),
    ("rain", r"rain|prec|préc|prcp|nieders|regen|pluie|lluvia|chuva|piogg|neerslag|\bmm\b|\bcm\b|inch|\(in\)"),
    ("high", r"high|max|máx|höchst"),
    ("low", r"\blows?\b|\bt?m[ií]n|tiefst"),
    ("mean", r"temp|tavg|mean|average|\bavg|[°º℃℉]|celsius|fahrenheit|^[cf]$"),
)
_DEGREES = r"(?<![^\W\d_º])(c|f)(?:elsius|entigrade|ahrenheit)?\b"
_DEPTHS = r'(?<![^\W\d_])(mm|cm|millim|centim|in(?=ch|s?\b(?! \(?\w)))|(["″])'
_FIGURE = re.compile(
    r"'?([-+]?) ?(\d{0,5})(?:[.,](\d{1,20}))?(e[-+]?\d\d?)? ?(?:[°º]? ?[cf]?|mm|cm|in\.?|inch(?:es)?|[\"″])"
)
_TOTAL = re.compile(r"\W*(year|annual|(grand )?total|sum|mean|average|avg|jahr|gesamt|année|año|ano)", re.IGNORECASE)


class Series(NamedTuple):
    figures: tuple[Fraction, ...]
    unit: str  # c, f, mm, cm or in; nothing if the file does not say


class Monthly(NamedTuple):
    source: str
    series: tuple[tuple[str, Series], ...]  # rain, and the mean or else the high and low


class _Cell(NamedTuple):
    text: str
    line: int


_Grid = Sequence[Sequence[_Cell]]


def _plain(text: str) -> str:
    return re.sub("[−–‒]", "-", text.casefold().replace("℃", "°c").replace("℉", "°f").replace("_", " "))


def _figure(text: str) -> Fraction | None:
    """An encyclopedia gives each figure twice, as `5.2 (41.4)`. The first goes with the heading's first unit."""
    found = _FIGURE.fullmatch(re.sub(r"(?<=\S) ?\(.{,80}\)$", "", _plain(text)))
    if not found or not (found[2] or found[3]):
        return None
    return Fraction(f"{found[1]}{found[2] or 0}.{found[3] or 0}{found[4] or ''}")


def _unit(what: str, texts: Sequence[str]) -> set[str]:
    found = (re.search(_DEPTHS if what == "rain" else _DEGREES, _plain(text)) for text in texts)
    return {{"millim": "mm", "centim": "cm"}.get(unit[1], unit[1] or "in") for unit in found if unit}


def _heads(heading: str) -> str:
    return next((what for what, pattern in _HEADINGS if re.search(pattern, _plain(heading))), "")


def _series(source: str, what: str, heading: _Cell, cells: Sequence[_Cell]) -> Series:
    mistakes, figures = Mistakes(), []
    for cell in cells:
        figure = Fraction(0) if what == "rain" and _plain(cell.text) in ("trace", "tr", "t") else _figure(cell.text)
        if figure is None:
            found = f"{quoted(cell.text)} is not a figure" if cell.text else "a month has no figure"
            mistakes.extend(refusal(source, f"{found} for {quoted(heading.text)}. Give a number.", cell.line).mistakes)
        elif re.fullmatch(r"[1-9][.,]\d{3}", cell.text) and not any(
            re.search(r"[.,](\d\d?|\d{4,})$|^0[.,]", other.text) for other in cells
        ):
            advice = f"{quoted(cell.text)} could be thousands or a decimal. Write it with no mark, or to two places."
            mistakes.extend(refusal(source, advice, cell.line).mistakes)
        figures.append(figure or Fraction(0))
    mistakes.stop_if_any()
    units = _unit(what, [heading.text]) | _unit(what, [cell.text for cell in cells])
    if len(units) > 1:
        raise refusal(source, f"{quoted(heading.text)} mixes units. Give all twelve in one.", heading.line)
    return Series(tuple(figures), units.pop() if units else "")


def _in_order(source: str, rows: _Grid) -> _Grid:
    """Months with English names or numbers may come in any order. Others are taken as they stand."""
    for column in zip(*rows, strict=True):
        names = [cell.text.casefold()[:3] for cell in column]
        if sorted(names) == sorted(map(str, range(1, 13))) and column[0] is rows[0][0]:
            return [rows[names.index(str(number))] for number in range(1, 13)]
        if set(names) <= set(MONTHS):
            if missing := [name for name in MONTHS if name not in names]:
                raise refusal(source, f"it has one month twice, and no {missing[0].title()}. Give each month once.")
            return [rows[names.index(name)] for name in MONTHS]
    return rows


def _months_down(source: str, grid: _Grid) -> Monthly | None:
    """Nothing, if no row heads both a temperature and a rainfall."""
    for top, headings in enumerate(grid):
        heads = [_heads(cell.text) for cell in headings]
        wanted = ["rain", *["mean"] * ("mean" in heads), *["high", "low"] * ({"high", "low"} <= set(heads))]
        if "rain" not in heads or len(wanted) < 2:
            continue
        # An encyclopedia's "mean maximum" is the month's hottest day, and stands above its "mean daily maximum".
        ranked = sorted(range(len(heads)), key=lambda at: not re.search("daily|precip", _plain(headings[at].text)))
        columns = {what: next(at for at in ranked if heads[at] == what) for what in wanted}
        below, rows = grid[top + 1 :] or grid[:top], []
        for row in below:
            has_figures = any(_figure(row[at].text) is not None for at in columns.values())
            if (has_figures or row[0].text.casefold()[:3] in MONTHS) and not _TOTAL.match(row[0].text):
                rows.append(row)
        if len(rows) != 12:
            raise refusal(source, f"found figures for {len(rows)} months. {_SHAPE}", headings[0].line)
        if below[0] is not rows[0]:  # units, on a row of their own
            pairs = zip(headings, below[0], strict=True)
            headings = [cell._replace(text=f"{cell.text} {unit.text}".strip()) for cell, unit in pairs]
        months = _in_order(source, rows)
        found = (
            (what, _series(source, what, headings[at], [row[at] for row in months])) for what, at in columns.items()
        )
        return Monthly(source, tuple(found))
    return None


def _read_block(block: Block) -> Monthly | None:
    grid = [[_Cell(cell.text, row.line) for cell in row.cells] for row in block.rows]
    return _months_down(block.source, grid) or _months_down(block.source, list(zip(*grid, strict=True)))


def read_monthly(source: Source) -> Monthly:
    """Both editions have one climate, so it comes from what the players may see."""
    source = source.seen_by(players=True)
    blocks = containers.blocks(source) or delimited.aligned(source.name, source.view.text)
    refused: list[HandbillError] = []
    for block in blocks:
        try:
            if found := _read_block(block):
                return found
        except HandbillError as error:
            refused.append(error)
    first = refused[0] if refused else refusal(source.name, f"found no headings for temperature and rain. {_SHAPE}")
    hidden = Mistake(source.name, "what is hidden in it is not read, since the players see the climate. Unhide it.")
    raise HandbillError(*first.mistakes, *[hidden] * source.has_secrets)
