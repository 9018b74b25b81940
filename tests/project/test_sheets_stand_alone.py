"""A sheet is its package and its folder of layouts. No other sheet needs them, unless it plays that one."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from handbill.sheets import catalog
from reading import Printed

ROOT = Path(__file__).parents[2]
PLAYS = {
    "journey": {"map", "weather", "overland"},
    "hexes": {"map"},
    "atlas": {"map", "town", "dungeon", "hexes", "prop", "weather", "locks", "time"},
    "prop": {"map"},
    "town": {"map", "shop"},
    "dungeon": {"map", "locks", "time"},
}
SHEETS = set(catalog.names())
NAMED = re.compile(r"""handbill\.sheets(?:\.| import )(\w+)|["'](\w+)/[\w-]+\.\w+\.j2|(?:drawing|plan)\(["'](\w+)""")


def copy_of_the_project(folder, without=()):
    """Its command, which gives what it writes to standard output."""
    for part in ("generator", "layouts", "fonts"):
        shutil.copytree(ROOT / part, folder / part)
    for name in without:
        shutil.rmtree(folder / "generator" / "handbill" / "sheets" / name)
        shutil.rmtree(folder / "layouts" / name)
    command, settings = [sys.executable, "-m", "handbill"], os.environ | {"PYTHONPATH": str(folder / "generator")}
    return lambda *args: subprocess.run([*command, *args], cwd=folder, env=settings, capture_output=True).stdout


def test_nothing_names_another_sheets_modules_or_layouts():
    files = [*(ROOT / "generator").rglob("*.py"), *(ROOT / "layouts").rglob("*.j2")]
    strays = []
    for path in files:
        parts = path.relative_to(ROOT).parts
        owner = parts[1] if parts[0] == "layouts" else parts[3] if parts[2] == "sheets" else ""
        named = {"".join(found) for found in NAMED.findall(path.read_text(encoding="utf-8"))} & SHEETS
        strays += [(path.name, name) for name in named - {owner, *PLAYS.get(owner, ())}]
    assert strays == []


@pytest.mark.parametrize(
    ("deleted", "printed"),
    [
        (("colours", "climb", "prices", "columns"), ("cards", "montage", "shop")),
        (("shop", "cards"), ("prices", "regatta")),
    ],
)
def test_deleting_sheets_removes_them_and_leaves_their_neighbours(tmp_path, deleted, printed):
    handbill = copy_of_the_project(tmp_path, deleted)
    listed = set(re.findall(r'"name": "(\w+)"', handbill("list", "--json").decode()))
    assert listed == SHEETS - set(deleted)
    assert [name for name in printed if not handbill(name, "--for", "gm", "-o", "-").startswith(b"%PDF")] == []


def test_the_sheet_that_the_manual_adds_works(tmp_path):
    handbill = copy_of_the_project(tmp_path)
    manual = (ROOT / "docs" / "reference" / "architecture.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"(?ms)^`(\w+/[\w/]*well/[\w.]+)`.*?^```\w+\n(.*?)^```", manual):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    players, gm = (Printed(handbill("well", "--for", edition, "-o", "-")) for edition in ("players", "gm"))
    assert players.says("Ledge 6") and not players.says("A bucket") and gm.says("A bucket")
