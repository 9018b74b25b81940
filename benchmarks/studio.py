"""Times the studio's warm preview against the same sheet's cold command, for docs/reference/speed.md."""

import http.client
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from handbill.kit.options import flag
from handbill.sheets import catalog

HANDBILL = str(Path(sys.executable).with_name("handbill"))


def _preview(port: int, token: str, sheet: catalog.AnySheet, seed: str, **changed: str) -> None:
    values = {"seed": seed, "paper": "letter", **dict.fromkeys(sheet.sample_flags, True), **changed}
    line = http.client.HTTPConnection("127.0.0.1", port)
    body = json.dumps({"sheet": sheet.name, "values": values})
    line.request("POST", "/api/preview", body, {"Content-Type": "application/json", "Authorization": f"token {token}"})
    if "svg" not in json.load(line.getresponse()):
        raise click.ClickException(f"the preview of {sheet.name} failed")
    line.close()


def _command(folder: str, sheet: catalog.AnySheet, seed: str) -> None:
    words = [sheet.name, *map(flag, sheet.sample_flags), "--seed", seed, "--paper", "letter", "-o", "out.pdf"]
    subprocess.run([HANDBILL, *words], cwd=folder, check=True, capture_output=True)


def _seconds(work: Callable[[str], None], seed: int) -> float:
    start = time.perf_counter()
    work(str(seed))
    return time.perf_counter() - start


@click.command()
@click.option("--rounds", default=7, help="Seeds to try, after one to warm the caches. No preview is asked for twice.")
@click.argument("only", nargs=-1)
def main(rounds: int, only: tuple[str, ...]) -> None:
    """Time every sheet, or ONLY those named."""
    click.echo("| Sheet | Command, ms | New seed, ms | Ratio | Changed option, ms | Ratio |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        # Every process gets compiled bytecode, as an installed program has.
        os.environ.update(PYTHONPYCACHEPREFIX=folder, PYTHONDONTWRITEBYTECODE="", XDG_STATE_HOME=folder)
        with subprocess.Popen([HANDBILL, "studio", "--no-browser"], cwd=folder, stderr=subprocess.PIPE) as studio:
            try:
                assert studio.stderr
                port, token = re.findall(r":(\d+)/\?token=(\w+)", studio.stderr.readline().decode())[0]
                for sheet in map(catalog.find, only or catalog.names()):
                    # A machine's speed drifts, so each preview is compared with the command just after it.
                    new = partial(_preview, int(port), token, sheet)
                    works = new, partial(new, paper="a4"), partial(_command, folder, sheet)
                    runs = [[_seconds(work, seed) for work in works] for seed in range(rounds + 1)][1:]
                    *warm, cold = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
                    ratios = (statistics.median(run[at] / run[-1] for run in runs) for at in (0, 1))
                    previews = " | ".join(f"{ms:.0f} | {ratio:.3f}" for ms, ratio in zip(warm, ratios, strict=True))
                    click.echo(f"| {sheet.name} | {cold:.0f} | {previews} |")
            finally:
                studio.terminate()


if __name__ == "__main__":
    main()
