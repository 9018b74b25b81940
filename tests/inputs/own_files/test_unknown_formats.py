"""A format that Handbill does not read is refused as such, and never printed as a list of its own lines."""

from pathlib import Path

import pytest

SCRIPT = "function pick(list) {\n  const at = Math.random();\n  return list[at];\n}\npick(['Rope', 'Bell']);\n"
FILES = {
    "deck.js": SCRIPT,
    "script.txt": SCRIPT,
    "settings.yaml": "server:\n  port: 80\n  debug: true\nlogging:\n  level: 3\n",
    "settings.toml": '[loot]\nfirst = "Rope"\nsecond = "Bell"\n',
    "settings.json": '{"server": {"port": 80, "debug": true}}',
    "loot.xml": '<?xml version="1.0"?>\n<loot>\n<item>Rope</item>\n<item>Bell</item>\n</loot>\n',
    "loot.rtf": "{\\rtf1\\ansi\nRope\\par\nBell\\par\n}",
    "loot.tex": "\\begin{tabular}{ll}\n1 & Rope\\\\\n2 & Bell\n\\end{tabular}\n",
    "wiki.txt": '{| class="wikitable"\n|-\n| 1 || Rope\n|-\n| 2 || Bell\n|}\n',
    "dump.txt": "CREATE TABLE loot (name TEXT);\nINSERT INTO loot VALUES ('Rope');\n",
}


@pytest.mark.parametrize("sheet", ["table", "cards", "prices"])
@pytest.mark.parametrize("name", FILES)
def test_it_is_refused_by_name_and_nothing_is_written(run, sheet, name):
    Path(name).write_text(FILES[name])
    assert name in run.refusal(sheet, name) and not Path("output").exists()
