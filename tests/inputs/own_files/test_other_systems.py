"""Windows and macOS, as far as they can be simulated."""

import os
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from handbill.cli import flags, main
from handbill.typeset import paper
from making import opened


def test_on_windows_wildcards_are_expanded_in_files_names_only(run, monkeypatch):
    for name in ("elk.csv", "owl[1].csv", "Whom"):
        Path(name).write_text("d2,Find\n1,Boot\n2,Bell\n")
    monkeypatch.setattr(flags, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["handbill", "table", "e*.csv", "owl[1].csv", "--title", "Who?", "-o", "out.pdf"])
    with pytest.raises(SystemExit, match="0"):
        main(sys.argv[1:])
    assert all(map(opened("out.pdf").says, ["Who?", "Elk", "Owl"]))


@pytest.mark.parametrize(
    ("region", "terminal", "width"),
    [
        ("en_GB", {}, 595),
        ("de_DE", {"LC_CTYPE": "UTF-8"}, 595),
        ("en_US@rg=dezzzz", {"LANG": "en_US.UTF-8"}, 595),
        ("en_US", {}, 612),
        ("fr_CA", {}, 612),
    ],
)
def test_a_macs_paper_follows_its_region(run, monkeypatch, tmp_path, region, terminal, width):
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLocale": region}, fmt=plistlib.FMT_BINARY))
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in (terminal | {"HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(paper, "sys", SimpleNamespace(platform="darwin"))
    assert round(run.pdf("time").pages[0].get_width()) == width
