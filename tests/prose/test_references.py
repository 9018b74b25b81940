"""Page references, links, bookmarks, contents and the index, read back from the PDF."""

import io
import random
import re

import pikepdf
import pytest

from handbill.campaign import binding
from handbill.sheets import catalog
from making import built, campaign, opened
from reading import assert_legible
from texts import paragraphs, printed, saved


def page_of(pages, words):
    (found,) = (number for number, text in enumerate(pages.texts, 1) if re.search(rf"(?m)^{words}\s*$", text))
    return found


@pytest.mark.parametrize("free_tries", [5, 1], ids=["as set", "in fixed room"])
@pytest.mark.parametrize("seed", [1, 2])
def test_every_reference_is_right_though_references_move_the_text(run, monkeypatch, seed, free_tries):
    monkeypatch.setattr(binding, "_FREE_TRIES", free_tries)
    chance = random.Random(seed)
    links = (" ".join(f"[see{n}z](#room{n}z)" for n in chance.choices(range(30), k=25)) for _ in range(30))
    text = "\n\n".join(f"## Room{n}z\n\n{paragraphs(2, n)} {some}" for n, some in enumerate(links))
    pages = printed(run, text)[0]
    found = re.findall(r"see(\d+)z (?:Notes \d+ )?\(p\. ?(\d+)\)", pages.text)
    places = {str(n): str(page_of(pages, f"Room{n}z")) for n in range(30)}
    assert len(pages.pages) >= 10 and len(found) > 740 and all(places[n] == page for n, page in found)
    with pikepdf.open(io.BytesIO(pages.content)) as pdf:
        for page, read in zip(pdf.pages, pages.pages, strict=True):
            for link in page.get("/Annots", ()):
                if said := re.match(r"see(\d+)z", read.get_textpage().get_text_bounded(*map(float, link.Rect))):
                    assert str(pikepdf.Page(link.Dest[0]).index + 1) == places[said[1]]


def test_links_reach_other_notes_named_places_and_sheets(run):
    links = "[[Cells#The Jailer]], [[Cells]], [him](Cells.md#jailer), [it](#cup), [[Cells#^rat]], [these](#locks)"
    links += ", [[Cells#Aside]], [[Cells#Gone]]"
    saved(f"# Start\n\n{links}, [[Elsewhere]]. [Lost](#nowhere).", "start.md")
    saved(
        "# Gaol\n\n\\page\n\nFirst.\n\n\\page\n\n## The Jailer\n\n\\page\n\nA [cup]{#cup}.\n\nA rat. ^rat"
        "\n\n::: sidebar Aside\nx\n:::",
        "Cells.md",
    )
    campaign('text = "start.md"', 'text = "Cells.md"', "locks", head='for = "both"')
    said = run("build").err
    wanted = (
        "Cells: The Jailer (p. 4), Cells (p. 2), him (p. 4), it (p. 5), Cells (p. 5), these (p. 6), "
        "Cells: Aside (p. 5), Cells: Gone, Elsewhere. Lost."
    )
    assert opened("output/gm.pdf").says(wanted) and "start.md, line 3: nothing in the book is named '#nowhere'" in said


def test_a_page_number_does_not_show_the_players_who_is_behind_an_alias(run):
    text = "Meet [[notes#The Vampire|the count]] at [[notes#The Old Weir|the weir]]."
    text += "\n\n\\page\n\n## The Vampire\n## The Old Weir\nx"
    players, gm = (printed(run, text, "--for", edition)[0] for edition in ("players", "gm"))
    assert players.says("Meet the count at the weir (p. 2).") and gm.says("the count (p. 2)")


def test_web_links_click(run):
    pages = printed(run, "See [ours](https://example.org/a?b=1), or https://example.org/é. [Not](javascript:x()).")[0]
    with pikepdf.open(io.BytesIO(pages.content)) as pdf:
        assert {str(link.A.URI) for link in pdf.pages[0].Annots} == {
            "https://example.org/a?b=1",
            "https://example.org/%C3%A9",
        }


def test_bookmarks_contents_and_the_index_reach_subheadings(run):
    text = "# Eels\n\n[Weir]{.index} x\n\n\\page\n\n## Habits\n\n[weirs]{index=weir} [the Abbey]{.index}"
    saved(text + "\n\n\\page\n\n### 3. Nest\n\nx\n\n\\page\n\n# Otters\n\n[Weir]{.index} [Élan]{.index}")
    campaign('text = "notes.md"', head='for = "both"\ncontents = true')
    pages = built(run)[0]
    assert pages.says("Eels 2 Habits 3 3. Nest 4 Otters 5 Index 6") and pages.says(
        "A the Abbey, 3 E Élan, 5 W Weir, 2–3, 5"
    )
    with pikepdf.open(io.BytesIO(pages.content)) as pdf, pdf.open_outline() as outline:

        def listed(items):
            return [(one.title, pikepdf.Page(one.destination[0]).index + 1, *listed(one.children)) for one in items]

        assert listed(outline.root) == [
            ("Contents", 1),
            ("Eels", 2, ("Habits", 3, ("3. Nest", 4))),
            ("Otters", 5),
            ("Index", 6),
        ]


@pytest.mark.parametrize("paper", ["a5", "letter"])
@pytest.mark.parametrize("sheet", catalog.names())
@pytest.mark.sweep(7)
def test_any_sheets_chart_can_be_placed(run, sheet, paper):
    keys = "".join(f"{flag} = true\n" for flag in catalog.find(sheet).sample_flags)
    text = f'Before.\n\n```handbill\nsheet = "{sheet}"\n{keys}```\n\nAfter.'
    pages = printed(run, text, "--for", "public", "--paper", paper, "--seed", "quince-oxbow")[0]
    assert_legible(pages, 17)
    assert pages.says("After.") and pages.ink()[1][3] > 150 and "quince" not in pages.everything()


def test_a_placed_map_is_the_campaigns_own_and_a_placed_table_is_in_the_recipe(run):
    saved("d2,Fish\n1,Eel\n2,Pike\n", "notes/fish.csv")
    saved('```handbill\nsheet = "map"\n```\n\n```handbill\nsheet = "table"\nfiles = "fish.csv"\n```', "notes/a.md")
    campaign('text = "notes/a.md"', 'sheet = "map"\nflavour = "norse"\nreroll = 2')
    gm = built(run)[1]
    names = [set(re.findall(r"[A-Z][a-z]{6,}", text)) for text in (gm.texts[0], " ".join(gm.texts[-2:]))]
    assert len(names[0] & names[1]) > 4 and gm.says("Pike")
    assert run("reprint", "output/gm.pdf", "-o", "-").out == gm.content


def test_a_mistake_in_a_chart_is_put_at_its_line(run):
    said = run.refusal("text", saved('x\n\n```handbill\nsheet = "swamp"\nwithin = 999\n```'))
    assert "notes.md, line 3: within: '999' will not do" in said
