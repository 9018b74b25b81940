"""Sea trade: stake money on a voyage, wait for the ship, and roll once. Farther is riskier, and pays more."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from handbill.errors import quoted
from handbill.kit.dice import Dice
from handbill.kit.editable import OPTIONS, WORDS, Editable
from handbill.kit.options import NAME, Kind, Number, PlaceName, Several, SheetOptions, read_list
from handbill.kit.sheet import TOWN, Secret, Sheet
from handbill.kit.tables import TableFile, filled

TABLES = TableFile.beside(__file__)
SIDES = 20
HAULS = ("short", "medium", "long")
FORTUNES = ("lost", "poor", "fair", "good", "best")
EXAMPLE_STAKE = 200  # gp


class Stretch(NamedTuple):
    low: int
    high: int
    share: int  # per cent of the stake that comes back


class Route(Kind):
    """A haul's d20 table, as its five stretches."""

    metavar = "LOST,ROLLS:PERCENT,..."
    _STRETCH = re.compile(r"([0-9]{1,2})(?:[-–]([0-9]{1,2}))?(?:[:=]([0-9]{1,4})%?)?")
    _REMEDY = "Give the rolls for lost, poor, fair, good and best, like 1-3,4-7:75,8-14:125,15-19:150,20:300."

    def read(self, value: object) -> tuple[Stretch, ...]:
        parts = read_list(value)
        if len(parts) != len(FORTUNES):
            raise ValueError(f"a route has {len(FORTUNES)} stretches, and this has {len(parts)}. {self._REMEDY}")
        route: list[Stretch] = []
        for fortune, part in zip(FORTUNES, parts, strict=True):
            stretch = self._stretch(part, fortune)
            start = route[-1].high + 1 if route else 1
            if stretch.low != start:
                raise ValueError(
                    f"{fortune} starts at {stretch.low}. Start it at {start}, so each roll has one result."
                )
            if route and stretch.share < route[-1].share:
                raise ValueError(f"{fortune} pays less than the rolls below it. Give it {route[-1].share}% or more.")
            route.append(stretch)
        if route[-1].high != SIDES:
            raise ValueError(f"best ends at {route[-1].high}. End it at {SIDES}, the top of the die.")
        return tuple(route)

    def _stretch(self, part: object, fortune: str) -> Stretch:
        typed = "{}-{}:{}".format(*part) if isinstance(part, list | tuple) and len(part) == 3 else str(part)
        match = self._STRETCH.fullmatch("".join(typed.split()))
        if not match or (match[3] is None and fortune != "lost") or int(match[2] or match[1]) < int(match[1]):
            raise ValueError(f"cannot read {quoted(typed.strip())} as the {fortune} stretch. {self._REMEDY}")
        if fortune == "lost" and int(match[3] or 0):
            raise ValueError(f"a lost ship pays nothing. Leave the percentage off {quoted(typed.strip())}.")
        return Stretch(int(match[1]), int(match[2] or match[1]), int(match[3] or 0))

    def show(self, value: Sequence[Stretch]) -> str:
        rolls = (str(low) if low == high else f"{low}-{high}" for low, high, _ in value)
        return ",".join(
            f"{roll}:{it.share}" if i else roll for i, (roll, it) in enumerate(zip(rolls, value, strict=True))
        )


SHORT = Route("").read("1,2-4:80,5-16:110,17-19:125,20:150")
MEDIUM = Route("").read("1-3,4-7:75,8-14:125,15-19:150,20:300")
LONG = Route("").read("1-7,8-12:50,13-16:200,17-19:300,20:500")


@dataclass(frozen=True)
class Options(SheetOptions):
    home: Annotated[str, PlaceName("The home port, if not the seed’s.")] = ""
    ports: Annotated[tuple[str, ...], Several("The ports across the sea, nearest first.", NAME, most=3)] = ()
    nights: Annotated[
        tuple[int, ...], Several("Game nights until a ship is home, by haul.", Number("", 1, 99), 3, 3)
    ] = (1, 2, 4)
    short: Annotated[tuple[Stretch, ...], Route("The short haul’s d20 table.")] = SHORT
    medium: Annotated[tuple[Stretch, ...], Route("The medium haul’s d20 table.")] = MEDIUM
    long: Annotated[tuple[Stretch, ...], Route("The long haul’s d20 table.")] = LONG
    pilot_fee: Annotated[int, Number("The pilot’s fee, as a percentage of the stake.", 0, 50)] = 1
    import_tax: Annotated[int, Number("The import tax, as a percentage of any profit.", 0, 90)] = 10
    ventures: Annotated[int | None, Number("Lines in the ledger, if not as many as suit the page.", 1, 200)] = None
    prerolled: Annotated[int, Number("Hooks for lost ships on the GM’s edition.", 1, 24)] = 9


@dataclass(frozen=True)
class Fortune:
    name: str
    low: int
    high: int
    share: int
    chance: Fraction


