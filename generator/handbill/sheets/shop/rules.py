"""Market day: six dice, six columns, and the search for one thing worth buying."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Annotated, Any

from handbill.errors import quoted
from handbill.inputs.secrecy.marks import open_part
from handbill.kit.dice import Dice
from handbill.kit.editable import AS_BUILT_IN, WORDS, Editable
from handbill.kit.money import STANDARD, Coin, Coinage, scaled
from handbill.kit.options import Choice, Flag, Kind, Number, Several, Text
from handbill.kit.sheet import GM, PLAYERS, TOWN, Secret, Sheet, plain
from handbill.kit.tables import TableFile, filled
from handbill.shared_rules.six_dice import Column, Placed, Result, examples
from handbill.shared_rules.wares import Item, ListFile, ListOptions, PriceFile, Wares, built_in, in_quarters
from handbill.world import people
from handbill.world.change_options import RENAMES
from handbill.world.register import Register
from handbill.world.tables import PEOPLE

TABLES = TableFile.beside(__file__)
HANDED_OUT = 10  # of each: quirks, rumours and favours
BUILDS = ("slight", "average", "burly")
TRUTHS = ("true", "true", "half true", "false")
RECKONED = (2, 5, 10, 20, 50, 100, 500)  # in the smallest coin
SHORT_NAME = 24  # letters: what the example has room for


@dataclass(frozen=True)
class Options(ListOptions):
    harsh: Annotated[bool, Flag("Use the harsh chart: up to a week’s wait, four times the price, or no sale.")] = False
    town: Annotated[str, Text("Where the market is held. Each town has its own sellers.", metavar="NAME")] = ""
    hours: Annotated[int, Number("How many hours the market is open each day.", 4, 16)] = 12
    prices: Annotated[PriceFile | None, ListFile("Your own price list, in place of the built-in one.")] = None
    rename: Annotated[tuple[tuple[str, str], ...], RENAMES] = ()

    def price_file(self) -> PriceFile | None:
        return self.prices


@dataclass(frozen=True)
class Offer(Result):
    times: Fraction | None  # the list price, in the Price column
    fits: tuple[str, ...]  # builds, in the Fit column
    refuses: bool


@dataclass(frozen=True)
class Example:
    shopper: str
    build: str
    item: Item
    hours: int
    dice: tuple[Placed[Offer], ...]
    fits: bool
    paid: str
    brings: tuple[str, ...]


@dataclass(frozen=True)
class Reckoning:
    tag: str
    prices: tuple[str, ...]


@dataclass(frozen=True)
class Seller:
    role: str
    name: str
    manner: str
    secret: str


@dataclass(frozen=True)
class Rumour:
    text: str
    truth: str


@dataclass(frozen=True)
class Market:
    town: str
    harsh: bool
    hours: int
    columns: tuple[Column[Offer], ...]
    example: Example
    wares: Wares
    reckoner: tuple[Reckoning, ...]  # the list prices, then what each awkward fraction makes of them
    sellers: Secret[tuple[Seller, ...]]
    quirks: Secret[tuple[str, ...]]
    rumours: Secret[tuple[Rumour, ...]]
    favours: Secret[tuple[str, ...]]


def _offer(row: Mapping[str, Any]) -> Offer:
    times = Fraction(row["times"]) if "times" in row else None
    return Offer(
        name=row["name"],
        detail=row["detail"],
        tag=f"×{in_quarters(times)}" if times else "",
        brings=row.get("brings", ""),
        times=times,
        fits=tuple(row.get("fits", ())),
        refuses=row.get("refuses", False),
    )


def _chart(harsh: bool) -> dict[str, Column[Offer]]:
    columns = TABLES.load()["harsh" if harsh else "kind"]
    return {name: Column(name, tuple(map(_offer, rows))) for name, rows in columns.items()}


def _sought(wares: Wares, dice: Dice) -> Item:
    """Something worn, if the list marks any, and failing that some gear."""
    priced = [item for item in wares.items if item.value and not item.rate and not item.secret]
    priced = priced or list(built_in(wares.coinage, everyday=True).items)
    priced = [item._replace(name=open_part(item.name)) for item in priced]
    short = [item for item in priced if len(item.name) <= SHORT_NAME] or [min(priced, key=lambda x: len(x.name))]
    return dice.pick([item for item in short if item.worn] or short)


def _example(chart: Mapping[str, Column[Offer]], wares: Wares, harsh: bool, dice: Dice) -> Example:
    """A search that ends in a sale, of something worn and not at list price, so that it shows every rule."""
    shopper = dice.pick(TABLES.load()["shoppers"])
    item = _sought(wares, dice)
    build, hours = dice.pick(BUILDS), dice.d(4)
    throws = examples(list(chart.values()), chart[dice.pick(("Quality", "Look"))], dice.stream("throw"))
    for placed in islice(throws, 200):  # the user's own chart may never allow such a sale
        offers = {die.column: die.result for die in placed}
        fits = build in offers["Fit"].fits or not item.worn
        times = offers["Price"].times or Fraction(1)
        if (fits or not harsh) and not offers["Seller"].refuses and times != 1:
            break
    brings = [offer.brings for offer in offers.values() if offer.brings] + ([] if fits else ["quirk"])
    paid = wares.coinage.spell(scaled(item.value or 0, times))
    return Example(shopper, build, item, hours, placed, fits, paid, tuple(brings))


def _reckoner(price: Column[Offer], coinage: Coinage) -> tuple[Reckoning, ...]:
    awkward = {offer.tag: offer.times for offer in price.results if offer.times and offer.times.denominator > 1}
    return tuple(
        Reckoning(tag, tuple(coinage.spell(scaled(listed, times)) for listed in RECKONED))
        for tag, times in {"List": Fraction(1), **awkward}.items()
    )


def _deck(name: str, gold: Coin, dice: Dice) -> Iterator[str]:
    """Debts and rewards are in the list's dearest coin."""
    for line in dice.stream(name).deck(TABLES.load()[name]):
        yield re.sub(r"(\d+) gp", lambda owed: gold.counted(int(owed[1])), line)


