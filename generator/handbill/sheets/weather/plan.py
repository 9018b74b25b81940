"""How the days of the calendar fall into lines and months."""

from collections.abc import Sequence
from typing import TypeVar

from handbill.sheets.weather.rules import Day, Month

__all__ = ["in_lines", "signed", "with_feasts"]

T = TypeVar("T")


_FEAST = 2  # days


def signed(degrees: int) -> str:
    return str(degrees).replace("-", "−")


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
