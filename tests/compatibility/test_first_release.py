"""What users stored with the first release must open whole in every later one. These files are never remade."""

import hashlib
import json
from pathlib import Path

import pikepdf
import pytest

from handbill.campaign import reading
from making import opened

KEPT = Path(__file__).parent
ROLLED = json.loads((KEPT / "rolled.json").read_text(encoding="utf-8"))
WORDS = ["Notes for the Road", "Mind the ford", "Quilla", "groat", "Abbey Tin", "A cracked teapot"]


def digests():
    entries = (entry for entry in reading.read(KEPT / "campaign.toml").entries if "sheet" in entry.given)
    rolled = {entry.keys.id or entry.keys.sheet: entry.content.rolled.edition("gm").data for entry in entries}
    rolled["table"]["handbill"]["revision"] = 1  # an entry that names none takes 2, which must throw the same dice
    return {
        name: hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
        for name, data in rolled.items()
    }


def test_a_campaign_file_rolls_the_same_and_builds(run):
    assert digests() == ROLLED
    result = run("build", KEPT, "--for", "gm", "-o", "packs")
    assert result.code == 0 and "Warning" not in result.err
    assert all(map(opened("packs/gm.pdf").says, WORDS))


def test_a_packs_recipe_reprints(run):
    assert run("reprint", KEPT / "gm.pdf", "-o", "again.pdf").code == 0
    again = opened("again.pdf")
    assert all(map(again.says, WORDS))
    kept = next(text for text in opened(KEPT / "gm.pdf").texts if "gazetteer" in text)
    assert again.says(kept.splitlines()[0])


def test_a_sheets_recipe_reprints_the_same_rolls(run):
    assert run("reprint", KEPT / "table-gm.pdf", "-o", "again.pdf").code == 0
    finds = ["teapot", "compass", "glove", "whistle"]
    kept, again = ([w for w in opened(pdf).text.split() if w in finds] for pdf in (KEPT / "table-gm.pdf", "again.pdf"))
    assert len(kept) == 12 and again == kept


def test_a_recipe_that_names_a_citys_namesake_reprints_the_weather_that_it_had(run):
    settings = {"seed": "x", "paper": "letter", "revision": 1, "climate": "Perth, Scotland"}
    with pikepdf.new() as pdf:
        recipe = {"format": 1, "sheet": "weather", "settings": settings, "files": {}}
        pdf.attachments["handbill-recipe.json"] = json.dumps(recipe).encode()
        pdf.save("gm.pdf")
    assert run("reprint", "gm.pdf", "-o", "again.pdf").code == 0
    assert opened("again.pdf").text == run.pdf("weather", "--seed", "x", "--for", "gm", "--climate", "Perth").text


@pytest.mark.parametrize(("edition", "words"), [("players", "Mind the leeches."), ("gm", "Frogs everywhere.")])
def test_ejected_layouts_still_print(run, edition, words):
    assert run.pdf("swamp", "--layouts", KEPT / "layouts", "--for", edition, "--prerolled", 60).says(words)


def test_a_players_pdf_is_bound_into_a_zine_with_its_words(run):
    result = run("zine", KEPT / "swamp-players.pdf", "-o", "zine.pdf")
    assert "rasterised" not in result.err and opened("zine.pdf").says(opened(KEPT / "swamp-players.pdf").texts[0])
