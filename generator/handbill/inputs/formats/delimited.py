"""CSV, with commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from itertools import chain, islice

from handbill.inputs.formats.blocks import MOST_COLUMNS, Block, Row, check_size, plain_cell, refusal, titled

SEPARATORS = "\t|;,"
_FIGURES = re.compile(r"[\d\s.,%+\-–—]+")


def cut(name: str, text: str) -> tuple[str, list[Row]] | None:
    """The separator and the rows, if the text is a grid."""
    if declared := re.match(r'"?sep=(.)"?[,;]*(?=\n)', text):
        return declared[1], rows(name, text[declared.end() :], declared[1])
    # `csv.Sniffer` gives up on a title row or ragged rows, and takes letters for separators.
    fits = {separator: _fit(text, separator) for separator in SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    return (separator, rows(name, text, separator)) if fits[separator] else None


def cut_at_gaps(text: str) -> tuple[str, list[Row]]:
    """Any text, in cells wherever it has a tab or several spaces."""
    lines = ((number, re.split(r" *\t *| {2,}", line.strip(" "))) for number, line in enumerate(text.split("\n"), 1))
    return "\t", [Row(number, tuple(map(plain_cell, cells))) for number, cells in lines if any(cells)]


def written(found: list[Row], separator: str) -> str:
    """Each row on the line that it came from."""
    file, due = io.StringIO(), 1
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    for line, cells in found:
        texts = ["".join(span.text for span in cell.lined()) for cell in cells]
        file.write("\n" * (line - due))
        if len(texts) > 1 or separator != "\t":
            writer.writerow(texts if any(texts) else [])
        else:
            file.write(f"{texts[0]}\n")
        due = max(due, line) + 1 + sum(len(cell.breaks) for cell in cells)
    return file.getvalue()


def blocks(name: str, text: str) -> list[Block]:
    block = titled(name, (cut(name, text) or ("", []))[1])
    return [block] if block.rows else []


def rows(name: str, text: str, separator: str) -> list[Row]:
    try:
        return _rows(name, text, separator, quoted=True)
    except csv.Error:
        # A quotation mark that opens a cell and is never closed would swallow the rows after it.
        return _rows(name, text, separator, quoted=False)


def _rows(name: str, text: str, separator: str, *, quoted: bool) -> list[Row]:
    found: list[Row] = []
    line = 1
    if quoted:
        spaced = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
        padded = f'{separator} "' in text
        reader = csv.reader(io.StringIO(spaced), delimiter=separator, skipinitialspace=padded, strict=True)
        records = ((cells, reader.line_num) for cells in reader)
    else:
        records = ((_one_line(name, row, separator, at), at) for at, row in enumerate(text.split("\n"), 1))
    opening = list(islice(records, 200))
    tight = [len(cells) - sum(cell[:1] == " " for cell in cells[1:]) for cells, _ in opening if len(cells) > 1]
    usual = max(Counter(tight).most_common(1)[0][0], tight[0]) if tight and min(tight) > 1 and separator in ",;" else 0
    for cells, last_line in chain(opening, records):
        # Whoever types `4,Dwarf, hill` by hand means two cells.
        for at in reversed(range(1, len(cells)) if 0 < usual < len(cells) <= MOST_COLUMNS else ()):
            if len(cells) > usual and cells[at][:1] == " ":
                cells[at - 1 : at + 1] = [separator.join(cells[at - 1 : at + 1])]
        while cells and not cells[-1].strip():
            cells.pop()
        check_size(name, len(found), len(cells))
        if cells:
            found.append(Row(line, tuple(plain_cell(_unguarded(cell)) for cell in cells)))
        line = last_line + 1
    return found


def _one_line(name: str, line: str, separator: str, number: int) -> list[str]:
    if len(line) > csv.field_size_limit():
        raise refusal(name, f"it has over {csv.field_size_limit():,} characters. Shorten it.", number)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=' "' in line, strict=True), [])
    except csv.Error:
        return line.split(separator)


def aligned(name: str, text: str) -> list[Block]:
    """Three or more columns lined up with spaces."""
    split = [re.split(r" {2,}", line.strip()) for line in text.split("\n")]
    counts = [len(cells) for cells in split if cells[0]] or [0]
    count, lines = Counter(counts).most_common(1)[0]
    if count < 3 or lines < max(3, 0.8 * len(counts)) or max(counts) > count:
        return []
    return [titled(name, (Row(line, tuple(map(plain_cell, cells))) for line, cells in enumerate(split, 1)))]


def _unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from taking the cell for a formula or a date."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'+[-+=@]|'\d+-\d+$", cell) else cell


def _fit(text: str, separator: str) -> float:
    """How well the separator cuts the opening rows into a grid: 0 if it does not."""
    reader = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
    sample = list(islice((cells for cells in reader if any(cell.strip(" ,;") for cell in cells)), 200))
    split = [cells for cells in sample if len(cells) > 1]
    if not split or len(split) * 2 < len(sample):
        return 0
    even = Counter(map(len, split)).most_common(1)[0][1]
    figures = sum(any(_FIGURES.fullmatch(cell.strip()) for cell in cells) for cells in split)
    # Prose has commas and semicolons too, but always with a space after them.
    prose = sum(separator in ",;" and not re.search(f"{separator}(?! )", line) for line in text.split("\n", 200)[:200])
    if separator in ",;" and prose > len(sample) / 2 and even < len(sample) - 1 and figures * 2 < len(sample):
        return 0
    return (len(split) + even / 2 + figures / 2) / len(sample) + (0.3 if separator != "," else 0)
