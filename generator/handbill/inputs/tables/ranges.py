"""Rolls as people type them, and as spreadsheets spoil them."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Range(NamedTuple):
    low: int
    high: int
    or_less: bool = False
    or_more: bool = False


_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))
_NUMBER = r"[-+]?\d{1,6}"
_TO = r" ?(?:--??|to|thru|through|bis|à|\.{2,3}|…|~) ?"
_LESS = r"(?:or|and|&) (?:less|lower|below|under|fewer)"
_MORE = r"(?:or|and|&) (?:more|higher|above|over|greater|up|better)"
_SPAN = re.compile(rf"({_NUMBER})(?:{_TO}({_NUMBER}))?")
_OPEN = [
    (re.compile(rf"(?:<=|≤|up to) ?({_NUMBER})|({_NUMBER}) ?(?:{_LESS}|-)"), 0, True),
    (re.compile(rf"(?:<|under|below|less than) ?({_NUMBER})"), -1, True),
    (re.compile(rf"(?:>=|≥) ?({_NUMBER})|({_NUMBER}) ?(?:{_MORE}|\+)"), 0, False),
    (re.compile(rf"(?:>|over|above|more than) ?({_NUMBER})"), 1, False),
]
_OPENINGS = ("up", "un", "be", "le", "ov", "ab", "mo")  # of the words above; any other opens a result
_MONTHS = (
    "jan ene gen|feb fév fev|mar mär mrz mrt|apr avr abr|may mai mag mei|jun juin giu|jul juil lug|aug aoû ago|"
    "sep set|oct okt ott out|nov|dec dez déc dic"
)
_FIRST_DAY = datetime.date(1899, 12, 30)  # from which a spreadsheet counts


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).lower().split())


def read_ranges(typed: str) -> list[Range]:
    """The faces that a cell names: mostly one range, more for `2 or 12`, and none if it is not a roll."""
    if len(typed) > 80 or (typed[:1].isalpha() and typed[:2].lower() not in _OPENINGS):
        return []
    if typed.isdecimal() and len(typed) <= 6 and int(typed):
        return [Range(int(typed), int(typed))]
    text = re.sub(r"(?<=\d)(?:\.0+|[.):*†%])$", "", _plain(typed).strip("'’([]#")).removesuffix(")")
    if re.fullmatch(r"[1-9],\d{3}(?:-\d\d?,\d{3})?", text):
        text = text.replace(",", "")
    for pattern, step, less in _OPEN:
        if match := pattern.fullmatch(text):
            face = int(match[1] or match[2]) + step
            return [Range(face, face, less, not less)]
    if re.fullmatch(r"\d(-\d)?(; ?\d(-\d)?){1,2}", text):
        return _of_digits([part.strip() for part in text.split(";")])
    found: list[Range] = []
    for part in re.split(r" ?(?:,? (?:or|and) |[,&]) ?", text):
        match = _SPAN.fullmatch(part.removesuffix("+"))
        if not match:
            return []
        low, high = int(match[1]), int(match[2] or match[1])
        if "--" in part and low >= 0:
            high = -high  # a typewriter's dash, and no minus
        if high == 0 and (low > 0 or (not match[2] and len(part) > 1)):
            high = 10 ** len(match[2] or part)  # 96-00, or 9-0 on a d10
            low = low or high
        if low > high:
            return []
        if found and found[-1].high + 1 == low:
            low = found.pop().low
        found.append(Range(low, high, or_more=part.endswith("+")))
    return found


def _of_digits(parts: Sequence[str]) -> list[Range]:
    """Obsidian's `3-6;1-6`: a range for each die of a d66."""
    if any(part[0] > part[-1] for part in parts):
        return []
    if len(parts) > 1 and parts[0][0] != parts[0][-1] and not all(re.fullmatch("1-[468]", part) for part in parts[1:]):
        tens = range(int(parts[0][0]), int(parts[0][-1]) + 1)
        return [found for digit in tens for found in _of_digits([str(digit), *parts[1:]])]
    return [Range(int("".join(part[0] for part in parts)), int("".join(part[-1] for part in parts)))]


