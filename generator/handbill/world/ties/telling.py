"""A thread's or a faction's writing, with its blanks filled from the places that were cast in it."""

import re
from collections.abc import Mapping

from handbill.kit.dice import Dice
from handbill.kit.money import Coinage
from handbill.world.creatures import treasure
from handbill.world.making import World
from handbill.world.surroundings import spoken
from handbill.world.ties.casting import Cast, Part
from handbill.world.ties.facts import Agent, Faction, Patrol, Person, Thread, Wording
from handbill.world.towns import Folk
from handbill.world.towns.people import first_called, key_dice, kinds_before, roles_in

_SHARES = {"purse": 2, "sum": 10, "hoard": 40}
_OF_A_THREAD = ("story", "opening", "asks", "holds", "room", "ending", "rumour")
_OF_A_FACTION = ("known", "goal", "quarrel", "offer", "house")
_MOST_THREADS = 10


class Teller:
    def __init__(self, world: World, flavour: str, level: int, coinage: Coinage, dice: Dice) -> None:
        self._world, self._level, self._coinage, self._dice = world, level, coinage, dice
        self._towns = dice.of_sheet("town")
        self._folk, self._short = Folk(flavour, self._towns), dict[str, str]()

    def _called(self, rolled: str) -> str:
        name = self._world.register.called(rolled)
        self._short[name] = name.split()[0] if name == rolled else name
        return name

    def _person(self, part: Part) -> Person:
        place, world = part.place, self._world
        number, earlier = roles_in(place.kind).index(part.role) + 1, kinds_before(place, world.first, world.country)
        return Person(
            self._called(first_called(self._folk, earlier, number, key_dice(self._towns, place))), place, number
        )

    def _stranger(self, serial: int, sex: str) -> str:
        """Named from the far end of the lists that the towns take from."""
        return self._called(self._folk.name(-1 - serial, sex == "f"))

    def told(self, text: str, names: Mapping[str, str], about: str) -> str:
        """A person's name is whole only the first time. Sums are the same in all that is `about` one thing."""
        seen = set[str]()

        def fill(found: re.Match[str]) -> str:
            if (blank := found[2]) in _SHARES:
                own = self._dice.stream("money", about, blank)
                words = treasure(self._level, self._coinage, own, _SHARES[blank]).replace(" ", "\xa0")
            elif blank in names:
                words = self._short.get(names[blank], names[blank]) if blank in seen else names[blank]
                seen.add(blank)
            else:
                return found[0]
            return words if found[1] is None else found[1] + words[0].upper() + words[1:]

        return re.sub(r"(^“?|[.!?]”? “?|: “)?{(\w+)}", fill, text)

    def thread(self, cast: Cast, serial: int) -> Thread:
        written, (patron, holder) = cast.written, map(self._person, cast.parts)
        someone = self._stranger(serial, written["someone"]) if "someone" in written else ""
        names = {"patron": patron.name, "holder": holder.name, "someone": someone, "site": spoken(cast.site.name)}
        names |= {"home": patron.place.name, "away": holder.place.name}
        words = {key: self.told(written[key], names, written["name"]) for key in _OF_A_THREAD}
        prop = {key: self.told(text, names, written["name"]) for key, text in written["prop"].items() if key != "face"}
        face = written.get("someone", "") * written["prop"].get("face", False)
        return Thread(written["name"], patron, holder, cast.site, someone, prop=Wording(**prop, face=face), **words)

    def faction(self, cast: Cast, rival: Cast | None, serial: int) -> Faction:
        written, (seat, *parts), called = cast.written, cast.parts, self._world.register.called
        name, leader, agents = called(written["name"]), written["leader"], list(map(self._person, parts))
        names = {
            "faction": spoken(name),
            "rival": spoken(called(rival.written["name"])) if rival else "a house beyond the border",
            "leader": self._stranger(_MOST_THREADS + serial, leader["sex"]),
            "seat": seat.place.name,
            "first": agents[0].place.name,
            "second": agents[1].place.name,
            "site": spoken(cast.site.name),
        }

        def told(text: str) -> str:
            return self.told(text, names, written["name"])

        return Faction(
            id=written["name"],
            name=name,
            emblem=written["emblem"],
            seat=seat.place,
            site=cast.site,
            rival=called(rival.written["name"]) if rival else "",
            leader=names["leader"],
            title=leader["title"],
            notice=leader["notice"],
            secret=told(leader["secret"]),
            at_its_site=told(written["site"]),
            agents=tuple(Agent(one, told(does)) for one, does in zip(agents, written["agents"], strict=True)),
            clock=tuple(map(told, written["clock"])),
            patrol=Patrol(
                written["patrol"]["like"],
                written["patrol"].get("called", ""),
                told(written["patrol"]["doing"]),
                told(written["patrol"]["sign"]),
            ),
            rumours=tuple((told(one["text"]), told(f"… {one.get('instead', '')}")[2:]) for one in written["rumours"]),
            **{key: told(written[key]) for key in _OF_A_FACTION},
        )
