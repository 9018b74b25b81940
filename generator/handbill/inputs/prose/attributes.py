"""What a writer asks of a picture, a span or a box, in pandoc's braces, Homebrewery's, or an HTML tag."""

import re
from collections.abc import Mapping
from html.parser import HTMLParser
from typing import NamedTuple

from handbill.inputs.prose.pieces import Placing

_ONE = re.compile(r"""([#.]?[\w-]+)(?:\s?[:=]\s?("[^"]*"|'[^']*'|(?:[^\s,;(){}]|\([^()]*\))*))?""")
_POINTS = {"": 0.75, "px": 0.75, "pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "em": 10}
_SIDES = {
    **dict.fromkeys(("page", "full", "fullpage", "bleed", "fullbleed"), "page"),
    **dict.fromkeys(("wide", "fullwidth"), "wide"),
    **dict.fromkeys(("left", "wrapleft", "floatleft"), "left"),
    **dict.fromkeys(("right", "wrapright", "floatright"), "right"),
}
# What braces hold when they are no part of the sentence.
SYNTAX = (
    r"""\{:? ?(?:[ ,;]*+(?:\.?[\w-]++[:=](?:"[^"\n]*+"|(?:[^\s,{}()"]|\([^()\n]*+\))++)|[#.][\w-]++"""
    rf"|(?:{'|'.join(_SIDES)}|wrapLeft|wrapRight|center|centre|unnumbered|-)(?![\w:=])))++[ ;]*+\}}"
)


def length_of(typed: str) -> float:
    """In points, or 0 if it is no length. With no unit, it is in a screen's pixels."""
    found = re.fullmatch(r"(\d{1,5}(?:\.\d+)?) ?([a-z]{2})?", typed.strip().lower())
    return float(found[1]) * _POINTS.get(found[2] or "", 0) if found else 0


class Attributes(NamedTuple):
    classes: tuple[str, ...] = ()  # in small letters, with no hyphens
    name: str = ""
    values: Mapping[str, str] = {}

    @classmethod
    def read(cls, typed: str) -> "Attributes":
        found = list(_ONE.finditer(typed))
        values = {one[1].lower().lstrip("."): one[2].strip("\"'") for one in found if one[2] is not None}
        words = [one[1] for one in found if one[2] is None]
        classes = tuple(re.sub(r"[\W_]", "", word.lower()) for word in words if word[0] != "#")
        name = next((word[1:] for word in words if word[0] == "#"), values.get("id", ""))
        return cls(classes, name, {**cls.read(values["style"]).values, **values} if "style" in values else values)

    @classmethod
    def of_a_tag(cls, tag: str) -> "Attributes":
        (parser := _Tag()).feed(re.sub("[“”]", '"', tag))
        given = parser.given
        values = {**cls.read(given.get("style", "")).values, **given}
        return cls(cls.read(given.get("class", "")).classes, given.get("id") or given.get("name", ""), values)

    def joined(self, other: "Attributes") -> "Attributes":
        return Attributes(self.classes + other.classes, other.name or self.name, {**self.values, **other.values})

    @property
    def alignment(self) -> str:
        asked = {*self.classes, self.values.get("text-align"), self.values.get("align")}
        return "centre" if asked & {"center", "centre", "textcenter"} else "right" * ("right" in asked)

    @property
    def placing(self) -> Placing:
        asked = (*self.classes, self.values.get("float", ""), self.values.get("align", ""))
        side, width = next((_SIDES[one] for one in asked if one in _SIDES), ""), self.values.get("width", "")
        share = min(1, float(found[1]) / 100) if (found := re.fullmatch(r"(\d{1,3}(?:\.\d+)?)%", width)) else 0
        return Placing(side, share, length_of(width), length_of(self.values.get("height", "")))


class _Tag(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.given: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.given = {name: value or "" for name, value in attrs}
