"""A campaign file read and rolled, with every mistake in it reported at once, at its line."""

import errno
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from handbill.campaign.entries import Entry, Pdf, Roll, Text, whose
from handbill.campaign.keys import ENTRIES, FORMAT, AnyEntry, Head, PdfEntry, SheetEntry, TextEntry
from handbill.campaign.remedies import in_a_file, shapeless, unknown_key
from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.export.pdf.attached import Attached
from handbill.handout import build
from handbill.handout.recipe import Bundle
from handbill.inputs import toml_file, user_files
from handbill.inputs.pictures import Picture, Room, read_picture
from handbill.inputs.toml_file import Keys, Toml
from handbill.kit.dice.seeds import fresh_seed
from handbill.kit.options import Declared, SheetOptions
from handbill.kit.sheet import GM, PLAYERS
from handbill.layout.themes import Look, read_look
from handbill.sheets import catalog
from handbill.typeset.paper import local_paper, read_paper

Given = TypeVar("Given", bound=SheetOptions)

MOST_ENTRIES = 200
_FROM_THE_HEAD = {"party": "party", "coins": "coinage", "session": "session"}  # a sheet's option, and the head's key


@dataclass(frozen=True)
class Campaign:
    head: Head
    paper: str
    look: Look
    layouts: Path | None
    cover: Picture | None
    entries: tuple[Entry, ...]
    warnings: tuple[str, ...]
    notices: tuple[str, ...]  # what is kept from the players, and what was taken from outside its folder
    _given: dict[str, Any]
    _taken: Mapping[str, bytes]

    def retitled(self, title: str, paper: str) -> "Campaign":
        return replace(self, head=replace(self.head, title=title), paper=read_paper(paper).name)

    def recipe(self, **made: object) -> Attached:
        """`made` says how it was built."""
        bundle = Bundle(self._taken)
        head = self._given | {"paper": self.paper, "theme": self.look.stored}
        head |= {"fonts": list(map(user_files.name_of, self.head.fonts)), "cover": self.head.cover}
        head |= {"cover": bundle.add_picture(self.cover)} if self.cover else {}
        printed = [entry for entry in self.entries if entry.is_in(PLAYERS) or entry.is_in(GM)]
        followed = {
            name for one in printed if isinstance(one.content, Roll) for name in one.content.rolled.sheet.follows
        }
        kept = (
            one for one in self.entries if any(one is other for other in printed) or one.given.get("sheet") in followed
        )
        entries = [_underscored(entry.given | entry.content.stored(bundle)) for entry in kept]
        return bundle.written(campaign=head | {"entry": entries}, own_layouts=bool(self.layouts), **made)


def _underscored(given: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in given.items() if value is not None}


