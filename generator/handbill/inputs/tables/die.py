"""A table's die: its name, its faces and their exact odds, and the die that a table's numbers imply."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, product

from handbill.errors import quoted

COMMON = (4, 6, 8, 10, 12, 20, 100)
MOST_FACES = 1_000_000
MOST_DICE = 20

_ONE = r"\d{0,2}[dw](?:\d{1,7}|%|f)"
NOTATION = rf"{_ONE}(?: ?(?:[+;]|[*x×] ?10 ?\+) ?{_ONE})*(?:(?:[-+−]| \+ )\d{{1,4}}(?![\d%]))?"
_NAMED = re.compile(rf"(?<![^\W_]){NOTATION}(?![^\W_])", re.IGNORECASE)


@dataclass(frozen=True)
class Die:
    name: str
    sides: tuple[int, ...]  # of each die thrown
    bonus: int = 0
    digits: bool = False  # whether each die gives one digit, as in d66

    @cached_property
    def ways(self) -> dict[int, int]:
        """How many throws give each face, from the lowest."""
        if self.digits:
            throws = product(*(range(1, sides + 1) for sides in self.sides))
            return {int("".join(map(str, throw))): 1 for throw in throws}
        ways = [1] * self.sides[0]
        for sides in self.sides[1:]:
            below = [0, *accumulate(ways + [0] * (sides - 1))]
            ways = [below[total] - below[max(0, total - sides)] for total in range(1, len(below))]
        return dict(enumerate(ways, len(self.sides) + self.bonus))

    @cached_property
    def faces(self) -> tuple[int, ...]:
        return tuple(self.ways)

    @property
    def throws(self) -> int:
        return math.prod(self.sides)

    @property
    def even(self) -> bool:
        """Whether every face is as likely as any other."""
        return self.digits or len(self.sides) == 1

    def as_numbered(self, numbers: Collection[int]) -> "Die":
        """This die as a table numbers it: a d66 whose rows start at 1 has 66 faces, and a d100 may start at 00."""
        if self.digits and min(numbers) == 1 and any(10 < n <= self.faces[-1] for n in numbers):
            return flat(self.faces[-1])
        if self.name in ("d10", "d100", "d1000") and min(numbers) == 0 and max(numbers) == self.sides[0] - 1:
            return replace(self, bonus=-1)
        return self


def flat(sides: int, bonus: int = 0) -> Die:
    return Die(f"d{sides}{bonus:+}" if bonus else f"d{sides}", (sides,), bonus)


def _of_digits(sides: Collection[int]) -> Die:
    return Die("d" + "".join(map(str, sides)), tuple(sides), digits=True)


def read_die(typed: str) -> Die:
    text = re.sub(r"\s", "", typed).lower().replace("−", "-").replace("w", "d")
    text = re.sub(r"d(%|00(?!\d))", "d100", re.sub(r"[()]|(?<!\d)1(?=d)", "", text))
    if re.fullmatch(r"d([468])\1{1,3}|d(46|68|86)|d[2-9]((;|[*x×]10\+)d[2-9]){1,3}", text):
        return _of_digits([int(digit) for digit in re.findall("[2-9]", text)])
    if fudge := re.fullmatch(r"([1-9])?df", text):
        count = int(fudge[1] or 1)
        return Die(text.replace("f", "F"), (3,) * count, -2 * count)
    match = re.fullmatch(r"(\d{0,3}d\d{1,9}(?:\+\d{0,3}d\d{1,9})*)([-+]\d{1,6})?", text)
    terms = [(int(count or 1), int(sides)) for count, sides in re.findall(r"(\d*)d(\d+)", match[1] if match else "")]
    if not match or any(0 in term for term in terms):
        raise ValueError(f"{quoted(typed)} is not a die. Write it like d20, 2d6, d66, d8+d12 or d6+1.")
    thrown = tuple(sides for count, sides in terms for _ in range(count))
    if len(thrown) > MOST_DICE or sum(thrown) > (MOST_FACES if len(thrown) == 1 else 10_000):
        limits = f"one die of up to {MOST_FACES:,} sides, or up to {MOST_DICE} dice with 10,000 in all"
        raise ValueError(f"{quoted(typed)} is too large. Give {limits}.")
    bonus = int(match[2] or 0)
    name = "+".join(f"{count if count > 1 else ''}d{sides}" for count, sides in terms)
    return Die(name + (f"{bonus:+}" if bonus else ""), thrown, bonus)


def die_in(text: str) -> tuple[Die | None, str]:
    """The first die that a heading names, and the heading's other words."""
    if match := _NAMED.search(text[:500]):
        try:
            die = read_die(match[0])
        except ValueError:
            return None, text
        rest = re.sub(r"(?i)[(\[]\s*(roll( an?)?)?\s*[)\]]", "", f"{text[: match.start()]} {text[match.end() :]}")
        return die, " ".join(rest.split()).strip(" :,;-–—")
    return None, text


def implied_die(numbers: Collection[int], open_below: bool, open_above: bool) -> tuple[Die, bool]:
    """The die for a table that names none, from the ends of its ranges, and whether it is beyond doubt."""
    low, high = min(numbers), max(numbers)
    if re.fullmatch("1{2,4}", str(low)) and re.fullmatch(f"[468]{{{len(str(low))}}}", str(high)):
        digits = _of_digits([int(digit) for digit in str(high)])
        if sum(number in digits.ways for number in numbers) >= 0.9 * len(numbers):
            return digits, True
    if low == 0 and high in (9, 99, 999):
        return flat(high + 1).as_numbered(numbers), True
    if 2 <= low <= 10 and high % low == 0 and high // low in COMMON[: 6 if low < 4 else 2]:
        # Old encounter tables run from 2 to 20 on d8+d12.
        return read_die(f"{low}d{high // low}"), (low, high) != (2, 20)
    if low == 1 and (high in COMMON or not open_above):
        return flat(high), True
    if (low, high) == (-4, 4):
        return read_die("4dF"), False
    if open_below and open_above and low >= 2 and high <= 12:
        return read_die("2d6"), False
    if low < 1 and (high in COMMON and (open_below or high - low + 1 not in COMMON)):
        return flat(high), False
    if not (open_below or open_above) and (low < 1 or high - low + 1 in COMMON):
        return flat(high - low + 1, low - 1), False
    if open_above and high - 1 in COMMON:
        return flat(high - 1), False
    return flat(next((sides for sides in COMMON if sides >= high), high)), False


def die_for(count: int) -> Die | None:
    """The die that a gamer owns with just so many faces, if there is one."""
    if count in (36, 216):
        return _of_digits([6] * (2 if count == 36 else 3))
    return flat(count) if count in (2, 3, 30, *COMMON, 1000, 10_000) else None


def next_die_up(count: int) -> Die:
    return flat(next(sides for sides in (*COMMON, 1000, 10_000, 100_000, MOST_FACES) if sides >= count))
