"""Which of a page's elements a browser would not show, and which are marked secret."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum

from handbill.inputs.secrecy.rule import names_a_secret

_UNDISPLAYED_TAGS = {"script", "style", "template", "head", "title", "noscript", "iframe", "object", "svg", "select"}
_UNDISPLAYED_CLASSES = {"hidden", "d-none", "invisible", "sr-only", "visually-hidden", "screen-reader-text"}
UNDISPLAYED_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|color\s*:\s*transparent|mso-hide\s*:\s*all"
    r"|(?:opacity|font-size)\s*:\s*0*\.?0+(?![\d.])|(?:left|top|text-indent)\s*:\s*-\d{4})",
    re.IGNORECASE,
)


class Showing(Enum):
    OPEN = "open"
    SECRET = "secret"
    UNSEEN = "unseen"


# Of each element that a CSS selector names, outermost first: its tag, classes and id, as `div`, `.a` and `#b`.
Selector = tuple[frozenset[str], ...]


def undisplayed_selectors(html: str) -> frozenset[Selector]:
    """What a page's own style sheets hide."""
    found: set[Selector] = set()
    for sheet in re.findall(r"(?is)<style\b[^<>]*>([^<]*)", html):
        # What is hidden on paper or on a phone only is still shown.
        sheet = re.sub(r"@media[^{}@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}|/\*[^*]*\*/", "", sheet)
        for selectors, _, rules in (part.rpartition("{") for part in sheet.split("}")):
            for selector in selectors.split(",") if UNDISPLAYED_STYLE.search(rules) else ():
                steps = re.split("[+~]", selector)[-1].replace(">", " ").split()
                plain = steps and all(re.fullmatch(r"[-\w.#]+", step) for step in steps)
                if plain and steps[-1] not in ("html", "body") and not re.search(r"[+~][^.#]*$", selector):
                    found.add(tuple(frozenset(re.findall(r"[.#]?[\w-]+", step)) for step in steps))
    return frozenset(found)


def names_of(tag: str, attributes: Mapping[str, str | None]) -> frozenset[str]:
    classes = (attributes.get("class") or "").split()
    return frozenset([tag, f"#{attributes.get('id')}", *(f".{name}" for name in classes)])


def _selects(selector: Selector, own: frozenset[str], outer: Sequence[frozenset[str]] | None) -> bool:
    if outer is None:  # in Markdown the elements round it are not known, so its last class or id decides
        named = [step for step in selector if any(name[0] in ".#" for name in step)]
        return (named or selector)[-1] <= own and (bool(named) or len(selector) == 1)
    around = iter(outer)
    return selector[-1] <= own and all(any(step <= names for names in around) for step in selector[:-1])


def showing_of(
    tag: str,
    attributes: Mapping[str, str | None],
    undisplayed: frozenset[Selector] = frozenset(),
    outer: Sequence[frozenset[str]] | None = None,
) -> Showing:
    """Of an HTML element, given the names of those round it."""
    classes, own = (attributes.get("class") or "").split(), names_of(tag, attributes)
    if (
        tag in _UNDISPLAYED_TAGS
        or "hidden" in attributes
        or UNDISPLAYED_STYLE.search(attributes.get("style") or "")
        or not _UNDISPLAYED_CLASSES.isdisjoint(classes)
        or any(_selects(selector, own, outer) for selector in undisplayed)
    ):
        return Showing.UNSEEN
    # Foundry keeps the class on a secret that the GM has revealed.
    named = any(map(names_a_secret, [*classes, attributes.get("data-callout") or ""])) and "revealed" not in classes
    folded = tag == "details" and "open" not in attributes
    for_gm = attributes.get("data-visibility") in ("gm", "owner", "none")
    return Showing.SECRET if named or folded or for_gm or names_a_secret(tag) else Showing.OPEN
