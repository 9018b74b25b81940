"""How the time sheet's rows are filled."""

from collections.abc import Sequence

__all__ = ["shelves"]


def shelves(spans: Sequence[int], across: int) -> list[list[int]]:
    """The places of things in order, in rows that each span at most `across`."""
    rows: list[list[int]] = []
    for index, span in enumerate(spans):
        if not rows or sum(spans[i] for i in rows[-1]) + span > across:
            rows.append([])
        rows[-1].append(index)
    return rows
