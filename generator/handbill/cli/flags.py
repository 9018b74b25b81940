"""Declared options as click's parameters. Values stay text, to be read later with all their mistakes at once."""

import glob
import sys
from collections.abc import Iterable
from typing import Any

import click

from handbill.export.tiling import TILE
from handbill.handout import build
from handbill.handout.printable import DPI, PAGE
from handbill.kit.options import Declared, Flag, flag
from handbill.typeset.paper import PAPERS

PAPER_HELP = f"{', '.join(PAPERS)}, or a size such as 6x9in or 170x240mm."


def parameter(option: Declared, kind_of_option: type[click.Option] = click.Option) -> click.Parameter:
    name, kind = option.name, option.kind
    if kind.positional:
        return click.Argument([name], nargs=-1, metavar=kind.metavar)
    if isinstance(kind, Flag):
        return kind_of_option([flag(name), name], is_flag=True, default=None, help=kind.help)
    default = kind.show(option.default)
    help = f"{kind.help} [default: {default}]" if default else kind.help
    return kind_of_option([flag(name), name], metavar=kind.metavar, multiple=kind.repeats, help=help)


def expanded(files: Iterable[str]) -> tuple[str, ...]:
    """Windows leaves `*.csv` for the program to expand. Only files' names are, so that `--title "Who?"` stays."""
    if sys.platform != "win32":
        return tuple(files)
    return tuple(name for typed in files for name in sorted(glob.glob(typed.replace("[", "[[]"))) or [typed])  # noqa: PTH207


def gathered(declared: Iterable[Declared], given: dict[str, Any]) -> dict[str, Any]:
    """The values as `build.roll` takes them: `None` for what was not given, and a repeated flag as one list."""
    for name, kind, _ in declared:
        if kind.positional:
            given[name] = expanded(given[name]) or None
        elif kind.whole:
            given[name] = list(given[name]) or None
        elif kind.repeats:
            given[name] = ",".join(given[name]) if given[name] else None
    return given


def shared(name: str, kind_of_option: type[click.Option] = click.Option, help: str = "") -> click.Option:
    """An option that several commands have."""
    names, metavar, usual = {
        "for": (["--for", "edition"], build.EDITION.metavar, build.EDITION.help),
        "paper": (["--paper"], "NAME", f"{PAPER_HELP} [default: by your locale, else letter]"),
        "layouts": (["--layouts"], "DIR", "Use the layouts in this folder, from 'handbill eject'."),
        "count": (["--count"], "N", "Make this many variants, each with a seed of its own."),
        "font": (["--font", "fonts"], "FILE", "A font for letters that Handbill’s lack."),
        "landscape": (["--landscape"], "", "Turn the paper on its side."),
        "title": (["--title"], "TEXT", "A title of your own."),
        "tile": (["--tile"], TILE.metavar, TILE.help),
        "theme": (["--theme"], "FILE", "A theme: your own fonts, and one accent colour."),
        "dpi": (["--dpi"], "N", DPI.help),
        "page": (["--page"], "N", PAGE.help),
        "output": (["-o", "--output"], "PATH", "A file, a folder ending in /, or - [default: output/]"),
        "force": (["--force"], "", "Replace a file even if it may hold your edits."),
        "open": (["--open", "show"], "", "Open what was made."),
    }[name]
    settings: dict[str, Any] = {"metavar": metavar, "multiple": name == "font"} if metavar else {"is_flag": True}
    settings |= {"is_flag": False, "flag_value": ""} if name == "tile" else {}
    return kind_of_option(names, help=help or usual, **settings)
