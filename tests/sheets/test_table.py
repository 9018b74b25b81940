import csv
import io
import re
from collections import Counter
from pathlib import Path

import pytest

from reading import overlapping

PROSE = "the quick brown fox jumps over a lazy dog and runs"


def saved(text, name="mine.md"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def numbered(count, words=""):
    return saved(f"d{count},Result\n" + "".join(f"{n},Row{n}x {words}\n" for n in range(1, count + 1)), "mine.csv")


def marks(printed):
    return [int(number) for number in re.findall(r"Row(\d+)x", printed.text)]


def results(run, text, count=200, *flags):
    return [roll["cells"][0] for roll in run.data("table", saved(text), "--roll", count, *flags)["rolls"]]


def test_it_needs_a_file(run):
    assert "name a file of your tables" in run.refusal("table")
    assert "absent.csv: cannot read it" in run.refusal("table", "absent.csv")


def test_a_d100_of_three_line_rows_on_a5_has_every_row_once_under_a_header(run):
    printed = run.pdf("table", numbered(100, f"{PROSE} " * 4), "--paper", "a5")
    assert marks(printed) == list(range(1, 101))
    assert all("d100 Result" in text for text in printed.texts)
    assert overlapping(printed.letters(1)) == []


def test_a_row_taller_than_a_page_starts_where_it_stands(run):
    words = " ".join(f"Row{n}x" for n in range(2, 1500))
    printed = run.pdf("table", saved(f"1,Row1x\n2,{words}\n3,Row1500x"), "--paper", "a5")
    assert marks(printed) == list(range(1, 1501))
    assert "Row2x" in printed.texts[0]


def test_a_table_that_fills_its_page_leaves_no_blank_one(run):
    pages = set()
    for count in range(30, 50):
        printed = run.pdf("table", numbered(count, f"{PROSE} on"), "--paper", "a5")
        assert marks(printed) == list(range(1, count + 1))
        assert all("Row" in text for text in printed.texts)
        pages.add(len(printed.pages))
    assert pages == {1, 2}


def test_short_rows_flow_into_level_columns(run):
    printed = run.pdf("table", numbered(100))
    heights = Counter(round(letter.bottom) for letter in printed.letters() if letter.char == "x")
    assert len(printed.pages) == 1
    assert max(heights.values()) > 1
    assert len(heights) == -(-100 // max(heights.values()))


def test_too_many_columns_for_the_page_are_set_in_parts(run):
    text = "".join(f"{n}," + ",".join(f"Row{n * 100 + c}x" for c in range(30)) + "\n" for n in (1, 2))
    assert sorted(marks(run.pdf("table", saved(text), "--paper", "a5"))) == [*range(100, 130), *range(200, 230)]


def test_small_tables_share_a_page_and_keep_their_bold_and_italics(run):
    text = "".join(f"## T{n}\n|d2|R|\n|-|-|\n|1|***Row{n}x***|\n|2|<i>b</i>|\n\n" for n in range(12))
    printed = run.pdf("table", saved(text))
    assert (len(printed.pages), marks(printed)) == (1, list(range(12)))
    assert any("BoldItalic" in font for font in printed.fonts())


def test_odds_are_exact(run):
    file = saved("2,a\n3-5,b\n6-8,c\n9-12,d")
    rows = run.data("table", file, "--odds")["tables"][0]["rows"]
    assert [row["chance"] for row in rows] == ["1/36", "1/4", "4/9", "5/18"]
    assert run.pdf("table", file, "--odds").says("6–8 c 16/36 44.4%")
    assert run.pdf("table", saved("11-26,a\n31-66,b"), "--odds").says("31–66 b 24/36 66.7%")


def test_each_result_gets_a_box_but_roll_again_does_not(run):
    drawn = run.output("table", saved("a\nb\nc\nd\ne"), "--checkboxes", "--format", "svg")
    plain = run.output("table", "mine.md", "--format", "svg")
    assert drawn.count(b"<rect") - plain.count(b"<rect") == 5


def test_only(run):
    file = saved(";Rain, cold\n1,a\n1,b\n;Rain\n1,c\n1,d\n;Old loot\n4,e\n3,f")

    def titles(*only):
        return [table["title"] for table in run.data("table", file, *only)["tables"]]

    assert titles("--only", "rain") == ["Rain"]
    assert titles("--only", "Rain, cold", "--only", "loot") == ["Rain, cold", "Old loot"]
    assert "Warning" not in run("table", file, "--only", "rain").err
    assert "Did you mean 'Rain'?" in run.refusal("table", file, "--only", "Rian")


def test_rolls_are_pinned_by_the_seed(run):
    rolls = run.data("table", "--example", "--only", "On the Road", "--roll", 4, "--seed", "fair")["rolls"]
    assert [(roll["roll"], *roll["cells"]) for roll in rolls] == [
        (5, "A drover with 10 geese and a rumour"),
        (2, "A wyvern, low and hungry"),
        (7, "Nobody but the thin, steady rain"),
        (3, "4 deserters, selling their boots"),
    ]
    printed = run.pdf("table", "--example", "--only", "On the Road", "--roll", 4, "--seed", "fair")
    assert all(printed.says(roll["cells"][0]) for roll in rolls)


def test_rolls_follow_the_dice_and_never_say_roll_again(run):
    assert 130 < Counter(results(run, "2-6,a\n7,b\n8-12,c", 1000))["b"] < 205
    assert set(results(run, "a\nb\nc\nd\ne")) == set("abcde")


def test_dice_and_references_are_resolved(run):
    text = ";foe\n1,[1d2] [Hue] rats with [d2 x 10]p. Roll a d8.\n;hue\n1,[red|tan]\n"
    assert set(results(run, text, 200, "--only", "foe")) == {
        f"{count} {hue} rats with {pips}p. Roll a d8."
        for count in (1, 2)
        for hue in ("red", "tan")
        for pips in (10, 20)
    }
    assert "no table called 'elk'" in run("table", saved("1,[elk]\n2,b"), "--roll", 1).err


def test_cycles_and_runaway_references_are_refused(run):
    assert "cannot end: 'a' → 'b' → 'a'" in run.refusal("table", saved(";a\n1,[b]\n;b\n99,x [a]\n1,[a]"), "--roll", 1)
    assert run("table", "mine.md").code == 0
    chain = "".join(f";t{n}\n1,[t{n + 1}]\n" for n in range(60))
    assert "nest over 50 deep" in run.refusal("table", saved(chain), "--roll", 1)
    fan = "".join(f";t{n}\n1,{f'[t{n + 1}]' * 9}\n" for n in range(12)) + ";t12\n1,x"
    assert "grow without bound" in run.refusal("table", saved(fan), "--roll", 1)


@pytest.mark.parametrize("format", ["csv", "md"])
def test_what_is_written_out_reads_back_the_same(run, format):
    odd = saved('d6-2,Result\n0 or less,=1+1\n1-2,"*a* | <b> [x](y), ""z"""\n3+,\'-2 Strength', "odd.csv")
    before = run.data("table", odd, "--example")["tables"]
    assert run("table", odd, "--example", "-o", f"again.{format}").code == 0
    after = run.data("table", f"again.{format}")["tables"]
    assert [table | {"note": ""} for table in after] == [table | {"note": ""} for table in before]


def test_csv_holds_no_formula_and_no_range_that_is_a_date(run):
    written = run.output("table", saved("1-3,=HYPERLINK(1)\n4,@x\n5,+x\n6,-x"), "--format", "csv")
    rows = list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))
    assert rows == [["d6", "Result"], ["1–3", "'=HYPERLINK(1)"], ["4", "'@x"], ["5", "'+x"], ["6", "'-x"]]


