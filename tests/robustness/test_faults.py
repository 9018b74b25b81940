"""Each kind of fault that fuzzing has found, with its right answer."""

import io
import json
from dataclasses import astuple
from pathlib import Path

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import handbill
from fuzzing import capped, holding
from handbill.export.pdf.foreign.taking import take
from handbill.handout import recipe
from handbill.inputs import toml_file
from handbill.inputs.decks.reading import read_decks
from handbill.inputs.formats.containers import Source
from handbill.inputs.formats.workbooks import number_formats
from handbill.inputs.pictures import Room, read_picture
from handbill.inputs.prices import reading
from handbill.inputs.prices.sums import read_coinage
from handbill.inputs.prose.articles import run_on
from handbill.inputs.tables.reading import read_tables
from handbill.kit.dice import Dice
from handbill.kit.dice.notation import with_dice_rolled
from handbill.typeset.fonts import Fonts
from making import built, campaign, desk, numbered, opened
from reading import Printed

LONG = 40_000


def toml(text):
    with capped():
        return toml_file.parse("mine.toml", text.encode())


def table(text):
    with capped():
        return read_tables(Source("mine.txt", text.encode())).tables[0]


def results(text):
    return [row.cells[0].text for row in table(text).rows]


def prose(text):
    with capped(), holding({"mine.md": text.encode()}):
        return run_on([desk().read("mine.md").gm])[0]


def test_a_campaign_file_pasted_from_a_chat(run):
    text = '```toml\nformat\xa0=\xa0"1"\nseed = "a"\nparty\u202f= [\n\xa0\xa0“Ada”,\xa0"Bran"]\n\xa0\n[[entry]]\xa0\n'
    Path("campaign.toml").write_text(f'{text}sheet\xa0= "locks"\ntitle\xa0= "Old Doors"\n```\n', encoding="utf-8")
    assert built(run)[0].says("Old Doors")


def test_odd_spaces_and_fences_within_quotes_are_kept():
    read = toml('a\xa0=\xa0"10\xa0gp"\nb = """\n```\nc\xa0= 1\n"""\n')
    assert read.values == {"a": "10\xa0gp", "b": "```\nc\xa0= 1\n"} and not read.mistakes


def test_a_fence_moves_no_line_numbers():
    assert toml("```\nformat = 1\n```").where("format") == "mine.toml, line 2"


def test_a_thousand_rows_in_curly_quotes():
    assert toml("rows = [\n" + "“Crows”,\n" * 1000 + "]").values == {"rows": ["Crows"] * 1000}


@pytest.mark.parametrize("line", ["a = 0x" + "f" * 5000, "a = " + "9" * 5000, "a." * 5000 + "a = 1"], ids=len)
def test_a_number_or_a_key_without_end(line):
    assert list(map(str, toml(f"{line}\nb = 1").mistakes)) == [
        "mine.toml, line 1: a number or a key here is far too long. Shorten it."
    ]


@pytest.mark.parametrize("line", ["[" + " " * LONG, 'a = "' + "\\." * LONG, "a = [" + ",“" * 4000], ids=len)
def test_a_long_broken_line_is_refused_at_once(line):
    assert toml(f"b = 1\n{line}\n").mistakes[0].where == "mine.toml, line 2"


@pytest.mark.parametrize("value", ["1.5", "1979-05-27", "[1]", '"mine.toml"'])
def test_a_theme_that_is_no_table(run, value):
    campaign("locks", head=f"theme = {value}")
    assert run.refusal("build") == (
        'Error: campaign.toml, line 3: theme: write a line [theme], and under it accent = "red".\n'
    )


def test_a_date_that_is_read_as_text_is_stored_as_text(run):
    campaign('sheet = "locks"', head="months = 1979-05-27")
    assert built(run)[1].text and run("reprint", "output/gm.pdf", "-o", "again.pdf").code == 0


def test_a_file_name_without_end_is_cut_short(run):
    campaign(f'text = "{"x" * 5000}"')
    assert len(run.refusal("build")) < 200


