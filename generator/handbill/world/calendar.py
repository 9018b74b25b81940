"""The campaign's calendar, and where each of its days falls among the seasons."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from handbill.errors import quoted, suggest
from handbill.kit.options import Number, Pairs

_NAMES = "January February March April May June July August September October November December"
OUR_MONTHS = tuple(zip(_NAMES.split(), (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31), strict=True))
MONTHS = Pairs("Your own calendar. A name alone has 30 days.", Number("", 1, 120), bare=30, metavar="NAME=DAYS,...")
PHASES = ("new", "waxing", "full", "waning")


class Date(NamedTuple):
    year: int
    month: int  # from 0
    day: int  # from 1


@dataclass(frozen=True)
class Calendar:
    """Days are counted from 0, the first of year 1, so that a spell of weather runs on over the new year."""

    months: tuple[tuple[str, int], ...]

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(days for _, days in self.months)]

    @property
    def length(self) -> int:
        return self.starts[-1]

    @cached_property
    def like_ours(self) -> bool:
        """Whether its months can take a climate's twelve, one for one."""
        return len(self.months) == 12 and all(28 <= days <= 31 for _, days in self.months)

    def month_called(self, typed: str) -> int:
        """By its name, its number, or the start of its name."""
        names = [name.casefold() for name, _ in self.months]
        numbers = [str(number) for number in range(1, len(names) + 1)]
        for spellings in (names, numbers):
            if typed.casefold() in spellings:
                return spellings.index(typed.casefold())
        begun = [month for month, name in enumerate(names) if name.startswith(typed.casefold())]
        if len(begun) == 1:
            return begun[0]
        raise ValueError(f"the calendar has no month {quoted(typed)}. {suggest(typed, dict(self.months))}")

    def count(self, date: Date) -> int:
        return (date.year - 1) * self.length + self.starts[date.month] + date.day - 1

    def date(self, count: int) -> Date:
        years, day = divmod(count, self.length)
        month = sum(start <= day for start in self.starts) - 1
        return Date(years + 1, month, day - self.starts[month] + 1)

    def twelfths(self, count: int) -> Fraction:
        """How far through its year a day's noon is, from 0 to 12."""
        if not self.like_ours:
            return Fraction(12 * (2 * (count % self.length) + 1), 2 * self.length)
        _, month, day = self.date(count)
        return month + Fraction(2 * day - 1, 2 * self.months[month][1])

    def days_to_a_twelfth(self, count: int) -> Fraction:
        """The days over which a month's rain is spread. A longer year has more rain, and not thinner rain."""
        return Fraction(self.months[self.date(count).month][1]) if self.like_ours else Fraction(365, 12)


def moon(count: int, cycle: int) -> str:
    """The quarter that the moon enters on this day, if any."""
    quarters = {cycle * quarter // 4: phase for quarter, phase in enumerate(PHASES)}
    return quarters.get(count % cycle, "") if cycle else ""
