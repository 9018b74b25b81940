"""The command line: a thin front end over `handbill.build`."""

import errno
import importlib.util
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import click

from handbill import catalog, desk, thrift
from handbill.cli import console
from handbill.cli.commands import handbill
from handbill.errors import HandbillError, Mistake


def _run(args: Sequence[str] | None) -> int:
    try:
        with desk.working_at(desk.Desk()):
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
            what = f"{desk.why_not(error)}. Mend that, or work in another folder."
            console.say(f"Error: {Mistake(str(error.filename or ''), what)}")
    return 2


def _load_only_if_used(name: str) -> None:
    """reportlab imports Pillow for every PDF, and a map needs only part of it. Not safe with threads."""
    if (spec := importlib.util.find_spec(name)) and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        package, _, own = name.rpartition(".")
        setattr(sys.modules[package], own, module)


def main(args: Sequence[str] | None = None) -> NoReturn:
    if args is not None:
        sys.exit(_run(args))
    thrift.settle_in()
    console.prepare()
    if sys.argv[1:] and sys.argv[1] in catalog.names():
        for module in ("Image", "ImageFont", "ExifTags"):
            _load_only_if_used(f"PIL.{module}")
    status = _run(None)
    # All is written, and freeing each object would only take time. Workers, though, have things to put away.
    if "multiprocessing" not in sys.modules:
        with suppress(OSError):
            sys.stdout.flush()
            os._exit(status)
    sys.exit(status)
