"""Grids written back out, as CSV or Markdown that the readers take in the same way again."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from handbill.inputs.formats.blocks import Cell, Span


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """An apostrophe keeps a spreadsheet from taking a cell for a formula or a date, and reading takes it off again.

    Without the byte-order mark, Excel would read UTF-8 as Windows-1252.
    """
    file = io.StringIO()
    csv.writer(file).writerows([re.sub(r"^(?='*[-+=@]|\d+-\d+$)", "'", cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def literal(text: str) -> str:
    """Text that Markdown will not take for markup."""
    return re.sub(r"[\\*_<~{|#]|(?<=\[)\[|(?<=\])\(|&(?=\w+;|#)", r"\\\g<0>", text).replace("`", "&#96;")


def _emphasised(span: Span, after: str) -> str:
    words = span.text.strip()
    if not (words and (span.bold or span.italic)):
        return literal(span.text)
    opening = closing = "*" * (2 * span.bold + span.italic)
    if not words[-1].isalnum() and after[:1].isalnum() and not span.text[-1].isspace():
        # Stars do not close between a stop and a letter.
        opening, closing = "<b>" * span.bold + "<i>" * span.italic, "</i>" * span.italic + "</b>" * span.bold
    return span.text.replace(words, opening + literal(words) + closing, 1)


def marked_up(cell: Cell) -> str:
    """A cell as one line of Markdown."""
    following = [span.text for span in cell.spans[1:]]
    return "".join(map(_emphasised, cell.lined(), [*following, ""])).replace("\n", "<br>")


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """A header and its rows, of cells that are Markdown already."""
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|" + "---|" * len(rows[0]), *body])


def as_markdown(parts: Iterable[str]) -> bytes:
    return ("\n\n".join(filter(None, parts)) + "\n").encode()
