"""A file of prose, read once for all its editions."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from markdown_it.helpers import parseLinkDestination

from handbill.errors import Mistake, Mistakes, quoted
from handbill.inputs import user_files
from handbill.inputs.formats import workbooks, written
from handbill.inputs.pictures import Room
from handbill.inputs.prose import boxes, from_html, targets
from handbill.inputs.prose.articles import View
from handbill.inputs.prose.attributes import Attributes
from handbill.inputs.prose.blocks import Reader
from handbill.inputs.prose.context import AskedChart, Context, Quotes
from handbill.inputs.prose.mending import mended
from handbill.inputs.prose.pieces import Piece, every_piece, plain, with_spans
from handbill.inputs.prose.sources import GONE, Sources
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import heads_a_secret
from handbill.inputs.secrecy.text import views
from handbill.kit.options import read_text

_MOST_EMBEDDED, _DEEPEST = 500, 5


class Prose(NamedTuple):
    name: str
    text: str  # without what is in neither copy
    gm: View
    players: View
    sources: Sources
    notes: dict[str, "Prose"]  # those that it embeds, by address

    @property
    def public(self) -> View:
        """The GM's, with plain brackets for the marks that are meant to catch the GM's eye."""
        if self.players is self.gm:
            return self.gm
        pieces = with_spans(self.gm.pieces, lambda span: span._replace(text=marks.for_the_public(span.text)))
        return self.gm._replace(pieces=pieces)

    def readdressed(self, addresses: Mapping[str, str]) -> str:
        """Its text, naming its pictures and notes by other addresses."""
        addresses, pieces, done = {**dict.fromkeys(self.sources.left_out, GONE), **addresses}, [], 0
        for opening in re.finditer(r"""\]\(\s*|\]:\s*|\bsrc=["']?(?P<source>[^"'<>]*)""", self.text):
            if opening["source"] in addresses and opening.start() >= done:
                pieces += [self.text[done : opening.start("source")], addresses[opening["source"]]]
                done = opening.end()
            found = parseLinkDestination(self.text, opening.end(), len(self.text))
            if found.ok and found.str in addresses and opening.end() >= done:
                pieces += [self.text[done : opening.end()], f"<{addresses[found.str]}>"]
                done = found.pos
        return "".join([*pieces, self.text[done:]])


def _rank(piece: Piece) -> int:
    """A heading's, or that of the heading which opens a secret."""
    return (
        _rank(piece.inside[0])
        if piece.mark == boxes.SECRET and piece.inside
        else piece.level * (piece.kind == "heading")
    )


def _is_named(piece: Piece, key: str) -> bool:
    anchors = (span.link for one in every_piece([piece]) for span in one.words if span.kind == "anchor")
    return any(key in one.keys for one in every_piece([piece])) or any(key in keys.split() for keys in anchors)


def _section(pieces: tuple[Piece, ...], key: str) -> tuple[Piece, ...]:
    """A heading with all that is under it, or a named block. One that lies in a secret stays in it."""
    for at, piece in enumerate(pieces):
        if key in piece.keys and piece.kind == "heading":
            return (piece, *takewhile(lambda one: not 0 < _rank(one) <= piece.level, pieces[at + 1 :]))  # noqa: B023
        if piece.mark == boxes.SECRET and (inside := _section(piece.inside, key)):
            return (piece._replace(inside=inside),)
        if _is_named(piece, key):
            return (piece,)
    return ()


def _is_headed_as_a_secret(note: Prose) -> bool:
    """Shared by its own name it would be meant for the players. Embedded in another, it may not be."""
    first = [plain(piece.words) for piece in note.gm.pieces[:1] if piece.kind == "heading"]
    return not note.players.pieces or any(map(heads_a_secret, [targets.note_named(note.name), note.gm.title, *first]))


@dataclass
class Desk:
    """What reading needs to know of the page. `check` raises `ValueError` for a line that cannot be printed."""

    check: Callable[[str], None]
    is_pictogram: Callable[[str], bool]
    rooms: Mapping[str, Room]  # for a picture in a column (""), across them ("wide"), and on a whole "page"
    quotes: Quotes
    charts: dict[str, AskedChart] = field(default_factory=dict)
    _within: list[str] = field(default_factory=list)
    _embedded: int = 0

    def _note(self, context: Context, address: str) -> Prose:
        """Raises `LookupError`, with the reason."""
        name = address.partition("#")[0]
        self._embedded += 1
        if not name or len(self._within) > _DEEPEST or self._embedded > _MOST_EMBEDDED:
            raise LookupError("it is left out, since it is this note, or too many notes embed each other.")
        file, _ = context.sources.find(name if name.lower().endswith(".md") else f"{name}.md", user_files.MOST_BYTES)
        if targets.note_named(file) in self._within:
            raise LookupError("it is left out, since it embeds this note in its turn.")
        return self.read(file, may_be_empty=True)

    def _embed(self, notes: dict[str, Prose], context: Context, address: str) -> tuple[Piece, ...]:
        if address not in notes and address not in context.sources.left_out:
            try:
                notes[address] = self._note(context, address)
            except LookupError as error:
                context.sources.left_out[address] = str(error)
                context.warn(f"{quoted(user_files.name_of(address))}: {error}")
        if not (note := notes.get(address)):
            return ()
        view, is_secret = note.players if context.for_players else note.gm, _is_headed_as_a_secret(note)
        context.has_secrets |= is_secret or note.players is not note.gm
        context.has_notes |= view.has_notes
        pieces = _section(view.pieces, targets.of_a_link(address).split()[0]) if "#" in address else view.pieces
        if not pieces:
            context.warn(f"there is nothing at {quoted(user_files.name_of(address))}, so it is left out.")
        pieces = tuple(
            piece._replace(level=max(2, piece.level)) if piece.kind == "heading" else piece for piece in pieces
        )
        if is_secret:
            return () if context.for_players else tuple(boxes.boxed(boxes.SECRET, (), pieces, Attributes()))
        return pieces

    def _checked(self, name: str, text: str, mistakes: Mistakes) -> None:
        for number, line in enumerate(text.split("\n"), 1):
            if not (line.isascii() and line.isprintable()):
                with mistakes.at(f"{name}, line {number}"):
                    self.check(read_text(line, len(line)))

    def read(self, file: str, may_be_empty: bool = False) -> Prose:
        most = user_files.MOST_BINARY if file.lower().endswith(".docx") else user_files.MOST_BYTES
        name, content, held = user_files.name_of(file), user_files.read(file, most), dict[str, bytes]()
        text, converted = _as_markdown(name, content, held) if content.strip() or not may_be_empty else ("", False)
        seen, sources, notes = (
            views(mended(text), link=targets.keyed),
            Sources(file, self.rooms, held),
            dict[str, Prose](),
        )
        user_files.current().warn(*(f"{name}, line {line}: {what}" for line, what in seen.warnings))

        def view(for_players: bool) -> tuple[View, Context]:
            embed = lambda context, address: self._embed(notes, context, address)  # noqa: E731
            context = Context(sources, for_players, self.quotes, self.is_pictogram, embed, self.charts)
            pieces = Reader(*((seen.players, ()) if for_players else (seen.marked, seen.boxes)), context).read()
            keys = tuple(targets.key(one) for one in (context.note, seen.title) if one)
            return View(seen.title, pieces, keys, context.has_notes), context

        self._within.append(targets.note_named(file))
        try:
            gm, context = view(for_players=False)
            self._checked(name, seen.marked, mistakes := context.mistakes)
            with mistakes.at(f"{name}, its title"):
                read_text(seen.title, len(seen.title))  # no font is needed yet, since an entry may give another
            if not (gm.pieces or mistakes or may_be_empty):
                what = "it is empty, but for comments and what cannot be printed. Check that it was saved."
                mistakes.append(Mistake(name, what))
            Mistakes(dict.fromkeys(mistakes)).stop_if_any()
            players = view(for_players=True)[0] if seen.has_secrets or context.has_secrets else gm
        finally:
            self._within.pop()
        return Prose(f"{PurePath(name).stem}.md" if converted else name, seen.shown, gm, players, sources, notes)


def _as_markdown(name: str, content: bytes, held: dict[str, bytes]) -> tuple[str, bool]:
    inside = workbooks.members(name, content, with_pictures=True) if content.startswith(workbooks.ZIP) else {}
    converters = written.Converters(lambda members: from_html.word_as_html(members, held), from_html.as_markdown)
    return written.written_text(name, content, inside, converters)
