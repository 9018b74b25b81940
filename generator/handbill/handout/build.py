"""The one way in for every front end: a sheet's name and options in, its handouts out."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.export.pdf.attached import Attached
from handbill.export.tiling import page_and_tile, settled
from handbill.handout.edition import Handout, Printing
from handbill.handout.print_options import PrintOptions
from handbill.handout.recipe import Bundle
from handbill.inputs import user_files
from handbill.inputs.user_files import File
from handbill.kit.editable import OPTIONS
from handbill.kit.options import Choice, Flag, Number, SheetOptions, flag, read_text
from handbill.kit.sheet import ALSO_CALLED, GM, PLAYERS, PUBLIC, without_secrets
from handbill.kit.tables import Contents, TableFile, using_edited
from handbill.sheets import catalog
from handbill.typeset.paper import local_paper, read_paper

EDITION = Choice(
    "Make only this edition. The public one has the secrets, and no seed.",
    PLAYERS,
    GM,
    PUBLIC,
    spellings=ALSO_CALLED,
)
KEPT_BACK = "{}: what is hidden or marked secret in it is kept from the players, and marked in the GM’s copy."
BARE = Flag("The chart alone, the size of --paper, to place in another program.")


@dataclass(frozen=True)
class Rolled:
    """One roll of a sheet. Its editions are views of it."""

    sheet: catalog.AnySheet
    seed: str
    revision: int
    editions: tuple[str, ...]
    warnings: tuple[str, ...]
    notices: tuple[str, ...]
    stored: Callable[[Bundle], dict[str, Any]]  # its own options and tables, for a recipe
    _data: Any
    _open_data: Any  # the same roll, of the user's files without their secrets
    _title: str
    _printing: Printing
    why_gm_only: str
    only_enclosures: bool  # whether those are all that the players get
    _recipe: Callable[[], Attached]

    def edition(self, edition: str | None = None) -> Handout:
        """The edition named, else the players' if there is one."""
        edition = read_edition(self.sheet, edition or self.editions[0])
        if edition == PLAYERS and self.why_gm_only:
            raise HandbillError(Mistake("--for", f"{self.why_gm_only}. Use --for gm."))
        if edition == GM:
            data, seed, recipe = self._data, self.seed, self._recipe
        elif edition == PUBLIC:
            if self.sheet.prints_seeds(self._data):
                raise HandbillError(
                    Mistake("--for", "this page is a list of seeds, so it is not public. Use --for gm.")
                )
            data, seed, recipe = self._data, None, None
        else:
            data, seed, recipe = without_secrets(self._open_data), None, None
        own_pages = not (edition == PLAYERS and self.only_enclosures)
        title, said = self._title * own_pages or self.sheet.title_of(data), (self.warnings, self.notices)
        return Handout(self.sheet, edition, seed, self.revision, title, *said, self._printing, data, recipe, own_pages)


def read_edition(sheet: catalog.AnySheet, edition: str | None) -> str:
    try:
        chosen = sheet.editions[0] if edition is None else EDITION.read(edition)
        if chosen == PLAYERS and PLAYERS not in (*sheet.editions, *sheet.on_request):
            raise ValueError(f"{sheet.name} is for the GM’s eyes only. Use --for gm.")
    except ValueError as error:
        raise HandbillError(Mistake("--for", str(error))) from None
    return chosen


def read_seed(seed: str | int | None) -> str:
    if seed is None:
        from handbill.kit.dice.seeds import fresh_seed

        return fresh_seed()
    if text := read_text(seed):
        return text
    raise ValueError("it is empty. Give any word or number, or leave --seed out for a new one.")


def listed(files: File | Sequence[File]) -> Sequence[File]:
    return [files] if isinstance(files, str | os.PathLike) else files


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _texts(part)


def read_layouts(layouts: File | None) -> Path | None:
    if layouts is None:
        return None
    from handbill.layout import ejected

    try:
        return ejected.read_folder(layouts)
    except ValueError as error:
        raise HandbillError(Mistake("--layouts", str(error))) from None


def find_sheet(name: str, layouts: Path | None) -> catalog.AnySheet:
    if not layouts:
        return catalog.find(name)
    from handbill.handout import own_sheets

    return own_sheets.find(name, layouts)


class _Tables(NamedTuple):
    own: Sequence[File]
    followed: Sequence[File]  # of the sheet whose world it is in


def _with_tables(
    sheet: catalog.AnySheet, tables: _Tables, options: dict[str, object], mistakes: Mistakes
) -> tuple[dict[TableFile, Contents], dict[str, object]]:
    """The content that the user's tables replace, and the options with those that they set."""
    edited: dict[TableFile, Contents] = {}
    if any(tables):
        from handbill.handout import edited_tables

        with suppress(HandbillError):  # their own entry reports it
            edited = edited_tables.read(catalog.find(sheet.follows[0]), tables.followed) if tables.followed else {}
        with mistakes.at():
            edited |= edited_tables.read(sheet, tables.own) if tables.own else {}
    changed = edited.pop(OPTIONS, {})
    twice = (name for name in changed if options.get(name) is not None)
    mistakes.extend(Mistake(flag(name), "--tables changes this too. Keep one or the other.") for name in twice)
    return edited, options | changed


def _rolled_for_players(
    sheet: catalog.AnySheet, tables: _Tables, options: dict[str, object], seed: str, revision: int
) -> Any:
    """The roll made again from files that never held the secrets, or nothing if too little is left to make it."""
    with user_files.using(user_files.current().afresh(for_players=True)), suppress(HandbillError):
        edited, settings = _with_tables(sheet, tables, options, mistakes := Mistakes())
        mistakes.stop_if_any()
        with using_edited(edited):
            return sheet.rolled(sheet.options.read(settings), seed, revision)
    return None


