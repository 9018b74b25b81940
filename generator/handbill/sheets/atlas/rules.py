"""A seed's whole world as one book: its map, every settlement and site, and all that joins them."""

from typing import TYPE_CHECKING, Any

from handbill.kit.book import Book
from handbill.kit.dice import Dice
from handbill.kit.sheet import WILDS, Sheet
from handbill.sheets.atlas.options import Options

if TYPE_CHECKING:
    from handbill.sheets.atlas.gathered import Atlas


def roll(options: Options, dice: Dice) -> "Atlas":
    from handbill.sheets.atlas.rolling import gathered  # it needs numpy, which --help must not wait for

    return gathered(options, dice)


def _book(atlas: "Atlas") -> Book:
    from handbill.sheets.atlas.chapters import book

    return book(atlas)


def _as_json(atlas: "Atlas") -> dict[str, Any]:
    from handbill.sheets.atlas.entries import entries, links

    every = entries(atlas)
    return {
        "name": atlas.name,
        "entries": [{"id": one.id, "kind": one.kind, "name": one.name, "text": one.text} for one in every],
        "links": [{"from": start, "to": end} for start, end in links(atlas, every)],
    }


SHEET = Sheet(
    name="atlas",
    title=lambda atlas: atlas.name,
    summary="A seed’s whole world as one linked book, with a traveller’s guide for the players.",
    example="--seed winter --sea west",
    credit="Set with Handbill",
    use=WILDS,
    lasting=True,
    follows=("map", "weather", "locks", "time"),
    options=Options,
    roll=roll,
    book=_book,
    as_json=_as_json,
)