def test_a_cell_is_never_markup_or_template(run):
    assert run.pdf("table", saved("1,<b>&{{7*7}}</td>\n2,\x07b")).says("<b>&{{7*7}}</td>")


def size_of_rows(printed):
    return max(letter.size for letter in printed.letters() if letter.char == "x")


def test_wide_letters_get_smaller_type_than_as_many_narrow_ones(run):
    narrow, wide = (run.pdf("table", numbered(20, word * 12)) for word in ("ill ", "WMW "))
    assert len(narrow.pages) == len(wide.pages) == 1
    assert size_of_rows(narrow) > size_of_rows(wide)


def test_narrow_letters_flow_into_more_columns_than_as_many_wide_ones(run):
    narrow, wide = (run.pdf("table", numbered(200, word * 4)) for word in ("ill ", "WMW "))
    assert narrow.texts[0].count("d200 Result") > wide.texts[0].count("d200 Result")


def test_the_column_of_wider_letters_has_the_greater_share(run):
    printed = run.pdf(
        "table", saved("|d2|A|B|\n|-|-|-|\n" + "".join(f"|{n}|{'ill ' * 5}|{'ZMW ' * 5}|\n" for n in (1, 2)))
    )
    assert min(letter.left for letter in printed.letters() if letter.char == "Z") < printed.pages[0].get_width() * 0.42
