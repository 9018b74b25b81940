"""What the first page of the hex key has room to list."""

from collections.abc import Sequence

from handbill.sheets.hexes.key import KeyedHex
from handbill.world.surroundings import spoken

__all__ = ["directory", "spoken"]

_MOST_LISTED = 36


def directory(hexes: Sequence[KeyedHex]) -> list[tuple[str, str]]:
    """The settlements by name, and then the sites by number if there is room, each with its hex."""
    every = [(one, hex.number) for hex in hexes for one in hex.standing]
    places = sorted(
        (one.name, number) for one, number in every if not one.number and one.kind not in ("label", "loner")
    )
    sites = [(f"Site {site}", number) for site, number in sorted((one.number, at) for one, at in every if one.number)]
    return next((listed for listed in (places + sites, places) if len(listed) <= _MOST_LISTED), [])
