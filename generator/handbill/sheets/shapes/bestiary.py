"""The creatures: each school's own, and the user's from a list or a file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from handbill.errors import Mistakes, quoted, suggest
from handbill.inputs.secrecy import marks
from handbill.kit.options import Choice, Kind, read_text
from handbill.kit.tables import TableFile

TABLES = TableFile.beside(__file__)
SCHOOLS = ("beasts", "reptiles", "mythic")
RINGS = ("rim", "outer", "inner", "heart")
NUMBERS = (2, 5, 8, 11)
SEATS = (8, 4, 4, 1)
MOVES = ("walk", "fly", "swim", "burrow")
ELEMENT = Choice("", "fire", "frost", "lightning", "venom", spellings={"cold": "frost", "poison": "venom"})
NO_LIKENESS = "pawprint"
COLUMNS = ("Name", "Ring", "Moves", "Breathes", "Resists", "Looks like")

_RING = Choice("", *map(str, NUMBERS), spellings=dict(zip(RINGS, map(str, NUMBERS), strict=True)))


@dataclass(frozen=True)
class Creature:
    name: str
    silhouette: str
    moves: tuple[str, ...] = ("walk",)
    breathes: str | None = None
    resists: str | None = None


Rings = tuple[tuple[Creature, ...], ...]  # from the rim inward


class Moves(Kind):
    """Ways of moving, with spaces between."""

    def read(self, value: object) -> str:
        typed = [Choice("", *MOVES).read(word) for word in re.findall(r"[^\s,;/&+]+", str(value)) if word != "and"]
        return " ".join(move for move in MOVES if move in typed)


def _creature(row: Mapping[str, str]) -> Creature:
    return Creature(
        row["name"], row["silhouette"], tuple(row["moves"].split()), row.get("breathes"), row.get("resists")
    )


def of_school(school: str) -> Rings:
    return tuple(tuple(map(_creature, TABLES.load()[school][ring])) for ring in RINGS)


def _known() -> dict[str, Creature]:
    """Every built-in creature, by its name, its silhouette's, and any other that it goes by."""
    every = [creature for school in SCHOOLS for ring in of_school(school) for creature in ring]
    by_name = {creature.name.casefold(): creature for creature in reversed(every)}
    likenesses = TABLES.load()["likenesses"].items()
    alike = {other: by_name[name.casefold()] for other, name in likenesses if name.casefold() in by_name}
    return {creature.silhouette: creature for creature in reversed(every)} | alike | by_name


def named(name: str) -> Creature:
    """The built-in creature that a name suggests, under that name: a dire wolf is a wolf."""
    known = _known()
    words = (marks.open_part(name) or marks.unmarked(name)).casefold()
    guesses = (words, *reversed(re.findall(r"\w+", words)))
    return next((replace(known[guess], name=name) for guess in guesses if guess in known), Creature(name, NO_LIKENESS))


def by_might(creatures: Sequence[Creature]) -> Rings:
    """Creatures in order from the weakest, shared among the rings in proportion to their seats."""
    if not len(RINGS) <= len(creatures) <= sum(SEATS):
        raise ValueError(
            f"found {len(creatures)}. Give from {len(RINGS)} to {sum(SEATS)} creatures, the weakest first."
        )
    counts = [1] * len(RINGS)
    for ring in ((0, 1, 0, 2) * 3 + (0,))[: len(creatures) - len(RINGS)]:
        counts[ring] += 1
    return tuple(tuple(creatures[sum(counts[:ring]) :][:count]) for ring, count in enumerate(counts))


