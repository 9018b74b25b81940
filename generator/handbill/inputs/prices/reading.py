"""A user's price list: its goods as they were written, and what each price comes to."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from handbill.errors import HandbillError, Mistake, quoted, suggest
from handbill.inputs.formats import containers, delimited, markdown
from handbill.inputs.formats.blocks import Block, refusal
from handbill.inputs.formats.containers import Source
from handbill.inputs.formats.documents import DATA
from handbill.inputs.prices import grids, records, typed_lists
from handbill.inputs.prices.grids import Entry
from handbill.inputs.prices.headers import coin_declared
from handbill.inputs.prices.sums import Sum, amount, decimal_mark, doubtful, is_coin, read_sum, worth
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import names_a_secret
from handbill.kit.money import KNOWN, Coin, Coinage, coin_key

MOST_WARNINGS = 12
_WRAPPING = re.compile(r"^```\w* *$", re.MULTILINE)  # round a list that was copied from a chat


@dataclass(frozen=True)
class Priced:
    entry: Entry
    price: str  # as written, with its coin if that was given elsewhere
    value: int | None  # in the smallest coin
    rate: str  # such as `/day`


@dataclass(frozen=True)
class PriceList:
    title: str
    goods: tuple[Priced, ...]
    coinage: Coinage
    warnings: tuple[str, ...]


@dataclass
class _Found:
    entries: list[Entry]
    warnings: list[str]
    title: str = ""
    headed: bool = False
    coin: str = ""  # what the file says that all its prices are in

    @property
    def sums(self) -> int:
        return sum(bool(read_sum(entry.price)) for entry in self.entries)

    @property
    def coined(self) -> int:
        return sum(bool((money := read_sum(entry.price)) and not money.bare) for entry in self.entries)


def read(source: Source, coinage: Coinage | None = None, unit: str = "") -> PriceList:
    """`unit` is the coin that bare numbers count, whatever the file says."""
    found = _found(source, coinage)
    if source.has_secrets and not source.for_players:
        found.entries = list(_with_marks(found.entries, _found(source.seen_by(players=True), coinage).entries))
    if not found.entries:
        advice = "Give a table with columns headed Item and Price, or a line for each, like: Rope 1 gp"
        raise refusal(source.name, f"found no prices in it. {advice}")
    listed = _counted(source.name, found, [unit or each.coin or found.coin for each in found.entries], coinage, unit)
    if source.document.kind == DATA:
        return replace(listed, warnings=tuple(words.replace(", line ", ", entry ", 1) for words in listed.warnings))
    return listed


def _found(source: Source, coinage: Coinage | None) -> _Found:
    text = _WRAPPING.sub("", source.view.text)
    if source.document.kind == DATA:
        blocks = records.blocks(source.name, source.view.data)
    elif text:
        blocks = markdown.blocks(source.name, text, source.document.title) or delimited.blocks(source.name, text)
    else:
        blocks = containers.blocks(source)
    found = _in_grids(blocks, coinage)
    found = _with_text(source.name, text, blocks, found, coinage) if text else found
    prose = "\n".join([text, *(f"{block.title}\n{block.note}" for block in blocks)])
    found.coin = records.coin_declared(source.view.data) or coin_declared(prose, coinage)
    if source.for_players and source.has_secrets:  # goods whose name is secret
        found.entries = [entry for entry in found.entries if entry.name.text != grids.NO_NAME]
    return found


def _with_marks(wholes: Sequence[Entry], shown: Sequence[Entry]) -> Iterator[Entry]:
    """The GM's goods. Those that the players have too are in the same group, and at the same price."""

    def letters(entry: Entry) -> str:
        return "".join(filter(str.isalnum, marks.open_part(entry.name.text)))

    # In JSON a line is a place in a list, which a secret before it moves.
    placed = {(entry.source, entry.line, letters(entry)): entry for entry in shown}
    named = {(entry.source, entry.group, letters(entry), entry.price): entry for entry in shown}
    for entry in wholes:
        twin = placed.get((entry.source, entry.line, letters(entry)))
        twin = twin or named.get((entry.source, entry.group, letters(entry), entry.price))
        details = [(label, text) for label, text in entry.details if not marks.is_all_secret(label)]
        for label, text in ((marks.unmarked(a), b) for a, b in entry.details if marks.is_all_secret(a)):
            details.append(("", marks.marked(text if names_a_secret(label) else f"{label}: {text}")))
        if not twin:
            yield replace(entry, name=marks.marked_cell(entry.name), details=tuple(details), secret=True)
            continue
        if twin.price and entry.price != twin.price:
            details.append(("", entry.price if marks.has_marks(entry.price) else marks.marked(entry.price)))
        yield replace(twin, name=entry.name, price=twin.price or entry.price, details=tuple(details))