@dataclass(frozen=True)
class Haul:
    name: str
    port: str
    cargoes: tuple[str, ...]
    nights: int
    fortunes: tuple[Fortune, ...]
    mean: Fraction  # of the stake
    net_mean: Fraction  # after the pilot and the tax
    gains: Secret[Fraction]  # the chance of ending up ahead


@dataclass(frozen=True)
class Venture:
    """The ledger's first line, filled in to show how. Sums are in gp."""

    ship: str
    cargo: str
    port: str
    stake: int
    pilot_fee: int
    due: int
    roll: int
    share: int
    returned: int
    import_tax: int
    result: int


@dataclass(frozen=True)
class Hook:
    title: str
    news: str
    truth: str


@dataclass(frozen=True)
class Trade:
    home: str
    hauls: tuple[Haul, ...]
    pilot_fee: int
    import_tax: int
    ventures: int | None
    example: Venture
    coasts: int  # shapes the chart's shores, and decides nothing
    hooks: Secret[tuple[Hook, ...]]


def _net(share: int, options: Options) -> Fraction:
    return (share - options.pilot_fee - Fraction(max(0, share - 100) * options.import_tax, 100)) / 100


def _hauls(options: Options, dice: Dice) -> Iterator[Haul]:
    words = TABLES.load()
    routes, ports = (options.short, options.medium, options.long), (*options.ports, "", "", "")
    for name, route, port, nights in zip(HAULS, routes, ports, options.nights, strict=False):
        fortunes = tuple(
            Fortune(fortune, low, high, share, Fraction(high - low + 1, SIDES))
            for fortune, (low, high, share) in zip(FORTUNES, route, strict=True)
        )
        yield Haul(
            name=name,
            port=port or dice.stream("port", name).pick(words[f"{name}-ports"]),
            cargoes=tuple(dice.stream("cargoes", name).shuffled(words[f"{name}-cargoes"])[:2]),
            nights=nights,
            fortunes=fortunes,
            mean=sum((it.chance * it.share for it in fortunes), Fraction(0)) / 100,
            net_mean=sum((it.chance * _net(it.share, options) for it in fortunes), Fraction(0)),
            gains=sum((it.chance for it in fortunes if _net(it.share, options) > 1), Fraction(0)),
        )


def _example(haul: Haul, options: Options, dice: Dice) -> Venture:
    """A good voyage, so that there is tax to show."""
    good = haul.fortunes[FORTUNES.index("good")]
    returned = EXAMPLE_STAKE * good.share // 100
    tax = max(0, returned - EXAMPLE_STAKE) * options.import_tax // 100
    return Venture(
        ship=dice.pick(TABLES.load()["ships"]),
        cargo=haul.cargoes[0],
        port=haul.port,
        stake=EXAMPLE_STAKE,
        pilot_fee=EXAMPLE_STAKE * options.pilot_fee // 100,
        due=1 + haul.nights,
        roll=dice.pick(range(good.low, good.high + 1)),
        share=good.share,
        returned=returned,
        import_tax=tax,
        result=returned - tax,
    )


def _hooks(count: int, home: str, hauls: Sequence[Haul], dice: Dice) -> Iterator[Hook]:
    for row in dice.stream("hooks").shuffled(TABLES.load()["hooks"])[:count]:
        port = dice.stream("hook", row["title"]).pick(hauls).port
        yield Hook(row["title"], *(filled(row[part], home=home, port=port) for part in ("news", "truth")))


def roll(options: Options, dice: Dice) -> Trade:
    home = options.home or dice.stream("home").pick(TABLES.load()["homes"])
    hauls = tuple(_hauls(options, dice))
    return Trade(
        home=home,
        hauls=hauls,
        pilot_fee=options.pilot_fee,
        import_tax=options.import_tax,
        ventures=options.ventures,
        example=_example(hauls[1], options, dice.stream("example")),
        coasts=dice.stream("coasts").below(100),
        hooks=tuple(_hooks(options.prerolled, home, hauls, dice)),
    )


SHEET = Sheet(
    name="trade",
    title="Sea Trade",
    summary="A sea chart of three trade routes to stake money on, with a ledger and the GM’s lost ships.",
    example="--seed tide --home Saltgate --nights 1,3,6",
    credit="Long-haul odds after Ronald C. Spencer, Jr. (Dragon #6), by way of Telecanter",
    use=TOWN,
    options=Options,
    roll=roll,
    editable=(
        Editable(
            OPTIONS,
            "short|medium|long",
            {"From": Number("", 1, SIDES), "To": Number("", 1, SIDES), "Percent": Number("", 0, 9999)},
            exact=True,
            note="A haul’s d20 rolls for lost, poor, fair, good and best.",
        ),
        Editable(TABLES, "homes|ships|short-ports|medium-ports|long-ports"),
        Editable(TABLES, "short-cargoes|medium-cargoes|long-cargoes"),
        Editable(
            TABLES,
            "hooks",
            dict.fromkeys(("Title", "News", "Truth"), WORDS),
            note="{home} and {port} stand for the ports.",
        ),
    ),
)
