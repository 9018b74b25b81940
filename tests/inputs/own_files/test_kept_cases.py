"""Small files that were once misread or leaked, each with its right result."""

import base64
import io
import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pikepdf
import pytest

from making import built, campaign, opened
from reading import Printed

CASES = Path(__file__).parent / "cases"


def shared(run, kind, file, keys=""):
    campaign(f'{kind} = "{file}"\nfor = "both"\n{keys}')
    result = run("build")
    assert result.code == 0, result.err
    return opened("output/players.pdf"), opened("output/gm.pdf"), result.err


def brief(table):
    rows = "; ".join(f"{row['low']}-{row['high']} {'/'.join(row['cells'])}" for row in table["rows"])
    return f"{table['title']}, {table['die']}: {rows}"


def rolled(run, file, count, *flags):
    return [
        (roll["table"], roll["roll"], *roll["cells"])
        for roll in run.data("table", file, "--roll", count, *flags)["rolls"]
    ]


def cards(run, file, *flags):
    return [(card.get("name"), *card.get("text", ())) for card in run.data("cards", file, *flags)["cards"]]


def images(content):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        found = (
            thing for thing in pdf.objects if isinstance(thing, pikepdf.Stream) and thing.get("/Subtype") == "/Image"
        )
        return [pikepdf.PdfImage(image).as_pil_image().convert("RGB") for image in found]


def hues(content):
    return sorted("red" if (pixel := one.getpixel((0, 0)))[0] > pixel[2] else "blue" for one in images(content))


def test_a_secret_callout_is_boxed_for_the_gm_and_an_open_one_for_all(run, case):
    players, gm, _ = shared(run, "text", case("secrets/callout.md"))
    assert "poison" not in players.everything() and "GMonly" not in players.everything()
    assert players.says("Prices A sack costs two pennies.") and "[!" not in players.text + gm.text
    assert gm.says("Secret: GM only Odo poisoned the well. Prices")


def test_a_spoiler(run, case):
    players, gm, _ = shared(run, "text", case("secrets/spoiler.md"))
    assert players.says("Odo is kind.") and "poison" not in players.everything()
    assert gm.says("Odo is kind. ⟦secret: He poisoned the well.⟧") and "|" not in players.text + gm.text


def test_a_note_from_a_vault(run, case):
    players, gm, _ = shared(run, "text", case("secrets/vault-note.md"))
    assert players.says("See the kindly count and The Mill.") and "vampire" not in players.everything().lower()
    for words in ("hidden secret", "ref comment", "The Vampire"):
        assert words not in gm.everything() + players.everything() and not gm.says(words)


def test_a_comment_that_is_never_closed(run, case):
    players, gm, said = shared(run, "text", case("secrets/comment-unclosed.md"))
    assert players.says("Open to all.") and "comment-unclosed.md, line 5: this is never closed" in said
    assert not re.search("vampire|secret", players.everything() + gm.everything())


def test_front_matter_whatever_its_first_line(run, case):
    players, gm, _ = shared(run, "text", case("secrets/front-matter-spaced-key.md"))
    assert players.says("Open.") and not re.search("vampire|identity|npc", players.everything() + gm.everything())


@pytest.mark.parametrize("edition", ["players", "gm"])
def test_comments_among_prices_and_tables(run, case, edition):
    prices, table = case("secrets/commented-prices.md"), case("secrets/commented-table.md")
    assert [item["name"] for item in run.data("prices", prices, "--for", edition)["items"]] == ["Rope", "Ring"]
    assert not re.search("cursed|Poison|seal", run.pdf("prices", prices, "--for", edition).everything())
    assert cards(run, table, "--for", edition) == [("Ring",), ("Sword",), ("Boots",), ("Hat",)]
    (loot,) = run.data("table", table, "--for", edition)["tables"]
    assert brief(loot) == "Loot, d4: 1-1 Ring; 2-2 Sword; 3-3 Boots; 4-4 Hat"
    assert "Warning" not in run("table", table).err + run("cards", table).err


@pytest.mark.parametrize("sheet", ["prices", "cards"])
def test_hidden_sheets_rows_and_columns(run, case, sheet):
    said = run(sheet, case("secrets/hidden.xlsx")).err
    players, gm = opened(f"output/{sheet}-players.pdf"), opened(f"output/{sheet}-gm.pdf")
    secrets = ["cursed", "mimic", "phylactery", "Poison", "seal", "Black market"]
    assert [words for words in secrets if words.replace(" ", "") in players.everything()] == []
    assert all(map(gm.says, [*secrets, "⟦secret:"])) and "hidden.xlsx: what is hidden" in said
    assert len(run.data(sheet, "hidden.xlsx")["items" if sheet == "prices" else sheet]) == 2


