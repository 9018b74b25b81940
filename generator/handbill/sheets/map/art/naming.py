"""Which names the map shows, in what type, and in what order they get their pick of the room."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from handbill.kit.geometry import Point, lines
from handbill.sheets.map.art import labels
from handbill.sheets.map.art.labels import Label, Letterer, Setting, Style, Ways
from handbill.sheets.map.art.room import Room
from handbill.sheets.map.art.surface import Box, Points, Stamp, Track, around, grown, spot_at
from handbill.sheets.map.art.terrain import MOST_AREAS, Terrain
from handbill.typeset.fonts import Fonts
from handbill.typeset.theme import SMALLEST_TYPE
from handbill.world.country import Area
from handbill.world.notes import NoMansLand

_STYLES = {
    "city": Style("bold-caps", 12),
    "town": Style("bold-caps", 9.6),
    "village": Style("text", 9),
    "fort": Style("caps", 7.6),
    "sea": Style("italic", 19, 0.08, "deep"),
    "range": Style("caps", 11, 0.08),
    "forest": Style("italic", 11.5, 0.04),
    "wasteland": Style("text", 12, 0.12),
    "marsh": Style("italic", 8.6, 0.02),
    "river": Style("italic", 8.6, 0.02, "deep"),
    "lake": Style("italic", 9, 0, "deep"),
    "land": Style("italic", 8.5),
    "realm": Style("bold-caps", 13, 0.1, "secret"),
    "site": Style("italic", 8.8),
    "label": Style("italic", 10, 0.04),
    "key": Style("bold-italic", 9),
}
_POOR = 130  # a setting that costs more than this does more harm than good
_WORTH_A_LOOK = 15  # a poorer setting with less than this in hand hardly ever beats a name that is placed
_A_GRAZE = 25  # spots of shore under a name
_OWN_NAME = 26  # letters: a longer name is the user's own, and must appear


class Names:
    def __init__(
        self, fonts: Fonts, letterer: Letterer, terrain: Terrain, glyphs: Sequence[Box], needed: Collection[str]
    ) -> None:
        self.needed = needed  # names that a page beside the map speaks of
        self.surface, self.fonts, self.letterer = letterer.room.surface, fonts, letterer
        self.ground, self.wet, self.is_ashore = terrain.ground, terrain.wet, terrain.is_ashore
        self.dry, self.boxes = ~terrain.wet, terrain.boxes
        self.busy = terrain.shores | terrain.ways | terrain.highland
        self.glyphs = np.array(glyphs, dtype=np.float64).reshape(-1, 4)
        self.placed: list[Label] = []
        self.keyed: list[tuple[str, str]] = []  # a letter on the map, and the name that had no room there

    def keep(self, earlier: Sequence[Label], shores: Room) -> None:
        letters = {label.name for label in earlier if label.style.font == _STYLES["key"].font}
        for label in (label for label in earlier if label.name not in letters):
            if all(map(self.letterer.room.free, label.boxes)) and sum(map(shores.count, label.boxes)) < _A_GRAZE:
                self._put(label)

    def _put(self, label: Label) -> None:
        self.placed.append(label)
        for box in label.boxes:
            self.letterer.room.take(box, (1.1 if label.style.tracking else 1.8) * self.surface.g)

    def must_show(self, name: str) -> bool:
        return len(name) > _OWN_NAME or name in self.needed

    def _style(self, kind: str, share: float = 1) -> Style:
        font, size, tracking, pen = _STYLES[kind]
        return Style(font, max(SMALLEST_TYPE, round(size * share * max(0.72, self.surface.g**0.85), 1)), tracking, pen)

    def _settings(
        self, name: str, kind: str, shares: Sequence[float], two_lines: bool
    ) -> Iterator[tuple[Setting, float]]:
        """The ways to set a name, best first, each with its cost."""
        for step, style in enumerate(dict.fromkeys(self._style(kind, share) for share in shares)):
            yield Setting(self.fonts, [name], style), step * 9
            if two_lines and (rows := labels.in_two(self.fonts, name, style.font)):
                yield Setting(self.fonts, rows, style), step * 9 + 6

    def _search(
        self,
        name: str,
        settings: Iterator[tuple[Setting, float]],
        ways: Callable[[Setting], Ways],
        astray: labels.Astray | None = None,
        worst: float = _POOR,
    ) -> bool:
        best = None
        for setting, cost in settings:
            if cost >= worst - (_WORTH_A_LOOK if best else 0):
                break
            found = ways(setting)
            if label := self.letterer.best(name, setting, found._replace(cost=found.cost + cost), astray, worst):
                best, worst = label, label.cost - 4
        if best:
            self._put(best)
        return best is not None

    def _beside(self, name: str, kind: str, box: Box, worst: float, astray: labels.Astray | None = None) -> bool:
        rivals = self.glyphs[(self.glyphs != np.array(box)).any(axis=1)]
        ways = partial(labels.beside, box, rivals=rivals, gap=max(2.2, 2.4 * self.surface.g))
        return self._search(name, self._settings(name, kind, (1, 0.88, 0.78), two_lines=True), ways, astray, worst)

    def _key(self, name: str, box: Box) -> None:
        rounds, at = divmod(len(self.keyed), len(ascii_lowercase))
        letter = ascii_lowercase[at] + str(rounds or "")
        if any(self._beside(letter, "key", grown(box, far * self.surface.g), worst=np.inf) for far in (0, 7, 16)):
            self.keyed.append((letter, name))

    def place(self, name: str, kind: str, glyph: Stamp) -> None:
        if not self._beside(name, kind, glyph.box, _POOR * 2.5):
            self._key(name, glyph.box)

    def marker(self, name: str, at: Point) -> None:
        """Across its own spot, or as near to it as there is room."""
        offsets = np.mgrid[-4:5, -4:5].reshape(2, -1) * 5 * self.surface.g
        x, y = offsets + np.array(self.surface.point(at))[:, None]
        ways = partial(labels.within, x, y, np.hypot(*offsets) * 1.5)
        if not self._search(name, self._settings(name, "label", (1, 0.85), two_lines=True), ways):
            self._near(name, "label", around(*self.surface.point(at), 0, 0), _POOR)

    def _near(self, name: str, kind: str, box: Box, worst: float, astray: labels.Astray | None = None) -> None:
        """For something too small to hold its name."""
        must = self.must_show(name)
        if not self._beside(name, kind, box, _POOR * 1.5 if must else worst, astray) and must:
            self._key(name, around((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, 0, 0))

    def _off(self, home: NDArray[np.bool_], cost: float) -> labels.Astray:
        """A cost for the share of a name's letters that fall outside its home."""
        cell, columns = self.letterer.room.cell, home.shape[1]

        def astray(x: Points, y: Points) -> Points:
            at_home = home.take((y / cell).astype(np.int32) * columns + (x / cell).astype(np.int32), mode="clip")
            share: Points = 1 - at_home.sum(axis=0, dtype=np.int16) / len(x)
            return share * cost

        return astray

    def _standing_room(self, own: NDArray[np.bool_], band: tuple[slice, slice]) -> float:
        """How much of an area has room for its trees, reeds or dunes, in square points."""
        free = own[band] & ~(self.letterer.room.taken[band] | self.busy[band])
        inner = free[3:-3, 3:-3] & free[:-6, 3:-3] & free[6:, 3:-3] & free[3:-3, :-6] & free[3:-3, 6:]
        return int(np.count_nonzero(inner)) * self.letterer.room.cell**2

    def _lost(self, name: str, box: Box) -> None:
        if self.must_show(name):
            self._near(name, "land", box, _POOR)

    def area(self, number: int, area: Area) -> None:
        cell, g = self.letterer.room.cell, self.surface.g
        west, north, east, south = (edge / cell for edge in self.boxes[number])
        row, column = (max(0, int(edge / 2) - 1) for edge in (north, west))
        band = slice(2 * row, int(south) + 3), slice(2 * column, int(east) + 3)  # the part that the area lies in
        own = np.zeros(self.ground.shape, dtype=np.bool_)
        own[band] = self.ground[band] == number
        rows, columns = own[band][::2, ::2].nonzero()
        if not len(rows):
            self._lost(area.name, self.boxes[number])
            return
        rows, columns = rows + row, columns + column
        x, y = columns * 2 * cell, rows * 2 * cell
        middle, left, top, right, bottom = np.array([x.mean(), y.mean()]), x.min(), y[0], x.max(), y[-1]
        if area.kind in ("lake", "land"):
            astray = self._off(self.wet | own, 300) if area.kind == "land" else None
            self._near(area.name, area.kind, (left, top, right, bottom), _POOR / 2.5, astray)
            return
        sea, extent = area.kind == "sea", np.sqrt(len(x)) * 2 * cell
        step = max(1, round(np.sqrt(len(x) / (130 if sea else 64))))
        spaced = (rows % step == 0) & (columns % step == 0)
        x, y = x[spaced], y[spaced]
        ways = partial(labels.within, x, y, np.hypot(x - middle[0], y - middle[1]) / extent * 22)
        grand = min(1, 0.45 + extent / (330 if sea else 240) / g)
        shares = (1, 0.85) if area.kind == "marsh" else (grand, grand * 0.82, grand * 0.64)
        # A name must leave most of its forest or marsh standing, or it would name nothing.
        spare = np.inf if sea else self._standing_room(own, band)
        settings = self._settings(area.name, area.kind, shares, two_lines=True)
        roomy = (s for s in settings if (s[0].wide + 8) * (s[0].tall + 9) < spare * 0.42)
        if self._search(area.name, roomy, ways, self._off(own, 1500 if sea else 150), _POOR * (0.8 if sea else 0.4)):
            return
        if self.must_show(area.name):
            small = self._settings(area.name, "lake" if sea else "land", (1.1, 0.95, 0.82), two_lines=True)
            if not self._search(area.name, small, ways, self._off(own, 300 if sea else 110)):
                nearest = np.hypot(x - middle[0], y - middle[1]).argmin() if len(x) else None
                heart = middle if nearest is None else np.array([x[nearest], y[nearest]])
                self._near(area.name, "lake" if sea else "land", spot_at(heart, min(extent * 0.5, 14 * g)), _POOR)
        elif not sea and spare > 2200 * g * g:
            self._near(area.name, "land", spot_at(middle, extent * 0.7), _POOR / 4, self._off(self.dry, 99))

    def _along(
        self, name: str, kind: str, line: Track, asides: Sequence[float], shares: Sequence[float], overhang: float
    ) -> bool:
        def ways(setting: Setting) -> Ways:
            offsets = [
                (side * (aside + setting.tall / 2), step * 7 + (side > 0))
                for step, aside in enumerate(asides)
                for side in (-1, 1)
            ]
            return labels.alongside(line, setting, offsets, overhang)

        fitting = (
            s
            for s in self._settings(name, kind, shares, two_lines=kind == "range")
            if s[0].wide * (1 - overhang) < line.long
        )
        return self._search(name, fitting, ways, self._off(self.dry, 110 if kind == "range" else 40), _POOR * 0.55)

    def chain(self, name: str, line: Points) -> None:
        unit, track = max(self.surface.unit, 24 * self.surface.g), Track(line)
        shares = (1, 0.84, 0.7) if track.long > 3 * unit else (0.8, 0.68)
        if not self._along(name, "range", track, [unit * share for share in (0.48, 0.62, 0.76, 0.9)], shares, 0.5):
            self._near(name, "land", spot_at(line[len(line) // 2], unit), _POOR / 6, self._off(self.dry, 99))

    def river(self, name: str, course: Points, great: bool) -> None:
        g = self.surface.g
        found = self._along(
            name,
            "river",
            Track(course),
            (2.5 * g, 4.5 * g, 7 * g, 10 * g),
            (1.1, 0.95, 0.82) if great else (0.95, 0.82),
            0.15,
        )
        if not found and self.must_show(name):
            self._near(name, "river", spot_at(course[len(course) // 2]), _POOR, self._off(self.dry, 40))

    def border(self, name: str, line: Points, asides: Sequence[float]) -> None:
        """A realm's name, on its own side of a line."""

        def ways(setting: Setting) -> Ways:
            return labels.alongside(Track(line), setting, [(aside, step * 3) for step, aside in enumerate(asides)], 0)

        if not self._search(
            name, self._settings(name, "realm", (1, 0.8, 0.62), two_lines=True), ways, self._off(self.dry, 120), np.inf
        ):
            self._key(name, spot_at(line[len(line) // 2]))

    def realms(self, belt: NoMansLand) -> None:
        g, (first, second) = self.surface.g, map(self.surface.points, belt.edges)
        outward = 1 if abs(first[-1, 0] - first[0, 0]) > abs(first[-1, 1] - first[0, 1]) else -1
        for name, edge, side in zip(belt.realms, (first, second), (-outward, outward), strict=True):
            self.border(name, edge, [side * far * g for far in (11, 17, 25, 35, 48, 62)])
        self.border("No-Man’s Land", (first + second) / 2, [far * g for far in (0, 15, -15, 30, -30, 45, -45)])

    def letter_all(
        self, places: Sequence[tuple[int, Stamp]], revealed: Sequence[Stamp], courses: Sequence[Points]
    ) -> None:
        country, kept = self.surface.country, {label.name for label in self.placed}
        signed = [(country.places[number].name, country.places[number].kind, stamp) for number, stamp in places]
        signed += [(site.name, "site", stamp) for site, stamp in zip(country.revealed, revealed, strict=True)]
        first: list[tuple[str, Callable[[], None]]] = [(one[0], partial(self.place, *one)) for one in signed]
        first += [(marker.name, partial(self.marker, marker.name, marker.at)) for marker in country.markers]
        # Those that must show choose first.
        for name, letter in (*first, *sorted(self._features(courses), key=lambda one: not self.must_show(one[0]))):
            if name not in kept:
                letter()

    def _features(self, courses: Sequence[Points]) -> Iterator[tuple[str, Callable[[], None]]]:
        """Each name that is worth showing, and what letters it. On a crowded map the slighter things go unnamed."""
        surface, country = self.surface, self.surface.country
        numbered = enumerate(country.areas[:MOST_AREAS], 1)
        areas = sorted(((n, area) for n, area in numbered if area.name), key=lambda item: -item[1].size)
        yield from ((area.name, partial(self.area, number, area)) for number, area in areas if area.kind == "sea")
        for river, course in zip(country.rivers, courses, strict=True):
            # A branch from another's very source looks like more of the same river.
            sequel = any(lines.distance(river.line[0], other.line[-1]) < 0.45 for other in country.rivers)
            slight = (sequel and river.tributary) or (surface.crowded and river.rank == "stream")
            if river.name and (not slight or self.must_show(river.name)):
                yield river.name, partial(self.river, river.name, course, river.rank == "great river")
        for chain in (chain for chain in country.chains if chain.name):
            # Where it has run into the sea, its islands have names of their own.
            ashore = (run for crest in chain.crests for run in lines.runs(crest, self.is_ashore))
            longest = max(ashore, key=lines.length, default=())
            slight = lines.length(longest) * surface.unit <= (70 if surface.crowded else 1.6 * surface.unit)
            if not slight or self.must_show(chain.name):
                yield chain.name, partial(self.chain, chain.name, surface.points(longest or chain.parts[0]))
        for number, area in areas:
            slight = surface.crowded and area.size * surface.unit**2 <= 1500
            if area.kind != "sea" and (not slight or self.must_show(area.name)):
                yield area.name, partial(self.area, number, area)
