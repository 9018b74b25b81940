"""What differs between languages, besides their hyphens: quotation marks, and the few words that a book adds."""

import re
from typing import NamedTuple

from handbill.errors import quoted


class Language(NamedTuple):
    quotes: tuple[str, str, str, str]  # double, and then single
    page: str
    for_contents: str
    for_index: str


_HIGH, _LOW, _ANGLED = ("“", "”", "‘", "’"), ("„", "“", "‚", "‘"), ("«", "»", "“", "”")
_LOW_AND_HIGH, _ALIKE = ("„", "”", "«", "»"), ("”", "”", "’", "’")
_LANGUAGES = {
    "en": Language(_HIGH, "p.", "Contents", "Index"),
    "ca": Language(_ANGLED, "p.", "Sumari", "Índex"),
    "cs": Language(_LOW, "s.", "Obsah", "Rejstřík"),
    "da": Language(("»", "«", "›", "‹"), "s.", "Indhold", "Register"),
    "de": Language(_LOW, "S.", "Inhalt", "Register"),
    "de-CH": Language(("«", "»", "‹", "›"), "S.", "Inhalt", "Register"),
    "el": Language(_ANGLED, "σ.", "Περιεχόμενα", "Ευρετήριο"),
    "es": Language(_ANGLED, "p.", "Contenido", "Índice"),
    "fi": Language(_ALIKE, "s.", "Sisällys", "Hakemisto"),
    "fr": Language(("«\xa0", "\xa0»", "“", "”"), "p.", "Sommaire", "Index"),
    "hu": Language(("„", "”", "»", "«"), "o.", "Tartalom", "Tárgymutató"),
    "it": Language(_ANGLED, "p.", "Sommario", "Indice"),
    "nb": Language(("«", "»", "‘", "’"), "s.", "Innhold", "Register"),
    "nl": Language(_HIGH, "p.", "Inhoud", "Register"),
    "pl": Language(_LOW_AND_HIGH, "s.", "Spis treści", "Indeks"),
    "pt": Language(_ANGLED, "p.", "Sumário", "Índice"),
    "pt-BR": Language(_HIGH, "p.", "Sumário", "Índice"),
    "ro": Language(_LOW_AND_HIGH, "p.", "Cuprins", "Index"),
    "ru": Language(("«", "»", "„", "“"), "с.", "Содержание", "Указатель"),
    "sk": Language(_LOW, "s.", "Obsah", "Register"),
    "sv": Language(_ALIKE, "s.", "Innehåll", "Register"),
    "uk": Language(("«", "»", "„", "“"), "с.", "Зміст", "Покажчик"),
}
_NAMES = (
    "en english, ca catalan, cs czech, da danish, de german deutsch, el greek, es spanish español, fi finnish, "
    "fr french français, hu hungarian, it italian italiano, nb norwegian no, nl dutch, pl polish, pt portuguese, "
    "ro romanian, ru russian, sk slovak, sv swedish, uk ukrainian"
)
_CODES = {name: code for code, *names in map(str.split, _NAMES.split(",")) for name in names}


def read_language(typed: str) -> str:
    """Its code, such as `de` or `pt-BR`. Raises `ValueError`, with the remedy."""
    from handbill.typeset.book.hyphens import can_hyphenate

    found = re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{2}))?", _CODES.get(typed.lower(), typed.lower()))
    if not found or not (found[1] in (*_LANGUAGES, "ja", "ko", "zh", "tr", "vi") or can_hyphenate(found[1])):
        raise ValueError(f"there is no language {quoted(typed)}. Give its code, such as en, en-GB, de, fr or pt-BR.")
    return found[1] + (f"-{found[2].upper()}" if found[2] else "")


def customs_of(code: str) -> Language:
    return _LANGUAGES.get(code) or _LANGUAGES.get(code.partition("-")[0], _LANGUAGES["en"])
