"""A user's file in, its rows out as the faces of cards. Every row is one card, whatever its odds."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from handbill.errors import quoted
from handbill.inputs.formats import containers, headings
from handbill.inputs.formats.blocks import Block, Cell, Span, plain_cell, refusal, styled_cell
from handbill.inputs.formats.containers import Source
from handbill.inputs.formats.markup import from_html, has_tags
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import names_a_secret
from handbill.inputs.tables import grid, reading
from handbill.inputs.tables.grid_columns import Column
from handbill.inputs.tables.ranges import read_ranges
from handbill.inputs.tables.roll_table import Draft, Hints, Line

LONGEST_NAME = 60  # anything longer is a card's text

_ROLES = {
    "name": re.compile(r"name|title|card( name)?", re.IGNORECASE),
    "pictogram": re.compile(r"pictogram|icon|picture|symbol", re.IGNORECASE),
    "copies": re.compile(r"copies", re.IGNORECASE),
    "back": re.compile(r"back", re.IGNORECASE),
}
# These are copies too, unless some card has a figure such as 2d6 or 500 there.
_COUNTS = re.compile(r"count|quantity|qty\.?|duplication|duplicates|(no\.|number|#) of (cards|copies)", re.IGNORECASE)
_PICTURE_FILE = re.compile(r"(?:https?://\S+|[^|<>\n]+)\.(?:png|jpe?g|gif|webp|svg|bmp|tiff?|psd)(?:\?\S*)?", re.I)
_TOTAL = re.compile(r"(grand |sub-?)?totals?( cards)?:?|sum:?", re.IGNORECASE)
_SECRET_CARD = Cell((Span(f"{marks.OPEN}not in the players’ deck{marks.CLOSE}"),))
_UNLABELLED = re.compile(rf"rules?|{headings.UNSPECIFIC.pattern}", re.IGNORECASE)
_LEAD = re.compile(rf"(.{{2,{LONGEST_NAME}}}?)(?::| [-–—]) (?=\S)")


class Row(NamedTuple):
    place: str  # for messages
    name: str
    text: tuple[Cell, ...]
    roll: str
    pictogram: str
    copies: str
    back: str


class Deck(NamedTuple):
    title: str
    rows: tuple[Row, ...]


def read_decks(source: Source, header: bool | None = None) -> tuple[list[Deck], list[str]]:
    """A deck for each table in the file, then warnings. Raises `HandbillError` if there is none, secret or not."""
    drafts, warnings = reading.for_edition(source, lambda seen: _drafts(seen, header), lambda _, shown: list(shown))
    decks = []
    for draft in map(grid.with_descriptions, drafts):
        # A row that could not be read as a result was kept as the table's note.
        stray = [Row(draft.source, "", (plain_cell(draft.note),), "", "", "", "")] * any(
            "as a note" in warning for warning in draft.warnings
        )
        if rows := list(_rows(_with_copies(_without_picture_files(draft)))):
            title = draft.title or reading.title_for(source.name, draft, alone=len(drafts) == 1)
            decks.append(Deck(title, (*rows, *stray)))
        warnings += draft.warnings
    if not decks and not (source.for_players and source.has_secrets):
        raise refusal(source.name, "found no cards in it. Give each a row of its own, under the header Name, Text.")
    return decks, warnings


def _drafts(source: Source, header: bool | None) -> tuple[list[Draft], list[str]]:
    """Grids with a header and no rolls are read as they stand, so that an item's weight is never taken for odds."""
    blocks = list(map(_under_its_header, containers.blocks(source)))
    if header is False or not blocks or not all(_is_card_list(block, bool(header)) for block in blocks):
        return reading.read_drafts(source, Hints(header=header))
    return [
        Draft(
            block.source,
            block.title,
            [Line(row.line, row.cells) for row in block.rows[1:]],
            columns=tuple(cell.text for cell in block.rows[0].cells),
        )
        for block in blocks
    ], []


def _under_its_header(block: Block) -> Block:
    """Without a first row that only groups the columns of the real header."""

    def known(cells: Sequence[Cell]) -> int:
        kinds = (*_ROLES.values(), _COUNTS, _UNLABELLED)
        return sum(any(kind.fullmatch(cell.text) for kind in kinds) for cell in cells if cell.spans)

    rows = block.rows
    return (
        block._replace(rows=rows[1:])
        if len(rows) > 2 and known(rows[1].cells) > max(1, known(rows[0].cells))
        else block
    )


def _with_copies(draft: Draft) -> Draft:
    if any(map(_ROLES["copies"].fullmatch, draft.columns)):
        return draft
    for at, heading in enumerate(draft.columns):
        counts = (marks.unmarked(cell.text) for line in draft.lines for cell in line.cells[at : at + 1])
        if _COUNTS.fullmatch(heading) and all(re.fullmatch(r"(1?\d?\d|200)?", count) for count in counts):
            draft.columns = (*draft.columns[:at], "Copies", *draft.columns[at + 1 :])
            break
    return draft


def _without_picture_files(draft: Draft) -> Draft:
    def is_file(cell: Cell) -> bool:
        return len(cell.text) < 500 and bool(_PICTURE_FILE.fullmatch(marks.unmarked(cell.text)))

    files = ((line.number, cell.text) for line in draft.lines for cell in line.cells if is_file(cell))
    for number, file in islice(files, 1):
        remedy = "For a picture on each card, add a column headed Pictogram."
        draft.warn(f"pictures’ files, such as {quoted(file)}, are left out. {remedy}", number)
    draft.lines = [
        line._replace(cells=tuple(Cell(()) if is_file(c) else c for c in line.cells)) for line in draft.lines
    ]
    return draft


