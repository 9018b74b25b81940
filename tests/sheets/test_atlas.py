"""The atlas as a book: its pages, its references, its editions and its other forms."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pikepdf
import pytest

import handbill
from handbill.campaign import reading
from making import built, campaign, opened
from reading import Printed, assert_printable, squeezed

SMALL = {"seed": "small", "region": "7x8"}
FLAGS = "--seed", "small", "--region", "7x8"


def entries(edition="gm", **options):
    return handbill.make("atlas", edition=edition, printing=False, **SMALL | options).data["entries"]


def texts(printed):
    return [re.sub(r"\s+", " ", page.get_textpage().get_text_range().replace("\ufffe", "-")) for page in printed.pages]


@pytest.fixture(scope="module", params=["letter", pytest.param("a5", marks=pytest.mark.long)])
def book(request):
    return handbill.make_atlas(edition="gm", paper=request.param, **SMALL).files["atlas-gm"]


def test_every_page_reference_and_index_entry_is_right(book):
    pages = texts(Printed(book))
    index = next(at for at, text in enumerate(pages) if text.startswith("Index"))
    names = {
        one["name"].removeprefix("The "): one
        for one in entries()
        if one["kind"] not in ("region", "hexes", "encounters")
    }
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    references = re.findall(rf"({any_name})(?:’s)?(?: \(|, )p\. (\d+)", " ".join(pages[:index]))
    assert len(references) > 200
    for name, page in references:
        assert name in pages[int(page) - 1], (name, page)
        if names[name]["kind"] in ("settlement", "site"):
            assert pages[int(page) - 1].removeprefix("The ").count(name, 0, 200), (name, page)
    listed = dict(re.findall(rf"({any_name})((?:, \d+(?:–\d+)?)+)", " ".join(pages[index:])))
    assert listed.keys() == names.keys()
    for name, runs in listed.items():
        numbers = {
            n
            for first, last in re.findall(r"(\d+)(?:–(\d+))?", runs)
            for n in range(int(first), int(last or first) + 1)
        }
        assert all(squeezed(name) in squeezed(pages[n - 1]) for n in numbers), name
        assert {int(page) for one, page in references if one == name} <= numbers


def test_it_is_printable_and_linked_and_each_settlement_opens_on_a_left_hand_page(book):
    printed = Printed(book)
    assert_printable(printed, 18)
    with pikepdf.open(io.BytesIO(book)) as pdf, pdf.open_outline() as outline:
        numbers = {page.objgen: number for number, page in enumerate(pdf.pages, 1)}
        (towns,) = (one.children for one in outline.root if one.title == "Settlements")
        assert [one.title for one in towns] == [one["name"] for one in entries() if one["kind"] == "settlement"]
        assert all(numbers[one.destination[0].objgen] % 2 == 0 for one in towns)
        assert sum(len(page.get("/Annots", ())) for page in pdf.pages) > 500 and "/StructTreeRoot" in pdf.Root


def test_the_first_page_says_where_to_start(book):
    first, start = texts(Printed(book))[2], entries()[0]["text"]
    assert first.startswith("Start Here") and squeezed(start.splitlines()[2]) in squeezed(first)


@pytest.mark.long
def test_the_guide_has_no_secret_and_is_the_same_whatever_they_are(run):
    guide = run.output("atlas", *FLAGS)
    shown, public = Printed(guide), " ".join(one["text"] for one in entries("players"))
    secrets = [one for one in entries() if one["kind"] in ("site", "faction", "thread")]
    lines = {line for one in entries() for line in one["text"].splitlines() if len(line) > 60 and line not in public}
    assert len(lines) > 200 and not any(shown.says(line[10:60]) for line in lines)
    assert not any(shown.says(one["name"]) or one["name"] in public for one in secrets)
    assert b"small" not in guide and all(shown.says(one["name"]) for one in entries("players"))
    changes = "--remove", "1", "--note", "2=A rat.", "--add", "tower:Rat Spire@0404", "--level", "9"
    assert run.output("atlas", *FLAGS, *changes) == guide


def test_the_guide_leaves_out_the_unexplored():
    known, every = (
        {one["name"] for one in entries("players", region="12x16", **more)} for more in ({"unexplored": True}, {})
    )
    assert 1 < len(known) < len(every)


@pytest.mark.long
@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_the_bytes_do_not_depend_on_the_cores():
    command = [sys.executable, "-m", "handbill", "atlas", *FLAGS, "--around", "start", "--for", "gm", "-o", "-"]
    alone = subprocess.run(
        command, capture_output=True, preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    )
    assert alone.stdout.startswith(b"%PDF") and alone.stdout == subprocess.run(command, capture_output=True).stdout


@pytest.mark.sweep
@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_the_starter_zine_has_sixteen_pages_and_explains_all_that_it_names(run, seed):
    flags = "atlas", "--seed", seed, "--around", "start", "--for", "gm"
    assert len(run.pdf(*flags, "--fold", "booklet", "--paper", "a4").pages) == 8
    data, whole = run.data(*flags), run.data("atlas", "--seed", seed, "--for", "gm")
    text, own = " ".join(one["text"] for one in data["entries"]), {one["name"] for one in data["entries"]}
    places = (one["name"] for one in whole["entries"] if one["kind"] in ("settlement", "site", "faction"))
    assert {name for name in places if re.search(rf"{name.removeprefix('The ')}\b", text)} <= own


def test_sewn_gatherings_fold_into_order(run):
    Path("pages.md").write_text("\n\n\\page\n\n".join(f"Leaf{n}x" for n in range(2, 21)), encoding="utf-8")
    sides = texts(run.pdf("zine", "pages.md", "--signature", "8", seeded=False))
    found = [sorted(map(int, re.findall(r"Leaf(\d+)x", side))) for side in sides]
    assert found[1:] == [[2, 7], [3, 6], [4, 5], [9, 16], [10, 15], [11, 14], [12, 13], [17, 20], [18, 19]]
    assert "give 8, 12, 16" in run.refusal("zine", "pages.md", "--signature", "10")


@pytest.mark.long
def test_the_gms_chapter_is_bound_in_and_the_book_is_made_again_from_itself(run):
    Path("mine.md").write_text(f"# The War\n\nIt began at [[{entries()[1]['name']}]].\n", encoding="utf-8")
    assert run("atlas", *FLAGS, "--around", entries()[1]["name"], "--chapter", "mine.md").code == 0
    assert re.search(r"It began at \D+\(p\. \d", texts(opened("output/atlas-gm.pdf"))[-1])
    assert not opened("output/atlas-players.pdf").says("It began")
    assert run.output("reprint", "output/atlas-gm.pdf", seeded=False) == Path("output/atlas-gm.pdf").read_bytes()


@pytest.mark.long
def test_a_print_shop_gets_an_interior_and_a_cover(run):
    assert run("atlas", *FLAGS, "--around", "start", "--for", "public", "--paper", "a5", "--printer", "lulu").code == 0
    interior, cover = (opened(f"output/atlas-public-{name}.pdf") for name in ("interior", "cover"))
    assert len(interior.pages) % 4 == 0 and interior.says("Start Here") and not interior.says("seed small")
    assert len(cover.pages) == 1 and cover.says("First adventures in")


def test_in_a_campaign_it_follows_the_map_and_its_edited_tables(run):
    Path("mine.md").write_text("## Trades: fort\n\n| d1 | Entry |\n|---|---|\n| 1 | moon cheese |\n", encoding="utf-8")
    old = entries()[1]["name"]
    land = f'sheet = "map"\nregion = "7x8"\ntables = "mine.md"\nrename = {{ "{old}" = "Newtown" }}'
    campaign(land, "atlas", seed="small")
    players, _ = built(run, "--for", "players")
    assert players.says("What Everybody Knows") and players.says("Newtown") and not players.says(old)
    assert players.says("known for moon cheese")


@pytest.mark.parametrize("whose", ["DM", pytest.param("both", marks=pytest.mark.long)])
def test_in_a_campaign_it_has_the_plans_and_words_of_the_town_and_dungeon_entries(run, whose):
    town = f'sheet = "town"\nplace = "start"\nvariant = 3\nfor = "{whose}"\nperson = {{ 2 = "Quilla, brewer" }}'
    site = 'sheet = "dungeon"\nsite = "start"\nrooms = 7\nroom = ["4=Buttery: Moon cheese; a rat."]'
    file = campaign('sheet = "map"\nregion = "7x8"', town, site, 'sheet = "atlas"\naround = "start"', seed="small")
    _, town, site, book = (entry.content.rolled._data for entry in reading.read(file).entries)
    assert town.spots in [one.spots for one in book.lore.towns]
    assert site.key.rooms in [one.key.rooms for one in book.lore.sites.values()]
    assert run("build", "--only", "atlas").code == 0
    players, gm = (opened(f"output/atlas-{edition}.pdf") for edition in ("players", "gm"))
    assert gm.says("Moon cheese; a rat.") and gm.says("Quilla") and not players.says("Moon cheese")
    assert players.says("Quilla") == (whose == "both")
    assert run("reprint", "output/atlas-gm.pdf", "-o", "again.pdf").code == 0
    assert Path("again.pdf").read_bytes() == Path("output/atlas-gm.pdf").read_bytes()


@pytest.mark.parametrize(
    ("flag", "typed", "said"),
    [
        ("--town", "Nowhere:variant=2", "is no settlement of this map"),
        ("--town", "start:varient=2", "Did you mean 'variant'?"),
        ("--dungeon", "rooms=20", "needs a name and an option"),
        ("--dungeon", "start:room=30=Empty", "30"),
    ],
)
def test_a_mistake_in_one_pages_option_names_the_flag_that_gave_it(run, flag, typed, said):
    refusal = run.refusal("atlas", *FLAGS, "--around", "start", flag, typed)
    assert refusal.startswith(f"Error: {flag}: ") and said in refusal


@pytest.mark.long
def test_notes_link_to_each_other_and_never_replace_a_vault(run):
    flags = "atlas", *FLAGS, "--around", "start", "--for", "gm", "--format", "md", "-o", "vault"
    assert run(*flags).code == 0
    files = list(Path("vault").rglob("*.*"))
    notes = {file: file.read_text(encoding="utf-8") for file in files if file.suffix == ".md"}
    linked = {name for text in notes.values() for name in re.findall(r"\[\[([^\]|]+)", text)}
    assert len(linked) > 30 and linked <= {file.stem if file in notes else file.name for file in files}
    assert all(file.read_bytes().startswith(b"\x89PNG") for file in files if file not in notes)
    assert "atlas-gm-2" in run(*flags).err
    assert "Name a folder" in run.refusal("atlas", "-o", "notes.md")


@pytest.mark.long
def test_a_map_with_no_settlement_is_still_a_book(run):
    flags = (
        "atlas",
        *FLAGS,
        "--for",
        "gm",
        "--remove",
        ",".join(one["name"] for one in entries() if one["kind"] == "settlement"),
    )
    printed = run.pdf(*flags)
    assert printed.says("no settlement at all") and printed.says("The first site")
    assert "has no settlement" in run.refusal(*flags, "--around", "start")


def test_no_ruin_has_a_part_in_a_thread():
    every = entries(region="12x16", no_mans_land=True)
    ruins = [
        one["name"]
        for one in handbill.make("map", seed="small", edition="gm", no_mans_land=True).data["gazetteer"]
        if one["ruined"]
    ]
    assert ruins and not any(f"of {name} " in one["text"] for one in every if one["kind"] == "thread" for name in ruins)


def test_init_starts_with_a_town_a_site_and_the_rumour_that_joins_them(run):
    assert run("init", "--seed", "a").code == 0
    thread = next(
        one
        for one in json.loads(run.output("atlas", "--seed", "a", "--for", "gm", "--format", "json"))["entries"]
        if one["kind"] == "thread"
    )
    players, gm = built(run)
    assert squeezed(gm.text).count(squeezed(thread["name"])) >= 2 and not players.says(thread["name"])


def test_mistakes_name_the_flag(run):
    assert re.search(r"--around: .* is no settlement", run.refusal("atlas", *FLAGS, "--around", "Atlantis"))
    assert "Choose pdf, json or md" in run.refusal("atlas", "--format", "png")
