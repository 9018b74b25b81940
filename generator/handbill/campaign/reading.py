"""A campaign file read and rolled, with every mistake in it reported at once, at its line."""

import errno
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from handbill.campaign import dates
from handbill.campaign.cover_art import CoverArt
from handbill.campaign.entries import Entry, Pdf, Roll, whose
from handbill.campaign.inheriting import FROM_THE_HEAD, followed, followed_tables, options_for, seed_for
from handbill.campaign.keys import ENTRIES, FORMAT, AnyEntry, Head, PdfEntry, SheetEntry, TextEntry
from handbill.campaign.remedies import in_a_file, shapeless, unknown_key
from handbill.campaign.texts import Placed, Text
from handbill.errors import HandbillError, Mistake, Mistakes, quoted, suggest
from handbill.export.pdf.attached import Attached
from handbill.handout import build
from handbill.handout.recipe import Bundle
from handbill.inputs import toml_file, user_files
from handbill.inputs.toml_file import Keys, Toml
from handbill.kit.dice.seeds import fresh_seed
from handbill.kit.options import Declared, SheetOptions
from handbill.kit.sheet import GM, PLAYERS, PUBLIC
from handbill.layout.themes import Look, read_look
from handbill.migrations import climates_1
from handbill.typeset.paper import local_paper, read_paper

if TYPE_CHECKING:
    from handbill.inputs.prose.context import AskedChart

Given = TypeVar("Given", bound=SheetOptions)

MOST_ENTRIES = 200
_OF_ITS_PAGE = ("copies", "paper", "landscape", "spread", "tile", "log", "px_per_cell")


@dataclass(frozen=True)
class Campaign:
    head: Head
    paper: str
    look: Look
    layouts: Path | None
    covers: Mapping[str, CoverArt]  # the user's own, by their keys
    entries: tuple[Entry, ...]
    warnings: tuple[str, ...]
    notices: tuple[str, ...]  # such as what was taken from outside its folder
    _given: dict[str, Any]
    _taken: Mapping[str, bytes]

    def notices_for(self, edition: str | None) -> tuple[str, ...]:
        """With what is kept from the players, or from the public."""
        unpublished = "it is a GM’s copy, with its seed, so it is left out. Make it again with --for public."
        said = (
            (entry.where, unpublished * entry.shows_a_seed if edition == PUBLIC else entry.withheld)
            for entry in self.entries
        )
        return (*(str(Mistake(where, what)) for where, what in said if what), *self.notices)

    def retitled(self, title: str, paper: str) -> "Campaign":
        head, given = replace(self.head, title=title), self._given | {"title": title}
        return replace(self, head=head, paper=read_paper(paper).name, _given=given)

    def with_only(self, names: Sequence[str]) -> "Campaign":
        """Those entries alone, with no cover, contents or credits. An id counts before a sheet's name."""
        chosen, mistakes = list[Entry](), Mistakes()
        for name in names:
            ranks = (
                [entry for entry in self.entries if entry.names[rank].casefold() == name.casefold()]
                for rank in range(3)
            )
            if not (found := next(filter(None, ranks), [])):
                known = [entry.names[0] for entry in self.entries]
                mistakes.append(Mistake("--only", f"there is no entry {quoted(name)}. {suggest(name, known)}"))
            chosen += found
        mistakes.stop_if_any()
        head = replace(self.head, cover=False, back_cover=False, contents=False, credits=False)
        entries = tuple(entry for entry in self.entries if any(entry is one for one in chosen))
        return replace(self, head=head, covers={}, entries=entries)

    def seeded(self, is_needed: bool) -> "Campaign":
        """Without its seed, if nothing was rolled, so that the same command gives the same bytes."""
        return self if is_needed else replace(self, head=replace(self.head, seed=""), _given=self._given | {"seed": ""})

    def recipe(self, **made: object) -> Attached:
        """`made` says how it was built."""
        bundle = Bundle(self._taken)
        head = self._given | {"paper": self.paper, "theme": self.look.stored}
        head |= {"fonts": list(map(user_files.name_of, self.head.fonts)), "cover": self.head.cover}
        head |= {key: art.stored(bundle) for key, art in self.covers.items()}
        printed = [entry for entry in self.entries if entry.is_in(PLAYERS) or entry.is_in(GM)]
        placed = [
            chart.rolled.sheet
            for one in printed
            if isinstance(one.content, Text)
            for chart in one.content.charts.values()
        ]
        sheets = [*placed, *(one.content.rolled.sheet for one in printed if isinstance(one.content, Roll))]
        needed = {*(sheet.name for sheet in placed), *(name for sheet in sheets for name in sheet.follows)}
        kept = (
            one for one in self.entries if any(one is other for other in printed) or one.given.get("sheet") in needed
        )
        entries = [_underscored(entry.given | entry.content.stored(bundle)) for entry in kept]
        return bundle.written(campaign=head | {"entry": entries}, own_layouts=bool(self.layouts), **made)


