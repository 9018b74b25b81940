"""Markdown as each program writes it: no markup is printed, and no word is lost."""

import re
import shutil
from collections import Counter
from pathlib import Path

import docx
import pytest
from docx.enum.text import WD_BREAK
from docx.shared import Inches
from PIL import Image

from handbill.page.items import Field, Text
from making import opened, picture
from reading import Printed
from texts import made, printed, saved, tags, words_of
from typed_pages import every, words_in

HERE = Path(__file__).parent
RAW = re.compile(
    r"\[\[|\]\]|\]\(|\[[!^]|\{\{\S|\}\}(?<! \}\})|::|==|\*\*|~~|```|</|<(div|br|span|b>)|\\(page|col)|\|.*\||\^"
)
ODO = "---\ntags: [npc]\n---\n# Odo the Miller\nFloury. ||He is the eel king.||\n## Wants\nPeace.\n"
ODO += "## Secrets\nHe poisoned it.\n"


def case(run, name):
    return printed(run, (HERE / "cases" / f"{name}.md").read_text("utf-8"), "--for", "gm")


def test_wikilinks_tasks_highlights_tags_and_a_footnote(run):
    page, said = case(run, "wikilinks")
    assert page.says("Ask Odo the Miller about the weir. The water is very cold. Find the ferry Pay the toll")
    assert page.says("Roll 1d6 for eels.1 1 Twice at night.") and "Warning" not in said
    assert not re.search(r"[\[\]=^#]|river|session|Sluice", page.text) and "Sluice" not in page.everything()


def test_obsidians_stat_block_and_a_query(run):
    page, said = case(run, "statblock")
    assert page.says("Weir Eel Armour Class 12 Hit Points 9 STR DEX CON INT WIS CHA 12 (+1) 14 (+2) 10 (+0) 2 (−4)")
    assert page.says("Bite. +4 to hit") and "LIST" not in page.text and "line 13: this 'dataview' block" in said


@pytest.mark.parametrize("ending", [" <br>", ""])
def test_a_stat_blocks_lines_stay_apart_and_its_six_columns_are_alike(run, ending):
    (page,) = made((HERE / "cases/br-statblock.md").read_text("utf-8").replace(" <br>", ending)).pages
    texts = {text.words.strip(): text.spots[0] for text in every(Text, page)}
    assert texts["Armour"].y < texts["Hits"].y < texts["Speed"].y and texts["Armour"].x == texts["Speed"].x
    middles = (
        [texts[name].x for name in ("12 (+1)", "14 (+2)")],
        [text.spots[0].x for text in every(Text, page) if text.words == "10 (+0)"],
    )
    assert (middles[1][1] - middles[1][0]) / 2 == pytest.approx(middles[0][1] - middles[0][0], abs=1)


def test_homebrewerys_note_and_column_break(run):
    (page,) = made((HERE / "cases/homebrewery.md").read_text("utf-8")).pages
    assert (
        " ".join(" ".join(words_in(page)).split())
        == "Eel Night Lanterns Each burns for an hour. Armour 12 The tide turns."
    )
    assert words_in(*tags("box", page)) == ["Lanterns", "Each burns for an hour."]
    assert next(text for text in every(Text, page) if "tide" in text.words).spots[0].x > page.width / 2


def test_gm_binders_boxes_and_pages(run):
    pages, _ = case(run, "gmbinder")
    assert len(pages.pages) == 2 and "Second page." in pages.texts[1] and "eel king" not in pages.everything()
    assert not re.search("[<>{}]|ivory", pages.text)


def test_bare_metadata_gives_the_title(run):
    assert case(run, "bare-metadata")[0].text.startswith("Eel Night A. Referee The Ford The tide turns.")


