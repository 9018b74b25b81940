"""The strokes of each symbol, by its name and variant."""

from handbill.art.mountains import crag
from handbill.art.scatter import Luck
from handbill.kit.geometry import paths
from handbill.sheets.town.art import solids
from handbill.sheets.town.art.solids import Stroke
from handbill.sheets.town.settlement import Town

_FIXED = {
    "dots": [Stroke("M-1.5 -1.3h.05M1.6 -1.3h.05M0 1.4h.05", width=0.6)],
    "tuft": [Stroke("M-1 0l-1 -2M0 0v-2.8M1 0l1 -2", width=0.42)],
    "reed": [Stroke("M-4.5 0h9M-2.5 1.6h5M-1.4 0l-1.4 -3.4M0 0v-5M1.4 0l1.4 -3.6", width=0.42)],
    "pool": [
        Stroke("M-10 0q0 -4 6 -3.5t8 -.5t6 3.5t-7 4t-7 0t-6 -3.5Z", "water"),
        Stroke("M-6 -.5h7M-2 1.4h7", width=0.42),
    ],
    "wave": [Stroke("M-6 0q2 2.2 4 0q2 2.2 4 0q2 2.2 4 0", width=0.45)],
    "dune": [Stroke("M-11 1q7 -1 11 -5q3 4 10 4M0 -4q0 4 -3 6M2.4 -1l-1 2.4M5 0l-.8 2", width=0.45)],
    "rock": [
        Stroke("M-4 0l1 -3.4l3.4 -1l3 2.4l.8 2Z", "wall"),
        Stroke("M.4 -4.4l.6 4.4M2.2 -2.6v2.4M5.6 0h2", width=0.45),
    ],
    "sheep": [
        Stroke("M-1.2 0v-1M1.2 0v-1"),
        Stroke(paths.ellipse(0, -2, 2.2, 1.3), "wall"),
        Stroke("M2.3 -2.5l.6 .3", width=1.3),
    ],
    "stall": [
        Stroke("M-3.5 0v-5M3.5 0v-5M-3.5 -1.8h7"),
        Stroke("M-4.5 -4.5l1 -3h7l1 3Z", "wall"),
        Stroke("M-2.5 -4.8l.5 -2.4M0 -4.8v-2.4M2.5 -4.8l-.5 -2.4", width=1),
    ],
}


def strokes(symbol: str, town: Town, zoom: float) -> list[Stroke]:
    name = symbol.rstrip("0123456789")
    number, look = int(symbol[len(name) :]), town.look
    luck = Luck(number * 31 + len(name))
    if name.startswith("house"):
        return solids.house(name[-1], number, look.flavour, look.form == "stilts", town.is_ruined, 1.95 / min(1, zoom))
    if name == "tower":
        return solids.tower(look.walls, bool(number), town.is_ruined)
    if name == "peak":
        peak = crag(0, 0, luck.between(40, 52), luck.between(23, 32), number + 3, 2.1)
        return [Stroke(peak.outline, "wall", 0.8), Stroke(peak.spine), Stroke(peak.shadow, width=0.42)]
    if name == "hill":
        tall = luck.between(8, 12)
        shade = "".join(f"M{x} {-tall * (0.66 - x * x / 200):.1f}l-1.6 3" for x in (3, 5, 7, 9))
        return [Stroke(f"M-12 0C-5 {-tall:.1f} 5 {-tall:.1f} 12 0", "wall", 0.65), Stroke(shade, width=0.42)]
    return _FIXED.get(name) or solids.plant(name, luck)
