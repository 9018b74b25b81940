"""A text as the GM may see it, and as the players may. Every line keeps its number in both."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from handbill.inputs.formats.markdown import before_the_header
from handbill.inputs.secrecy import fences, grids, marks
from handbill.inputs.secrecy.boxes import Box, boxes_in
from handbill.inputs.secrecy.fences import BEGIN, END, MARGIN, RULE
from handbill.inputs.secrecy.rule import is_titled_for_the_gm, names_a_secret
from handbill.inputs.secrecy.unseen import (
    QUOTE,
    Relink,
    is_flagged_secret,
    only_its_words,
    without_front_matter,
    without_unseen,
)

_BAR = re.compile(r"(?<!\\)\|")
_EDGES = re.compile(r"((?:\s|<(?:p|div|ul|ol|li)>)*+)(.*?)((?:</(?:p|div|ul|ol|li)>|\s){0,20})")
_MAY_HIDE = re.compile(r"\|\\?\||%%|[<⟦{]|\[\[|\]\(|>!|\[/|(?i:notes?|only|secrets?|info)(?:[*_=:]| [(:])")


class Views(NamedTuple):
    title: str  # from the front matter
    shown: str  # as it was typed, less what is in neither copy
    players: str
    marked: str  # the GM's, with marks on every secret but those in `boxes`
    whole: str  # the GM's for a reader of rows, which marks would mislead: a line that is all secret has none
    boxes: tuple[Box, ...]
    warnings: tuple[tuple[int, str], ...]
    is_all_secret: bool  # by its front matter or its title

    @property
    def has_secrets(self) -> bool:
        return self.players != self.marked or bool(self.boxes)


def _pieces(text: str) -> Iterator[list[tuple[str, bool]]]:
    """Each line in pieces, with whether each is secret."""
    depth = 0
    for line in text.split("\n"):
        pieces = []
        for piece in re.split(f"([{BEGIN}{END}])", line):
            if piece in (BEGIN, END):
                depth = max(0, depth + (1 if piece == BEGIN else -1))
            elif piece:
                pieces.append((piece, depth > 0))
        yield [("".join(text for text, _ in run), secret) for secret, run in groupby(pieces, lambda piece: piece[1])]


def _marked(piece: str, opens_the_line: bool) -> str:
    """The marks go inside a line's own bullets and bars."""
    if RULE.fullmatch(piece):
        return piece
    margin = re.match(rf"{MARGIN.pattern}(#+ )?" if opens_the_line else "", piece)
    assert margin
    cells = _BAR.split(piece[margin.end() :]) if piece.lstrip("> ").startswith("|") else [piece[margin.end() :]]
    parts = (_EDGES.fullmatch(re.sub("</?summary>", " ", cell)) for cell in cells)
    return margin[0] + "|".join(part[1] + marks.marked(part[2]) + part[3] for part in parts if part)


def _emptied(line: str, in_a_table: bool) -> str:
    quote = QUOTE.match(line)
    assert quote
    return quote[0] + "| |" * in_a_table


def _views_of_line(pieces: list[tuple[str, bool]], above: str) -> tuple[str, str, str]:
    """The players', the marked and the whole. `above` is the players' line before it."""
    plain = "".join(text for text, _ in pieces)
    if not any(secret for _, secret in pieces):
        return plain, plain, plain
    marked = "".join(_marked(text, not at) if secret else text for at, (text, secret) in enumerate(pieces))
    in_a_row = any("|" in text for text, secret in pieces if not secret)  # its other cells must keep their places
    left = "".join("\0" + "|\0" * len(_BAR.findall(text)) * in_a_row if secret else text for text, secret in pieces)
    if re.fullmatch(rf"{MARGIN.pattern}[\0|#*_ \t]*+", left):
        return _emptied(left, "|" in plain and "|" in above), marked, plain
    return re.sub(r" ?\0(?=[ .,;:!?]|$)|\0", "", re.sub(r"(\*+|_+)\0\1|\(\0\)", "\0", left)), marked, marked


def _cells(line: str) -> tuple[str, list[str]]:
    margin = line[: len(line) - len(line.lstrip("> \t"))]
    return margin, _BAR.split(line[len(margin) :].rstrip().removeprefix("|"))


