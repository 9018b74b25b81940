"""Which writing goes in which plot, and each room's number."""

from collections.abc import Iterator
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.sheets.dungeon.ground.drafts import Draft
from handbill.sheets.dungeon.ground.joining import steps_from
from handbill.world.premises import Share, Written, rooms_by_role


class Cast(NamedTuple):
    numbers: dict[int, int]  # by plot
    parts: dict[int, Written]
    roles: dict[str, int]  # the plots of the sight's and the twist's rooms
    lasting: set[int]  # those whose furniture was always there, and is no trap


def _walked(draft: Draft, plot: int, seen: list[int]) -> None:
    """Numbers follow one way as far as it goes, so that neighbours on the plan are neighbours in the key."""
    seen.append(plot)
    onward = [other for ends, kind in draft.joints if plot in ends and kind != "secret" for other in ends]
    for other in sorted(
        onward, key=lambda at: (at != draft.vault, draft.plots[at].use == "heart", draft.plots[at].middle)
    ):
        if other not in seen:
            _walked(draft, other, seen)


def _numbers(draft: Draft) -> dict[int, int]:
    order: list[int] = []
    _walked(draft, draft.entrances[0], order)
    if hosts := [sum(ends) - draft.hidden for ends, _ in draft.joints if draft.hidden in ends]:
        order.insert(order.index(hosts[0]) + 1, draft.hidden)
    first = draft.plots[order[0]].level
    ranked = sorted(order, key=lambda at: abs(draft.plots[at].level - first))
    return {plot: number for number, plot in enumerate(ranked, 1)}


def _others(rooms: dict[str, Written], share: Share) -> Iterator[Written]:
    """In the order that a dungeon takes them on, as it grows."""
    yield from (rooms[role] for role in ("clue", "trap", "third"))
    while True:
        yield from share.rooms


def cast(draft: Draft, sight: Written, twist: Written, share: Share, dice: Dice) -> Cast:
    """The guard is next to the heart, the camp well away from it, and the clue on the near side."""
    pairs = [ends for ends, kind in draft.joints if kind != "secret"]
    heart, gate = next(at for at, plot in enumerate(draft.plots) if plot.use == "heart"), draft.entrances[0]
    from_heart, from_gate = steps_from(heart, pairs), steps_from(gate, pairs)
    free = dice.shuffled(sorted(from_gate.keys() - {heart, gate, draft.vault}))
    roles = {"heart": heart, "gate": gate, "vault": draft.vault}
    for role, cost in (
        ("guard", lambda at: (from_heart[at], from_gate[at])),
        ("camp", lambda at: (at in draft.entrances, -min(from_heart[at], from_gate[at] + 1))),
    ):
        free.remove(roles.setdefault(role, min(free, key=cost)))
    written = rooms_by_role(sight, twist)
    parts = {plot: written[role] for role, plot in roles.items()}
    clue = min(free, key=lambda at: (at in draft.entrances, abs(from_gate[at] - 2)), default=None)
    parts |= zip(sorted(free, key=lambda at: at != clue), _others(written, share), strict=False)
    parts |= {draft.hidden: share.hidden} if draft.hidden >= 0 else {}
    lasting = {
        plot
        for plot, part in parts.items()
        if "danger" not in part and (part in sight["rooms"] or not ("who" in part or part in twist["rooms"]))
    }
    return Cast(_numbers(draft), parts, roles, lasting)