def test_foundry(run, case):
    file = case("secrets/foundry.json")
    for sheet in ("cards", "table"):
        players, gm = (run.pdf(sheet, file, "--for", edition) for edition in ("players", "gm"))
        assert "cursed" not in players.everything() and gm.says("⟦secret: It is cursed⟧")
        assert not re.search(r"[@\[\]]|abc|Compendium|type:|/check", gm.text) and gm.says("DC 15 Dex check")
    twos = [words for _, roll, words in rolled(run, file, 30) if roll == 2]
    assert twos and all(re.fullmatch(r"Goblin; \d+ gold", words) for words in twos)
    assert "overlap" not in run("table", file).err


@pytest.mark.parametrize(
    ("file", "keys", "gone"),
    [
        ("cropped.pdf", "", "SECRET"),
        ("shared-resources.pdf", 'pages = "1"', "SECRET"),
        ("hidden-layer.pdf", "", "LAYERSECRET|STICKYSECRET"),
        ("non-printing-note.pdf", "", "screen-only"),
    ],
)
def test_what_a_pdf_does_not_show(run, case, file, keys, gone):
    theirs = Printed(Path(case(f"secrets/{file}")).read_bytes())
    assert keys or re.search(gone, theirs.everything(), re.IGNORECASE)
    players, _, said = shared(run, "pdf", file, keys)
    assert not re.search(gone, players.everything(), re.IGNORECASE) and "rasterised" not in said
    assert len(images(players.content)) == len(images(theirs.content)) - bool(keys)
    assert players.says(theirs.texts[0].splitlines()[0])


TABLES = {
    "roll-columns.csv": [
        "Roll columns 1, d100: 1-40 Adder; 41-100 Boar",
        "Roll columns 2, d100: 1-1 Boar; 2-2 Crow; 3-100 Drake",
        "Roll columns 3, d100: 1-10 Adder; 11-55 Crow; 56-100 Elk",
    ],
    "list-then-grid.txt": [
        "Odd Weather, d4: 1-2 Fog; 3-3 Hail; 4-4 Frogs",
        "Ground Chart, d4: 1-1 Flat/; 2-2 Ridge/On top; 3-3 Ridge/Below; 4-4 Slope/Going up",
    ],
    "monster-as-table.md": ["Finds, d4: 1-2 A boot; 3-4 A bell"],
    "long-title.txt": [
        "What waits at the ford?, d4: 1-1 A heron; 2-2 A tinker; 3-3 Fog; 4-4 A bell",
        "You come at last to the weir below the old mill; what is waiting there when you wade across it?, "
        "d4: 1-1 Eels; 2-2 A boot; 3-3 A net; 4-4 A swan",
    ],
    "two-dice-title.txt": ["d4 Damage Tools, d6: 1-1 Awl; 2-2 Trowel; 3-3 Ladle; 4-4 Peg; 5-5 Comb; 6-6 Spoon"],
    "perchance.txt": [
        "bird, d3: 1-1 heron; 2-2 coot; 3-3 rail",
        "mood, d4: 1-3 sullen; 4-4 merry",
        "output, d100: 1-100 a [mood] [bird]",
    ],
    "inspiration-pad.txt": [
        "Meeting, d2: 1-1 A [Bird] on a post; 2-2 Two [Bird]s",
        "Bird, d10: 1-5 heron; 6-8 coot; 9-9 rail; 10-10 swan",
    ],
    "tracery.json": [
        "origin, d100: 1-100 a [mood] [bird]",
        "mood, d2: 1-1 sullen; 2-2 merry",
        "bird, d4: 1-1 heron; 2-2 coot; 3-3 rail; 4-4 swan",
    ],
    "datasworn.yaml": ["Night Sound, d100: 1-60 Frogs.; 61-90 A bell.; 91-100 Your own name."],
    "5etools.json": ["Marsh Finds, d4: 1-2 A boot; 3-3 1d6 eels; 4-4 A bell"],
    "word.docx": ["Marsh Finds, d4: 1-2 A boot; 3-4 A bell"],
    "saved-page.html": ["Marsh Finds, d4: 1-2 A boot; 3-4 A bell"],
    "hex-unique.txt": ["boss, d4: 1-1 The dragon; 2-2 The lich; 3-4 Goblins"],
    "roll20-dashes.txt": ["Loot, d2: 1-1 Sword--cursed; 2-2 Axe -- broken"],
    "merged.xlsx": ["Loot, d4: 1-3 Goblins; 4-4 Ogre"],
    "percent-format.xlsx": ["Mobs, d4: 1-1 Orc/25%/+1/33; 2-2 Elf/50%/+2/33; 3-3 Imp/5%/+3/33; 4-4 Rat/100%/+4/33"],
}


