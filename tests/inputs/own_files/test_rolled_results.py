"""Which dice `table --roll` throws, and tables that lead back to themselves."""

import re
from pathlib import Path

import pytest

from making import built, campaign

# What is typed, and what is rolled from it, with N for each number that was thrown.
AMOUNTS = {
    "2d6 goblins with spears (1d6)": "N goblins with spears (1d6)",
    "Wolves (1d4)": "Wolves (N)",
    "1d4 fire beetles": "N fire beetles",
    "A trap deals 2d6 fire damage": "A trap deals 2d6 fire damage",
    "Ogre, HD 4d8, club 1d10": "Ogre, HD 4d8, club 1d10",
    "Bandit (hp 2d8+2), with 3d6 sp": "Bandit (hp 2d8+2), with N sp",
    "A potion that heals 2d4+2": "A potion that heals 2d4+2",
    "Blind for 1d4 rounds": "Blind for N rounds",
    "A pit 1d6 × 10 feet deep, 1d6 per ten": "A pit N feet deep, 1d6 per ten",
    "1d6*10 gp": "N gp",
    "Claws 1d4/1d4": "Claws 1d4/1d4",
    "Lose 1d4 Strength": "Lose 1d4 Strength",
    "1d6 × 1.5 miles": "1d6 × N.N miles",
    "1d4 – 1 hours": "1d4 – N hours",
    "On a 1 on 1d6 the roof falls": "On a N on 1d6 the roof falls",
    "Encounter check 1d6 every turn": "Encounter check 1d6 every turn",
    "Spear [1d6]": "Spear N",
    "[keep 2d6] goblins": "2d6 goblins",
}


def rolled(run, typed, *flags):
    Path("mine.md").write_text(f"| d2 | Result |\n|---|---|\n| 1-2 | {typed} |\n", encoding="utf-8")
    (result,) = run.data("table", "mine.md", "--roll", 1, *flags)["rolls"]
    return re.sub(r"(?<![\w+])\d[\d,]*\b", "N", result["cells"][0])


@pytest.mark.parametrize("typed", AMOUNTS)
def test_how_many_and_how_much_are_rolled_and_damage_is_not(run, typed):
    assert rolled(run, typed) == AMOUNTS[typed]


def test_all_or_none_can_be_forced(run):
    typed = "2d6 goblins, spear 1d6, [1d4] dogs, [keep 1d8] hp"
    assert rolled(run, typed, "--dice", "all") == "N goblins, spear N, N dogs, 1d8 hp"
    assert rolled(run, typed, "--dice", "none") == "2d6 goblins, spear 1d6, N dogs, 1d8 hp"
    assert run.pdf("table", "mine.md").says("[1d4] dogs, 1d8 hp")


def test_a_column_of_damage_stays_dice(run):
    Path("mine.csv").write_text("d2,Monster,Number,Damage\n1-2,Orc,2d4,1d8\n")
    (result,) = run.data("table", "mine.csv", "--roll", 1)["rolls"]
    assert result["cells"][1].isdecimal() and result["cells"][2] == "1d8"


def test_the_first_revision_throws_the_same_dice_and_the_damage_too(run):
    Path("mine.csv").write_text('d2,Result\n1,"spear 1d6, and 2d6 goblins"\n2,"club 1d8, and 3d6 gp"\n')
    first, second = (run.data("table", "mine.csv", "--roll", 20, "--revision", n)["rolls"] for n in (1, 2))
    for old, new in zip(first, second, strict=True):
        assert re.fullmatch(r"\w+ \d, and \d+ \w+", old["cells"][0]) and "1d" in new["cells"][0]
        assert (old["roll"], old["cells"][0].split(",")[1]) == (new["roll"], new["cells"][0].split(",")[1])


def test_an_entry_that_names_no_revision_leaves_damage_as_dice(run):
    Path("mine.csv").write_text("d2,Result\n1-2,Orc with a spear (1d6)\n")
    campaign('sheet = "table"\nfiles = "mine.csv"\nroll = 2')
    assert built(run)[1].says("spear (1d6)")


def test_a_table_that_refers_to_itself_but_can_end_is_rolled(run):
    Path("mine.txt").write_text(";hoard\n1,a coin\n9,a box of [hoard] and [hoard]\n")
    results = [roll["cells"][0] for roll in run.data("table", "mine.txt", "--roll", 20)["rolls"]]
    assert all(re.fullmatch("(a box of |a coin| and )+", words) for words in results)
    assert all(words.count("a coin") == words.count("a box") + 1 for words in results)
    assert max(words.count("a box") for words in results) > 20


def test_one_that_can_never_end_is_refused(run):
    Path("mine.txt").write_text(";hen\n1,from [egg]\n\n;egg\n1,from [hen]\n")
    assert re.search("hen.*egg", run.refusal("table", "mine.txt", "--roll", 1))


def test_five_thousand_tables_in_a_file(run):
    Path("mine.txt").write_text("".join(f";t{n}\n1,a{n}\n1,b{n} [t{n + 1}]\n" for n in range(4999)) + ";t4999\n1,z\n")
    rolls = run.data("table", "mine.txt", "--roll", 1)["rolls"]
    assert len(rolls) == 5000 and not any("[" in roll["cells"][0] for roll in rolls)


def test_the_players_results_are_the_gms_without_their_secrets(run):
    rows = ["1d6 rings ||and 1d4 curses||", "||A mimic with 2d6 teeth||", "3d6 coins", "A bell"]
    Path("mine.csv").write_text("d4,Find,GM notes\n" + "".join(f"{n},{r},1d8 spies\n" for n, r in enumerate(rows, 1)))
    players, gm = (run.data("table", "mine.csv", "--roll", 40, "--for", whom)["rolls"] for whom in ("players", "gm"))
    assert {roll["roll"] for roll in gm} == {1, 2, 3, 4}
    for theirs, ours in zip(players, gm, strict=True):
        shown = re.sub(" ?⟦secret: .*⟧", "", ours["cells"][0]) or "Ask the GM"
        assert (theirs["roll"], theirs["cells"]) == (ours["roll"], [shown])
