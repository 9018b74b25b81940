"""Which plots are joined: loops first, a vault at a dead end, and two ways in."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.sheets.dungeon.ground.drafts import Wanted
from handbill.sheets.dungeon.ground.plots import Border, DoesNotWork, Plot

_LOCKS = 12  # that are tried, nearest to the heart first
_PICKY = 6  # slack, until which no way in may be next to the heart
Pair = tuple[int, int]


class Link(NamedTuple):
    plots: Pair
    border: Border | None = None  # stairs have none


class Joined(NamedTuple):
    links: list[Link]
    lock: Link
    vault: int
    unused: list[Link]


def steps_from(start: int, pairs: Iterable[Pair]) -> dict[int, int]:
    """How many steps each plot that can be reached is, nearest first."""
    onward: dict[int, list[int]] = {}
    for a, b in pairs:
        onward.setdefault(a, []).append(b)
        onward.setdefault(b, []).append(a)
    found, edge = {start: 0}, [start]
    for plot in edge:
        for beyond in onward.get(plot, ()):
            if beyond not in found:
                found[beyond] = found[plot] + 1
                edge.append(beyond)
    return found


def _pairs(links: Iterable[Link]) -> list[Pair]:
    return [link.plots for link in links]


def _degree(plot: int, links: Iterable[Link]) -> int:
    return sum(plot in link.plots for link in links)


def _tree(links: Sequence[Link], plots: Sequence[Plot]) -> list[Link]:
    """Junctions' links come first, so that they branch, and stairs last, so that each level hangs together."""
    tree: list[Link] = []
    for link in sorted(
        links, key=lambda link: (not link.border, all(plots[at].use != "junction" for at in link.plots))
    ):
        if link.plots[1] not in steps_from(link.plots[0], _pairs(tree)):
            tree.append(link)
    return tree


def _with_loops(tree: list[Link], others: Sequence[Link], loops: int) -> list[Link]:
    """Each is the one that saves the longest way round, and takes no room past its share of stairs."""
    links = list(tree)
    for _ in range(loops):
        stairs = [link for link in links if not link.border]
        free = [
            link
            for link in others
            if link not in links and (link.border or all(_degree(at, stairs) < 2 for at in link.plots))
        ]
        saved = {link: steps_from(link.plots[0], _pairs(links))[link.plots[1]] for link in free}
        if best := max(
            (link for link in free if saved[link] > 1),
            key=lambda link: saved[link] - 2 * (not link.border),
            default=None,
        ):
            links.append(best)
    return links


def _without_dead_ends(links: list[Link], plots: Sequence[Plot]) -> list[Link]:
    return [link for link in links if all(plots[at].use != "junction" or _degree(at, links) > 1 for at in link.plots)]


def joined(
    plots: Sequence[Plot], possible: Sequence[Link], entrances: Collection[int], wanted: Wanted, dice: Dice
) -> Joined:
    loops = wanted.loops
    uses = [plot.use for plot in plots]
    possible = dice.shuffled([link for link in possible if {uses[at] for at in link.plots} != {"junction"}])
    if wanted.slack < _PICKY and wanted.rooms >= 9:
        possible = [link for link in possible if {*link.plots} not in ({at, uses.index("heart")} for at in entrances)]
    usable = [link for link in possible if all(uses[at] != "spare" for at in link.plots)]
    rooms, gate = {at for at, use in enumerate(uses) if use not in ("spare", "junction")}, uses.index("gate")
    from_the_heart = steps_from(uses.index("heart"), _pairs(usable))
    locks = (
        (link, vault)
        for link in usable
        for vault, host in (link.plots, link.plots[::-1])
        if link.border and uses[vault] == "room" and vault not in entrances and uses[host] != "junction"
    )
    for lock, vault in sorted(locks, key=lambda one: max(from_the_heart.get(at, 99) for at in one[0].plots))[:_LOCKS]:
        rest = [link for link in usable if vault not in link.plots]
        if steps_from(gate, _pairs(rest)).keys() >= rooms - {vault}:
            tree = _tree([link for link in rest if link.plots[0] in steps_from(gate, _pairs(rest))], plots)
            links = _with_loops(tree, rest, loops[1])
            deep = steps_from(gate, _pairs(links))[uses.index("heart")] >= min(
                2 if wanted.kind == "shrine" else 3, len(rooms) // 3
            )
            if len(links) - len(tree) >= loops[0] and deep:
                links = _without_dead_ends(links, plots)
                return Joined(
                    [*links, lock],
                    lock,
                    vault,
                    [link for link in possible if link not in links and vault not in link.plots],
                )
    raise DoesNotWork