@pytest.mark.parametrize("file", TABLES)
def test_tables_are_read_and_come_back_from_their_recipes(run, case, file):
    assert list(map(brief, run.data("table", case(f"reading/{file}"))["tables"])) == TABLES[file]
    assert run("table", file, "--roll", 3, "-o", "gm.pdf").code == 0
    assert run("reprint", "gm.pdf", "-o", "-").out == Path("gm.pdf").read_bytes()


def test_damage_stays_dice(run, case):
    forms = {re.sub(r"\b\d+ (goblins|gp)", r"N \1", row[2]) for row in rolled(run, case("reading/damage-dice.md"), 20)}
    assert forms == {"N goblins, spear 1d6", "Ogre, club 1d10", "A dagger (1d4 damage) and N gp"}


def test_perchance_with_or_without_its_fence(run, case):
    Path("bare.txt").write_text(Path(case("reading/perchance.txt")).read_text().replace("```\n", ""))
    assert list(map(brief, run.data("table", "bare.txt")["tables"])) == TABLES["perchance.txt"]
    results = rolled(run, "bare.txt", 9, "--only", "output")
    assert all(re.fullmatch("a (sullen|merry) (heron|coot|rail)", words) for *_, words in results)


def test_hex_describes_names_and_unique_results(run, case):
    for *_, words in rolled(run, case("reading/hex-names.txt"), 9, "--only", "a"):
        first, again = re.fullmatch("(Orc|Elf|Imp) and (orc|elf|imp) (?:orc|elf|imp) apple", words).groups()
        assert first.lower() == again
    bosses = Counter(words for *_, words in rolled(run, case("reading/hex-unique.txt"), 60))
    assert bosses == {"The dragon": 1, "The lich": 1, "Goblins": 58}


def test_a_file_that_is_not_unicode_says_how_it_was_read(run, case):
    assert (
        "windows-1251.csv: it is not Unicode, so it was read as Windows-1252"
        in run("table", case("reading/windows-1251.csv")).err
    )


@pytest.mark.parametrize(
    ("file", "goods"),
    [
        ("coin-format.xlsx", [("Rope", "1 gp", {}), ("Torch", "1 cp", {}), ("Ale", "4 cp", {}), ("Meal", "3 sp", {})]),
        ("wrapped-prices.json", [("Awl", "2 sp", {}), ("Saw", "1 gp", {})]),
    ],
)
def test_prices(run, case, file, goods):
    items = run.data("prices", case(f"reading/{file}"))["items"]
    assert [(item["name"], item["price"], item["details"]) for item in items] == goods


_SEVEN = [("Rope of Climbing", "It knots itself at a word."), *[("Potion of Healing", "Heals some wounds.")] * 4]
_SEVEN += [("Old Key", "Opens a door.")] * 2
DECKS = {
    "date-on-card.xlsx": [("Sling", "Damage: 2-5", "Hurls a stone."), ("Club", "Damage: 1-4", "Blunt.")],
    "rpg-cards.json": [*[("Eel Charm", "Trinket", "Uses: 3", "Eels obey you.")] * 2, ("Fog Jar", "Fills a room.")],
    "quantity.csv": [*[("Eel Charm", "Eels obey you.")] * 2, *[("Fog Jar", "Fills a room.", "Lasts an hour.")] * 3],
    "cardmaker.csv": [("Eel Charm", "Eels obey you."), *[("Fog Jar", "Fills a room.")] * 3],
    "html-on-card.csv": [("Eel Charm", "Eels obey you.", "Once a day."), ("Fog Jar", "Fills a room.")],
    "deck-total-row.csv": _SEVEN,
    "deck-two-row-header.csv": _SEVEN,
}


@pytest.mark.parametrize("file", DECKS)
def test_decks(run, case, file):
    assert cards(run, case(f"reading/{file}")) == DECKS[file]
    assert ("the row 'Total'" in run("cards", file).err) == ("total" in file)
    if file.startswith("deck"):
        assert {card["pictogram"] for card in run.data("cards", file)["cards"]} == {"grappling-hook", "potion", "key"}
    if file.startswith("html"):
        assert any("Garamond-Bold" in font for font in run.pdf("cards", file).fonts())


def test_a_deck_saved_as_a_script(run, case):
    Path("deck.js").write_text(f"var deck = {Path(case('reading/rpg-cards.json')).read_text()};")
    assert cards(run, "deck.js") == DECKS["rpg-cards.json"]


