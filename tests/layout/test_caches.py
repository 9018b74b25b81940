"""What is kept from one page to the next never changes a page, and a spoilt cache never stops one."""

import os
import subprocess
import sys

import handbill
from handbill.layout import names


def test_a_drawing_that_was_kept_is_never_used_at_another_size_or_in_other_colours(monkeypatch):
    orders = [
        (sheet, {"paper": paper, **options})
        for paper in ("letter", "a5")
        for sheet, options in (("map", {}), ("map", {"style": "colour"}), ("journey", {}), ("journey", {"beast": "ox"}))
    ]

    def drawn():
        return [handbill.make(sheet, seed="7", **options).pdf() for sheet, options in orders]

    kept = drawn()
    assert names._drawn
    monkeypatch.setattr(names, "_drawn", type("Forgetful", (dict,), {"get": lambda self, key: None})())
    assert drawn() == kept


def test_compiled_layouts_that_are_cut_short_are_compiled_again(tmp_path):
    def made():
        command = [sys.executable, "-m", "handbill", "jungle", "--seed", "7", "-o", "-"]
        return subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)}, capture_output=True).stdout

    first, saved = made(), sorted(tmp_path.rglob("*.cache"))
    for at, file in enumerate(saved):
        file.write_bytes(file.read_bytes()[: (30, -40)[at % 2]])
    assert saved and first.startswith(b"%PDF") and made() == first