def _followed(sheet: str, tables: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """That sheet's entry: the one with no id, else the first."""
    return min((table for table in tables if table.get("sheet") == sheet), key=lambda table: "id" in table, default={})


def inherited(sheet: catalog.AnySheet, head: Head, tables: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The options that an entry takes from the head and from the entries that it follows, unless it gives its own."""
    declared = {option.key: option for option in sheet.options.declared()}
    found = {name: getattr(head, key) or None for name, key in _FROM_THE_HEAD.items() if name in declared}
    for name in reversed(sheet.follows):
        shared = ({option.key for option in catalog.find(name).options.declared()} & declared.keys()) - {"bare"}
        found |= {declared[key].name: value for key, value in _followed(name, tables).items() if key in shared}
    return {name: value for name, value in found.items() if not (name == "reroll" and type(value) is int)}


class _Reader:
    def __init__(self, toml: Toml, layouts: Path | None, overrides: Mapping[str, Any]) -> None:
        self.toml, self.layouts, self.mistakes = toml, layouts, Mistakes(toml.mistakes)
        self.warnings: list[str] = []
        self.given = _underscored(toml.values) | _underscored(overrides)
        listed = self.given.pop("entry", None)
        self.tables: list[dict[str, Any]] = []
        if isinstance(listed, list) and listed and all(isinstance(table, dict) for table in listed):
            self.tables = list(map(_underscored, listed))
        elif listed or not {"sheet", "sheets", "entries"} & self.given.keys():
            self.note(("entry",), 'it lists nothing to print. Add a line [[entry]], and under it sheet = "locks".')
        if len(self.tables) > MOST_ENTRIES:
            self.note(("entry", MOST_ENTRIES), f"there are over {MOST_ENTRIES} entries. Split the file in two.")
            self.tables = []
        self.head = self.keys(Head, self.given, ())
        self.paper = self.head.paper or local_paper()
        self.theme = self.head.theme if isinstance(self.head.theme, Mapping) else None
        self.known: dict[str, int] = {}

    def note(self, keys: Keys, what: str) -> None:
        self.mistakes.append(Mistake(self.toml.where(*keys), what))

    @contextmanager
    def at(self, *table: str | int, default: str = "") -> Iterator[None]:
        """Mistakes that name a flag are put at that key's line: in this table, else in the head that it came from."""
        found = Mistakes()
        with found.at():
            yield
        for where, what in found:
            flag, _, inner = where.partition(" ")
            key = flag[2:].replace("-", "_") if flag.startswith("--") else default
            own = bool(table) and key in self.tables[int(table[1])]
            key = key if own else {"font": "fonts", **_FROM_THE_HEAD}.get(key, key)
            keys = (*table, key) if own or key not in self.given else (key, inner)
            if not self.toml.name and not flag.startswith("--"):  # PDFs that were named on the command line
                self.mistakes.append(Mistake(where, what))
                continue
            what = f"{key}: {in_a_file(what)}" if flag.startswith("--") else str(Mistake(where, in_a_file(what)))
            self.note(keys, what)

    def keys(
        self, declared: type[Given], given: Mapping[str, Any], table: Keys, others: Iterable[Declared] = ()
    ) -> Given:
        """The keys that are sound. The rest are noted, and keep their defaults so that reading can go on."""
        known, values = {option.key: option for option in declared.declared()}, {}
        for key, value in given.items():
            try:
                if key not in known:
                    raise ValueError(unknown_key(key, [*known.values(), *others], bool(table)))
                values[known[key].name] = known[key].kind.read(value)
            except ValueError as error:
                self.note((*table, key), f"{key}: {error}" if key in known else str(error))
        return declared(**values)

    def _seed(self, sheet: catalog.AnySheet, keys: SheetEntry) -> str:
        """Nothing in it depends on where the entry stands, or on any other entry."""
        if not (keys.seed or self.head.seed or "seed" in self.given):
            self.given["seed"] = ""
            self.note((), f'it has no seed. Above the first entry, add one such as: seed = "{fresh_seed()}"')
        parts = [] if sheet.lasting or keys.seed else [keys.id or sheet.name, str(self.head.session)]
        return "/".join([keys.seed or self.head.seed or "-", *parts, *[f"again-{keys.reroll}"] * bool(keys.reroll)])

    def _followed_seed(self, sheet: catalog.AnySheet, keys: SheetEntry) -> SheetEntry:
        """A sheet that follows another is in that one's world, even if it has been rolled again."""
        if not sheet.follows or keys.seed:
            return keys
        return self._seed_keys(sheet.follows[0])

    def _seed_keys(self, name: str) -> SheetEntry:
        table = _followed(name, self.tables)
        again = table.get("reroll")
        return SheetEntry(seed=str(table.get("seed", "")), reroll=again if type(again) is int else 0)

    def _sheet(self, index: int, given: dict[str, Any]) -> tuple[dict[str, Any], Roll]:
        sheet = build.find_sheet(str(given["sheet"]), self.layouts)
        declared = {option.key: option for option in sheet.options.declared()}
        own = {
            key: value for key, value in given.items() if key not in declared or (key, type(value)) == ("reroll", int)
        }
        keys = self.keys(SheetEntry, own, ("entry", index), declared.values())
        if (first := self.known.setdefault((keys.id or sheet.name).casefold(), index)) != index:
            other = self.toml.where("entry", first).rpartition(", ")[2]
            what = f"{quoted(keys.id or sheet.name)} is already an entry ({other})."
            self.note(("entry", index, "id"), f'{what} Give this one an id of its own, as in id = "{sheet.name}-2".')
        if keys.reroll and sheet.follows and not keys.seed:
            what = f"reroll: {sheet.name} belongs to your {sheet.follows[0]}. Roll that again, or change its options."
            self.note(("entry", index, "reroll"), what)
        if keys.spread and not sheet.spreads:
            self.note(("entry", index, "spread"), f"spread: {sheet.name} cannot run across a fold. Only a map can.")
        options = inherited(sheet, self.head, self.tables)
        for name in sheet.follows[1:] if not keys.seed else ():
            options[f"{name}_seed"] = self._seed(catalog.find(name), self._seed_keys(name))
        options |= {declared[k].name: v for k, v in given.items() if k not in own}
        if keys.bare:
            options["bare"] = True
        rolled = build.roll(
            sheet.name,
            seed=self._seed(sheet, self._followed_seed(sheet, keys)),
            paper=keys.paper or self.paper,
            landscape=keys.landscape,
            title=keys.title,
            fonts=self.head.fonts,
            tables=keys.tables,
            revision=keys.revision or sheet.unpinned_revision,
            theme=self.theme,
            layouts=self.layouts,
            tile=keys.tile,
            **options,
        )
        if keys.for_ == "players":
            rolled.edition("players")
        self.warnings += [f"{self.toml.where('entry', index)}: {in_a_file(warning)}" for warning in rolled.warnings]
        return own, Roll(keys, rolled, tuple(map(str, build.listed(options.get("files") or ()))))

    def entry(self, index: int, given: dict[str, Any], look: Look) -> Entry:
        kinds = [kind for kind in ENTRIES if kind in given]
        if len(kinds) != 1:
            raise ValueError(shapeless(given))
        content: Roll | Text | Pdf
        if kinds == ["sheet"]:
            given, content = self._sheet(index, given)
        else:
            keys: AnyEntry = self.keys(ENTRIES[kinds[0]], given, ("entry", index))
            look.fonts.check(keys.title)
            assert isinstance(keys, TextEntry | PdfEntry)
            if isinstance(keys, TextEntry):
                paper = read_paper(keys.paper or self.paper)
                content = Text.read(keys, look.fonts.check, paper.landscape() if keys.landscape else paper)
            else:
                content = Pdf.read(keys, look.fonts, for_players=(keys.for_ or self.head.for_ or GM) != GM)
        if content.keys.copies == "party" and not self.head.party:
            self.note(("entry", index, "copies"), "copies: there is no party. Name one at the top, or give a number.")
        entry = Entry(self.toml.where("entry", index), given, content, *whose(content, self.head.for_))
        if not (entry.is_in(PLAYERS) or entry.is_in(GM)):
            self.warnings.append(f"{entry.where}: it is for the players and has 0 copies, so it is in neither pack.")
        return entry

    def campaign(self) -> Campaign:
        head, cover, entries = self.head, None, []
        with self.at():
            if not isinstance(head.theme, Mapping | None):
                raise HandbillError(Mistake("--theme", 'write a line [theme], and under it accent = "red".'))
        faults = Mistakes()
        look = read_look(self.theme, head.fonts, faults)
        for key in ("title", "subtitle", "author", "notice"):
            with faults.at(f"--{key}"):
                look.fonts.check(getattr(head, key))
        if isinstance(head.cover, str) and "." in head.cover:
            with faults.at("--cover"):
                room = Room(read_paper(self.paper).width * 0.85, read_paper(self.paper).height * 0.85)
                cover = read_picture(
                    user_files.name_of(head.cover), user_files.current().read(head.cover, user_files.MOST_BINARY), room
                )
        with self.at():
            faults.stop_if_any()
        for index, given in enumerate(self.tables):
            with self.at("entry", index, default=next((kind for kind in ENTRIES if kind in given), "")):
                entries.append(self.entry(index, given, look))
        lines = {
            mistake: int(found[1]) if (found := re.search(r"(\d+)$", mistake.where)) else 0 for mistake in self.mistakes
        }
        Mistakes(sorted(lines, key=lines.__getitem__)).stop_if_any()
        at = user_files.current()
        notices = [f"{entry.where}: {entry.withheld}".removeprefix(": ") for entry in entries if entry.withheld]
        notices += (f"Taken from outside the campaign’s folder: {path}" for path in dict.fromkeys(at.outside))
        said = (*at.warnings, *self.warnings), tuple(notices)
        return Campaign(head, self.paper, look, self.layouts, cover, tuple(entries), *said, self.given, at.taken)


def from_toml(toml: Toml, layouts: user_files.File | None = None, **overrides: Any) -> Campaign:
    """`overrides` stand in for keys of the head. The files that it names are read through the current `UserFiles`."""
    unversioned = Mistakes()
    if "format" in toml.values:
        toml_file.check_format(toml, FORMAT, "campaign file")
    elif not toml.mistakes:
        with unversioned.at():
            toml_file.check_format(toml, FORMAT, "campaign file")
        toml = toml._replace(mistakes=tuple(unversioned))
    return _Reader(toml, build.read_layouts(layouts), overrides).campaign()


def read(file: user_files.File, layouts: user_files.File | None = None, **overrides: Any) -> Campaign:
    if not os.path.exists(file):  # noqa: PTH110 (never raises)
        user_files.current().paths.append(Path(file))
        why = user_files.why_not(FileNotFoundError(errno.ENOENT, "there is no such file", file))
        raise HandbillError(Mistake(str(file), f"{why}. Name a campaign file, or make one with: handbill init"))
    if (content := user_files.read(file)).startswith(b"%PDF"):
        remedy = "Make it again with 'handbill reprint', or get its campaign file back with 'handbill init --from'."
        raise HandbillError(Mistake(user_files.name_of(file), f"it is a PDF. {remedy}"))
    toml = toml_file.parse(user_files.name_of(file), content)
    with user_files.using(user_files.current().within(Path(file).parent)):
        return from_toml(toml, layouts, **overrides)