@pytest.mark.parametrize(
    ("name", "kept", "warned_at"),
    [
        (
            "homebrewery",
            "A wet night by the river|The river runs cold here|At the Sluice|Armor Class 12 (natural armor)|"
            "Proficiency Bonus +2|Cantrips Known|Spellcasting, Slime|Odo, Sayings|an eel, rampant|Last words.",
            [14, 26, 30, 97, 100, 103],
        ),
        (
            "old-homebrewery",
            "A subtitle here|& an — entity. Name: <insert name>.|Casting Time: 1 action|Goblin King|Stab. Melee:|"
            "1 A boot 2 A shoe|Read this out.|The End|Credits One Two Para bold here",
            [49, 64],
        ),
        (
            "obsidian",
            "Type: Session|Costs $5 and $6, or 1/2 × 3|room #A3|An inline note with style.|A pit. 2d6 damage.|Jump.|"
            "Old plugin Body text.|half done|Term Its definition.|small caps and latex.|MkDocs Indented body.|"
            "{not attrs} date {{ 7*7 }} a_b_c 2 * 3 * 4|10:30:45|C:\\new\\folder",
            [9, 19, 39, 76],
        ),
    ],
)
@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_a_whole_file(run, name, kept, warned_at, paper):
    Path("vault/.obsidian").mkdir(parents=True)
    saved(ODO, "vault/people/Odo.md")
    picture("vault/attached/Pasted image 1.png")
    picture("vault/notes/tall.png")
    shutil.copy(HERE / "dialects" / f"{name}.md", "vault/notes")
    result = run("text", f"vault/notes/{name}.md", "--for", "gm", "--paper", paper, "-o", "-")
    pages = Printed(result.out)
    assert [words for words in kept.split("|") if not pages.says(words)] == []
    assert RAW.findall(pages.text.replace("x^2", "")) == []
    assert set(warned_at) <= set(map(int, re.findall(r"Warning: \S+, line (\d+)", result.err)))


@pytest.mark.parametrize(
    ("embed", "for_players", "for_the_gm"),
    [
        ("![[Odo]]", "Floury. Wants Peace.", "eel king|poisoned"),
        ("![[Odo#Wants]]", "Wants Peace.", "Peace."),
        ("![[Odo#Secrets]]", "Before. After.", "poisoned"),
        ("## Secrets\n\n![[Odo#Wants]]\n\n## Next", "Before. Next", "Peace."),
        ("![[GM notes]]", "Before. After.", "poisoned"),
    ],
)
def test_an_embedded_note_keeps_its_secrets_and_is_in_the_recipe(run, embed, for_players, for_the_gm):
    saved(ODO, "people/Odo.md")
    saved("He poisoned it.", "GM notes.md")
    assert run("text", saved(f"Before.\n\n{embed}\n\nAfter."), "--paper", "a5").code == 0
    players, gm = opened("output/notes-players.pdf"), opened("output/notes-gm.pdf")
    assert players.says(for_players) and not re.search("eelking|poisoned", players.everything())
    assert all(map(gm.says, for_the_gm.split("|")))
    shutil.rmtree("people")
    assert run("reprint", "output/notes-gm.pdf", "-o", "-").out == gm.content


def test_notes_that_embed_each_other_end(run):
    saved("Two. ![[notes]]", "other.md")
    pages, said = printed(run, "One. ![[other]]")
    assert pages.says("One. Two.") and "embeds this note in its turn" in said


