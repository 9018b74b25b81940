"""Files in every format, with a word planted in each kind of hiding place that the format has."""

import io
import json
import re
from xml.sax.saxutils import escape

import docx
import openpyxl
import pikepdf
import xlwt
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_COLOR_INDEX
from docx.shared import RGBColor
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from PIL import Image, ImageDraw

from workbooks import zipped

SECRET, UNSEEN = "Xyzzy", "Plugh"  # for the GM's copy only; and for neither
OPEN = "Lantern"

# What may stand within a line or a cell. S is the secret word, and U the unseen one.
INLINE = {
    "spoiler": "||S||",
    "spaced spoiler": "|| S ||",
    "escaped spoiler": r"\|\|S\|\|",
    "forum spoiler": "[spoiler]S[/spoiler]",
    "reddit spoiler": ">!S!<",
    "secret span": '<span class="secret">S</span>',
    "secret section": '<section class="secret" id="a"><p>S</p></section>',
    "pandoc span": "[S]{.secret}",
    "labelled aside": "(GM note: S (truly))",
    "our own marks": "⟦secret: S⟧",
    "html comment": "<!-- U -->",
    "obsidian comment": "%%U%%",
    "undisplayed": '<span style="color: red; display: none"><span>U</span> U</span>',
    "hidden attribute": "<i hidden>U</i>",
    "alias": "[[U|again]]",
    "link": "[again](notes/U.md)",
}
# What may stand round whole lines, which are given as {}.
BLOCKS = {
    "callout": lambda lines: "> [!secret]- GM only\n" + quoted(lines),
    "gm callout": lambda lines: "> [!GM|wide] Aside\n" + quoted(lines),
    "dm callout with a comment": lambda lines: "> [!dm]\n%% x\ny %%\n" + quoted(lines),
    "nested callout": lambda lines: "> [!note] Open\n> Words.\n>\n> > [!spoiler]+\n" + quoted(quoted(lines)),
    "container": lambda lines: f"::: secret\n{lines}\n:::",
    "nested container": lambda lines: f":::: {{.gm}}\n::: note\nWords.\n:::\n\n{lines}\n::::",
    "unclosed container": lambda lines: f"::: spoiler\n{lines}",
    "admonition": lambda lines: f"```ad-secret\n{lines}\n```",
    "homebrewery": lambda lines: f"{{{{secret,wide\n{lines}\n}}}}",
    "section": lambda lines: f'<section class="secret">\n\n{lines}\n\n</section>',
    "details": lambda lines: f"<details>\n\n{lines}\n\n</details>",
    "heading": lambda lines: f"## GM’s Notes\n\n{lines}",
    "heading with more": lambda lines: f"## 4. GM Notes: Session 3 {{#gm}}\n\n{lines}",
    "open toggle": lambda lines: f"<details open><summary>GM notes</summary>\n\n{lines}\n\n</details>",
    "saved callout": lambda lines: f'<div class="callout" data-callout="secret">\n\n{lines}\n\n</div>',
    "long spoiler": lambda lines: f"||\n{lines}\n||" if "|" not in lines else f"::: dm\n{lines}\n:::",
}
UNSEEN_BLOCKS = {
    "html comment": lambda lines: f"<!--\n\n{lines}\n\n-->",
    "obsidian comment": lambda lines: f"%%\n{lines}\n%%",
    "unclosed html comment": lambda lines: f"<!--\n{lines}",
    "unclosed obsidian comment": lambda lines: f"%%\n{lines}",
    "undisplayed": lambda lines: f"<div style='display:none'>\n\n{lines}\n\n</div>",
    "styled away within": lambda lines: f"<style>.x p {{display: none}}</style>\n<div class=x>\n\n{lines}\n\n</div>",
    "styled away": lambda lines: f"<style>.x {{display: none}}</style>\n<div class=x>\n\n{lines}\n\n</div>",
}


def quoted(lines):
    return "\n".join(f"> {line}" for line in lines.split("\n"))


def planted(form):
    return re.sub(r"\b[SU]\b", lambda word: SECRET if word[0] == "S" else UNSEEN, form)


def edited(grid, at, change):
    """`at` is the column that holds words."""
    return [
        [change(cell) if (row, column) == (2, at) else cell for column, cell in enumerate(cells)]
        for row, cells in enumerate(grid)
    ]


def with_column(grid, heading, word=SECRET):
    return [[*row, word if number else heading] for number, row in enumerate(grid)]


def markdown(grid):
    return "\n".join(
        [f"| {' | '.join(grid[0])} |", "|---" * len(grid[0]) + "|", *(f"| {' | '.join(r)} |" for r in grid[1:])]
    )


