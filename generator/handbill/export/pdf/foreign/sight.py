"""What can be seen of a page, found by drawing it: whole, without its text, and with each thing in its own colour."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pikepdf
import pypdfium2.raw as raw
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from handbill.export.pdf.foreign.drawing import IMAGE, PATH, SHADING, TEXT, Drawing, Step
from handbill.export.pdf.foreign.opening import Shape

_MOST_PIXELS = 12_000_000
_FAINT = 12  # levels of 255: less of a difference than this cannot be read
_SLIVER = 6  # points: a hidden part that is thinner can tell nothing
_OVERHANG = 12  # points: pictures often run this far off a page
_SIMPLE = 10  # points in a path: so few make only a box or a rule
_SHARP = raw.FPDF_RENDER_NO_SMOOTHTEXT | raw.FPDF_RENDER_NO_SMOOTHIMAGE | raw.FPDF_RENDER_NO_SMOOTHPATH

Pixels = Any
Window = tuple[slice, slice]


class Findings(NamedTuple):
    unseen: frozenset[int]  # the things of which nothing shows
    doubt: str  # what is partly hidden, if anything is


class View(NamedTuple):
    """A page's shape, in pixels."""

    shape: Shape
    scale: float

    @classmethod
    def of(cls, shape: Shape, dpi: float = 144, most: int = _MOST_PIXELS) -> "View":
        return cls(shape, min(dpi / 72 * shape.unit, math.sqrt(most / (shape.bleed.width * shape.bleed.height))))

    def drawn(self, page: Any, flags: int = 0) -> Pixels:
        import pypdfium2

        width, height = (max(1, round(side * self.scale)) for side in (self.shape.bleed.width, self.shape.bleed.height))
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
        return bitmap.to_numpy().copy()

    def at(self, x: Any, y: Any) -> tuple[Any, Any]:
        return (x - self.shape.bleed.llx) * self.scale, (self.shape.bleed.ury - y) * self.scale

    def window(self, left: float, bottom: float, right: float, top: float) -> Window:
        (x0, y0), (x1, y1) = self.at(left, top), self.at(right, bottom)
        x0, y0, x1, y1 = (int(min(max(edge, 0), 1e6)) for edge in (x0, y0, x1 + 1, y1 + 1))
        return slice(y0, y1), slice(x0, x1)

    def inside_trim(self, left: float, bottom: float, right: float, top: float) -> Window:
        trim = self.shape.trim
        return self.window(max(left, trim.llx), max(bottom, trim.lly), min(right, trim.urx), min(top, trim.ury))


def _gap(one: Pixels, other: Pixels) -> Pixels:
    return np.maximum(one, other) - np.minimum(one, other)


def look_alike(view: View, page: Any, other: Any) -> bool:
    window = view.inside_trim(-math.inf, -math.inf, math.inf, math.inf)
    return int(np.count_nonzero(_gap(view.drawn(page)[window], view.drawn(other)[window]) > 60)) <= 30


def _shown_bytes(step: Step) -> bytes:
    last = step.instructions[0].operands[-1] if step.instructions[0].operands else None
    parts = last if isinstance(last, pikepdf.Array) else [last]
    return b"".join(bytes(part) for part in parts if isinstance(part, pikepdf.String))


def _corners(step: Step) -> Iterator[tuple[float, float]]:
    for instruction in step.instructions:
        values = list(map(float, instruction.operands))
        if str(instruction.operator) == "re" and len(values) == 4:
            x, y, width, height = values
            yield from ((x, y), (x + width, y), (x + width, y + height), (x, y + height))
        elif len(values) >= 2:
            yield values[-2], values[-1]


def _has_a_patch(hidden: Pixels, side: int) -> bool:
    if min(hidden.shape) < side or not hidden.any():
        return False
    across = sliding_window_view(hidden, side, axis=1).all(axis=-1)
    return bool(sliding_window_view(across, side, axis=0).all(axis=-1).any())


def _hides_part_of_itself(image: Any) -> bool:
    """An eraser makes pixels clear, and may leave their colours."""
    mask = None if image is None else image.get("/SMask", image.get("/Mask"))
    if not isinstance(mask, pikepdf.Stream):
        return mask is not None
    try:
        alpha = pikepdf.PdfImage(mask).as_pil_image().convert("L")
        colours = pikepdf.PdfImage(image).as_pil_image().convert("RGB").convert("L")
    except Exception:  # whatever cannot be looked into cannot be vouched for
        return True
    clear = np.asarray(alpha.resize(colours.size, Image.Resampling.BOX)) < _FAINT
    if "/SMask" not in image or not _has_a_patch(clear, 8):
        return "/SMask" not in image
    under = np.asarray(colours)[clear]
    return bool(np.count_nonzero(np.abs(under - np.median(under)) > 3 * _FAINT) > max(50, under.size / 100))


