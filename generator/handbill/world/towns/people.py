"""Who has which place in a settlement, so that any page can speak of them."""

from collections.abc import Sequence

from handbill.kit.dice import Dice
from handbill.world.country import Country, Place
from handbill.world.towns import ROLES, Folk

SPOTS = {"city": 14, "town": 10, "village": 6, "fort": 6}
_ORDER = ("market", "hall", "temple", "inn", "forge", "trade", "own", "healer")


def roles_in(kind: str) -> list[str]:
    """In the order of its key, which goes on with places that have no part in its trouble."""
    return [role for role in _ORDER if ROLES.index(role) < SPOTS[kind]]


def kinds_before(place: Place, first: Country, now: Country) -> list[str]:
    """Those of the places that were dealt to before it."""
    order = {one.id: one.kind for one in (*first.places, *now.places)}
    return [*order.values()][: [*order].index(place.id)]


def key_dice(dice: Dice, place: Place) -> Dice:
    return dice.stream("place", place.id).stream("key")


def first_called(folk: Folk, earlier: Sequence[str], number: int, own: Dice, sex: str = "") -> str:
    """The name that was rolled for whoever is at that number. `own` are the place's `key_dice`."""
    sex = sex or own.stream("sex").shuffled("fm" * 4)[number % 8]
    return folk.name(sum(SPOTS[kind] for kind in earlier) + number, sex == "f")
