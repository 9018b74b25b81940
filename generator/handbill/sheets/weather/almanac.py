"""What anyone who lives under a climate knows of it."""

from dataclasses import dataclass
from fractions import Fraction

from handbill.kit.tables import TableFile
from handbill.sheets.weather import climates
from handbill.sheets.weather.days import SKIES, Skies

WEATHER_TABLES = TableFile.beside(__file__)
_SEASONS = ("midwinter", "late winter", "early spring", "spring", "late spring", "early summer")
_SEASONS_ON = ("high summer", "late summer", "early autumn", "autumn", "late autumn", "early winter")
_DRY_MONTH = 60  # mm, as in Köppen's tropics


@dataclass(frozen=True)
class Twelfth:
    high: int
    low: int
    fall: float


@dataclass(frozen=True)
class Almanac:
    code: str
    name: str
    gist: str
    scenery: str
    own_figures: bool
    sisters: tuple[str, ...]
    degrees: str
    depth: str
    freezing: int
    graph: tuple[Twelfth, ...]  # from the start of the calendar's year
    effects: dict[str, str]


@dataclass(frozen=True)
class Outlook:
    """What some days are like, over many years."""

    season: str
    high: int
    low: int
    fall: float
    wet_days: Fraction
    frozen: bool
    leafless: bool


def almanac(skies: Skies, own_figures: bool) -> Almanac:
    climate, units, about = skies.climate, skies.units, climates.classes()[skies.climate.code]
    graph = [
        Twelfth(units.warmth(mean + swing / 2), units.warmth(mean - swing / 2), units.fall(rain))
        for mean, swing, rain in zip(climate.means, climate.swings, climate.rain, strict=True)
    ]
    return Almanac(
        code=climate.code,
        name=about["name"],
        gist=about["gist"],
        scenery=about["scenery"],
        own_figures=own_figures,
        sisters=climates.sisters(climate.code),
        degrees=units.degrees,
        depth=units.depth,
        freezing=units.warmth(Fraction(0)),
        graph=(*graph[skies.shift :], *graph[: skies.shift]),
        effects={sky: WEATHER_TABLES.load()["effects"][sky][0] for sky in SKIES},
    )


def outlook(skies: Skies, days: range) -> Outlook:
    usual, twelfth = [skies.usual(day) for day in days], int(skies.season(days[len(days) // 2]))
    mean, swing = (Fraction(sum(getattr(day, what) for day in usual), len(days)) for what in ("mean", "swing"))
    season = (*_SEASONS, *_SEASONS_ON)[twelfth]
    if skies.climate.code[0] == "A":
        season = "the dry season" if skies.climate.rain[twelfth] < _DRY_MONTH else "the rains"
    return Outlook(
        season=season,
        high=skies.units.warmth(mean + swing / 2),
        low=skies.units.warmth(mean - swing / 2),
        fall=skies.units.fall(Fraction(sum(day.rain for day in usual))),
        wet_days=Fraction(sum(day.wet_chance for day in usual)),
        frozen=mean <= 0,
        leafless=mean <= 7,
    )
