"""Rolls from SHA-256 of seed, stream and counter, since Python promises nothing about `random` between versions."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_SPAN = 1 << 64
_NOTATION = re.compile(r"([0-9]*)d([0-9]+)([-+][0-9]+)?")


@lru_cache(maxsize=1000)
def _keyed(name: str) -> bytes:
    """Lengths keep ("ab", "c") apart from ("a", "bc")."""
    return b"%d:%b" % (len(name.encode()), name.encode())


class Dice:
    """One stream of rolls. Give each thing its own `stream`, named for what it is, and nothing else can move it."""

    def __init__(self, *names: str) -> None:
        self._names = names
        self._key = b"".join(map(_keyed, names))
        self._count = 0

    @property
    def name(self) -> tuple[str, ...]:
        """Two dice of one name have the same streams."""
        return self._names

    def stream(self, *names: str | int) -> "Dice":
        """A fresh stream, whatever this one has rolled so far."""
        return Dice(*self._names, *map(str, names))

    def of_sheet(self, name: str) -> "Dice":
        """The root dice that another sheet gets from the same seed."""
        return Dice(self._names[0], name)

    def below(self, limit: int) -> int:
        """From 0 to `limit` - 1, each exactly as likely."""
        if not 1 <= limit <= _SPAN:
            raise ValueError(f"a die cannot have {limit} sides")
        while True:
            digest = hashlib.sha256(b"%b#%d" % (self._key, self._count)).digest()
            self._count += 1
            number = int.from_bytes(digest[:8], "big")
            if number < _SPAN - _SPAN % limit:
                return number % limit

    def bytes(self, count: int) -> bytes:
        """Many random bytes at once, for the shape of a coast and the like."""
        key = self._key + self.below(_SPAN).to_bytes(8, "big")
        blocks = (hashlib.sha256(b"%b+%d" % (key, block)).digest() for block in range(count // 32 + 1))
        return b"".join(blocks)[:count]

    def d(self, sides: int) -> int:
        return self.below(sides) + 1

    def roll(self, notation: str) -> int:
        """The total of dice written as `d6`, `2d6` or `1d4+1`."""
        match = _NOTATION.fullmatch(notation)
        if not match:
            raise ValueError(f"'{notation}' is not dice. Write it like 2d6 or 1d4+1.")
        count, sides, bonus = match.groups()
        return sum(self.d(int(sides)) for _ in range(int(count or 1))) + int(bonus or 0)

    def chance(self, hits: int, sides: int) -> bool:
        """True `hits` times in `sides`."""
        return self.d(sides) <= hits

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * (self.below(1 << 32) / (1 << 32))

    def pick(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        pile = list(things)
        return [pile.pop(self.below(len(pile))) for _ in things]

    def deck(self, things: Sequence[T]) -> Iterator[T]:
        """Deals without end, and repeats nothing until all have been dealt, nor twice running."""
        if not things:
            raise ValueError("an empty deck cannot be dealt")
        pile = self.shuffled(things)
        while True:
            yield from pile
            last, pile = pile[-1], self.shuffled(things)
            if pile[0] == last:
                pile.append(pile.pop(0))
