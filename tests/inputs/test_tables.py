"""Each way that a GM keeps a table, read through the real command."""

import datetime
import io
import json
import sys
from pathlib import Path

import pytest

from workbooks import ods, xlsx, zipped


@pytest.fixture
def read(run):
    """The tables in a file with a suffix that says nothing, and the warnings."""

    def reading(content, *flags):
        Path("mine.dat").write_bytes(content.encode() if isinstance(content, str) else content)
        result = run("table", "mine.dat", *flags, "--format", "json", "-o", "-")
        assert result.code == 0, result.err
        warnings = [line for line in result.err.splitlines() if line.startswith("Warning")]
        return json.loads(result.out)["tables"], "\n".join(warnings)

    return reading


def brief(table):
    rows = (f"{row['low']}..{row['high']} {'|'.join(row['cells'])}" for row in table["rows"])
    return f"{table['die']}: {'; '.join(rows)}"


GRID = [["d6", "Result"], ["1-3", "Café rats"], [4, "Ogre’s den"], ["5-6", "Fog"]]
CSV = "d6,Result\n1-3,Café rats\n4,Ogre’s den\n5-6,Fog\n"
SAME = "d6: 1..3 Café rats; 4..4 Ogre’s den; 5..6 Fog"
RESULTS = [([1, 3], "Café rats"), ([4, 4], "Ogre’s den"), ([5, 6], "Fog")]
SAVED = {
    "commas": CSV,
    "semicolons": CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "bars": CSV.replace(",", "|"),
    "padded": CSV.replace(",", ", "),
    "quoted": "".join(f'"{a}","{b}"\n' for a, b in GRID),
    "separator line": "sep=;\n" + CSV.replace(",", ";"),
    "fenced": f"```csv\n{CSV}```\n",
    "bom": CSV.encode("utf-8-sig"),
    "utf-16": CSV.replace(",", "\t").encode("utf-16"),
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CSV.replace("\n", "\r"),
    "title and empty rows": "Cellars,\n,\n" + CSV.replace("\n", "\n,\n"),
    "no header": CSV.partition("\n")[2],
    "two headers": "Mine,Things\n" + CSV,
    "header repeated": CSV.replace("5-6", "d6,Result\n5-6"),
    "rolls last": "".join(f"{b},{a}\n" for a, b in GRID),
    "min and max": "Min,Max,Result\n1,3,Café rats\n4,4,Ogre’s den\n5,6,Fog",
    "side by side": "d6,Result,d6,Result\n1-3,Café rats,5-6,Fog\n4,Ogre’s den,,",
    "a line a face": "1,Café rats\n2,Café rats\n3,Café rats\n4,Ogre’s den\n5,Fog\n6,Fog",
    "a line a face, unnumbered": "Café rats\nCafé rats\nCafé rats\nOgre’s den\nFog\nFog",
    "weights": "Result,Weight\nCafé rats,3\nOgre’s den,1\nFog,2",
    "xlsx": xlsx({"Sheet1": GRID}),
    "xlsx, set in": xlsx({"Sheet1": [[], ["", "Cellars"], [], *(["", *row] for row in GRID)]}),
    "ods": ods({"Sheet1": GRID}),
    "markdown": "Prose.\n\n| d6 | Result |\n|:-:|--|\n| 1-3 | Café rats |\n| 4 | Ogre’s den |\n| 5-6 | Fog |\n^cellar",
    "markdown, header below": "| | |\n|-|-|\n|**d6**|**Result**|\n|**1-3**|Café rats|\n|4|Ogre’s den|\n|5-6|Fog|\n|||",
    "homebrewery": "{{wide\n##### Cellars\n| d6 | Result |\n|:-:|:-|\n|1-3|Café rats|\n|4|Ogre’s den|\n|5-6|Fog|\n}}",
    "pasted": "1–3. Café rats\n4. Ogre’s den\n5–6. Fog",
    "pasted tight": "1-3Café rats\n4Ogre’s den\n5-6Fog",
    "pasted spaced": "01 - 03 Café rats\n\n04 Ogre’s den\n\n05 - 06 Fog",
    "pasted, rolls apart": "d6\nResult\n1-3\nCafé\nrats\n4\nOgre’s den\n5 or 6\nFog",
    "pasted, rolls last": "Café rats 1-3\nOgre’s den 4\nFog 5-6",
    "foundry 9": json.dumps({"results": [{"type": 0, "text": t, "weight": 9, "range": r} for r, t in RESULTS[::-1]]}),
    "foundry 13": json.dumps(
        {"formula": "1d6", "results": [{"name": "", "description": f"<p>{t}</p>", "range": r} for r, t in RESULTS]}
    ),
    "hex describe": "# mine\n;cellars\n3,Café rats\n1,Ogre’s den\n2,Fog\n",
    "roll20": "!import-table --C --show\n"
    + "".join(f"!import-table-item --C --{t} --{r[1] - r[0] + 1} --\n" for r, t in RESULTS),
}


