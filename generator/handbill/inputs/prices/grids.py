"""A grid of cells as goods: which column is the price, and which rows are headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from handbill.errors import quoted
from handbill.inputs.formats.blocks import Block, Cell, Row, Span, plain_cell, styled_cell
from handbill.inputs.prices.headers import PLAIN_NAMES, coin_in, measure_in, role_of
from handbill.inputs.prices.sums import is_coin, read_sum
from handbill.inputs.secrecy.marks import is_all_secret
from handbill.kit.money import Coinage, coin_key

NO_PRICE = r"varies|variable|special|free|priceless|negotiable|n/a|ask|tbd|[-–—?]+"
_CHILD = re.compile(r"(?:[~•·↳└>]+|[-–—]+ ) *(?=\S)")
_EMPTY = Cell(())
NO_NAME = "–"


@dataclass(frozen=True)
class Entry:
    """A row of goods, before its price is counted."""

    source: str
    line: int
    name: Cell
    price: str
    coin: str  # what a bare number counts, if its table says
    group: str
    under: str = ""  # the subheading that it is set in from
    weight: str = ""
    measure: str = ""  # what its table's weights are in
    details: tuple[tuple[str, str], ...] = ()  # every other column: its label, and the cell
    note: str = ""  # about its whole group
    secret: bool = False

    @property
    def where(self) -> str:
        return f"{self.source}, line {self.line}"


@dataclass
class Table:
    """Rows under one header."""

    block: Block
    labels: list[str]
    rows: list[Row]
    coinage: Coinage | None
    warnings: list[str] = field(default_factory=list)
    sure: bool = True  # else bare numbers under an unknown label were taken for prices

    def column(self, at: int) -> list[str]:
        return [row.cells[at].text for row in self.rows if row.cells[at].spans]

    def labelled(self, role: str) -> list[int]:
        roles = [role_of(label, self.coinage) for label in self.labels]
        return sorted((at for at, found in enumerate(roles) if found[0] == role), key=lambda at: roles[at][1])

    def warn(self, line: int, what: str) -> None:
        self.warnings.append(f"{self.block.source}, line {line}: {what}")


def _is_header(row: Row, coinage: Coinage | None, first: bool) -> bool:
    texts = [cell.text for cell in row.cells if cell.spans]
    if len(texts) < 2 or any(read_sum(text) or re.fullmatch(NO_PRICE, text, re.I) for text in texts[1:]):
        return False
    roles = [role_of(text, coinage)[0] for text in texts]
    return "price" in roles[1:] or ((first or "name" in roles) and bool({"price", "coins"} & set(roles)))


def _lone(row: Row) -> bool:
    return sum(bool(cell.spans) for cell in row.cells) == 1


def _text(row: Row) -> str:
    return " ".join(cell.text for cell in row.cells if cell.spans)


def _written_out(cell: Cell) -> Cell:
    """A spreadsheet may save 1500000 as 1.5E+06."""
    if len(cell.spans) == 1 and re.fullmatch(r"\d(\.\d{1,15})?[Ee][-+][01]\d", cell.spans[0].text):
        return plain_cell(f"{Decimal(cell.text).normalize():f}")
    return cell


def _labels(header: Row, body: list[Row]) -> list[str]:
    """A second row of the header, with no name and no figures, gives units. It is taken from `body`."""
    labels = [cell.text for cell in header.cells]
    units = [cell.text.strip("()[]-–— ") for cell in body[0].cells] if body else []
    if not units or units[0] or not labels[0] or re.search(r"\d", "".join(units)) or max(map(len, units)) > 6:
        return labels
    if any(
        unit and role_of(label, None)[0] not in ("price", "weight") for label, unit in zip(labels, units, strict=True)
    ):
        return labels
    del body[0]
    return [f"{label} ({unit})" if unit else label for label, unit in zip(labels, units, strict=True)]


def tables(block: Block, coinage: Coinage | None) -> Iterator[Table]:
    """The tables in a grid, which may stand one above another or side by side."""
    rows = [row._replace(cells=tuple(map(_written_out, row.cells))) for row in block.rows]
    if block.title.startswith("#"):  # a program's comment
        block = block._replace(title="", note="")
    heads = [at for at, row in enumerate(rows) if _is_header(row, coinage, at == 0)]
    opening = [cell.text for cell in rows[0].cells]
    wordy = not any(read_sum(text) or re.fullmatch(NO_PRICE, text, re.I) for text in opening)
    if wordy and (not heads or heads[0] > 4) and (block.headed or all(opening[1:])) and not _lone(rows[0]):
        heads.insert(0, 0)
    above = rows[: heads[0]] if heads else rows
    if heads and not any((money := read_sum(c.text)) and not money.bare for row in above for c in row.cells):
        block = block._replace(note=" ".join([block.note, *map(_text, above[not block.title :])]).strip())
        block = block._replace(title=block.title or (_text(above[0]) if above else ""))
    elif above:
        yield from _side_by_side(Table(block, [""] * len(opening), list(above), coinage))
    for start, end in pairwise([*heads, len(rows)]):
        body = list(rows[start + 1 : end])
        title = _text(body.pop()) if end < len(rows) and body and _lone(body[-1]) else ""
        yield from _side_by_side(Table(block, _labels(rows[start], body), body, coinage))
        if title:
            block = block._replace(title=title, note="")


def _side_by_side(table: Table) -> Iterator[Table]:
    width = len(table.labels)
    if any(table.labels):
        prices = table.labelled("price")
        prices = [at for at in prices if table.labels[at] == table.labels[prices[0]]]
    else:
        prices = [at for at in range(width) if _share(table, at) > 0.5]
    starts = [at - prices[0] for at in prices]
    if len(starts) < 2 or not all(_wordy(table.column(at)) for at in starts):
        starts = [0]
    for start, end in pairwise([*starts, width]):
        rows = [Row(row.line, row.cells[start:end]) for row in table.rows]
        rows = [row for row in rows if any(cell.spans for cell in row.cells)]
        yield replace(table, labels=table.labels[start:end], rows=rows, warnings=[])


def _wordy(texts: Sequence[str]) -> bool:
    return sum(not read_sum(text) and any(map(str.isalpha, text)) for text in texts) * 2 > len(texts)


def _share(table: Table, at: int, *, known: bool = False) -> float:
    """How much of a column reads as money."""
    sums = list(map(read_sum, table.column(at)))
    money = [each for each in sums if each and not each.measure]
    return sum(not known or is_coin(each.terms[0].coin, table.coinage) for each in money) / max(1, len(sums))


def _counts_rows(texts: Sequence[str]) -> bool:
    first = int(texts[0]) if texts and texts[0] in ("0", "1") else 0
    return len(texts) > 1 and all(text.rstrip(".") == str(at) for at, text in enumerate(texts, first))


def _price_columns(table: Table) -> list[int]:
    """One column, or one for each coin."""
    coins = [at for at in table.labelled("coins") if _share(table, at) or not _wordy(table.column(at))]
    prices = [at for at in table.labelled("price") if table.column(at)]
    by_coin = {coin_key(coin_in(table.labels[at], table.coinage)): at for at in sorted(prices or coins, reverse=True)}
    if len(by_coin) > 1 and "" not in by_coin and not _restated(table, list(by_coin.values())):
        return sorted(by_coin.values())
    if prices or coins:
        return [max(prices or coins, key=lambda at: _share(table, at) > 0)]
    free = [at for at, label in enumerate(table.labels) if role_of(label, table.coinage)[0] != "weight"]
    free.sort(key=lambda at: is_all_secret(table.labels[at]))
    if known := [at for at in free if _share(table, at, known=True) > 0.4]:
        return known[:1]
    likely = [at for at in free if _share(table, at) > 0.5 and (at or not _counts_rows(table.column(at)))]
    likely.sort(key=lambda at: at == 0)
    table.sure = not any(table.labels) and likely[:1] != [0]
    if likely and (len(likely) > 1 or not table.sure):
        table.warn(table.rows[0].line, f"took column {likely[0] + 1} for the prices. If not, head theirs Price.")
    return likely[:1]


def _restated(table: Table, columns: list[int]) -> bool:
    """Whether columns give one price over again in each coin, as a spreadsheet's formulas do."""
    ratios = set()
    for row in table.rows:
        pair = [row.cells[at].text.replace(",", "") for at in columns[:2]]
        if not _lone(row):
            if not all(re.fullmatch(r"\d*\.?\d+", text) and float(text) for text in pair):
                return False
            ratios.add(f"{float(pair[0]) / float(pair[1]):.3g}")
    return len(table.rows) > 1 and len(ratios) == 1 and ratios < {"0.01", "0.1", "10", "100"}


