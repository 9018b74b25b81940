"""The built-in price list, grouped by what things are made of."""

from dataclasses import dataclass
from fractions import Fraction

from handbill import content
from handbill.sheets._money import in_coins, value_of

_QUARTERS = {Fraction(0): "", Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


@dataclass(frozen=True)
class Group:
    name: str
    pictogram: str


@dataclass(frozen=True)
class Item:
    name: str
    group: str
    price: str
    value: int  # in the smallest coin
    weight: str  # in pounds; blank for what walks, or weighs next to nothing
    worn: bool  # else it is gear


def in_quarters(number: Fraction) -> str:
    """As a stallholder would chalk it: `1½`."""
    whole, part = divmod(number, 1)
    return f"{whole or ''}{_QUARTERS[part]}"


def groups() -> tuple[Group, ...]:
    return tuple(Group(group["name"], group["pictogram"]) for group in content.load("prices")["groups"])


def items() -> tuple[Item, ...]:
    listed = []
    for group in content.load("prices")["groups"]:
        for item in group["items"]:
            value, weight = value_of(item["price"]), in_quarters(Fraction(item.get("pounds", 0)))
            listed.append(Item(item["name"], group["name"], in_coins(value), value, weight, item.get("worn", False)))
    return tuple(listed)
