"""Whatever is in a table, a price list, prose or a picture, it is read or refused."""

import datetime
import io
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from PIL import Image

import handbill
import samples
from fuzzing import cases, holding, spoilt_bytes, spoilt_file, spoilt_text, survives
from handbill.inputs.decks.reading import read_decks
from handbill.inputs.formats.containers import Source
from handbill.inputs.formats.workbooks import number_formats
from handbill.inputs.monthly import read_monthly
from handbill.inputs.pictures import Room, read_picture
from handbill.inputs.prices import reading
from handbill.inputs.prices.sums import read_coinage, read_sum, worth
from handbill.inputs.tables.die import die_in, read_die
from handbill.inputs.tables.ranges import from_date, read_column, read_ranges, read_weight
from handbill.inputs.tables.reading import read_tables
from handbill.kit.dice.notation import with_dice_rolled
from handbill.kit.money import STANDARD
from handbill.sheets.table.amounts import is_amount
from making import desk
from workbooks import ods, xlsx, zipped


def picture(kind, mode="RGB"):
    file, turned = io.BytesIO(), Image.Exif()
    turned[0x0112] = 6
    Image.linear_gradient("L").resize((12, 8)).convert(mode).save(file, kind, exif=turned)
    return file.getvalue()


def ranges(typed):
    assert all(low <= high for low, high, *_ in read_ranges(typed) + from_date(typed))
    assert (read_weight(typed) or 0) >= 0
    read_column(["1", typed, "00"])


def dice(typed):
    with_dice_rolled(typed, SimpleNamespace(d=lambda sides: sides), partial(is_amount, ""))
    die_in(typed)
    die = read_die(typed)
    assert sum(die.ways.values()) == die.throws


def sums(typed):
    if (money := read_sum(typed)) and (value := worth(money, STANDARD)):
        assert worth(read_sum(STANDARD.spell(int(value) + 1)), STANDARD) == int(value) + 1


def coinages(typed):
    coinage = read_coinage(typed)
    assert coinage.spell(1234) and (coinage.rates or len(coinage.coins) == 1)


def tables(content):
    for table in read_tables(Source("mine.txt", content)).tables:
        assert table.rows and all(len(row.cells) == len(table.columns) for row in table.rows)
        assert table.warnings or sum(map(table.chance, table.rows)) == 1, "the odds are amiss, with no warning"


def price_lists(content):
    listed = reading.read(Source("mine.txt", content))
    assert listed.goods and all(listed.coinage.spell(each.value or 0) for each in listed.goods)


def decks(content):
    assert all(deck.rows for deck in read_decks(Source("mine.txt", content))[0])


def monthly(content):
    assert all(len(series.figures) == 12 for _, series in read_monthly(Source("mine.txt", content)).series)


def prose(content):
    with holding({"mine.md": content, "map.png": picture("PNG")}):
        assert desk().read("mine.md").gm.pieces


@pytest.mark.parametrize(
    ("read", "typed"),
    [(ranges, samples.RANGES), (dice, samples.DICE), (sums, samples.SUMS), (coinages, samples.COINAGES)],
)
def test_what_is_typed(read, typed, tmp_path):
    survives(read, cases(600, spoilt_text, typed), tmp_path, ValueError)


@pytest.mark.parametrize(
    ("read", "files", "count"),
    [
        (tables, samples.TABLES, 400),
        (price_lists, samples.PRICES, 200),
        (decks, samples.TABLES, 150),
        (monthly, samples.MONTHLY, 100),
        (prose, samples.PROSE, 100),
    ],
)
def test_text_files(read, files, count, tmp_path):
    for text in files:
        read(text.encode())
    survives(read, cases(count, spoilt_file, files), tmp_path)


def printed_prose(content):
    with holding({"mine.md": content, "tall.png": picture("PNG")}):
        try:
            assert handbill.make_text("mine.md", edition="gm", paper="a5", seed=1).pdf()
        except handbill.HandbillError as error:
            raise handbill.HandbillError(
                *(one._replace(where=one.where or "mine.md") for one in error.mistakes)
            ) from None


def test_prose_to_the_page(tmp_path):
    survives(printed_prose, cases(60, spoilt_file, samples.PROSE), tmp_path, seconds=15)  # some fill 50 pages


def spoilt_workbook(content, chance):
    if chance.random() < 0.2:
        return spoilt_bytes(content, chance)
    with ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    name = chance.choice([*members, *[list(members)[-1]] * 6])
    return zipped(members | {name: spoilt_text(members[name], chance)})


def test_workbooks(tmp_path):
    rows = [["d6", "Result"], [1, "Imp"], ["2-5", "Elk"], [6, 2.5]]
    books = [xlsx({"Woods": [*rows, [datetime.date(2024, 7, 8), "Owl"]]}), ods({"Woods": rows})]
    survives(tables, cases(150, spoilt_workbook, books), tmp_path)


def test_word_files(tmp_path):
    word = (Path(__file__).parent.parent / "inputs/own_files/cases/reading/word.docx").read_bytes()
    with ZipFile(io.BytesIO(word)) as archive:
        parts = ("[Content_Types].xml", "_rels/.rels", "word/document.xml")
        survives(tables, cases(60, spoilt_workbook, [zipped({name: archive.read(name) for name in parts})]), tmp_path)


def test_number_formats(tmp_path):
    def shown(code):
        for value in (0, -1.5, 1e300, 1e-300, "Elm", datetime.datetime(2024, 2, 5), datetime.timedelta(2)):
            assert isinstance(number_formats.shown(value, code), str)

    codes = ['#,##0.0#" gp";[Red](0%);"nil";@', "# ??/16", "0.0E+00", "[<10]0,;[$€-407]0", "ddd d mmm yy [h]:mm AM/PM"]
    survives(shown, cases(300, spoilt_text, codes), tmp_path)


def test_pictures(tmp_path):
    files = [picture(kind) for kind in ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP")]
    files += [picture("PNG", "P"), picture("PNG", "I;16"), picture("JPEG", "CMYK"), picture("TIFF", "F")]
    survives(
        lambda content: read_picture("mine", content, Room(2, 2)), cases(200, spoilt_bytes, files), tmp_path, ValueError
    )