def _from_row(cells: Mapping[str, str], where: str, mistakes: Mistakes) -> Creature:
    creature = Creature("", NO_LIKENESS)
    with mistakes.at(f"{where}, Name"):
        if not cells.get("name"):
            raise ValueError("it is empty. Fill it in, or delete the row.")
        creature = named(read_text(cells["name"]))
    with mistakes.at(f"{where}, Looks like"):
        if likeness := cells.get("looks like", "").casefold():
            known = _known()
            if likeness not in known:
                raise ValueError(f"there is no silhouette of {quoted(likeness)}. {suggest(likeness, sorted(known))}")
            creature = replace(creature, silhouette=known[likeness].silhouette)
    with mistakes.at(f"{where}, Moves"):
        creature = replace(creature, moves=tuple(Moves("").read(cells.get("moves", "")).split()) or creature.moves)
    # Where the user has such a column, an empty cell means nothing at all, whatever the likeness has.
    elements = {"breathes": creature.breathes, "resists": creature.resists}
    for column in (column for column in elements if column in cells):
        with mistakes.at(f"{where}, {column.capitalize()}"):
            elements[column] = ELEMENT.read(cells[column]) if cells[column].strip("-–—") else None
    return replace(creature, breathes=elements["breathes"], resists=elements["resists"])


def _for_edition(cells: Mapping[str, str], for_players: bool) -> dict[str, str]:
    """Of a secret creature, the players learn only its ring."""
    seen = marks.open_part if for_players else marks.unmarked
    name, ring = marks.for_edition(cells["name"], for_players), marks.unmarked(cells.get("ring", ""))
    return {column: seen(text) for column, text in cells.items()} | {"name": name, "ring": ring}


def _rows(path: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Where each row is, and its cells by their headings. A file that holds no grid has a name on each line."""
    from handbill.inputs.formats import containers
    from handbill.inputs.formats.blocks import refusal, tidy

    source = containers.load(path)
    blocks = containers.shared_blocks(source)
    for block in blocks:
        header, *rows = block.rows
        headings = [cell.text.casefold() for cell in header.cells]
        if len(headings) == 1 and headings != ["name"]:
            headings, rows = ["name"], [header, *rows]
        known = {column.casefold() for column in COLUMNS}
        if "name" not in headings or not known.issuperset(headings) or len(set(headings)) < len(headings):
            remedy = f"Head the columns Name, and any of: {', '.join(COLUMNS[1:])}."
            raise refusal(block.source, f"cannot tell what each column holds. {remedy}", header.line)
        for row in rows:
            cells = dict(zip(headings, (cell.text for cell in row.cells), strict=False))
            yield f"{block.source}, line {row.line}", _for_edition(cells, source.for_players)
    texts = (source.seen_by(players=players).view.text.split("\n") for players in (False, True))
    for line, (text, shown) in enumerate([] if blocks else zip_longest(*texts, fillvalue=""), 1):
        name = re.sub(r"^(> ?)*([-*•] |\d+[.)] )?", "", tidy(text))
        if name and not name.startswith("#") and name.casefold() != "name":
            name = name if marks.open_part(name) in tidy(shown) else marks.marked(name)
            yield f"{source.name}, line {line}", _for_edition({"name": name}, source.for_players)


class Bestiary(Kind):
    metavar = "FILE"

    def read(self, value: object) -> Rings:
        mistakes, rows = Mistakes(), list(_rows(str(value)))
        creatures = [_from_row(cells, where, mistakes) for where, cells in rows]
        if not any(cells.get("ring") for _, cells in rows):
            mistakes.stop_if_any()
            return by_might(creatures)
        rings: dict[str, list[Creature]] = {str(number): [] for number in NUMBERS}
        for creature, (where, cells) in zip(creatures, rows, strict=True):
            with mistakes.at(f"{where}, Ring"):
                rings[_RING.read(cells.get("ring", ""))].append(creature)
        mistakes.stop_if_any()
        for (number, ring), seats in zip(rings.items(), SEATS, strict=True):
            if not 1 <= len(ring) <= seats:
                wanted = f"from 1 to {seats}" if seats > 1 else "exactly 1"
                raise ValueError(f"ring {number} has {len(ring)} creatures. Give it {wanted}.")
        return tuple(map(tuple, rings.values()))

    def show(self, value: Rings) -> str:
        return ", ".join(creature.name for ring in value for creature in ring)
