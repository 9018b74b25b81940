"""Times whole processes side by side, and prints the table in docs/reference/speed.md. It needs Linux or macOS."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import click

import manuscripts
from handbill.folders import FONTS
from handbill.kit.options import flag
from handbill.sheets import catalog

PEERS = Path(__file__).parent / "peers"
HANDBILL = str(Path(sys.executable).with_name("handbill"))
ZINE = Path(__file__).parents[1] / "examples" / "zine" / "campaign.toml"
FLOOR, MAPWRIGHT, WEASYPRINT, DUNGEONGEN = "bare script", "mapwright", "WeasyPrint", "dungeongen"


class Case(NamedTuple):
    name: str
    command: list[str]  # {out} is a file to write, {folder} its folder, and {round} a seed
    against: str = ""
    most_rounds: int = 99  # for a long one


class Run(NamedTuple):
    seconds: float
    megabytes: float
    kilobytes: float


def _sheet(name: str, against: str, *flags: str) -> Case:
    return Case(name, [HANDBILL, *flags, "--paper", "letter", "--seed", "{round}", "-o", "{out}"], against)


def _rows(folder: Path, count: int, header: str, row: str) -> str:
    path = folder / f"{header[0]}{count}.csv"
    lines = (row.format(n, f"A pedlar with {n} ribbons and a tale to tell of each one") for n in range(1, count + 1))
    path.write_text("\n".join([header, *lines]), encoding="utf-8")
    return str(path)


def _as_a_web_page(folder: Path) -> str:
    """Made in another process, since every process started from this one would seem to use as much memory."""
    subprocess.run(
        [sys.executable, str(PEERS.parent / "as_web_page.py"), path := str(folder / "time.html")], check=True
    )
    return path


def _peer(name: str, script: str, given: str) -> list[Case]:
    return [Case(name, [sys.executable, str(PEERS / script), "{out}", given])] if find_spec(name.lower()) else []


def _large_files(folder: Path) -> list[Case]:
    def build(name: str, file: str, against: str = "") -> Case:
        return Case(name, [HANDBILL, "build", str(folder / f"{file}.toml"), "-o", "{folder}"], against, 3)

    subprocess.run([sys.executable, str(PEERS.parent / "large_files.py"), str(folder)], check=True)
    return [
        build("10 photographs", "photographs-10"),
        build("40 photographs", "photographs-40", "10 photographs"),
        build("a page of a large PDF", "book"),
        build("15,000 unbroken words", "unbroken-1000"),
        build("60,000 unbroken words", "unbroken-4000", "15,000 unbroken words"),
        _sheet("5,000 tables", "", "table", str(folder / "tables.txt"))._replace(most_rounds=1),
    ]


def _books(folder: Path) -> Iterator[Case]:
    for words in (11_000, 110_000):
        markdown, typst = manuscripts.write(folder, words)
        name, peer = f"{words:,} words", f"Typst, {words:,} words"
        if find_spec("typst"):
            yield Case(peer, [sys.executable, str(PEERS / "book.py"), "{out}", str(typst), str(FONTS)], "", 3)
        yield Case(name, [HANDBILL, "text", str(markdown), "--paper", "a5", "-o", "{out}"], peer)


def cases(folder: Path) -> list[Case]:
    found = [Case(FLOOR, [sys.executable, str(PEERS / "floor.py"), "{out}", str(FONTS / "EBGaramond-Medium.ttf")])]
    for sheet in (
        sheet
        for sheet in catalog.every_sheet()
        if sheet.name not in ("map", "journey", "hexes", "dungeon", "town", "prop")
    ):
        found.append(_sheet(sheet.name, FLOOR, sheet.name, *map(flag, sheet.sample_flags)))
    found += _peer(WEASYPRINT, "web_page.py", _as_a_web_page(folder))
    found += [_sheet("time, against WeasyPrint", WEASYPRINT, "time")]
    for rows in (500, 5000):
        table = _rows(folder, rows, f"d{rows},Met on the road", "{},{}")
        found.append(_sheet(f"table, {rows:,} rows", "locks", "table", table))
    for cards, against in ((50, "locks"), (500, "50 cards"), (2000, "500 cards")):
        deck = _rows(folder, cards, "Name,Text,Pictogram", "Pedlar {},{},key")
        found.append(_sheet(f"{cards:,} cards", against, "cards", deck))
    return [
        *found,
        *_peer(MAPWRIGHT, "region.py", "{round}"),
        _sheet("map", MAPWRIGHT, "map"),
        _sheet("map, GM’s", MAPWRIGHT, "map", "--for", "gm"),
        _sheet("map, 48×48", "map", "map", "--region", "48x48"),
        _sheet("journey", MAPWRIGHT, "journey"),
        _sheet("journey, off road", MAPWRIGHT, "journey", "--off-road"),
        _sheet("battle map", MAPWRIGHT, "landscape", "--battle-map"),
        _sheet("hexes, GM’s", "map", "hexes", "--for", "gm"),
        _sheet("town, GM’s", "map", "town", "--kind", "town", "--for", "gm"),
        _sheet("city, GM’s", "map", "town", "--kind", "city", "--for", "gm"),
        _sheet("prop", "map", "prop"),
        *_peer(DUNGEONGEN, "plan.py", "{round}"),
        _sheet("dungeon, GM’s", DUNGEONGEN, "dungeon", "--for", "gm"),
        _sheet("dungeon of a map, GM’s", DUNGEONGEN, "dungeon", "--site", "1", "--for", "gm"),
        _sheet("atlas, GM’s", "map", "atlas", "--for", "gm")._replace(most_rounds=3),
        _sheet("atlas, 24×24", "atlas, GM’s", "atlas", "--for", "gm", "--region", "24x24")._replace(most_rounds=1),
        Case("24-page zine", [HANDBILL, "zine", str(ZINE), "--for", "public", "-o", "{out}"], "map"),
        *_books(folder),
        _sheet("100 maps", "map", "map", "--count", "100")._replace(most_rounds=1),
        Case("sampler", [HANDBILL, "sampler", "--paper", "letter", "-o", "{folder}"], most_rounds=3),
        *_large_files(folder),
    ]


def timed(case: Case, number: int, folder: Path) -> Run:
    # Every process gets compiled bytecode, as an installed program has.
    settings = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    out = Path(tempfile.mkdtemp(dir=folder))
    command = [part.format(out=out / "out.pdf", folder=out, round=number) for part in case.command]
    start = time.perf_counter()
    process = subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"{' '.join(command)} failed")
    largest = max(file.stat().st_size for file in out.iterdir())
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), largest / 1e3)


@click.command()
@click.option("--rounds", default=9, help="Seeds to try, after one round to warm the caches.")
@click.argument("only", nargs=-1)
def main(rounds: int, only: tuple[str, ...]) -> None:
    """Time every case, or ONLY those named."""
    click.echo("| Case | Seconds | Ratio | Peak MB | Largest kB |\n|---|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        every = {case.name: case for case in cases(folder)}
        for case in (case for case in every.values() if not only or case.name in only):
            # A machine's speed drifts, so each run is compared with one made just before it.
            pair = [every[case.against], case] if case.against in every else [case]
            runs = [
                [timed(one, number, folder) for one in pair] for number in range(min(rounds, case.most_rounds) + 1)
            ][1:]
            seconds, megabytes, kilobytes = zip(*(run[-1] for run in runs), strict=True)
            ratio = statistics.median(run[-1].seconds / run[0].seconds for run in runs)
            compared = f"{ratio:.2f} × {case.against}" if len(pair) > 1 else ""
            figures = f"{statistics.median(seconds):.2f} | {compared} | {max(megabytes):.0f} | {max(kilobytes):.0f}"
            click.echo(f"| {case.name} | {figures} |")


if __name__ == "__main__":
    main()
