"""A parsed Markdown text as pieces. HTML that shows is text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode

from handbill.errors import Mistake, Mistakes, quoted
from handbill.inputs import user_files
from handbill.inputs.formats.blocks import Span
from handbill.inputs.formats.markdown import cells_of
from handbill.inputs.prose.pictures import GONE, Pictures
from handbill.inputs.prose.pieces import BREAK, Piece, Words, plain
from handbill.inputs.secrecy.fences import Box
from handbill.inputs.secrecy.rule import names_a_secret

_SOFT_BREAK = Span(" ")
_NEW_PAGE = ("\\page", "\\newpage")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]#]*/)?([^\[\]#]*)(?:#\^[^\[\]]*|#([^\[\]]*))?\]\]")
_CALLOUT = re.compile(r"\[! ?([^\]|]+)[^\]]*\][-+]? *")
_DEEPEST = 12  # the parser's levels: it silently drops what nests past its own limit


class Reader:
    def __init__(self, text: str, boxes: Sequence[Box], pictures: Pictures, mistakes: Mistakes) -> None:
        self.lines, self.pictures, self.mistakes = text.split("\n"), pictures, mistakes
        self.boxes = {line: box for box in reversed(boxes) for line in range(box.first, box.last + 1)}
        self.line, self.count, self.open_box = 1, 0, False

    @property
    def where(self) -> str:
        return f"{user_files.name_of(self.pictures.file)}, line {self.line}"

    def _picture(self, node: SyntaxTreeNode) -> Iterator[Piece]:
        address = str(node.attrs["src"])
        with self.mistakes.at(where := f"{self.where}, {quoted(user_files.name_of(address))}"):
            known = address in self.pictures.left_out
            if picture := self.pictures.get(address):
                self.count += 1
                caption = tuple(part for part in self._inline(node) if isinstance(part, Span))
                yield Piece("picture", caption, str(node.attrs.get("title", "")), picture=picture)
            elif not known and address != GONE:
                user_files.current().warn(f"{where}: {self.pictures.left_out[address]}")

    def _inline(self, parent: SyntaxTreeNode, bold: bool = False, italic: bool = False) -> Iterator[Span | Piece]:
        for node in parent.children:
            if node.type == "image":
                yield from self._picture(node)
            elif node.type in ("hardbreak", "softbreak"):
                yield BREAK if node.type == "hardbreak" else _SOFT_BREAK
            elif node.children or node.type in ("link", "strong", "em"):
                inside = list(self._inline(node, bold or node.type == "strong", italic or node.type == "em"))
                yield from inside
                # Paper cannot be clicked, so an address is printed.
                address = re.fullmatch(r"(?:https?://|mailto:)(.+?)/?", str(node.attrs.get("href", "")))
                if address and not any(isinstance(part, Span) and address[1] in part.text for part in inside):
                    yield Span(f" ({address[1]})", bold, italic)
            else:
                yield Span(_typeset(node.content) if node.type == "text" else node.content, bold, italic)

    def _words(self, node: SyntaxTreeNode) -> Words:
        parts = [part for inline in node.children for part in self._inline(inline)]
        if any(isinstance(part, Piece) for part in parts):
            self.mistakes.append(Mistake(self.where, "a picture cannot go here. Give it a line of its own."))
        return tuple(part for part in parts if isinstance(part, Span))

    def _paragraph(self, node: SyntaxTreeNode) -> Iterator[Piece]:
        def kind(part: Span | Piece) -> str:
            return part.kind if isinstance(part, Piece) else "page" * (part.text in _NEW_PAGE and not node.level)

        for what, parts in groupby(self._inline(node.children[0]), kind):
            run = list(parts)
            if what == "page":
                yield Piece("page")
            elif plain(words := tuple(part for part in run if isinstance(part, Span))):
                yield Piece("paragraph", words)
            yield from (part for part in run if isinstance(part, Piece))

    def _table(self, node: SyntaxTreeNode) -> Piece:
        rows: list[SyntaxTreeNode] = []
        for row in (row for part in node.children for row in part.children):
            self.line = row.map[0] + 1 if row.map else self.line
            if rows and any(cells_of(self.lines[self.line - 1])[len(row.children) :]):
                self.mistakes.append(Mistake(self.where, "this row has more cells than its header. Add a heading."))
            # Such a row is all that is left of a comment or a secret.
            rows += [row] * (not rows or self.lines[self.line - 1].strip("> \t") != "| |")
        styles = (str(cell.attrs.get("style", "")) for cell in rows[0].children)
        aligns = " ".join("right" if "right" in s else "centre" if "center" in s else "left" for s in styles)
        return Piece("table", mark=aligns, rows=tuple(tuple(map(self._words, row.children)) for row in rows))

    def _list(self, node: SyntaxTreeNode) -> Iterator[Piece]:
        """Numbers are as they were typed, since they may be rolls. If all are alike, they count up."""
        typed = [int(item.info or 0) for item in node.children]
        numbers = range(typed[0], typed[0] + len(typed)) if len(set(typed)) == 1 else typed
        for number, item in zip(numbers, node.children, strict=True):
            yield Piece("item", (), f"{number}." * (node.type == "ordered_list"), tuple(self.pieces(item.children)))

    def _quote(self, node: SyntaxTreeNode) -> Piece:
        """A callout's first line is its kind and its title."""
        inside = list(self.pieces(node.children))
        words = inside[0].words if inside and inside[0].kind == "paragraph" else ()
        if not (words and (callout := _CALLOUT.match(words[0].text))):
            return Piece("quote", inside=tuple(inside))
        end = next((at for at, span in enumerate(words) if span is BREAK or span is _SOFT_BREAK), len(words))
        title = (words[0]._replace(text=words[0].text[callout.end() :]), *words[1:end])
        heading = Piece("heading", title if plain(title) else (Span(callout[1].strip().capitalize()),), "3")
        first = [Piece("paragraph", words[end + 1 :])] * bool(words[end + 1 :])
        return Piece("quote", mark="box", inside=(heading, *first, *inside[1:]))

    def _secret(self, box: Box, nodes: list[SyntaxTreeNode]) -> Piece:
        callout = len(nodes) == 1 and nodes[0].type == "blockquote" and (nodes[0].map or [0])[0] == box.first
        self.open_box = True
        inside = tuple(self.pieces(nodes[0].children if callout else nodes))
        self.open_box = False
        title = "Secret: " + ("GM only" if not box.title or names_a_secret(box.title) else box.title)
        inside = tuple(piece for piece in inside if piece.kind != "page")
        return Piece("quote", mark="secret", inside=(Piece("heading", (Span(title),), "3"), *inside))

    def _box_of(self, node: SyntaxTreeNode) -> Box | None:
        """A list or a quotation may only open with a secret, and go on past it."""
        first, end = node.map or (-1, -1)
        box = None if self.open_box else self.boxes.get(first)
        return box if box and not "".join(self.lines[box.last + 1 : end]).strip("> \t") else None

    def pieces(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Piece]:
        for box, group in groupby(nodes, self._box_of):
            run = list(group)
            yield from [self._secret(box, run)] if box else (piece for node in run for piece in self._block(node))

    def _block(self, node: SyntaxTreeNode) -> Iterator[Piece]:
        self.line = node.map[0] + 1 if node.map else self.line
        if node.level > _DEEPEST:
            self.mistakes.append(Mistake(self.where, "lists and quotes nest too deeply here. Indent it less."))
        elif node.type == "paragraph":
            yield from self._paragraph(node)
        elif node.type == "heading":
            yield Piece("heading", self._words(node), node.tag[1])
        elif node.type.endswith("_list"):
            yield from (item for item in self._list(node) if item.inside)
        elif node.type == "blockquote":
            yield from (quote for quote in [self._quote(node)] if quote.inside)
        elif node.type == "table":
            yield self._table(node)
        elif node.type == "hr":
            yield Piece("rule")
        else:
            lines = (part for line in node.content.rstrip().split("\n") for part in (BREAK, Span(line)))
            yield Piece("quote", inside=(Piece("paragraph", tuple(lines)[1:]),))


def _dash(found: re.Match[str]) -> str:
    return re.sub("-+", "—" if "---" in found[0] else "–", found[0]) if found[0] != " --" else found[0]


def _typeset(text: str) -> str:
    text = _WIKI_LINK.sub(lambda link: ": ".join(filter(None, link.groups())), text)
    return re.sub(r"(?<=\S) ?---? ?(?=\S)", _dash, text)
