"""The command line: a thin front end over `handbill.build`."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from handbill.cli.commands import handbill
from handbill.errors import HandbillError


def _run(args: Sequence[str] | None) -> int:
    try:
        return int(handbill.main(args, prog_name="handbill", standalone_mode=False) or 0)
    except HandbillError as error:
        for mistake in error.mistakes:
            click.echo(f"Error: {mistake}", err=True)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "handbill"
        click.echo(f"Error: {error.format_message()} See '{command} --help'.", err=True)
    except click.Abort:
        return 130
    return 2


def main(args: Sequence[str] | None = None) -> NoReturn:
    # numpy would start a thread for each core, and Handbill gives them nothing to do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console has no curly quotes
    sys.exit(_run(args))