def _rows(draft: Draft) -> Iterator[Row]:
    for line in draft.lines:
        filled = [cell for cell in line.cells if cell.spans]
        headed = zip([*draft.columns, *[""] * len(line.cells)], line.cells, strict=False)
        told = (cell.text for heading, cell in headed if cell.spans and not marks.is_all_secret(heading))
        secret = draft.secret or all(map(marks.is_all_secret, told))
        cells = map(marks.unmarked_cell, line.cells) if secret else line.cells
        row = _row(draft, line._replace(cells=tuple(map(_without_tags, cells))))
        figures = not any(char.isalpha() for cell in filled[1:] for char in cell.text)
        if filled[1:] and figures and _TOTAL.fullmatch(filled[0].text):
            draft.warn(f"the row {quoted(filled[0].text)} is taken for a sum of the rest, and left out.", line.number)
        elif row.name or row.text or row.pictogram:
            yield row._replace(text=(_SECRET_CARD, *row.text)) if secret else row


def _without_tags(cell: Cell) -> Cell:
    """Card-making programs take HTML in a spreadsheet's cells."""
    return from_html("<br>".join(line.text for line in cell.lines())) if has_tags(cell.text) else cell


def _is_card_list(block: Block, headed: bool) -> bool:
    heads = [cell.text for cell in block.rows[0].cells]
    if len(heads) < 2 or any(map(headings.names_a_roll, heads)):
        return False
    if any(kind.fullmatch(head) for kind in (_ROLES["pictogram"], _ROLES["copies"], _COUNTS) for head in heads):
        return True
    columns = [Column(at, head, [row.cells[at].text for row in block.rows[1:]]) for at, head in enumerate(heads)]
    numbered = any(read_ranges(row.cells[0].text) for row in block.rows[:3]) or any(c.claim > 3 for c in columns)
    known = any(headings.RESULT.fullmatch(head) or _ROLES["name"].fullmatch(head) for head in heads if head)
    return not numbered and (headed or block.headed or known)


def _row(draft: Draft, line: Line) -> Row:
    columns = list(zip((*draft.columns, *[""] * len(line.cells)), line.cells, strict=False))
    found = {}
    for role, pattern in _ROLES.items():
        for at, (heading, cell) in enumerate(columns):
            if pattern.fullmatch(heading) and (role != "name" or len(cell.text) <= LONGEST_NAME):
                words = columns.pop(at)[1].text
                found[role] = words if role in ("name", "back") else marks.unmarked(words)
                break
    columns = [(heading, cell) for heading, cell in columns if cell.spans]
    columns.sort(key=lambda column: marks.is_all_secret(column[0]))
    if "name" not in found and columns:
        name, rest = _named(columns[0][1], alone=len(columns) == 1)
        found["name"], columns[0] = name, ("", rest)
    if (asides := marks.MARKED.findall(name := found.get("name", ""))) and marks.open_part(name):
        found["name"], columns = marks.open_part(name), [*columns, ("", plain_cell(" ".join(asides)))]
    roll = ", ".join(str(low) if low == high else f"{low}–{high}" for low, high, *_ in line.ranges)
    if line.weight is not None:
        roll = f"{_figure(line.weight)}%" if draft.percent else f"weight {_figure(line.weight)}"
    pictogram, copies, back = (found.get(role, "") for role in ("pictogram", "copies", "back"))
    return Row(
        draft.place(line.number), found.get("name", ""), tuple(_labelled(columns)), roll, pictogram, copies, back
    )


def _figure(weight: Fraction) -> str:
    return f"{float(weight):g}"


def _named(cell: Cell, alone: bool) -> tuple[str, Cell]:
    """A first cell as a name and the rest: its opening words if they are bold or end in a colon, or all if short."""
    first, *others = cell.lined()
    if first.bold and others and len(first.text) <= LONGEST_NAME:
        rest = [others[0]._replace(text=re.sub(r"^[.:]? ?([-–—] )?", "", others[0].text)), *others[1:]]
        return " ".join(first.text.split()).rstrip(" .:"), styled_cell(rest)
    if alone and (lead := _LEAD.match(first.text)) and not marks.has_marks(lead[0]):
        return lead[1], styled_cell([first._replace(text=first.text[lead.end() :]), *others])
    if len(marks.open_part(cell.text) or cell.text) <= (LONGEST_NAME // 2 if alone else LONGEST_NAME):
        return cell.text, Cell(())
    return "", cell


def _labelled(columns: Sequence[tuple[str, Cell]]) -> Iterator[Cell]:
    for heading, cell in columns:
        if cell.spans:
            label = (
                () if _UNLABELLED.fullmatch(heading) else (Span(f"{marks.unmarked(heading).rstrip(':')}: ", bold=True),)
            )
            first, *others = cell.lines()
            if marks.is_all_secret(heading):
                yield marks.marked_cell(
                    cell if names_a_secret(marks.unmarked(heading)) else Cell((*label, *cell.spans))
                )
            else:
                yield from (Cell((*label, *first.spans)), *others)