@pytest.mark.parametrize(
    "text",
    [
        "```statblock\nname: Eel\nac: 3\ngm_notes: hagfish\n```",
        "```statblock\nname: Eel\ntraits:\n  - name: Bite\n    desc: Sharp. ||hagfish||\n```",
        "Eel.\n\n```statblock\nname: [Eel\nsecret: hagfish\n```",
        "Eel. ||Or not.[^1]||\n\n[^1]: A hagfish.",
        "Eel.[^1]\n\n::: secret\n[^1]: A hagfish.\n:::",
        "Eel. ||A [hagfish]{.index}.||",
        "Eel.\n\n::: secret\n## The hagfish\n:::",
        "{{note\nEel.\n\n::: secret\nhagfish\n:::\n}}",
        "```ad-note\nEel. ||hagfish||\n```",
        "Eel.\n\n[track: Ford, ||hagfish||]",
        "[Eel ||hagfish||]{.index}",
        '[Eel]{index="||hagfish||"}',
        "{{purple Eel ||hagfish||}}",
        "## Room {.secret}\nhagfish\n\n## Eel",
        "Eel [hagfish](https://example.org){.secret}",
        "Eel.\n\nA hagfish.\n{.secret}",
        "# A\n\n<table><tr><th>Name</th><th>Secret</th></tr><tr><td>Eel</td><td>hagfish</td></tr></table>",
        "# Eel\n\n<h2>GM Notes</h2><p>A</p>\n\nhagfish",
        "# Eel\n\n<p><strong>GM note:</strong> hagfish</p>",
        "> ##### DM Note\n> hagfish\n\nEel.",
        "> [!note]\n> Eel\n> ## GM Notes\n> hagfish",
        "{{note\n##### GM Note\nhagfish\n}}\n\nEel.",
        "# Eel\n\n<div>\n\n## GM notes\n\n</div>\n\nhagfish",
        "# Eel\n\n## GM notes\n\n{{note\n## Inner\n}}\n\n> ## Quoted\n\nhagfish",
        '!!! note "GM only"\n    hagfish\n\nEel.',
        "```ad-note\ntitle: GM Only\nhagfish\n```\n\nEel.",
        "**DM note (never shown to players)**\n- hagfish\n\nEel.",
        "**DM note (geometry):** hagfish\n\nEel.",
        "**Secret (DM only):** hagfish\n\nEel.",
        "⚠️ **DM Note:** hagfish\n\nEel.",
        "> **DM Note**\n> hagfish\n\nEel.",
        "==GM note:== hagfish\n\nEel.",
        "**Secret** :: hagfish\n\nEel.",
        "Eel [gm_notes:: hagfish]",
        "Eel^[GM note: hagfish]",
        "- **Secret:** A\n  - hagfish\n- Eel",
        "- **Secrets**\n  - A\n\n  - hagfish\n- Eel",
        "```statblock\nname: Eel\ntraits:\n  - name: GM Note\n    desc: hagfish\n```",
        "Eel {{display:none hagfish}}",
        'Eel.\n\n::: {style="display:none"}\nhagfish\n:::',
        "| Name | Odds |\n|-|-|\n| Eel | GM Notes<br>hagfish |",
        "Eel.\n\n![[flagged]]",
        "Eel.\n\n![[tagged]]",
        '::: secret\n```handbill\nsheet = "table"\nfiles = "fish.csv"\n```\n:::\n\nEel.',
        'Eel.\n\n```handbill\nsheet = "table"\nfiles = "fish.csv"\nfor = "gm"\n```',
    ],
)
def test_no_new_kind_of_markup_carries_a_secret_to_the_players(run, text):
    saved("d2,Fish\n1,hagfish\n2,Pike\n", "fish.csv")
    saved("---\nsecret: true\n---\nhagfish", "flagged.md")
    saved("---\ntags:\n  - npc\n  - gm-only\n---\nhagfish", "tagged.md")
    players, gm = (printed(run, text, "--for", edition, "--contents")[0] for edition in ("players", "gm"))
    assert players.says("Eel") and "hagfish" not in players.everything() and gm.says("hagfish")
    assert "hagfish".encode("utf-16-be").hex() not in players.content.decode("latin-1")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("> [!infobox]\n>  |\n> ---|---|\n> **Race** | Elf |\n> **Age** | 90 |", "Race Elf Age 90"),
        ("| A | B |\n|--|--|--|\n| 1 | 2 |", "A B 1 2"),
        ("+---+---+\n| A | B |\n+===+===+\n| 1 | x |\n|   | y |\n+---+---+\n\nEnd.", "A B 1 x y End."),
        ("| One line\n| and another", "One line and another"),
        ("#. One\n#. Two", "1. One 2. Two"),
        ("[TOC]\n\n**Bold: **text, room #b12, d%% ^_^", "Bold: text, room #b12, d%% ^_^"),
        (
            "```statblock\nname: Eel\ntrait_01: [[wet]]\nabilityMods: [6, 8, 4, -5, 0, 1]\n```",
            "Eel wet STR DEX CON INT WIS CHA +6 +8 +4 −5 +0 +1",
        ),
        ("```statblock\nx: &a [*a]\n```", "x: &a [*a]"),
    ],
)
def test_loose_markup_is_read_as_its_program_reads_it(run, text, read):
    assert printed(run, f"# Top\n\n{text}", "--for", "public")[0].text == f"Top {read}"


