"""Cards to cut out: four built-in decks, a deal of perks, and decks from the user's own tables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.editable import AS_BUILT_IN, WORDS, Editable
from handbill.kit.options import Choice, Kind, Number
from handbill.kit.sheet import PLAYERS, Sheet, plain
from handbill.shared_rules import colours
from handbill.sheets.cards import built_in
from handbill.sheets.cards.built_in import TABLES
from handbill.sheets.cards.card import GEAR, PERKS, PICTURE, SCENES, SPEECH, STACK, Card
from handbill.sheets.cards.options import Options

_KIMATARTHI = "the Kimatarthi campaign"
_DESIGNERS = {
    PERKS: ("Telecanter", _KIMATARTHI),
    SPEECH: ("Telecanter",),
    STACK: ("Telecanter",),
    GEAR: (colours.DESIGNER,),
}


@dataclass(frozen=True)
class Cards:
    title: str
    credit: str
    size: str
    backs: str
    cards: tuple[Card, ...]


def _credit(*decks: str) -> str:
    names = list(dict.fromkeys(name for deck in decks for name in _DESIGNERS[deck]))
    if len(names) > 1:
        return f"After mechanics by {', '.join(names[:-1])} and {names[-1]}"
    return f"After a mechanic by {names[0]}" if names else "Set with Handbill"


def _cards(options: Options, dice: Dice, first_words: bool) -> Iterator[Card]:
    for deck in options.decks:
        if deck == PERKS:
            perks = list(built_in.perks())
            hands = built_in.dealt(perks, options.party, dice)
            yield from hands
            if options.undealt or not hands:
                taken = {card.number for card in hands}
                yield from (card for card in perks if card.number not in taken)
        elif deck == GEAR:
            yield from built_in.gear(colours.palette(options.colours), options.dye, dice, first_words)
        else:
            yield from built_in.speech() if deck == SPEECH else built_in.dice_stack(first_words)
    yield from options.own.cards


def roll(options: Options, dice: Dice, *, first_words: bool = False) -> Cards:
    cards = tuple(_cards(options, dice, first_words))
    title = cards[0].deck if len({card.deck for card in cards}) == 1 else "Cards"
    return Cards(title, _credit(*options.decks), options.size, options.backs, cards)


def _as_json(data: Cards) -> dict[str, Any]:
    cards = (plain(replace(card, text=())) | {"text": [cell.text for cell in card.text]} for card in data.cards)
    return {"size": data.size, "backs": data.backs, "cards": [{k: v for k, v in c.items() if v} for c in cards]}


_PICTURED: dict[str, Kind] = {"Name": WORDS, "Pictogram": PICTURE, "Scene": Choice("", *SCENES), "Rule": WORDS}

SHEET = Sheet(
    name="cards",
    title=lambda data: data.title,
    summary="Perk, speech, dice-stack and gear cards, or a deck from your own table, to cut out at true size.",
    example="--seed hand --deck perks,dice-stack --party Asha,Brannoc,Cyr,Dunya --backs long",
    credit=_credit(PERKS),
    options=Options,
    roll=roll,
    earlier_rolls=(partial(roll, first_words=True),),
    editions=(PLAYERS,),
    lasting=True,
    list_pages={PLAYERS: 2},
    as_json=_as_json,
    editable=(
        Editable(
            TABLES,
            PERKS,
            _PICTURED | {"Catch": WORDS, "Lines": WORDS, "Tally": WORDS, "Boxes": Number("", 1, 40)},
            {"Scene": SCENES[0], "Catch": None, "Lines": None, "Tally": None, "Boxes": None},
            note="Lines are labels for lines to write on, with commas between. Tally names the boxes.",
        ),
        Editable(
            TABLES,
            SPEECH,
            _PICTURED | {"Use": WORDS, "Example": WORDS, "Meaning": WORDS},
            {"Scene": SCENES[0], "Meaning": None},
        ),
        Editable(TABLES, STACK, _PICTURED | {"Spot": AS_BUILT_IN, "Fall": WORDS}, {"Scene": SCENES[0]}),
        colours.GEAR,
    ),
)