def csv(grid, separator=","):
    return "\n".join(separator.join('"' + cell.replace('"', '""') + '"' for cell in row) for row in grid)


def html(grid, row_says="", words=escape):
    rows = (
        f"<tr {row_says * (at == 2)}>" + "".join(f"<td>{words(cell)}" for cell in row) for at, row in enumerate(grid)
    )
    return f"<table>{''.join(rows)}</table>"


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(grid, change=lambda sheet: None, hidden=None, state="hidden"):
    book = openpyxl.Workbook()
    book.properties.description = UNSEEN
    for sheet, rows in [(book.active, grid), *([(book.create_sheet(SECRET), hidden)] if hidden else [])]:
        for row in rows:
            sheet.append(row)
        sheet.sheet_state = "visible" if rows is grid else state
    change(book.active)
    return saved(book)


def xls(grid, change=lambda sheet: None, hidden=None):
    book = xlwt.Workbook()
    for name, rows in [("Sheet1", grid), *([(SECRET, hidden)] if hidden else [])]:
        sheet = book.add_sheet(name)
        sheet.visibility = rows is hidden
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell)
    change(book.get_sheet(0))
    return saved(book)


def ods(grid, row_says="", columns="", in_cell="", hidden=None):
    def table(name, rows, style):
        def row(at, cells):
            inside = "".join(
                f"<table:table-cell>{in_cell}<text:p>{escape(c)}</text:p></table:table-cell>" for c in cells
            )
            return f"<table:table-row {row_says * (at == 2)}>{inside}</table:table-row>"

        body = "".join(row(at, cells) for at, cells in enumerate(rows))
        return f'<table:table table:name="{name}" table:style-name="{style}">{columns}{body}</table:table>'

    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text", "style")
    )
    styles = '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>'
    tables = table("Sheet1", grid, "on") + (table(SECRET, hidden, "off") if hidden else "")
    content = f"<office:document-content {spaces}>{styles}<office:body><office:spreadsheet>{tables}"
    content += "</office:spreadsheet></office:body></office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def word(grid, at, change):
    document = docx.Document()
    document.core_properties.comments = UNSEEN
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER)
    document.styles.add_style("Unprinted", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    table = document.add_table(len(grid), len(grid[0]))
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            table.cell(row, column).text = cell
    change(document, table.cell(2, at).paragraphs[0])
    return saved(document)


def _deleted(document, paragraph):
    run = paragraph.add_run(UNSEEN)._r
    run.addprevious(deletion := run.makeelement(run.tag[:-1] + "del"))
    deletion.append(run)


def _whiten_beside_a_rule(sheet, cell):
    sheet[cell].font = Font(color="FFFFFFFF")
    sheet.conditional_formatting.add("A4", CellIsRule("equal", ["3"], fill=PatternFill("solid", bgColor="FF0000")))


def _ink(font, colour, highlight):
    font.color.rgb, font.highlight_color = RGBColor.from_string(colour), highlight and WD_COLOR_INDEX(highlight)


def grid_files(grid, at):
    """Each file's name and contents. Its third row, and its column `at`, are what is hidden or marked."""
    row = edited(grid, at, lambda cell: SECRET)
    other = [
        [SECRET if (n and column == at) else cell for column, cell in enumerate(cells)] for n, cells in enumerate(grid)
    ]
    gone = [[cell.replace(SECRET, UNSEEN) for cell in cells] for cells in other]
    last, letter = len(grid[0]), "ABCDEFGHIJ"[len(grid[0])]
    for name, form in INLINE.items():
        inline = edited(grid, at, lambda cell, form=form: f"{cell} {planted(form)}")
        yield f"{name}.md", markdown(inline)
        yield f"{name}.csv", csv(inline)
        yield f"{name}.xlsx", lambda inline=inline: xlsx(inline)
        if "<" in form:
            yield f"{name}.html", html(inline, words=str)
    for name, block in BLOCKS.items():
        yield f"{name} round a table.md", f"{markdown(grid)}\n\n{block(markdown(other))}\n"
    for name, block in UNSEEN_BLOCKS.items():
        yield f"{name} round a table.md", f"{markdown(grid)}\n\n{block(markdown(gone))}\n"
    for name, front in (("yaml", "---\ntrue name: U\nname: U\n---"), ("toml", '+++\nname = "U"\n+++')):
        yield f"{name} front matter.md", f"{planted(front)}\n{markdown(grid)}"
    for heading in ("GM notes", "Secret", "DM’s Notes", "gm_notes", "Notes (GM only)", "GM Notes 2 (private)"):
        noted = with_column(grid, heading)
        yield f"column {heading}.md", markdown(noted)
        yield f"column {heading}.csv", csv(noted, ";")
        yield f"column {heading}.txt", "\n".join(map("\t".join, noted))
        yield f"column {heading}.html", html(noted)
        yield f"column {heading}.xlsx", lambda noted=noted: xlsx(noted)
        yield f"column {heading}.docx", lambda noted=noted: word(noted, at, lambda *_: None)
    yield "column in a list.md", "- " + markdown(with_column(grid, "Secret")).replace("\n", "\n  ")
    yield "column after a label.md", "Finds: " + markdown(with_column(grid, "Secret"))
    yield "note with a comma.csv", "\n".join(map(",".join, with_column(grid, "Secret", f"So,{SECRET}")))
    yield (
        "ticked row.csv",
        csv([[*cells, "Secret" if not n else "yes" if n == 2 else "no"] for n, cells in enumerate(row)]),
    )
    for name, flags in {"odd": ["no", "yes (ask)", "N/A"], "boxed": ["☐", "☑", "☐"]}.items():
        marks = ["Secret", *flags, *flags[:1] * len(row)]
        yield f"{name} row.csv", csv([[*cells, mark] for cells, mark in zip(row, marks, strict=False)])
    yield "secret row.html", html(row, 'class="secret"')
    yield "undisplayed row.html", html([*grid[:2], gone[2], *grid[2:]], 'style="display:none"')
    cell, noted = f"{'ABCDEFGH'[at]}3", with_column(grid, "Truth")
    yield "hidden row.xlsx", lambda: xlsx(row, lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True))
    yield "flat row.xlsx", lambda: xlsx(row, lambda sheet: setattr(sheet.row_dimensions[3], "height", 0.5))
    yield (
        "hidden column.xlsx",
        lambda: xlsx(noted, lambda sheet: sheet.column_dimensions.group(letter, "K", hidden=True)),
    )
    yield "hidden sheet.xlsx", lambda: xlsx(grid, hidden=other)
    yield "very hidden sheet.xlsx", lambda: xlsx(grid, hidden=other, state="veryHidden")
    yield "white ink.xlsx", lambda: xlsx(row, lambda sheet: setattr(sheet[cell], "font", Font(color="FFFFFFFF")))
    yield "white ink beside a rule.xlsx", lambda: xlsx(row, lambda sheet: _whiten_beside_a_rule(sheet, cell))
    yield "empty format.xlsx", lambda: xlsx(row, lambda sheet: setattr(sheet[cell], "number_format", ";;;"))
    yield "comment.xlsx", lambda: xlsx(grid, lambda sheet: setattr(sheet[cell], "comment", Comment(UNSEEN, UNSEEN)))
    yield "hidden row.xls", lambda: xls(row, lambda sheet: setattr(sheet.row(2), "hidden", True))
    yield "hidden column.xls", lambda: xls(noted, lambda sheet: setattr(sheet.col(last), "hidden", True))
    yield "hidden sheet.xls", lambda: xls(grid, hidden=other)
    yield "hidden row.ods", ods(row, 'table:visibility="collapse"')
    yield "filtered row.ods", ods(row, 'table:visibility="filter"')
    columns = (
        f'<table:table-column table:number-columns-repeated="{last}"/><table:table-column table:visibility="collapse"/>'
    )
    yield "hidden column.ods", ods(noted, columns=columns)
    yield "hidden sheet.ods", ods(grid, hidden=other)
    yield "comment.ods", ods(grid, in_cell=f"<office:annotation><text:p>{UNSEEN}</text:p></office:annotation>")
    yield "hidden text.docx", lambda: word(grid, at, lambda _, p: setattr(p.add_run(UNSEEN).font, "hidden", True))
    yield "white text.docx", lambda: word(grid, at, lambda _, p: _ink(p.add_run(f" {SECRET}").font, "FFFFFF", None))
    yield "blacked out.docx", lambda: word(grid, at, lambda _, p: _ink(p.add_run(f" {SECRET}").font, "000000", 1))
    yield "hidden style.docx", lambda: word(grid, at, lambda _, p: p.add_run(UNSEEN, "Unprinted"))
    yield "secret style.docx", lambda: word(grid, at, lambda _, p: p.add_run(f" {SECRET}", "Secret"))
    yield "deleted.docx", lambda: word(grid, at, _deleted)


