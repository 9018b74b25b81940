"""What each day's entry tells of, and how much the list of days leaves room for."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from handbill.sheets.journey.trip import Day, Journey
from handbill.world.options import Distance
from handbill.world.surroundings import spoken

__all__ = ["day_entry", "days_page", "differs_from_the_gazetteer", "spoken"]


class Stretch(NamedTuple):
    way: str
    lands: list[str]


class DayEntry(NamedTuple):
    stretches: list[Stretch]
    passed: list[str]  # all but the night's lodging
    game_titles: list[str]


class DaysPage(NamedTuple):
    roomy: bool  # whether each day has larger type and a larger sign
    widths: str  # of the table's columns
    weather_key: bool
    notes: bool


def day_entry(journey: Journey, day: Day, grounds: Mapping[str, str]) -> DayEntry:
    """Legs that go the same way make one stretch. `grounds` has the words for land that has no name."""
    stretches = []
    for way, legs in groupby((journey.legs[at] for at in day.legs), key=lambda leg: leg.way):
        lands = (spoken(leg.name) if leg.name else grounds[leg.ground] for leg in legs)
        stretches.append(Stretch(way, list(dict.fromkeys(lands))))
    titles = {game.sheet: game.title for game in journey.games}
    passed = [spoken(name) for name in day.passes if name != day.lodging]
    return DayEntry(stretches, passed, [titles[sheet] for sheet in day.games])


def days_page(days: int, gm: bool, small: bool, wide: bool) -> DaysPage:
    """The fewer the days, the more else there is. The GM cannot do without the key to the weather."""
    short = small or wide
    roomy = days <= (4 if short else 7)
    last_column = "3*" if roomy else "86" if gm else "2*" if small else "3*"
    most_with_notes = 1 if small and not gm and not wide else 3 if short else 4
    return DaysPage(
        roomy=roomy,
        widths=f"auto 17 {52 if small else 56} 5* auto {34 if roomy else 22} {last_column}",
        weather_key=(gm and days > 0) or (not wide and days <= (5 if small else 8)),
        notes=days <= most_with_notes,
    )


def differs_from_the_gazetteer(journey: Journey) -> bool:
    travel = journey.map.travel
    return bool(travel and travel.pace != str(Distance(journey.pace, journey.measure)))
