"""A paragraph's line breaks, chosen together so that its lines are as even as they can be, after Knuth and Plass."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from handbill.typeset.book.atoms import After, Atom
from handbill.typeset.box import SLACK, DoesNotFit

SPACES_STRETCH, SPACES_SHRINK = 0.6, 0.17  # of their own width, in a line that is only just good
LETTERS_GIVE = 0.018  # either way: too little to see
_RAG = 2.5  # ems that a ragged line may fall short, likewise
_HYPHEN = 0.3  # ems
_HOPELESS = 2.2  # times that much: no looser line is tried
_COSTS = {After.SPACE: 0, After.OPENING: 1500, After.HYPHEN: 4000, After.TIE: 1e13, After.LAST_RESORT: 1e9}
_HYPHENS_RUNNING = (0, 12_000, 1e13)
_LAST_WORD_DIVIDED, _RUNT = 60_000, 5000
_RUNT_EMS = 2.5


class _Way(NamedTuple):
    """The best way found to reach the start of a line."""

    cost: float
    start: int
    hyphens: int  # at the ends of the lines just above
    before: "_Way | None"


def breaks(atoms: Sequence[Atom], widths: Sequence[float], justified: bool, banned: Collection[int] = ()) -> list[int]:
    """Where each line ends. The last of `widths` holds for all later lines. No line ends on a `banned` atom."""
    reach = [0.0, *accumulate([atom.width + atom.gap for atom in atoms])]
    spaces = [0.0, *accumulate([atom.gap for atom in atoms])]
    line_ends = [at for at, atom in enumerate(atoms) if atom.after is After.LINE_END]
    em, last_width = max(atom.look.size for atom in atoms), len(widths) - 1
    ways: list[dict[int, _Way]] = [{} for _ in range(len(atoms) + 1)]  # by how many of `widths` are used up
    ways[0][0] = _Way(0, 0, 0, None)
    for start in range(len(atoms)):
        for line, way in ways[start].items():
            width, following, found = widths[line], min(line + 1, last_width), False
            must_end = line_ends[bisect_right(line_ends, start - 1)]
            furthest = min(must_end, bisect_right(reach, reach[start] + width * 1.06 + em, start) - 2)
            for end in range(furthest, start - 1, -1):
                _, _, _, after, gap, _ = atoms[end]
                if after is After.JOINED:
                    continue
                divided = after is After.HYPHEN
                long, gaps = reach[end + 1] - reach[start] - gap + divided * _HYPHEN * em, spaces[end] - spaces[start]
                if long > width + SLACK:
                    strain = (long - width) / (gaps * SPACES_SHRINK + long * LETTERS_GIVE)
                    if strain > 1 or not justified:
                        continue
                elif end == must_end:
                    strain = 0
                else:
                    give = gaps * SPACES_STRETCH + long * LETTERS_GIVE + SLACK if justified else _RAG * em
                    strain = (width - long) / give
                if found and strain > _HOPELESS:
                    break
                cost = (10 + 100 * min(strain, 9) ** 3 + strain) ** 2
                if end == must_end:
                    cost += way.hyphens and long < 2 * _RUNT_EMS * em and _LAST_WORD_DIVIDED
                    cost += start and long < _RUNT_EMS * em and _RUNT
                else:
                    cost += _COSTS[after] + (divided and _HYPHENS_RUNNING[min(way.hyphens, 2)])
                    cost += end in banned and _COSTS[After.TIE]
                found = found or (cost < _COSTS[After.TIE] and not divided)
                if not (best := ways[end + 1].get(following)) or way.cost + cost < best.cost:
                    ways[end + 1][following] = _Way(way.cost + cost, end + 1, divided * (way.hyphens + 1), way)
    if not ways[-1]:
        raise DoesNotFit(f"a column is too narrow for '{''.join(atom.text for atom in atoms[:40])[:40]}'")
    ends: list[int] = []
    step: _Way | None = min(ways[-1].values(), key=lambda way: way.cost)
    while step and step.before:
        ends.append(step.start)
        step = step.before
    return ends[::-1]
