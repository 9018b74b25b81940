"""A sheet's command, made from its one declaration of options."""

import os
import sys
from functools import partial
from typing import Any

import click

from handbill.cli import flags
from handbill.cli.destination import Destination, Drawn, show, tell
from handbill.errors import Mistake, Mistakes, quoted
from handbill.export.tiling import TILE
from handbill.handout import build
from handbill.handout.edition import DPI, FORMAT, PAGE, PRINTED, Handout
from handbill.handout.print_options import PrintOptions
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
        _Shared(["--landscape"], is_flag=True, help="Turn the paper on its side."),
        _Shared(["--title"], metavar="TEXT", help="A title of your own."),
        *(
            flags.parameter(option, _Shared)
            for option in (Declared("bare", build.BARE, False), *PrintOptions.declared())
        ),
        _Shared(["--tile"], metavar=TILE.metavar, help=TILE.help, is_flag=False, flag_value=""),
        _Shared(["--theme"], metavar="FILE", help="A theme: your own fonts, and one accent colour."),
        flags.shared("font", _Shared),
        flags.shared("layouts", _Shared),
        _Shared(["--tables"], metavar="FILE", multiple=True, help=tables, hidden=not sheet.editable),
        _Shared(["--format"], metavar="|".join([*PRINTED, "json", *sheet.writers]), help=FORMAT.help),
        _Shared(["--dpi"], metavar="N", help=DPI.help),
        _Shared(["--page"], metavar="N", help=PAGE.help),
        _Shared(["--revision"], metavar="N", help=f"Roll by an earlier revision’s rules. [default: {sheet.revision}]"),
        _Shared(["-o", "--output"], metavar="PATH", help="A file, a folder ending in /, or - [default: output/]"),
        flags.shared("force", _Shared),
        flags.shared("count", _Shared),
        flags.shared("open", _Shared),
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
        for name in ("fillable", "bleed", "crop_marks"):
            if given[name] and destination.format not in (None, "pdf"):
                mistakes.append(
                    Mistake(flag(name), f"only a PDF can have it. Drop it, or --format {destination.format}.")
                )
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
