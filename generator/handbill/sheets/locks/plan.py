"""How the locks' pages are arranged for the paper, and for the names that the GM has chosen."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.sheets.locks.rules import Locks
from handbill.typeset.plate import Plate

__all__ = ["gm_page", "padlock"]

# Widths of text, in layout points.
_BESIDE_KEYHOLE = 40.5  # an action, in a padlock a third of the page wide
_SMALL_PADLOCK_NAME = 74  # in a padlock a sixth of the page wide, where it may wrap once
_SMALL_PADLOCK_ACTION = 64
_IN_NARROW_LIST = 44  # a name, in the Type column

_MOST_WHOLE_KEYS = 29


class Padlock(NamedTuple):
    neck: int  # the shackle's height
    side: int  # the room left beside the body
    keyhole: bool


class GmPage(NamedTuple):
    padlock_width: int  # at least
    padlock_side: int
    cutaway: bool
    keys_listed: bool  # a line and a small key each, in place of whole keys
    keys_overleaf: bool
    key_width: int  # the least for a column of keys, listed or whole


def padlock(ruler: Plate, width: float, actions: Sequence[str]) -> Padlock:
    """Small paper takes two locks abreast, so each can be bigger. Long or blank actions take the keyhole's place."""
    neck, side = (56, 10) if width >= 500 else (68, 16) if width >= 370 else (56, 6)
    return Padlock(neck, side, keyhole=all(actions) and ruler.widest(actions, "caps") <= _BESIDE_KEYHOLE * ruler.u)


def gm_page(ruler: Plate, width: float, height: float, data: Locks) -> GmPage:
    names, keys, small = [lock.name for lock in data.locks], len(data.prerolled or ()), width < 500
    long_words = (
        ruler.widest(names, "bold-caps", 9) > _SMALL_PADLOCK_NAME * ruler.u
        or ruler.widest(data.actions) > _SMALL_PADLOCK_ACTION * ruler.u
    )
    # Extra rows of padlocks take the room of the cut-away lock, as do a few keys that would else need a small page.
    crowded = keys > 0 and (len(names) > 6 or long_words or (small and keys <= 8))
    # Whole keys would cost a page, or too much ink.
    listed = crowded or keys > _MOST_WHOLE_KEYS or height < 600
    overleaf = keys > 0 and small and not listed
    if listed:
        key_width = 250 if ruler.widest(names, size="table") > _IN_NARROW_LIST * ruler.u else 195
    else:
        key_width = 190 if overleaf else 165
    return GmPage(
        padlock_width=160 if long_words else 82,
        padlock_side=22 if small and not long_words else 4,
        cutaway=not crowded,
        keys_listed=listed,
        keys_overleaf=overleaf,
        key_width=key_width,
    )
