"""The command that opens the studio."""

import threading
import webbrowser

import click

from handbill.cli.destination import tell
from handbill.errors import Mistakes
from handbill.kit.options import Number


@click.command("studio")
@click.argument("campaign", required=False)
@click.option("--port", metavar="N", help="The port to listen on. [default: any that is free]")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def studio_(campaign: str | None, port: str | None, no_browser: bool) -> None:
    """Choose, reroll and print in your browser.

    With a CAMPAIGN file, the pack starts from it and is saved to it.
    """
    from handbill.studio.server import studio

    mistakes = Mistakes()
    with mistakes.at("--port"):
        number = 0 if port is None else Number("", 1, 65535).read(port)
    mistakes.stop_if_any()
    with studio(campaign, number) as opened:
        why = opened.campaign.why_not_save()
        tell([f"The studio is at {opened.address}", "Keep this window open. Ctrl+C closes it."], [why] * bool(why))
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(opened.address,), daemon=True).start()
        opened.run()