def _month(word: str) -> int:
    names = enumerate(_MONTHS.split("|"), 1)
    return next((number for number, starts in names if word.startswith(tuple(starts.split()))), 0)


def from_date(typed: str) -> list[Range]:
    """The ranges that a spreadsheet could have turned into this date, the likelier first."""
    if not 3 <= len(typed) <= 24:
        return []
    text = re.sub(r"[ t]\d\d?:00(:00)?( am)?$", "", _plain(typed))
    if re.fullmatch(r"[345]\d{4}", text):
        text = (_FIRST_DAY + datetime.timedelta(int(text))).isoformat()
    year = None
    if iso := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        year, a, b = map(int, iso.groups())
    elif local := re.fullmatch(r"(\d\d?)(?:([-/.])(\d\d?)\2(\d\d|\d{4})|/(\d\d?)|\.(\d\d)\.)", text):
        a, b, year = int(local[1]), int(local[3] or local[5] or local[6]), int(local[4]) if local[4] else None
    elif named := re.fullmatch(r"(?:(\d\d?)[-. /]+)?([^\W\d]{3,9})\.?(?:[-. /]+(\d\d?))?(?:[-, /]+(\d{2,4}))?", text):
        if not (named[1] or named[3]):
            return []
        a, b = _month(named[2]), int(named[1] or named[3]) or 100
    else:
        return []
    a, b = sorted((a, b))
    if not 1 <= a <= 12:
        return []
    found = [Range(a, b)]
    if year is not None and a == 1 and b < (year % 100 or 100):
        # 11-50 has no such day, so it is taken for the first of November 1950.
        found.insert(0 if b == 1 else 1, Range(b, year % 100 or 100))
    return found


def read_column(typed: Sequence[str]) -> tuple[list[list[Range]], list[int]]:
    """Each cell's ranges in the light of its neighbours, and which cells were dates."""
    column = [read_ranges(text) for text in typed]
    filled = [at for at, text in enumerate(typed) if text]
    small = sum(found[0].high <= 1000 for found in column if found) >= sum(f[0].high < 30_000 for f in column if f)
    dates, after = [], 1
    for at, text in enumerate(typed):
        if (not column[at] or (small and column[at][0].low >= 30_000)) and (options := from_date(text)):
            column[at] = [next((option for option in options if option.low == after), options[0])]
            dates.append(at)
        after = column[at][-1].high + 1 if column[at] else after
    numbered = [at for at in filled if column[at]]
    if len(numbered) > 1:
        first, second, before, last = (numbered[at] for at in (0, 1, -2, -1))
        if not typed[first].strip("0.)") and column[second][0].low == 1:
            column[first] = [Range(0, 0)]
        if column[last] == [Range(0, 0)] and column[before][-1].high in (9, 99, 999):
            column[last] = [Range(column[before][-1].high + 1, column[before][-1].high + 1)]
    return column, dates


def follows(before: int, after: int) -> bool:
    """Whether one face comes next after another, on any die: 21 follows 16 on a d66."""
    carried = re.fullmatch(r"(\d+?)([468])\2*", str(before))
    ones = len(str(before)) - len(carried[1]) if carried else 0
    return after == before + 1 or bool(carried and str(after) == f"{int(carried[1]) + 1}{'1' * ones}")


def read_weight(typed: str) -> Fraction | None:
    """A weight, a percentage or a chance such as `1/6` or `2 in 6`."""
    if len(typed) > 30:
        return None
    text = _plain(typed).strip("x×% ")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text) and not text.startswith("0"):
        return Fraction(text.replace(",", ""))
    if re.fullmatch(r"(\d{1,9}|\d{0,9}[.,]\d{1,17})(e[-+]?0?\d)?", text):
        return Fraction(text.replace(",", "."))
    chance = re.fullmatch(r"(\d{1,6})(?: ?/ ?|[- ]in[- ])([1-9]\d{0,5})", text)
    return Fraction(int(chance[1]), int(chance[2])) if chance else None
