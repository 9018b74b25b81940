"""A PDF of just the pages that were taken from another, each of which is one form."""

import io
from collections.abc import Iterable
from typing import Any, NamedTuple

from pikepdf import Dictionary, Name, Page, Pdf

from handbill.export.pdf.foreign.opening import Shape
from handbill.export.pdf.seal import sealed

CONTENTS = b"/Page Do"


class Extract(bytes):
    """Its bytes, as they came from Handbill itself. They need no second look."""


class Leaf(NamedTuple):
    shape: Shape
    form: Any

    @classmethod
    def of(cls, page: Any) -> "Leaf":
        return cls(Shape.of(page), page.Resources.XObject.Page)

    def as_entries(self, pdf: Any) -> Any:
        """Its page's entries, for that PDF."""
        (trim, bleed, turns, unit), form = self
        boxes: dict[str, Any] = {"MediaBox": bleed.as_array(), "TrimBox": trim.as_array()}
        resources = Dictionary(XObject=Dictionary(Page=pdf.copy_foreign(form)))
        return Dictionary(**boxes, Rotate=90 * turns, UserUnit=unit, Resources=resources)


def assembled(leaves: Iterable[Leaf], *, for_players: bool = False) -> Extract:
    """One that is fit `for_players` is sealed, so that it is still trusted when a recipe has given it back."""
    with Pdf.new() as pdf:
        for leaf in leaves:
            page = leaf.as_entries(pdf)
            page.Type, page.Contents = Name.Page, pdf.make_stream(CONTENTS)
            pdf.pages.append(Page(pdf.make_indirect(page)))
        pdf.save(file := io.BytesIO(), static_id=True, min_version="1.6")
    return Extract(sealed(file.getvalue()) if for_players else file.getvalue())
