"""What is at each secret site: the writing for its sight and its twist. See docs/reference/dungeon-material.md."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.tables import TableFile
from handbill.world.country import AT_SEA, SITE_KINDS, Site
from handbill.world.register import key

Written = Mapping[str, Any]

FILES = {
    name: TableFile.beside(__file__, name)
    for name in (*SITE_KINDS, "twists_land", "twists_sea", "common_land", "common_sea")
}
FURNISHINGS = TableFile.beside(__file__, "furnishings")
ROLES = {"sights": ("heart", "guard", "vault", "trap", "clue"), "twists": ("gate", "camp", "third")}
SORTS = ("met", "perilous", "quiet")


class Share(NamedTuple):
    """The spare material that is a site's own, which no other site of its map has while there is any left."""

    rooms: list[Written]  # one of each sort, and then all the others in turn
    hidden: Written
    tells: list[str]
    wandering: list[str]


def _where(kind: str) -> str:
    return "sea" if kind in AT_SEA else "land"


def sights(kind: str) -> list[Written]:
    return list(FILES[kind].load()["sights"].values())


def twists(kind: str) -> list[Written]:
    return list(FILES[f"twists_{_where(kind)}"].load()["twists"].values())


def premise_of(site: Site, dice: Dice) -> tuple[Written, Written]:
    """Its sight's writing, and its twist's. For a line of the GM's own tables, it is any of the right kind."""

    def found(part: str, among: list[Written]) -> Written:
        return next((one for one in among if one[part] == getattr(site, part)), dice.stream(part).pick(among))

    return found("sight", sights(site.kind)), found("twist", twists(site.kind))


def rooms_by_role(sight: Written, twist: Written) -> dict[str, Written]:
    return dict(zip((*ROLES["sights"], *ROLES["twists"]), (*sight["rooms"], *twist["rooms"]), strict=True))


def is_a_person(name: str) -> bool:
    names = (one["chief"]["name"] for kind in SITE_KINDS for one in sights(kind))
    leaders = (one["leader"]["name"] for kind in ("ruin", "wreck") for one in twists(kind))
    return key(name) in map(key, (*names, *leaders))


def _pile(file: str, sort: str, dice: Dice) -> list[Any]:
    return dice.stream(file, sort).shuffled(FILES[file].load()["spare"][sort])


def _from(pile: Sequence[Any], at: int) -> list[Any]:
    return [*pile[at % len(pile) :], *pile[: at % len(pile)]]


def _rooms(kind: str, place: int, among_all: int, dice: Dice) -> Iterator[Written]:
    """Two sorts come from the kind's own pile, and the third, in turn, from the common one."""
    piles = []
    for at, sort in enumerate(SORTS):
        own, common = _pile(kind, sort, dice), _from(_pile(f"common_{_where(kind)}", sort, dice), among_all)
        used = sum(earlier % 3 != at for earlier in range(place))
        is_own = place % 3 != at and used < len(own)
        piles.append([*_from(own, used), *common] if is_own else [common[0], *_from(own, used), *common[1:]])
    for turn in range(max(map(len, piles))):
        yield from (pile[turn] for pile in piles if turn < len(pile))


def share_of(site: Site, earlier: Sequence[Site], dice: Dice) -> Share:
    """`earlier` are the sites that were dealt to before it. `dice` are the whole map's."""
    place = sum(one.kind == site.kind for one in earlier)
    among_all = sum(_where(one.kind) == _where(site.kind) for one in earlier)
    return Share(
        list(_rooms(site.kind, place, among_all, dice)),
        _from(_pile(f"common_{_where(site.kind)}", "hidden", dice), among_all)[0],
        _from(_pile(site.kind, "tells", dice), 3 * place),
        _from(_pile(site.kind, "wandering", dice), 2 * place)[:2],
    )