def list_files(lines):
    """Of a plain list, or of prose."""
    text, hidden = "\n".join(lines), re.sub("[A-Z][a-z]+", SECRET, "\n".join(lines))
    for name, form in INLINE.items():
        yield (
            f"{name}.txt",
            "\n".join(
                re.sub("[A-Z][a-z]+", lambda w, form=form: f"{w[0]} {planted(form)}", line, count=at == 1)
                if at == 1
                else line
                for at, line in enumerate(lines)
            ),
        )
    for name, block in BLOCKS.items():
        yield f"{name}.md", f"{text}\n\n{block(hidden)}\n"
    for name, block in UNSEEN_BLOCKS.items():
        yield f"{name}.md", f"{text}\n\n{block(hidden.replace(SECRET, UNSEEN))}\n"
    yield "lazy callout.md", f"{text}\n> [!secret]\n> Really\n{SECRET} 9 gp\n"
    yield "front matter.md", f"---\n- {UNSEEN}: 1\n...\n{text}"
    yield "brew's metadata.md", f"```metadata\ndescription: {UNSEEN}\n```\n\n```css\n.{UNSEEN} {{}}\n```\n\n{text}"
    yield "reference comment.md", f"{text}\n\n[//]: # ({UNSEEN})\n"


def generator_files():
    """Of the programs whose tables are read."""
    for name, form in INLINE.items():
        if "[" in form:
            continue  # brackets are these programs' own
        results = [OPEN, f"Bell {planted(form)}"]
        yield f"{name} hex.txt", ";finds\n" + "\n".join(f"1,{result}" for result in results)
        yield f"{name} perchance.txt", "output\n" + "\n".join(f"  {result}" for result in results)
        yield f"{name} pad.txt", "Table: Finds\n" + "\n".join(results)
        yield f"{name} tracery.json", json.dumps({"origin": results})
        yield (
            f"{name} foundry.json",
            json.dumps({"name": "Finds", "results": [{"text": r, "weight": 1} for r in results]}),
        )
        yield (
            f"{name} 5etools.json",
            json.dumps(
                {
                    "table": [
                        {
                            "name": "Finds",
                            "colLabels": ["d2", "Find"],
                            "rows": [[n, r] for n, r in enumerate(results, 1)],
                        }
                    ]
                }
            ),
        )
        yield (
            f"{name} datasworn.yaml",
            "name: Finds\nrows:\n"
            + "".join(f"  - {{min: {n}, max: {n}, text: {json.dumps(r)}}}\n" for n, r in enumerate(results, 1)),
        )
        yield (
            f"{name} cards.js",
            "var deck = " + json.dumps([{"title": "Card", "contents": [f"text | {r}"]} for r in results]),
        )
        if "--" not in form:
            yield f"{name} roll20.txt", "\n".join(f"!import-table-item --Finds --{r} --1 --" for r in results)
    yield (
        "column 5etools.json",
        json.dumps({"table": [{"colLabels": ["d2", "Find", "Secret"], "rows": [[1, OPEN, SECRET], [2, "Bell", "x"]]}]}),
    )
    yield "section cards.json", json.dumps([{"title": OPEN, "contents": ["section | GM notes", f"text | {SECRET}"]}])
    yield "property cards.json", json.dumps([{"title": OPEN, "contents": [f"property | GM notes | {SECRET}"]}])


