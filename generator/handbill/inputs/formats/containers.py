"""A user's file in, its grids out, as one edition may see them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from handbill.errors import quoted
from handbill.inputs import user_files
from handbill.inputs.formats.blocks import Block, Row, squared, tidy
from handbill.inputs.secrecy import marks

if TYPE_CHECKING:
    from handbill.inputs.formats.documents import Document, View

STANDARD_INPUT = "standard input"


@dataclass(frozen=True)
class Source:
    name: str  # without its folders
    content: bytes
    for_players: bool = False
    _opened: list["Document"] = field(default_factory=list, compare=False, repr=False)  # shared with its other view

    @property
    def document(self) -> "Document":
        from handbill.inputs.formats.documents import opened

        if not self._opened:
            self._opened.append(opened(self.name, self.content))
        return self._opened[0]

    @property
    def view(self) -> "View":
        return self.document.players if self.for_players else self.document.gm

    @property
    def has_secrets(self) -> bool:
        return self.document.players != self.document.gm

    def seen_by(self, *, players: bool) -> "Source":
        return replace(self, for_players=players)


def load(path: str) -> Source:
    """The file at `path`, or standard input for `-`, for the edition that is being read."""
    name, at = STANDARD_INPUT if path == "-" else tidy(user_files.name_of(path)) or quoted(path), user_files.current()
    source = Source(name, user_files.read(path), at.for_players)
    at.warn(*source.document.warnings)
    at.secretive += [name] * source.has_secrets
    return source


def blocks(source: Source) -> list[Block]:
    """Every grid in the file, without its empty rows and columns. Text that holds no grid gives none."""
    from handbill.inputs.formats import delimited, markdown

    text, found, _ = source.view
    if text and source.document.kind == "text":
        return markdown.blocks(source.name, text, source.document.title) or delimited.blocks(source.name, text)
    return list(found)


def _shared_rows(whole: Block, shown: Block) -> Iterator[Row]:
    known = {row.line for row in shown.rows}
    kept = [at for at, cell in enumerate(whole.rows[0].cells) if not marks.is_all_secret(cell.text)]
    for row in whole.rows:
        cells = (row.cells[at] for at in kept)
        yield Row(row.line, tuple(cells if row.line in known else map(marks.marked_cell, cells)))


def shared_blocks(source: Source) -> list[Block]:
    """For a sheet that rolls once for both editions, and so needs the same rows in each.

    A secret row keeps its place, with marks on every cell, so print a cell only through `marks.for_edition`.
    Such a sheet has nowhere to put a secret table or column, and they are left out.
    """
    if not source.has_secrets:
        return blocks(source)
    wholes, found = blocks(source.seen_by(players=False)), []
    for shown in blocks(source.seen_by(players=True)):
        place = shown.source, shown.rows[0].line
        twins = (one for one in wholes if any((one.source, row.line) == place for row in one.rows))
        rows = _shared_rows(twin, shown) if (twin := next(twins, None)) else shown.rows
        found.append(shown._replace(rows=squared(shown.source, (row for row in rows if row.line >= place[1]))))
    return found
