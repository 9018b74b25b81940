"""Which cards to print, and how."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from handbill.errors import Mistake
from handbill.inputs.file_options import NO_FILES, Files, Paths
from handbill.kit.options import NAME, Choice, Flag, Several, SheetOptions
from handbill.shared_rules.colours import PUBLISHED, Palette
from handbill.sheets.cards import own
from handbill.sheets.cards.card import GEAR, PERKS, SPEECH, STACK

DECKS = (PERKS, SPEECH, STACK, GEAR)
_DECK = Choice("", *DECKS, "all", spellings={"perk": PERKS, "stack": STACK, "dice": STACK, "coloured-gear": GEAR})


@dataclass(frozen=True)
class Options(SheetOptions):
    files: Annotated[
        Files,
        Paths(
            "Your own deck, a card to a row, in any file that 'handbill table' reads. "
            "Columns may be headed Name, Text, Pictogram, Copies and Back."
        ),
    ] = NO_FILES
    deck: Annotated[tuple[str, ...], Several("Built-in decks to print. With no FILE, it is perks.", _DECK, 0, 5)] = ()
    party: Annotated[tuple[str, ...], Several("Deal one perk to each of these, and print only those.", NAME)] = ()
    undealt: Annotated[bool, Flag("After the party’s perks, print the rest of that deck.")] = False
    size: Annotated[
        str,
        Choice("In inches: 2.5×3.5, 2.25×3.5, 2.75×4.75 or 5×3.", "poker", "bridge", "tarot", "index"),
    ] = "poker"
    backs: Annotated[
        str,
        Choice("Backs for two-sided printing, flipped on that edge, or to fold over.", "none", "long", "short", "fold"),
    ] = "none"
    dye: Annotated[
        str,
        Choice("The gear’s colours: rolled, left for the pen, or each piece in every one.", "rolled", "blank", "every"),
    ] = "rolled"
    colours: Palette = PUBLISHED
    header: Annotated[str | None, Choice("Whether FILE’s first row is a header, if that is misread.", "yes", "no")] = (
        None
    )

    @property
    def decks(self) -> tuple[str, ...]:
        if "all" in self.deck:
            return DECKS
        return tuple(dict.fromkeys(self.deck)) or (() if self.files.sources else (PERKS,))

    @cached_property
    def own(self) -> own.Own:
        return own.read(self.files.sources, None if self.header is None else self.header == "yes")

    def mistakes(self) -> Iterator[Mistake]:
        if self.files.sources and not self.own.cards:
            yield Mistake(self.files.sources[0].name, "every row has 0 copies. Give one of them 1 or more.")

    def warnings(self) -> Iterator[str]:
        yield from self.own.warnings
        # A party with no perks to deal is no fault, since a campaign gives its party to every deck.
        if self.undealt and not (self.party and PERKS in self.decks):
            yield "no perks are dealt, so --undealt changes nothing."
        if self.dye != "rolled" and GEAR not in self.decks:
            yield "--dye is for --deck gear, so it changes nothing."
