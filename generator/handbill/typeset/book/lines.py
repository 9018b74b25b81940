"""One line of a paragraph, fitted to its width and painted."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum
from typing import NamedTuple

from handbill.page.items import Item, Link, Path, Spot, Style, Tag, Text
from handbill.page.matrix import Box
from handbill.typeset.book.atoms import After, Atom, Look, Thing
from handbill.typeset.book.breaking import LETTERS_GIVE, SPACES_SHRINK, SPACES_STRETCH
from handbill.typeset.fonts import Fonts
from handbill.typeset.theme import FINE
from handbill.typeset.words import ALIGN

JUSTIFIED = "justified"
_WIDEST_SPACE, _SHORT_LINES_SPACE = 0.9, 0.15  # ems more than its own: past that, a line is better left short
_LINE_RISE = {"under": -0.14, "through": 0.23}


class _Stretch(NamedTuple):
    words: str
    look: Look
    width: float
    thing: Thing | None = None
    divided: bool = False


def _stretches(atoms: Sequence[Atom], fonts: Fonts) -> Iterator[_Stretch]:
    """Each run of one look is one piece of text, measured afresh since its syllables are kerned together."""
    last = atoms[-1]
    atoms = [*atoms[:-1], last._replace(gap=0)]
    for (look, thing), run in groupby(atoms, lambda atom: (atom.look, atom.thing)):
        some = list(run)
        if thing:
            yield from (_Stretch("", look, thing.width, thing) for _ in some)
        elif words := "".join([atom.text + " " if atom.gap else atom.text for atom in some]):
            divided = some[-1] is atoms[-1] and last.after is After.HYPHEN
            width = fonts.width(words, look.font, look.size) + divided * fonts.width("-", look.font, look.size)
            yield _Stretch(words + "-" * divided, look, width, None, divided)


def _fitted(stretches: Sequence[_Stretch], spare: float, fonts: Fonts) -> tuple[float, float]:
    """How much wider its letters are made, and what is added to each space."""
    count = sum(one.words.count(" ") for one in stretches)
    letters, look = fsum(one.width for one in stretches if not one.thing), stretches[0].look
    gaps = count * fonts.width(" ", look.font, look.size) * (SPACES_STRETCH if spare > 0 else SPACES_SHRINK)
    if not letters:
        return 1, 0
    wider = round(max(-1, min(1, spare / (gaps + letters * LETTERS_GIVE))) * LETTERS_GIVE, 4)
    spacing = (spare - letters * wider) / count if count else 0
    return 1 + wider, spacing if spacing <= _WIDEST_SPACE * look.size else _SHORT_LINES_SPACE * look.size


def painted(
    atoms: Sequence[Atom], fonts: Fonts, align: str, x: float, y: float, width: float
) -> tuple[list[Item], float]:
    """On the baseline `y`. Also gives where it ends."""
    if not (stretches := list(_stretches(atoms, fonts))):
        return [], x
    spare, stretch, spacing = width - fsum(one.width for one in stretches), 1.0, 0.0
    if spare > 0 and (thing := stretches[-1].thing) and thing.fills:
        filling = [at for at, one in enumerate(stretches) if one.thing and one.thing.fills]
        for at in filling:
            stretches[at] = stretches[at]._replace(width=stretches[at].width + spare / len(filling))
    elif spare < 0 or (align == JUSTIFIED and atoms[-1].after is not After.LINE_END):
        stretch, spacing = _fitted(stretches, spare, fonts)
    else:
        x += spare * ALIGN.get(align, 0)
    items: list[Item] = []
    for link, linked in groupby(stretches, lambda one: one.look.link):
        start, drawn = x, list[Item]()
        for words, look, wide, thing, divided in linked:
            if thing:
                drawn += thing.paint(x, y, wide)
            else:
                wide = wide * stretch + spacing * words.count(" ")
                spots = (Spot(x, y - look.rise),)
                drawn.append(
                    Text(words, spots, look.font, look.size, look.fill, spacing * (" " in words), stretch, divided)
                )
            if look.line:
                style = Style("none", look.fill, FINE, "butt")
                drawn.append(Path(f"M0 0h{wide:.2f}", style, x, y - _LINE_RISE[look.line] * look.size))
            x += wide
        clicked = Link(link, Box(start, y - look.size * 0.8, x, y + look.size * 0.25))
        items += [Tag("link", (*drawn, clicked))] if link else drawn
    return items, x
