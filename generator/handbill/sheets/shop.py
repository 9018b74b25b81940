"""Market day: six dice, six columns, and the search for one thing worth buying."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from handbill import content
from handbill.dice import Dice
from handbill.options import Flag, Number, SheetOptions, Text
from handbill.sheets import _prices
from handbill.sheets._columns import Column, Placed, Result, examples
from handbill.sheets._money import in_coins, scaled, value_of
from handbill.sheets._sheet import Secret, Sheet

HANDED_OUT = 10  # of each: quirks, rumours and favours
BUILDS = ("slight", "average", "burly")
TRUTHS = ("true", "true", "half true", "false")
RECKONED = ("2 cp", "5 cp", "1 sp", "2 sp", "5 sp", "1 gp", "5 gp")


@dataclass(frozen=True)
class Options(SheetOptions):
    harsh: Annotated[bool, Flag("Use the harsh chart: up to a week’s wait, four times the price, or no sale.")] = False
    town: Annotated[str, Text("Where the market is held.", metavar="NAME")] = ""
    hours: Annotated[int, Number("How many hours the market is open each day.", 4, 16)] = 12


@dataclass(frozen=True)
class Offer(Result):
    times: Fraction | None  # the list price, in the Price column
    fits: tuple[str, ...]  # builds, in the Fit column
    refuses: bool


@dataclass(frozen=True)
class Example:
    shopper: str
    build: str
    item: _prices.Item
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
    groups: tuple[_prices.Group, ...]
    items: tuple[_prices.Item, ...]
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
        tag=f"×{_prices.in_quarters(times)}" if times else "",
        brings=row.get("brings", ""),
        times=times,
        fits=tuple(row.get("fits", ())),
        refuses=row.get("refuses", False),
    )


def _chart(harsh: bool) -> dict[str, Column[Offer]]:
    columns = content.load("shop")["harsh" if harsh else "kind"]
    return {name: Column(name, tuple(map(_offer, rows))) for name, rows in columns.items()}


def _example(chart: Mapping[str, Column[Offer]], harsh: bool, dice: Dice) -> Example:
    """A search that ends in a sale, of something worn and not at list price, so that it shows every rule."""
    shopper = dice.pick(content.load("shop")["shoppers"])
    item = dice.pick([item for item in _prices.items() if item.worn])
    build, hours = dice.pick(BUILDS), dice.d(4)
    throws = examples(list(chart.values()), chart[dice.pick(("Quality", "Look"))], dice.stream("throw"))
    while True:
        placed = next(throws)
        offers = {die.column: die.result for die in placed}
        fits = build in offers["Fit"].fits
        times = offers["Price"].times or Fraction(1)
        if (fits or not harsh) and not offers["Seller"].refuses and times != 1:
            break
    brings = [offer.brings for offer in offers.values() if offer.brings] + ([] if fits else ["quirk"])
    paid = in_coins(scaled(item.value, times))
    return Example(shopper, build, item, hours, placed, fits, paid, tuple(brings))


def _reckoner(price: Column[Offer]) -> tuple[Reckoning, ...]:
    awkward = {offer.tag: offer.times for offer in price.results if offer.times and offer.times.denominator > 1}
    return tuple(
        Reckoning(tag, tuple(in_coins(scaled(value_of(listed), times)) for listed in RECKONED))
        for tag, times in {"List": Fraction(1), **awkward}.items()
    )


def _deck(name: str, dice: Dice) -> Iterator[str]:
    return dice.stream(name).deck(content.load("shop")[name])


def _sellers(roles: Column[Offer], dice: Dice) -> tuple[Seller, ...]:
    names, bynames, manners, secrets = (_deck(name, dice) for name in ("names", "bynames", "manners", "secrets"))
    return tuple(
        Seller(role.name, f"{next(names)} {next(bynames)}", next(manners), next(secrets)) for role in roles.results
    )


def _hand(name: str, sellers: tuple[Seller, ...], dice: Dice) -> tuple[str, ...]:
    """Talk is of this market's own sellers, so that one stall leads to another."""
    lines, about = _deck(name, dice), dice.stream(name, "about").deck(sellers)
    return tuple(next(lines).format(seller=next(about).name) for _ in range(HANDED_OUT))


def roll(options: Options, dice: Dice) -> Market:
    chart = _chart(options.harsh)
    sellers = _sellers(chart["Seller"], dice)
    truths = dice.stream("truths").deck(TRUTHS)
    return Market(
        town=options.town,
        harsh=options.harsh,
        hours=options.hours,
        columns=tuple(chart.values()),
        example=_example(chart, options.harsh, dice.stream("example")),
        groups=_prices.groups(),
        items=_prices.items(),
        reckoner=_reckoner(chart["Price"]),
        sellers=sellers,
        quirks=_hand("quirks", sellers, dice),
        rumours=tuple(Rumour(text, next(truths)) for text in _hand("rumours", sellers, dice)),
        favours=_hand("favours", sellers, dice),
    )


SHEET = Sheet(
    name="shop",
    title="Market Day",
    summary="A six-dice game of finding things in a market, with a price list and the GM’s sellers.",
    example="--seed fair --town Eelmarket --hours 10",
    credit="After a mechanic by Telecanter",
    options=Options,
    roll=roll,
)
