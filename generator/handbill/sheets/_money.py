"""Coinage. A sum of money is a whole number of the smallest coin, so nothing is ever lost to floating point."""

import math
import re
from fractions import Fraction

COINS = {"gp": 100, "sp": 10, "cp": 1}
_SOME_COINS = re.compile(rf"([0-9]+) ?({'|'.join(COINS)})")


def value_of(price: str) -> int:
    """What a price such as `7 sp 5 cp` comes to in the smallest coin."""
    found = _SOME_COINS.findall(price)
    if not found or _SOME_COINS.sub("", price).strip():
        raise ValueError(f"'{price}' is not a price. Write it like 7 sp 5 cp, in {', '.join(COINS)}.")
    return sum(int(count) * COINS[coin] for count, coin in found)


def in_coins(value: int) -> str:
    """A sum in the fewest coins."""
    purse = []
    for coin, worth in COINS.items():
        count, value = divmod(value, worth)
        if count:
            purse.append(f"{count} {coin}")
    return " ".join(purse) or "free"


def scaled(value: int, times: Fraction) -> int:
    """The seller keeps the odd part of a coin, so no bargain rounds to nothing."""
    return math.ceil(value * times)
