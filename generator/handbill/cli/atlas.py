"""The command that binds a seed's whole world as a book."""

from typing import Any

import click

from handbill.campaign.folding import Folding
from handbill.campaign.printers import Publishing
from handbill.cli import flags
from handbill.cli.campaigns import write
from handbill.cli.destination import Destination, tell
from handbill.errors import HandbillError, Mistake
from handbill.handout import build
from handbill.handout.print_options import PrintOptions
from handbill.kit.sheet import GM, PLAYERS
from handbill.sheets.atlas.rules import SHEET

_FOLDING = (one._replace(default=None) for one in Folding.declared() if one.name != "up")


@click.command(
    "atlas",
    params=[
        *map(flags.parameter, SHEET.options.declared()),
        click.Option(["--seed"], metavar="TEXT", help="The same seed rolls the same world. [default: a new one]"),
        click.Option(["--chapter", "chapters"], metavar="FILE", multiple=True, help="Your own Markdown or Word."),
        *map(flags.shared, ("for", "paper", "title")),
        *map(flags.parameter, (*_FOLDING, *PrintOptions.declared(), *Publishing.declared())),
        *map(flags.shared, ("theme", "font", "layouts")),
        click.Option(["--format"], metavar="pdf|json|md", help="md is a folder of linked notes, for Obsidian."),
        *map(flags.shared, ("output", "force", "open")),
    ],
    help=f"{SHEET.summary}\n\n\b\nExample:\n  handbill atlas {SHEET.example}",
    short_help="Bind a seed’s whole world as one linked book.",
)
def atlas_(edition: str | None, output: str | None, format: str | None, force: bool, show: bool, **given: Any) -> None:
    from handbill.campaign import atlases, vaults
    from handbill.cli.parallel import on_all_cores
    from handbill.kit.cores import sharing

    if format == "md" and output and not output.lower().endswith(".md") and output != "-":
        output += "/"
    destination = Destination.read(output, format, None, None, force)
    if destination.format not in (None, "pdf", "json", "md"):
        remedy = "Choose pdf, json or md. For one place’s picture, use handbill town or handbill dungeon."
        raise HandbillError(Mistake("--format", f"an atlas cannot be written as {destination.format}. {remedy}"))
    if destination.format == "md" and not destination.folder:
        raise HandbillError(Mistake("-o", "the notes are many files. Name a folder for them, as in -o vault/."))
    editions = [build.read_edition(SHEET, edition)] if edition or not destination.folder else [PLAYERS, GM]
    with sharing(on_all_cores):
        campaign, finish = atlases.campaign_of(flags.gathered(SHEET.options.declared(), given))
        handouts = [atlases.rolled(campaign).edition(one) for one in editions]
        if destination.format == "json":
            tell(destination.write(destination.drawn(handouts)), campaign.warnings)
        elif destination.format == "md" and destination.folder:
            tell((vaults.save(one, destination.folder) for one in handouts), campaign.warnings)
        else:
            write(atlases.atlas(campaign, editions, finish), destination, show, f"atlas-{editions[0]}")
    tell([f"Seed: {campaign.head.seed}"])
    if not (edition or destination.folder):
        tell(["That is the players’ guide. For the whole book, add --for gm."])
