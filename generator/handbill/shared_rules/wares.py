"""The wares of a market: the built-in list or the user's own, in groups, with the options that bring one."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from handbill.errors import Mistake, Mistakes, quoted
from handbill.inputs.formats.blocks import Span
from handbill.inputs.formats.containers import Source, load
from handbill.kit.money import STANDARD, Coinage
from handbill.kit.options import Kind, SheetOptions, read_list, read_text
from handbill.kit.tables import TableFile

if TYPE_CHECKING:
    from handbill.inputs.prices.reading import Priced, PriceList

WARE_TABLES = TableFile.beside(__file__, "wares")
SIZES = ("hamlet", "village", "town", "city")
STOCK, WORN = "Sold in", "Worn"  # columns that are obeyed rather than printed
_RARITIES = ("c common", "u uncommon", "r rare", "e v l vr exotic epic very-rare legendary artifact unique")
_RARITY = {word.replace("-", " "): size for words, size in zip(_RARITIES, SIZES, strict=True) for word in words.split()}
_QUARTERS = {Fraction(0): "", Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}
_SHORT = 12  # letters: a longer cell goes under the name, rather than in a column
_MOST_COLUMNS = 3


class Item(NamedTuple):
    name: str
    group: str
    price: str
    value: int | None  # in the smallest coin; none if the price is not a sum of money
    weight: str = ""
    worn: bool = False  # else it is gear
    stock: str = SIZES[0]  # the smallest place that sells it
    under: str = ""  # a subheading
    details: tuple[tuple[str, str], ...] = ()  # the user's other columns
    spans: tuple[Span, ...] = ()  # the name, if it has bold or italics
    rate: str = ""  # the end of the price, such as `/day`
    was: str = ""  # the usual price, if news has changed it
    secret: bool = False  # whether the players' list lacks it, so that nothing they see may depend on it

    def as_json(self) -> dict[str, Any]:
        kept = {key: value for key, value in self._asdict().items() if key not in ("spans", "rate", "secret")}
        return kept | {"details": self.labelled()}

    def labelled(self) -> dict[str, str]:
        """The details, each under a label of its own."""
        cells: dict[str, str] = {}
        for label, text in self.details:
            cells[label or "Notes"] = ", ".join(filter(None, [cells.get(label or "Notes"), text]))
        return cells


class Group(NamedTuple):
    name: str
    pictogram: str
    note: str
    items: tuple[Item, ...]
    columns: tuple[str, ...]  # the details that are short enough for a column


@dataclass(frozen=True)
class Wares:
    items: tuple[Item, ...]
    coinage: Coinage
    measure: str  # what bare weights are in
    own: bool = False  # whether it is the user's list
    title: str = ""
    notes: tuple[tuple[str, str], ...] = ()  # by group

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        sorted_out: dict[str, list[Item]] = {}
        for item in self.items:
            sorted_out.setdefault(item.group, []).append(item)
        notes = dict(self.notes)
        wordy = {label for item in self.items for label, text in item.labelled().items() if len(text) > _SHORT}
        return tuple(
            Group(name, sign_of(name), notes.get(name, ""), tuple(items), _short_columns(items, wordy))
            for name, items in sorted_out.items()
        )

    @property
    def even(self) -> bool:
        """Whether it falls into many short groups of much the same length, with few words to a row."""
        counts = [len(group.items) for group in self.groups]
        wordy = any(x.details or x.under or len(x.name) > 22 or len(x.price + x.weight) > 20 for x in self.items)
        named = all(0 < len(group.name) <= 16 and not group.note for group in self.groups)
        return named and not wordy and len(counts) >= 6 and max(counts) <= min(16, 2 * min(counts))

    def as_json(self) -> dict[str, Any]:
        return {
            "coins": {coin.name: coin.worth for coin in self.coinage.change},
            "groups": [{"name": group.name, "note": group.note} for group in self.groups],
            "items": [item.as_json() for item in self.items],
        }


def sign_of(group: str) -> str:
    signs = WARE_TABLES.load()["signs"]
    words = re.findall(r"\w+", group.casefold())
    fitting = (sign["pictogram"] for word in words for sign in signs if word.startswith(tuple(sign["words"].split())))
    return str(next(fitting, "scales"))


def _short_columns(items: Sequence[Item], wordy: set[str]) -> tuple[str, ...]:
    labels = dict.fromkeys(label for item in items for label in item.labelled())
    return tuple(label for label in labels if label not in wordy and len(label) <= _SHORT)[:_MOST_COLUMNS]


def in_quarters(number: Fraction) -> str:
    """As a stallholder would chalk it: `1½`."""
    whole, part = divmod(number, 1)
    return f"{whole or ''}{_QUARTERS[part]}" if part in _QUARTERS else f"{float(number):g}"


def built_in(coinage: Coinage | None = None, *, everyday: bool = False) -> Wares:
    """In another coinage, its smallest coin stands for a copper."""
    from handbill.inputs.prices.sums import value_of

    coinage, items = coinage or STANDARD, []
    for row in WARE_TABLES.load()["items"]:
        if row.get("everyday") or not everyday:
            value, weight = value_of(row["price"]), in_quarters(Fraction(row.get("pounds", 0)))
            price = coinage.spell(value)
            items.append(Item(row["name"], row["group"], price, value, weight, row.get("worn", False), row["stock"]))
    if not everyday:
        groups = list(dict.fromkeys(item.group for item in items))
        items.sort(key=lambda item: (groups.index(item.group), item.name))
    return Wares(tuple(items), coinage, "lb")


def _users(listed: "PriceList") -> Wares:
    entries = [each.entry for each in listed.goods]
    measures = {entry.measure for entry in entries if entry.weight}
    measure = measures.pop() if len(measures) == 1 else ""
    values = sorted(each.value for each in listed.goods if each.value is not None and not each.entry.secret)
    spelt: dict[str, str] = {}  # Tools and tools are one group
    groups = {name: spelt.setdefault(name.casefold().rstrip("."), name) for name in (entry.group for entry in entries)}
    items = tuple(_item(each, values, measure)._replace(group=groups[each.entry.group]) for each in listed.goods)
    notes = tuple(dict.fromkeys((groups[entry.group], entry.note) for entry in entries if entry.note))
    joined = {group: " ".join(note for name, note in notes if name == group) for group, _ in notes}
    return Wares(items, listed.coinage, measure, True, listed.title, tuple(joined.items()))


def _item(priced: "Priced", values: Sequence[int], measure: str) -> Item:
    """Where the list gives neither a place nor a rarity, each size of place adds a dearer quarter of it."""
    entry, value = priced.entry, priced.value
    cheaper = 0 if value is None else bisect_left(values, value, hi=max(0, len(values) - 1))
    stock = SIZES[cheaper * len(SIZES) // max(1, len(values))]
    told, worn, details = "", False, []
    for label, text in entry.details:
        heading, word = label.casefold(), text.casefold()
        if heading in (STOCK.casefold(), "stock") and word in SIZES:
            told = word
        elif heading == WORN.casefold() and word in ("yes", "no", "true", "false", "y", "n", "x"):
            worn = word in ("yes", "true", "y", "x")
        else:
            details.append((label, text))
            if re.search(r"rarity|avail|c/u/r", heading):
                stock = _RARITY.get(word, stock)
    weight = f"{entry.weight} {entry.measure}".strip() if entry.weight and not measure else entry.weight
    spans = entry.name.spans if any(span.bold or span.italic for span in entry.name.spans) else ()
    about = (weight, worn, told or stock, entry.under, tuple(details), spans, priced.rate)
    return Item(entry.name.text, entry.group, priced.price, value, *about, secret=entry.secret)


@dataclass(frozen=True)
class PriceFile:
    source: Source


class ListFile(Kind):
    metavar = "FILE"

    def __init__(self, help: str, *, positional: bool = False) -> None:
        super().__init__(help, metavar="[FILE]" if positional else "")
        self.positional = positional

    def read(self, value: object) -> PriceFile:
        paths = list(value) if isinstance(value, list | tuple) else [value]
        if len(paths) != 1:
            raise ValueError(
                f"found {len(paths)} price lists. Give one file, with quotes round a name that has spaces."
            )
        return paths[0] if isinstance(paths[0], PriceFile) else PriceFile(load(str(paths[0])))

    def show(self, value: PriceFile | None) -> str:
        return value.source.name if value else ""


class Coins(Kind):
    metavar = "COIN=WORTH,..."
    repeats = True

    def read(self, value: object) -> Coinage:
        from handbill.inputs.prices.sums import read_coinage

        if isinstance(value, dict):
            value = [f"{name}={worth}" for name, worth in value.items()]
        typed = value if isinstance(value, str) else ",".join(map(str, read_list(value)))
        return value if isinstance(value, Coinage) else read_coinage(read_text(typed))

    def show(self, value: Coinage | None) -> str:
        return ",".join(f"{'/'.join([c.name, *c.also])}={c.worth}" for c in value.coins) if value else ""


class CoinName(Kind):
    metavar = "COIN"

    def read(self, value: object) -> str:
        name = read_text(value, 20)
        if re.search(r"[\d#@]", name):
            raise ValueError(f"{quoted(name)} is not a coin’s name. Give only the name, such as gp.")
        return name


@dataclass(frozen=True)
class ListOptions(SheetOptions):
    """What a sheet with a price list declares, beside the option that names the file."""

    coins: Annotated[Coinage | None, Coins("Your own coinage, such as crown=240,shilling=12,penny=1.")] = None
    unit: Annotated[str, CoinName("The coin that bare numbers in your list count, such as sp.")] = ""

    def price_file(self) -> PriceFile | None:
        raise NotImplementedError

    @cached_property
    def listed(self) -> "PriceList | None":
        if not (file := self.price_file()):
            return None
        from handbill.inputs.prices import reading

        return reading.read(file.source, self.coins, self.unit)

    def wares(self, *, everyday: bool = False) -> Wares:
        return _users(self.listed) if self.listed else built_in(self.coins, everyday=everyday)

    def mistakes(self) -> Iterator[Mistake]:
        mistakes = Mistakes()
        with mistakes.at():
            if not self.listed and self.unit:
                mistakes.append(Mistake("--unit", "it is for a price list of your own. Give one, or use --coins."))
        yield from mistakes

    def warnings(self) -> Iterator[str]:
        yield from self.listed.warnings if self.listed else ()