def roll(
    sheet: str,
    /,
    *,
    seed: str | int | None = None,
    paper: str | None = None,
    landscape: bool = False,
    title: str | None = None,
    fonts: File | Sequence[File] = (),
    tables: File | Sequence[File] = (),
    followed_tables: Sequence[File] = (),
    revision: int | str | None = None,
    theme: File | Mapping[str, object] | None = None,
    layouts: File | None = None,
    tile: str | bool | None = None,
    printing: bool = True,
    **options: object,
) -> Rolled:
    """Roll a sheet once, for both its editions. Raises `HandbillError` with every mistake that it finds.

    With `printing=False`, text need not be in any font: use it when only the data is wanted.
    """
    from handbill.layout.themes import read_look
    from handbill.typeset.press import Press

    folder = read_layouts(layouts)
    found = find_sheet(sheet, folder)
    own = {option.name for option in found.options.declared()}
    mistakes, warnings, fonts, tables = Mistakes(), [], listed(fonts), listed(tables)
    if "party" not in own and options.pop("party", None):
        warnings.append(f"{sheet} has no line for each character, so --party changes nothing.")
    if folder and not tables:
        from handbill.layout.ejected import tables_in

        tables = tables_in(folder, sheet)
    print_settings = {name: options.pop(name) for name, _, _ in PrintOptions.declared() if name in options}
    bare = False if "bare" in own else options.pop("bare", None) or False
    printed, every_table = dict[str, object](), _Tables(tables, followed_tables)
    with user_files.using(user_files.current().afresh()) as at:
        edited, settings = _with_tables(found, every_table, options, mistakes)
        with mistakes.at():
            given: SheetOptions = found.options.read(settings)
            printed |= vars(given)
        with mistakes.at():
            print_options = PrintOptions.read(print_settings)
        with mistakes.at("--bare"):
            bare = BARE.read(bare)
        with mistakes.at("--seed"):
            printed["seed"] = seed = read_seed(seed)
        with mistakes.at("--title"):
            printed["title"] = title = read_text("" if title is None else title)
        with mistakes.at("--revision"):
            number = found.revision if revision is None else Number("", 1, found.revision).read(revision)
        look = read_look(theme, fonts, mistakes)
        with mistakes.at("--paper"):
            named = read_paper(local_paper() if paper is None else str(paper))
            with mistakes.at("--tile"):
                named, tile = settled(tile, named, paper is not None)
                size, tiles = page_and_tile(tile, named.landscape() if landscape else named)
        for name, value in printed.items() if printing else ():
            with mistakes.at(flag(name)):
                look.fonts.check(" ".join(_texts(value)))
        mistakes.stop_if_any()
        with using_edited(edited):
            data = found.rolled(given, str(seed), number)
        open_data = _rolled_for_players(found, every_table, options, str(seed), number) if at.secretive else data

    def stored(bundle: Bundle) -> dict[str, Any]:
        chosen = {"title": title, "bare": bare, "landscape": landscape, "tile": tile, "tables": bundle.keep(tables)}
        chosen = {key: value for key, value in chosen.items() if value}
        return {"revision": number, **chosen, **bundle.options(given, options)}

    def recipe() -> Attached:
        bundle = Bundle(at.taken)
        kept = {"seed": seed, "paper": named.name, **stored(bundle), **bundle.options(print_options, print_settings)}
        extra = {"theme": look.stored, "fonts": list(map(user_files.name_of, fonts))}
        return bundle.written(sheet=sheet, settings=kept | extra, own_layouts=bool(folder))

    press = Press(size, look.fonts, look.accent, folder, bare)
    if tiles and found.spreads and not any(options.get(name) for name in ("bare", "px_per_cell")):
        press = press._replace(paper=tiles, opening=size)
    secretive = " and ".join(dict.fromkeys(at.secretive))
    why, notices = given.for_gm_only() or found.gm_only(data), list[str]()
    if left := why and open_data is not None and not bare and found.remainder(open_data):
        notices.append(f"{why[0].upper()}{why[1:]}, so the players get only the boards of its games.")
        why, open_data = "", left
    why = why or f"without its secrets, too little of {secretive} is left for the players" * (open_data is None)
    editions = (GM,) if why else tuple(dict.fromkeys([*found.editions, *[GM] * bool(secretive)]))
    notice = f"Only the GM’s copy is made: {why}." if open_data is None else KEPT_BACK.format(secretive)
    return Rolled(
        sheet=found,
        seed=str(seed),
        revision=number,
        editions=editions,
        warnings=(*warnings, *at.warnings, *given.warnings()),
        notices=(*[notice] * bool(secretive), *notices),
        stored=stored,
        _data=data,
        _open_data=open_data,
        _title=title or "",
        _printing=Printing(press, print_options, tiles),
        why_gm_only=why,
        only_enclosures=bool(left),
        _recipe=recipe,
    )


def make(sheet: str, /, *, edition: str | None = None, **settings: Any) -> Handout:
    """One edition of a sheet: the one named, else the players' if there is one. Takes all that `roll` takes."""
    return roll(sheet, **settings).edition(edition)


def list_sheets() -> list[dict[str, Any]]:
    return [{"name": s.name, "summary": s.summary, "editions": list(s.editions)} for s in catalog.every_sheet()]
