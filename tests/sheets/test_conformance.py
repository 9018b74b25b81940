"""What every sheet in the catalogue must do, in every edition and on every paper, read back from its PDF."""

import dataclasses
import json

import pytest

from conforming import LONG_TITLE, PAPERS, SMALL, assert_sound, long_text
from handbill.sheets import catalog
from reading import command

EDITIONS = [(sheet.name, edition) for sheet in catalog.every_sheet() for edition in sheet.editions]
MARGINS = {"cards": 20.5}  # nine poker cards fill all of Letter that a printer can reach
# The characters hold the players' edition of these, so only the GM's has the title and the credit.
UNMARKED = {"prop"}
SEED = "quince-zither-oxbow-wyvern-myrrh"


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("name", "edition"), EDITIONS)
class TestOnEveryPaper:
    def test_as_it_comes(self, run, written, name, edition, paper):
        printed = run.pdf(*command(name), "--for", edition, "--paper", paper, "--seed", SEED)
        assert_sound(printed, PAPERS[paper], MARGINS.get(name, 27 if paper in SMALL else 36), written)
        assert len(printed.pages) <= (1 + catalog.find(name).list_pages.get(edition, 0)) * (2 if paper in SMALL else 1)
        assert (SEED in printed.everything()) == (edition == "gm")
        assert printed.says(catalog.find(name).credit) != (name in UNMARKED and edition == "players")

    @pytest.mark.sweep
    def test_with_very_long_text(self, run, written, name, edition, paper):
        flags, texts = long_text(catalog.find(name))
        printed = run.pdf(*command(name), "--for", edition, "--paper", paper, *flags)
        assert_sound(printed, PAPERS[paper], MARGINS.get(name, 27 if paper in SMALL else 36), written)
        # The GM's edition need not repeat all that is on the players'.
        wanted = texts if edition == catalog.find(name).editions[0] else [LONG_TITLE]
        wanted = [text for text in wanted if text != LONG_TITLE or name not in UNMARKED or edition == "gm"]
        assert [text for text in wanted if not printed.says(text)] == []


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
@pytest.mark.parametrize(
    ("flags", "size", "margin"),
    [
        (["--landscape"], (792, 612), 36),
        (["--paper", "a5", "--landscape"], (595.28, 419.53), 27),
        (["--paper", "legal"], (612, 1008), 36),
        (["--paper", "a3"], (841.89, 1190.55), 36),
        (["--paper", "6x9in"], (432, 648), 27),
    ],
)
@pytest.mark.sweep
def test_on_other_papers(run, written, name, edition, flags, size, margin):
    assert_sound(run.pdf(*command(name), "--for", edition, *flags), size, MARGINS.get(name, margin), written)


@pytest.mark.parametrize("name", catalog.names())
class TestEverySheet:
    def test_its_example_is_in_its_help(self, run, name):
        sheet = catalog.find(name)
        assert f"handbill {name} {sheet.example}" in run(name, "--help").out.decode()

    @pytest.mark.sweep
    def test_the_same_command_gives_the_same_bytes(self, run, name):
        assert run.output(*command(name), "--for", "gm") == run.output(*command(name), "--for", "gm")

    def test_it_rolls_the_same_on_every_paper(self, run, name):
        assert run.data(*command(name), "--for", "gm") == run.data(
            *command(name), "--for", "gm", "--paper", "a5", "--landscape"
        )

    def test_only_the_gms_files_hold_the_seed(self, run, name):
        for edition in catalog.find(name).editions:
            data = run.data(*command(name), "--for", edition, "--seed", SEED)
            assert (SEED in json.dumps(data)) == (edition == "gm")
            drawn = run.output(*command(name), "--for", edition, "--seed", SEED, "--format", "svg", "--page", 1)
            assert edition == "gm" or SEED.encode() not in drawn

    def test_users_text_is_never_markup_or_template(self, run, name):
        edition = ["--for", "gm"] * (name in UNMARKED)
        assert run.pdf(*command(name), *edition, "--title", "<b>&{{7*7}}").says("<b>&{{7*7}}")

    def test_its_options_are_frozen_and_explained(self, name):
        options = catalog.find(name).options
        assert all(option.kind.help.endswith(".") for option in options.declared())
        with pytest.raises(dataclasses.FrozenInstanceError):
            options().anything = 1

    def test_a_tiny_paper_gets_pages_or_advice(self, run, name):
        result = run(*command(name), "--paper", "2x2in", "-o", "tiny.pdf")
        assert result.code == 0 or (result.code == 2 and "larger paper" in result.err)
