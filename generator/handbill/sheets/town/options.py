"""What a GM can change about a town."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.money import Coinage
from handbill.kit.options import Choice, Name, Number
from handbill.shared_rules.wares import Coins
from handbill.world.change_options import Note, Notes
from handbill.world.country import PLACE_KINDS
from handbill.world.options import LandOptions

WATERS = ("none", "river", "sea", "estuary", "lake", "marsh")


class _InPublic(Notes):
    secret = False


@dataclass(frozen=True)
class _Place:
    place: Annotated[str, Name("A settlement of the seed’s map. Without it, one stands alone.", metavar="NAME")] = ""
    kind: Annotated[str | None, Choice("The kind of one that stands alone.", *PLACE_KINDS)] = None
    people: Annotated[int | None, Number("How many live in one that stands alone.", 10, 100_000)] = None
    water: Annotated[str | None, Choice("What one that stands alone is on.", *WATERS)] = None
    variant: Annotated[int, Number("Another plan for the same place, or another that stands alone.", 0, 9999)] = 0
    style: Annotated[str, Choice("One ink, or colour for a screen.", "ink", "colour")] = "ink"
    building: Annotated[
        tuple[Note, ...], _InPublic("Your name for a numbered place. The next number adds one.", metavar="N=NAME")
    ] = ()
    person: Annotated[tuple[Note, ...], _InPublic("Who is there, as in 4=Mab, brewer.", metavar="N=NAME")] = ()
    says: Annotated[tuple[Note, ...], _InPublic("What anyone can learn there.", metavar="N=WORDS")] = ()
    knows: Annotated[tuple[Note, ...], Notes("What only the GM’s page tells of it.", metavar="N=WORDS")] = ()
    coins: Annotated[Coinage | None, Coins("Your own coinage, such as crown=240,shilling=12,penny=1.")] = None


@dataclass(frozen=True)
class Options(LandOptions, _Place):
    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        for name in ("kind", "people", "water") if self.place else ():
            if getattr(self, name):
                yield Mistake(f"--{name}", "the map decides this for a place of its own. Drop this, or --place.")
