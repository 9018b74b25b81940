"""Which names the map shows, in what type, and in what order they get their pick of the room."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from handbill.drawing.map import labels
from handbill.drawing.map.labels import Label, Letterer, Setting, Style, Ways
from handbill.drawing.map.surface import Box, Points, Stamp, Surface, around, measured
from handbill.sheets.map.country import Area
from handbill.typeset.fonts import Fonts
from handbill.typeset.theme import SMALLEST_TYPE

_STYLES = {
    "city": Style("bold-caps", 13),
    "town": Style("bold-caps", 10.5),
    "village": Style("text", 9.5),
    "fort": Style("caps", 8.5),
    "sea": Style("italic", 19, 0.1, "deep"),
    "range": Style("caps", 11.5, 0.1),
    "forest": Style("italic", 12, 0.06),
    "wasteland": Style("caps", 11, 0.1),
    "marsh": Style("italic", 9.5, 0.03),
    "river": Style("italic", 9, 0.03, "deep"),
    "lake": Style("italic", 9, 0, "deep"),
    "land": Style("italic", 8.5),
    "realm": Style("bold-caps", 13, 0.1, "secret"),
    "key": Style("bold-italic", 9),
}
_POOR = 130  # a setting that costs more than this does more harm than good
_OWN_NAME = 26  # letters: a longer name is the user's own, and must appear


class Names:
    def __init__(
        self, surface: Surface, fonts: Fonts, letterer: Letterer, ground: NDArray[np.uint8], glyphs: Sequence[Box]
    ) -> None:
        self.surface, self.fonts, self.letterer, self.ground = surface, fonts, letterer, ground
        self.glyphs = np.array(glyphs, dtype=np.float64).reshape(-1, 4)
        self.placed: list[Label] = []
        self.keyed: list[tuple[str, str]] = []  # a letter on the map, and the name that had no room there

    def _style(self, kind: str, share: float = 1) -> Style:
        style = _STYLES[kind]
        return style._replace(size=max(SMALLEST_TYPE, round(style.size * share * max(0.72, self.surface.g**0.85), 1)))

    def _settings(
        self, name: str, kind: str, shares: Sequence[float], two_lines: bool
    ) -> Iterator[tuple[Setting, float]]:
        """The ways to set a name, best first, each with its cost."""
        for step, style in enumerate(dict.fromkeys(self._style(kind, share) for share in shares)):
            yield Setting(self.fonts, [name], style), step * 9
            if two_lines and (rows := labels.in_two(name)):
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
            if cost < worst:
                found = ways(setting)
                if label := self.letterer.best(name, setting, found._replace(cost=found.cost + cost), astray, worst):
                    best, worst = label, label.cost - 4
        if best:
            self.placed.append(best)
            for box in best.boxes:
                self.letterer.room.take(box, 1.6 * self.surface.g)
        return best is not None

    def _beside(self, name: str, kind: str, box: Box, worst: float = _POOR) -> bool:
        rivals = self.glyphs[(self.glyphs != np.array(box)).any(axis=1)]
        ways = partial(labels.beside, box, rivals=rivals, gap=max(2.2, 2.4 * self.surface.g))
        return self._search(name, self._settings(name, kind, (1, 0.86), two_lines=True), ways, worst=worst)

    def _key(self, name: str, box: Box) -> None:
        if len(self.keyed) < len(ascii_lowercase):
            letter = ascii_lowercase[len(self.keyed)]
            if self._beside(letter, "key", box, worst=np.inf):
                self.keyed.append((letter, name))

    def place(self, name: str, kind: str, glyph: Stamp) -> None:
        if not self._beside(name, kind, glyph.box, _POOR * 1.6):
            self._key(name, glyph.box)

    def _near(self, name: str, kind: str, box: Box, needed: bool) -> None:
        """For something too small to hold its name."""
        if not self._beside(name, kind, box, _POOR / 2) and (needed or len(name) > _OWN_NAME):
            self._key(name, around((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, 0, 0))

    def area(self, number: int, area: Area) -> None:
        cell, own = self.letterer.room.cell, self.ground == number
        rows, columns = np.nonzero(own[::2, ::2])
        if not len(rows):
            return
        spots = np.stack([columns, rows], axis=1) * 2 * cell
        middle, (left, top), (right, bottom) = spots.mean(axis=0), spots.min(axis=0), spots.max(axis=0)
        extent = np.sqrt(len(spots)) * 2 * cell
        if area.kind in ("lake", "land") or extent < 22 * self.surface.g:
            if area.kind in ("lake", "land") or len(area.name) > _OWN_NAME:
                self._near(area.name, "lake" if area.kind == "lake" else "land", (left, top, right, bottom), False)
            return
        step = max(1, round(np.sqrt(len(spots) / 110)))
        spots = spots[(rows % step == 0) & (columns % step == 0)]
        costs = np.hypot(*(spots - middle).T) / extent * 22

        def astray(x: Points, y: Points) -> Points:
            inside = own[
                (y / cell).astype(np.intp).clip(0, own.shape[0] - 1),
                (x / cell).astype(np.intp).clip(0, own.shape[1] - 1),
            ]
            outside: Points = 1 - inside.mean(axis=1)
            return outside * (1500 if area.kind == "sea" else 150)

        grand = min(1, 0.45 + extent / (330 if area.kind == "sea" else 240) / self.surface.g)
        shares = (1, 0.85) if area.kind == "marsh" else (grand, grand * 0.82, grand * 0.64)
        settings = self._settings(area.name, area.kind, shares, two_lines=True)
        if not self._search(area.name, settings, partial(labels.within, spots, costs), astray):
            kind = "lake" if area.kind == "sea" else "land"
            self._near(area.name, kind, around(*middle, extent / 3, extent / 3), needed=extent > 80 * self.surface.g)

    def _along(
        self, name: str, kind: str, line: Points, asides: Sequence[float], shares: Sequence[float], overhang: float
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
            if s[0].wide * (1 - overhang) < measured(line)[-1]
        )
        return self._search(name, fitting, ways, worst=_POOR if kind == "range" else _POOR / 2)

    def chain(self, name: str, line: Points) -> None:
        unit, long = max(self.surface.unit, 24 * self.surface.g), float(measured(line)[-1])
        shares = (1, 0.84, 0.7) if long > 3 * unit else (0.8, 0.68)
        if not self._along(name, "range", line, [unit * share for share in (0.42, 0.58, 0.75, 0.92)], shares, 0.55):
            self._near(name, "land", around(*line.mean(axis=0), unit, unit), needed=False)

    def river(self, name: str, course: Points, great: bool) -> None:
        g = self.surface.g
        found = self._along(
            name, "river", course, (2.5 * g, 4.5 * g, 7 * g, 10 * g), (1.1, 0.95, 0.82) if great else (0.95, 0.82), 0.15
        )
        if not found and len(name) > _OWN_NAME:
            self._key(name, around(*course[len(course) // 2], 0, 0))

    def border(self, name: str, line: Points, asides: Sequence[float]) -> None:
        """A realm's name, on its own side of a line."""

        def ways(setting: Setting) -> Ways:
            return labels.alongside(line, setting, [(aside, step * 3) for step, aside in enumerate(asides)], 0)

        if not self._search(name, self._settings(name, "realm", (1, 0.8, 0.62), two_lines=False), ways, worst=np.inf):
            self._key(name, around(*line[len(line) // 2], 0, 0))