def _tables(lines: list[str]) -> Iterator[tuple[int, list[int]]]:
    """Each Markdown table's rule, and the lines of its header and rows. A blank line does not end it."""
    rules = [at for at, line in enumerate(lines) if at and RULE.fullmatch(line) and "|" in lines[at - 1]]
    # A row of dashes in a table's body is no rule.
    rules = [at for at in rules if at < 3 or "|" not in lines[at - 2] or re.search(":-|--|-:", lines[at])]
    for rule, following in pairwise([*rules, len(lines) + 1]):
        below = takewhile(lambda at: "|" in lines[at] or not lines[at].strip("> \t"), range(rule + 1, following - 1))
        yield rule, [rule - 1, *(at for at in below if "|" in lines[at])]


def _sift_tables(players: list[str], marked: list[str], whole: list[str]) -> None:
    """The players' tables lose their secret rows and columns, and the GM's get marks on them."""

    leads: dict[int, str] = {}

    def cut(lines: list[str], at: int) -> tuple[str, list[str]]:
        lead = lines[at].partition("|")[0] if leads.get(at) else ""
        margin, cells = _cells(lines[at].removeprefix(lead))
        return lead + margin, cells

    def rewrite(lines: list[str], places: list[int], rows: list[list[str]]) -> None:
        for at, row in zip(places, rows, strict=True):
            if "|" in lines[at]:
                lines[at] = cut(lines, at)[0] + ("|" + "|".join(row) if "".join(row).strip() else "| |")

    for rule, places in list(_tables(marked)):
        leads = {rule - 1: before_the_header(marked, rule)}
        rows, open_rows = ([cut(lines, at)[1] for at in places] for lines in (marked, players))
        if not (secrets := grids.secrets_in(rows, typed=True)).cells:
            continue
        gone = {column for row, column in secrets.heads if not row}
        left = [*secrets.without(open_rows), _cells(players[rule])[1]]
        rewrite(players, [*places, rule], [[c for at, c in enumerate(row) if at not in gone] for row in left])
        rewrite(whole, places, secrets.with_marks(rows))
        lost = [not "".join(row).strip() for row in left]
        shown = zip(secrets.with_marks(rows), lost, strict=False)
        rewrite(marked, places, [list(map(marks.marked, row)) if secret else row for row, secret in shown])


def views(text: str, *, link: Relink | None = only_its_words) -> Views:
    title, body, warnings = without_front_matter(text)
    shown, unclosed = without_unseen(body, link=link)
    fenced, open_ended = fences.fenced(shown)
    doubt = "this secret is never closed, so more may be kept from the players than you mean. Close it."
    warnings += unclosed + [(line, doubt) for line in open_ended]
    lines = fenced.split("\n")
    boxes = tuple(boxes_in(lines))
    players, marked, whole = list[str](), list[str](), list[str]()
    for pieces in _pieces("\n".join(lines)):
        seen = _views_of_line(pieces, players[-1] if players else "")
        for view, line in zip((players, marked, whole), seen, strict=True):
            view.append(line)
    for first, last, heading, quotes in reversed(boxes):
        players[first : last + 1] = [">" * quotes] * (last - first + 1)
        if heading and not names_a_secret(heading):
            whole[first] += f"**{heading}**"
    _sift_tables(players, marked, whole)
    title = views_of_cell(title)[0]
    if flagged := is_flagged_secret(text) or is_titled_for_the_gm(shown):
        players = [""] * len(players)
    if body != text:
        kept = f'title: "{title}"\n' * bool(title) + "secret: true\n" * flagged
        shown = f"---\n{kept}---\n" + shown.lstrip("\n")
    return Views(title, shown, "\n".join(players), "\n".join(marked), "\n".join(whole), boxes, tuple(warnings), flagged)


def shown_of_cell(text: str) -> str:
    """As it was typed, less what is in neither copy. Foundry's [[/roll a|b]] is no link."""
    return without_unseen(text, link=None if "[[/" in text else only_its_words)[0] if _MAY_HIDE.search(text) else text


def views_of_cell(text: str) -> tuple[str, str]:
    """One cell or string, as the players and as the GM may see it."""
    if not _MAY_HIDE.search(text) and not ("\n" in text and re.search(r"\[!|:::", text)):
        return text, text
    lines = fences.fenced(shown_of_cell(text), grids=False)[0].split("\n")
    for box in list(boxes_in(lines)) if len(lines) > 1 else ():
        lines[box.first] = f"{BEGIN}{lines[box.first].lstrip('> ')}{box.title}"
        lines[box.last] += END
    if "\n".join(lines) == text:
        return text, text
    seen = [_views_of_line(pieces, "") for pieces in _pieces("\n".join(lines))]
    return "\n".join(line[0] for line in seen).strip(), "\n".join(line[1] for line in seen).strip()
