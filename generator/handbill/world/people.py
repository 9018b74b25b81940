"""The people who last from one session to the next."""

from collections.abc import Iterable, Iterator
from itertools import islice

from handbill.kit.dice import Dice
from handbill.world.register import key
from handbill.world.tables import PEOPLE

SELLERS = 10


def market_dice(dice: Dice, town: str) -> Dice:
    """A town's own, by its id. A campaign puts the evening after a `/` in the seed, and that is passed over."""
    lasting = Dice(dice.name[0].partition("/")[0], "shop")
    return lasting.stream("town", key(town)) if town else lasting


def names(dice: Dice) -> Iterator[str]:
    given, bynames = (dice.stream(table).deck(PEOPLE.load()[table]) for table in ("names", "bynames"))
    while True:
        yield f"{next(given)} {next(bynames)}"


def is_a_seller(name: str, towns: Iterable[str], dice: Dice) -> bool:
    sellers = (seller for town in ("", *towns) for seller in islice(names(market_dice(dice, town)), SELLERS))
    return key(name) in map(key, sellers)
