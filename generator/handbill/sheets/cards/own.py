"""Decks from the user's own tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from handbill.errors import Mistakes
from handbill.inputs.formats.containers import Source
from handbill.kit.options import Number, read_text
from handbill.sheets.cards.card import OWN, PICTURE, Card

MOST_CARDS = 5_000
_MOST_MISTAKES = 12
_COPIES = Number("", 0, 200)


class Own(NamedTuple):
    cards: tuple[Card, ...]
    warnings: tuple[str, ...]


def read(sources: Sequence[Source], header: bool | None) -> Own:
    from handbill.inputs.decks.reading import read_decks

    cards: list[Card] = []
    warnings: list[str] = []
    mistakes = Mistakes()
    for source in sources:
        with mistakes.at(source.name):
            decks, doubts = read_decks(source, header)
            warnings += doubts
            for title, rows in decks:
                title = read_text(title)
                for number, row in enumerate(rows, 1):
                    card = Card(OWN, title, number, row.name, row.text, roll=row.roll)
                    with mistakes.at(row.place):
                        picture = row.pictogram and PICTURE.read(row.pictogram)
                        card = replace(card, pictogram=picture, back=read_text(row.back))
                    with mistakes.at(f"{row.place}, Copies"):
                        copies = _COPIES.read(row.copies.removesuffix(".0") or 1)
                        cards += [card] * copies
                        warnings += [f"{row.place}: it has 0 copies, so it is left out."] * (not copies)
                    if len(cards) > MOST_CARDS:
                        raise ValueError(f"that makes over {MOST_CARDS:,} cards. Split it into smaller files.")
                    if len(mistakes) >= _MOST_MISTAKES:
                        raise ValueError("there may be more faults. Mend these to see them.")
    mistakes.stop_if_any()
    return Own(tuple(cards), tuple(warnings))
