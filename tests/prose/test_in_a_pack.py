"""The user's own Markdown as pages."""

from pathlib import Path

import pikepdf
import pytest

from making import built, campaign, picture, structure
from reading import overlapping

STORY = """\
---
title: Ignored
---
# The Long Night

*A tale in three parts.*

It was "dark" -- and **very** *cold*, <b>{{ 7*7 }}</b> & so on. <!-- The butler did it. -->
See [our site](https://example.org/night).

## Supplies

- Rope
  1. Hemp
  2. Silk
- Oil

> Never again.

| d2 | Find |
|---|--:|
| 1 | Boots |
| 2 | A **ring** |

![The moon](art/the%20moon.png)

***

    kept as typed
\\page

Morning came.
""".replace("typed\n", "typed\n\n")


def pack(run, text, keys="", head=""):
    Path("story").mkdir(exist_ok=True)
    Path("story/night.md").write_text(text, encoding="utf-8")
    campaign(f'text = "story/night.md"\nfor = "both"\n{keys}', head=head)
    return built(run)[0]


@pytest.mark.parametrize("paper", ["letter", "a5", "2.75x4.25in"])
def test_all_of_a_story_is_set_and_none_of_it_is_obeyed(run, paper):
    picture("story/art/the moon.png")
    printed = pack(run, STORY, head=f'paper = "{paper}"')
    wanted = ["The Long Night", "A tale in three parts.", "“dark” – and very cold, {{ 7*7 }} & so on."]
    wanted += [
        "our site (example.org/night)",
        "1. Hemp",
        "2. Silk",
        "Never again.",
        "A ring",
        "The moon",
        "kept as typed",
    ]
    assert [words for words in wanted if not printed.says(words)] == []
    assert "butler" not in printed.everything() and "Morning came." in printed.texts[-1]
    assert "kept as typed" not in printed.texts[-1]
    assert {"EBGaramond-Bold", "EBGaramond-MediumItalic"} <= {name.partition("+")[2] for name in printed.fonts()}
    assert not any(overlapping(printed.letters(index)) for index in range(len(printed.pages)))
    with structure("output/players.pdf") as pdf:
        images = [
            thing for thing in pdf.objects if isinstance(thing, pikepdf.Stream) and thing.get("/Subtype") == "/Image"
        ]
        assert [(str(image.ColorSpace), "/SMask" in image) for image in images] == [("/DeviceGray", False)]


@pytest.mark.parametrize("columns", [1, 2])
def test_a_long_text_runs_on_in_one_column_or_two_and_loses_no_word(run, columns):
    paragraphs = [" ".join(f"w{n}x" for n in range(start, start + 60)) for start in range(0, 2400, 60)]
    printed = pack(run, "\n\n".join(paragraphs), f"columns = {columns}")
    assert len(printed.pages) > 2 and all(printed.text.count(f"w{n}x") == 1 for n in range(2400))
    crossing = [x for x in printed.letters(1) if 300 < x.left < 310 and 60 < x.top < 700]
    assert bool(crossing) == (columns == 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "night.md: it is empty"),
        ("%% Only a note to self %%", "night.md: it is empty"),
        ("![](campaign.toml)", "not a picture"),
        ("| a |\n|---|\n| 1 | 2 |", "line 3: this row has more cells"),
        ("One\nשלום", "line 2: U+05E9"),
        ("Bell \x07", "U+0007"),
        ("---\ntitle: Bell \x07 tower\n---\nWet.", "its title: 'Bell"),
        (">" * 60 + " deep", "too deeply"),
    ],
)
def test_prose_that_cannot_be_set_is_refused_at_its_line(run, text, words):
    Path("night.md").write_text(text, encoding="utf-8")
    campaign('text = "night.md"')
    assert words in run.refusal("build")


def test_a_title_that_the_entry_replaces_needs_no_font(run):
    Path("night.md").write_text("---\ntitle: שלום\n---\nWet.", encoding="utf-8")
    campaign('text = "night.md"\ntitle = "Tonight"')
    assert built(run)[1].says("Tonight")


def test_what_word_and_a_hasty_hand_write_is_understood(run):
    picture("story/my ship.png")
    printed = pack(run, "#Running Ferrymen\n•\tPay first\n•\tNever look back\n\n![The ferry](my ship.png)\n\n#tag")
    assert printed.texts[0].splitlines()[:4] == [
        "Running Ferrymen",
        "Pay first",
        "Never look back",
        "The ferry",
    ]


def test_a_picture_with_too_few_pixels_is_mentioned(run):
    pack(run, f"![](../{picture('dot.png', 'red', (60, 40))})")
    assert "dot.png prints at" in run("build").err
