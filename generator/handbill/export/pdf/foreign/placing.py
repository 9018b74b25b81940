"""Extracted pages laid under our own, and kept for a recipe without being stored twice."""

import io
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name

from handbill.export.pdf.foreign.extract import Leaf, assembled
from handbill.export.pdf.foreign.opening import opened
from handbill.export.pdf.images import picture_in
from handbill.export.pdf.seal import is_sealed
from handbill.export.pdf.sides import Foreign, Placed, Side
from handbill.page.matrix import Box


def _drawn(leaf: Leaf, name: Name, placed: Placed, side: Side) -> bytes:
    foreign, (box, bleed, turns, unit) = placed.page, leaf.shape
    assert isinstance(foreign, Foreign)
    scale = foreign.scale * unit
    centred = (
        pikepdf.Matrix()
        .translated(placed.x + foreign.width / 2, side.height - placed.y - foreign.height / 2)
        .rotated(180 * placed.turned)
    )
    shown = placed.clip or Box(-side.bleed, -side.bleed, foreign.width + side.bleed, foreign.height + side.bleed)
    window = shown.left - foreign.width / 2, foreign.height / 2 - shown.bottom
    sized = (
        pikepdf.Matrix()
        .translated(-foreign.off_centre, 0)
        .rotated(-90 * turns)
        .scaled(scale, scale)
        .translated(-(box.llx + box.urx) / 2, -(box.lly + box.ury) / 2)
    )
    outer = "{:.3f} {:.3f} {:.3f} {:.3f} re W n".format(*window, shown.right - shown.left, shown.bottom - shown.top)
    inner = f"{bleed.llx:.3f} {bleed.lly:.3f} {bleed.width:.3f} {bleed.height:.3f} re W n"
    return f"q {centred.encode().decode()} cm {outer} {sized.encode().decode()} cm {inner} {name} Do Q\n".encode()


def laid_under(painted: bytes, sides: Sequence[Side], attached: str, extracts: Sequence[bytes]) -> bytes:
    """Our painted PDF, with the foreign pages of each side put in. The `extracts` go with its attachment."""
    with ExitStack() as files:
        pdf: Any = files.enter_context(pikepdf.open(io.BytesIO(painted)))

        @cache
        def leaves(file: bytes) -> list[Leaf]:
            return [Leaf.of(page.obj) for page in files.enter_context(pikepdf.open(io.BytesIO(file))).pages]

        for target, side in zip(pdf.pages, sides, strict=True):
            for index, placed in enumerate(side.placed):
                if isinstance(placed.page, Foreign):
                    leaf = leaves(placed.page.file)[placed.page.number]
                    name = target.add_resource(pdf.copy_foreign(leaf.form), Name.XObject, Name(f"/Foreign{index}"))
                    target.contents_add(_drawn(leaf, name, placed, side), prepend=True)
        if extracts:
            kept = (([leaf.as_entries(pdf) for leaf in leaves(file)], is_sealed(file)) for file in extracts)
            pdf.attachments[attached].obj.HandbillPdfs = Array(Dictionary(Leaves=own, Sealed=fit) for own, fit in kept)
        pdf.save(file_out := io.BytesIO(), static_id=True, fix_metadata_version=False)
    return file_out.getvalue()


def attachment(content: bytes, name: str) -> tuple[bytes, list[bytes], list[bytes]] | None:
    """The attached file, and the pictures and extracts that go with it."""
    with opened(content) as pdf:
        if name not in pdf.attachments:
            return None
        attached = pdf.attachments[name]
        pictures = list(map(picture_in, attached.obj.get("/HandbillPictures", ())))
        extracts: list[bytes] = [
            assembled((Leaf.of(entries) for entries in kept.Leaves), for_players=kept.Sealed is True)
            for kept in attached.obj.get("/HandbillPdfs", ())
        ]
        return attached.get_file().read_bytes(), pictures, extracts
