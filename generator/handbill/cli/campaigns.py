"""The commands that work on campaign files and finished PDFs."""

import json
import os
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import handbill
from handbill.campaign.folding import Folding
from handbill.campaign.printers import Publishing
from handbill.cli import console, flags
from handbill.cli.destination import Destination, show, tell
from handbill.cli.parallel import on_all_cores, variants
from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.export.files import untaken, write_all
from handbill.handout import build
from handbill.handout.print_options import PrintOptions
from handbill.kit.cores import sharing
from handbill.typeset.paper import local_paper, read_paper

if TYPE_CHECKING:
    from handbill.campaign.printout import Printout

_OTHER_PAPER = f"In place of the file’s: {flags.PAPER_HELP}"


def _report(printout: "Printout", paths: Sequence[Path], opening: bool) -> None:
    """`paths` are its PDFs', and then its previews'."""
    tell([], printout.warnings)
    for name, path in zip_longest(printout.files, paths, fillvalue=""):
        first, *rest = printout.advice.get(name, [""])
        tell([": ".join(filter(None, [str(path), first])), *(f"  {line}" for line in rest)])
    tell(printout.notices)
    show(paths[: len(printout.files)] if opening else ())


def write(printout: "Printout", destination: Destination, opening: bool, stem: str = "zine") -> None:
    """To a named file, whose name takes `-fronts` or the like if need be; or to a folder, overwriting nothing."""
    named, paths = {Path(name): content for name, content in printout.by_file_name.items()}, list[Path]()
    if file := destination.file:
        marks = [name.removeprefix(stem) if len(printout.files) > 1 else "" for name in printout.files]
        paths = [file.with_stem(file.stem + mark) for mark in marks]
        paths += (file.with_name(f"{file.stem}{name.removeprefix(stem)}.png") for name in printout.previews)
    elif folder := destination.folder:
        paths = list(untaken(lambda number: {folder / name.with_stem(name.stem + number): b"" for name in named}))
    elif len(named) > 1:
        which = "fronts and backs are two files" if f"{stem}-backs" in printout.files else "that makes several files"
        raise HandbillError(Mistake("-o -", f"{which}. Give -o a name."))
    else:
        destination.write_one("", "", *named.values())
    with printout.sparing_its_inputs():
        destination.put(dict(zip(paths, named.values(), strict=False)))
    _report(printout, paths, opening)


def _schema() -> bytes:
    from handbill.campaign.schema import schema

    return (json.dumps(schema(), ensure_ascii=False, separators=(",", ":")) + "\n").encode()


@click.command("init", params=[flags.shared("paper")])
@click.argument("file", default="campaign.toml")
@click.option("--seed", metavar="TEXT", help="The world’s seed. [default: a new one]")
@click.option("--from", "pdf", metavar="GM.pdf", help="Get back the campaign that a GM’s PDF was built from.")
def init_(file: str, seed: str | None, paper: str | None, pdf: str | None) -> None:
    """Write a campaign file to start from."""
    from handbill.campaign.starter import SCHEMA_FILE, recovered, starter

    path, mistakes = Path(file), Mistakes()
    if path.suffix.lower() == ".pdf":
        path, pdf = Path(), file
    path = path if path.suffix.lower() == ".toml" else path / "campaign.toml"
    if pdf and (seed or paper):
        mistakes.append(Mistake("--from", "the PDF gives the seed and the paper. Edit the file afterwards."))
    with mistakes.at("--seed"):
        seed = build.read_seed(seed)
    with mistakes.at("--paper"):
        paper = read_paper(paper or local_paper()).name
    with mistakes.at(pdf or ""):
        text, beside = recovered(pdf) if pdf else (starter(str(seed), str(paper)), {})
    mistakes.stop_if_any()
    files = {path.parent / name: content for name, content in beside.items()} | {path: text}
    remedy = "Name a new folder, as in: handbill init second"
    Mistakes(Mistake(str(one), f"it is there already. {remedy}") for one in files if os.path.lexists(one)).stop_if_any()
    write_all(files | {path.with_name(SCHEMA_FILE): _schema()}, follow_links=False)
    named = "" if path == Path("campaign.toml") else f" {quoted(path) if ' ' in str(path) else path}"
    tell([*files, f"Open it in any text editor. To print from it, run: handbill build{named}"])


@click.command("schema")
def schema_() -> None:
    """Print the JSON Schema of a campaign file, for editors."""
    console.send(_schema())


def _variant(file: str, given: dict[str, Any], seed: str) -> "Printout":
    return handbill.make_packs(file, **given, seed=seed)._replace(pages={})


def _marked(files: dict[str, bytes], mark: str) -> dict[str, bytes]:
    return {name + mark: content for name, content in files.items()}