def test_no_break_spaces_after_markdowns_marks():
    article = prose("#\xa0Crypt\n\n-\xa0Bones\n\xa0\xa0-\xa0Skull\n\n1.\xa010\xa0gp\n\n|a|b|\n|\xa0-\xa0|-|\n|c|d|\n")
    bones, coins, grid = article.pieces
    assert (article.title, bones.kind, bones.inside[0].inside[1].kind, grid.kind) == ("Crypt", "list", "list", "table")
    assert (coins.inside[0].mark, coins.inside[0].inside[0].words[0].text) == ("1.", "10\xa0gp")
    assert table("#\xa0Omens\n\n|d2|Sign|\n|\xa0-\xa0|-|\n|1|Crows|\n|2|Frost|\n").title == "Omens"


def test_the_page_breaks_of_text_from_a_pdf():
    article = prose("Wet\vand cold.\n\n\f## Crypt\n\n\f> Bones.\n")
    assert article.pieces == prose("Wet and cold.\n\n## Crypt\n\n> Bones.\n").pieces


@pytest.mark.parametrize("run_of", ["|", "|,", ">!", "^[", "#a ", "a<b>"])
def test_long_runs_in_prose_are_read_at_once(run_of):
    assert prose(f"# Crypt\n\nWet {run_of * (LONG // 2 // len(run_of))}\n").title == "Crypt"


@pytest.mark.parametrize("run_of", ["|", "1", "\t", "<a href="])
def test_long_runs_in_a_generator_are_read_at_once(run_of):
    assert results(f"output\n  Sun\n  a {{b|{run_of * (LONG // len(run_of))}c}}\n")[0] == "Sun"


def test_a_title_without_end_is_cut_short_in_the_running_head():
    with capped(15), holding({"mine.md": f"# {'Crypt' * 2000}\n\n\\page\n\nWet.".encode()}):
        assert "…" in Printed(handbill.make_text("mine.md", paper="a5").pdf()).texts[-1]


def test_long_runs_of_one_mark_are_read_at_once():
    with capped():
        assert with_dice_rolled("[" * LONG + " 2d1", Dice("x"), lambda *_: True) == "[" * LONG + " 2"
    assert results("Sun\nFog\nHail\nRain " + ",1" * LONG + "% x")[0] == "Sun"
    assert results("1. Sun\n2. " + "](" * LONG) == ["Sun", "](" * LONG]
    with pytest.raises(ValueError, match="over 1,000 characters"):
        read_coinage("crown=2," * LONG)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("!import-table-item --Imps --Red --1 --\nimport-table-item --Imps --Blue --1 --\n", 2),
        ("1,Oaks\n;beast\n1,Elk\n1,Owl\n", 1),
        ("Names:\n- Ada\n\nd2 Moods\nGlad\nSad\n", 2),
        ("Names:\n- Ada\n- Bran\n\nCyr\n", 5),
    ],
)
def test_a_line_that_is_left_out_is_named(text, line):
    assert any(said.startswith(f"mine.txt, line {line}:") and "left out" in said for said in table(text).warnings)


def test_a_photograph_whose_notes_are_damaged():
    file = io.BytesIO()
    Image.new("L", (12, 8)).save(file, "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\0\x09\x01\x12")
    assert astuple(read_picture("mine.jpg", file.getvalue(), Room(500, 500)))[2:4] == (12, 8)


def test_a_photograph_on_its_side_whose_other_notes_are_damaged():
    file = io.BytesIO()
    turned, width = b"\x01\x12\0\x03\0\0\0\x01\0\x06\0\0", b"\x01\0\0\x09\0\0\0\x01\xff\xff\xff\xff"  # of -1
    Image.new("L", (12, 8)).save(file, "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + width + turned + bytes(4))
    assert astuple(read_picture("mine.jpg", file.getvalue(), Room(500, 500)))[2:4] == (8, 12)


def test_a_fraction_format_with_nothing_under_its_bar():
    assert "3/1" in number_formats.shown(3, "/ ??/16")


_NAMES = st.lists(
    st.from_regex(r"Z[a-zéß]{3,8}( [a-z]{4,6}|'s|, [a-z]{4})?", fullmatch=True), min_size=6, max_size=6, unique=True
)
_ROWS = {
    "d6,Result\n": '{},"{}"\n',
    "d6\tResult\n": "{}\t{}\n",
    "| d6 | Result |\n|-|-|\n": "| {} | {} |\n",
    "d6 Things\n": "{}.\xa0{}\n",
}
_ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])


