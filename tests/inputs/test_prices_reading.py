import io
import json
import zipfile
from pathlib import Path

import pytest

SAME = [("Tools", "Rope, silk", 150_000), ("Tools", "Café lamp", 150), ("Food", "Pie", 3)]
ROWS = [
    ["Item", "Category", "Cost"],
    ["Rope, silk", "Tools", "1,500 gp"],
    ["Café lamp", "Tools", "1 gp, 5 sp"],
    ["Pie", "Food", "3cp"],
]
CSV = "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS)
PASTED = "Tools\nRope, silk ..... 1,500 gp\nCafé lamp - 1 gp, 5 sp\n\nFood:\nPie 3cp\n"


def ods(*sheets):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    tables = "".join(
        f'<table:table table:name="Sheet{number}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for number, rows in enumerate(sheets, 1)
    )
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f"<office:document-content {names}>{body}</office:document-content>")
    return file.getvalue()


@pytest.fixture
def read(run):
    """A file's items as the command gives them, with its warnings in `read.said`."""

    def reading(content, *flags, keys=("name", "price", "value")):
        Path("list").write_bytes(content if isinstance(content, bytes) else content.encode())
        result = run("prices", "list", *flags, "--format", "json", "-o", "-")
        assert result.code == 0, result.err
        reading.said = "\n".join(line for line in result.err.splitlines() if line.startswith("Warning"))
        return [tuple(item[key] for key in keys) for item in json.loads(result.out)["items"]]

    return reading


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.encode("utf-16"),
        CSV.replace("\n", "\r\n").encode("cp1252"),
        f"Our prices,,\n,,\n{CSV}\n,,\n",
        f"```csv\n{CSV}\n```",
        "\n".join(map(";".join, ROWS)),
        "\n".join("\t".join(row[::-1]) for row in ROWS),
        ',Name,Type,Price (cp)\n0,"Rope, silk",Tools,1.5E+05\n1,Café lamp,tools,150\n2,Pie,Food,3',
        "Group;Item;Price in gp\nTools;Rope, silk;1500\n;Café lamp;1,5\nFood;Pie;0,03",
        "Item;GP;SP;CP\nTools;;;\nRope, silk;1500;;\nCafé lamp;1;5;0\nFood;;;\nPie;-;-;3",
        "Tools;;\nName;Cost;Coin\nRope, silk;1500;gp\nCafé lamp;15;sp\n;;\nFood;;\nName;Cost;Coin\nPie;3;cp",
        "Tools;Cost;;Food;Cost\nRope, silk;1500 gold;;Pie;3 copper\nCafé lamp;15 sp;;;",
        "## Tools\n|Item|Cost|\n|-|-|\n|**Rope**, silk|1,500 gp|\n|Café lamp|15 sp|\n\n## Food\n- Pie: 3 cp",
        PASTED,
        "Tools\nRope, silk\n1,500 gp\nCafé lamp\n15 sp\nFood\nPie\n3 cp",
        json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]),
        '{"Tools": {"Rope, silk": "1500 gp", "Café lamp": "15 sp"}, "Food": {"Pie": "3 cp"}}',
        '{"groups": [{"name": "Tools", "items": [{"name": "Rope, silk", "cost": {"quantity": 1500, "unit": "gp"}},'
        '{"name": "Café lamp", "cost": {"gp": 1, "sp": 5}}]}, {"name": "Food", "items": [{"name": "Pie", "system":'
        '{"price": {"value": 0.03, "denomination": "gp"}}}]}]}',
        ods(ROWS),
    ],
    ids=lambda content: "",
)
def test_the_same_list_saved_in_each_way_reads_the_same(read, content):
    assert read(content, keys=("group", "name", "value")) == SAME
    assert not read.said or ("read as Windows-1252" in read.said and b"Caf\xe9" in content)


def test_standard_input_is_read(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PASTED.encode())))
    assert [item["value"] for item in run.data("prices", "-")["items"]] == [150_000, 150, 3]


def test_subheadings_are_not_goods_and_weights_stay_as_written(read):
    text = (
        "|Item|Cost|Weight|\n|-|-|-|\n|*Shot*|||\n|~ Stones|1 cp|1½ lb.|\n|Mirror|5 gp|1/2 lb.|\n|Moon|||\n|Hat|0 gp|-|"
    )
    assert read(text, keys=("name", "under", "weight", "value")) == [
        ("Stones", "Shot", "1½ lb.", 1),
        ("Mirror", "", "1/2 lb.", 500),
        ("Moon", "", "", None),
        ("Hat", "", "-", 0),
    ]
    assert "list, line 7: 'Hat' costs 0 gp" in read.said


def test_bare_numbers_take_the_coin_that_the_prose_or_a_row_of_units_gives(read):
    text = "> All prices are in gold pieces\n\n## Arms\n| | |\n|-|-|\n|Axe (_bulky_)|10|\n|Bow|20|"
    assert read(text) == [("Axe (bulky)", "10 gp", 1000), ("Bow", "20 gp", 2000)]
    assert read(text, "--unit", "sp")[0] == ("Axe (bulky)", "10 sp", 100)
    assert read("Item,Cost,Weight\n,sp,kg\nAxe,10,2") == [("Axe", "10 sp", 100)]
    assert read("Axe 10\nPole, 10 ft 3") == [("Axe", "10", 10), ("Pole, 10 ft", "3", 3)]


