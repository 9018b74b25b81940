"""LibreOffice's ods, which keeps each cell's text as it was shown. A recipe keeps any workbook in this form."""

import io
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from handbill.inputs.formats.blocks import Cell, Row, Span, struck_out, styled_cell, tidy
from handbill.inputs.formats.workbooks.worksheet import MOST_CELLS, Merge, Worksheet, too_wide

_OASIS = "urn:oasis:names:tc:opendocument:xmlns"
_SPACES = {name: f"{_OASIS}:{name}:1.0" for name in ("office", "table", "text", "style")}
_SPACES["fo"] = f"{_OASIS}:xsl-fo-compatible:1.0"
_MIME = "application/vnd.oasis.opendocument.spreadsheet"

Style = Mapping[str, str]


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


def _styles(roots: Iterable[Element]) -> dict[str, Style]:
    """Each with what it inherits, which comes earlier in the file."""
    found: dict[str, Style] = {}
    for style in (style for root in roots for style in root.iterfind(".//style:style", _SPACES)):
        own = {name: value for part in style.iter() for name, value in _attributes(part).items()}
        found[own.get("name", "")] = {**found.get(own.get("parent-style-name", ""), {}), **own}
    return found


def _spans(element: Element, style: Style, styles: Mapping[str, Style]) -> Iterator[Span]:
    style = {**style, **styles.get(_attributes(element).get("style-name", ""), {})}
    bold, italic = style.get("font-weight") in ("bold", "600", "700", "800", "900"), style.get("font-style") == "italic"
    struck = style.get("text-line-through-style", "none") != "none"

    def styled(text: str) -> list[Span]:
        return struck_out([Span(text, bold, italic)]) if struck and text.strip() else [Span(text, bold, italic)]

    yield Span({"s": " ", "tab": " ", "line-break": "\n", "p": "\n"}.get(_local(element.tag), ""), bold, italic)
    yield from styled(element.text or "")
    for child in element:
        if _local(child.tag) != "annotation":
            yield from _spans(child, style, styles)
        yield from styled(child.tail or "")


def _repeats(attributes: Mapping[str, str], way: str) -> int:
    return max(1, int(attributes.get(f"number-{way}-repeated", 1)))


class _Reader:
    def __init__(self, name: str, table: Element, styles: Mapping[str, Style]) -> None:
        about = _attributes(table)
        hidden = styles.get(about.get("style-name", ""), {}).get("display") == "false"
        self.name, self.styles, self.sheet = name, styles, Worksheet(tidy(about.get("name", "")), hidden)
        self.column_styles: list[str] = []
        for column in map(_attributes, table.iterfind(".//table:table-column", _SPACES)):
            first, count = (
                len(self.column_styles) + 1,
                min(_repeats(column, "columns"), 16_384 - len(self.column_styles)),
            )
            self.column_styles += [column.get("default-cell-style-name", "")] * count
            if column.get("visibility", "visible") != "visible":
                self.sheet.hidden_columns.update(range(first, first + count))
        top = 1
        for row in table.iterfind(".//table:table-row", _SPACES):
            rows = range(top, top := top + _repeats(_attributes(row), "rows"))
            left = 1
            for cell in row:
                columns = range(left, left := left + _repeats(_attributes(cell), "columns"))
                # What a merged cell covers is not shown.
                if _local(cell.tag) == "table-cell":
                    self._put(cell, rows, columns, _attributes(row).get("visibility", "visible") != "visible")

    def _put(self, cell: Element, rows: range, columns: range, hidden: bool) -> None:
        about, sheet = _attributes(cell), self.sheet
        usual = self.column_styles[columns[0] - 1 : columns[0]] or [""]
        style = self.styles.get(about.get("style-name", usual[0]), {})
        paragraphs = cell.findall("text:p", _SPACES)
        words = styled_cell(span for paragraph in paragraphs for span in _spans(paragraph, style, self.styles))
        if not paragraphs:
            words = styled_cell([Span(about.get("value", ""))])
        unsaved = "formula" in about and not paragraphs and not words.spans and "string-value" not in about
        if not (words.spans or unsaved):
            return
        down, across = (int(about.get(f"number-{way}-spanned", 1)) - 1 for way in ("rows", "columns"))
        if (rows[-1] + down) * (columns[-1] + across) > MOST_CELLS:
            raise too_wide(self.name)
        sheet.hidden_rows.update(rows if hidden else ())
        ground = style.get("background-color", "transparent").replace("transparent", "#ffffff")
        for place in product(rows, columns):
            if unsaved or about.get("value-type") == "error":
                sheet.errors[place] = words.text
            if style.get("color", "").lower() == ground.lower():
                sheet.invisible.add(place)
            if words.spans:
                sheet.cells[place] = words
        if down or across:
            sheet.merges.append(Merge(rows[0], columns[0], rows[0] + down, columns[0] + across))


def worksheets(name: str, members: Mapping[str, bytes]) -> Iterator[Worksheet]:
    roots = [ElementTree.fromstring(members[file]) for file in ("styles.xml", "content.xml") if file in members]
    styles = _styles(roots)
    for table in roots[-1].iterfind("office:body/office:spreadsheet/table:table", _SPACES):
        yield _Reader(name, table, styles).sheet


def _written_cell(cell: Cell) -> str:
    def written(span: Span) -> str:
        style = "b" * span.bold + "i" * span.italic
        return f'<text:span text:style-name="{style}">{escape(span.text)}</text:span>' if style else escape(span.text)

    lines = "".join(f"<text:p>{''.join(map(written, line.spans))}</text:p>" for line in cell.lines())
    return (
        f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'
        if cell.spans
        else "<table:table-cell/>"
    )


def _written_rows(rows: Iterable[Row]) -> Iterator[str]:
    due = 1
    for line, cells in rows:
        if line > due:
            yield f'<table:table-row table:number-rows-repeated="{line - due}"><table:table-cell/></table:table-row>'
        yield f"<table:table-row>{''.join(map(_written_cell, cells))}</table:table-row>"
        due = line + 1


def written(sheets: Iterable[tuple[str, Iterable[Row]]]) -> bytes:
    """A workbook of just these cells. The same cells give the same bytes."""
    bold, italic = 'fo:font-weight="bold"', 'fo:font-style="italic"'
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {look}/></style:style>'
        for name, look in (("b", bold), ("i", italic), ("bi", f"{bold} {italic}"))
    )
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}><table:table-column/>{''.join(_written_rows(rows))}</table:table>"
        for name, rows in sheets
    )
    spaces = " ".join(f'xmlns:{name}="{space}"' for name, space in _SPACES.items())
    members = {
        "mimetype": _MIME,
        "META-INF/manifest.xml": f'<m:manifest xmlns:m="{_OASIS}:manifest:1.0" m:version="1.2">'
        f'<m:file-entry m:full-path="/" m:media-type="{_MIME}"/>'
        '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
        "content.xml": f'<office:document-content {spaces} office:version="1.2">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
    }
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, text in members.items():
            member = ZipInfo(name)
            member.create_system = 0  # else it tells which system wrote it
            archive.writestr(member, text, ZIP_DEFLATED * (name != "mimetype"))
    return file.getvalue()
