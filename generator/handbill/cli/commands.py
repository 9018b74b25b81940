"""The `handbill` command, which loads a subcommand only when it is asked for."""

import importlib
from itertools import pairwise

import click

from handbill.errors import HandbillError, Mistake, quoted, suggest
from handbill.handout import build
from handbill.kit.sheet import USES
from handbill.sheets import catalog
from handbill.version import __version__

# Each command, and its module in `handbill.cli`.
_COMMANDS = {
    "studio": "studio",
    "shortcut": "studio",
    "list": "samples",
    "sampler": "samples",
    "atlas": "atlas",
    "init": "campaigns",
    "build": "campaigns",
    "text": "text",
    "zine": "campaigns",
    "reprint": "campaigns",
    "schema": "campaigns",
    "testpage": "samples",
    "tables": "editing",
    "eject": "editing",
}


def _layouts_in(args: list[str]) -> str | None:
    """The folder is needed before the options are read, since the sheet itself may be in it."""
    words = [part for arg in args for part in (arg.split("=", 1) if arg.startswith("--layouts=") else [arg])]
    return next((folder for word, folder in pairwise(words) if word == "--layouts"), None)


class _Handbill(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*catalog.names(), *_COMMANDS]

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.list_commands(ctx) and (folder := _layouts_in(args)) and not ctx.resilient_parsing:
            from handbill.cli.sheet_command import sheet_command

            return args[0], sheet_command(build.find_sheet(args[0], build.read_layouts(folder))), args[1:]
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            command: click.Command = vars(importlib.import_module(f"handbill.cli.{_COMMANDS[cmd_name]}"))[
                f"{cmd_name}_"
            ]
            return command
        if cmd_name in catalog.names():
            from handbill.cli.sheet_command import sheet_command

            return sheet_command(catalog.find(cmd_name))
        if ctx.resilient_parsing:
            return None
        remedy = suggest(cmd_name, self.list_commands(ctx))
        raise HandbillError(Mistake("", f"there is no sheet or command {quoted(cmd_name)}. {remedy}"))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            commands = filter(None, (self.get_command(ctx, name) for name in _COMMANDS))
            formatter.write_dl([(f"{command.name:10}", command.get_short_help_str(85)) for command in commands])
        for use in USES:
            with formatter.section(use):
                formatter.write_dl([(f"{s.name:10}", s.summary) for s in catalog.every_sheet() if s.use == use])


@click.group(
    cls=_Handbill,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="SHEET [ITS OPTIONS]",
    epilog="For a sheet’s options and an example, try 'handbill locks --help'.\n\n"
    "To begin, 'handbill studio' opens it all in your browser, and 'handbill shortcut' puts that on your desktop.",
)
@click.version_option(__version__, prog_name="handbill", message="%(prog)s %(version)s")
@click.pass_context
def handbill(ctx: click.Context) -> None:
    """Print-ready handouts, travel games and maps for tabletop role-playing games."""
    if not ctx.invoked_subcommand:
        click.echo(ctx.get_help())