def test_a_list_in_one_coin_of_its_own_needs_no_option(read):
    text = "Item,Price\nHorn,10p\nSilvering,x10p\nMending,10%\nBed,1p/night\nOwl,varies"
    assert read(text, "--event", "all=+50%") == [
        ("Horn", "15p", 15),
        ("Silvering", "x10p", None),
        ("Mending", "10%", None),
        ("Bed", "2p/night", 2),
        ("Owl", "varies", None),
    ]
    assert "leaves 'Silvering' and 2 more as written" in read.said
    assert read("Gun\t$12.50\nHat\t$3", "--event", "all=+10%") == [("Gun", "$13.75", 1375), ("Hat", "$3.30", 330)]
    assert read("Hut;2,5\nBrot;1", "--event", "all=+50%") == [("Hut", "3,75", 375), ("Brot", "1,50", 150)]
    assert read("Coat,£1 2s 6d\nPie,3d") == [("Coat", "£1 2s 6d", 270), ("Pie", "3d", 3)]


def test_coins_of_unknown_worth_are_named_with_the_option_that_settles_them(read):
    text = "Sword 3 marks\nShield 2 marks\nCap 1 mark 5 bits\nAle 2 bits"
    assert [value for *_, value in read(text)] == [3, 2, None, None]
    assert "line 3: '1 mark 5 bits' and 1 more" in read.said
    assert "--coins" in read.said
    assert [value for *_, value in read(text, "--coins", "mark=8,bit=1")] == [24, 16, 13, 2]
    assert not read.said


@pytest.mark.parametrize(
    ("text", "values", "said"),
    [
        ("Item;Cost\nShip;1.500 gp", [150_000], "line 2: read 1.500 as 1500. If that is wrong, write it 1.5."),
        ("Item;Cost\nAle;2,5 gp\nHat;1,250 gp", [250, 125], "line 3: read 1,250 as 1.25"),
        (
            "Item,Cost\nPlate,1,500 gp\nRope, silk,2 gp\nA,1 cp",
            [150_000, 200, 1],
            "line 2: read '1,500 gp' as one cell",
        ),
        ("Item,Cost\nAxe,5 sp\nBow,7", [50, 70], "line 3: '7' names no coin, so bare numbers count as sp"),
        ("Item,Cost\nPin,0.5 cp", [1], "part of the smallest coin"),
        ("Item,Cost\nAxe,1 gp\n,2 gp", [100, 200], "line 3: this row has no name"),
        ("Item,Cost\nAxe,1 gp\nTotal,1 gp", [100, 100], "line 3: 'Total' prints like any goods"),
        ("Tavara,Hinta\nKirves,5\nJousi,7", [5, 7], "took column 2 for the prices"),
        ("Axe 1 gp\nBow 2 gp\nAsk at the back door for anything else.", [100, 200], "line 3: passed over"),
        (
            "|Item|Cost|\n|-|-|\n|Jug|1 sp|\n\n# Sizes\n|Thing|Holds|\n|-|-|\n|Jug|1 gallon|",
            [10],
            "passed over 'Sizes'",
        ),
        (ods([["Item", "Price (cp)"], ["Jug", 5]], [["Rarity", "Weight"], ["C", 0.9]]), [5], "sheet Sheet2, line 2"),
    ],
    ids=lambda content: "",
)
def test_nothing_is_guessed_or_left_out_in_silence(read, text, values, said):
    assert [value for *_, value in read(text)] == values
    assert said in read.said


def test_pasted_lines_give_up_their_names_prices_and_weights(read):
    text = """Item Cost Weight
Longsword 15 gp 1d8 slashing 3 lb.
Arrows, 20 (1 gp)
Gem worth 50 gp — 60 gp
Torch 1 cp, Candle 2 cp
A name that the page has
wrapped round 3 gp
Horse varies
Guide 2-5 gp
"""
    assert read(text, keys=("name", "value", "weight", "details")) == [
        ("Longsword", 1500, "3 lb.", {"Notes": "1d8 slashing"}),
        ("Arrows, 20", 100, "", {}),
        ("Gem worth 50 gp", 6000, "", {}),
        ("Torch", 1, "", {}),
        ("Candle", 2, "", {}),
        ("A name that the page has wrapped round", 300, "", {}),
        ("Horse", None, "", {}),
        ("Guide", None, "", {}),
    ]


def test_commas_in_typed_lines_do_not_make_columns(read):
    assert read("Plate 1,500 gp\nShip 10,000 gp", keys=("name", "value")) == [("Plate", 150_000), ("Ship", 1_000_000)]
    assert read("Tent, small, 2 gp\nPie, 1 sp, 5 cp", keys=("name", "value")) == [("Tent, small", 200), ("Pie", 15)]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "it is empty"),
        (bytes(range(256)), "neither text nor a workbook"),
        (b"Item,Cost\n", "found no prices"),
        (b"d4,Weather\n1,Rain\n2,Sun\n3,Fog\n4,Snow", "found no prices"),
        (b'[{"name": "Axe",\n"price": }]', "line 2: the JSON is broken"),
        (b"[" * 100_000, "nests over 40 deep"),
        (b'[{"name": "Axe", "price": ' + b"9" * 5000 + b"}]", "a number too long"),
        (b"Axe,1 gp\n" * 150_001, "over 150,000 rows"),
    ],
    ids=lambda content: "",
)
def test_a_file_that_will_not_do_gets_one_clear_line(run, content, said):
    Path("list").write_bytes(content)
    message = run.refusal("prices", "list")
    assert said in message
    assert message.count("\n") == 1
