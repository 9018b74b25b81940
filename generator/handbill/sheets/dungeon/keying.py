"""The key's words: each room's writing with its blanks filled, and with what the plan adds to it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle
from typing import Any, NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.money import STANDARD
from handbill.sheets.dungeon.casting import Cast
from handbill.sheets.dungeon.ground.drafts import Draft
from handbill.sheets.dungeon.options import Options
from handbill.sheets.dungeon.site import Being, Room
from handbill.sheets.locks.picking import CONDITIONS
from handbill.world.creatures import Creature, treasure
from handbill.world.premises import Share, Written

_SHARES = {"purse": 3, "sum": 10, "hoard": 40}
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SHUT_IN = {
    "nexus": "Thorns and a gate. ",
    "reef": "Surf and a gate. ",
    "lair": "A grating. ",
    "ruin": "Still roofed. ",
}
_OWN_NAME = re.compile(r"((?:\S+ ){0,3}\S+): (.+)")


class Premise(NamedTuple):
    kind: str
    sight: Written
    twist: Written
    share: Share
    called: Callable[[str], str]  # a person's name now


def _spelt(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


class Keyer:
    def __init__(self, premise: Premise, draft: Draft, cast: Cast, options: Options, dice: Dice) -> None:
        self.premise, self.draft, self.cast, self.options, self.dice = premise, draft, cast, options, dice
        sight, twist = premise.sight, premise.twist
        self.beings = {
            key: side[key] for side in (sight, twist) for key in ("chief", "minions", "leader", "band") if key in side
        }
        self.blanks = {"thing": sight["thing"], "boon": sight["boon"]}
        self.blanks |= {role: str(cast.numbers[plot]) for role, plot in cast.roles.items()}
        for key, being in self.beings.items():
            self.blanks[key] = f"{_spelt(being['count'])} {being['plural']}" if "count" in being else being["name"]
        self._tells = cycle(premise.share.tells)

    def _blank(self, name: str, own: Dice) -> str | None:
        if name in _SHARES:
            return treasure(self.options.level, self.options.coins or STANDARD, own, _SHARES[name]).replace(" ", "\xa0")
        if name in self.blanks or not Creature.exists(name):
            return self.blanks.get(name)
        return re.sub(r"^\d+", lambda count: _spelt(int(count[0])), Creature.called(name).rolled(own.stream(name)))

    def said(self, text: str, *stream: str | int) -> str:
        own = self.dice.stream("words", *stream)

        def filled(found: re.Match[str]) -> str:
            words = self._blank(found[2], own) or found[0][len(found[1] or "") :]
            return words if found[1] is None else found[1] + words[0].upper() + words[1:]

        text = re.sub(r"(^“?|[.!?]”? “?)?{(\w+)}", filled, text)
        for first in (being["name"] for being in self.beings.values() if "count" not in being):
            if (now := self.premise.called(first)) != first:
                text = re.sub(rf"\b{re.escape(first)}\b", now.replace("\\", "\\\\"), text)
        return text

    def _lock(self) -> str:
        own = self.dice.stream("lock")
        face, condition = own.below(6), own.pick(CONDITIONS)
        name = f"{condition.lower()} " * (condition != "Normal") + (self.options.types[face] or f"Type {face + 1}")
        return (
            f"{_SHUT_IN.get(self.premise.kind, '')}Key in {self.blanks['guard']} (if you use the Locks sheet: {name})."
        )

    def _secrets(self, plot: int) -> Iterator[str]:
        """Each with its tell, but for the way out of a hidden room."""
        for ends, kind in self.draft.joints:
            if kind == "secret" and plot in ends and plot != self.draft.hidden:
                yield f"To {self.cast.numbers[sum(ends) - plot]}: {self.said(next(self._tells))}"

    def _climb(self, plot: int) -> str:
        ends = self.draft.outside
        return f"Holds outside lead to {self.cast.numbers[sum(ends) - plot]}." if plot in ends else ""

    def room(self, plot: int) -> Room:
        part, number = self.cast.parts[plot], self.cast.numbers[plot]
        words = {
            key: self.said(part.get(key, ""), part["name"], key) for key in ("name", "see", "more", "danger", "loot")
        }
        key = f"{self.said(part.get('key', 'A key'))} (to {self.blanks['vault']})." * (plot == self.cast.roles["guard"])
        way_in = dict(zip(self.draft.entrances, self.premise.sight["ways"], strict=False)).get(plot, "")
        if own := {int(at): words for at, words in self.options.room}.get(number):
            named = _OWN_NAME.fullmatch(own)
            words = {"name": named[1] if named else words["name"], "see": "", "more": named[2] if named else own}
            key = f"The key to {self.blanks['vault']} is here." * bool(key)
        return Room(
            number,
            self.draft.plots[plot].level,
            key=key,
            way_in=self.said(way_in),
            climb=self._climb(plot),
            lock=self._lock() if plot == self.draft.vault else "",
            secrets=tuple(self._secrets(plot)),
            ties=(),
            **words,
        )

    def occupant(self, part: Written) -> str:
        if (who := part.get("who", "")) in self.beings:
            return self.beings[who].get("plural") or self.said(f"{{{who}}}")
        if "label" in part or not Creature.exists(who):
            return str(part.get("label", who))
        creature, counted = Creature.called(who), self.said(f"… {{{who}}}", part["name"], "see")
        return creature.name.lower() if re.match("… an? ", counted) else creature.plural

    def _figures(self, creature: Creature) -> str:
        return re.sub(r" (?=d?\d)", "\xa0", creature.fighting(self.options.stats))

    def _being(self, given: Written, rooms: tuple[int, ...]) -> Being:
        like = Creature.called(str(given["like"]))
        changed = {"hit_dice": given.get("hd"), **{key: given.get(key) for key in ("armour", "attack", "power")}}
        own: dict[str, Any] = {key: str(value) for key, value in changed.items() if value is not None}
        creature = replace(like, **own)
        what, wants = (self.said(f"… {given.get(key, '')}")[2:] for key in ("what", "wants"))
        figures = self.said(self._figures(creature))
        return Being(self.said(str(given["name"])), figures, what, wants, rooms)

    def everyone(self) -> Iterator[Being]:
        """The chief and the leader, then their followers, then any other creature in a room."""
        rooms: dict[str, tuple[int, ...]] = {}
        for plot, number in self.cast.numbers.items():
            if who := self.cast.parts[plot].get("who"):
                rooms[who] = (*rooms.get(who, ()), number)
        for key in ("chief", "leader", "minions", "band"):
            if key in self.beings:
                yield self._being(self.beings[key], rooms.get(key, ()))
        for who in sorted(filter(Creature.exists, rooms.keys() - self.beings.keys())):
            creature, labels = (
                Creature.called(who),
                {one.get("label") for one in self.cast.parts.values() if one.get("who") == who},
            )
            name = ", ".join(sorted(label or creature.name.lower() for label in labels))
            yield Being(name[0].upper() + name[1:], self._figures(creature), rooms=rooms[who])
