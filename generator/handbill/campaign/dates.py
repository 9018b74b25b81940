"""The campaign's date in its own calendar, and what each sheet makes of it."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from handbill.campaign.keys import Head
from handbill.errors import quoted
from handbill.world.calendar import MONTHS, OUR_MONTHS, Calendar, Date

_DAY, _YEAR = r"(?P<day>\d{1,3})(?:st|nd|rd|th|\.)?", r"(?:,? (?:year )?(?P<year>\d{1,5})(?P<era> ?[^\W\d][\w. ]*)?)?"
_FORMS = (
    r"(?P<year>\d{1,5})-(?P<month>\d{1,2})-(?P<day>\d{1,3})",
    rf"(?:the )?{_DAY} (?:of )?(?P<month>[^\d,]+?){_YEAR}",
    rf"(?P<month>[^\d,]+?) (?:the )?{_DAY}{_YEAR}",
)


class Today(NamedTuple):
    calendar: Calendar
    month: int  # from 0
    day: int
    year: int | None
    era: str

    def after(self, days: int) -> "Today":
        date = self.calendar.date(self.calendar.count(Date(self.year or 1, self.month, self.day)) + days)
        return self._replace(month=date.month, day=date.day, year=self.year and date.year)

    def __str__(self) -> str:
        parts = self.day, self.calendar.months[self.month][0], self.year, self.era.strip()
        return " ".join(str(part) for part in parts if part not in (None, ""))


def today(head: Head, weather: Mapping[str, Any]) -> Today:
    """The calendar is the weather's entry's, else the head's. Raises `ValueError`, with the remedy."""
    calendar = Calendar(head.months or OUR_MONTHS)
    with suppress(ValueError):  # that entry reports it
        calendar = Calendar(MONTHS.read(weather["months"]) or OUR_MONTHS) if "months" in weather else calendar
    if not (found := next(filter(None, (re.fullmatch(form, head.date, re.IGNORECASE) for form in _FORMS)), None)):
        example = f"12 {calendar.months[0][0]} 1297"
        raise ValueError(f'cannot read {quoted(head.date)}. Give a day, a month and if you like a year: "{example}".')
    month, day = calendar.month_called(found["month"].lstrip("0")), int(found["day"])
    name, length = calendar.months[month]
    if not 1 <= day <= length:
        raise ValueError(f"{name} ends on day {length}. Give a day from 1 to that.")
    return Today(
        calendar, month, day, int(found["year"]) if found["year"] else None, found.groupdict().get("era") or ""
    )


def options_for(
    takes: Collection[str], head: Head, weather: Mapping[str, Any], own: Mapping[str, Any]
) -> dict[str, Any]:
    """For a sheet that `takes` these options. An entry that names a month of its own keeps to it."""
    try:
        now = today(head, weather)
    except ValueError:
        return {}
    if "game_date" in takes:
        return {"game_date": str(now)}
    year: dict[str, Any] = {} if now.year is None else {"year": now.year}
    if "month" not in takes:
        return year if "year" in takes else {}
    if "month" in own or own.get("year", now.year) != (now.year or own.get("year")):
        return year
    month = now.calendar.months[now.month][0]
    if "whole_year" not in takes:
        return year | {"month": month, "day": now.day}
    if own.get("whole_year"):
        return year | {"reveal": now.calendar.starts[now.month] + now.day - 1}
    return year | {"month": month, "reveal": now.day - 1}
