"""A climate: twelve months of warmth and rain, borrowed by its class or a city's, or from the user's own figures."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from handbill.errors import OnceTakenError, quoted
from handbill.kit.tables import TableFile
from handbill.sheets.weather.koppen import classify, is_southern

if TYPE_CHECKING:
    from handbill.inputs.monthly import Monthly, Series

CLIMATE_TABLES = TableFile.beside(__file__, "climates")
CITY_TABLES = TableFile.beside(__file__, "cities")
WHEREABOUTS = TableFile.beside(__file__, "whereabouts")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})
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


def sisters(code: str) -> tuple[str, ...]:
    """The few cities that stand for a class on the page."""
    return (*classes()[code]["north"], *classes()[code]["south"])


@cache
def cities() -> dict[str, tuple[str, bool]]:
    """Every city's class, and whether it is in the south."""
    return {
        city: (code, hemisphere == "south")
        for tables in (CLIMATE_TABLES, CITY_TABLES)
        for code, about in tables.built_in()["classes"].items()
        for hemisphere in ("north", "south")
        for city in about.get(hemisphere, ())
    }


def bare_letters(name: str) -> str:
    """A name as it is matched: without case, accents or punctuation, and with Saint as St."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    # Unicode counts the mark in Nuku'alofa as a letter (Lm), and people type an apostrophe or nothing.
    bare = "".join(char for char in letters if char.isalnum() and unicodedata.category(char) != "Lm")
    return "st" + bare.removeprefix("saint") if bare.startswith("saint") else bare


def places() -> list[tuple[list[str], list[str]]]:
    """Each country and region: its names, and its cities."""
    known = WHEREABOUTS.built_in()
    wholes = {land: [city for within in parts.values() for city in within] for land, parts in known["regions"].items()}
    every = (known["countries"], wholes, *known["regions"].values())
    return [(names.split("|"), within) for table in every for names, within in table.items()]


def _placed(city: str, typed: str, said_to_be_in: Sequence[str]) -> str:
    """The city or its namesake that is there. A place that is not known, such as Bavaria, is taken on trust."""
    namesakes = [other for other in cities() if bare_letters(other.partition(",")[0]) == bare_letters(city)]
    possible = [city, *namesakes]
    for place in map(bare_letters, said_to_be_in if city in cities() else ()):
        if there := [within for names, within in places() if place in map(bare_letters, names)]:
            possible = [one for one in possible if any(one in within for within in there)]
    if not possible:
        home = next(names[0] for names, within in reversed(places()) if city in within)
        what = (
            f"{quoted(typed)} is not known: the {city} that is known is in {home}. "
            "Give a large city near yours, or a word such as temperate."
        )
        # The first release knew only the sister cities.
        raise OnceTakenError(what, city) if city in sisters(cities()[city][0]) else ValueError(what)
    return possible[0]


def look_up(typed: str) -> str:
    """The class or city that a code, a city or a word such as `desert` names, as it is properly spelt."""
    known = {name: name for name in (*classes(), *cities())}
    known |= {about["name"]: code for code, about in classes().items()}
    known |= CLIMATE_TABLES.built_in()["also-called"] | CITY_TABLES.built_in()["also-called"]
    spelt = {bare_letters(name): name for name in known}
    parts = typed.split(",")
    for tried in (parts, parts[:2], parts[:1]):  # "Portland, Maine, USA" is in Maine, and "Paris, France" is Paris
        if name := spelt.get(bare_letters("".join(tried))):
            return _placed(known[name], typed, parts[len(tried) :]) if tried != parts else known[name]
    bare = bare_letters(parts[0])
    close = get_close_matches(bare, spelt, cutoff=0.85) or get_close_matches(bare, spelt, cutoff=0.7)
    near = [quoted(spelt[key]) for key in close]
    guess = f"Did you mean {' or '.join(near)}? " if near else ""
    raise ValueError(
        f"there is no climate or city called {quoted(typed)}. {guess}"
        "Give a city such as London, Cairo or Moscow; a word such as temperate, tropical, desert, steppe or arctic; "
        f"or a Köppen class: {', '.join(classes())}."
    )


def borrowed(name: str) -> Climate:
    code, southern = (name, False) if name in classes() else cities()[name]
    about = classes()[code]
    means, rain = (tuple(map(Fraction, about[key])) for key in ("means", "rain"))
    return Climate(code, means, (Fraction(about["swing"]),) * 12, rain, southern)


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
