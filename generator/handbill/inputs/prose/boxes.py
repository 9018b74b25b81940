"""What each program's name for a box comes to here, and a box's contents put in order."""

import re
from collections.abc import Iterable, Iterator, Sequence

from handbill.inputs.prose import targets
from handbill.inputs.prose.attributes import Attributes
from handbill.inputs.prose.pieces import BREAK, Piece, Words, plain, trimmed

STYLES = QUOTATION, READ_ALOUD, NOTE, SIDEBAR, STATS, SECRET = (
    "quotation",
    "read-aloud",
    "note",
    "sidebar",
    "stats",
    "secret",
)
TRACK, LEFT_OUT = "track", "left out"
_NAMES = {
    READ_ALOUD: "readaloud read aloud descriptive boxed boxedtext boxtext narration narrate flavor flavour quote cite",
    SIDEBAR: "sidebar aside",
    STATS: "statblock stats monster creature statblocks",
    TRACK: "track",
    NOTE: "note info tip hint warning caution danger important example box callout infobox admonition details frame",
    # Homebrewery's and GM Binder's own page numbers, feet and contents would be wrong on other pages.
    LEFT_OUT: "toc footnote pagenumber",
}
_STYLE_NAMED = {name: style for style, names in _NAMES.items() for name in names.split()}
_PICTOGRAMS = {
    "skull": "danger deadly death error failure bug",
    "bear-trap": "trap warning caution attention",
    "gem": "treasure loot reward",
    "candle": "tip hint important",
    "crossed-swords": "encounter combat fight",
    "help": "question faq help",
}
_PICTOGRAM_OF = {name: pictogram for pictogram, names in _PICTOGRAMS.items() for name in names.split()}
_UNTITLED = ("infobox", "blank", "column", "multicolumn", "box", "sidebar", "aside")
_ABILITY = re.compile(r"(?i)str|dex|con|int|wis|cha")


def style_of(attributes: Attributes) -> str:
    """Or nothing, for a wrapper that only styles its contents."""
    styles = [_STYLE_NAMED[name] for name in attributes.classes if name in _STYLE_NAMED]
    if "quote" in attributes.classes and not attributes.values.get("callout"):
        return QUOTATION
    kinds = (name for name in attributes.classes if name in _PICTOGRAM_OF or name.startswith("callout"))
    return next((style for style in styles if style != NOTE), NOTE * bool(styles or any(kinds)))


def usual_title(callout: str, style: str) -> str:
    """Obsidian heads a callout with its kind."""
    return callout.capitalize() * (style == NOTE and targets.slug(callout) not in _UNTITLED)


def is_of_abilities(piece: Piece) -> bool:
    return bool(piece.rows) and sum(bool(_ABILITY.match(plain(cell))) for cell in piece.rows[0]) == 6


def as_lines(listing: Piece) -> Iterator[Piece]:
    """A list of labelled facts loses its bullets."""
    if all(
        [one.kind for one in item.inside] == ["paragraph"] and item.inside[0].words[0].bold for item in listing.inside
    ):
        yield Piece("paragraph", trimmed(s for item in listing.inside for s in (*item.inside[0].words, BREAK)), "lines")
    else:
        yield listing


def _aligned(pieces: Iterable[Piece], attributes: Attributes) -> Iterator[Piece]:
    side, align = attributes.placing.side, attributes.alignment
    for piece in pieces:
        if piece.kind == "paragraph" and align:
            piece = piece._replace(mark=align)
        if side and not piece.placing.side and (side == "wide" or piece.kind == "picture"):
            piece = piece._replace(placing=piece.placing._replace(side=side))
        yield piece


def _track(title: Words, inside: Sequence[Piece], attributes: Attributes) -> Iterator[Piece]:
    for piece in inside:
        if piece.kind == "list":
            yield Piece("track", title, inside=piece.inside, placing=attributes.placing)
            title = ()
        else:
            yield piece


def boxed(style: str, title: Words, inside: Sequence[Piece], attributes: Attributes) -> Iterator[Piece]:
    """A heading that opens a box is its title."""
    if style == TRACK and any(piece.kind == "list" for piece in inside):
        yield from _track(title, inside, attributes)
        return
    if style not in STYLES and not title:
        yield from _aligned(inside, attributes)
        return
    inside, keys = [piece for piece in inside if piece.kind not in ("page", "column")], tuple[str, ...]()
    style = STATS if style in (QUOTATION, NOTE) and any(map(is_of_abilities, inside)) else style
    if not title and inside and inside[0].kind == "heading" and not inside[0].mark and style != SECRET:
        title, keys, inside = inside[0].words, inside[0].keys, inside[1:]
        style = NOTE if style == QUOTATION else style
    if style == STATS:
        inside = [one for piece in inside for one in (as_lines(piece) if piece.kind == "list" else [piece])]
    pictogram = next(filter(None, map(_PICTOGRAM_OF.get, attributes.classes)), "")
    if title or inside:
        style = style if style in STYLES else NOTE
        yield Piece("box", title, style, tuple(inside), keys=keys, placing=attributes.placing, pictogram=pictogram)