class _Look:
    def __init__(self, view: View, page: Any, numbered: Any, texts: Sequence[int]) -> None:
        self.view, self.numbered, self.texts = view, numbered, texts
        self.pixels = view.drawn(page)[..., :3]
        self.owners = view.drawn(numbered, _SHARP).view("<u4")[..., 0] & 0xFFFFFF
        self.present = set(np.unique(self.owners[self.owners != 0xFFFFFF]).tolist())
        words = list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT], max_depth=60))
        for word in words:
            raw.FPDFPageObj_SetIsActive(word, False)
        self.wordless = view.drawn(page)[..., :3] if words else self.pixels
        for word in words:
            raw.FPDFPageObj_SetIsActive(word, True)

    def letters(self) -> dict[int, list[bool]]:
        """For each piece of text, whether each of its letters can be seen."""
        text, found = self.numbered.get_textpage(), defaultdict(list)
        colour = [ctypes.c_uint() for _ in range(4)]
        for index in range(text.count_chars()):
            char, box = chr(raw.FPDFText_GetUnicode(text, index) % 0x110000), text.get_charbox(index)
            if not char.isalnum() and (char.isspace() or min(box[2] - box[0], box[3] - box[1]) < 2):
                continue
            raw.FPDFText_GetFillColor(text, index, *map(ctypes.byref, colour))
            number, window = (
                int.from_bytes(bytes(part.value for part in colour[:3]), "big"),
                self.view.inside_trim(*box),
            )
            on_top = (self.owners[window] == number).any()
            found[number].append(bool(on_top and _gap(self.pixels[window], self.wordless[window]).max() > _FAINT))
        text.close()
        return found

    def is_blank(self, points: Sequence[tuple[float, float]]) -> bool:
        xs, ys = zip(*points, strict=True)
        there = self.wordless[self.view.window(min(xs) - 1.5, min(ys) - 1.5, max(xs) + 1.5, max(ys) + 1.5)]
        return not there.size or int(_gap(there, there[0, 0]).max()) <= 2

    def lost_corners(self, number: int, points: Sequence[tuple[float, float]]) -> int:
        box, lost = self.view.shape.bleed, 0
        for x, y in points[:: len(points) // 200 + 1]:
            reach = _SLIVER if box.llx <= x <= box.urx and box.lly <= y <= box.ury else _OVERHANG + _SLIVER
            lost += not (self.owners[self.view.window(x - reach, y - reach, x + reach, y + reach)] == number).any()
        return lost

    def hides_part_of(self, number: int, matrix: pikepdf.Matrix) -> bool:
        """Of a picture, which is looked at every point and a half. Words over it hide too little to count."""
        a, b, c, d, e, f = matrix.shorthand
        across, down = (min(1500, int(math.hypot(*side) / 1.5) + 1) for side in ((a, b), (c, d)))
        u, v = np.meshgrid((np.arange(across) + 0.5) / across, (np.arange(down) + 0.5) / down)
        (x, y), (height, width) = self.view.at(a * u + c * v + e, b * u + d * v + f), self.owners.shape
        owners = self.owners[y.clip(0, height - 1).astype(int), x.clip(0, width - 1).astype(int)]
        far = (
            np.maximum(np.abs(x - width / 2) - width / 2, np.abs(y - height / 2) - height / 2)
            > _OVERHANG * self.view.scale
        )
        return _has_a_patch(far | ((owners != number) & ~np.isin(owners, self.texts)), round(_SLIVER / 1.5))


def _of_text(look: _Look, steps: Sequence[Step]) -> tuple[set[int], str]:
    letters, unseen = look.letters(), set[int]()
    for step in steps:
        seen = letters.get(step.number)
        if not any(seen) if seen else step.number not in look.present and len(_shown_bytes(step).strip()) > 4:
            unseen.add(step.number)
    # Words are often drawn twice, for a shadow or to look bold.
    whole = {_shown_bytes(step) for step in steps if step.number not in unseen and all(letters.get(step.number, ()))}
    twice = {step.number for step in steps if _shown_bytes(step) in whole}
    partly = any(not all(seen) for number, seen in letters.items() if number not in unseen | twice)
    return unseen - twice, "some words" * partly


def findings(view: View, drawing: Drawing, page: Any, numbered: Any) -> Findings:
    uses = defaultdict(list)
    for step, matrix in drawing.placed():
        if step.hidden_from is None and step.kind != SHADING:
            uses[step].append(matrix)
    texts = [step for step in uses if step.kind == TEXT]
    look = _Look(view, page, numbered, [step.number for step in texts])
    unseen, doubt = _of_text(look, texts)
    for step, matrices in ((step, matrices) for step, matrices in uses.items() if step.kind in (PATH, IMAGE)):
        corners = list(_corners(step)) if step.kind == PATH else [(0, 0), (1, 0), (0, 1), (1, 1)]
        placings = [[matrix.transform(corner) for corner in corners] for matrix in matrices[:20]]
        simple = step.kind == PATH and len(corners) <= _SIMPLE
        covered = step.number not in look.present
        # A plain box that shows as nothing may be what covers something else.
        filled = simple and str(step.instructions[-1].operator).lower() != "s"
        if not corners or (filled and not covered):
            continue
        if (covered and not simple) or (
            all(map(look.is_blank, placings)) and (covered or step.kind == PATH) and len(matrices) <= 20
        ):
            unseen.add(step.number)
        elif step.kind == IMAGE:
            if all(look.hides_part_of(step.number, m) for m in matrices) or _hides_part_of_itself(step.target):
                doubt = doubt or "part of a picture"
        elif not simple and min(look.lost_corners(step.number, points) for points in placings) > 2:
            doubt = doubt or "part of a drawing"
        if doubt:
            break
    return Findings(frozenset(unseen), doubt)