@pytest.mark.parametrize("way", SAVED)
def test_one_table_reads_the_same_however_it_was_saved(read, way):
    tables, warnings = read(SAVED[way])
    assert list(map(brief, tables)) == [SAME]
    assert "read as Windows-1252" in warnings if way == "windows" else not warnings


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CSV.encode())))
    assert brief(run.data("table", "-")["tables"][0]) == SAME


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("01-05,a\n06-95,b\n96-00,c", "d100: 1..5 a; 6..95 b; 96..100 c"),
        ("01-99,a\n00,b", "d100: 1..99 a; 100..100 b"),
        ("00-49,a\n50-99,b", "d100: 0..49 a; 50..99 b"),
        ("1-8,a\n9,b\n0,c", "d10: 1..8 a; 9..9 b; 10..10 c"),
        ("2-7,a\n8 or 9,b\n10-12,c", "2d6: 2..7 a; 8..9 b; 10..12 c"),
        ("3-10,a\n11-18,b", "3d6: 3..10 a; 11..18 b"),
        ("11-36,a\n41-66,b", "d66: 11..36 a; 41..66 b"),
        ("d66,Result\n1-33,a\n34-66,b", "d66: 1..33 a; 34..66 b"),
        ("2d6,Result\n6-,a\n7-9,b\n10+,c", "2d6: 2..6 a; 7..9 b; 10..12 c"),
        ("1 or less a\n2-7 b\n8+ c", "d8: 1..1 a; 2..7 b; 8..8 c"),
        ("d6-4,Result\n-3--1,a\n0,b\n+1 to +2,c", "d6-4: -3..-1 a; 0..0 b; 1..2 c"),
        ('d4,Result\n"1, 4",a\n2-3,b', "d4: 1..1 a; 2..3 b; 4..4 a"),
        ("|dice: 1d6;1d6|R|\n|-|-|\n|1;1-6|[a](x)|\n|2-6;1-6|[[N|b]]|", "d66: 11..16 a; 21..66 b"),
        ("Result;Chance\na;12,5%\nb;37,5%\nc;50%", "d8: 1..1 a; 2..4 b; 5..8 c"),
        ("Result,Chance\na,0.25\nb,0.75", "d100: 1..25 a; 26..100 b"),
        ("a (70%)\nb (30%)", "d100: 1..70 a; 71..100 b"),
        ("1-2|a ### more\n3-4|b", "d4: 1..2 a|more; 3..4 b|"),
        ('d4,Result\n1,Dwarf, hill\n2-3,"Elf\n4,c', 'd4: 1..1 Dwarf, hill; 2..3 "Elf; 4..4 c'),
        ("d2,Foe,HD\n1,a,1\n2,b,2", "d2: 1..1 a|1; 2..2 b|2"),
        ("d4,A,B\n1,a,x\n2,b,y\n3,b,y\n4,c,z", "d4: 1..1 a|x; 2..2 b|y; 3..3 b|y; 4..4 c|z"),
        ("Name,No.\na,2-8\nb,1-6", "d2: 1..1 a|2-8; 2..2 b|1-6"),
        ("d4   Name   Job\n1    Al Li  Cook\n2-4  Bo     Spy", "d4: 1..1 Al Li|Cook; 2..4 Bo|Spy"),
        ("Dwarf, hill\nElf, high", "d2: 1..1 Dwarf, hill; 2..2 Elf, high"),
        ("2 rats\n3 bats\nA troll\n1d4 elk", "d4: 1..1 2 rats; 2..2 3 bats; 3..3 A troll; 4..4 1d4 elk"),
        ("1 - 3 rats\n2 - 4 bats", "d2: 1..1 3 rats; 2..2 4 bats"),
        ("1 - 3 rats\n4 - 6 bats", "d6: 1..3 rats; 4..6 bats"),
        ("1 Rat 3 Elk\n2 Bat 4 Owl", "d4: 1..1 Rat; 2..2 Bat; 3..3 Elk; 4..4 Owl"),
        ("1. a 2. b 3. c", "d3: 1..1 a; 2..2 b; 3..3 c"),
        ("## T\n\n1. a\n1. b", "d2: 1..1 a; 2..2 b"),
        ("1\tsel\xadf\n2\t<b>&amp;".encode(), "d2: 1..1 self; 2..2 <b>&amp;"),
        (
            "1. Wolves circle us, keeping at least\n30 feet off.\n2. A bear fights for no more than\n3 rounds.",
            "d2: 1..1 Wolves circle us, keeping at least 30 feet off.; 2..2 A bear fights for no more than 3 rounds.",
        ),
        (
            "d2 Rumours\nThe mayor is secretly in league with\nOld Tom.\nThe well is dry.",
            "d2: 1..1 The mayor is secretly in league with Old Tom.; 2..2 The well is dry.",
        ),
    ],
)
def test_quirks(read, content, expected):
    tables, warnings = read(content)
    assert (list(map(brief, tables)), warnings) == ([expected], "")


