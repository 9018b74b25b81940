"""The commands for finding out: what sheets there are, how they look, and what a printer does to them."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from handbill.cli import flags
from handbill.cli.destination import Destination, Drawn, show, tell
from handbill.errors import Mistakes
from handbill.handout import build
from handbill.sheets import catalog

SAMPLER_SEED = "sampler"


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="As JSON, for scripts.")
def list_(as_json: bool) -> None:
    """List every sheet and its editions."""
    sheets = build.list_sheets()
    if as_json:
        click.echo(json.dumps(sheets, indent=1))
        return
    widest = max(len(sheet["name"]) for sheet in sheets)
    for sheet in sheets:
        click.echo(f"{sheet['name']:{widest}}  {', '.join(sheet['editions']):11}  {sheet['summary']}")
    for book in map(catalog.find, catalog.books()):
        click.echo(f"{book.name:{widest}}  {', '.join(book.editions):11}  {book.summary}")


def _sample(paper: str | None, destination: Destination, sheet: str) -> list[Drawn]:
    options: dict[str, Any] = dict.fromkeys(catalog.find(sheet).sample_flags, True)
    rolled = build.roll(sheet, seed=SAMPLER_SEED, paper=paper, **options)
    return destination.drawn([rolled.edition(edition) for edition in rolled.editions])


@click.command("sampler", params=[flags.shared("paper")])
@click.option("-o", "--output", metavar="DIR", default="output", show_default=True, help="The folder to write to.")
def sampler_(paper: str | None, output: str) -> None:
    """Make every sheet in each of its editions, to look through."""
    from handbill.cli.parallel import on_all_cores

    destination = Destination(folder=Path(output))
    samples = list(on_all_cores(partial(_sample, paper, destination), catalog.names(), "Sampler"))
    tell(path for drawn in samples for path in destination.write(drawn))


@click.command("testpage", params=list(map(flags.shared, ("paper", "force", "open"))))
@click.option("-o", "--output", metavar="PATH", help="A file, a folder ending in /, or - [default: output/]")
def testpage_(paper: str | None, output: str | None, **given: bool) -> None:
    """Make a sheet that shows your printer’s flip, scale and margins."""
    from handbill.export.pdf.about import About
    from handbill.export.pdf.sides import Side
    from handbill.export.pdf.writing import pdf
    from handbill.layout.rendering import lay_out
    from handbill.typeset.fonts import Fonts
    from handbill.typeset.paper import local_paper, read_paper
    from handbill.typeset.press import Press

    mistakes = Mistakes()
    with mistakes.at():
        destination = Destination.read(output, "pdf", None, None, given["force"])
    with mistakes.at("--paper"):
        press = Press(read_paper(paper or local_paper()).landscape(), Fonts())
    mistakes.stop_if_any()
    sides = list(map(Side.of, lay_out("testpage/page", {}, press).pages))
    paths = destination.write_one("testpage", "pdf", pdf(sides, press.fonts, About("Printer Test")))
    tell([*paths, "Print it on both sides of one sheet, as you would print a zine. Then read what it says."])
    show(paths if given["show"] else ())