def _underscored(given: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in given.items() if value is not None}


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
        for index, table in enumerate(self.tables):
            self.tables[index], warning = climates_1.migrated(table.get("sheet"), table)
            self.warnings += [f"{toml.where('entry', index, 'climate')}: {warning}"] * bool(warning)
        self.head = self.keys(Head, self.given, ())
        self.paper = self.head.paper or local_paper()
        self.theme = self.head.theme if isinstance(self.head.theme, Mapping) else None
        self.known: dict[str, int] = {}
        if self.head.date:
            self.given["date"] = self.head.date
            with self.at(default="date"):
                dates.today(self.head, followed("weather", self.tables))

    def note(self, keys: Keys, what: str) -> None:
        if (mistake := Mistake(self.toml.where(*keys), what)) not in self.mistakes:
            self.mistakes.append(mistake)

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
            key = key if own else {"font": "fonts", **FROM_THE_HEAD}.get(key, key)
            keys = (*table, key) if own or key not in self.given else (key, inner)
            if table and not own and key in (of_the_map := followed("map", self.tables)):
                keys = "entry", self.tables.index(of_the_map), key
            is_typed = not flag.startswith("--") or (table and "sheet" in self.tables[int(table[1])])
            if not self.toml.name and is_typed:  # what was given on the command line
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

    def _sheet(self, index: int, given: dict[str, Any]) -> tuple[dict[str, Any], Roll]:
        sheet = build.find_sheet(str(given["sheet"]), self.layouts)
        declared = {option.key: option for option in sheet.options.declared()}
        spelt = {option.name: key for key, option in declared.items()}  # a recipe has `from_` for `from`
        given = {spelt.get(key, key): value for key, value in given.items()}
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
        if not (
            keys.seed
            or self.head.seed
            or "seed" in self.given
            or (sheet.follows and followed(sheet.follows[0], self.tables).get("seed"))
        ):
            self.given["seed"] = ""
            self.note((), f'it has no seed. Above the first entry, add one such as: seed = "{fresh_seed()}"')
        options = options_for(sheet, keys, self.head, self.tables, given)
        if keys.bare:
            options["bare"] = True
        rolled = build.roll(
            sheet.name,
            seed=seed_for(sheet, keys, self.head, self.tables),
            paper=keys.paper or self.paper,
            landscape=keys.landscape,
            title=keys.title,
            fonts=self.head.fonts,
            tables=keys.tables,
            followed_tables=followed_tables(sheet, keys, self.tables),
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

    def _chart(self, chart: "AskedChart") -> Placed:
        """It takes the keys of its sheet's own entry, if there is one, so that both show the same world."""
        at, inner = user_files.current(), copy(self)
        sheet = build.find_sheet(str(chart.keys["sheet"]), self.layouts)
        named = {"tables", *(option.key for option in sheet.options.declared() if option.kind.reads_files)}
        files = {
            str(one): at.beside(chart.file, str(one)) for key in named for one in build.listed(chart.keys.get(key, ()))
        }
        own = {key: [files[str(one)] for one in build.listed(chart.keys[key])] for key in named & chart.keys.keys()}
        usual = {} if own else followed(sheet.name, self.tables)
        given = (
            {key: value for key, value in usual.items() if key not in _OF_ITS_PAGE} | chart.keys | own | {"bare": True}
        )
        inner.toml, inner.mistakes, inner.known = Toml(chart.where, {}, {}), Mistakes(), {}
        inner.tables, index = [*self.tables, given], len(self.tables)
        with inner.at("entry", index):
            roll = inner._sheet(index, given)[1]
        inner.mistakes.stop_if_any()
        has_one = PLAYERS in (*sheet.editions, *sheet.on_request) and not roll.rolled.why_gm_only
        return Placed(roll.rolled, roll.keys.for_ if has_one else GM, chart.file, files)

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
                content = Text.read(
                    keys, self.head, look.fonts, paper.landscape() if keys.landscape else paper, self._chart
                )
            else:
                content = Pdf.read(keys, look.fonts, for_players=(keys.for_ or self.head.for_ or GM) != GM)
        if content.keys.copies == "party" and not self.head.party:
            self.note(("entry", index, "copies"), "copies: there is no party. Name one at the top, or give a number.")
        entry = Entry(self.toml.where("entry", index), given, content, *whose(content, self.head.for_))
        if not (entry.is_in(PLAYERS) or entry.is_in(GM)):
            self.warnings.append(f"{entry.where}: it is for the players and has 0 copies, so it is in neither pack.")
        return entry

    def campaign(self) -> Campaign:
        head, covers, entries = self.head, {}, []
        with self.at():
            if not isinstance(head.theme, Mapping | None):
                raise HandbillError(Mistake("--theme", 'write a line [theme], and under it accent = "red".'))
        faults = Mistakes()
        look = read_look(self.theme, head.fonts, faults)
        for key in ("title", "subtitle", "author", "notice"):
            with faults.at(f"--{key}"):
                look.fonts.check(getattr(head, key))
        with faults.at("--blurb"):
            look.fonts.check(" ".join(head.blurb))
        for key, fills in (("cover", head.cover_fills or not head.cover_title), ("back_cover", True)):
            if isinstance(file := getattr(head, key), str) and "." in file:
                with faults.at(f"--{key}"):
                    covers[key] = CoverArt.read(file, read_paper(self.paper), fills, look.fonts)
        if (head.cover_fills or not head.cover_title) and not (isinstance(head.cover, str) and "." in head.cover):
            faults.append(Mistake("--cover-fills", 'there is no picture to fill it. Add one, as in cover = "art.png".'))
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
        notices = (f"Taken from outside the campaign’s folder: {path}" for path in dict.fromkeys(at.outside))
        said = (*at.warnings, *self.warnings), tuple(notices)
        return Campaign(head, self.paper, look, self.layouts, covers, tuple(entries), *said, self.given, at.taken)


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