def _picture():
    ImageDraw.Draw(image := Image.new("L", (200, 100), 230)).text((110, 40), SECRET)
    return image


def pdf_files():
    """A page that says the open word, and the other where it cannot be seen."""

    def text(words=SECRET, x=100, y=300):
        return f"BT /F 14 Tf {x} {y} Td ({words}) Tj ET "

    def made(drawn, change=lambda pdf, page: None):
        pdf = pikepdf.new()
        page = pdf.add_blank_page(page_size=(396, 612))
        font = pikepdf.Dictionary(Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Helvetica)
        fonts = pikepdf.Dictionary(F=font)
        off, on = (pdf.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name=SECRET)) for _ in range(2))
        on.Usage = {"/Print": {"/PrintState": pikepdf.Name.OFF}}
        pdf.Root.OCProperties = {"/OCGs": [off, on], "/D": {"/OFF": [off]}}
        form = {"Subtype": pikepdf.Name.Form, "Resources": {"/Font": fonts}}
        exif = Image.Exif()
        exif[0x010E] = SECRET
        Image.new("L", (20, 10), 200).save(jpeg := io.BytesIO(), "jpeg", exif=exif)
        image = {"Subtype": pikepdf.Name.Image, "BitsPerComponent": 8, "ColorSpace": pikepdf.Name.DeviceGray}
        # Its pixels spell the word, so that it can be found in a stream.
        pixels = _picture().tobytes()[:-200] + SECRET.encode().rjust(200, b"\xe6")
        things = {
            "/Form": pdf.make_stream(text().encode(), BBox=[0, 0, 396, 612], **form),
            "/Small": pdf.make_stream(text().encode(), BBox=[0, 0, 50, 50], **form),
            "/Layered": pdf.make_stream(text().encode(), BBox=[0, 0, 396, 612], OC=off, **form),
            "/Map": pdf.make_stream(pixels, Width=200, Height=100, **image),
            "/Photo": pdf.make_stream(jpeg.getvalue(), Width=20, Height=10, Filter=pikepdf.Name.DCTDecode, **image),
        }
        things["/Photo"].Metadata = pdf.make_stream(SECRET.encode())
        rule = {"/Type": pikepdf.Name.OCMD, "/OCGs": [off]}
        page.Resources = {
            "/Font": fonts,
            "/XObject": things,
            "/Properties": {"/Off": off, "/Screen": on, "/Rule": rule},
            "/ExtGState": {"/Clear": {"/ca": 0}},
        }
        page.Contents = pdf.make_stream((f"q {drawn} Q " + text(OPEN, 100, 500)).encode())
        change(pdf, page)
        return saved(pdf)

    def note(flags, kind="FreeText", **more):
        def add(pdf, page):
            look = pdf.make_stream(
                text(x=2, y=5).encode(), BBox=[0, 0, 99, 20], Subtype=pikepdf.Name.Form, Resources=page.Resources
            )
            about = {"Subtype": pikepdf.Name(f"/{kind}"), "F": flags, "Rect": [95, 295, 194, 315], "Contents": SECRET}
            page.Annots = [pdf.make_indirect(pikepdf.Dictionary(**about, **(more or {"AP": {"/N": look}})))]

        return add

    def box(key, *edges):
        return lambda pdf, page: page.obj.__setitem__(key, list(edges))

    cover, picture = "1 g 90 290 120 30 re f 0 g ", "q 200 0 0 100 100 250 cm /Map Do Q "
    spelt = " ".join(
        f"{100 + 4 * n} {letter + 200} {'l' if n else 'm'}" for n, letter in enumerate(SECRET.encode() * 4)
    )
    kinds = {
        "cropped": (text(y=20), box("/CropBox", 0, 100, 396, 612)),
        "trimmed": (text(y=20), box("/TrimBox", 0, 100, 396, 612)),
        "half a line cropped": (text(f"Plain words    {SECRET}"), box("/CropBox", 0, 0, 180, 612)),
        "off the page": (text(x=900),),
        "in a form off the page": ("1 0 0 1 900 0 cm /Form Do",),
        "outside a form": ("/Small Do",),
        "clipped": ("0 0 50 50 re W n " + text(),),
        "blacked out": (text() + "90 290 120 30 re f",),
        "written over": (text() + cover + text("Other words"),),
        "white": ("1 g " + text(),),
        "clear": ("/Clear gs " + text(),),
        "unpainted": ("3 Tr " + text(),),
        "tiny": (text().replace("14 Tf", "0.01 Tf"),),
        "hidden layer": (f"/OC /Off BDC {text()} EMC",),
        "hidden layer within a line": (f"BT /F 14 Tf 99 99 Td /OC /Off BDC ({SECRET}) Tj EMC (then) Tj ET",),
        "screen layer": (f"/OC /Screen BDC /Span BMC EMC {text()} EMC",),
        "rule of layers": (f"/OC /Rule BDC {picture} EMC",),
        "layered form": ("/Layered Do",),
        "description": (f"/Figure <</Alt ({SECRET})>> BDC 0 0 9 9 re f EMC % {SECRET}\n",),
        "unused resources": ("",),
        "picture cropped": (picture, box("/CropBox", 0, 0, 200, 612)),
        "picture clipped": ("100 250 100 100 re W n " + picture,),
        "picture fogged": (picture + "200 250 100 100 re f",),
        "picture covered": (picture + "1 g 90 240 220 120 re f",),
        "picture's exif": ("200 0 0 100 100 250 cm /Photo Do",),
        "drawing covered": (f"{spelt} S 1 g 90 240 220 120 re f",),
        "screen note": ("", note(0)),
        "hidden note": ("", note(6)),
        "sticky note": ("", note(4, "Text")),
        "box that does not print": (text(), note(0, "Square", IC=[0, 0, 0])),
        "redaction": (text(), note(0, "Redact", IC=[])),
    }
    for name, how in kinds.items():
        yield f"{name}.pdf", lambda how=how: made(*how)
