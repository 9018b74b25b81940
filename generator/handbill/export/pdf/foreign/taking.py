"""Pages taken from a user's PDF, with nothing in them but what can be seen."""

import io
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np
import pikepdf
import pypdfium2
from pikepdf import Dictionary, Name
from PIL import Image

from handbill.export.pdf.attached import PUBLIC_SUBJECT
from handbill.export.pdf.foreign import sight
from handbill.export.pdf.foreign.annotations import flatten
from handbill.export.pdf.foreign.drawing import IMAGE, TEXT, Drawing, Drawings
from handbill.export.pdf.foreign.extract import CONTENTS, Extract, Leaf, assembled
from handbill.export.pdf.foreign.opening import Shape, opened
from handbill.export.pdf.seal import hides_nothing
from handbill.export.pdf.sides import Foreign
from handbill.export.png import ONE_AT_A_TIME
from handbill.typeset.fonts import Fonts

RASTER_DPI = 400
_SHORTEST = 3  # points: the least that the PDF standard allows a page
_LONGEST = 1_000_000
_MOST_RASTER = 60_000_000  # pixels
_GMS_COPY = re.compile(r"GM.s copy\W+(seed|keep it behind)|⟦secret: |Secret: GM only")


class Taken(NamedTuple):
    file: bytes
    pages: list[Foreign]
    ours: bool  # whether Handbill made it
    gm: bool  # whether it made it as a GM's edition
    rasterised: dict[int, str]  # by each such page's number in the user's file: what was partly hidden on it
    bleed: float = 0  # the least that any of its pages has
    public: bool = False  # whether Handbill made it as a public edition

    def notices(self, name: str) -> Iterator[str]:
        if self.rasterised:
            which = f"page{'s' * (len(self.rasterised) > 1)} {', '.join(map(str, self.rasterised))}"
            hidden = " or ".join(dict.fromkeys(self.rasterised.values()))
            yield (
                f"{name}, {which}: {hidden} could not be seen, nor surely cut out. So that it is not in the file, "
                f"this is rasterised: printed as a picture, at {RASTER_DPI} pixels to the inch."
            )


def _is_gms(pdf: Any, content: bytes, indices: Sequence[int]) -> bool:
    """A program that rewrites a PDF may leave only the words on its pages."""
    about = pdf.trailer.get("/Info")
    if "handbill-recipe.json" in pdf.attachments or _GMS_COPY.match(str(about.get("/Subject") if about else "")):
        return True
    with ONE_AT_A_TIME, pypdfium2.PdfDocument(content) as document:
        pages = (document[index] for index in indices if index < len(document))
        return any(_GMS_COPY.search(page.get_textpage().get_text_range()) for page in pages)


def _as_form(page: Any, shape: Shape) -> Any:
    page.obj.TrimBox = shape.trim.as_array()  # the library stumbles on a malformed one
    form = page.as_form_xobject(handle_transformations=False)
    form.write(contents := form.read_bytes())
    if contents.strip() == CONTENTS and "/Matrix" not in (inner := form.Resources.XObject.Page):
        return inner  # a page that a recipe gave back
    form.BBox = shape.bleed.as_array()
    return form


def _raster(pdf: Any, shape: Shape, page: Any) -> Any:
    pixels = sight.View.of(shape, RASTER_DPI, _MOST_RASTER).drawn(page)[..., 2::-1]
    grey = all(np.array_equal(pixels[..., 0], pixels[..., at]) for at in (1, 2))
    picture = Image.fromarray(np.ascontiguousarray(pixels[..., 0] if grey else pixels))
    data, packing = zlib.compress(picture.tobytes(), 3), Name.FlateDecode
    if len(data) > picture.width * picture.height / 5:  # a photograph or a painting
        picture.save(file := io.BytesIO(), "jpeg", quality=90, subsampling=0)
        data, packing = file.getvalue(), Name.DCTDecode
    colours = Name.DeviceGray if grey else Name.DeviceRGB
    about = {"Width": picture.width, "Height": picture.height, "BitsPerComponent": 8, "ColorSpace": colours}
    image = pdf.make_stream(data, Type=Name.XObject, Subtype=Name.Image, Filter=packing, **about)
    box, resources = shape.bleed, Dictionary(XObject=Dictionary(Raster=image))
    drawn = f"{box.width:.4f} 0 0 {box.height:.4f} {box.llx:.4f} {box.lly:.4f} cm /Raster Do".encode()
    return pdf.make_stream(drawn, Type=Name.XObject, Subtype=Name.Form, BBox=box.as_array(), Resources=resources)


