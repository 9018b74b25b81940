"""The four decks that come with Handbill, and the deal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handbill.errors import HandbillError, Mistake
from handbill.inputs.formats.blocks import Cell, Span
from handbill.kit.dice import Dice
from handbill.kit.options import read_list
from handbill.kit.tables import TableFile
from handbill.shared_rules import colours as shared
from handbill.sheets.cards.card import GEAR, PERKS, SPEECH, STACK, Card

TABLES = TableFile.beside(__file__)


def _text(rule: str, lead: str = "", rider: str = "") -> tuple[Cell, ...]:
    riders = [Cell((Span(f"{lead} ", bold=True), Span(rider)))] if rider else []
    return (Cell((Span(rule),)), *riders)


def perks() -> Iterator[Card]:
    for number, row in enumerate(TABLES.load()[PERKS], 1):
        text = _text(row["rule"], "Catch:", row.get("catch", ""))
        lines = tuple(str(label).strip() for label in read_list(row.get("lines", "")))
        card = Card(PERKS, "Perks", number, row["name"], text, row["pictogram"], row["scene"])
        yield replace(card, lines=lines, tally=row.get("tally", ""), boxes=row.get("boxes", 0))


def dealt(deck: Sequence[Card], party: Sequence[str], dice: Dice) -> list[Card]:
    """Each name has its own shuffle and takes the first card not taken, so a newcomer changes nobody's perk."""
    if len(party) > len(deck):
        what = f"found {len(party)} names, but the deck has {len(deck)} to deal. Add perks to your table."
        raise HandbillError(Mistake("--party", what))
    hands: dict[int, Card] = {}
    for name in party:
        card = next(card for card in dice.stream("deal", name.casefold()).shuffled(deck) if card.number not in hands)
        hands[card.number] = replace(
            card, holder=name, back=name, lines=card.lines if name else ("Dealt to", *card.lines)
        )
    return list(hands.values())


def speech() -> Iterator[Card]:
    for number, row in enumerate(TABLES.load()[SPEECH], 1):
        text = _text(row["rule"], "Where:", row["use"])
        card = Card(SPEECH, "Speech", number, row["name"], text, row["pictogram"], row["scene"])
        yield replace(
            card, example=row["example"], meaning=row.get("meaning", ""), tally="3 slips end the talk", boxes=3
        )


def dice_stack(first_words: bool) -> Iterator[Card]:
    built_in = TABLES.built_in()
    for number, given in enumerate(TABLES.load()[STACK], 1):
        earlier = built_in["revision-1"].get(given["name"], {}) if first_words and given in built_in[STACK] else {}
        row = given | earlier
        text = _text(row["rule"], "If it falls:", row["fall"])
        yield Card(STACK, "Dice Stack", number, row["name"], text, row["pictogram"], row["scene"], spot=row["spot"])


def gear(colours: Sequence[shared.Colour], dye: str, dice: Dice, first_words: bool) -> Iterator[Card]:
    for number, piece in enumerate(shared.gear(), 1):
        catch = "It must be specially made. Paint will not do." if piece.name == "Weapon" and not first_words else ""
        text = _text(piece.rule, "Catch:", catch)
        plain = Card(GEAR, "Coloured Gear", number, piece.name, text, piece.drawing, hatching="argent")
        if dye == "blank":
            yield replace(plain, lines=("Colour", "Carried by"))
            continue
        for colour in colours if dye == "every" else [shared.roll_colour(colours, dice.stream("dye", piece.name))]:
            yield replace(plain, name=f"{colour.name} {piece.name}", hatching=colour.hatching, lines=("Carried by",))
