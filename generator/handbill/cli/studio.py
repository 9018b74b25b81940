"""The commands that open the studio, and that put it on the desktop."""

import threading
import webbrowser

import click

from handbill.cli.destination import tell
from handbill.errors import Mistakes
from handbill.kit.options import Number


@click.command("studio")
@click.argument("campaign", required=False)
@click.option("--recent", is_flag=True, help="Open the campaign that was open last, wherever it is.")
@click.option("--port", metavar="N", help="The port to listen on. [default: 8297, or any that is free]")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def studio_(campaign: str | None, recent: bool, port: str | None, no_browser: bool) -> None:
    """Keep a campaign, and print from it, in your browser.

    It opens CAMPAIGN, or the campaign.toml in this folder.
    """
    from platformdirs import user_documents_path

    from handbill.studio import remembering
    from handbill.studio.campaign_file import USUAL, path_for
    from handbill.studio.server import studio

    mistakes = Mistakes()
    with mistakes.at("--port"):
        number = None if port is None else Number("", 1, 65535).read(port)
    mistakes.stop_if_any()
    path = path_for(campaign)
    if recent and not campaign:
        path = next(iter(remembering.recent()), user_documents_path() / "Handbill" / "Our Campaign" / USUAL)
    with studio(path, number) as opened:
        tell(
            [
                f"The studio is at {opened.address}",
                f"Its campaign is {path}",
                "Keep this window open. Ctrl+C closes it.",
            ]
        )
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(opened.first_visit,), daemon=True).start()
        opened.run()


@click.command("shortcut")
@click.option("--force", is_flag=True, help="Replace a file of that name that Handbill did not write.")
def shortcut_(force: bool) -> None:
    """Put a launcher for the studio on your desktop."""
    from handbill.studio.shortcuts import put_on_the_desktop

    tell([put_on_the_desktop(force), "Double-click it to open the studio on your last campaign."])
