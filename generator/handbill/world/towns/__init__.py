"""What goes on in each settlement, and who lives there. See docs/reference/town-material.md."""

from collections.abc import Mapping
from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.tables import TableFile
from handbill.world.register import key

Written = Mapping[str, Any]

SETTINGS = ("sea", "river", "lake", "marsh", "forest", "wasteland", "mountains", "open", "city", "fort", "ruined")
TROUBLES = {name: TableFile.beside(__file__, name) for name in SETTINGS}
TRADES, STOCK, FOLK, BUILDINGS = (
    TableFile.beside(__file__, name) for name in ("trades", "places", "folk", "buildings")
)
ROLES = ("own", "inn", "temple", "hall", "forge", "trade", "market", "healer")  # in the order of a trouble's people


def troubles(setting: str) -> list[Written]:
    return list(TROUBLES[setting].load()["troubles"].values())


def answering(hook: str, setting: str) -> Written | None:
    return next((one for one in troubles(setting) if one["hook"] == hook), None)


class Folk:
    """Each of the first few thousand serial numbers has a name of its own."""

    def __init__(self, flavour: str, dice: Dice) -> None:
        self._lists = {name: dice.stream(name).shuffled(words.split()) for name, words in FOLK.load()[flavour].items()}

    def name(self, serial: int, is_a_woman: bool) -> str:
        lists = self._lists["women" if is_a_woman else "men"], self._lists["bynames"]
        return " ".join(names[serial % len(names)] for names in lists)


def is_a_person(name: str, flavour: str) -> bool:
    lists, (given, _, byname) = FOLK.load()[flavour], name.partition(" ")
    known = map(key, f"{lists['women']} {lists['men']}".split())
    return key(given) in known and key(byname) in map(key, lists["bynames"].split())