@pytest.mark.parametrize(
    ("content", "expected", "said"),
    [
        ("d6 T\n1-4 a\n4-6 b", "d6: 1..4 a; 4..6 b", "lines 2 and 3: the ranges overlap: 4 appears twice"),
        ("d6,R\n1-2,a\n\n5-6,b", "d6: 1..2 a; 5..6 b", "lines 2 and 4: there is a gap: no row has 3-4"),
        ("d8,R\n1-2,a\n3-6,b", "d8: 1..2 a; 3..6 b", "line 3: there is a gap: no row has 7-8 on the d8"),
        ("d6,R\n1-2,a\n3-8,b", "d6: 1..2 a; 3..8 b", "line 3: the d6 disagrees with its rows"),
        ("d6 T\na\nb\nc", "d6: 1..2 a; 3..4 b; 5..6 c", "the d6 disagrees with its rows: 'T' has 3 rows"),
        ("R,Weight\na,4\nb,3", "d8: 1..4 a; 5..7 b; 8..8 Roll again", "a d8, with a “roll again” row for 8"),
        ("R,Weight\na,1\nb,0\nc,1", "d2: 1..1 a; 2..2 c", "line 3: 'b' has a weight of 0"),
        ("R,%\na,60\nb,30", "d3: 1..2 a; 3..3 b", "add up to 90, not 100"),
        ("3,a\n1,b", "d4: 1..3 a; 4..4 b", "give --numbers rolls"),
        ("2-10,a\n11-20,b", "2d10: 2..10 a; 11..20 b", "give --die"),
        ("Hue,Mood\nred,sad\ntan,mad", "d2: 1..1 red|sad; 2..2 tan|mad", "give --header no"),
        ("d4,R\n1-3,a\n4x,b", "d4: 1..3 a", "line 3: '4x' is not a roll, so its row is printed as a note"),
        ("d12,R\n03-Jan,a\n4/12/2024,b", "d12: 1..3 a; 4..12 b", "line 3: a spreadsheet turned a range into the date"),
        ("d100,R\n10-Jan,a\nNov-50,b\n51-00,c", "d100: 1..10 a; 11..50 b; 51..100 c", "Nov-50, which is read as 11-50"),
        (
            xlsx({"S": [["d6", "R"], [datetime.date(2024, 3, 1), "a"], [datetime.date(2024, 4, 6), "b"]]}),
            "d6: 1..3 a; 4..6 b",
            "line 2: a spreadsheet turned a range into the date 1-Mar",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_amiss_is_named_and_left_as_it_is(read, content, expected, said):
    tables, warnings = read(content)
    assert list(map(brief, tables)) == [expected]
    assert said in warnings


@pytest.mark.parametrize(
    ("content", "flags", "expected"),
    [
        ("2-10,a\n11-20,b", ["--die", "1d8 + 1d12"], "d8+d12: 2..10 a; 11..20 b"),
        ("a\nb", ["--die", "d20"], "d20: 1..10 a; 11..20 b"),
        ("1,a\n2,b\n3,c", ["--numbers", "weights"], "d6: 1..1 a; 2..3 b; 4..6 c"),
        ("2,a\n1,b", ["--numbers", "rolls"], "d2: 2..2 a; 1..1 b"),
        ("Hue,Mood\nred,sad\ntan,mad", ["--header", "no"], "d3: 1..1 Hue|Mood; 2..2 red|sad; 3..3 tan|mad"),
        ("Beasts\na\nb", ["--header", "yes"], "d2: 1..1 a; 2..2 b"),
    ],
)
def test_an_option_settles_what_is_in_doubt(read, content, flags, expected):
    tables, warnings = read(content, *flags)
    assert (list(map(brief, tables)), warnings) == ([expected], "")


SKY, LOOT = [["d2", "Sky"], [1, "a"], [2, "b"]], [["d4", "Loot"], ["1-3", "c"], [4, "d"]]


@pytest.mark.parametrize(
    "content",
    [
        xlsx({"Sky": SKY, "Empty": [], "Loot": LOOT}),
        ods({"Sky": SKY, "Loot": LOOT}),
        "Sky\nd2,R\n1,a\n2,b\n\nLoot\nd4,R\n1-3,c\n4,d",
        "d2,Sky,,d4,Loot\n1,a,,1-3,c\n2,b,,4,d",
        "d2 Sky,d4 Loot,Result\n1,-,a\n2,-,b\n-,1-3,c\n-,4,d",
        "Sky,Loot\na,c\nb,c\n,c\n,d\n",
        "d2 Sky\n1 a\n2 b\nd4 Loot\n1-3 c\n4 d",
        "d2 Sky\na\nb\n\nd4 Loot\nc\nc\nc\nd",
        "# Sky\n\n|d2|R|\n|-|-|\n|1|a|\n|2|b|\n\n**Table: Loot**\n\n|d4|R|\n|-|-|\n|1-3|c|\n|4|d|",
        "# Sky\n\n|d2|R|\n|-|-|\n|1|a|\n|2|b|\n\n## Loot (d4)\n\n- c\n- c\n- c\n- d",
        ";Sky\n1,a\n1,b\n\n;Loot\n3,c\n1,d",
        '{"name":"Sky","results":["a","b"]}\n{"name":"Loot","results":[{"text":"c","weight":3},{"text":"d"}]}',
    ],
    ids=lambda value: str(value)[:24],
)
def test_several_tables_in_a_file(read, content):
    tables, _ = read(content)
    assert [f"{t['title']} {brief(t)}" for t in tables] == ["Sky d2: 1..1 a; 2..2 b", "Loot d4: 1..3 c; 4..4 d"]


def test_namesakes_take_their_parents_and_other_tables_are_passed_over(read):
    weather = "### Weather\n\n|d2|R|\n|-|-|\n|1|a|\n|2|b|\n\n"
    tables, warnings = read(f"## May\n{weather}## June\n{weather}|Level|Spells|\n|-|-|\n|1|few|\n|2|more|")
    assert [table["title"] for table in tables] == ["May: Weather", "June: Weather"]
    assert "line 17: this table has no column of rolls" in warnings


def test_virtual_tabletops_markup_is_cleaned(read):
    results = [
        {"range": [1, 1], "name": "Key", "description": "<p>For <b>D&amp;D</b></p><p>[[/r 1d4 # x]] uses</p>"},
        {"range": [2, 2], "text": "@UUID[Item.abc]{Rope} and @Compendium[a.b.Torch]"},
        {"range": [3, 3], "text": "Gems", "documentCollection": "RollTable"},
    ]
    tables, _ = read(json.dumps({"results": results}))
    assert brief(tables[0]) == "d3: 1..1 Key|For D&D 1d4 uses; 2..2 Rope and Torch|; 3..3 [Gems]|"
    tables, _ = read("!import-table-item --A-B --<%%91%%><%%91%%>1d6<%%93%%><%%93%%> gp --2 --http://x")
    assert (tables[0]["title"], brief(tables[0])) == ("A B", "d2: 1..2 1d6 gp")


FAR = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
REFUSED = {
    "it is empty": lambda: b" \n",
    "neither text nor a workbook": lambda: b"\x89PNG\r\n\x1a\n\0\0",
    "it is a PDF": lambda: b"%PDF-1.4",
    "found no roll table": lambda: b"d6,Result\n",
    "it is not a workbook": lambda: zipped({"ppt/presentation.xml": "<a/>"}),
    "cannot open it": lambda: xlsx({"S": GRID})[:-30],
    "over 20 MB": lambda: b"a" * 20_000_001,
    "unpacks to over 50 MB": lambda: xlsx({"S": GRID}, " " * 50_000_001),
    "more than 2,000,000 cells": lambda: xlsx({"S": GRID}, FAR),
    "spreads over": lambda: ods({"S": GRID}, repeated=10**9),
    "over 150,000 rows": lambda: b"1,a\n" * 150_002,
    "over 200 columns": lambda: b"1" + b",a" * 300,
    "over 100,000 characters": lambda: b"1 a\n2 " + b"b" * 100_001,
    "the JSON is broken": lambda: b'{"results": [',
    "nests over 40 deep": lambda: b"[" * 100_000,
    "is not a range": lambda: b'{"results": [{"text": "a", "range": [4, 1]}]}',
    "line 3: 'lots' is not a weight": lambda: b"R,Weight\na,1\nb,lots",
    "over 1,000,000 faces": lambda: b"R,Weight\na,1\nb,999999999",
}


@pytest.mark.parametrize("said", REFUSED)
def test_a_refusal_is_one_line_that_names_the_file(run, said):
    Path("mine.dat").write_bytes(REFUSED[said]())
    [line] = run.refusal("table", "mine.dat").splitlines()
    assert "mine.dat" in line
    assert said in line


@pytest.mark.parametrize(
    "order", ["rolled plain loot", "rolled plain bullets", "rolled bullets plain loot", "plain bullets"]
)
def test_titled_lists_among_numbered_tables_are_tables_of_their_own(read, order):
    texts = {
        "rolled": (
            "Forest",
            "Forest (d6)\n1-2 Wolves\n3-4 Bandits\n5-6 Owlbear",
            "d6: 1..2 Wolves; 3..4 Bandits; 5..6 Owlbear",
        ),
        "plain": ("Weather", "Weather\nSunny\nRain\nFog\nHail", "d4: 1..1 Sunny; 2..2 Rain; 3..3 Fog; 4..4 Hail"),
        "loot": ("Loot", "Loot (d4)\n1-3 Coin\n4 Key", "d4: 1..3 Coin; 4..4 Key"),
        "bullets": (
            "Talk",
            "Talk\n- A ghoul\n- 3 sheep lost\n- War\n- Tax",
            "d4: 1..1 A ghoul; 2..2 3 sheep lost; 3..3 War; 4..4 Tax",
        ),
    }
    chosen = [texts[name] for name in order.split()]
    tables, warnings = read("\n\n".join(text for _, text, _ in chosen))
    assert [(table["title"], brief(table)) for table in tables] == [(title, rows) for title, _, rows in chosen]
    assert not warnings


def test_a_blank_line_in_a_markdown_table_loses_no_row(read):
    text = "| d6 | Result |\n|---|---|\n| 1-3 | Café rats |\n\n| 4 | Ogre’s den |\n\n\n| 5-6 | Fog |\n"
    tables, _ = read(f"{text}\n{text}")
    assert list(map(brief, tables)) == [SAME, SAME]


@pytest.mark.parametrize("items", ["- Wolves\n- A tax\n- **Drought**\n", "1. Wolves\n\n2. A tax\n\n3. Drought\n"])
def test_a_list_among_markdown_tables_is_read_or_said_to_be_left_out(read, items):
    text = f"# Inn\n\n| d2 | Guest |\n|-|-|\n|1|Monk|\n|2|Spy|\n\n* * *\n\n## Rumours\n\n{items}"
    tables, warnings = read(text)
    assert len(tables) == 1
    assert warnings.endswith("line 12: this list is left out. To roll on it, add (d3) to its heading.")
    tables, warnings = read(text.replace("Rumours", "Rumours (d3)"))
    assert [len(table["rows"]) for table in tables] == [2, 3] and not warnings


@pytest.mark.parametrize(
    "content",
    [
        "d2,Find,Worth\n,,-\n1,Boot,2\n2,Bell,5",
        "- | d2 | Find | Worth |\n  |---|---|---|\n  | 1 | Boot | 2 |\n  | 2 | Bell | 5 |",
        "Loot: | d2 | Find | Worth |\n|---|---|---|\n| 1 | Boot | 2 |\n| 2 | Bell | 5 |",
    ],
)
def test_headings_stay_over_their_columns(run, content):
    Path("mine.txt").write_text(content)
    (table,) = run.data("table", "mine.txt")["tables"]
    assert (table["columns"], table["rows"][1]["cells"]) == (["Find", "Worth"], ["Bell", "5"])
