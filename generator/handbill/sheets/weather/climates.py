"""A climate: twelve months of warmth and rain, borrowed by its class or a city's, or from the user's own figures."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from handbill.errors import quoted
from handbill.kit.tables import TableFile
from handbill.sheets.weather.koppen import classify, is_southern

if TYPE_CHECKING:
    from handbill.inputs.monthly import Monthly, Series

CLIMATE_TABLES = TableFile.beside(__file__, "climates")
_MM = {"mm": Fraction(1), "cm": Fraction(10), "in": Fraction(254, 10)}
_COLDEST, _HOTTEST, _WETTEST = -90, 55, 10_000


@dataclass(frozen=True)
class Climate:
    """Its months run from midwinter, whichever its hemisphere."""

    code: str
    means: tuple[Fraction, ...]  # °C
    swings: tuple[Fraction, ...]  # from a day's low to its high
    rain: tuple[Fraction, ...]  # mm
    southern: bool


def classes() -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = CLIMATE_TABLES.built_in()["classes"]
    return found


def cities(code: str) -> tuple[str, ...]:
    return (*classes()[code]["north"], *classes()[code]["south"])


def bare_letters(name: str) -> str:
    """A name as it is matched: without case, accents or punctuation."""
    return "".join(char for char in unicodedata.normalize("NFKD", name.casefold()) if char.isalnum())


def look_up(typed: str) -> str:
    """The class or city that a code, a city or a word such as `desert` names, as it is properly spelt."""
    known = {name: name for code in classes() for name in (code, *cities(code))}
    known |= {about["name"]: code for code, about in classes().items()}
    known |= CLIMATE_TABLES.built_in()["also-called"]
    spelt = {bare_letters(name): name for name in known}
    if name := spelt.get(bare_letters(typed)) or spelt.get(bare_letters(typed.partition(",")[0])):
        return known[name]
    near = [quoted(spelt[key]) for key in get_close_matches(bare_letters(typed), spelt, cutoff=0.7)]
    guess = f"Did you mean {' or '.join(near)}? " if near else ""
    raise ValueError(
        f"there is no climate or city called {quoted(typed)}. {guess}"
        "Give a city such as London, Cairo or Moscow; a word such as temperate, tropical, desert, steppe or arctic; "
        f"or a Köppen class: {', '.join(classes())}."
    )


def borrowed(name: str) -> Climate:
    code, about = next((code, about) for code, about in classes().items() if name in (code, *cities(code)))
    means, rain = (tuple(map(Fraction, about[key])) for key in ("means", "rain"))
    return Climate(code, means, (Fraction(about["swing"]),) * 12, rain, name in about["south"])


def _in_metric(what: str, series: "Series", metric: bool) -> list[Fraction]:
    wet = what == "rain"
    if not series.unit and not metric:
        name, units = ("rain", "(mm) or (in)") if wet else ("temperature", "(°C) or (°F)")
        raise ValueError(f"the {name} has no unit. Add {units} to its heading, or give --metric.")
    if wet:
        figures = [figure * _MM[series.unit or "mm"] for figure in series.figures]
    else:
        figures = [(figure - 32) * 5 / 9 if series.unit == "f" else figure for figure in series.figures]
    low, high = (0, _WETTEST) if wet else (_COLDEST, _HOTTEST)
    for month, (figure, typed) in enumerate(zip(figures, series.figures, strict=True), 1):
        if not low <= figure <= high:
            unit = series.unit or "mm" if wet else f"°{(series.unit or 'c').upper()}"
            raise ValueError(f"month {month} cannot have {float(typed):g} {unit}. Check the figure and its unit.")
    return figures


def measured(figures: "Monthly", metric: bool) -> Climate:
    """Figures with no unit are taken as metric only if the user has asked for metric."""
    given = {what: _in_metric(what, series, metric) for what, series in figures.series}
    ranges = list(zip(given.get("low", ()), given.get("high", ()), strict=True))
    for month, (low, high) in enumerate(ranges, 1):
        if low > high:
            raise ValueError(f"month {month} has its low above its high. Swap them.")
    means = given.get("mean") or [(low + high) / 2 for low, high in ranges]
    code, southern = classify(means, given["rain"]), is_southern(means)

    def from_midwinter(year: Sequence[Fraction]) -> tuple[Fraction, ...]:
        return (*year[6:], *year[:6]) if southern else tuple(year)

    swings = [high - low for low, high in ranges] or borrowed(code).swings
    return Climate(code, from_midwinter(means), from_midwinter(swings), from_midwinter(given["rain"]), southern)
