"""Whatever the words say of a hex or a place can be seen there: scenery is added where the scatter left too little."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from handbill.kit.geometry import Point
from handbill.sheets.map.art.room import Room
from handbill.sheets.map.art.scenery import GROUND, TREES, Scenery
from handbill.sheets.map.art.surface import Points, Stamp, grown
from handbill.world.hexes import Hex, hexes_of
from handbill.world.lattice import Lattice
from handbill.world.terrain import Ground

_PEAKS = ("summit", "peak", "crag", "tor")
_SMALLER = {"crag": "tor", "hill": "knoll", "mesa": "stones", "heather": "grit", "stones": "grit", "snag": "grit"}
_BY_A_WOOD = 1.1  # units within which a place has trees of the wood that it stands in or by
_SHARES = np.stack(np.meshgrid(*[np.linspace(-1, 1, 17)] * 2), axis=-1).reshape(-1, 2)
_OUTWARD = _SHARES[np.hypot(*_SHARES.T).argsort(kind="stable")]


def _wanted(hex: Hex) -> Iterator[tuple[Collection[str], str, int]]:
    """The kinds of glyph that would show it, the one to add, and how many there must be."""
    ground: Ground = hex.ground
    if hex.terrain == "mountains":
        yield _PEAKS, "crag", 1
    elif hex.terrain == "hills":
        yield (*_PEAKS, "hill", "knoll"), "hill", 2
    elif hex.terrain == "marsh":
        yield ("reeds",), "reeds", 2
    elif hex.terrain == "wasteland":
        kinds = [kind for kind, _ in GROUND[ground.character]]
        yield kinds, kinds[-2 if len(kinds) > 2 else -1], 2
    if wood := ground if hex.terrain == "forest" else hex.wood:
        yield TREES, wood.character, {"forest": 6, "hills": 3}.get(hex.terrain, 1)


class Evidence:
    def __init__(self, scenery: Scenery, room: Room, tight: Room, lattice: Lattice) -> None:
        """`room` has no scenery in it, and `tight` no hex numbers either."""
        self.tight = tight
        self.scenery, self.room, self.lattice, self.surface = scenery, room, lattice, scenery.surface
        self.added: list[Stamp] = []

    def _cells(self, spots: Points) -> list[int]:
        cells: list[int] = self.lattice.cells_at(*(spots / self.surface.stretch).T).tolist()
        return cells

    def _add(self, kind: str, spots: Points, count: int, rooms: Sequence[Room]) -> int:
        """In the first of the rooms that will do. It gives how many it added."""
        boxes, before = self.scenery.box(kind, *spots.T), len(self.added)
        for room in rooms:
            for x, y in spots[room.which_free(*boxes)].tolist() if len(self.added) - before < count else ():
                stamp = self.scenery.stamp(kind, x, y)
                if len(self.added) - before < count and room.free(grown(stamp.box, -0.5)):
                    self.added.append(stamp)
                    for each in (self.room, self.tight, self.scenery.room):
                        each.take(grown(stamp.box, -1.5 * self.surface.g))
        return len(self.added) - before

    def _in_hex(self, kind: str, spots: Points, at: int) -> Points:
        rise = np.array([0, self.scenery.box(kind, 0.0, 0.0)[1] / 3])
        inside: Points = spots[np.array(self._cells(spots + rise)) == at]
        return inside

    def _round(self, at: Point, reach: float) -> Points:
        shaken = _OUTWARD + np.sin(_OUTWARD[:, ::-1] * 37 + sum(at) * 11) * 0.05
        spots: Points = (np.array(at) + shaken * reach) * self.surface.stretch
        return spots[((spots > 0) & (spots < (self.surface.w, self.surface.h))).all(axis=1)]

    def lacking(self, stamps: Sequence[Stamp]) -> list[Stamp]:
        country, reach = self.surface.country, 0.55 * self.lattice.region[1] / self.lattice.size[1]
        middles = np.array([(stamp.x, (stamp.y * 2 + stamp.box[1]) / 3) for stamp in stamps]).reshape(-1, 2)
        drawn = Counter(zip(self._cells(middles), (stamp.symbol[:-1] for stamp in stamps), strict=True))
        rooms = self.scenery.room, self.room  # clear of the other scenery if it can be, and else in front of it
        for at, hex in enumerate(hexes_of(country, self.lattice)):
            for kinds, kind, least in _wanted(hex):
                if (there := sum(drawn[at, one] for one in kinds)) < least:
                    spots, small = self._round(hex.at, reach), _SMALLER.get(kind, kind)
                    there += self._add(kind, self._in_hex(kind, spots, at), least - there, rooms)
                    if not there:
                        self._add(small, self._in_hex(small, spots, at), 1, [*rooms, self.tight])
        trees = np.array([(one.x, one.y) for one in (*stamps, *self.added) if one.symbol[:-1] in TREES]).reshape(-1, 2)
        for place in country.places:
            spots = self._round(place.at, _BY_A_WOOD)
            near = np.hypot(*(trees - self.surface.point(place.at)).T) < _BY_A_WOOD * self.surface.unit
            for kind in TREES if (short := 7 - int(near.sum())) > 0 else ():
                if len(wooded := spots[self.scenery.on(self.scenery.numbers("forest", kind), spots)]):
                    self._add(kind, wooded, short, rooms)
        return self.added