def _sellers(roles: Column[Offer], gold: Coin, register: Register, dice: Dice) -> tuple[Seller, ...]:
    names, manners, secrets = (
        map(register.now, people.names(dice)),
        _deck("manners", gold, dice),
        _deck("secrets", gold, dice),
    )
    return tuple(Seller(role.name, next(names), next(manners), next(secrets)) for role in roles.results)


def sellers_in(town: str, renames: Sequence[tuple[str, str]], dice: Dice) -> tuple[Seller, ...]:
    """By the town's id."""
    return _sellers(
        _chart(False)["Seller"], STANDARD.change[0], Register.of_renames(renames), people.market_dice(dice, town)
    )


def _hand(name: str, sellers: tuple[Seller, ...], gold: Coin, dice: Dice) -> tuple[str, ...]:
    """Talk is of this market's own sellers, so that one stall leads to another."""
    lines, about = _deck(name, gold, dice), dice.stream(name, "about").deck(sellers)
    return tuple(filled(next(lines), seller=next(about).name) for _ in range(HANDED_OUT))


def roll(options: Options, dice: Dice, sellers_last: bool = True) -> Market:
    register = Register.of_renames(options.rename)
    lasting = people.market_dice(dice, register.look_up(options.town) or options.town) if sellers_last else dice
    chart, wares = _chart(options.harsh), options.wares(everyday=True)
    gold = wares.coinage.change[0] if wares.coinage.change[0].name else Coin("coins", 1)
    sellers = _sellers(chart["Seller"], gold, register, lasting)
    truths = dice.stream("truths").deck(TRUTHS)
    return Market(
        town=register.now(options.town),
        harsh=options.harsh,
        hours=options.hours,
        columns=tuple(chart.values()),
        example=_example(chart, wares, options.harsh, dice.stream("example")),
        wares=wares,
        reckoner=_reckoner(chart["Price"], wares.coinage),
        sellers=sellers,
        quirks=_hand("quirks", sellers, gold, dice),
        rumours=tuple(Rumour(text, next(truths)) for text in _hand("rumours", sellers, gold, dice)),
        favours=_hand("favours", sellers, gold, dice),
    )


def as_json(market: Market) -> dict[str, Any]:
    data: dict[str, Any] = plain(market)
    del data["wares"]
    data["example"]["item"] = market.example.item.as_json()
    return data | market.wares.as_json()


class _Yes(Kind):
    def read(self, value: object) -> bool:
        return Choice("", "yes", "no").read(value) == "yes"

    def show(self, value: bool) -> str:
        return "yes"


class _Times(Kind):
    def read(self, value: object) -> str:
        typed = str(value).lstrip("×x")
        if (
            not re.fullmatch(r"[0-9]{1,2}(/[124]|\.[0-9]{1,2})?", typed)
            or Fraction(typed) * 4 % 1
            or not Fraction(typed)
        ):
            raise ValueError(f"cannot multiply a price by {quoted(value)}. Give it in quarters, as in 2, 1.5 or 0.75.")
        return typed

    def show(self, value: str) -> str:
        return f"{float(Fraction(value)):g}"  # a spreadsheet would take 3/4 for a date


_OFFER: dict[str, Kind] = {"Name": WORDS, "Detail": WORDS, "Brings": AS_BUILT_IN}

SHEET = Sheet(
    name="shop",
    title="Market Day",
    summary="A six-dice game of finding things in a market, with a price list and the GM’s sellers.",
    example="--seed fair --town Eelmarket --hours 10",
    credit="After a mechanic by Telecanter",
    use=TOWN,
    list_pages={PLAYERS: 1, GM: 1},
    options=Options,
    roll=roll,
    earlier_rolls=(partial(roll, sellers_last=False),),
    unpinned_revision=2,
    as_json=as_json,
    editable=(
        *(
            Editable(
                TABLES,
                f"kind|harsh.{column}",
                _OFFER | more,
                dict.fromkeys(("Brings", "Fits", "Refuses")),
                exact=True,
                note="Worst first.",
            )
            for column, more in (
                ("Fit", {"Fits": Several("", Choice("", *BUILDS))}),
                ("Quality|Look|Wait", {}),
                ("Seller", {"Refuses": _Yes("")}),
                ("Price", {"Times": _Times("")}),
            )
        ),
        Editable(TABLES, "shoppers"),
        Editable(PEOPLE, "names|bynames"),
        Editable(TABLES, "manners|secrets|quirks"),
        Editable(TABLES, "rumours|favours", note="{seller} stands for one of the market’s sellers."),
    ),
)
