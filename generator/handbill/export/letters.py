"""A text's letters, shaped and placed. Every exporter takes them from here, so that all agree."""

from handbill.page.items import Spot, Text
from handbill.typeset.fonts import Fonts, Letter


def stretches(text: Text, fonts: Fonts) -> list[tuple[Spot, list[Letter]]]:
    """Each run of letters on one straight baseline."""
    letters = fonts.shape(text.words, text.font)
    if len(text.spots) == 1:
        return [(text.spots[0], letters)]
    return [(spot, [letter]) for spot, letter in zip(text.spots, letters, strict=True)]