def _build_variants(file: str, folder: Path, count: str, force: bool, given: dict[str, Any]) -> None:
    from handbill.campaign import reading

    campaign = reading.read(file, given["layouts"])
    marks, seeds = zip(*variants(campaign.head.seed, count), strict=True)
    paths = []
    for printout, mark in zip(on_all_cores(partial(_variant, file, given), seeds, "Packs"), marks, strict=True):
        paths += printout._replace(files=_marked(printout.files, mark), previews=_marked(printout.previews, mark)).save(
            folder, force=force
        )
    tell([f"Seeds: {seeds[0]} to {seeds[-1]}", *paths, *campaign.notices_for(given["edition"])], campaign.warnings)


@click.command(
    "build",
    params=[
        click.Argument(["file"], default="campaign.toml"),
        click.Option(["-o", "--output"], metavar="DIR", help="The folder to write to. [default: output, beside FILE]"),
        flags.shared("for"),
        flags.shared("paper", help=_OTHER_PAPER),
        click.Option(["--session"], metavar="N", help="In place of the file’s."),
        click.Option(["--date"], metavar="TEXT", help="Today in the game, in place of the file’s."),
        click.Option(["--changed"], is_flag=True, help="Also make packs of just the pages that the last build lacks."),
        click.Option(["--only"], metavar="ID", multiple=True, help="Make this entry alone, in files named for it."),
        click.Option(["--share"], is_flag=True, help="One copy of each, with a cover, contents and credits."),
        *map(flags.parameter, (*PrintOptions.declared(), *Publishing.declared())),
        click.Option(["--watch"], is_flag=True, help="Build again whenever a file is saved."),
        *map(flags.shared, ("count", "layouts", "force", "open")),
    ],
)
def build_(
    file: str, output: str | None, watch: bool, count: str | None, force: bool, changed: bool, **given: Any
) -> None:
    """Make players.pdf and gm.pdf from a campaign file."""
    file = str(Path(file, "campaign.toml")) if os.path.isdir(file) else file  # noqa: PTH112 (never raises)
    folder, opening = Path(output) if output else Path(file).parent / "output", given.pop("show")
    if output == "-" or folder.suffix.lower() == ".pdf":
        raise HandbillError(Mistake("-o", "build writes players.pdf and gm.pdf. Name a folder for them."))
    if changed and (other := "--count" * bool(count) or "--printer" * bool(given["printer"])):
        raise HandbillError(Mistake("--changed", f"it cannot go with {other}. Drop one or the other."))

    def once() -> None:
        nonlocal opening
        if count:
            _build_variants(file, folder, count, force, given)
            return
        with sharing(on_all_cores):
            printout = handbill.make_packs(file, **given)
        printout = printout.with_changes(folder, force=force) if changed else printout
        paths = printout.save(folder, force=force)
        _report(printout, paths, opening)
        if [path.name for path in paths] != list(printout.by_file_name):
            tell([f"The usual names in {folder} are another campaign’s, or hold edits. --force replaces those files."])
        opening = False

    if watch:
        from handbill.cli import watching

        watching.watch(once, Path(file))
    once()


@click.command(
    "zine",
    params=[
        click.Argument(["inputs"], nargs=-1, metavar="CAMPAIGN | TEXT... | PDF..."),
        flags.shared("output"),
        *map(flags.parameter, Folding.declared()),
        flags.shared("paper", help="The paper in your printer. [default: the campaign’s, or by the first page]"),
        flags.shared("for", help="The edition of a campaign. [default: players]"),
        *(flags.parameter(option) for option in PrintOptions.declared() if option.name != "fillable"),
        *map(flags.parameter, Publishing.declared()),
        *map(flags.shared, ("layouts", "force", "open")),
    ],
)
def zine_(inputs: tuple[str, ...], output: str | None, **given: Any) -> None:
    """Make a booklet, newsletter or mini zine from a campaign file, texts or any PDFs."""
    destination, opening = Destination.read(output, "pdf", None, None, given.pop("force")), given.pop("show")
    with sharing(on_all_cores):
        write(handbill.make_zine(flags.expanded(inputs) or "campaign.toml", **given), destination, opening)


@click.command(
    "reprint",
    params=[
        click.Argument(["file"], metavar="FILE.pdf"),
        flags.shared("output"),
        flags.shared("paper", help=_OTHER_PAPER),
        flags.shared("for", help="The edition to make. [default: gm]"),
        *map(flags.shared, ("font", "layouts", "force", "open")),
    ],
)
def reprint_(file: str, output: str | None, **given: Any) -> None:
    """Make a GM’s PDF again from the recipe inside it."""
    destination, opening = Destination.read(output, "pdf", None, None, given.pop("force")), given.pop("show")
    with sharing(on_all_cores):
        write(handbill.reprint(file, **given), destination, opening)
