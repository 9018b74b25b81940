"""A file's tables for one edition, from two readings: all of it, and only what the players may see.

The players' words all come from the second. Their rolls come from the first, so that a 4 means the same to everyone.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from handbill.inputs.formats.blocks import Cell, plain_cell
from handbill.inputs.secrecy import marks
from handbill.inputs.tables.roll_table import Draft, Line

Pairing = list[Line | None]  # for each of the GM's lines, the players' line that it is


def _texts(line: Line) -> list[str]:
    return [text for cell in line.cells if (text := marks.open_part(cell.text))]


def _same(whole: Line, shown: Line) -> bool:
    """The GM's may have more: other columns, or a secret that was wrapped on to it."""
    letters = [
        "".join(filter(str.isalnum, "".join(_texts(line)[: None if line is whole else 1]))) for line in (whole, shown)
    ]
    return bool(_texts(shown)) and letters[1] in letters[0]


def _twins(wholes: Sequence[Draft], shown: Sequence[Draft]) -> dict[int, tuple[Draft, Pairing]]:
    """By the place of each of the GM's tables that the players have too."""
    places = defaultdict(list)
    for at, draft in enumerate(wholes):
        for row, line in enumerate(draft.lines):
            places[draft.source, line.number].append((at, row))
    found: dict[int, tuple[Draft, Pairing]] = {}
    for draft in shown:
        matches = [
            (at, row, line)
            for line in draft.lines
            for at, row in places[draft.source, line.number]
            if at not in found and _same(wholes[at].lines[row], line)
        ]
        for best, _ in Counter(at for at, _, _ in matches).most_common(1):
            pairing: Pairing = [None] * len(wholes[best].lines)
            for at, row, line in matches:
                if at == best and (pairing[row] is None or line.ranges == wholes[at].lines[row].ranges):
                    pairing[row] = line
            found[best] = draft, pairing
    return found


def _marked_line(line: Line, twin: Line | None, columns: Sequence[str]) -> Line:
    shown = "".join(filter(str.isalnum, "".join(_texts(twin)))) if twin else ""

    def marked(cell: Cell, heading: str) -> Cell:
        told = "".join(filter(str.isalnum, marks.open_part(cell.text))) in shown and twin
        return cell if told or marks.is_all_secret(heading) else marks.marked_cell(cell)

    return line._replace(cells=tuple(map(marked, line.cells, [*columns, *[""] * len(line.cells)])))


def for_gm(wholes: Sequence[Draft], shown: Sequence[Draft]) -> list[Draft]:
    """With marks on whatever the players lack."""
    twins, found = _twins(wholes, shown), []
    for at, draft in enumerate(wholes):
        if at not in twins:
            found.append(replace(draft, secret=True))
            continue
        twin, pairing = twins[at]
        lines = [_marked_line(line, other, draft.columns) for line, other in zip(draft.lines, pairing, strict=True)]
        title = draft.title if marks.open_part(draft.title) == twin.title else twin.title
        note = draft.note if marks.open_part(draft.note) == twin.note else f"{twin.note} {marks.marked(draft.note)}"
        found.append(replace(draft, title=title, note=note.strip(), lines=lines))
    return found


def for_players(wholes: Sequence[Draft], shown: Sequence[Draft]) -> list[Draft]:
    """A secret row keeps its roll, and says to ask the GM."""
    seated = {}
    for at, (draft, pairing) in _twins(wholes, shown).items():
        whole, paired = wholes[at], {id(line) for line in pairing}
        if all(id(line) in paired for line in draft.lines if _texts(line)):
            cells = (line.cells if line else (plain_cell(marks.ASK),) for line in pairing)
            lines = [line._replace(cells=own) for line, own in zip(whole.lines, cells, strict=True)]
            seated[id(draft)] = replace(draft, lines=lines, die=whole.die, percent=whole.percent)
    return [seated.get(id(draft), draft) for draft in shown]
