"""Coinage. A sum of money is a whole number of the smallest coin, so nothing is ever lost to floating point."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


@dataclass(frozen=True)
class Coin:
    name: str
    worth: int
    also: tuple[str, ...] = ()  # its other names
    form: str = "# @"  # where the number and the name go
    change: bool = True  # else it is taken, but never given

    def counted(self, number: object) -> str:
        plural = number != 1 and next((n for n in self.also if n in (f"{self.name}s", "pence", "pennies")), "")
        name = plural if plural and len(self.name) > 2 else self.name
        return self.form.replace("#", f"{number:,}" if isinstance(number, int) else str(number)).replace("@", name)


def coin_key(name: str) -> str:
    """The same for `Gold Pieces`, `gold` and `golds`, and for `G.P.` and `gp`."""
    key = re.sub(r"(?<=.) (pieces?|coins?|pcs?)$", "", name.casefold().replace(".", "").strip())
    key = {"pennies": "penny", "pence": "penny"}.get(key, key)
    return key.removesuffix("s") if len(key) > 2 else key


@dataclass(frozen=True)
class Coinage:
    coins: tuple[Coin, ...]  # the dearest first
    comma: bool = False  # whether decimals follow a comma

    @cached_property
    def _named(self) -> dict[str, Coin]:
        others = {coin_key(name): coin for coin in self.coins for name in coin.also}
        return others | {coin_key(coin.name): coin for coin in self.coins}

    def coin(self, name: str) -> Coin | None:
        return self._named.get(coin_key(name))

    @property
    def change(self) -> list[Coin]:
        return [coin for coin in self.coins if coin.change]

    @property
    def rates(self) -> str:
        """Such as `1 gp = 10 sp = 100 cp`. One coin alone has none."""
        counts = [(coin, Fraction(self.change[0].worth, coin.worth)) for coin in self.change]
        if any(count.denominator > 1 for _, count in counts):
            return ", ".join(f"{c.counted(1)} = {self.change[-1].counted(c.worth)}" for c in self.change[:-1])
        return " = ".join(coin.counted(int(count)) for coin, count in counts) if len(counts) > 1 else ""

    def spell(self, value: int) -> str:
        """A sum in the fewest coins. A currency with no small coin of its own, such as `$`, takes decimals."""
        purse = []
        for coin in self.change:
            count, value = divmod(value, coin.worth)
            if value and coin == self.change[-1]:
                purse.append(coin.counted(f"{count:,}.{value:0{len(str(coin.worth)) - 1}}"))
            elif count:
                purse.append(coin.counted(count))
        said = " ".join(purse) or "free"
        return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: ",."[mark[0] == ","], said) if self.comma else said


STANDARD = Coinage(
    (
        Coin("pp", 1000, ("platinum", "plat"), change=False),
        Coin("gp", 100, ("gold", "g")),
        Coin("ep", 50, ("electrum",), change=False),
        Coin("sp", 10, ("silver", "s")),
        Coin("cp", 1, ("copper", "c")),
    )
)
# Coinages that a list is known by without being told.
KNOWN = (
    STANDARD,
    Coinage((Coin("£", 240, ("l",), "@#"), Coin("s", 12, ("shilling",), "#@"), Coin("d", 1, ("penny",), "#@"))),
    Coinage((Coin("po", 100), Coin("pa", 10), Coin("pc", 1))),
    Coinage((Coin("GM", 100), Coin("SM", 10), Coin("KM", 1))),
)


def scaled(value: int, times: Fraction) -> int:
    """The seller keeps the odd part of a coin, so no bargain rounds to nothing."""
    return math.ceil(value * times)
