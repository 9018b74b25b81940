"""A day's weather. It hangs on that day's dice and those of the few before, so any stretch can be rolled alone."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.sheets.weather.climates import Climate
from handbill.world.calendar import Calendar

SKIES = (
    *("clear", "fair", "overcast", "fog", "drizzle", "rain"),
    *("downpour", "thunder", "sleet", "snow", "blizzard", "dust"),
)
WINDS = CALM, BREEZE, STRONG, GALE = ("calm", "breeze", "strong", "gale")
QUARTERS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")

_AIRS = 1000
_FALLS = (1, 2, 3, 4, 6, 8, 10, 14, 20, 32)  # tenths of a wet day's usual fall, of which they average ten
_MEMORY = (5, 4, 3, 2, 1)  # how much today's warmth, and that of each day before, is felt today
_VEERS = (0, 0, 0, 0, -1, -1, 1, 1, -2, 2, -3, 3, 4)  # eighths from the prevailing wind
_SWING = {"clear": 13, "fair": 11, "dust": 10, "overcast": 8, "fog": 8}  # tenths of the usual; 7 when wet


class Units(NamedTuple):
    degrees: str  # C or F
    depth: str  # mm or in

    def warmth(self, celsius: Fraction) -> int:
        return round(celsius if self.degrees == "C" else celsius * 9 / 5 + 32)

    def fall(self, mm: Fraction) -> float:
        return float(round(mm, 1) if self.depth == "mm" else round(mm * 10 / 254, 2))


class Usual(NamedTuple):
    """What a date is like, over many years."""

    mean: Fraction
    swing: Fraction
    rain: Fraction
    wet: int  # chances in `_AIRS`

    @property
    def wet_chance(self) -> Fraction:
        return Fraction(self.wet, _AIRS)


@dataclass(frozen=True)
class Weather:
    sky: str
    high: int
    low: int
    fall: float  # snow is counted as the water that it melts to
    wind: str
    quarter: str  # where the wind blows from


class _Throw(NamedTuple):
    stays: bool  # whether yesterday's air stays for another day
    air: int  # the lower, the wetter
    veer: int
    warmth: int
    fall: int
    gust: int
    chance: int


@lru_cache(maxsize=8)
def _knots(means: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
    """Mid-month temperatures such that straight lines between them keep each month's mean."""
    knots = list(means)
    for _ in range(6):
        knots = [
            round(knots[at] + mean - (knots[at - 1] + 6 * knots[at] + knots[(at + 1) % 12]) / 8, 2)
            for at, mean in enumerate(means)
        ]
    return tuple(knots)


def _wet_sky(mean: Fraction, mm: Fraction, wind: str, chance: int) -> str:
    if mean <= 0:
        return "blizzard" if wind in (STRONG, GALE) and mm >= 4 else "snow"
    if mean <= 2:
        return "sleet"
    if mean >= 15 and mm >= 6 and chance < 4:
        return "thunder"
    return "drizzle" if mm < 2 else "rain" if mm < 15 else "downpour"


class Skies:
    """One climate over one calendar, whose year begins `shift` twelfths after midwinter."""

    def __init__(self, climate: Climate, calendar: Calendar, shift: int, units: Units, dice: Dice) -> None:
        self.climate, self.calendar, self.shift, self.units, self._dice = climate, calendar, shift, units, dice
        self._knots = _knots(climate.means)
        # Where the seasons differ most, so does one week from the next.
        self._fickle = min(Fraction(5), 1 + (max(climate.means) - min(climate.means)) / 8)
        self._throws: dict[int, _Throw] = {}
        self._usual: dict[int, Usual] = {}

    def season(self, count: int) -> Fraction:
        """Twelfths of a year since the month of midwinter began."""
        return (self.calendar.twelfths(count) + self.shift) % 12

    def usual(self, count: int) -> Usual:
        if count not in self._usual:
            season = self.season(count)
            before, part = divmod(season - Fraction(1, 2), 1)
            mean = self._knots[before] * (1 - part) + self._knots[(before + 1) % 12] * part
            warmth, swing, rain = (
                year[int(season)] for year in (self.climate.means, self.climate.swings, self.climate.rain)
            )
            # Warm air and wet seasons bring their rain in bigger helpings.
            helping = Fraction(5, 2) + max(warmth, Fraction(0)) / 8 + rain / 35
            daily = rain / self.calendar.days_to_a_twelfth(count)
            wet = min(_AIRS * 9 // 10, -(-daily * _AIRS // helping))
            self._usual[count] = Usual(mean, swing, daily, wet)
        return self._usual[count]

    def _throw(self, count: int) -> _Throw:
        if count not in self._throws:
            dice = self._dice.stream("day", count)
            stays, air, veer, warmth = dice.chance(2, 5), dice.below(_AIRS), dice.pick(_VEERS), dice.below(21) - 10
            self._throws[count] = _Throw(stays, air, veer, warmth, dice.pick(_FALLS), dice.d(20), dice.below(10))
        return self._throws[count]

    def _dry_sky(self, usual: Usual, air: int, wind: str, chance: int) -> str:
        if self.climate.code[0] == "B" and wind in (STRONG, GALE) and usual.mean > 5 and chance < 3:
            return "dust"
        cloud = air - usual.wet
        if wind == CALM and cloud < usual.wet and usual.mean < 18 and chance < 6:
            return "fog"
        return "overcast" if cloud < 30 + usual.wet // 2 else "fair" if cloud < 180 + usual.wet * 4 // 5 else "clear"

    def on(self, count: int) -> Weather:
        usual, today, arrived = self.usual(count), self._throw(count), count
        while self._throw(arrived).stays:
            arrived -= 1
        spell = self._throw(arrived)
        wet = spell.air < usual.wet
        felt = sum(weight * self._throw(count - ago).warmth for ago, weight in enumerate(_MEMORY))
        mean = usual.mean + self._fickle * felt / 45  # 45 is the spread of `felt`
        gust = today.gust + 3 * wet
        wind = CALM if gust <= 5 else BREEZE if gust <= 17 else STRONG if gust <= 21 else GALE
        mm = usual.rain / usual.wet_chance * today.fall / 10 if wet else Fraction(0)
        sky = _wet_sky(mean, mm, wind, today.chance) if wet else self._dry_sky(usual, spell.air, wind, today.chance)
        reach = usual.swing * _SWING.get(sky, 7) / 20
        prevailing = QUARTERS.index("E" if self.climate.code[0] == "A" else "W")
        high, low = self.units.warmth(mean + reach), self.units.warmth(mean - reach)
        return Weather(sky, high, low, self.units.fall(mm), wind, QUARTERS[(prevailing + spell.veer) % 8])
