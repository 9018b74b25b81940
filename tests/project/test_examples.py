"""The examples build with the commands that their README gives, into pages with no fault."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from making import opened
from reading import assert_legible, assert_printable

EXAMPLES = Path(__file__).parents[2] / "examples"
COMMANDS = dict(re.findall(r"\| `([\w-]+)` \| `handbill (.*?)`", (EXAMPLES / "README.md").read_text(encoding="utf-8")))
SIDES = {"game-night": [8, 8], "zine": [12], "own-game": [1], "newsletter": [2], "new-sheet": [1, 1]}


@pytest.mark.parametrize(
    "name", sorted(path.name for path in EXAMPLES.iterdir() if path.is_dir() and path.name != "output")
)
def test_an_example(run, name):
    shutil.copytree(EXAMPLES / name, name)
    result = run(*shlex.split(COMMANDS[name]))
    assert result.code == 0 and "Warning" not in result.err and "blank" not in result.err, result.err
    files = list(map(opened, sorted(Path("output").iterdir())))
    assert [len(printed.pages) for printed in files] == SIDES[name]
    for printed in files:
        assert len(printed.content) < 2_000_000
        (assert_legible if name == "zine" else assert_printable)(printed, 18)  # its art runs off the page
