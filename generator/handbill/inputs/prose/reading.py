"""A file of prose, read once for both editions."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkDestination
from markdown_it.tree import SyntaxTreeNode

from handbill.errors import Mistake, Mistakes
from handbill.inputs import user_files
from handbill.inputs.formats import documents, workbooks
from handbill.inputs.formats.markdown import ODD_SPACE
from handbill.inputs.formats.markup import keeping_products
from handbill.inputs.pictures import Picture, Room
from handbill.inputs.prose.blocks import Reader
from handbill.inputs.prose.pictures import GONE, Pictures
from handbill.inputs.prose.pieces import View
from handbill.inputs.secrecy.fences import Box
from handbill.inputs.secrecy.text import views
from handbill.kit.options import read_text

_EMBED = re.compile(r"!\[\[([^\[\]|<>\n]+?)(\\?\|[^\[\]\n]*)?\]\]")
_MARKERS = re.compile(r"^(?:[^\S\n]*+(?:>|(?:#{1,6}|[-*+]|\d{1,9}[.)])[^\S\n]))++|^(?:[-|:]|[^\S\n])++$", re.MULTILINE)
# As people write them, though Markdown would not have it: spaces in a picture's name, Word's bullets, and #Title.
_SPACED_PICTURE = re.compile(r"""(!\[[^\[\]\n]{0,300}\]\()([^()<>"\n]{1,300}?\.\w{3,4})(?=\)| ")""")
_BULLET = re.compile(r"^( {0,12})[•◦▪·\uf0b7][ \t]+", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{1,6})(?=[A-ZÀ-Þ][^\W\d]*(?: |$))", re.MULTILINE)


class Prose(NamedTuple):
    name: str
    text: str  # without what is in neither copy
    gm: View
    players: View
    pictures: dict[str, Picture]  # by each address in the text
    left_out: frozenset[str]  # the addresses of those that could not be had

    def readdressed(self, addresses: Mapping[str, str]) -> bytes:
        """Its text, naming its pictures by other addresses."""
        addresses, pieces, done = {**dict.fromkeys(self.left_out, GONE), **addresses}, [], 0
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


def _mended(text: str) -> str:
    text = _MARKERS.sub(lambda marks: re.sub(ODD_SPACE, " ", marks[0]) if marks[0].strip() else marks[0], text)
    text = _SPACED_PICTURE.sub(r"\1<\2>", _EMBED.sub(r"![](<\1>)", text))
    return _TIGHT_HEADING.sub(r"\1 ", _BULLET.sub(r"\1- ", text))


def read_prose(file: str, check: Callable[[str], None], room: Room) -> Prose:
    """`check` raises `ValueError` for a line that cannot be printed."""
    mistakes, name, content = Mistakes(), user_files.name_of(file), user_files.read(file)
    inside = workbooks.members(name, content) if content.startswith(workbooks.ZIP) else {}
    text, converted = documents.written_text(name, content, inside)
    seen = views(_mended(text))
    user_files.current().warn(*(f"{name}, line {line}: {what}" for line, what in seen.warnings))
    for number, line in enumerate(seen.marked.split("\n"), 1):
        with mistakes.at(f"{name}, line {number}"):
            check(read_text(line, len(line)))
    trees = {text: SyntaxTreeNode(_parser().parse(text)) for text in dict.fromkeys([seen.marked, seen.players])}
    wide = {
        str(node.attrs["src"])
        for node in trees[seen.marked].walk()
        if node.type == "image" and node.attrs.get("title") == "wide"
    }
    pictures = Pictures(file, room, wide)

    def view(text: str, boxes: Sequence[Box], mistakes: Mistakes) -> View:
        reader = Reader(text, boxes, pictures, mistakes)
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
