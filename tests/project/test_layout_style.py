"""Layouts are written to be read."""

import re

import pytest

from handbill.folders import LAYOUTS

LONGEST = 120
# A `d` attribute, or a string of path commands and numbers.
PATH_DATA = re.compile(r"""\bd="[^"]*"|(["'])[Mm]-?[\d.][-\d., MmLlHhVvCcSsQqTtAaZz]*\1""")


@pytest.mark.parametrize("folder", sorted({path.parent.name for path in LAYOUTS.rglob("*.j2")}))
def test_lines_are_of_ordinary_length_but_for_their_path_data(folder):
    files = (path for path in LAYOUTS.rglob("*.j2") if path.parent.name == folder)
    lines = ((path, *line) for path in files for line in enumerate(path.read_text("utf-8").splitlines(), 1))
    assert [f"{path.name}:{at}" for path, at, line in lines if len(PATH_DATA.sub("", line)) > LONGEST] == []
