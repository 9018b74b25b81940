"""A text's letters, shaped and placed. Every exporter takes them from here, so that all agree."""

from itertools import groupby
from math import fsum

from handbill.page.items import Spot, Text
from handbill.typeset.fonts import Fonts, Letter


def stretches(text: Text, fonts: Fonts) -> list[tuple[Spot, list[Letter]]]:
    """Each run of letters on one straight baseline."""
    letters = fonts.shape(text.words, text.font)
    if text.spacing:
        spot, found = text.spots[0], []
        for is_space, run in groupby(letters, lambda letter: letter.text == " "):
            found.append((spot, word := list(run)))
            wide = fsum(letter.advance for letter in word) * text.size * text.stretch
            spot = spot._replace(x=spot.x + wide + is_space * len(word) * text.spacing)
        return found
    if len(text.spots) == 1:
        return [(text.spots[0], letters)]
    return [(spot, [letter]) for spot, letter in zip(text.spots, letters, strict=True)]
