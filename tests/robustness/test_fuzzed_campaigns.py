"""Whatever is in a campaign file, a theme, a new sheet, a recipe or someone else's PDF, it is read or refused."""

import io
import json
from pathlib import Path

import pikepdf
import pytest

import handbill
import samples
from fuzzing import cases, holding, odd_values, share, spoilt_bytes, spoilt_file, survives
from handbill.campaign import reading
from handbill.campaign.keys import ENTRIES, Head
from handbill.handout import recipe
from handbill.inputs import toml_file
from handbill.layout.themes import FONT_KEYS
from handbill.sheets import catalog
from making import campaign, numbered
from reading import Printed


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return {"notes/new.md": b"# Notes\n\nWet.", "pages.pdf": Path(numbered(2)).read_bytes()}


def read_campaign(content, files):
    with holding(files):
        json.loads(reading.from_toml(toml_file.parse("campaign.toml", content)).recipe()[1])


def test_campaign_files(files, tmp_path):
    read_campaign(samples.CAMPAIGN.encode(), files)
    survives(lambda content: read_campaign(content, files), cases(150, spoilt_file, [samples.CAMPAIGN]), tmp_path)


def _with_odd_keys():
    head, first = {"format": "1", "seed": '"x"'}, {"sheet": '"locks"', "text": '"notes/new.md"', "pdf": '"pages.pdf"'}
    locks = {"sheet": '"locks"'}
    for value in odd_values():
        for key in [*(option.key for option in Head.declared()), "entry", "theme.accent", "theme.text"]:
            yield head | {key: value}, locks
        for kind, declared in ENTRIES.items():
            yield from ((head, {kind: first[kind], option.key: value}) for option in declared.declared())
        for sheet in catalog.every_sheet():
            yield from ((head, {"sheet": f'"{sheet.name}"', o.key: value}) for o in sheet.options.declared())


def test_every_key_with_the_wrong_kind_of_value(files, tmp_path):
    def written(head, entry):
        top, rest = ("".join(f"{key} = {value}\n" for key, value in table.items()) for table in (head, entry))
        return (top if "entry" in head else f"{top}[[entry]]\n{rest}").encode()

    chosen = (written(*pair) for pair in share(150, list(_with_odd_keys())))
    survives(lambda content: read_campaign(content, files), chosen, tmp_path)


def _with_odd_values(sample):
    lines = [line for line in sample.split("\n") if " = " in line]
    return [sample.replace(line, f"{line.split()[0]} = {value}").encode() for line in lines for value in odd_values()]


def test_themes(tmp_path):
    def read(content):
        with holding({"theme.toml": content}):
            handbill.roll("locks", seed="x", theme="theme.toml")

    odd = _with_odd_values(samples.THEME) + _with_odd_values(f"format = 1\n{next(iter(FONT_KEYS))} = 1")
    survives(read, [*share(40, odd), *cases(60, spoilt_file, [samples.THEME])], tmp_path)


def test_new_sheets(tmp_path):
    def read(content):
        (tmp_path / "omens.toml").write_bytes(content)
        handbill.make("omens", seed="x", layouts=tmp_path).json()

    (tmp_path / "omens-players.xml.j2").touch()
    odd = _with_odd_values(samples.NEW_SHEET)
    survives(read, [*share(40, odd), *cases(60, spoilt_file, [samples.NEW_SHEET])], tmp_path)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


_ODD_JSON = [None, 0, -1, 1.5, 1e999, 10**30, True, "", "x", "\0", "\ud800", "../x", [], [[]], [None], {}, {"a": {}}]
_KEYS = ["sheet", "campaign", "zine", "edition", "seed", "theme", "fonts", "tables", "tile", "title", "files", "fold"]


def spoilt_recipe(content, chance):
    made = json.loads(content)
    for _ in range(chance.choice((1, 1, 2))):
        holder, key = chance.choice(list(_places(made)))
        if chance.random() < 0.15:
            del holder[key]
        else:
            added = isinstance(holder, dict) and chance.random() < 0.2
            holder[chance.choice(_KEYS) if added else key] = json.loads(json.dumps(chance.choice(_ODD_JSON)))
    return json.dumps(made).encode()


def test_recipes(files, tmp_path):
    def read(content):
        with pikepdf.new() as pdf:
            pdf.attachments[recipe.NAME] = content
            pdf.save("gm.pdf")
        assert handbill.reprint("gm.pdf").files

    Path("mine.csv").write_text(samples.TABLES[0])
    file = campaign("pdf = 'pages.pdf'\npages = '1'", head="title = 'Salt'\ntheme.accent = 'red'\nparty = ['Ada']")
    pdfs = [handbill.make("table", files="mine.csv", seed="x", edition="gm", bleed="3mm").pdf()]
    pdfs += [handbill.make_packs(file, edition="gm").files["gm"], handbill.make_zine(file, edition="gm").files["zine"]]
    recipes = []
    for content in pdfs:
        with pikepdf.open(io.BytesIO(content)) as pdf:
            recipes.append(pdf.attachments[recipe.NAME].get_file().read_bytes())
    survives(read, cases(40, spoilt_recipe, recipes), tmp_path)


_BOXES = ["[0 0 0 0]", "[0 0 9 0]", "[396 612 0 0]", "[-50 -50 200 300]", "[900 900 999 999]", "[0 0 1]", "[/a 0 9 9]"]
_BOXES += [f"[0 0 {'9' * 15} 9]"]
_ODD_PDF = ["null", "0", "-90", "45", "450", "90.0", "0.0001", "75000", "9" * 18, "(x)", "/x", "[]", "<<>>", "[null 1]"]
_PAGE_KEYS = ["MediaBox", "CropBox", "TrimBox", "Rotate", "UserUnit", "Resources", "Contents", "Annots", "Group"]


def odd_pdf(content, chance):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        page, root = pdf.pages[0].obj, pdf.Root
        places = [(holder, key) for holder in (page, page, root.Pages) for key in _PAGE_KEYS]
        places += [(root, "AcroForm"), (root, "OCProperties"), (pdf.trailer, "Info"), (root.Pages, "Count")]
        for holder, key in chance.sample(places, chance.choice((1, 2, 3))):
            typed = chance.choice(_BOXES if "Box" in key and chance.random() < 0.8 else _ODD_PDF)
            if f"/{key}" in page and (holder is not page or typed == "null"):
                del page[f"/{key}"]
            if typed != "null":
                holder[f"/{key}"] = pikepdf.Object.parse(typed.encode())
        file = io.BytesIO()
        pdf.save(file, compress_streams=False)
    return file.getvalue()


@pytest.mark.parametrize("spoil", [spoilt_bytes, odd_pdf])
def test_other_peoples_pdfs(files, spoil, tmp_path):
    def read(content):
        with holding({"theirs.pdf": content}):
            made = handbill.make_zine("theirs.pdf", paper="letter").files["zine"]
        assert Printed(made).pages

    with pikepdf.open("pages.pdf") as pdf:
        pdf.save("plain.pdf", compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.all)
        pdf.save("packed.pdf", object_stream_mode=pikepdf.ObjectStreamMode.generate)
    pdfs = [Path(name).read_bytes() for name in ("pages.pdf", "plain.pdf", "packed.pdf")]
    survives(read, cases(60, spoil, pdfs), tmp_path)
