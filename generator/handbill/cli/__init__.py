"""The command line: a thin front end over `handbill.handout`."""

import errno
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from handbill import process_settings
from handbill.cli import console
from handbill.cli.commands import handbill
from handbill.errors import HandbillError, Mistake
from handbill.inputs import user_files


def _run(args: Sequence[str] | None) -> int:
    try:
        with user_files.using(user_files.UserFiles()):
            return int(handbill.main(args, "handbill", standalone_mode=False, windows_expand_args=False) or 0)
    except HandbillError as error:
        for mistake in error.mistakes:
            console.say(f"Error: {mistake}")
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "handbill"
        console.say(f"Error: {error.format_message()} See '{command} --help'.")
    except (click.Abort, KeyboardInterrupt):
        console.say("Stopped. Any files that were written are whole.")
        return 130
    except OSError as error:
        if error.filename is None and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF):
            console.abandon(sys.stdout)
            console.say(f"Error: standard output: cannot write ({error.strerror}). Send it somewhere else.")
        else:
            what = f"{user_files.why_not(error)}. Mend that, or work in another folder."
            console.say(f"Error: {Mistake(str(error.filename or ''), what)}")
    return 2


def main(args: Sequence[str] | None = None) -> NoReturn:
    if args is not None:
        sys.exit(_run(args))
    process_settings.apply()
    console.prepare()
    sys.exit(_run(None))
