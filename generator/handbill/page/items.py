"""A finished page, as a tree of items. Lengths are points from the top left corner."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from handbill.errors import LayoutError
from handbill.kit.geometry import paths
from handbill.page.matrix import UNMOVED, Box, Matrix

NO_ROOM_FOR_A_NUMBER = 18  # a margin this narrow

Role = Literal[
    "heading",
    "paragraph",
    "table",
    "row",
    "header cell",
    "cell",
    "list",
    "item",
    "label",
    "item body",
    "quotation",
    "box",
    "note",
    "link",
    "contents",
    "contents line",
    "index",
    "figure",
    "furniture",
]


class Style(NamedTuple):
    """Colours are `black`, `white`, `none` or `#rrggbb`."""

    fill: str = "black"
    stroke: str = "none"
    width: float = 1
    cap: str = "round"
    join: str = "round"
    dashes: tuple[float, ...] = ()
    fill_rule: str = "nonzero"


class Rectangle(NamedTuple):
    width: float
    height: float
    radius: float = 0


class Ellipse(NamedTuple):
    across: float  # its radii
    down: float


class Path(NamedTuple):
    data: str  # as SVG writes it
    style: Style = Style()
    x: float = 0  # where the origin of its data lies, so that like shapes have like data
    y: float = 0
    shape: Rectangle | Ellipse | None = None  # what the data draws, so that an editor can be given it as such

    @classmethod
    def of(cls, shape: Rectangle | Ellipse, x: float, y: float, style: Style) -> "Path":
        """At a rectangle's corner, or an ellipse's centre."""
        data = paths.rounded_box(0, 0, *shape) if isinstance(shape, Rectangle) else paths.ellipse(0, 0, *shape)
        return cls(data, style, x, y, shape)

    def box(self, matrix: Matrix = UNMOVED) -> Box:
        return matrix.box_round((x + self.x, y + self.y) for line in paths.flatten(self.data, 4) for x, y in line)


class Spot(NamedTuple):
    x: float
    y: float  # of the baseline
    degrees: float = 0


class Text(NamedTuple):
    words: str
    spots: tuple[Spot, ...]  # where it starts, or where each letter does
    font: str
    size: float
    fill: str = "black"
    spacing: float = 0  # added to each space, to justify a line
    stretch: float = 1  # of its letters' width, likewise
    divided: bool = False  # whether it ends in a hyphen that only the line's end put there


class Image(NamedTuple):
    address: str
    x: float
    y: float
    width: float
    height: float


class Group(NamedTuple):
    items: tuple["Item", ...]
    matrix: Matrix = UNMOVED
    clip: str = ""  # a `Clip`'s name
    name: str = ""
    notes: tuple[tuple[str, str], ...] = ()  # a figure's own `data-` attributes, such as its layer


class Symbol(NamedTuple):
    """Drawn only where it is used, and stored once."""

    name: str
    items: tuple["Item", ...]
    reach: int  # how far from its origin it may draw


class Use(NamedTuple):
    symbol: str
    matrix: Matrix


class Clip(NamedTuple):
    name: str
    data: str


class Field(NamedTuple):
    """Something for a pencil, which a form makes fillable. Its first path is its outline."""

    kind: str  # "text", or a tick box's shape
    items: tuple["Item", ...]
    slices: int = 1
    name: str = ""  # for a screen reader. Without one, it is named for the words nearest to it


class Link(NamedTuple):
    target: str  # an anchor's name, a page's number in its pack, or a web address
    box: Box

    @property
    def is_to_the_web(self) -> bool:
        return self.target.startswith(("http://", "https://", "mailto:"))


class Anchor(NamedTuple):
    name: str
    x: float
    y: float
    heading: str = ""  # the words that bookmarks and contents list it by
    level: int = 0  # that heading's
    term: str = ""  # the words that the index lists it by


class Tag(NamedTuple):
    """What its items are to a reader. Tags come in reading order."""

    role: Role
    items: tuple["Item", ...]
    level: int = 0  # a heading's, from 1
    continued: bool = False  # from an earlier column or page
    description: str = ""  # a figure's. One that has none, and no words, is only decoration


Item = Path | Text | Image | Group | Symbol | Use | Clip | Field | Link | Anchor | Tag


def walk(items: Iterable[Item], matrix: Matrix = UNMOVED) -> Iterator[tuple[Item, Matrix]]:
    """Each item at any depth outside the symbols, with what takes its coordinates to the page's."""
    for item in items:
        yield item, matrix
        if isinstance(item, Group):
            yield from walk(item.items, matrix.of(item.matrix))
        elif isinstance(item, Tag | Field):
            yield from walk(item.items, matrix)


def outline_of(field: Field, matrix: Matrix) -> Box:
    for item, placed in walk(field.items, matrix):
        if isinstance(item, Path):
            return item.box(placed)
    raise LayoutError("a field has no shape; draw it with p.check or p.writing_line")


def _every(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if isinstance(item, Group | Tag | Field | Symbol):
            yield from _every(item.items)


class Definitions(NamedTuple):
    symbols: dict[str, Symbol]
    clips: dict[str, Clip]


class Page(NamedTuple):
    width: float
    height: float
    items: tuple[Item, ...] = ()
    dpi: float | None = None  # set when the page is meant as a picture of so many pixels
    margin: float = 0
    gutter: float = 0  # how much wider its inner margin is than its outer, once it is known which is which
    head: float = 0  # the baseline of its running head, if it has left room for one
    furnished: bool = True  # else it is a thing in itself, to which a pack adds nothing

    @property
    def can_be_numbered(self) -> bool:
        return self.furnished and self.margin > NO_ROOM_FOR_A_NUMBER

    def definitions(self) -> Definitions:
        """One figure may use what another on its page defines. Raises `LayoutError` for what none does."""
        every = list(_every(self.items))
        symbols = {item.name: item for item in every if isinstance(item, Symbol)}
        clips = {item.name: item for item in every if isinstance(item, Clip)}
        missing = {item.symbol for item in every if isinstance(item, Use)} - set(symbols)
        missing |= {item.clip for item in every if isinstance(item, Group) and item.clip} - set(clips)
        if missing:
            raise LayoutError(f"a figure refers to '{min(missing)}', which its page does not define")
        return Definitions(symbols, clips)


def anchors_on(page: Page) -> list[Anchor]:
    """In the page's own coordinates."""
    found = ((item, matrix.point(item.x, item.y)) for item, matrix in walk(page.items) if isinstance(item, Anchor))
    return [anchor._replace(x=x, y=y) for anchor, (x, y) in found]