def _rejoined(table: Table, row: Row, name: int, price: int) -> Row:
    """A row that runs past its header, because a comma in `1,500 gp` or `Rope, silk` had no quotes round it."""
    end = max((at + 1 for at, label in enumerate(table.labels) if label), default=len(row.cells))
    if max(end, price + 1) >= len(row.cells) or not row.cells[end].spans:
        return row
    cell, after = row.cells[price].text, row.cells[price + 1].text
    first, second = read_sum(cell), read_sum(after)
    if first and second and (re.match(r"\d{3}\b|\d\d? ?[^\W\d]", after) if first.bare else not second.bare):
        at, joined = price, f"{cell},{'' if first.bare else ' '}{after}"
        if second.measure:
            return row
    elif second and not first and name < price and re.search(r"[^\W\d]", cell):
        at, joined = name, f"{row.cells[name].text}, {row.cells[name + 1].text}"
    else:
        return row
    table.warn(row.line, f"read {quoted(joined)} as one cell. Put quotes round a cell that holds a comma.")
    return Row(row.line, (*row.cells[:at], plain_cell(joined), *row.cells[at + 2 :], _EMPTY))


def _headings(table: Table, name: int, grouped: bool) -> set[int]:
    """Which rows of one cell head those below. The others are goods with no price."""
    rows = table.rows

    def stands_out(row: Row) -> bool:
        cell = next(cell for cell in row.cells if cell.spans)
        styled = all(span.bold or span.italic for span in cell.spans)
        return styled or cell.text.isupper() or bool(re.search(r"^[#=]|^--|:$", cell.text))

    goods = [row for row in rows if not _lone(row)]
    plain = sum(map(stands_out, goods)) * 2 <= len(goods)
    marked = plain and any(stands_out(row) for row in rows if _lone(row))
    opened = _lone(rows[0]) or (bool(table.block.title) and not any(table.labels) and table.block.parent == "")
    airy = sum(below.line > row.line + 1 for row, below in pairwise(rows)) * 2 > len(rows)

    def heads(at: int, row: Row, below: Row) -> bool:
        if not row.cells[name].spans:
            return bool(row.cells[0].spans) and not read_sum(row.cells[0].text)
        if _CHILD.match(_text(row)) or _CHILD.match(below.cells[name].text):
            return not _CHILD.match(_text(row))
        if marked:
            return stands_out(row)
        spaced = not airy and row.line > rows[at - 1].line + 1
        return not grouped and not _lone(below) and (opened or spaced)

    return {at for at, (row, below) in enumerate(pairwise(rows)) if _lone(row) and heads(at, row, below)}


