"""A workbook's cells read as its program shows them."""

import datetime
from pathlib import Path

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import hiding

FINDS = [["d2", "Find", "Worth"], [1, "Boot", "little"], [2, "Bell", "much"]]
SHOWN = [
    (0.25, "0%", "25%"),
    (0.125, "0.0%", "12.5%"),
    (1, "+0;-0;0", "+1"),
    (-2, "+0;-0;0", "-2"),
    (0, "+0;-0;\\n\\i\\l", "nil"),
    (-3, "0;(0)", "(3)"),
    (33.333, "0", "33"),
    (2.5, "0", "3"),
    (1.005, "0.00", "1.01"),
    (7, "000", "007"),
    (0.1 + 0.2, "General", "0.3"),
    (1500, '#,##0" gp"', "1,500 gp"),
    (1500, '0.0,"k"', "1.5k"),
    (12, "[$€-407] 0.00", "€ 12.00"),
    (5, '[<10]0" cp";0" sp"', "5 cp"),
    (1.5, "# ?/?", "1 1/2"),
    (0.25, '# ?/?" lb"', "1/4 lb"),
    (0.5, "?/8", "4/8"),
    (12345, "0.00E+00", "1.23E+04"),
    ("Elm", '@" wood"', "Elm wood"),
    (True, "General", "TRUE"),
    (datetime.datetime(2024, 2, 5), "m-d", "2-5"),
    (datetime.datetime(2024, 2, 5), "dddd d mmmm yyyy", "Monday 5 February 2024"),
    (datetime.time(13, 5), "h:mm AM/PM", "1:05 PM"),
]


def workbook(change):
    Path("finds.xlsx").write_bytes(hiding.xlsx(FINDS, change))
    return "finds.xlsx"


def cells(run, file):
    return [row["cells"] for row in run.data("table", file)["tables"][0]["rows"]]


@pytest.mark.parametrize(("value", "code", "shown"), SHOWN)
def test_a_number_format(run, value, code, shown):
    def change(sheet):
        sheet["C2"], sheet["C2"].number_format = value, code

    assert cells(run, workbook(change))[0] == ["Boot", shown]


def test_bold_and_italics_are_printed_and_come_back_from_the_recipe(run):
    def change(sheet):
        sheet["B2"].font = Font(bold=True)
        sheet["B3"] = CellRichText("A ", TextBlock(InlineFont(i=True), "cracked"), " bell")

    file = workbook(change)
    assert run("table", file, "-o", "gm.pdf").code == 0
    written = run.output("table", file, "--format", "md").decode()
    assert "**Boot**" in written and "A *cracked* bell" in written
    assert run("reprint", "gm.pdf", "-o", "-").out == Path("gm.pdf").read_bytes()


def test_an_error_and_an_unsaved_formula_are_named_by_their_cells(run):
    def change(sheet):
        sheet["C2"], sheet["C3"] = "#DIV/0!", "=A3*2"

    said = run("table", file := workbook(change)).err
    assert "finds.xlsx, cell C2: it shows the error #DIV/0!" in said
    assert "finds.xlsx, cell C3: its formula has no saved result" in said
    assert cells(run, file)[1] == ["Bell", ""]
