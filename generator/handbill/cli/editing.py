"""The commands that copy a sheet's tables and layouts out, for the user to edit."""

import os
from pathlib import Path

import click

from handbill.cli import flags
from handbill.cli.destination import Destination, tell
from handbill.errors import HandbillError, Mistake, quoted
from handbill.export.files import write_all
from handbill.sheets import catalog

# Layouts that are no sheet's.
_PACK_PAGES = ("prose", "cover", "back", "spine", "contents", "index", "credits")


@click.command("tables", params=[flags.shared("force")])
@click.argument("sheet")
@click.option(
    "--format", metavar="md|csv", help="Markdown, or CSV for a spreadsheet. [default: the suffix of -o, else md]"
)
@click.option("-o", "--output", metavar="PATH", help="A file, a folder ending in /, or - [default: output/]")
def tables_(sheet: str, format: str | None, output: str | None, force: bool) -> None:
    """Write out a sheet’s built-in tables, to edit and give back with --tables."""
    from handbill.handout import edited_tables

    if "." in sheet:
        raise HandbillError(Mistake("", f"to print a file of tables, use: handbill table {quoted(sheet)}"))
    destination = Destination.read(output, format, None, None, force)
    if (format := destination.format or "md") not in ("md", "csv"):
        raise HandbillError(Mistake("--format", f"tables cannot be written as {format}. Choose md or csv."))
    tell(destination.write_one(f"{sheet}-tables", format, edited_tables.written(catalog.find(sheet), format)))


@click.command("eject")
@click.argument("sheet")
@click.option("-o", "--output", metavar="DIR", default="my-layouts", show_default=True, help="The folder to copy into.")
def eject_(sheet: str, output: str) -> None:
    """Copy out a sheet’s layout and tables, to edit and use with --layouts.

    SHEET may also be prose, cover, back, spine, contents, index or credits. A file that is there already is kept.
    """
    from handbill.handout import edited_tables
    from handbill.layout import ejected

    if sheet in _PACK_PAGES:
        files, use = ejected.layouts_of([f"book/{sheet}"], Path(output)), "build"
    else:
        found = catalog.find(sheet)
        files, use = ejected.layouts_of(map(found.layout, found.editions), Path(output)), sheet
        files |= {f"{sheet}-tables.md": edited_tables.written(found, "md")} if found.editable else {}
    paths = {ejected.place_of(name, Path(output)): content for name, content in sorted(files.items())}
    new = {path: content for path, content in paths.items() if not os.path.lexists(path)}
    write_all(new)
    tell(path if path in new else f"{path} is there already, and is kept." for path in paths)
    tell(["The words on a page are in its .xml.j2 files, and its drawings are in its .svg.j2 files."])
    tell([f"Edit them, then run: handbill {use} --layouts {output}"])
