"""Small layouts set on their own, and things found on typed pages."""

from xml.etree import ElementTree

from handbill.export.pdf.about import About
from handbill.export.pdf.sides import Side
from handbill.export.pdf.writing import pdf
from handbill.page.items import Ellipse, Field, Group, Path, Text, walk
from handbill.typeset.fonts import Fonts
from handbill.typeset.pages import paginate
from handbill.typeset.paper import read_paper
from handbill.typeset.press import Press
from reading import Printed


def pages(body, paper="a5", figures=()):
    sheet = ElementTree.fromstring(f"<sheet><section>{body}</section></sheet>")
    return paginate(sheet, Press(read_paper(paper), Fonts()), figures)


def printed(body, paper="a5", figures=()):
    return Printed(pdf([Side.of(page) for page in pages(body, paper, figures)], Fonts(), About("Test")))


def every(kind, *holders):
    """The items of one kind, at any depth in pages or groups."""
    return [item for holder in holders for item, _ in walk(holder.items) if isinstance(item, kind)]


def noted(name, *holders):
    """What figures marked with `data-NAME`."""
    return [group for group in every(Group, *holders) if name in dict(group.notes)]


def field_kinds(*holders):
    return [field.kind for field in every(Field, *holders)]


def words_in(*holders):
    return [text.words for text in every(Text, *holders)]


def discs(*holders):
    """Each circle's centre and radius."""
    return [(path.x, path.y, path.shape.across) for path in every(Path, *holders) if isinstance(path.shape, Ellipse)]
