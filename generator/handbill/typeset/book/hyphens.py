"""Where a word may be divided."""

import re
from functools import cache
from typing import Any

SOFT_HYPHEN = "\u00ad"
_LETTERS = re.compile(r"[(\[“‘„«»‹›\"'¿¡]*([^\W\d_]{6,60})(?:’\w{1,2})?\W*")
_SHORT_NAME = 8  # letters
_CAPITALISES_NOUNS = "de"
_USUAL = {"en": "en_US", "de": "de_DE"}  # the library would take whichever country comes first


@cache
def _patterns(language: str) -> Any:
    import pyphen

    known = pyphen.language_fallback(_USUAL.get(language, language))
    return known and pyphen.Pyphen(lang=known, left=2, right=3)


def can_hyphenate(language: str) -> bool:
    return bool(_patterns(language))


def divisions(word: str, language: str) -> list[int]:
    """A short name is left whole, and so is a word that would be spelt differently when divided."""
    if not (found := _LETTERS.fullmatch(word)) or not (patterns := _patterns(language)):
        return []
    letters = found[1]
    if letters[0].isupper() and len(letters) < _SHORT_NAME and not language.startswith(_CAPITALISES_NOUNS):
        return []
    return [found.start(1) + at for at in patterns.positions(letters) if not at.data]
