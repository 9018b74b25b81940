"""The `handbill` command, and those of its subcommands that are not sheets."""

import json
import os
from pathlib import Path
from typing import Any

import click

from handbill import build, catalog
from handbill.cli.destination import Destination
from handbill.cli.sheet_command import PAPER_HELP, sheet_command
from handbill.errors import HandbillError, Mistake, quoted, suggest
from handbill.version import __version__

SAMPLER_SEED = "sampler"


class _Handbill(click.Group):
    """Makes a sheet's command when it is asked for, so that one sheet never loads another."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*catalog.names(), *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        if cmd_name in catalog.names():
            return sheet_command(catalog.find(cmd_name))
        if ctx.resilient_parsing:
            return None
        remedy = suggest(cmd_name, self.list_commands(ctx))
        raise HandbillError(Mistake("", f"there is no sheet or command {quoted(cmd_name)}. {remedy}"))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Sheets"):
            formatter.write_dl([(sheet.name, sheet.summary) for sheet in catalog.every_sheet()])
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.get_short_help_str(80)) for name, command in self.commands.items()])


@click.group(
    cls=_Handbill,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="SHEET [ITS OPTIONS]",
    epilog="Start with 'handbill sampler'. For a sheet’s options and an example, try 'handbill locks --help'.",
)
@click.version_option(__version__, prog_name="handbill", message="%(prog)s %(version)s")
@click.pass_context
def handbill(ctx: click.Context) -> None:
    """Print-ready handouts, travel games and maps for tabletop role-playing games."""
    if not ctx.invoked_subcommand:
        click.echo(ctx.get_help())


@handbill.command("list")
@click.option("--json", "as_json", is_flag=True, help="As JSON, for scripts.")
def list_sheets(as_json: bool) -> None:
    """List every sheet and its editions."""
    sheets = build.list_sheets()
    if as_json:
        click.echo(json.dumps(sheets, indent=1))
        return
    widest = max(len(sheet["name"]) for sheet in sheets)
    for sheet in sheets:
        click.echo(f"{sheet['name']:{widest}}  {', '.join(sheet['editions']):11}  {sheet['summary']}")


def _sample(sheet: catalog.AnySheet, paper: str | None) -> build.Rolled:
    flags: dict[str, Any] = dict.fromkeys(sheet.sample_flags, True)
    return build.roll(sheet.name, seed=SAMPLER_SEED, paper=paper, **flags)


@handbill.command()
@click.option("--paper", metavar="NAME", help=PAPER_HELP)
@click.option("-o", "--output", metavar="DIR", default="output", show_default=True, help="The folder to write to.")
def sampler(paper: str | None, output: str) -> None:
    """Make every sheet in each of its editions, to look through."""
    rolls = [_sample(sheet, paper) for sheet in catalog.every_sheet()]
    handouts = [[rolled.edition(edition) for edition in rolled.editions] for rolled in rolls]
    for path in Destination(folder=Path(output)).write(*handouts):
        click.echo(path, err=True)


@handbill.command()
@click.argument("sheet")
@click.option(
    "--format", metavar="md|csv", help="Markdown, or CSV for a spreadsheet. [default: the suffix of -o, else md]"
)
@click.option("-o", "--output", metavar="PATH", help="A file, a folder ending in /, or - [default: output/]")
def tables(sheet: str, format: str | None, output: str | None) -> None:
    """Write out a sheet’s built-in tables, to edit and give back with --tables."""
    from handbill import own_tables

    if "." in sheet:
        raise HandbillError(Mistake("", f"to print a file of tables, use: handbill table {quoted(sheet)}"))
    destination = Destination.read(output, format, None, None)
    if (format := destination.format or "md") not in ("md", "csv"):
        raise HandbillError(Mistake("--format", f"tables cannot be written as {format}. Choose md or csv."))
    if destination.file and os.path.isfile(destination.file):  # noqa: PTH113 (never raises)
        raise HandbillError(Mistake("-o", f"{quoted(output)} may hold your edits. Choose another name, or delete it."))
    for path in destination.write_one(f"{sheet}-tables", format, own_tables.written(catalog.find(sheet), format)):
        click.echo(path, err=True)
