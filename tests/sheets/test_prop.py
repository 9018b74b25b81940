"""Props, through the command and read back from their PDFs."""

import json
import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

from handbill.kit.dice import Dice
from handbill.sheets.prop import making
from handbill.sheets.prop.options import Options
from handbill.sheets.prop.rules import SHEET
from handbill.sheets.prop.scraps import scrap_of
from handbill.world.making import make_world
from handbill.world.options import LandOptions
from handbill.world.ties.tying import ties_of
from reading import Printed, assert_printable

KINDS = ("letter", "poster", "treasure", "notices")
PLAYERS, GM = ("--for", "players"), ("--for", "gm")
LONG = "\n\n".join(f"Paragraph {n} tells of the ferry, the miller and the price of eels. " * 5 for n in range(30))


def world_of(seed):
    options, dice = Options(), Dice(seed, "atlas")
    world = make_world(options, dice.of_sheet("map"))
    return world, ties_of(world, options, None, dice), dice


@pytest.mark.parametrize("paper", ["letter", "a5"])
@pytest.mark.parametrize("kind", KINDS)
class TestEveryKind:
    def test_it_is_one_page_with_no_trace_of_the_tool(self, run, kind, paper):
        printed = run.pdf("prop", "--kind", kind, "--paper", paper, *PLAYERS)
        assert_printable(printed, 27)
        assert len(printed.pages) == 1 and not re.search("Handbill|Players’|seed", printed.text)

    @pytest.mark.sweep
    @pytest.mark.parametrize("seed", ["ash", "birch", "cedar", "damson"])
    def test_it_prints_on_other_seeds(self, run, kind, paper, seed):
        assert_printable(run.pdf("prop", "--kind", kind, "--paper", paper, "--seed", seed, *GM), 24)

    def test_long_words_run_on(self, run, kind, paper):
        notices = [part for n in range(24) for part in ("--notice", f"Paragraph {n + 6} " + "eels, and more " * 20)]
        given = notices if kind == "notices" else ["--words", LONG]
        printed = run.pdf("prop", "--kind", kind, "--paper", paper, *given, *PLAYERS)
        assert_printable(printed, 27)
        assert len(printed.pages) > 1 and printed.says("Paragraph 29")


def test_a_cipher_hides_its_words_and_the_gms_key_reads_them(run):
    flags = (
        "prop",
        "--cipher",
        "--heading",
        "Dearest Quillon",
        "--words",
        "Bring 4096 lanterns.",
        "--signed",
        "Zoë Marsh",
    )
    seen = run.pdf(*flags, *PLAYERS).everything() + json.dumps(run.data(*flags, *PLAYERS))
    seen += run.output(*flags, *PLAYERS, "--format", "svg").decode()
    assert not re.search("Quillon|lanterns|Marsh|Read A as", seen)
    data = run.data(*flags, *GM)
    key = dict(re.findall(r"(\w) as (\w)", data["key"]))
    assert "".join(key.get(sign, sign) for sign in data["words"][0].upper()) == "BRING 4096 LANTERNS."
    assert run.pdf(*flags, *GM).says("Bring 4096 lanterns.")


def test_arms_and_faces_follow_the_name_and_not_the_seed(run):
    def drawn(option, name, seed):
        data = run.data("prop", "--words", "Beware.", option, name, "--seed", seed)
        return data.get("face") or data["arms"]

    for option in ("--signed", "--name"):
        assert drawn(option, "Mab Orrel", "a") == drawn(option, "mab orrel, reeve", "b") != drawn(option, "Hob", "a")


def test_a_files_secrets_are_only_on_the_gms_page(run):
    Path("note.md").write_text("# Dear Hob\n\nCome **soon**.\n\n::: secret\nIt is a trap.\n:::\n", encoding="utf-8")
    players, gm = (run.pdf("prop", "--text", "note.md", *edition) for edition in (PLAYERS, GM))
    assert players.says("Dear Hob Come soon.") and "trap" not in players.everything()
    assert gm.says("It is a trap.")