def test_a_filled_form_keeps_all_that_was_typed_and_nothing_that_does_not_print(run, case):
    with pikepdf.open(case("reading/filled-form.pdf")) as pdf:
        pdf.Root.AcroForm.Fields[1].V = "Żółć i Волки"
        pdf.save("typed.pdf")
    printed = run.pdf("zine", "typed.pdf", seeded=False)
    assert printed.says("Born in the marsh, raised by eel catchers, and exiled for stealing the bell of the drowned")
    assert printed.says("Owes the duke forty crowns.") and printed.says("Żółć i Волки")
    assert not re.search("RESET|SCREEN", printed.everything())


def test_a_pdf_that_opens_with_no_password_is_taken(run, case):
    theirs = opened(case("reading/owner-only.pdf"))
    assert run.pdf("zine", "owner-only.pdf", seeded=False).says(theirs.texts[0].splitlines()[0])


def test_prose(run, case):
    assert shared(run, "text", case("prose/dice-times.md"))[0].says("Roll 1d6*10 gp and 2d6*100 sp.")
    assert shared(run, "text", case("prose/list-numbers.md"))[0].says("2. Goblins 7. Bear 12. Dragon")
    Path("ones.md").write_text("1. Elk\n1. Owl\n1. Imp\n")
    assert shared(run, "text", "ones.md")[0].says("1. Elk 2. Owl 3. Imp")
    assert len(shared(run, "text", case("prose/trailing-page.md"))[0].pages) == 1


def test_what_cannot_be_printed_in_prose_is_left_out_with_a_warning(run, case):
    players, _, said = shared(run, "text", case("prose/audio-embed.md"))
    assert players.says("We crossed the ford.") and "line 5, 'table talk.m4a': it is a recording" in said
    Path("gone.md").write_text("Words.\n\n![](/home/me/gone.png)\n\n![](https://example.org/a.png)\n")
    _, gm, said = shared(run, "text", "gone.md")
    assert "line 3, 'gone.png': it is left out" in said and "line 5, 'a.png': pictures are not fetched" in said
    assert "/home/me" not in gm.everything() and run("reprint", "output/gm.pdf", "-o", "-").out == gm.content


@pytest.mark.parametrize(("name", "pictures"), [("two-pictures", ["blue", "red"]), ("escaped-name", ["red"])])
def test_a_recipes_pictures_come_back_every_time(run, name, pictures):
    shutil.copytree(CASES / "recipes", ".", dirs_exist_ok=True)
    _, gm = built(run, f"{name}.toml")
    assert run("reprint", "output/gm.pdf", "-o", "second.pdf").code == 0
    assert run("reprint", "second.pdf", "-o", "-").out == Path("second.pdf").read_bytes() == gm.content
    assert hues(gm.content) == pictures


def test_each_recovered_text_has_its_own_pictures(run):
    shutil.copytree(CASES / "recipes", ".", dirs_exist_ok=True)
    Path("wrong-picture.toml").write_text(Path("wrong-picture.toml").read_text() + 'for = "both"\n')
    first = built(run, "wrong-picture.toml")
    assert run("init", "found", "--from", "output/gm.pdf").code == 0
    again = built(run, "found", folder="found/output")
    assert [hues(pack.content) for pack in again] == [["red"], ["blue", "red"]]
    assert [pack.content for pack in again] == [pack.content for pack in first]


def test_a_first_format_recipe_gives_each_text_its_own_pictures(run):
    def file(content):
        return base64.b64encode(content).decode()

    red, blue = ((CASES / "recipes" / name).read_bytes() for name in ("red.png", "s1/blue.png"))
    texts = {"notes.md": b"# One\n\n![](picture)\n\n![](2/picture)\n", "2/notes.md": b"# Two\n\n![](picture)\n"}
    entries = [{"text": ["notes.md"], "for": "gm"}, {"text": ["2/notes.md"], "for": "both"}]
    files = {name: file(content) for name, content in (texts | {"picture": red, "2/picture": blue}).items()}
    made = {"format": 1, "campaign": {"format": 1, "entry": entries}, "share": False, "finish": {}, "files": files}
    with pikepdf.new() as pdf:
        pdf.attachments["handbill-recipe.json"] = json.dumps(made).encode()
        pdf.save("old.pdf")
    assert hues(run("reprint", "old.pdf", "--for", "players", "-o", "-").out) == ["red"]
    assert run("init", "found", "--from", "old.pdf").code == 0
    assert [hues(pack.content) for pack in built(run, "found", folder="found/output")] == [["red"], ["blue", "red"]]
