import base64
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import pytest

import handbill
from handbill.errors import HandbillError
from handbill.kit.options import Kind, Number, SheetOptions
from handbill.sheets import catalog
from handbill.studio import forms, shell
from handbill.studio.answers import Answers
from handbill.studio.workers import Unwanted, Worker
from serving import ROAD, asked, order, started, upload, words_of


@pytest.mark.parametrize("name", catalog.names())
def test_every_option_has_a_field_whose_usual_value_reads_as_the_default(name):
    sheet = catalog.find(name)
    fields = {field["key"]: field for field in forms.describe(sheet)["fields"]}
    assert {"seed", "paper", "title", "fillable", "bleed"} <= fields.keys()
    assert not {"layouts", "theme", "fonts", "font", "printing"} & fields.keys()
    for option in sheet.options.declared():
        assert not re.search(
            r"--|\b(FILE|NAME|WHERE)\b|handbill |standard input|\[",
            fields[option.key]["help"] + fields[option.key].get("hint", ""),
        )
        if usual := fields[option.key].get("usual"):
            assert option.kind.read(usual) == option.default


def test_a_new_sheet_with_a_kind_of_its_own_gets_a_form_and_a_command():
    class Rune(Kind):
        metavar = "FUTHARK|OGHAM"

    class Depth(Number):
        def read(self, value):
            return 0 if value == "surface" else super().read(value)

    @dataclass(frozen=True)
    class Options(SheetOptions):
        door_rune: Annotated[str, Rune("What is cut over the door.")] = "ur"
        depth: Annotated[int, Depth("How far down.", 0, 9)] = 1
        rooms: Annotated[int, Number("How many rooms.", 2, 30)] = 8

    sheet = replace(catalog.find("swamp"), name="barrow", options=Options)
    rune, depth, rooms = forms.describe(sheet)["fields"][:3]
    assert [rune[key] for key in ("label", "control", "usual", "hint")] == [
        "Door rune",
        "text",
        "ur",
        "futhark or ogham",
    ]
    assert (depth["control"], rooms["control"], rooms["low"], rooms["high"]) == ("text", "number", 2, 30)
    form = forms.of_sheet(sheet)
    assert list(Answers.read(form, {"door_rune": "-ing", "rooms": "9"}).words(form)) == [
        "--door-rune=-ing",
        "--rooms",
        "9",
    ]


@pytest.mark.parametrize(
    ("sent", "name"),
    [
        (order("locks", paper="a5", title="-rf $(x) 'Ω'", fillable=True) | {"for": "gm"}, "locks-gm.pdf"),
        (order("swamp", guides="", party="Ada, Bran", bleed="3mm") | {"format": "svg"}, "swamp-players.svg"),
        (order("shop", hours="9") | {"format": "png", "page": "2", "dpi": "40"}, "shop-players-p2.png"),
        (order("map", region="6x6", reroll="seas=2,forests=1") | {"for": "gm"}, "map-gm.pdf"),
        (order("table", files=[upload("Road", ROAD), upload("Road", "1. Rain\n2. Sun")], odds=True), "table-gm.pdf"),
        (order("shop", prices=[upload("wares.csv", "Item,Price\nRope,1 gp\n")]) | {"for": "gm"}, "shop-gm.pdf"),
    ],
)
def test_a_download_is_what_the_command_shown_makes(studio, run, sent, name):
    preview = studio.ask("preview", sent)
    for key, names in preview["files"].items():
        for file, sent_file in zip(names, sent["values"][key], strict=True):
            Path(file).write_bytes(base64.b64decode(sent_file["content"]))
    assert run(*words_of(preview["command"])).code == 0
    response = studio.post("download", sent)
    assert name in response.headers["Content-Disposition"]
    assert response.data == Path(name).read_bytes()


def test_the_preview_is_the_page(studio, run):
    preview = studio.ask("preview", order("shop", paper="a4") | {"page": "9"})
    assert (preview["page"], preview["pages"], preview["editions"]) == (2, 2, ["players", "gm", "public"])
    assert preview["svg"].encode() == run.output("shop", "--paper", "a4", "--format", "svg", "--page", 2)


@pytest.mark.parametrize(("name", "changes"), [("locks", "gm"), ("fads", "players"), ("map", "players")])
def test_it_knows_whose_copy_a_reroll_changes(studio, name, changes):
    assert studio.ask("preview", order(name))["rerolls"] == changes


def test_the_built_in_tables_can_be_edited_and_given_back(studio):
    tables = studio.get("/api/tables/swamp").json
    assert b"## Dry ground" in base64.b64decode(tables["content"])
    plain, edited = (studio.ask("preview", order("swamp", **more)) for more in ({}, {"tables": [tables]}))
    assert edited["svg"] == plain["svg"]
    assert "--tables swamp-tables.md" in edited["command"]


def test_mistakes_and_warnings_know_their_fields_and_lines(studio):
    mistakes = studio.mistakes("preview", order("swamp", gear_boxes="900", paper="napkin"))
    assert [mistake["field"] for mistake in mistakes] == ["gear_boxes", "paper"]
    (mistake,) = studio.mistakes("preview", order("map", unit="1mi", no_mans_land=True))
    assert (mistake["field"], "--" in mistake["text"], "“Unit”" in mistake["text"]) == ("no_mans_land", False, True)
    (gap,) = studio.ask("preview", order("table", files=[upload("a", "1. Rain\n2. Sun"), upload("b", ROAD)]))[
        "warnings"
    ]
    assert (gap["field"], gap["file"], gap["lines"]) == ("files", 1, [5, 6])


AWKWARD = ["$(touch gone)", "`touch gone`", 'it\'s "so"', "a; touch gone", "*", "~", "", "back\\slash\\", "!!", "Ω b"]


def test_a_shell_reads_the_copied_words_as_they_were_typed(tmp_path):
    script = f"handbill() {{ printf '%s\\n' \"$@\"; }}; {shell.line(AWKWARD, windows=False)}"
    said = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert said.stdout.splitlines() == AWKWARD
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("--seed", "--seed"),
        ("", '""'),
        ("Ada & Bran", '"Ada & Bran"'),
        ("notes dir\\", '"notes dir\\\\"'),
        ("cloth=+50%", '^"cloth=+50^%^"'),
        ('say "hi" & go', '^"say \\^"hi\\^" ^& go^"'),
    ],
)
def test_command_prompt_gets_its_own_quotes(word, quoted):
    assert shell.line([word], windows=True) == f"handbill {quoted}"


def test_twenty_previews_at_once_all_come_back_right(tmp_path):
    sheets = [(("locks", "swamp", "trade", "fads")[n % 4], f"seed-{n}", ("a4", "letter")[n % 2]) for n in range(20)]

    def preview(case):
        return asked(running, "preview", order(case[0], seed=case[1], paper=case[2]) | {"for": "gm"})["svg"].encode()

    with started(tmp_path) as running, ThreadPoolExecutor(20) as pool:
        pages = list(pool.map(preview, sheets))
    assert pages == [handbill.make(name, seed=seed, paper=paper, edition="gm").svg() for name, seed, paper in sheets]
    assert len(set(pages)) == 20


def test_work_that_runs_away_or_is_unwanted_is_stopped():
    worker = Worker(most_seconds=0.3)
    try:
        with pytest.raises(HandbillError, match=r"over 0\.3 seconds"):
            worker.do(time.sleep, 600)
        with pytest.raises(Unwanted):
            worker.do(time.sleep, 600, unwanted=lambda: True)
        worker.most_seconds = 120
        assert worker.do(len, "again") == 5
    finally:
        worker.stop()
