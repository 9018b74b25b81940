"""A GM's PDF, made again from the recipe inside it."""

import base64
import json
import shlex
import shutil
from pathlib import Path

import pytest

from handbill.folders import FONTS
from handbill.sheets import catalog
from making import SEED, built, campaign, numbered, opened, picture, structure
from reading import Printed


def recipe(path):
    with structure(path) as pdf:
        return json.loads(pdf.attachments["handbill-recipe.json"].get_file().read_bytes())


def with_recipe(contents):
    with structure("gm.pdf") as pdf:
        pdf.attachments["handbill-recipe.json"] = json.dumps(contents).encode()
        pdf.save("edited.pdf")
    return "edited.pdf"


def again(run, *args):
    result = run("reprint", *args, "-o", "-")
    assert result.code == 0, result.err
    return result.out


@pytest.mark.parametrize("name", catalog.names())
def test_every_sheets_example_runs_and_comes_back_byte_for_byte(run, name):
    assert run(name, *shlex.split(catalog.find(name).example), "--for", "gm", "-o", "gm.pdf").code == 0
    assert again(run, "gm.pdf") == Path("gm.pdf").read_bytes()


def test_it_may_be_on_other_paper_and_for_the_players(run):
    flags = ["locks", "--seed", SEED, "--family", "Goblin", "--title", "Ours", "--fillable"]
    run(*flags, "--for", "gm", "-o", "gm.pdf")
    assert again(run, "gm.pdf", "--paper", "a5", "--for", "players") == run.output(*flags, "--paper", "a5")
    run(*flags, "-o", "players.pdf")
    assert "Only a GM’s copy" in run.refusal("reprint", "players.pdf")


def test_the_users_files_come_along_and_their_folders_do_not(run, tmp_path):
    for folder, row in (("private/one", "Rubies"), ("private/two", "Opals")):
        Path(folder).mkdir(parents=True)
        Path(folder, "loot.csv").write_text(f"d2,{row}\n1,{row}\n2,Dust\n")
    Path("private/names.txt").write_text(" ".join(f"kar{a}{b}ak" for a in "aeiou" for b in "lmn"))
    run("tables", "desert", "-o", "private/desert.md")
    commands = [
        ["table", tmp_path / "private/one/loot.csv", "./private/two/loot.csv"],
        ["desert", "--tables", "./private/desert.md"],
        ["map", "--names", "./private//names.txt", "--region", "6x6"],
    ]
    for number, command in enumerate(commands):
        assert run(*command, "--for", "gm", "-o", f"{number}.pdf").code == 0
    shutil.rmtree("private")
    for number in range(len(commands)):
        assert "private" not in json.dumps(recipe(f"{number}.pdf"))
        assert again(run, f"{number}.pdf") == Path(f"{number}.pdf").read_bytes()


def test_a_campaigns_pack_and_zine_come_back_with_their_prose_pictures_and_pages(run, tmp_path):
    Path("private").mkdir()
    Path("private/story.md").write_text(f"# Tale\n\n![Moon]({tmp_path / picture('private/moon.png')})")
    entries = ['text = "private/story.md"', f'pdf = "{numbered(2, name="private/old.pdf")}"\npages = 2', "locks"]
    campaign(*entries, head='for = "both"\ncover = "private/moon.png"\nparty = ["Ada"]\n[theme]\naccent = "red"')
    players, gm = built(run, "--share")
    run("zine", "--for", "gm", "--duplex", "long", "-o", "zine.pdf")
    shutil.rmtree("private")
    Path("campaign.toml").unlink()
    carried = recipe("output/gm.pdf")
    assert b"private" not in b"".join([json.dumps(carried).encode(), *map(base64.b64decode, carried["files"].values())])
    assert again(run, "output/gm.pdf") == gm.content
    assert again(run, "output/gm.pdf", "--for", "players") == players.content
    assert run("init", "found", "--from", "output/gm.pdf").code == 0
    assert built(run, "found", "--share", folder="found/output")[0].content == players.content
    assert "there already" in run.refusal("init", "found", "--from", "output/gm.pdf")
    shutil.copy("output/gm.pdf", "gm.pdf")
    assert "damaged" in run.refusal("init", with_recipe(carried | {"files": {"../astray": ""}}))
    assert again(run, "zine.pdf") == Path("zine.pdf").read_bytes()
    assert Printed(again(run, "output/gm.pdf", "--paper", "a5")).pages[0].get_width() == pytest.approx(419.53, abs=0.01)


def test_a_font_is_named_and_looked_for_beside_the_pdf(run):
    Path("mine").mkdir()
    shutil.copy(FONTS / "DejaVuSans.ttf", "mine/Plain.ttf")
    Path("mine/theme.toml").write_text('format = 1\nheadings = "Plain.ttf"')
    run("swamp", "--theme", "mine/theme.toml", "--for", "gm", "-o", "gm.pdf")
    assert "'Plain.ttf' is not beside the PDF" in run("reprint", "gm.pdf").err
    assert opened("output/swamp-gm.pdf").says("The Swamp")
    assert again(run, "gm.pdf", "--font", "mine/Plain.ttf") == Path("gm.pdf").read_bytes()


def test_a_recipe_reads_nothing_from_the_disk_and_chooses_no_layouts(run):
    Path("diary.csv").write_text("d1,Secret\n1,Mine\n")
    run("table", "--example", "-o", "gm.pdf")
    sound = recipe("gm.pdf")
    assert "cannot read it" in run.refusal("reprint", with_recipe(sound | {"settings": {"files": ["diary.csv"]}}))
    assert "damaged" in run.refusal("reprint", with_recipe(sound | {"settings": {"layouts": "."}}))
    assert "damaged" in run.refusal("reprint", with_recipe({"format": 1}))
    assert "newer Handbill" in run.refusal("reprint", with_recipe(sound | {"format": 3}))
