"""Built-in tables written out, edited and given back."""

import re
from pathlib import Path

import pytest

from handbill.sheets import catalog

EDITABLE = [sheet.name for sheet in catalog.every_sheet() if sheet.editable]
MORE = {"map": ["--no-mans-land"]}


def written(run, name, kind="md"):
    assert run("tables", name, "-o", f"mine.{kind}").code == 0
    return Path(f"mine.{kind}")


@pytest.mark.parametrize("kind", ["md", "csv"])
@pytest.mark.parametrize("name", EDITABLE)
def test_given_back_unchanged_they_roll_the_same(run, name, kind):
    flags = [name, "--for", "gm", *MORE.get(name, [])]
    assert run.data(*flags, "--tables", written(run, name, kind)) == run.data(*flags)


def fewest(table):
    least = int(found[1]) if (found := re.search(r"Keep at least (\d+)", table)) else 1
    return re.sub(r"(?m)^\| (\d+) .*\n", lambda row: row[0] * (int(row[1]) <= least), table)


@pytest.mark.parametrize("name", [name for name in EDITABLE if name != "locks"])  # whose rows are fixed in number
def test_cut_to_the_fewest_rows_they_still_print_and_braces_stay_text(run, name):
    file = written(run, name)
    sections = file.read_text(encoding="utf-8").split("\n## ")
    cut = [part if "Keep exactly" in part else fewest(part) for part in sections]
    file.write_text(re.sub(r"(?m)^(\| 1 \| [^|]*?) \|$", r"\1 {0} |", "\n## ".join(cut)), encoding="utf-8")
    flags = [name, *MORE.get(name, []), "--tables", file]
    assert run.data(*flags, "--for", "gm") != run.data(name, *MORE.get(name, []), "--for", "gm")
    for edition in ("players", "gm"):
        printed = run.pdf(*flags, "--for", edition)
    assert printed.says("{0}") == ("{0}" in file.read_text(encoding="utf-8"))


def test_one_table_alone_replaces_only_itself(run):
    Path("camps.csv").write_text(
        "Dry ground\nd2;Entry\n1.0;=a drowned bell tower\n2.0;\x1b[32ma troll’s jetty\x1b[0m\n", encoding="cp1252"
    )
    flags = ["swamp", "--for", "gm", "--dry-ground", 5]
    before, after = run.data(*flags)["days"], run.data(*flags, "--tables", "camps.csv")["days"]
    changed = {new for old, day in zip(before, after, strict=True) for new in day.values() if new not in old.values()}
    assert changed == {"=a drowned bell tower", "a troll’s jetty"}
    assert run.pdf(*flags, "--tables", "camps.csv").says("a troll’s jetty")


def test_a_shop_with_one_price_for_everything_still_has_an_example(run):
    rows = "".join(f"| {roll} | Fixed | As marked | 1 |\n" for roll in range(1, 21))
    Path("flat.md").write_text(f"## Kind: price\n\n| d20 | Name | Detail | Times |\n|-|-|-|-|\n{rows}")
    example = run.data("shop", "--tables", "flat.md")["example"]
    assert example["paid"] == example["item"]["price"]


@pytest.mark.parametrize(
    ("name", "old", "new", "option"),
    [
        ("locks", "| Tin |", "| Bone |", "--types=Bone,Copper,Brass,Iron,Steel,Strange"),
        ("locks", "| 6 | 30 |", "| 6 | 45 |", "--hit-points=3,5,8,12,20,45"),
        ("time", "| parley |", "| bargaining |", "--rounds=combat,listening,bargaining"),
        ("trade", "| 20 | 20 | 500 |", "| 20 | 20 | 900 |", "--long=1-7,8-12:50,13-16:200,17-19:300,20:900"),
    ],
)
def test_a_table_that_is_an_option_too_does_what_the_option_does(run, name, old, new, option):
    file = written(run, name)
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert run.output(name, "--tables", file) == run.output(name, option) != run.output(name)
    assert "Keep one or the other" in run.refusal(name, "--tables", file, option)


def test_they_can_be_printed_as_roll_tables_too(run):
    assert [table["die"] for table in run.data("table", written(run, "desert"))["tables"]] == ["d10"] * 3


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("desert", "## Oasis", "## Oases", "Did you mean 'Oasis'?"),
        ("desert", "## Oasis", "## Landmark", "Landmark is given twice"),
        ("desert", "| Holds |", "| Has |", "line 5: Landmark needs a header of just these: Name, Seen, Holds, Detail"),
        ("desert", "| 2 |", "| 2-4 |", "line 8: every row is as likely as another"),
        ("desert", "| Gold |", "| |", "line 7, Holds: it is empty"),
        ("fads", "| sailboat |", "| sailbot |", "Pictogram: there is no 'sailbot'. Did you mean 'sailboat'?"),
        ("fads", "| 120 |", "| lots |", "Cost: 'lots' will not do"),
        ("shop", "| 1 | Misshapen | Fits nobody living |  |  |\n", "", "has 3 rows. Give it exactly 4"),
        ("trade", "| 2 | 2 | 4 | 80 |", "| 2 | 3 | 4 | 80 |", "mine.md, Short: poor starts at 3. Start it at 2"),
        ("shop", "| 1.5 |", "| 1.3 |", "Give it in quarters"),
    ],
)
def test_a_bad_edit_is_refused_with_its_place(run, name, old, new, said):
    file = written(run, name)
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    assert said in run.refusal(name, "--tables", file)


def test_other_sheets_say_how_they_are_changed(run):
    assert "--format md" in run.refusal("tables", "columns")
    assert "handbill table 'mine.csv'" in run.refusal("tables", "mine.csv")
    assert run("tables", "swamp").err.strip() == str(Path("output/swamp-tables.md"))


@pytest.mark.parametrize("suffix", ["md", "csv"])
def test_a_sheets_own_table_of_secrets_can_be_edited_and_stays_the_gms(run, suffix):
    rows = [(str(number), f"Is a heron, number {number}.") for number in range(1, 21)]
    markdown = "## Secrets\n\n| d20 | Entry |\n|---|---|\n" + "".join(f"| {a} | {b} |\n" for a, b in rows)
    Path(f"mine.{suffix}").write_text(
        markdown if suffix == "md" else "Secrets,\nd20,Entry\n" + "".join(f'{a},"{b}"\n' for a, b in rows)
    )
    players, gm = (run.pdf("shop", "--tables", f"mine.{suffix}", "--for", edition) for edition in ("players", "gm"))
    assert gm.says("Is a heron") and not gm.says("⟦secret") and "heron," not in players.everything()
