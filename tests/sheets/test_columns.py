import csv
import io
import json
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handbill import make
from handbill.shared_rules.six_dice import Column, Result
from handbill.sheets.columns import plan
from handbill.sheets.columns.rules import TABLES
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping, squeezed

CHARTS = ("wild-magic", "monster-breeding", "conversation", "potion-making")
SIDES = (4, 6, 8, 10, 12, 20)
NAMES = ("Smell", "Crowd", "Weather", "Guide", "Road", "Inn")


def chart(lengths=SIDES, words=""):
    return {
        name: [f"{name} thing {n}.{words}" for n in range(1, size + 1)]
        for name, size in zip(NAMES, lengths, strict=False)
    }


def grid(columns):
    tallest = max(map(len, columns.values()))
    return [
        list(columns),
        *([rows[at] if at < len(rows) else "" for rows in columns.values()] for at in range(tallest)),
    ]


def numbered(rows):
    return [[str(at) if at else "Roll", *row] for at, row in enumerate(rows)]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:], ""])


def table(results):
    return [[f"d{len(results)}", "Result"], *([str(n), text] for n, text in enumerate(results, 1))]


def saved(text, name="journey.csv"):
    Path(name).write_text(text, encoding="utf-8", newline="")
    return name


def results(data):
    return {
        column["name"]: [": ".join(filter(None, (it["name"], it["detail"]))) for it in column["results"]]
        for column in data["columns"]
    }


@pytest.mark.parametrize("name", CHARTS)
class TestEachBuiltInChart:
    @pytest.mark.parametrize(
        ("flags", "pages"),
        [
            ([], 1),
            (["--paper", "a4"], 1),
            (["--landscape"], 1),
            (["--paper", "a5"], 2),
            (["--paper", "half-letter"], 2),
        ],
    )
    @pytest.mark.sweep
    def test_its_sixty_results_are_all_on_the_staircase(self, run, name, flags, pages):
        columns, printed = run.data("columns", "--chart", name)["columns"], run.pdf("columns", "--chart", name, *flags)
        assert [len(column["results"]) for column in columns] == list(SIDES)
        assert len(printed.pages) == pages
        text = squeezed(printed.text).replace(":", "")
        for column in columns:
            rows = [f"{n}{it['name']}{it['detail']}" for n, it in enumerate(column["results"], 1)]
            assert len({it["name"] for it in column["results"]}) == len(rows)
            assert squeezed(f"d{len(rows)}{column['name']}{''.join(reversed(rows))}").replace(":", "") in text
        assert all(printed.ink(page)[0] <= 0.12 for page in range(pages))

    @pytest.mark.parametrize("suffix", ["csv", "md"])
    def test_written_out_and_given_back_it_is_the_same(self, run, name, suffix):
        assert run("columns", "--chart", name, "-o", f"mine.{suffix}").code == 0
        assert run.data("columns", f"mine.{suffix}") == run.data("columns", "--chart", name)


@pytest.mark.parametrize("seed", range(8))
def test_the_example_follows_the_rules(run, seed):
    data = run.data("columns", "--seed", seed)
    example = data["example"]
    assert sorted(die["sides"] for die in example) == list(SIDES)
    assert sum(die["picked"] for die in example) == 1
    for die, column in zip(example, data["columns"], strict=True):
        assert 1 <= die["face"] <= die["sides"]
        assert die["picked"] == (die["face"] > len(column["results"]))
        assert die["result"] == column["results"][min(die["face"], len(column["results"])) - 1]


def test_a_seed_is_pinned(run):
    example = run.data("columns", "--seed", "tide", "--revision", 1)["example"]
    assert [(die["sides"], die["face"]) for die in example] == [(6, 1), (4, 2), (10, 10), (8, 2), (20, 3), (12, 12)]


