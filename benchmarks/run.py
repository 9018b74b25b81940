"""Times whole processes side by side, and prints the table in docs/speed.md. It needs Linux or macOS."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import click

from handbill import catalog
from handbill.folders import FONTS
from handbill.options import flag

PEERS = Path(__file__).parent / "peers"
HANDBILL = str(Path(sys.executable).with_name("handbill"))
FLOOR, MAPWRIGHT = "bare script", "mapwright"


class Case(NamedTuple):
    name: str
    command: list[str]  # {out} is a file to write, and {round} a seed
    against: str = ""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    kilobytes: float


def _sheet(name: str, against: str, *flags: str) -> Case:
    return Case(name, [HANDBILL, *flags, "--paper", "letter", "--seed", "{round}", "-o", "{out}"], against)


def _table(folder: Path, rows: int) -> str:
    path = folder / f"{rows}.csv"
    lines = (f"{n},A pedlar with {n} ribbons and a tale to tell of each one" for n in range(1, rows + 1))
    path.write_text("\n".join([f"d{rows},Met on the road", *lines]), encoding="utf-8")
    return str(path)


def cases(folder: Path) -> list[Case]:
    font = str(FONTS / "EBGaramond-Medium.ttf")
    found = [Case(FLOOR, [sys.executable, str(PEERS / "floor.py"), "{out}", font])]
    for sheet in (sheet for sheet in catalog.every_sheet() if sheet.name != "map"):
        found.append(_sheet(sheet.name, FLOOR, sheet.name, *map(flag, sheet.sample_flags)))
    found += [_sheet(f"table, {rows:,} rows", "locks", "table", _table(folder, rows)) for rows in (500, 5000)]
    if find_spec("mapwright"):
        found.append(Case(MAPWRIGHT, [sys.executable, str(PEERS / "region.py"), "{out}", "{round}"]))
    found += [_sheet("map", MAPWRIGHT, "map"), _sheet("map, GM’s", MAPWRIGHT, "map", "--for", "gm")]
    return [*found, _sheet("map, 48×48", "map", "map", "--region", "48x48")]


def timed(case: Case, number: int, folder: Path) -> Run:
    # Every process gets compiled bytecode, as an installed program has.
    settings = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    out = folder / "out.pdf"
    command = [part.replace("{out}", str(out)).replace("{round}", str(number)) for part in case.command]
    start = time.perf_counter()
    process = subprocess.Popen(command, env=settings, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"{' '.join(command)} failed")
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), out.stat().st_size / 1e3)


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
            runs = [[timed(one, number, folder) for one in pair] for number in range(rounds + 1)][1:]
            seconds, megabytes, kilobytes = zip(*(run[-1] for run in runs), strict=True)
            ratio = statistics.median(run[-1].seconds / run[0].seconds for run in runs)
            compared = f"{ratio:.2f} × {case.against}" if len(pair) > 1 else ""
            figures = f"{statistics.median(seconds):.2f} | {compared} | {max(megabytes):.0f} | {max(kilobytes):.0f}"
            click.echo(f"| {case.name} | {figures} |")


if __name__ == "__main__":
    main()
