"""A Markdown text as pieces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it.token import Token

from handbill.inputs.formats.markdown import cells_of
from handbill.inputs.prose import boxes, fences, from_html, furniture, paragraphs, syntax, targets, wrappers
from handbill.inputs.prose.attributes import Attributes
from handbill.inputs.prose.context import Context
from handbill.inputs.prose.inline import Line
from handbill.inputs.prose.pieces import Piece, Span, Words, plain, shows, trimmed, without_the_first
from handbill.inputs.secrecy.boxes import Box
from handbill.inputs.secrecy.rule import names_a_secret
from handbill.inputs.secrecy.text import views

_CALLOUT = re.compile(r"\[! ?([^\]|]+)([^\]]*)\][-+]? *(.*)\n?")
_ROOM = re.compile(r"([A-Z]?\d{1,3}[a-z]?)(?:[.:)]| [-–—]) +(?=\D)")
_DEEPEST = 12  # the parser's levels: it silently drops what nests past its own limit


class _Node(NamedTuple):
    token: Token
    children: list["_Node"]

    @property
    def type(self) -> str:
        return self.token.type.removesuffix("_open")

    @property
    def lines(self) -> Sequence[int]:
        return self.token.map or (-1, -1)


def _tree(tokens: Iterable[Token]) -> list[_Node]:
    levels: list[list[_Node]] = [[]]
    for token in tokens:
        if token.nesting < 0:
            levels.pop()
        else:
            levels[-1].append(node := _Node(token, []))
            levels += [node.children] * token.nesting
    return levels[0]


def _every(nodes: Iterable[_Node]) -> Iterator[_Node]:
    for node in nodes:
        yield node
        yield from _every(node.children)


class Reader:
    def __init__(self, text: str, secrets: Sequence[Box], context: Context) -> None:
        self.context, self.lines, self._parser = context, text.split("\n"), syntax.parser(context.quotes)
        self._secrets = {line: box for box in reversed(secrets) for line in range(box.first, box.last + 1)}
        self._in_a_secret, self._depth, self._env = False, 0, dict[str, object]()
        context.has_mustaches = bool(re.search(r"(?m)^(\{\{\S*|\\(page|column))\s*$", text))
        context.footnote, context.words_of = self._footnote, self._words_of
        self._nodes = _tree(self._parser.parse(text, self._env))
        notes = [node for node in _every(self._nodes) if node.type == "footnote_reference"]
        self._notes = {node.token.meta["label"]: node for node in notes}
        self._repeated = [node for node in notes if self._notes[node.token.meta["label"]] is not node]
        self._called: dict[str, tuple[Piece, ...]] = {}

    def read(self) -> tuple[Piece, ...]:
        pieces = self._pieces(self._nodes)
        for label in self._notes.keys() - self._called.keys():
            self.context.line = self._notes[label].lines[0] + 1
            self.context.warn(f"nothing calls this footnote, so it is left out. Put [^{label}] where it belongs.")
        for node in self._repeated:
            self.context.line = node.lines[0] + 1
            self.context.warn("a later footnote has this one’s label, so this is left out. Give it one of its own.")
        return tuple(pieces)

    def _footnote(self, label: str) -> tuple[Piece, ...] | None:
        if label in self._notes and label not in self._called:
            line, self._called[label] = self.context.line, ()
            self._called[label] = tuple(self._pieces(self._notes[label].children))
            self.context.line = line
        return self._called.get(label)

    def _words_of(self, markdown: str) -> Words:
        return trimmed(Line(self.context, self._parser.parseInline(markdown, self._env)[0].children or ()).spans)

    def _nested(self, markdown: str) -> list[Piece]:
        """Text that stands in for the lines from here on."""
        self._depth += 4
        padded = "\n" * self.context.line + markdown
        outer, self.lines = self.lines, padded.split("\n")
        pieces = self._pieces(_tree(self._parser.parse(padded, self._env)))
        self._depth, self.lines = self._depth - 4, outer
        return pieces

    def _line(self, node: _Node) -> Line:
        return Line(self.context, node.children[0].token.children or ())

    def _heading(self, node: _Node) -> Iterator[Piece]:
        line, level, note = self._line(node), int(node.token.tag[1]), self.context.note
        words = trimmed(span for span in line.spans if span.kind != "piece")
        keys = targets.of_a_heading(note, plain(words)) + targets.of_a_name(note, line.attributes.name) * bool(
            line.attributes.name
        )
        if room := level > 1 and _ROOM.match(plain(words)):
            yield Piece("heading", without_the_first(room.end(), words), room[1], level=level, keys=keys)
        elif shows(words):
            yield Piece("heading", words, level=level, keys=keys)
        yield from (piece for span in line.spans if span.kind == "piece" for piece in span.inside)

    def _paragraph(self, node: _Node) -> Iterator[Piece]:
        rows = [line.strip() for line in node.children[0].token.content.split("\n")]
        if all(re.fullmatch(r"\|.*\|.*\|", row) for row in rows) and not self._depth:  # a table with no header
            count, self.context.line = max(len(cells_of(row)) for row in rows), self.context.line - 1
            body = (row for row in rows if row.strip("|-: "))
            yield from self._nested("\n".join(["| " * count + "|", "|-" * count + "|", *body]))
        else:
            yield from paragraphs.pieces_of(self._line(node).spans)

    def _table(self, node: _Node) -> Piece:
        rows: list[tuple[Words, ...]] = []
        for row in (row for part in node.children for row in part.children):
            self.context.line = row.lines[0] + 1
            if rows and any(cells_of(self.lines[row.lines[0]])[len(row.children) :]):
                self.context.refuse("this row has more cells than its header. Add a heading.")
            if not rows or self.lines[row.lines[0]].strip("> \t") != "| |":  # all that is left of a comment or a secret
                cells = (trimmed(self._line(cell).spans) for cell in row.children)
                rows.append(tuple(() if plain(cell) == "^" else cell for cell in cells))
        styles = (str(cell.token.attrs.get("style", "")) for cell in node.children[0].children[0].children)
        aligns = " ".join("right" if "right" in s else "centre" if "center" in s else "left" for s in styles)
        return Piece("table", mark=aligns, rows=tuple(rows))

    def _list(self, node: _Node) -> Iterator[Piece]:
        """Numbers are as they were typed, since they may be rolls. If all are alike, they count up."""
        typed = [int(item.token.info or 0) for item in node.children]
        numbers = range(typed[0], typed[0] + len(typed)) if len(set(typed)) == 1 else typed
        items = []
        for number, item in zip(numbers, node.children, strict=True):
            inside, mark, label = (
                self._pieces(item.children),
                f"{number}." * (node.type == "ordered_list"),
                tuple[Span, ...](),
            )
            first = inside[0].words if inside and inside[0].kind == "paragraph" and not mark else ()
            if len(first) > 1 and (first[0].kind == "pictogram" or (first[0].kind, first[0].parts) == ("box", 1)):
                label, inside[0] = first[:1], inside[0]._replace(words=trimmed(first[1:]))
            items += [Piece("item", label, mark, tuple(inside))] * bool(inside)
        listing = Piece("list", inside=tuple(items))
        yield from boxes.as_lines(listing) if items and self._is_under_a_rule(node) else [listing] * bool(items)

    def _is_under_a_rule(self, node: _Node, rules: int = 1) -> bool:
        """So the old Homebrewery marks a stat block, or a list with no bullets."""
        above = self.lines[max(0, node.lines[0] - rules) : node.lines[0]]
        return [line.strip("> ") for line in above] == ["___"] * rules

    def _quote(self, node: _Node) -> Iterator[Piece]:
        first = node.children[0].children[0].token if node.children and node.children[0].type == "paragraph" else None
        if not (first and (callout := _CALLOUT.match(first.content))):
            style = boxes.STATS if self._is_under_a_rule(node) else boxes.QUOTATION
            wide = Attributes(("wide",) * self._is_under_a_rule(node, 2))
            yield from boxes.boxed(style, (), self._pieces(node.children), wide)
            return
        attributes = Attributes.read(f"{callout[1].replace(' ', '-')} {callout[2]} callout=yes")
        style = boxes.style_of(attributes) if boxes.style_of(attributes) not in ("", boxes.LEFT_OUT) else boxes.NOTE
        title = self._words_of(callout[3] or boxes.usual_title(callout[1].strip(), style))
        self.context.line += 1
        inside = paragraphs.pieces_of(self._words_of(first.content[callout.end() :]))
        for piece in boxes.boxed(style, title, [*inside, *self._pieces(node.children[1:])], attributes):
            yield piece._replace(keys=piece.keys or targets.of_a_heading(self.context.note, callout[3]))

    def _secret(self, box: Box, nodes: list[_Node]) -> Iterator[Piece]:
        callout = len(nodes) == 1 and nodes[0].type == "blockquote" and nodes[0].lines[0] == box.first
        self._in_a_secret = True
        inside = self._pieces(nodes[0].children if callout else nodes)
        self._in_a_secret = False
        title = () if names_a_secret(box.title) else self._words_of(box.title)
        for piece in boxes.boxed(boxes.SECRET, title, inside, Attributes()):
            yield piece._replace(keys=targets.of_a_heading(self.context.note, plain(title)))

    def _secret_of(self, node: _Node) -> Box | None:
        """A list or a quotation may only open with a secret, and go on past it."""
        first, end = node.lines
        box = None if self._in_a_secret else self._secrets.get(first)
        return box if box and not "".join(self.lines[box.last + 1 : end]).strip("> \t") else None

    def _pieces(self, nodes: Sequence[_Node]) -> list[Piece]:
        found: list[tuple[int, Piece]] = []
        for box, group in groupby(nodes, self._secret_of):
            run = list(group)
            if box:
                found += ((box.first + 1, piece) for piece in self._secret(box, run))
            else:
                found += ((node.lines[0] + 1, piece) for node in run for piece in self._block(node))
        return wrappers.wrapped(found, self.context)

    def _rule(self, node: _Node) -> Iterator[Piece]:
        below = [line.lstrip() for line in self.lines[node.lines[1] : node.lines[1] + 2]] + ["", ""]
        below = below[1:] if below[0].strip() == "___" else below
        marks_the_next = node.token.markup[0] == "_" and not node.token.level and below[0].startswith((">", "- **"))
        yield from [Piece("rule")] * (not marks_the_next)

    def _html(self, html: str) -> list[Piece]:
        try:
            seen = views(from_html.as_markdown(self.context.where, html), link=None)  # only now are its rows known
            self.context.has_secrets |= seen.has_secrets
            return self._nested(seen.players if self.context.for_players else seen.marked)
        except RecursionError:
            self.context.refuse("its tags nest too deeply here. Type this part in Markdown.")
            return []

    def _block(self, node: _Node) -> Iterable[Piece]:
        self.context.line = node.lines[0] + 1 if node.token.map else self.context.line
        if node.token.level + self._depth > _DEEPEST:
            self.context.refuse("lists and quotes nest too deeply here. Indent it less.")
            return ()
        match node.type:
            case "paragraph":
                return self._paragraph(node)
            case "heading":
                return self._heading(node)
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "blockquote":
                return self._quote(node)
            case "table":
                return [self._table(node)]
            case "hr":
                return self._rule(node)
            case "fence":
                return fences.pieces(node.token.info, node.token.content, self.context, self._nested)
            case "html":
                return self._html(node.token.content)
            case "command":
                return [furniture.break_of(node.token.meta["found"]["command"])]
            case "footnote_reference":
                return ()
        return wrappers.marker(node.type, node.token.meta.get("found"))