def test_a_word_tables_secret_column_is_found_beside_a_nested_table(run):
    document = docx.Document()
    table = document.add_table(2, 2)
    for at, words in enumerate(["Name", "GM notes", "Eel", "hagfish"]):
        table.cell(*divmod(at, 2)).text = words
    table.cell(1, 0).add_table(1, 1).cell(0, 0).text = "Pike"
    document.save("ford.docx")
    pages = Printed(run("text", "ford.docx", "--for", "players", "-o", "-").out)
    assert pages.says("Eel Pike") and "hagfish" not in pages.everything()


def test_a_word_file_keeps_its_headings_breaks_and_only_the_shown_part_of_its_picture(run):
    art = Image.new("RGB", (400, 200), "red")
    art.paste("blue", (200, 0, 400, 200))
    art.save("art.png")
    document = docx.Document()
    document.add_heading("The Ford", 1)
    document.add_paragraph("Cold water.").add_run(" Wrong.").font.strike = True
    shown = document.add_picture("art.png", width=Inches(1))._inline
    fill = shown.find(".//{*}blipFill")
    fill.insert(1, fill.makeelement("{http://schemas.openxmlformats.org/drawingml/2006/main}srcRect", {"r": "50000"}))
    document.add_paragraph().add_run().add_break(WD_BREAK.PAGE)
    document.add_paragraph("Mind the step.", style="Quote")
    document.save("ford.docx")
    pages = Printed(content := run("text", "ford.docx", "--for", "gm", "-o", "-").out)
    assert pages.says("The Ford Cold water. Wrong.") and "Mind the step." in pages.texts[1]
    colours = {colour for _, colour in pages.picture().getcolors(100_000)}
    assert (255, 0, 0) in colours and (0, 0, 255) not in colours
    Path("ford.pdf").write_bytes(content)
    assert run("reprint", "ford.pdf", "-o", "-").out == content


def test_a_saved_page_keeps_its_footnotes_and_links(run):
    page = (
        '<html><h1>Ford</h1><p>See <a href="https://example.org/a">this</a><sup><a href="#footnote-1">[1]</a></sup></p>'
        '<ol><li id="footnote-1"><p>A note. <a href="#footnote-ref-1">↑</a></p></li></ol></html>'
    )
    assert printed(run, page)[0].text == "Ford See this (example.org/a)1 1 A note."


def test_every_word_of_the_example_game_is_printed_once_and_its_furniture_can_be_filled_in(run):
    text = (HERE.parents[1] / "examples/own-game/the-salt-road.md").read_text("utf-8")
    game = made(text, fillable=True, paper="letter")
    typed = Counter(words_of(re.sub(r"\[\w+ \d\]|:[a-z-]+:|::: track", "", text)))
    assert Counter(words_of(Printed(game.pdf()).unhyphenated)) == typed
    assert Counter(field.kind for field in every(Field, *game.pages)) == {"box": 13, "pie": 2, "text": 5}
