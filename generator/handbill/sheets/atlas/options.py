"""What a GM can change about an atlas. It takes the options of the sheets in it under their own names."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Annotated, TypeVar

from handbill.errors import Mistake
from handbill.kit.money import Coinage
from handbill.kit.options import Choice, Kind, Name, SheetOptions
from handbill.kit.sheet import ALSO_CALLED, GM, PLAYERS
from handbill.shared_rules.wares import Coins
from handbill.sheets.dungeon import options as dungeons
from handbill.sheets.locks.options import LOCK_TYPES, TYPES
from handbill.sheets.time.options import CHANCE, CHECK_EVERY, ONE_IN_SIX, Chance
from handbill.sheets.town import options as towns
from handbill.sheets.weather.options import ClimateOptions
from handbill.world.change_options import Note
from handbill.world.entry_options import WITHHELD, OfItsPages
from handbill.world.options import LandOptions
from handbill.world.ties.facts import START

Theirs = TypeVar("Theirs", bound=SheetOptions)


def _kinds(options: type[SheetOptions], *names: str) -> dict[str, Kind]:
    return {one.name: one.kind for one in options.declared() if one.name in names}


TOWNS = OfItsPages(
    "An option of one settlement’s pages, as in Oakby:variant=2.",
    *("town", "place"),
    _kinds(towns.Options, "variant", "building", "person", "says", "knows")
    | {WITHHELD: Choice("", GM, PLAYERS, "both", spellings=ALSO_CALLED)},
)
DUNGEONS = OfItsPages(
    "An option of one site’s page, as in 3:rooms=20.",
    *("dungeon", "site"),
    _kinds(dungeons.Options, "variant", "rooms", "levels", "room"),
)


@dataclass(frozen=True)
class _Book:
    around: Annotated[
        str, Name(f"Only the country round this settlement, or round the {START}, as a starter zine.", metavar="NAME")
    ] = ""
    style: Annotated[str, Choice("One ink, or maps and plans in colour.", "ink", "colour")] = "ink"
    town: Annotated[tuple[Note, ...], TOWNS] = ()
    dungeon: Annotated[tuple[Note, ...], DUNGEONS] = ()
    coins: Annotated[Coinage | None, Coins("Your own coinage, such as crown=240,shilling=12,penny=1.")] = None
    weather_seed: Annotated[str, Name("The seed of your weather, if it is not the map’s.", metavar="TEXT")] = ""
    types: Annotated[tuple[str, ...], LOCK_TYPES] = TYPES
    check_every: Annotated[int | None, CHECK_EVERY] = None
    chance: Annotated[Chance, CHANCE] = ONE_IN_SIX


@dataclass(frozen=True)
class Options(ClimateOptions, LandOptions, _Book):
    def of(self, theirs: type[Theirs], **own: object) -> Theirs:
        """As another sheet takes them. Its map has a grid, since the hex key needs one."""
        shared = {one.name for one in fields(theirs)} & {one.name for one in fields(self)}
        given = {name: getattr(self, name) for name in shared}
        given |= {"grid": "hex"} if given.get("grid") == "none" else {}
        return theirs(**given | own)

    def mistakes(self) -> Iterator[Mistake]:
        yield from LandOptions.mistakes(self)
        yield from ClimateOptions.mistakes(self)
