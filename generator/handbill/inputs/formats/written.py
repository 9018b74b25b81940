"""The text of a file that is written rather than tabled: plain text, Markdown, a web page or a Word file."""

from collections.abc import Callable
from typing import NamedTuple

from handbill.errors import HandbillError
from handbill.inputs.formats import web_page, word
from handbill.inputs.formats.blocks import refusal
from handbill.inputs.formats.text import decoded

MOST_LINES = 1_100_000  # a spreadsheet may save every empty row that it has
KNOWN = "Give a spreadsheet, CSV, Markdown, Word, HTML or plain text file, or an export that 'handbill table -h' lists."


class Converters(NamedTuple):
    word_as_html: Callable[[dict[str, bytes]], str]
    html_as_markdown: Callable[[str, str], str]


def written_text(
    name: str, content: bytes, inside: dict[str, bytes], converters: Converters | None = None
) -> tuple[str, bool]:
    """The text of a file that is no workbook, and whether it had to be turned into Markdown."""
    as_html, as_markdown = converters or (word.as_html, web_page.as_markdown)
    if inside and not word.is_word(inside):
        raise refusal(name, "it is neither text nor a Word file. Save it as Markdown or docx.")
    if content.startswith(b"%PDF"):
        raise refusal(name, "it is a PDF. Copy the words from it, and paste them into a text file.")
    try:
        text = as_html(inside) if word.is_word(inside) else decoded(content, name)
        if converted := word.is_word(inside) or web_page.is_web_page(text):
            text = as_markdown(name, text)
    except HandbillError:
        raise
    except RecursionError:
        raise refusal(name, "its tags nest too deeply. Copy the part that you want into a text file.") from None
    except Exception:  # Word's library raises whatever a damaged file trips it into
        what = "it is damaged. Save it again." if inside else f"it is neither text nor a workbook. {KNOWN}"
        raise refusal(name, what) from None
    if sum(char < "\t" or "\x0e" <= char < "\x1a" for char in text[:2000]) * 20 > max(20, len(text[:2000])):
        raise refusal(name, f"it is neither text nor a workbook. {KNOWN}")
    if not text.strip():
        raise refusal(name, "it is empty. Check that it was saved.")
    if text.count("\n") > MOST_LINES:
        raise refusal(name, f"it has over {MOST_LINES:,} lines. Delete the empty ones, or split it.")
    return text, converted
