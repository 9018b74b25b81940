"""A PDF's tags: the marked pages joined into one tree, in reading order, as PDF/UA-1 wants it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from handbill.export.pdf.document import Document, Object, dictionary
from handbill.export.pdf.marking import Element, FieldAt, LinkAt

_TYPES = {
    "heading": "H",
    "paragraph": "P",
    "table": "Table",
    "row": "TR",
    "header cell": "TH",
    "cell": "TD",
    "list": "L",
    "item": "LI",
    "label": "Lbl",
    "item body": "LBody",
    "quotation": "BlockQuote",
    "box": "Sect",
    "note": "Note",
    "link": "Link",
    "contents": "TOC",
    "contents line": "TOCI",
    "index": "Index",
    "figure": "Figure",
    None: "Document",
}
_HOLD_WORDS = ("TH", "TD", "Lbl")  # and so need no paragraph round them


class _Mark(NamedTuple):
    page: int
    number: int


class _Annotation(NamedTuple):
    page: int
    reference: str


@dataclass(eq=False)
class _Node:
    type: str
    children: list["_Node | _Mark | _Annotation"] = field(default_factory=list)
    level: int = 0
    continued: bool = False
    description: str = ""
    across: int = 1  # the columns that a cell spans
    number: int = 0  # its object's

    @property
    def nodes(self) -> list["_Node"]:
        return [child for child in self.children if isinstance(child, _Node)]

    def all(self) -> Iterator["_Node"]:
        yield self
        for node in self.nodes:
            yield from node.all()

    def take(self, children: list["_Node | _Mark | _Annotation"]) -> None:
        """What goes on from an earlier column or page joins its beginning."""
        for child in children:
            if isinstance(child, _Node):
                inside, child.children = child.children, []
                earlier = (one for one in reversed(self.children) if isinstance(one, _Node) and one.type == child.type)
                if child.continued and (beginning := next(earlier, None)):
                    beginning.take(inside)
                    continue
                child.take(inside)
            self.children.append(child)

    def prune(self) -> bool:
        """Drop what holds nothing, but for a table's cells. Returns whether anything is left."""
        left = [not isinstance(child, _Node) or child.prune() for child in self.children]
        if self.type != "TR":
            self.children = [child for child, kept in zip(self.children, left, strict=True) if kept]
        if self.type in _HOLD_WORDS and len(self.children) == 1 and [node.type for node in self.nodes] == ["P"]:
            self.children = self.nodes[0].children
        return any(left)

    def square(self) -> None:
        """Every row of a table must span as many columns."""
        widest = max(len(row.children) for row in self.nodes)
        for row in self.nodes:
            row.nodes[-1].across += widest - len(row.children)


def _text(words: str) -> str:
    return f"<feff{words.encode('utf-16-be').hex()}>"


class Structure:
    """Pages are added in the file's order, with their annotations, and are read in the order of their folios."""

    def __init__(self, document: Document, add_link: Callable[[LinkAt], dict[str, Object] | None]) -> None:
        self._document, self._link = document, add_link
        self._pages: list[str] = []  # a reference to each side
        self._read: list[tuple[int, _Node]] = []
        self._annotated: list[_Node] = []  # by each annotation's key
        self._widgets: dict[int, list[_Node]] = {}  # of the page that is being added, by its fields' numbers

    def _annotate(self, node: _Node, entries: dict[str, Object]) -> Object:
        annotation = self._document.add_annotation(StructParent=2 * len(self._annotated) + 1, **entries)
        node.children.append(_Annotation(len(self._pages), self._document.written_as(annotation)))
        self._annotated.append(node)
        return annotation

    def add_widget(self, field_number: int, **entries: Object) -> Object:
        """Before the page that it is on."""
        self._widgets.setdefault(field_number, []).append(node := _Node("Form"))
        return self._annotate(node, entries)

    def _node(self, element: Element) -> _Node:
        node = _Node(_TYPES[element.role], [], element.level, element.continued, element.description)
        for child in element.children:
            if isinstance(child, Element):
                node.children.append(self._node(child))
            elif isinstance(child, FieldAt):
                node.children += self._widgets.pop(child.number, ())
            elif not isinstance(child, LinkAt):
                node.children.append(_Mark(len(self._pages), child))
            elif entries := self._link(child):
                self._annotate(link := node if node.type == "Link" else _Node("Link"), entries)
                node.children += [link] * (link is not node)
        return node

    def add_page(self, marked: Element, folio: int) -> None:
        self._read.append((folio, self._node(marked)))

    @property
    def side_key(self) -> int:
        """Sides take the even keys of the tree that leads from content to its tags, and annotations the odd."""
        return 2 * len(self._pages)

    def end_side(self, side: Object) -> None:
        self._pages.append(self._document.written_as(side))

    def _tree(self) -> list[_Node]:
        root, level = _Node("Document"), 0
        for _, page in sorted(self._read, key=lambda read: read[0]):
            root.take(page.children)
        root.prune()
        nodes = list(root.all())
        for node in nodes:
            if node.type == "H":
                level = min(node.level, level + 1, 6)  # none may be skipped
                node.type = f"H{level}"
            elif node.type == "Table":
                node.square()
        return nodes

    def _written(self, node: _Node, parent: int) -> str:
        page = next((child.page for child in node.children if not isinstance(child, _Node)), None)
        children = []
        for child in node.children:
            if isinstance(child, _Node):
                children.append(f"{child.number} 0 R")
            elif isinstance(child, _Annotation):
                children.append(f"<</Type/OBJR/Pg {self._pages[child.page]}/Obj {child.reference}>>")
            elif child.page == page:
                children.append(str(child.number))
            else:
                children.append(f"<</Type/MCR/Pg {self._pages[child.page]}/MCID {child.number}>>")
        more = "" if page is None else f"/Pg {self._pages[page]}"
        more += f"/Alt{_text(node.description)}" if node.description else ""
        more += f"/ID(n{node.number:09})" if node.type == "Note" else ""
        if node.type == "TH" or node.across > 1:
            more += f"/A<</O/Table{'/Scope/Column' * (node.type == 'TH')}/ColSpan {node.across}>>"
        return f"<</S/{node.type}/P {parent} 0 R{more}/K[{' '.join(children)}]>>"

    def _parents(self, nodes: list[_Node]) -> str:
        marks = sorted((child, node.number) for node in nodes for child in node.children if isinstance(child, _Mark))
        sides: list[list[str]] = [[] for _ in self._pages]
        for mark, number in marks:
            sides[mark.page].append(f"{number} 0 R")
        keys = {2 * index: f"[{' '.join(side)}]" for index, side in enumerate(sides)}
        keys |= {2 * index + 1: f"{node.number} 0 R" for index, node in enumerate(self._annotated)}
        return " ".join(f"{key} {keys[key]}" for key in sorted(keys))

    def finish(self) -> None:
        nodes, top = self._tree(), self._document.next_number
        for number, node in enumerate(nodes, top + 1):
            node.number = number
        notes = " ".join(f"(n{node.number:09}){node.number} 0 R" for node in nodes if node.type == "Note")
        trees = f"/ParentTree<</Nums[{self._parents(nodes)}]>>" + f"/IDTree<</Names[{notes}]>>" * bool(notes)
        root = self._document.add_written(f"<</Type/StructTreeRoot/K {top + 1} 0 R{trees}>>")
        parents = {child: node.number for node in nodes for child in node.nodes}
        for node in nodes:
            self._document.add_written(self._written(node, parents.get(node, top)))
        self._document.set_in_catalog("StructTreeRoot", root)
        self._document.set_in_catalog("MarkInfo", dictionary(Marked="true"))