def _in_grids(blocks: Sequence[Block], coinage: Coinage | None) -> _Found:
    tables = [table for block in blocks for table in grids.tables(block, coinage) if table.rows]
    goods = list(map(grids.entries, tables))
    any_sure = any(entries and table.sure for table, entries in zip(tables, goods, strict=True))
    found = _Found([], [])
    titles = []
    for table, entries in zip(tables, goods, strict=True):
        block = table.block
        if entries and (table.sure or not any_sure):
            found.entries += entries
            found.headed |= any(table.labels) and table.sure
            found.warnings += table.warnings
            titles.append(block.parent or ("" if _first_of_several(block.title, entries) else block.title))
        else:
            what = quoted(block.title) if block.title else "a table"
            advice = "It has no column of prices; if it should, head that column Price."
            found.warnings.append(f"{block.source}, line {table.rows[0].line}: passed over {what}. {advice}")
    found.title = titles[0] if len(set(titles)) == 1 else ""
    return found


def _first_of_several(title: str, entries: Sequence[Entry]) -> bool:
    """Whether the words above a grid head only its first group."""
    return entries[0].group == title != entries[-1].group


def _with_text(name: str, text: str, blocks: Sequence[Block], found: _Found, coinage: Coinage | None) -> _Found:
    """Commas can make a grid of plain lines, and Markdown may list goods beside its tables."""
    lines = text.split("\n")
    gridded = {row.line for block in blocks for row in block.rows}
    tabled = bool(found.entries) and any(re.fullmatch(r"[-|:> ]*-\s*:?\|[-|:> ]*", line.strip()) for line in lines)
    if tabled:
        lines = [
            line if re.match(r" *([-*+]|#+) ", line) and at not in gridded else "" for at, line in enumerate(lines, 1)
        ]
    elif found.headed and found.sums:
        return found
    title, entries, passed = typed_lists.entries(name, "\n".join(lines), coinage)
    if tabled:
        listed = [e for e in entries if (money := read_sum(e.price)) and is_coin(money.terms[0].coin, coinage)]
        listed = [entry for entry in listed if len(f"{entry.name.text} {entry.details}") < 100]
        if listed:
            found.entries = sorted(found.entries + listed, key=lambda entry: entry.line)
        return found
    typed = _Found(entries, [], title)
    # With no header, commas that all have a space or three figures after them were typed as part of the words.
    as_typed = not found.headed and not re.search(r'[\t|;"]|,(?! )(?!(?<=\d,)\d{3}\b)', text)
    grid_will_do = not typed.sums or found.sums * 3 >= typed.sums * 2
    if grid_will_do and not (as_typed and typed.coined >= max(1, found.coined)):
        return found
    if passed:
        which = ", ".join(map(str, passed[:10])) + (f" and {len(passed) - 10} more" if len(passed) > 10 else "")
        typed.warnings.append(f"{name}, line{'s' * (len(passed) > 1)} {which}: passed over, for want of a price.")
    return typed


def _coinage(sums: Sequence[Sum | None], texts: Sequence[str]) -> Coinage:
    """The known coinage that reads most of a list, or else its commonest coin alone."""
    named = [(m, text) for m, text in zip(sums, texts, strict=True) if m and not m.bare and not m.measure]
    coins = Counter(coin_key(money.terms[0].coin) for money, _ in named)
    if not coins:
        return Coinage((Coin("", 1, form="#"),))
    key, count = coins.most_common(1)[0]
    read = {known: sum(all(known.coin(t.coin) for t in money.terms) for money, _ in named) for known in KNOWN}
    best = max(KNOWN, key=read.__getitem__)
    # A lone c may be credits, and a lone £ has a hundred pence.
    if (read[best] > count or best.coin(key)) and set(coins) not in ({"c"}, {"d"}, {"l"}, {"£"}):
        return best
    spellings = Counter(money.terms[0].coin for money, _ in named if coin_key(money.terms[0].coin) == key)
    name = min(spellings, key=len)
    written = next((text for money, text in named if money.terms[0].coin == name and name in text), f"1 {name}")
    form = "@#" if written.startswith(name) else "# @" if f" {name}" in written else "#@"
    return Coinage((Coin(name, 1, tuple(spellings), form),))


