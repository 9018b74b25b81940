"""The desert: thirst deepens every third day, and what you see on the horizon may not be there."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from handbill.kit.dice import Dice
from handbill.kit.editable import WORDS, Editable
from handbill.kit.options import Number, Party, Several, SheetOptions
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import CREDIT, Guides, travellers

TABLES = TableFile.beside(__file__)
FEATURES = LANDMARK, OASIS, CARAVAN = ("landmark", "oasis", "caravan")
MIRAGE = "mirage"
SPAN_DAYS = 3
D8 = range(1, 9)


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = ("Ranger", "Local")
    thirst: Annotated[
        tuple[int, ...], Several("Rations of water a day on days 1-3, 4-6, 7-9, and 10 on.", Number("", 1, 9), 4, 4)
    ] = (1, 2, 3, 4)
    water: Annotated[int | None, Number("Drops in each traveller’s tally, if not 12 days’ worth.", 1, 120)] = None
    oases_from: Annotated[int, Number("The first span in which oases are seen.", 1, 4, metavar="SPAN")] = 2
    caravans_from: Annotated[int, Number("The first span in which caravans are seen.", 1, 4, metavar="SPAN")] = 3
    mirage: Annotated[int, Number("Faces of the d8 that make a sighting a mirage.", 1, 5)] = 4
    landmark_bonus: Annotated[int, Number("What each landmark visited adds against getting lost.", 1, 20)] = 1
    prerolled: Annotated[int, Number("Sightings rolled in advance for each span.", 0, 60)] = 9
    prepared: Annotated[int, Number("Landmarks, oases and caravans written up for the GM, of each.", 0, 10)] = 4


@dataclass(frozen=True)
class Sighting:
    seen: str
    truth: str
    guided: str  # the truth if a guide is certain of it


@dataclass(frozen=True)
class Span:
    days: tuple[int, ...]  # the last span goes on past these
    thirst: int
    drunk: int  # by one traveller, from day 1 to the last of `days`
    features: tuple[str, ...]
    sightings: Secret[tuple[Sighting, ...]]


@dataclass(frozen=True)
class Place:
    name: str
    sight: str
    holds: str
    detail: str


@dataclass(frozen=True)
class Odds:
    """What exploring one sighting finds."""

    guided: bool
    mirage: Fraction
    another: Fraction
    as_seen: Fraction


@dataclass(frozen=True)
class Desert:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    water: int
    mirage: int
    landmark_bonus: int
    spans: tuple[Span, ...]
    odds: Secret[tuple[Odds, ...]]
    prepared: Secret[dict[str, tuple[Place, ...]]]


def truth_of(seen: str, face: int, mirage: int) -> str:
    """The d8 runs: mirages, the other two features in their order, then what was seen."""
    others = [feature for feature in FEATURES if feature != seen]
    return [*[MIRAGE] * mirage, *others, *[seen] * len(D8)][face - 1]


def _sighting(features: tuple[str, ...], mirage: int, dice: Dice) -> Sighting:
    seen = dice.pick(features)
    truth = guided = truth_of(seen, dice.d(8), mirage)
    while guided == MIRAGE:
        guided = truth_of(seen, dice.d(8), mirage)
    return Sighting(seen, truth, guided)


def _odds(mirage: int, guided: bool) -> Odds:
    """They are the same whatever was seen."""
    truths = [truth_of(OASIS, face, mirage) for face in D8]
    truths = [truth for truth in truths if not guided or truth != MIRAGE]
    false, true = (Fraction(truths.count(truth), len(truths)) for truth in (MIRAGE, OASIS))
    return Odds(guided, false, 1 - false - true, true)


def _span(number: int, options: Options, dice: Dice) -> Span:
    first_seen = {LANDMARK: 1, OASIS: options.oases_from, CARAVAN: options.caravans_from}
    features = tuple(feature for feature in FEATURES if first_seen[feature] <= number)
    return Span(
        days=tuple(range(SPAN_DAYS * (number - 1) + 1, SPAN_DAYS * number + 1)),
        thirst=options.thirst[number - 1],
        drunk=SPAN_DAYS * sum(options.thirst[:number]),
        features=features,
        sightings=tuple(
            _sighting(features, options.mirage, dice.stream("span", number, "sighting", n))
            for n in range(1, options.prerolled + 1)
        ),
    )


def _prepared(feature: str, count: int, dice: Dice) -> tuple[Place, ...]:
    dealt = dice.stream("prepared", feature).shuffled(TABLES.load()[feature])
    return tuple(Place(*entry) for entry in dealt[:count])


def roll(options: Options, dice: Dice) -> Desert:
    spans = tuple(_span(number, options, dice) for number in range(1, len(options.thirst) + 1))
    return Desert(
        party=travellers(options.party, blanks=5),
        guides=options.guides,
        water=options.water or spans[-1].drunk,
        mirage=options.mirage,
        landmark_bonus=options.landmark_bonus,
        spans=spans,
        odds=(_odds(options.mirage, guided=False), _odds(options.mirage, guided=True)),
        prepared={feature: _prepared(feature, options.prepared, dice) for feature in FEATURES},
    )


SHEET = Sheet(
    name="desert",
    title="The Desert",
    summary="A trail of deepening thirst and doubtful sightings, with the truth of each for the GM.",
    example="--seed sirocco --party Asha,Brannoc,Cyr,Dunya --guides Ranger",
    credit=CREDIT,
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "*", dict.fromkeys(("Name", "Seen", "Holds", "Detail"), WORDS)),),
)