def _sorts(table: Table, at: int) -> bool:
    """Whether a column such as Type sorts the goods into groups, or only describes each."""
    if role_of(table.labels[at], None)[1] < 2:
        return True
    under_a_heading = table.block.headed and table.block.title
    return not under_a_heading and len(set(table.column(at))) <= max(8, len(table.rows) / 3)


def _merged(table: Table, at: int) -> bool:
    """Whether each group is named only on its first row, as merged cells leave it."""
    names = table.column(at)
    return len(names) == len(set(names)) and len(names) * 3 <= len(table.rows) * 2


def _price(table: Table, row: Row, columns: list[int], coin: int | None) -> str:
    texts = [row.cells[at].text for at in columns]
    if len(columns) == 1:
        named = "" if coin is None else row.cells[coin].text
        return f"{texts[0]} {named}" if named and (money := read_sum(texts[0])) and money.bare else texts[0]
    parts = [(text, coin_in(table.labels[at], table.coinage)) for at, text in zip(columns, texts, strict=True) if text]
    parts = [part for part in parts if part[0].strip("0.,-–—")] or parts[-1:]
    return " ".join(f"{text} {name.lower()}" if (m := read_sum(text)) and m.bare else text for text, name in parts)


def entries(table: Table) -> list[Entry]:
    """A table's goods, or none if it has no prices."""
    prices = _price_columns(table) if table.rows else []
    labels, block = table.labels, table.block
    spare = [at for at in range(len(labels)) if at not in prices and table.column(at)]
    spare = [at for at in spare if labels[at].strip("#") or not _counts_rows(table.column(at)) or at]

    def take(*choices: int) -> int | None:
        found = next((at for at in choices if at in spare), None)
        spare[:] = [at for at in spare if at != found]
        return found

    wordy = [at for at in spare if _wordy(table.column(at)) and not is_all_secret(labels[at])]
    unclaimed = [at for at in wordy if at not in table.labelled("group") + table.labelled("coin")]
    name = take(
        *(at for at in table.labelled("name") if _share(table, at) <= 0.5), *unclaimed, *wordy, *table.labelled("name")
    )
    if not prices or name is None:
        return []
    coins = [at for at in spare if all(is_coin(text, table.coinage) for text in table.column(at))]
    coins = [at for at in coins if at == prices[0] + 1 or at in table.labelled("coin")]
    coin = take(*coins, *(at for at in table.labelled("coin") if "unit" not in labels[at].casefold()))
    table.rows = [_rejoined(table, row, name, prices[0]) for row in table.rows]
    weighed = (at for at in spare if not labels[at] and re.search(r"\d ?(lb|kg)", " ".join(table.column(at))))
    weight = take(*table.labelled("weight"), *weighed)
    group = take(*(at for at in table.labelled("group") if _sorts(table, at)))
    merged = group is not None and _merged(table, group)

    label = labels[prices[0]]
    bracketed = (word for word in re.findall(r"\((?:in )?([^()]+)\)", block.title) if is_coin(word, table.coinage))
    unit = coin_in(label, table.coinage) or next(bracketed, "")
    note = " ".join(filter(None, [block.note, f"{label}." * bool(re.search(r"\bper\b|/", label, re.I))]))
    title = block.title or ("" if coin_key(labels[name]) in PLAIN_NAMES else labels[name])
    headings, under, found = _headings(table, name, group is not None), "", []
    for at, row in enumerate(table.rows):
        cell = row.cells[name]
        if at in headings:
            words = _text(row).strip("#=-: ")
            title, under = (title, words) if _CHILD.match(table.rows[at + 1].cells[name].text) else (words, "")
            continue
        if child := under and _CHILD.match(cell.text):
            cell = styled_cell([cell.spans[0]._replace(text=cell.spans[0].text[child.end() :]), *cell.spans[1:]])
        else:
            under = ""
        if group is not None:
            title = row.cells[group].text or (title if merged else "")
        if re.fullmatch(r"(grand |sub-?)?totals?:?", cell.text, re.IGNORECASE):
            table.warn(row.line, f"{quoted(cell.text)} prints like any goods. If it is a sum of the rest, delete it.")
        if not cell.spans:
            table.warn(row.line, "this row has no name, so it prints as a dash. Name it, or delete it.")
        found.append(
            Entry(
                block.source,
                row.line,
                cell if cell.spans else Cell((Span(NO_NAME),)),
                _price(table, row, prices, coin),
                unit,
                title,
                under,
                "" if weight is None else row.cells[weight].text,
                "" if weight is None else measure_in(labels[weight]),
                tuple((labels[column], row.cells[column].text) for column in spare if row.cells[column].spans),
                note,
            )
        )
    return found
