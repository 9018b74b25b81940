"""How the days of the calendar fall into lines and months."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from handbill.sheets.weather.almanac import WEATHER_TABLES
from handbill.sheets.weather.rules import Day, Forecast, Month
from handbill.typeset.plate import Plate

__all__ = ["day_cell", "in_full", "in_lines", "month_grid", "signed", "skies_shown", "with_feasts", "year_grid"]

T = TypeVar("T")

_FEAST = 2  # days
_LEAST_GAP = 3  # days that the last week must lack, for something else to stand there
_NAME_COLUMN, _LONG_NAME_COLUMN, _GUTTER = 44, 62, 4


class Week(NamedTuple):
    days: list[Day | None]
    spare: int  # columns to its right that are free for something else


class MonthGrid(NamedTuple):
    weeks: list[Week]
    narrow: bool  # whether a day must stack its figures, and so be taller
    partial: bool  # whether it has fewer columns than a week has days


class Strip(NamedTuple):
    days: list[Day | None]
    first_weekday: int


class MonthRow(NamedTuple):
    name: str
    feasts: list[str]
    strips: list[Strip]


class YearGrid(NamedTuple):
    name_width: int
    across: int
    months: list[MonthRow]


class DayCell(NamedTuple):
    """In real points."""

    width: float
    roomy: bool  # whether its figures and its words stand side by side
    sign_size: float


def signed(degrees: int) -> str:
    return str(degrees).replace("-", "−")


def in_full(effects: Mapping[str, str]) -> dict[str, str]:
    """What each sky does, in whole sentences. A GM's own words stay as they were written."""
    tables = WEATHER_TABLES.built_in()
    return {sky: tables["in-full"][sky] if said in tables["effects"][sky] else said for sky, said in effects.items()}


def in_lines(days: Sequence[T], across: int, blanks: int = 0) -> list[list[T | None]]:
    """Days in full lines of `across`, after some blanks."""
    cells: list[T | None] = [*[None] * blanks, *days]
    cells += [None] * (-len(cells) % across)
    return [cells[start : start + across] for start in range(0, len(cells), across)]


def with_feasts(months: Sequence[Month]) -> list[tuple[Month, list[str], list[Day]]]:
    """Each month, with the names of the feast days that follow it, and the days of them all."""
    lines: list[tuple[Month, list[str], list[Day]]] = []
    for month in months:
        if lines and len(month.days) <= _FEAST < len(lines[-1][0].days):
            lines[-1][1].append(month.name)
            lines[-1][2].extend(month.days)
        else:
            lines.append((month, [], list(month.days)))
    return lines


def month_grid(forecast: Forecast, width: float, small_page: bool) -> MonthGrid:
    """The month in weeks, for a calendar `width` layout points wide."""
    month = forecast.months[0]
    across = forecast.week if forecast.weekdays else min(forecast.week, len(month.days))
    partial = across < forecast.week
    weeks = [Week(days, 0) for days in in_lines(month.days, across, 0 if partial else month.first_weekday)]
    if len(weeks) > 3 and not any(weeks[-1].days[-_LEAST_GAP:]):
        days: list[Day | None] = [day for day in weeks[-1].days if day]
        weeks[-1] = Week(days, across - len(days))
    return MonthGrid(weeks, width / forecast.week < (73 if small_page else 63), partial)


def year_grid(ruler: Plate, months: Sequence[Month], width: float, small_page: bool) -> YearGrid:
    """Each month in strips of equal length, as few as the longest month allows."""
    # Names are set at 9 pt, and would sooner lose a point than take room from the days.
    widest = ruler.widest((month.name for month in months), "bold-caps", 8) / ruler.u
    name_width = _NAME_COLUMN if widest <= _NAME_COLUMN else _LONG_NAME_COLUMN
    lines = with_feasts(months)
    longest = max(len(days) for _, _, days in lines)
    fits = max(1, int((width - name_width - _GUTTER) / (17.5 if small_page else 14.4)))
    across = max(math.ceil(longest / math.ceil(longest / fits)), fits // 2)
    rows = []
    for month, feasts, days in lines:
        strips = [Strip(some, month.first_weekday + at * across) for at, some in enumerate(in_lines(days, across))]
        rows.append(MonthRow(month.name, feasts, strips))
    return YearGrid(name_width, across, rows)


def day_cell(plate: Plate, across: int) -> DayCell:
    u, width = plate.u, plate.w / across
    roomy = width >= 62 * max(1, u)
    return DayCell(width, roomy, min(width - (26 if roomy else 5) * u, plate.h - (28 if roomy else 47) * u, 58 * u))


def skies_shown(days: Sequence[Day | None]) -> list[str]:
    """Each sky that this edition knows of on these days, once."""
    known = (day.weather or day.past for day in days if day)
    return list(dict.fromkeys(weather.sky for weather in known if weather))