def test_the_users_words_stay_words(run):
    for option in ("--words", "--notice", "--name"):
        assert run.pdf("prop", option, "<b>&{{7*7}}, too", *PLAYERS).says("<b>&{{7*7}}, too")


def test_a_poster_takes_a_picture(run):
    Image.new("L", (60, 80), 240).save("thief.png")
    assert b"/Image" in run.output("prop", "--picture", "thief.png", *PLAYERS)
    assert "face" not in run.data("prop", "--picture", "thief.png")


@pytest.mark.parametrize("pieces", [1, 2, 6])
def test_a_treasure_map_names_no_site(run, pieces):
    sites = world_of("test")[0].country.sites
    flags = "prop", "--site", 2, "--pieces", pieces, "--words", "Dig."
    printed = run.pdf(*flags, *PLAYERS)
    assert_printable(printed, 27)
    seen = printed.everything() + json.dumps(run.data(*flags, *PLAYERS))
    assert [site.name for site in sites if site.name in seen] == []
    assert run.pdf(*flags, *GM).says(sites[1].name)


def test_a_board_does_not_say_what_is_true(run):
    assert run.pdf("prop", "--kind", "notices", *GM).says("It leads to")
    assert set(run.data("prop", "--kind", "notices", *PLAYERS)["slips"][0]) == {"heading", "words"}
    assert not run.pdf("prop", "--kind", "notices", *PLAYERS).says("It leads to")


def test_another_sheet_gets_the_props_that_the_command_prints():
    world, ties, dice = world_of("test")
    for number, thread in enumerate(ties.threads, 1):
        for typed in (str(number), thread.name):
            assert making.of_a_thread(thread, world, dice) == SHEET.rolled(Options(thread=typed), "test", 1)
    for place in world.country.places:
        assert making.board_of(place, world, ties, dice) == SHEET.rolled(Options(place=place.name), "test", 1)


@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_a_pack_adds_nothing_to_its_page(run, paper):
    entry = '[[entry]]\nsheet = "prop"\nwords = "Come alone."\n'
    Path("c.toml").write_text(f'format = 1\ntitle = "Eels"\nseed = "a"\npaper = "{paper}"\n{entry}', encoding="utf-8")
    result = run("build", "c.toml")
    assert result.code == 0, result.err
    packs = [Printed(path.read_bytes()) for path in Path().rglob("*.pdf")]
    pages = ["".join(x.char for x in one.letters(at)).replace(" ", "") for one in packs for at in range(len(one.pages))]
    assert {page for page in pages if "Comealone" in page} == {"Comealone."}


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (["--kind", "poster", "--cipher"], "--kind letter"),
        (["--site", "1", "--reward", "9"], "second prop"),
        (["--thread", "99"], "numbered from 1"),
        (["--site", "999"], "no site"),
        (["--place", "Zzyzx"], "no settlement"),
        (["--words", " "], "Give some words"),
        (["--cipher", "--words", "Привет"], "Latin alphabet"),
        (["--text", "lost.txt"], "Check the file"),
        (["--pieces", "7"], "from 1 to 6"),
    ],
)
def test_a_mistake_gets_its_remedy(run, flags, remedy):
    assert remedy in " ".join(run.refusal("prop", "--seed", "test", *flags).split())


def test_a_sea_that_meets_the_frame_has_no_false_shore():
    world = make_world(LandOptions.read({"sea": "west"}), Dice("quill-barrow-90", "map"))
    for site in world.country.sites:
        scrap = scrap_of(world.country, site)
        shown = shapely.box(0, 0, *scrap.size)
        sides = (
            shapely.LineString(side)
            for patch in scrap.patches
            if patch.kind == "sea"
            for side in pairwise(patch.rings[0])
        )
        assert all((side & shown).length < 1.5 or min(np.ptp(side.coords, axis=0)) < 0.2 for side in sides)
