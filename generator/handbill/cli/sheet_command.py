"""A sheet's command, made from its one declaration of options."""

import os
from functools import partial
from typing import Any

import click

from handbill import build
from handbill.catalog import AnySheet
from handbill.cli.destination import Destination
from handbill.errors import Mistake, Mistakes, quoted
from handbill.handout import DPI, FORMAT, PAGE, PRINTED
from handbill.options import Declared, Flag, flag
from handbill.typeset.paper import PAPERS

PAPER_HELP = f"{', '.join(PAPERS)}, or a size such as 6x9in or 170x240mm. [default: by your locale, else letter]"


class _Shared(click.Option):
    """An option that every sheet has."""


class _SheetCommand(click.Command):
    allow_extra_args = True  # to say something more useful about them

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, own in (("Options", True), ("Options of every sheet", False)):
            params = [p for p in self.get_params(ctx) if own != (isinstance(p, _Shared) or p.name == "help")]
            with formatter.section(heading):
                formatter.write_dl([record for p in params if (record := p.get_help_record(ctx))])


def _own_option(option: Declared) -> click.Parameter:
    """Values stay text here, and are read together later so that all mistakes are heard at once."""
    name, kind = option.name, option.kind
    if kind.positional:
        return click.Argument([name], nargs=-1, metavar=kind.metavar)
    if isinstance(kind, Flag):
        return click.Option([flag(name), name], is_flag=True, default=None, help=kind.help)
    default = kind.show(option.default)
    help = f"{kind.help} [default: {default}]" if default else kind.help
    return click.Option([flag(name), name], metavar=kind.metavar, multiple=kind.repeats, help=help)


def _shared_options(sheet: AnySheet) -> list[click.Option]:
    tables = f"Your own tables, edited from those that 'handbill tables {sheet.name}' writes."
    return [
        _Shared(["--seed"], metavar="TEXT", help="The same seed rolls the same sheet again. [default: a new one]"),
        _Shared(["--for", "edition"], metavar=build.EDITION.metavar, help=build.EDITION.help),
        _Shared(["--paper"], metavar="NAME", help=PAPER_HELP),
        _Shared(["--landscape"], is_flag=True, help="Turn the paper on its side."),
        _Shared(["--title"], metavar="TEXT", help="A title of your own."),
        _Shared(["--font", "fonts"], metavar="FILE", multiple=True, help="A font for letters that Handbill’s lack."),
        _Shared(["--tables"], metavar="FILE", multiple=True, help=tables, hidden=not sheet.editable),
        _Shared(["--format"], metavar="|".join([*PRINTED, "json", *sheet.writers]), help=FORMAT.help),
        _Shared(["--dpi"], metavar="N", help=DPI.help),
        _Shared(["--page"], metavar="N", help=PAGE.help),
        _Shared(["--revision"], metavar="N", help=f"Roll by an earlier revision’s rules. [default: {sheet.revision}]"),
        _Shared(["-o", "--output"], metavar="PATH", help="A file, a folder ending in /, or - [default: output/]"),
        _Shared(["--open", "show"], is_flag=True, help="Open what was made."),
    ]


def _stray_remedy(sheet: AnySheet, word: str) -> str:
    if not os.path.isfile(word):  # noqa: PTH113 (never raises)
        return 'these words belong to no option. Put quotes round anything with spaces, as in --party "Ada, Bran".'
    takers = [flag(option.name) for option in sheet.options.declared() if option.kind.metavar == "FILE"]
    return f"say what this file is for: {' or '.join([*takers, *['--tables'] * bool(sheet.editable), '--font'])}."


def _run(sheet: AnySheet, /, edition: str | None, show: bool, **given: Any) -> None:
    for option in sheet.options.declared():
        if option.kind.positional:
            given[option.name] = given[option.name] or None
        elif option.kind.repeats:
            given[option.name] = ",".join(given[option.name]) if given[option.name] else None
    mistakes = Mistakes()
    if stray := click.get_current_context().args:
        mistakes.append(Mistake(quoted(" ".join(stray)), _stray_remedy(sheet, stray[0])))
    printing = True
    with mistakes.at():
        destination = Destination.read(*(given.pop(name) for name in ["output", "format", "page", "dpi"]))
        printing = destination.format in (None, *PRINTED)
        destination.spare(given.values())
    with mistakes.at():
        build.read_edition(sheet, edition)
    with mistakes.at():
        rolled = build.roll(sheet.name, printing=printing, **given)
    mistakes.stop_if_any()

    handouts = [rolled.edition(name) for name in (rolled.editions if destination.folder and not edition else [edition])]
    paths = destination.write(handouts)
    notices = dict.fromkeys(notice for handout in handouts if printing for notice in handout.notices)
    for line in (*(f"Warning: {warning}" for warning in rolled.warnings), f"Seed: {rolled.seed}", *notices, *paths):
        click.echo(line, err=True)
    for path in paths if show else ():
        if click.launch(str(path.resolve())):
            click.echo(f"Warning: found no program to open {path}. Open it from its folder.", err=True)


def sheet_command(sheet: AnySheet) -> click.Command:
    params: list[click.Parameter] = [*map(_own_option, sheet.options.declared()), *_shared_options(sheet)]
    if not any(param.name == "party" for param in params):
        params.append(_Shared(["--party"], hidden=True))  # so that one command line serves every sheet
    files = "".join(f"{o.kind.metavar}: {o.kind.help}\n\n" for o in sheet.options.declared() if o.kind.positional)
    example = f"{files}\b\nExample:\n  handbill {sheet.name} {sheet.example}"
    return _SheetCommand(sheet.name, callback=partial(_run, sheet), params=params, help=f"{sheet.summary}\n\n{example}")