SHAPES = {
    "no rolls": lambda c: as_csv(grid(c)),
    "rolls first": lambda c: as_csv(numbered(grid(c)), ";"),
    "rolls last": lambda c: as_csv([[*row[1:], row[0]] for row in numbered(grid(c))], "\t"),
    "best at the top": lambda c: as_csv([numbered(grid(c))[0], *numbered(grid(c))[:0:-1]]),
    "in any order": lambda c: as_csv(grid(dict(reversed(c.items())))),
    "dice in the headings": lambda c: as_markdown(grid({f"d{len(rows)} {name}": rows for name, rows in c.items()})),
    "side by side": lambda c: as_csv(
        [
            [cell for at, text in enumerate(row) for cell in (text and (str(n) if n else f"d{SIDES[at]}"), text)]
            for n, row in enumerate(grid(c))
        ]
    ),
    "six tables": lambda c: "\n".join(f"## {name}\n\n{as_markdown(table(rows))}" for name, rows in c.items()),
    "six tables down a sheet": lambda c: "\n".join(
        as_csv([[f"d{len(rows)}", name], *table(rows)[1:]]) for name, rows in c.items()
    ),
    "six pasted lists": lambda c: "\n".join(
        f"{name}\n" + "".join(f"{n}. {text}\n" for n, text in enumerate(rows, 1)) for name, rows in c.items()
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_chart_reads_the_same_in_every_shape(run, shape):
    data = run.data("columns", saved(SHAPES[shape](chart())))
    assert list(results(data).items()) == list(chart().items())
    assert (data["title"], data["look"]) == ("Journey", "")


def test_the_commas_of_pasted_lists_are_not_columns(run):
    columns = chart(words=" Smoke, ash, dust, fire, and more")
    assert results(run.data("columns", saved(SHAPES["six pasted lists"](columns)))) == columns


def test_six_files_are_six_columns(run):
    files = [saved(as_csv(table(rows)), f"{name}.csv") for name, rows in chart().items()]
    data = run.data("columns", *files, "--chart", "potions")
    assert (results(data), data["look"]) == (chart(), "potion-making")


def test_a_range_fills_its_rows_and_numbers_may_be_results(run):
    tables = {name: table(rows) for name, rows in chart().items()} | {
        "Smell": [["d4", "Result"], ["1-3", "Smoke"], ["4", "Roses"]]
    }
    file = saved("\n".join(f"## {name}\n\n{as_markdown(rows)}" for name, rows in tables.items()))
    assert results(run.data("columns", file))["Smell"] == ["Smoke", "Smoke", "Smoke", "Roses"]
    counts = chart() | {"Smell": ["1", "2", "4", "8"]}
    for rows in (grid(counts), numbered(grid(counts))):
        assert results(run.data("columns", saved(as_csv(rows)))) == counts


@pytest.mark.parametrize("shape", ["no rolls", "rolls first", "six tables"])
def test_wrong_lengths_name_each_column_and_its_remedy(run, shape):
    said = run.refusal("columns", saved(SHAPES[shape](chart((4, 6, 7, 10, 14, 20)))))
    assert "journey.csv, line " in said
    assert "'Weather' has 7 results, and the d8 column needs 8. Add 1 more." in said
    assert "'Road' has 14 results, and the d12 column needs 12. Take out 2." in said
    assert "Smell" not in said


def test_other_faults_are_named(run):
    assert "a chart has 6 columns, not 5 ('Smell', " in run.refusal(
        "columns", saved(as_csv(numbered(grid(chart(SIDES[:5])))))
    )
    assert "'Smell' has 6 results, and the d4 column" in run.refusal(
        "columns", saved(as_csv(grid(chart((6, *SIDES[1:])))))
    )
    rows = numbered(grid(chart()))
    rows[20][0] = "19"
    assert "'Inn' has no result for 20. Number its rows from 1 to 20." in run.refusal("columns", saved(as_csv(rows)))
    assert "it is empty" in run.refusal("columns", saved(""))
    assert "Check the file’s name" in run.refusal("columns", "nowhere.csv")
    assert "Did you mean 'conversation'?" in run.refusal("columns", "--chart", "conversasion")


@pytest.mark.parametrize(("repeats", "paper"), [(1, "letter"), (3, "letter"), (3, "a5"), (12, "a4")])
def test_rows_grow_to_hold_results_of_any_length(run, repeats, paper):
    columns = chart(words=" And so it goes on." * repeats)
    printed = run.pdf("columns", saved(as_csv(grid(columns))), "--paper", paper)
    assert [
        text for rows in columns.values() for text in rows if squeezed(printed.text).count(squeezed(text)) != 1
    ] == []
    assert not any(overlapping(printed.letters(page)) for page in range(len(printed.pages)))


def test_one_result_may_be_taller_than_a_page(run):
    columns = chart() | {"Smell": ["zebra " * 2000, "b", "c", "d"]}
    assert run.pdf("columns", saved(as_csv(grid(columns))), "--paper", "a5").text.count("zebra") == 2000


def test_text_is_never_formula_markup_or_template(run):
    columns = chart() | {"Smell": ["=1+1", "@SUM(A1)", "-2 <b>&{{7*7}}", "3-4"]}
    file = saved(as_csv(grid(columns)))
    assert run.pdf("columns", file).says("-2 <b>&{{7*7}}")
    rows = list(csv.reader(io.StringIO(run.output("columns", file, "--format", "csv").decode("utf-8-sig"))))
    assert [row[1] for row in rows[2:6]] == ["'=1+1", "'@SUM(A1)", "'-2 <b>&{{7*7}}", "'3-4"]


@settings(max_examples=40)
@given(
    st.lists(
        st.text("ab1 :;,'\"=+-@|\\*_`[]<>&#{}~!é", min_size=1, max_size=12).filter(str.strip), min_size=4, max_size=4
    )
)
def test_any_words_survive_both_formats(words):
    with tempfile.TemporaryDirectory() as folder:
        file = saved(as_csv(numbered(grid(chart() | {"Smell": [f"{text}." for text in words]}))), f"{folder}/first.csv")
        first = make("columns", files=file, seed=1)
        for suffix in ("csv", "md"):
            first.save(Path(folder, f"again.{suffix}"))
            assert json.loads(make("columns", files=f"{folder}/again.{suffix}", seed=1).json()) == json.loads(
                first.json()
            )


def arranged(width=540, height=720, title="Journey", when=""):
    columns = [Column(name, tuple(Result("", row, "", "") for row in rows)) for name, rows in chart().items()]
    ruler = Plate(Setting(Theme(1, 36), Fonts()), 0, 0)
    return plan.arrangement(ruler, SimpleNamespace(when=when, note="", columns=columns), title, width, height, 95)


@pytest.mark.parametrize(("width", "steps"), [(540, [6, 0, 0]), (426, [0, 4, 2]), (200, [0, 0, 0])])
def test_a_narrower_page_takes_two_flights_and_then_none(width, steps):
    assert list(map(len, arranged(width))) == steps


def test_wide_letters_in_the_title_or_the_preamble_lower_the_steps_under_them():
    assert arranged(title="i" * 60) == arranged()
    assert arranged(title="W" * 60).whole[-1].stretch < arranged().whole[-1].stretch
    assert arranged(when="W" * 200).whole[2].stretch < arranged(when="i" * 200).whole[2].stretch


def test_an_example_never_needs_a_chant_from_someone_with_no_voice(run):
    def mute(seed, revision):
        example = run.data("columns", "--seed", seed, "--revision", revision)["example"]
        return {"Needy", "Hoarse"} <= {die["result"]["name"] for die in example}

    seeds = [seed for seed in range(80) if mute(seed, 1)]
    assert seeds and not any(mute(seed, 2) for seed in seeds)
    assert run.pdf("columns").says("If two cannot, the taller column wins.")


@pytest.mark.parametrize("name", CHARTS)
def test_every_clash_names_real_results_and_no_example_has_one(run, name):
    clashes = TABLES.built_in()[name]["clashes"]
    for seed in range(20):
        data = run.data("columns", "--chart", name, "--seed", seed)
        thrown = {die["column"]: die["result"]["name"] for die in data["example"]}
        assert not any(all(thrown[column] in names for column, names in clash.items()) for clash in clashes)
    real = {column["name"]: {it["name"] for it in column["results"]} for column in data["columns"]}
    assert all(set(names) <= real[column] for clash in clashes for column, names in clash.items())


def test_an_edited_chart_in_which_every_throw_clashes_still_has_an_example(run):
    columns = {"Aim" if name == "Guide" else name: rows for name, rows in chart().items()}
    file = saved("# Wild Magic\n\n" + as_markdown(grid(columns | {"Aim": ["Reversed: alas"] * 10})), "mine.md")
    assert run.data("columns", file)["example"][3]["result"]["name"] == "Reversed"
