"""The user's own prose, in Markdown, as articles of plain blocks for each edition. HTML that shows is text."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkDestination
from markdown_it.tree import SyntaxTreeNode

from handbill import desk
from handbill.errors import Mistake, Mistakes, quoted
from handbill.options import read_text
from handbill.readers import documents, workbooks
from handbill.readers.blocks import Span
from handbill.readers.markdown import ODD_SPACE, cells_of
from handbill.readers.markup import keeping_products
from handbill.readers.pictures import Picture, Room, read_picture
from handbill.readers.secrecy.fences import Box
from handbill.readers.secrecy.rule import names_a_secret
from handbill.readers.secrecy.text import views

BREAK, _SOFT_BREAK = Span("\n"), Span(" ")
_NEW_PAGE = ("\\page", "\\newpage")
_EMBED = re.compile(r"!\[\[([^\[\]|<>\n]+?)(\\?\|[^\[\]\n]*)?\]\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]#]*/)?([^\[\]#]*)(?:#\^[^\[\]]*|#([^\[\]]*))?\]\]")
_CALLOUT = re.compile(r"\[! ?([^\]|]+)[^\]]*\][-+]? *")
_NO_PICTURES = {
    "a recording": "mp3 m4a wav ogg flac 3gp opus aac",
    "a film": "mp4 mov mkv webm ogv avi",
    "a PDF": "pdf",
    "a drawing in SVG": "svg",
}
_GONE = "left-out"  # in a recipe, for the address of what was not printed
_MARKERS = re.compile(r"^(?:[^\S\n]*+(?:>|(?:#{1,6}|[-*+]|\d{1,9}[.)])[^\S\n]))++|^(?:[-|:]|[^\S\n])++$", re.MULTILINE)
# As people write them, though Markdown would not have it: spaces in a picture's name, Word's bullets, and #Title.
_SPACED_PICTURE = re.compile(r"""(!\[[^\[\]\n]{0,300}\]\()([^()<>"\n]{1,300}?\.\w{3,4})(?=\)| ")""")
_BULLET = re.compile(r"^( {0,12})[•◦▪·\uf0b7][ \t]+", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{1,6})(?=[A-ZÀ-Þ][^\W\d]*(?: |$))", re.MULTILINE)
_DEEPEST = 12  # the parser's levels: it silently drops what nests past its own limit

Words = tuple[Span, ...]


class Piece(NamedTuple):
    """A heading, paragraph, item, quote, table, picture, rule or page break."""

    kind: str
    words: Words = ()
    mark: str = ""  # a heading's level, an item's number, a table's alignments, or what kind of box a quote is
    inside: tuple["Piece", ...] = ()
    rows: tuple[tuple[Words, ...], ...] = ()
    picture: Picture | None = None


class Article(NamedTuple):
    title: str
    hook: str  # a first paragraph that is all in italics
    pieces: tuple[Piece, ...]


class View(NamedTuple):
    """What one edition may read."""

    title: str  # from the front matter
    pieces: tuple[Piece, ...]
    length: int
    pictures: int


class Prose(NamedTuple):
    name: str
    text: str  # without what is in neither copy
    gm: View
    players: View
    pictures: dict[str, Picture]  # by each address in the text
    left_out: frozenset[str]  # the addresses of those that could not be had

    def readdressed(self, addresses: Mapping[str, str]) -> bytes:
        """Its text, naming its pictures by other addresses."""
        addresses, pieces, done = {**dict.fromkeys(self.left_out, _GONE), **addresses}, [], 0
        for opening in re.finditer(r"\]\(\s*|\]:\s*", self.text):
            found = parseLinkDestination(self.text, opening.end(), min(len(self.text), opening.end() + 5000))
            if found.ok and found.str in addresses and opening.end() >= done:
                pieces += [self.text[done : opening.end()], addresses[found.str]]
                done = found.pos
        return "".join([*pieces, self.text[done:]]).encode()


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "typographer": True, "maxNesting": 40})
    return keeping_products(parser.enable(["table", "smartquotes"]))


def _plain(words: Words) -> str:
    return " ".join("".join(span.text for span in words).split())


class _Pictures:
    """Those of one text, each read once for both editions."""

    def __init__(self, file: str, room: Room, wide: set[str]) -> None:
        self.file, self.room, self.wide = file, room, wide
        self.read: dict[str, Picture] = {}
        self.left_out: dict[str, str] = {}  # and why

    def _content(self, address: str, name: str) -> bytes:
        """Raises `LookupError` for what is only left out."""
        if re.match(r"\w\w+://|data:", address):
            raise LookupError(
                "pictures are not fetched, so it is left out. Save it beside the text, and give its name."
            )
        suffix = PurePath(name).suffix.lower()[1:]
        for kind in (kind for kind, suffixes in _NO_PICTURES.items() if suffix in suffixes.split()):
            raise LookupError(f"it is {kind}, which cannot be set in a text, so it is left out.")
        at = desk.current()
        for file in dict.fromkeys(at.beside(self.file, form) for form in (unquote(address), address)):
            try:
                return at.read(file, desk.MOST_BINARY)
            except ValueError as error:
                why = str(error)
        if "#" in name or not suffix:
            why = "another note cannot be set inside this one. Name it in the entry too."
        raise LookupError(f"it is left out: {why}")

    def get(self, address: str) -> Picture | None:
        if address not in self.read and address not in self.left_out:
            name = desk.name_of(unquote(address))
            room = self.room._replace(width=self.room.across) if address in self.wide else self.room
            try:
                self.read[address] = read_picture(name, self._content(address, name), room)
            except LookupError as error:
                self.left_out[address] = str(error)
        return self.read.get(address)


class _Reader:
    def __init__(self, text: str, boxes: Sequence[Box], pictures: _Pictures, mistakes: Mistakes) -> None:
        self.lines, self.pictures, self.mistakes = text.split("\n"), pictures, mistakes
        self.boxes = {line: box for box in reversed(boxes) for line in range(box.first, box.last + 1)}
        self.line, self.count, self.open_box = 1, 0, False

    @property
    def where(self) -> str:
        return f"{desk.name_of(self.pictures.file)}, line {self.line}"

    def _picture(self, node: SyntaxTreeNode) -> Iterator[Piece]:
        address = str(node.attrs["src"])
        with self.mistakes.at(where := f"{self.where}, {quoted(desk.name_of(address))}"):
            known = address in self.pictures.left_out
            if picture := self.pictures.get(address):
                self.count += 1
                caption = tuple(part for part in self._inline(node) if isinstance(part, Span))
                yield Piece("picture", caption, str(node.attrs.get("title", "")), picture=picture)
            elif not known and address != _GONE:
                desk.current().warn(f"{where}: {self.pictures.left_out[address]}")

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
            elif _plain(words := tuple(part for part in run if isinstance(part, Span))):
                yield Piece("paragraph", words)
            yield from (part for part in run if isinstance(part, Piece))

    def _table(self, node: SyntaxTreeNode) -> Piece:
        rows: list[SyntaxTreeNode] = []
        for row in (row for part in node.children for row in part.children):
            self.line = row.map[0] + 1 if row.map else self.line
            if any(cells_of(self.lines[self.line - 1])[len(row.children) :]):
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
        heading = Piece("heading", title if _plain(title) else (Span(callout[1].strip().capitalize()),), "3")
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


def _articles(title: str, pieces: Sequence[Piece]) -> Iterator[Article]:
    tops = [at for at, piece in enumerate(pieces) if (piece.kind, piece.mark) == ("heading", "1")]
    if not tops or tops[0]:
        yield Article(title, "", tuple(pieces[: tops[0] if tops else None]))
    for start, end in zip(tops, [*tops[1:], len(pieces)], strict=False):
        body = pieces[start + 1 : end]
        hooked = bool(body) and body[0].kind == "paragraph" and len(_plain(body[0].words)) < 140
        hooked = hooked and all(span.italic or not span.text.strip() for span in body[0].words)
        yield Article(_plain(pieces[start].words), _plain(body[0].words) if hooked else "", tuple(body[hooked:]))


def run_on(texts: Sequence[View]) -> list[Article]:
    """Several texts as one. A page break with nothing before it or after it would only make a blank page."""
    every = [(at, piece) for at, text in enumerate(texts) for piece in text.pieces]
    words = [place for place, (_, piece) in enumerate(every) if piece.kind != "page"]
    kept = (
        [
            every[at]
            for at in range(words[0], words[-1] + 1)
            if every[at][1].kind != "page" or every[at - 1][1].kind != "page"
        ]
        if words
        else []
    )
    runs = groupby(kept, lambda pair: pair[0])
    return [article for at, run in runs for article in _articles(texts[at].title, [piece for _, piece in run])]


def _mended(text: str) -> str:
    text = _MARKERS.sub(lambda marks: re.sub(ODD_SPACE, " ", marks[0]) if marks[0].strip() else marks[0], text)
    text = _SPACED_PICTURE.sub(r"\1<\2>", _EMBED.sub(r"![](<\1>)", text))
    return _TIGHT_HEADING.sub(r"\1 ", _BULLET.sub(r"\1- ", text))


def read_prose(file: str, check: Callable[[str], None], room: Room) -> Prose:
    """`check` raises `ValueError` for a line that cannot be printed."""
    mistakes, name, content = Mistakes(), desk.name_of(file), desk.read(file)
    inside = workbooks.members(name, content) if content.startswith(workbooks.ZIP) else {}
    text, converted = documents.written_text(name, content, inside)
    seen = views(_mended(text))
    desk.current().warn(*(f"{name}, line {line}: {what}" for line, what in seen.warnings))
    for number, line in enumerate(seen.marked.split("\n"), 1):
        with mistakes.at(f"{name}, line {number}"):
            check(read_text(line, len(line)))
    trees = {text: SyntaxTreeNode(_parser().parse(text)) for text in dict.fromkeys([seen.marked, seen.players])}
    wide = {
        str(node.attrs["src"])
        for node in trees[seen.marked].walk()
        if node.type == "image" and node.attrs.get("title") == "wide"
    }
    pictures = _Pictures(file, room, wide)

    def view(text: str, boxes: Sequence[Box], mistakes: Mistakes) -> View:
        reader = _Reader(text, boxes, pictures, mistakes)
        pieces = tuple(reader.pieces(trees[text].children))
        # Not the length of its source, which a recipe rewrites.
        length = sum(len(node.content) for node in trees[text].walk() if not node.is_root and node.type == "text")
        return View(seen.title, pieces, length, reader.count)

    gm = view(seen.marked, seen.boxes, mistakes)
    if not gm.pieces and not mistakes:
        mistakes.append(
            Mistake(name, "it is empty, but for comments and what cannot be printed. Check that it was saved.")
        )
    mistakes.stop_if_any()
    players = view(seen.players, (), Mistakes()) if seen.has_secrets else gm
    name = f"{PurePath(name).stem}.md" if converted else name
    return Prose(name, seen.shown, gm, players, pictures.read, frozenset(pictures.left_out))
