"""What counts as secret, and what as never shown."""

import re
from collections.abc import Mapping
from enum import Enum

_KEEPER = r"(?:gm|dm|referee|keeper|warden|judge|(?:game|dungeon) ?master)s?"
_ASIDE = r"(?:notes?|only|info|information|secrets?|eyes(?: only)?|text|comments?|details?|description|stuff|section)"
_PHRASE = (
    rf"secrets?|spoilers?|(?:secret|private|hidden) (?:{_KEEPER} )?{_ASIDE}"
    rf"|(?:for )?(?:the )?{_KEEPER} {_ASIDE}(?: only)?|for (?:the )?{_KEEPER}"
    rf"|{_ASIDE} (?:for |to )?(?:the )?(?:{_KEEPER}|secret|private|hidden)(?: only)?"
)
_HEADING = re.compile(_PHRASE)
_NAME = re.compile(rf"{_PHRASE}|gm|dm|private|hidden")
_UNDISPLAYED_TAGS = {"script", "style", "template", "head", "title", "noscript", "iframe", "object", "svg", "select"}
_UNDISPLAYED_CLASSES = {"hidden", "d-none", "invisible", "sr-only", "visually-hidden", "screen-reader-text"}
_UNDISPLAYED_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|color\s*:\s*transparent|mso-hide\s*:\s*all"
    r"|(?:opacity|font-size)\s*:\s*0*\.?0+(?![\d.])|(?:left|top|text-indent)\s*:\s*-\d{4})",
    re.IGNORECASE,
)


class Showing(Enum):
    OPEN = "open"
    SECRET = "secret"
    UNSEEN = "unseen"


def _words(typed: str) -> str:
    """Alike for `GM’s Notes:`, `gm_notes` and `gmNotes`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=^[gd]m)(?=note|only))", " ", re.sub("['’.]", "", typed))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def may_name_a_secret(text: str) -> bool:
    """A quick look, to spare most text a closer one."""
    return bool(re.search(r"(?i)secret|spoil|priv|hidd|[gd]\.?m|master|referee|keeper|warden|judge", text))


def names_a_secret(name: str) -> bool:
    """For the name of a callout, a class, a column, a worksheet or a key."""
    return len(name) <= 60 and bool(_NAME.fullmatch(_words(name)))


def heads_a_secret(heading: str) -> bool:
    """For a heading or a callout's title, which is the author's prose, and so must be plainer."""
    aside = re.search(r"[(\[]([^()\[\]]*)[)\]]\W*$", heading[-60:])
    said = [heading] * (len(heading) <= 60) + ([aside[1]] if aside else [])
    return any(_HEADING.fullmatch(_words(words)) for words in said)


def undisplayed_selectors(html: str) -> frozenset[str]:
    """The classes, ids and tags that a page's own style sheets hide, as `.class`, `#id` and `tag`."""
    found: set[str] = set()
    for sheet in re.findall(r"(?is)<style\b[^<>]*>([^<]*)", html):
        # What is hidden on paper or on a phone only is still shown.
        sheet = re.sub(r"@media[^{}@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}|/\*[^*]*\*/", "", sheet)
        for selectors, _, rules in (part.rpartition("{") for part in sheet.split("}")):
            if _UNDISPLAYED_STYLE.search(rules):
                lasts = (re.split(r"[\s>+~]", selector.strip())[-1] for selector in selectors.split(","))
                found |= {last for last in lasts if re.fullmatch(r"\w*[.#][\w-]+", last)}
                found |= {tag for tag in map(str.strip, selectors.split(",")) if tag.isalpha()} - {"html", "body"}
    return frozenset(found)


def showing_of(tag: str, attributes: Mapping[str, str | None], undisplayed: frozenset[str]) -> Showing:
    """Of an HTML element."""
    classes = (attributes.get("class") or "").split()
    selectors = [*(f".{name}" for name in classes), f"#{attributes.get('id')}"]
    if (
        tag in _UNDISPLAYED_TAGS
        or "hidden" in attributes
        or _UNDISPLAYED_STYLE.search(attributes.get("style") or "")
        or not _UNDISPLAYED_CLASSES.isdisjoint(classes)
        or not undisplayed.isdisjoint([tag, *selectors, *(tag + selector for selector in selectors)])
    ):
        return Showing.UNSEEN
    # Foundry keeps the class on a secret that the GM has revealed.
    named = any(map(names_a_secret, classes)) and "revealed" not in classes
    folded = tag == "details" and "open" not in attributes
    for_gm = attributes.get("data-visibility") in ("gm", "owner", "none")
    return Showing.SECRET if named or folded or for_gm or names_a_secret(tag) else Showing.OPEN
