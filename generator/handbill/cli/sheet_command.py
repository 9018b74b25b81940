"""A sheet's command, made from its one declaration of options."""

import os
import sys
from functools import partial
from typing import Any

import click

from handbill.cli import flags
from handbill.cli.destination import Destination, Drawn, show, tell
from handbill.errors import Mistake, Mistakes, quoted
from handbill.handout import build
from handbill.handout.edition import Handout
from handbill.handout.print_options import PrintOptions
from handbill.handout.printable import FORMAT, PRINTED
from handbill.inputs import user_files
from handbill.kit.options import Declared, flag
from handbill.sheets.catalog import AnySheet


class _Shared(click.Option):
    """An option that every sheet has."""


class _SheetCommand(click.Command):
    allow_extra_args = True  # to say something more useful about them

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, own in (("Options", True), ("Options of every sheet", False)):
            params = [p for p in self.get_params(ctx) if own != (isinstance(p, _Shared) or p.name == "help")]
            with formatter.section(heading):
                formatter.write_dl([record for p in params if (record := p.get_help_record(ctx))])


def _shared_options(sheet: AnySheet) -> list[click.Parameter]:
    tables = f"Your own tables, edited from those that 'handbill tables {sheet.name}' writes."
    return [
        _Shared(["--seed"], metavar="TEXT", help="The same seed rolls the same sheet again. [default: a new one]"),
        flags.shared("for", _Shared),
        flags.shared("paper", _Shared),
        *(flags.shared(name, _Shared) for name in ("landscape", "title")),
        *(
            flags.parameter(option, _Shared)
            for option in (Declared("bare", build.BARE, False), *PrintOptions.declared())
        ),
        *(flags.shared(name, _Shared) for name in ("tile", "theme", "font", "layouts")),
        _Shared(["--tables"], metavar="FILE", multiple=True, help=tables, hidden=not sheet.editable),
        _Shared(
            ["--format"], metavar="|".join([*PRINTED, "json", *sheet.writers, *sheet.picture_writers]), help=FORMAT.help
        ),
        *(flags.shared(name, _Shared) for name in ("dpi", "page")),
        _Shared(["--revision"], metavar="N", help=f"Roll by an earlier revision’s rules. [default: {sheet.revision}]"),
        *(flags.shared(name, _Shared) for name in ("output", "force", "count", "open")),
    ]


def _stray_remedy(sheet: AnySheet, word: str) -> str:
    if not os.path.isfile(word):  # noqa: PTH113 (never raises)
        return 'these words belong to no option. Put quotes round anything with spaces, as in --party "Ada, Bran".'
    takers = [flag(option.name) for option in sheet.options.declared() if option.kind.metavar == "FILE"]
    return f"say what this file is for: {' or '.join([*takers, *['--tables'] * bool(sheet.editable), '--font'])}."


def _editions(rolled: build.Rolled, edition: str | None, destination: Destination) -> list[Handout]:
    return [rolled.edition(name) for name in (rolled.editions if destination.folder and not edition else [edition])]


def _variant(
    sheet: str, given: dict[str, Any], held: dict[str, bytes], edition: str | None, destination: Destination, seed: str
) -> list[Drawn]:
    given = {**given, "seed": seed}
    with user_files.using(user_files.UserFiles(held=held)):
        return destination.drawn(_editions(build.roll(sheet, **given), edition, destination))


def _legible(typed: object) -> object:
    if isinstance(typed, tuple):
        return tuple(map(_legible, typed))
    return user_files.legible(typed) if isinstance(typed, str) else typed


def _run(sheet: AnySheet, /, edition: str | None, count: str | None, **given: Any) -> None:
    opening, mistakes, printing = given.pop("show"), Mistakes(), True
    if sys.getfilesystemencoding() == "ascii":
        given |= {name: _legible(value) for name, value in given.items() if name not in ("output", "layouts")}
    if stray := click.get_current_context().args:
        mistakes.append(Mistake(quoted(" ".join(stray)), _stray_remedy(sheet, stray[0])))
    with mistakes.at():
        destination = Destination.read(*(given.pop(name) for name in ["output", "format", "page", "dpi", "force"]))
        printing = destination.format in (None, *PRINTED)
        if count and not (destination.folder or destination.file):
            mistakes.append(Mistake("--count", "it writes several files. Give -o a folder, or a name to number."))
        mistakes.extend(destination.clashes_with(given))
    with mistakes.at():
        build.read_edition(sheet, edition)
    with mistakes.at():
        given = flags.gathered(sheet.options.declared(), given) | {"printing": printing}
        rolled = build.roll(sheet.name, **given)
    mistakes.stop_if_any()

    if count:
        from handbill.cli.parallel import on_all_cores, variants

        marks, seeds = zip(*variants(rolled.seed, count), strict=True)
        work = partial(_variant, sheet.name, given, user_files.current().taken, edition, destination)
        made = zip(on_all_cores(work, seeds, sheet.name), marks, strict=True)
        paths = [path for drawn, mark in made for path in destination.write(drawn, mark)]
        told = [f"Seeds: {seeds[0]} to {seeds[-1]}", *rolled.notices]
    else:
        handouts = _editions(rolled, edition, destination)
        paths = destination.write(destination.drawn(handouts))
        notices = (notice for handout in handouts if printing for notice in handout.notices)
        told = [f"Seed: {rolled.seed}", *dict.fromkeys([*rolled.notices, *notices])]
    tell([*told, *paths], rolled.warnings)
    show(paths[: 1 if count else None] if opening else ())


def sheet_command(sheet: AnySheet) -> click.Command:
    params = list(map(flags.parameter, sheet.options.declared()))
    # --party is taken everywhere, so that one command line serves every sheet.
    shared = [*_shared_options(sheet), _Shared(["--party"], hidden=True)]
    params += [param for param in shared if param.name not in {own.name for own in params}]
    files = "".join(f"{o.kind.metavar}: {o.kind.help}\n\n" for o in sheet.options.declared() if o.kind.positional)
    example = f"{files}\b\nExample:\n  handbill {sheet.name} {sheet.example}"
    return _SheetCommand(sheet.name, callback=partial(_run, sheet), params=params, help=f"{sheet.summary}\n\n{example}")
