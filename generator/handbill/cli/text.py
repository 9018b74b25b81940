"""The command that prints Markdown and Word files with no campaign file."""

from typing import Any

import click

from handbill.campaign.prose_options import TextOptions
from handbill.cli import flags
from handbill.cli.destination import Destination, show, tell
from handbill.errors import Mistakes
from handbill.handout import build
from handbill.handout.print_options import PrintOptions
from handbill.handout.printable import FORMAT, PRINTED
from handbill.kit.sheet import GM, PLAYERS


@click.command(
    "text",
    params=[
        click.Argument(["files"], nargs=-1, metavar="FILE..."),
        *map(flags.parameter, TextOptions.declared()),
        click.Option(["--seed"], metavar="TEXT", help="For any chart in it that is rolled. [default: a new one]"),
        *map(flags.shared, ("for", "paper", "landscape", "title")),
        *map(flags.parameter, PrintOptions.declared()),
        *map(flags.shared, ("tile", "theme", "font", "layouts")),
        click.Option(["--format"], metavar="|".join(PRINTED), help=FORMAT.help),
        *map(flags.shared, ("dpi", "page", "output", "force", "open")),
    ],
)
def text_(files: tuple[str, ...], edition: str | None, **given: Any) -> None:
    """Print your own Markdown or Word files, as one text."""
    from handbill.campaign.lone_texts import LoneText, campaign_of

    opening, mistakes = given.pop("show"), Mistakes()
    with mistakes.at():
        destination = Destination.read(*(given.pop(name) for name in ("output", "format", "page", "dpi", "force")))
        mistakes.extend(destination.clashes_with(given))
    with mistakes.at("--for"):
        edition = edition and build.EDITION.read(edition)
    with mistakes.at():
        campaign = campaign_of(flags.expanded(files), given)
    mistakes.stop_if_any()
    usual = [name for name in (PLAYERS, GM) if name == GM or LoneText(campaign, name, given).has_words]
    texts = [
        LoneText(campaign, name, given)
        for name in ([edition] if edition else usual if destination.folder else [PLAYERS])
    ]
    paths = destination.write(destination.drawn(texts))
    said = [f"Seed: {campaign.head.seed}"] * bool(campaign.head.seed) + [
        line for text in texts for line in text.notices
    ]
    tell([*dict.fromkeys(said), *paths], dict.fromkeys(warning for text in texts for warning in text.warnings))
    show(paths if opening else ())
