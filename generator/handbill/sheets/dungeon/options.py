"""What a GM can change about a dungeon."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.money import Coinage
from handbill.kit.options import Choice, Name, Number
from handbill.shared_rules.wares import Coins
from handbill.sheets.locks.options import LOCK_TYPES, TYPES
from handbill.sheets.time.options import CHANCE, CHECK_EVERY, ONE_IN_SIX, Chance
from handbill.world.change_options import Note, Notes
from handbill.world.country import SITE_KINDS
from handbill.world.options import LandOptions

USUAL_ROOMS = (10, 11, 12, 12)


@dataclass(frozen=True)
class _Site:
    site: Annotated[
        str, Name("A site of the seed’s map, by name or number. Without it, one stands alone.", metavar="NAME")
    ] = ""
    kind: Annotated[str | None, Choice("The kind of one that stands alone.", *SITE_KINDS)] = None
    rooms: Annotated[int | None, Number("How many rooms it has: 10 to 12 unless you say.", 5, 40)] = None
    levels: Annotated[
        int | None, Number("How many levels, floors or decks: by its kind and size unless you say.", 1, 12)
    ] = None
    variant: Annotated[int, Number("Another plan for the same site, or another one that stands alone.", 0, 9999)] = 0
    room: Annotated[
        tuple[Note, ...], Notes("Your own words for a room, as in 4=Cellar: Empty.", metavar="N=WORDS")
    ] = ()
    px_per_cell: Annotated[int | None, Number("Each level as a bare PNG for a virtual tabletop.", 20, 200)] = None
    coins: Annotated[Coinage | None, Coins("Your own coinage, such as crown=240,shilling=12,penny=1.")] = None
    types: Annotated[tuple[str, ...], LOCK_TYPES] = TYPES
    check_every: Annotated[int | None, CHECK_EVERY] = None
    chance: Annotated[Chance, CHANCE] = ONE_IN_SIX


@dataclass(frozen=True)
class Options(LandOptions, _Site):
    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.site and self.kind:
            yield Mistake("--kind", "a site of the map has its kind already. Drop this, or --site.")
        rooms = self.rooms or max(USUAL_ROOMS)
        if self.levels and self.levels > (most := (rooms - (rooms >= 9)) // 2):
            yield Mistake("--levels", f"{rooms} rooms will fill {most} at most. Give that, or more --rooms.")
