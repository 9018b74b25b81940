"""What a sheet declares, and how its secrets are kept from the players."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, cast, get_args

from handbill.kit.book import Book
from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import SheetOptions

Given = TypeVar("Given", bound=SheetOptions)
Rolled = TypeVar("Rolled")
T = TypeVar("T")

PLAYERS, GM = "players", "gm"
PUBLIC = "public"  # all that the GM's has but for the seed and the recipe, to publish
ALSO_CALLED = {"player": PLAYERS, "dm": GM, "referee": GM}
# What sheets are for, in the order that lists and galleries show them.
DUNGEON, TRAVEL, WILDS, TOWN, TABLE, OWN = USES = (
    "In the dungeon",
    "Travel games",
    "The wilderness",
    "In town",
    "At the table",
    "From your own files",
)

# A field marked so is `None` in the players' data, and absent from their JSON.
Secret = Annotated[T | None, "secret"]


def _is_secret(field: dataclasses.Field[Any]) -> bool:
    return "secret" in get_args(field.type)


@cache
def _secrets_of(kind: Any) -> dict[str, bool]:
    return {field.name: _is_secret(field) for field in dataclasses.fields(kind)}


def without_secrets(data: T) -> T:
    if type(data) in (str, int, float):
        return data
    if dataclasses.is_dataclass(data) and not isinstance(data, type):
        fields = _secrets_of(cast(Any, type(data))).items()
        kept = {name: None if secret else without_secrets(getattr(data, name)) for name, secret in fields}
        return cast(T, dataclasses.replace(data, **kept))
    if type(data) in (tuple, list):
        return cast(T, tuple(map(without_secrets, cast(tuple[object, ...], data))))
    if isinstance(data, Mapping):
        return cast(T, {key: without_secrets(value) for key, value in data.items()})
    return data


def plain(data: Any) -> Any:
    """Rolled data as JSON holds it. Exact odds are written like `2/3`."""
    if dataclasses.is_dataclass(data):
        values = ((field, getattr(data, field.name)) for field in dataclasses.fields(data))
        return {field.name: plain(value) for field, value in values if value is not None or not _is_secret(field)}
    if isinstance(data, tuple | list):
        return [plain(item) for item in data]
    if isinstance(data, Mapping):
        return {key: plain(value) for key, value in data.items()}
    return str(data) if isinstance(data, Fraction) else data


class Enclosure(NamedTuple):
    """Another sheet's roll, printed after a sheet's own pages and in the same edition."""

    sheet: "Sheet[Any, Any]"
    data: Any
    title: str = ""  # else its usual one


@dataclasses.dataclass(frozen=True, kw_only=True)
class Sheet(Generic[Given, Rolled]):
    name: str
    title: str | Callable[[Rolled], str]
    summary: str
    example: str  # options that show the sheet off, as typed after its name
    credit: str
    use: str = TABLE  # one of `USES`
    options: type[Given]
    roll: Callable[[Given, Dice], Rolled]
    editions: tuple[str, ...] = (PLAYERS, GM)
    layouts: str = ""  # what comes before an edition in its layout's name, if that is not the sheet's own folder
    on_request: tuple[str, ...] = ()  # further editions, made only when they are named
    # Whether it rolls facts of the world, which a campaign keeps from one session to the next.
    lasting: bool = False
    handed_out: bool = True  # else a campaign's players get their edition only if its entry asks
    list_pages: Mapping[str, int] = dataclasses.field(default_factory=dict)  # beyond its one page, by edition
    spreads: bool = False  # whether its first page can run across a zine's fold
    # In a campaign, it takes the options that it shares with these sheets from their entries.
    follows: tuple[str, ...] = ()
    book: Callable[[Rolled], Book] | None = None  # if it is bound from chapters, and has no layout of its own
    # Given the edition's data, so the players' enclosures hold no secret either.
    enclosures: Callable[[Rolled], Sequence[Enclosure]] = lambda data: ()
    gm_only: Callable[[Rolled], str] = lambda data: ""  # why this roll leaves nothing for the players, if it does
    # What they still get of such a roll, if anything: data that is printed only as its enclosures.
    remainder: Callable[[Rolled], Any] = lambda data: None
    prints_seeds: Callable[[Rolled], bool] = lambda data: False  # whether they are its very content
    as_json: Callable[[Rolled], dict[str, Any]] = plain
    editable: tuple[Editable, ...] = ()
    # Further formats, by suffix.
    writers: Mapping[str, Callable[[Rolled], bytes]] = dataclasses.field(default_factory=dict)
    # Formats that hold a picture, each with the module that has its `pictured(data)` and `written(data, png)`.
    picture_writers: Mapping[str, str] = dataclasses.field(default_factory=dict)
    # Flags that the sampler turns on, for a sheet that has nothing to print without the user's own file.
    sample_flags: tuple[str, ...] = ()
    # Changing what a released sheet rolls makes a new revision: its old `roll` goes on the end of this.
    earlier_rolls: tuple[Callable[[Given, Dice], Rolled], ...] = ()
    unpinned_revision: int = 1  # for a campaign's entry that names none

    @property
    def revision(self) -> int:
        return len(self.earlier_rolls) + 1

    def layout(self, edition: str) -> str:
        """A sheet that has none for the edition prints its first."""
        return (self.layouts or f"{self.name}/") + (edition if edition in self.editions else self.editions[0])

    def title_of(self, data: Rolled) -> str:
        return self.title if isinstance(self.title, str) else self.title(data)

    def rolled(self, options: Given, seed: str, revision: int) -> Rolled:
        return (*self.earlier_rolls, self.roll)[revision - 1](options, Dice(seed, self.name))