def _upright(shape: Shape, *forms: Any) -> Any:
    """To be drawn, and thrown away."""
    return pypdfium2.PdfDocument(bytes(assembled(Leaf(shape._replace(turns=0, unit=1), form) for form in forms)))


def _cleaned(pdf: Any, drawings: Drawings, drawing: Drawing, shape: Shape, for_players: bool) -> tuple[Any, str]:
    """The page without what cannot be seen, if that leaves it looking the same. Else a picture of it, and why."""
    unseen = frozenset(step.number for step, _ in drawing.placed() if step.hidden_from is not None)
    if not (for_players or unseen):
        return drawings.written(drawing), ""
    view, doubt = sight.View.of(shape), ""
    with _upright(shape, drawings.written(drawing), drawings.numbered(drawing)) as whole:
        if for_players:
            patterned = (step.kind for pattern in drawings.patterns(drawing) for step, _ in pattern.placed())
            found, doubt = sight.findings(view, drawing, whole[0], whole[1])
            unseen, doubt = unseen | found, doubt or "part of a pattern" * bool({TEXT, IMAGE} & set(patterned))
        if unseen and not doubt:
            with _upright(shape, drawings.written(drawing, unseen)) as trial:
                doubt = "" if sight.look_alike(view, whole[0], trial[0]) else "something"
        return _raster(pdf, shape, whole[0]) if doubt else drawings.written(drawing, unseen), doubt


def _shapes(pages: dict[int, Any]) -> Iterator[Shape]:
    for index, page in pages.items():
        width, height = (shape := Shape.of(page.obj)).size
        if not _SHORTEST <= min(width, height) <= max(width, height) <= _LONGEST:
            inches = f"{width / 72:.3g} × {height / 72:.3g} inches"
            raise ValueError(f"its page {index + 1} measures {inches}. Export it again, at the size of a paper.")
        yield shape


def take(content: bytes, choose: Callable[[int], list[int]], fonts: Fonts, *, for_players: bool) -> Taken:
    """`choose` is given the count of pages, and says which to take, from 0. Raises `ValueError`, with the remedy."""
    with opened(content) as pdf, ExitStack() as files:
        if not len(pdf.pages):
            raise ValueError("it has no pages. Export it again.")
        order, every = choose(len(pdf.pages)), list(pdf.pages)
        pages = {index: every[index] for index in order}
        shapes = dict(zip(pages, _shapes(pages), strict=True))
        about = pdf.trailer.get("/Info")
        ours = isinstance(about, Dictionary) and str(about.get("/Creator", "")).startswith("Handbill")
        public = ours and str(about.get("/Subject")) == PUBLIC_SUBJECT and hides_nothing(content)
        file, gm, rasterised, places = content, False, dict[int, str](), order
        if not isinstance(content, Extract):
            flatten(pdf, list(pages.values()), fonts, files)
            forms = {index: _as_form(page, shapes[index]) for index, page in pages.items()}
            # The library mends what it can, but a page that it had to guess at may come out blank.
            if any(word in said for said in pdf.get_warnings() for word in ("stream", "EOF", "Pages tree")):
                raise pikepdf.PdfError
            gm, drawings = not public and _is_gms(pdf, content, list(pages)), Drawings(pdf)
            # Handbill's own pages hide nothing, until some other program has been at them.
            for index in () if hides_nothing(content) else pages:
                with ONE_AT_A_TIME:
                    drawing = drawings.read(forms[index])
                    forms[index], doubt = _cleaned(pdf, drawings, drawing, shapes[index], for_players and not gm)
                rasterised |= {index + 1: doubt} if doubt else {}
            leaves = (Leaf(shapes[index], forms[index]) for index in order)
            file, places = assembled(leaves, for_players=for_players and not gm), list(range(len(order)))
    found = [Foreign(file, place, *shapes[index].size) for place, index in zip(places, order, strict=True)]
    bleed = min((one.bleed.height - one.trim.height) * one.unit / 2 for one in shapes.values())
    return Taken(file, found, ours, gm, rasterised, bleed, public)
