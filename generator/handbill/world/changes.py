"""The GM's changes, made to a country so that all else stays as it was."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from handbill.errors import Mistake, Mistakes, quoted
from handbill.kit.dice import Dice
from handbill.kit.geometry import Point
from handbill.world import gazetteer, new_roads
from handbill.world.change_options import Where
from handbill.world.country import LABEL, PLACE_KINDS, Country, Marker, Place, Site
from handbill.world.options import LandOptions
from handbill.world.placing import Placer, Standing, spot_of
from handbill.world.register import Register
from handbill.world.survey.ground import Ground

Thing = Place | Site | Marker


class Changes:
    """Its methods note each mistake, and go on, so that all are reported at once."""

    def __init__(
        self, ground: Ground, country: Country, realms: Collection[str], options: LandOptions, dice: Dice
    ) -> None:
        self._ground, self._first, self._options, self._dice = ground, country, options, dice
        self._placer, self.mistakes = Placer(ground, options.numbering_lattice), Mistakes()
        self._things: dict[str, Thing] = {place.id: place for place in country.places}
        self._things |= {site.id: site for site in country.sites or ()}
        self._wanted: dict[str, tuple[str, Where]] = {}  # those yet to be placed, with the flag that asked
        self._placed: list[str] = []
        self.removed: set[str] = set()
        self.spot_notes: list[tuple[Point, str]] = []
        self._numbered = {site.number: site.id for site in country.sites or ()}
        features = (one.name for group in (country.areas, country.chains, country.rivers) for one in group if one.name)
        self.register = Register([country.name, *realms, *features, *self._things], self._numbered)

    def add(self) -> None:
        for kind, name, where in self._options.add:
            if taken := self.register.look_up(name):
                what = f"{quoted(taken)} is, or was, on this map already. Choose another name, or give --move."
                self.mistakes.append(Mistake("--add", what))
                continue
            own, nowhere = self._dice.stream("added", name), (-1.0, -1.0)
            if kind in PLACE_KINDS:
                self._things[name] = Place(kind, nowhere, name, id=name, look=own.below(60))
            elif kind == LABEL:
                self._things[name] = Marker(name, nowhere, name)
            else:
                self._numbered[number := len(self._numbered) + 1] = name
                others = [one for one in self._things.values() if isinstance(one, Site)]
                self._things[name] = gazetteer.noted_afresh(Site(number, kind, nowhere, name, id=name), others, own)
            self.register.enter(name)
            self._wanted[name] = "--add", where

    def rename(self, is_a_person: Callable[[str], bool]) -> None:
        for old, new in self._options.rename:
            with self.mistakes.at("--rename"):
                if not self.register.look_up(old) and is_a_person(old):
                    self.register.enter(old)
                self.register.rename(old, new)

    def _thing(self, typed: str, what_for: str) -> Thing:
        if (one := self.register.find(typed, self._things)) not in self._things:
            raise ValueError(f"{quoted(self.register.called(one))} is part of the land. {what_for}")
        return self._things[one]

    def _standing(self, thing: Thing) -> Standing:
        """No secret has a say in where a public thing goes, and a rolled one has none in where a site does."""
        rivals = (
            one
            for one in self._things.values()
            if one is not thing and one.id not in {*self._wanted, *self.removed} and not isinstance(thing, Marker)
            if isinstance(one, Place) or (isinstance(one, Site) and isinstance(thing, Site) and one.id in self._placed)
        )
        return Standing(thing.kind, {self.register.called(one.id): one.at for one in rivals})

    def _place(self, id: str, waiting: tuple[str, ...] = ()) -> None:
        (flag, where), thing = self._wanted[id], self._things[id]
        with self.mistakes.at(flag):
            if where.near:
                anchor = self._thing(where.near, "Name a place or a site, or give a hex.").id
                if anchor in (*waiting, id):
                    raise ValueError(f"{quoted(where.near)} cannot be placed by itself. Give a hex for it.")
                if anchor in self._wanted:
                    self._place(anchor, (*waiting, id))
                own = self._dice.stream("near", id)
                at = self._placer.near(self._things[anchor].at, where, self._standing(thing), own)
            else:
                at = self._placer.at(where, self._standing(thing))
            self._things[id] = replace(thing, at=at)
            self._placed.append(id)
        self._wanted.pop(id, None)

    def move_and_remove(self) -> None:
        only = "Only a place, a site or a label can be moved or removed: --reroll changes the rest."
        for name in self._options.remove:
            with self.mistakes.at("--remove"):
                self.removed.add(self._thing(name, only).id)
        for name, where in self._options.move:
            with self.mistakes.at("--move"):
                self._wanted[self._thing(name, only).id] = "--move", where
        while self._wanted:
            self._place(next(iter(self._wanted)))
        for new in dict.fromkeys(new for _, new in self._options.rename if self.register.shared(new, self.removed)):
            self.mistakes.append(
                Mistake("--rename", f"two things would be called {quoted(new)}. Rename the other too.")
            )

    def note(self) -> None:
        for name, words in self._options.note:
            with self.mistakes.at("--note"):
                if spot := Where.of_a_spot(name):
                    self.spot_notes.append((spot_of(spot, self._placer.lattice), words))
                    continue
                if isinstance(thing := self._thing(name, "Only a place or a site has a note."), Marker):
                    raise ValueError(f"{quoted(name)} is only a label. Add it as a place or a site, to give it a note.")
                self._things[thing.id] = replace(thing, own_note=words)

    def reveal(self) -> None:
        for name in self._options.reveal:
            with self.mistakes.at("--reveal"):
                if not isinstance(site := self._thing(name, "Only a site is revealed: give --explored."), Site):
                    raise ValueError(f"{quoted(name)} is no secret. To uncover its country, give --explored.")
                self._things[site.id] = replace(site, revealed=True)

    def explored(self) -> Iterator[Point]:
        for typed in self._options.explored:
            with self.mistakes.at("--explored"):
                spot = Where.of_a_spot(typed)
                name = typed[5:] if typed.lower().startswith("near ") and not self.register.look_up(typed) else typed
                yield spot_of(spot, self._placer.lattice) if spot else self._thing(name, "Give its hexes.").at

    def country(self) -> Country:
        """With every thing where it now is, under its first name."""
        left = [thing for thing in self._things.values() if thing.id not in self.removed]
        places = tuple(one for one in left if isinstance(one, Place))
        roads, bridges = new_roads.followed(self._ground, self._first, places, self._placed, self._dice.stream("roads"))
        return replace(
            self._first,
            places=places,
            sites=tuple(one for one in left if isinstance(one, Site)),
            markers=tuple(one for one in left if isinstance(one, Marker)),
            roads=roads,
            bridges=bridges,
        )
