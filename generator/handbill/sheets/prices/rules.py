"""A price list by material, with the news that moves it and what a place of its size has in stock."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from handbill.errors import Mistake, quoted, suggest
from handbill.inputs.formats import grids_out
from handbill.inputs.formats.grids_out import literal
from handbill.inputs.secrecy.marks import marked, open_part
from handbill.kit.dice import Dice
from handbill.kit.editable import WORDS, Editable
from handbill.kit.money import scaled
from handbill.kit.options import Choice, Kind, Number, Pairs, PlaceName, read_text
from handbill.kit.sheet import PLAYERS, TOWN, Secret, Sheet, plain
from handbill.shared_rules.wares import (
    SIZES,
    STOCK,
    WARE_TABLES,
    WORN,
    Item,
    ListFile,
    ListOptions,
    PriceFile,
    Wares,
    sign_of,
)

USUAL_NEWS = 3  # with the built-in list, and no event given
MOST_NEWS = 6
EVERYTHING = ("all", "everything")


class Change(NamedTuple):
    percent: Fraction
    words: str  # the user's own news


class Changes(Kind):
    def read(self, value: object) -> Change:
        if isinstance(value, Change):
            return value
        typed, _, words = read_text(value).partition(":")
        found = re.fullmatch(r"([-+−–x×*]) ?([0-9]{1,4}(?:\.[0-9]{1,2})?) ?(%?)", typed.strip())
        if not found or (found[1] in "x×*") == bool(found[3]):
            raise ValueError(f"cannot tell what {quoted(typed.strip())} does to a price. Write +50%, -25% or x2.")
        number = Fraction(found[2])
        percent = number if found[1] == "+" else -number if found[3] else (number - 1) * 100
        if percent <= -100 or not percent:
            does = "makes things free" if percent else "changes nothing"
            raise ValueError(f"{quoted(typed.strip())} {does}. Give a rise, or a fall of less than 100%.")
        return Change(percent, words.strip())

    def show(self, value: Change) -> str:
        return f"{float(value.percent):+g}%" + (f":{value.words}" if value.words else "")


@dataclass(frozen=True)
class Options(ListOptions):
    files: Annotated[
        PriceFile | None,
        ListFile(
            "Your own list: CSV, xlsx, ods, Markdown, JSON or pasted text, or - for standard input.", positional=True
        ),
    ] = None
    event: Annotated[
        tuple[tuple[str, Change], ...],
        Pairs(
            'Move a group’s prices: cloth=+50%, or with your own news, "food=-25%:The siege is lifted".',
            Changes(""),
            most=12,
            metavar="GROUP=+N%,...",
        ),
    ] = ()
    news: Annotated[
        int | None,
        Number(f"How many events the seed rolls: {USUAL_NEWS}, or none with a FILE or --event.", 0, MOST_NEWS),
    ] = None
    size: Annotated[str, Choice("List only what a place of this size has in stock.", *SIZES)] = ""
    town: Annotated[str, PlaceName("Where these prices are asked.")] = ""

    def price_file(self) -> PriceFile | None:
        return self.files

    def mistakes(self) -> Iterator[Mistake]:
        if unread := list(super().mistakes()):
            yield from unread
            return
        wares = self.wares()
        for name, _ in self.event:
            withheld = self.files and self.files.source.for_players  # the GM's list has been checked already
            if not withheld and not _goods_called(name, wares.items)[1]:
                known = [group.name for group in wares.groups[:30] if group.name] + [EVERYTHING[0]]
                yield Mistake("--event", f"no group or goods are called {quoted(name)}. {suggest(name, known)}")
        if not any(_stocked(item, self.size) for item in wares.items):
            yield Mistake("--size", f"a {self.size} sells nothing on this list. Choose a larger place.")

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        items = self.wares().items if self.files else ()
        if lacking := sum(not _stocked(item, self.size) for item in items):
            yield f"a {self.size} lacks {lacking} of the {len(items)} items. With --for gm, they are listed at the end."
        for name, _ in self.event if items else ():
            if fixed := [items[at] for at in _goods_called(name, items)[1] if items[at].value is None]:
                more = f" and {len(fixed) - 1} more" if len(fixed) > 1 else ""
                yield f"the event leaves {quoted(fixed[0].name)}{more} as written, with no sum of money to change."


@dataclass(frozen=True)
class Event:
    goods: str
    pictogram: str
    percent: Fraction
    headline: str
    text: str
    truth: Secret[str]


@dataclass(frozen=True)
class Prices:
    town: str
    size: str
    news: tuple[Event, ...]
    wares: Wares
    risen: frozenset[Item]  # of those that have changed
    to_edit: Wares  # without the news that nobody asked for
    lacking: int
    elsewhere: Secret[tuple[Item, ...]]  # what only a larger place sells


def _stocked(item: Item, size: str) -> bool:
    return not size or SIZES.index(item.stock) <= SIZES.index(size)


def _key(words: str) -> str:
    """Alike for `Glass & Clay` and `glass and clay`, for `Animals` and `animal`, and for both spellings of armour."""
    found = re.findall(r"\w+", words.casefold().replace("armour", "armor"))
    return " ".join(word.removesuffix("s") for word in found if word != "and")


def _goods_called(name: str, items: Sequence[Item]) -> tuple[str, list[int]]:
    """What the news calls them, and where they are: a group, or a word of one, a material, or a word of their names."""
    if name.casefold() in EVERYTHING:
        return "Everything", list(range(len(items)))
    key, groups = _key(name), dict.fromkeys(item.group for item in items)
    named = [group for group in groups if _key(group) == key] or [g for g in groups if f" {key} " in f" {_key(g)} "]
    if key and named:
        return named[0] if len(named) == 1 else name.capitalize(), [
            at for at, x in enumerate(items) if x.group in named
        ]
    kinds = ([item.under, *(open_part(text) for _, text in item.details)] for item in items)
    found = [at for at, words in enumerate(kinds) if key in map(_key, words)]
    found = found or [
        at for at, item in enumerate(items) if f" {key} " in f" {_key(open_part(item.name) or item.name)} "
    ]
    return name[:1].upper() + name[1:], found if key else []


def _story(goods: str, percent: Fraction | None, told: Sequence[Event], dice: Dice) -> Event:
    """News of these very goods if there is any, and of a rise or a fall as `percent` needs."""
    rows = WARE_TABLES.load()["news"]
    rows = [row for row in rows if not percent or (row["percent"] > 0) == (percent > 0)] or rows
    fresh = [row for row in rows if row["headline"] not in (event.headline for event in told)]
    own = [row for row in fresh if row["group"] and _key(row["group"]) == _key(goods)]
    general = [row for row in fresh if not row["group"]] or [row for row in rows if not row["group"]]
    row: Mapping[str, Any] = dice.stream("story", _key(goods)).pick(own or general or rows)
    return Event(goods, sign_of(goods), percent or Fraction(row["percent"]), row["headline"], row["text"], row["truth"])


def _moved(wares: Wares, events: Sequence[tuple[Event, list[int]]]) -> tuple[Item, ...]:
    """Events on the same goods multiply, and the price is rounded once."""
    times: dict[int, Fraction] = {}
    for event, places in events:
        for at in places:
            times[at] = times.get(at, Fraction(1)) * (1 + event.percent / 100)
    items = list(wares.items)
    for at, item in enumerate(items):
        if at in times and item.value and (value := scaled(item.value, times[at])) != item.value:
            items[at] = item._replace(price=wares.coinage.spell(value) + item.rate, value=value, was=item.price)
    return tuple(items)


def roll(options: Options, dice: Dice) -> Prices:
    wares = options.wares()
    events: list[tuple[Event, list[int]]] = []
    secret_events: list[tuple[Event, list[int]]] = []  # kept apart, so that the players' news is the same without them
    for name, change in options.event:
        goods, places = _goods_called(name, wares.items)
        event = _story(goods, change.percent, [event for event, _ in events], dice)
        event = replace(event, headline="", text=change.words, truth="") if change.words else event
        if any(not wares.items[at].secret for at in places):
            events.append((event, places))
        elif places:
            secret_events.append((replace(event, goods=marked(goods)), places))

    asked = options.news is not None or options.event or wares.own
    touched = {wares.items[at].group for _, places in events if len(places) < len(wares.items) for at in places}
    known = [group for group in wares.groups if not all(item.secret for item in group.items)]
    calm = [g for g in known if g.name not in touched and any(item.value and not item.secret for item in g.items)]
    calm.sort(key=lambda group: dice.stream("news", _key(group.name)).below(1 << 32))
    for group in calm[: (options.news or 0) if asked else USUAL_NEWS]:
        goods = group.name or ("Sundries" if len(known) > 1 else "Everything")
        places = [at for at, item in enumerate(wares.items) if item.group == group.name]
        events.append((_story(goods, None, [event for event, _ in events], dice), places))

    def in_stock(items: Sequence[Item]) -> Wares:
        return replace(wares, items=tuple(item for item in items if _stocked(item, options.size)))

    events += secret_events
    items = _moved(wares, events)
    elsewhere = tuple(item for item in items if not _stocked(item, options.size))
    return Prices(
        town=options.town,
        size=options.size,
        news=tuple(event for event, _ in events),
        wares=in_stock(items),
        risen=frozenset(
            now for now, then in zip(items, wares.items, strict=True) if (now.value or 0) > (then.value or 0)
        ),
        to_edit=in_stock(items if asked else wares.items),
        lacking=len(elsewhere),
        elsewhere=elsewhere,
    )


def as_json(prices: Prices) -> dict[str, Any]:
    secret = {} if prices.elsewhere is None else {"elsewhere": [item.as_json() for item in prices.elsewhere]}
    return {"town": prices.town, "size": prices.size, "news": plain(prices.news), **prices.wares.as_json(), **secret}


def _grid(wares: Wares, items: Sequence[Item]) -> list[list[str]]:
    """A header and rows, with a row for each subheading, and without the columns that are empty."""
    weight = f"Weight ({wares.measure})" if wares.measure else "Weight"
    records, under = [], ""
    for item in items:
        if item.under not in ("", under):
            records.append({"Item": item.under})
        under = item.under
        record = {"Item": "~ " * bool(under) + item.name, "Price": item.price, weight: item.weight, "Group": item.group}
        record |= {STOCK: item.stock, WORN: "yes" * item.worn}
        record |= {f"Other {k}" if k in record else k: text for k, text in item.labelled().items()}
        records.append({label: marked(text) for label, text in record.items()} if item.secret else record)
    labels = dict.fromkeys(["Item", "Price", weight, "Group", *(label for record in records for label in record)])
    used = [label for label in labels if label == "Price" or any(record.get(label) for record in records)]
    return [used, *([record.get(label, "") for label in used] for record in records)]


def as_csv(prices: Prices) -> bytes:
    return grids_out.as_csv(_grid(prices.to_edit, prices.to_edit.items))


def as_markdown(prices: Prices) -> bytes:
    wares = prices.to_edit
    parts = [f"# {literal(wares.title)}"] if wares.title else []
    for group in wares.groups:
        rows = _grid(wares, [item._replace(group="") for item in group.items])
        parts += [f"## {literal(group.name)}".strip()] if group.name or len(wares.groups) > 1 else []
        parts += [literal(group.note), grids_out.markdown_table([list(map(literal, row)) for row in rows])]
    return grids_out.as_markdown(parts)


SHEET = Sheet(
    name="prices",
    title=lambda prices: prices.wares.title or ("Price List" if prices.wares.own else "Prices Current"),
    summary="A price list, built in or your own, with the news that moves it. The GM’s copy tells what is behind it.",
    example="--seed fair --town Eelmarket --size town --event cloth=+50% --news 2",
    credit="Handbill",
    use=TOWN,
    list_pages={PLAYERS: 1},
    options=Options,
    roll=roll,
    editions=(PLAYERS,),
    as_json=as_json,
    writers={"csv": as_csv, "md": as_markdown},
    editable=(
        Editable(
            WARE_TABLES,
            "news",
            {"Group": WORDS, "Percent": Number("", -99, 1000), **dict.fromkeys(("Headline", "Text", "Truth"), WORDS)},
            optional={"Group": ""},
            note="News with no Group suits any goods. For the items, use: handbill prices --format md",
        ),
    ),
)
