"""The weather: a real climate borrowed by its class, and rolled day by day over the campaign's own calendar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.sheet import WILDS, Secret, Sheet
from handbill.sheets.weather.almanac import WEATHER_TABLES, Almanac, Outlook, almanac, outlook
from handbill.sheets.weather.days import WINDS, Skies, Weather
from handbill.sheets.weather.options import Options
from handbill.world.calendar import moon

_RECORDS: dict[str, Callable[[Weather], float]] = {
    "Warmest": lambda day: day.high,
    "Coldest": lambda day: -day.low,
    "Wettest": lambda day: day.fall,
    "Wildest": lambda day: WINDS.index(day.wind),
}


@dataclass(frozen=True)
class Day:
    number: int
    moon: str
    past: Weather | None  # what the players have seen for themselves
    weather: Secret[Weather]


@dataclass(frozen=True)
class Span:
    """A month's place on the climate graph, in twelfths of the year."""

    name: str
    start: Fraction
    end: Fraction
    printed: bool


@dataclass(frozen=True)
class Month:
    name: str
    first_weekday: int  # from 0
    outlook: Outlook
    days: tuple[Day, ...]


@dataclass(frozen=True)
class Record:
    what: str
    month: str
    day: int
    weather: Weather
    sight: str


@dataclass(frozen=True)
class Forecast:
    climate: Almanac
    year: int | None
    whole_year: bool
    week: int
    weekdays: tuple[str, ...]
    spans: tuple[Span, ...]
    months: tuple[Month, ...]
    records: Secret[tuple[Record, ...]]


def _month(number: int, options: Options, skies: Skies, hidden_from: int) -> Month:
    (name, length), first = skies.calendar.months[number], options.first_of(number)
    counts, days = range(first, first + length), []
    for count in counts:
        weather = skies.on(count)
        days.append(
            Day(count - first + 1, moon(count, options.moon), weather if count < hidden_from else None, weather)
        )
    weekday = (options.starts_on - 1 + skies.calendar.starts[number]) % options.week_length if options.starts_on else 0
    return Month(name, weekday, outlook(skies, counts), tuple(days))


def _records(months: Sequence[Month], dice: Dice) -> tuple[Record, ...]:
    days = [(month.name, day.number, day.weather) for month in months for day in month.days if day.weather]
    sights = {sky: dice.stream(sky).deck(lines) for sky, lines in WEATHER_TABLES.load()["sights"].items()}
    found: list[Record] = []
    for what, measure in _RECORDS.items():
        most = max(measure(weather) for _, _, weather in days)
        taken = [(record.month, record.day) for record in found]
        best = next((day for day in days if measure(day[2]) == most and day[:2] not in taken), None)
        if best and most > {"Wettest": 0, "Wildest": 1}.get(what, most - 1):
            found.append(Record(what, *best, next(sights[best[2].sky])))
    return tuple(found)


def roll(options: Options, dice: Dice) -> Forecast:
    skies, first = options.skies(dice), options.first_of()
    calendar = skies.calendar
    printed = range(len(calendar.months)) if options.whole_year else [calendar.date(first).month]
    months = tuple(_month(number, options, skies, first + options.reveal) for number in printed)
    edges = [
        Fraction(n if calendar.like_ours else Fraction(12 * day, calendar.length))
        for n, day in enumerate(calendar.starts)
    ]
    return Forecast(
        climate=almanac(skies, bool(options.figures)),
        year=options.year,
        whole_year=options.whole_year,
        week=options.week_length,
        weekdays=options.weekdays,
        spans=tuple(Span(name, edges[n], edges[n + 1], n in printed) for n, (name, _) in enumerate(calendar.months)),
        months=months,
        records=_records(months, dice.stream("sights", first)),
    )


def _title(forecast: Forecast) -> str:
    if forecast.whole_year:
        return "The Year’s Weather" if forecast.year is None else f"The Year {forecast.year}"
    return forecast.months[0].name + ("" if forecast.year is None else f" {forecast.year}")


SHEET = Sheet(
    name="weather",
    title=_title,
    summary="A month or a year of weather from a real climate, on your own calendar, with an almanac for the players.",
    example="--seed rooks --climate Edinburgh --month March --year 1297 --metric",
    credit="After a mechanic by the author of the Kimatarthi campaign",
    use=WILDS,
    lasting=True,
    options=Options,
    roll=roll,
    editable=(Editable(WEATHER_TABLES, "effects.*", exact=True), Editable(WEATHER_TABLES, "sights.*")),
)