@given(_NAMES, st.sampled_from(list(_ROWS)), _ENCODINGS, st.sampled_from(["\n", "\r\n", "\r"]))
def test_no_result_is_lost_in_any_container(names, header, encoding, ending):
    text = header + "".join(_ROWS[header].format(*row) for row in enumerate(names, 1))
    source = Source("mine.txt", text.replace("\n", ending).encode(encoding))
    assert [(row.low, row.cells[0].text) for row in read_tables(source).tables[0].rows] == list(enumerate(names, 1))
    assert [row.name for row in read_decks(source)[0][0].rows] == names


@given(_NAMES, st.integers(1, 99_999), st.sampled_from(['"{}","{:,} gp"\n', "{} ..... {} gp\n"]), _ENCODINGS)
def test_no_goods_are_lost_in_any_container(names, gold, row, encoding):
    listed = reading.read(Source("mine.txt", "".join(row.format(name, gold) for name in names).encode(encoding)))
    assert [(each.entry.name.text, each.value) for each in listed.goods] == [(name, gold * 100) for name in names]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"sheet": "nil"}, "gm.pdf: there is no sheet called 'nil'"),
        ({"settings": {"theme": [[]]}}, "gm.pdf: its recipe is damaged"),
        ({"settings": {"author": "\ud800"}}, "gm.pdf: its recipe is damaged"),
    ],
)
def test_a_spoilt_recipe(run, change, said):
    with pikepdf.open(io.BytesIO(handbill.make("locks", edition="gm").pdf())) as pdf:
        made = json.loads(pdf.attachments[recipe.NAME].get_file().read_bytes())
        pdf.attachments[recipe.NAME] = json.dumps(made | change).encode()
        pdf.save("gm.pdf")
    assert said in run.refusal("reprint", "gm.pdf")


def theirs(page="", tree="", root=""):
    """A page of 396 × 612, with these entries put in it, in the tree above it, and in the catalogue."""
    with pikepdf.open(numbered(1)) as pdf:
        for holder, entries in ((pdf.Root.Pages, tree), (pdf.pages[0].obj, page), (pdf.Root, root)):
            for key, value in pikepdf.Object.parse(f"<<{entries}>>".encode()).items():
                if key in pdf.pages[0].obj:
                    del pdf.pages[0].obj[key]
                holder[key] = value
        pdf.save("theirs.pdf")
    return "theirs.pdf"


@pytest.mark.parametrize(
    ("oddity", "size"),
    [
        ({"tree": "/MediaBox [0 0 300 500] /Rotate 90"}, (500, 300)),
        ({"page": "/MediaBox [396 612 0 0]"}, (396, 612)),
        ({"page": "/CropBox [0 0 0 0]"}, (396, 612)),
        ({"page": "/TrimBox [900 900 999 999]"}, (396, 612)),
        ({"page": "/CropBox [100 200 900 900] /TrimBox [1 2]"}, (296, 412)),
        ({"page": "/Rotate -270"}, (612, 396)),
        ({"page": "/Rotate -45"}, (396, 612)),
        ({"page": "/UserUnit 2.5"}, (990, 1530)),
        ({"page": "/UserUnit 0"}, (396, 612)),
        ({"root": "/OCProperties 1.5 /AcroForm 7"}, (396, 612)),
    ],
)
def test_an_odd_page_is_measured_as_a_viewer_would(run, oddity, size):
    assert take(Path(theirs(**oddity)).read_bytes(), lambda count: [0], Fonts(), for_players=True).pages[0][2:4] == size
    assert run("zine", "theirs.pdf", "-o", "zine.pdf").code == 0
    assert opened("zine.pdf").text == "P1"


def test_a_page_of_no_size(run):
    said = run.refusal("zine", theirs("/MediaBox [0 0 0 72]"))
    assert said == "Error: theirs.pdf: its page 1 measures 0 × 1 inches. Export it again, at the size of a paper.\n"
