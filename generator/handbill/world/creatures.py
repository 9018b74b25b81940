"""Creatures and their treasure, in a form that suits any old-school game."""

import re
from dataclasses import dataclass

from handbill.kit.dice import Dice
from handbill.kit.money import Coinage
from handbill.world.country import Site
from handbill.world.tables import CREATURES

_CLASSES = {"none": (10, 9), "leather": (12, 7), "mail": (14, 5), "plate": (16, 3)}  # ascending, and descending


@dataclass(frozen=True)
class Creature:
    key: str
    name: str
    plural: str
    number: str  # how many are met, as dice
    hit_dice: str
    armour: str
    attack: str
    morale: int
    wants: str
    power: str = ""

    @classmethod
    def called(cls, key: str) -> "Creature":
        return cls(key, *CREATURES.load()["creatures"][key])

    @staticmethod
    def exists(key: str) -> bool:
        return key in CREATURES.load()["creatures"]

    def counted(self, count: int | str) -> str:
        """As in "a troll", "4 wolves" or "2d4 wolves"."""
        if str(count) != "1":
            return f"{count} {self.plural}"
        return f"{'an' if self.name[0] in 'AEIOU' else 'a'} {self.name.lower()}"

    def rolled(self, dice: Dice) -> str:
        return self.counted(dice.roll(self.number) if "d" in self.number else 1)

    def in_a_fight(self, stats: str) -> str:
        armour, health = "no armour" if self.armour == "none" else f"armour as {self.armour}", f"HD {self.hit_dice}"
        if stats != "none":
            health += f" ({int(self.hit_dice) * 9 // 2 if self.hit_dice.isdecimal() else 2} hp)"
            armour += f" (AC {_CLASSES[self.armour][stats == 'descending']})"
        return f"{health}, {armour}, {self.attack}, morale {self.morale}."

    def figures(self, stats: str) -> str:
        """All of its line but its name and number."""
        return f"{self.in_a_fight(stats)} Wants {self.wants}. {self.power}".strip()

    def fighting(self, stats: str) -> str:
        """For where a key says what it wants."""
        return f"{self.in_a_fight(stats)} {self.power}".strip()


def named_at(site: Site) -> Creature | None:
    """The creature that its note speaks of, if any."""
    pairs = CREATURES.load()["haunts"]["words"]
    return next((Creature.called(key) for word, key in pairs if re.search(rf"(?i)\b{word}\b", site.note)), None)


def haunting(site: Site) -> tuple[Creature, str]:
    """Who is at a site, and the sign that comes before them."""
    haunts = CREATURES.load()["haunts"]
    creature = named_at(site) or Creature.called(haunts["kinds"][site.kind])
    return creature, haunts["signs"][creature.key]


def treasure(level: int, coinage: Coinage, dice: Dice, share: int = 10) -> str:
    """3d6 times `share` for each of the party's levels, in the dearest coin."""
    return coinage.change[0].counted(dice.roll("3d6") * share * level)
