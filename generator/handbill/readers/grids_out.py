"""Grids written back out, as CSV or Markdown that the readers take in the same way again."""

import csv
import io
import re
from collections.abc import Iterable, Sequence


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


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """A header and its rows, of cells that are Markdown already."""
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|" + "---|" * len(rows[0]), *body])


def as_markdown(parts: Iterable[str]) -> bytes:
    return ("\n\n".join(filter(None, parts)) + "\n").encode()
