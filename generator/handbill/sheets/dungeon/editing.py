"""Which of the dungeons' writing a GM can edit as tables."""

from collections.abc import Iterator

from handbill.kit.editable import WORDS, Editable
from handbill.kit.options import Choice, Kind, Several
from handbill.world.premises import FILES, FURNISHINGS, ROLES

_DRAWN = Several("", Choice("", *FURNISHINGS.built_in()["furnishings"]), 0, 2)
_ROOM: dict[str, Kind] = {
    **dict.fromkeys(("Name", "See", "More", "Danger", "Loot", "Who", "Label"), WORDS),
    "Draw": _DRAWN,
}
_OPTIONAL = dict.fromkeys(("More", "Danger", "Loot", "Key", "Who", "Label", "Draw"))
_LISTS = {"sights": "ways|wandering|clock", "twists": "wandering"}


def _of_a_file(name: str) -> Iterator[Editable]:
    file, (first, _, where) = FILES[name], name.partition("_")
    under = where or name
    if first != "common":
        part = "twists" if where else "sights"
        columns, note = _ROOM | ({} if where else {"Key": WORDS}), f"In order: {', '.join(ROLES[part])}."
        yield Editable(file, f"{part}.*.rooms", columns, _OPTIONAL, exact=True, note=note, under=under)
        yield Editable(file, f"{part}.*.{_LISTS[part]}", exact=True, under=under)
    if first != "twists":
        yield Editable(file, "spare.met|perilous|quiet" + "|hidden" * bool(where), _ROOM, _OPTIONAL, under=under)
    if not where:
        yield Editable(file, "spare.tells|wandering", least=2, under=under)


EDITABLE = tuple(table for name in FILES for table in _of_a_file(name))
