"""How the GM's copy shows a secret. The marks are plain text, so they reach every layout and format, and read back."""

import re

from handbill.inputs.formats.blocks import Cell, Span, styled_cell

OPEN, CLOSE = "⟦secret: ", "⟧"
ASK = "Ask the GM"  # what the players get for a secret result, where its roll must stay
MARKED = re.compile(r"⟦secret: ?[^⟧]*⟧?")


def has_marks(text: str) -> bool:
    return "⟦secret:" in text


def unmarked(text: str) -> str:
    """With its secrets, but without their marks."""
    return re.sub("⟦secret: ?|⟧", "", text) if has_marks(text) else text


def marked(text: str) -> str:
    return f"{OPEN}{unmarked(text)}{CLOSE}" if text.strip() else text


def open_part(text: str) -> str:
    return re.sub(" +", " ", MARKED.sub("", text)).strip() if has_marks(text) else text


def is_all_secret(text: str) -> bool:
    return has_marks(text) and not open_part(text)


def unmarked_cell(cell: Cell) -> Cell:
    if not has_marks(cell.text):
        return cell
    return styled_cell(span._replace(text=re.sub("⟦secret: ?|⟧", "", span.text)) for span in cell.lined())


def marked_cell(cell: Cell) -> Cell:
    return styled_cell([Span(OPEN), *unmarked_cell(cell).lined(), Span(CLOSE)]) if cell.spans else cell


def for_edition(text: str, for_players: bool) -> str:
    """Words from `containers.shared_blocks`, fit to print."""
    return (open_part(text) or ASK) if for_players and has_marks(text) else text


def for_the_public(text: str) -> str:
    """With plain brackets, for the marks that are meant to catch the GM's eye."""
    return re.sub("⟦secret: ?", "[", text).replace("⟧", "]")