def _counted(name: str, found: _Found, units: Sequence[str], given: Coinage | None, unit: str) -> PriceList:
    entries, warnings = found.entries, found.warnings
    written = [read_sum(entry.price) for entry in entries]
    sums = [money and _in(money, coin) for money, coin in zip(written, units, strict=True)]
    numbers = [term.number for money in sums if money for term in money.terms]
    mark = decimal_mark(numbers)
    coinage = given or _coinage(sums, [entry.price for entry in entries])
    if unit and not coinage.coin(unit):
        known = suggest(unit, (coin.name for coin in coinage.coins))
        raise HandbillError(Mistake("--unit", f"the list has no coin called {quoted(unit)}. {known}"))
    if len(coinage.coins) == 1 and (parts := {amount(number, mark).denominator for number in numbers} - {1}):
        hundredths = next((size for size in (100, 1000) if not size % math.lcm(*parts)), 10_000)
        coinage = Coinage((replace(coinage.coins[0], worth=hundredths),))
    coinage = replace(coinage, comma=mark == ",")

    used = Counter(coin for money in sums if money and (coin := coinage.coin(money.terms[0].coin)))
    usual = used.most_common(1)[0][0] if used else coinage.coins[0]
    if usual.name and (
        bare := [
            entry for entry, money in zip(entries, sums, strict=True) if money and money.bare and entry.price != "0"
        ]
    ):
        what = (
            f"{quoted(bare[0].price)} names no coin, so bare numbers count as {usual.name}. If not, give --unit COIN."
        )
        warnings.append(f"{bare[0].where}: {what}")
    goods = []
    for entry, as_written, money in zip(entries, written, sums, strict=True):
        exact = money and worth(_in(money, usual.name), coinage, mark)
        price = entry.price
        if money and as_written and as_written.bare and not money.bare:
            term = money.terms[0]
            coin = coinage.coin(term.coin) or Coin(term.coin, 0)
            price = coin.counted(1 if term.number == "1" else term.number) + money.rate
        if money:
            warnings += (f"{entry.where}: {doubt}" for doubt in _doubts(entry, money, exact, mark))
        goods.append(Priced(entry, price, None if exact is None else math.ceil(exact), money.rate if money else ""))
    strange = [
        each for each, money in zip(goods, sums, strict=True) if money and each.value is None and not money.measure
    ]
    if strange:
        more = f" and {len(strange) - 1} more like it" if len(strange) > 1 else ""
        advice = 'If it is money, give every coin’s worth, like --coins "crown=240,shilling=12,penny=1".'
        what = f"{quoted(strange[0].price)}{more} will print as written, and no news will move it. {advice}"
        warnings.insert(0, f"{strange[0].entry.where}: {what}")
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS - 1 :] = [f"{name}: there are {len(warnings) - MOST_WARNINGS + 1} more warnings."]
    return PriceList(found.title, tuple(goods), coinage, tuple(warnings))


def _in(money: Sum, coin: str) -> Sum:
    return money._replace(terms=(money.terms[0]._replace(coin=coin),)) if money.bare else money


def _doubts(entry: Entry, money: Sum, exact: Fraction | None, mark: str) -> Iterator[str]:
    if exact == 0:
        yield f"{quoted(entry.name.text)} costs {entry.price}. If it is not free, mend its price."
    elif exact and exact.denominator > 1:
        yield f"{quoted(entry.price)} holds part of the smallest coin. It prints as written, and counts as rounded up."
    for number in (term.number for term in money.terms if doubtful(term.number)):
        # 1,500 is how most lists write it, so it is in doubt only beside decimal commas.
        if (mark == "," and "," in number) or (not mark and "." in number):
            plain, taken = re.sub(r"\D", "", number), amount(number, mark)
            other = (
                plain if taken != int(plain) else number.rstrip("0").rstrip(".") if number[-1] == "0" else f"{number}0"
            )
            yield f"read {number} as {float(taken):g}. If that is wrong, write it {other}."
