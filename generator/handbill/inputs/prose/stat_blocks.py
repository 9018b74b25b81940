"""A creature's figures: Obsidian's `statblock` fence as Markdown, and the one-line kind known by sight."""

import re
from collections.abc import Iterator, Mapping

from handbill.inputs.prose.pieces import BREAK, Words, plain

_NOT_PRINTED = {"layout", "image", "dice", "render", "columns", "columnwidth", "columnheight", "forcecolumns"}
_NOT_PRINTED |= {"statblock", "bestiary", "player", "modifier", "id"}
_ELSEWHERE = ("monster", "creature", "extends")
_KIND = ("size", "type", "subtype", "alignment")
_DEFENCE = ("ac", "hp", "speed")
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_LABELS = {
    "ac": "Armour Class",
    "hp": "Hit Points",
    "cr": "Challenge",
    "saves": "Saving Throws",
    "skillsaves": "Skills",
}
_INITIALS = ("gm", "dm", "dc", "xp", "hp", "ac", "thac0")
_TAG = re.compile(r"(trait|rare)_\d+")  # as Pathfinder's layouts number them
_UNHEADED = re.compile(r"traits|perception|abilities_\w+|armorclass|health")
_NAMES = "AC|HD|HP|hp|Att|ATK|Atk|THAC0|MV|Mv|ML|SV|AL|XP|NA|TT|Dmg|LV|STR|DEX|WIL|Armou?r|Move|Morale|Save"
_FIGURE = re.compile(rf"\b\d+ (?:{_NAMES})(?=[,;.]|$)|\b(?:{_NAMES}):? (?=\S)")
_LONGEST_LINE = 500


def is_one_line(words: Words) -> bool:
    text = plain(words)
    if len(text) > _LONGEST_LINE or BREAK in words or not (first := _FIGURE.search(text[:60])):
        return False
    is_named = words[0].bold or not first.start() or re.fullmatch(r"[^.]*[:(,.—–] ?|(\S+ ){1,3}", text[: first.start()])
    return bool(is_named) and len(set(_FIGURE.findall(text))) >= 3


def tied(words: Words) -> Words:
    """A figure stays on the line of its label."""
    return tuple(
        span._replace(text=_FIGURE.sub(lambda found: found[0].replace(" ", "\xa0"), span.text)) for span in words
    )


def _said(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(
            f"{key} {_said(inner)}" if key not in ("name", "desc") else _said(inner) for key, inner in value.items()
        )
    return (
        ", ".join(map(_said, value))
        if isinstance(value, list)
        else " ".join(str("" if value is None else value).split())
    )


def _label(key: str, brief: bool) -> str:
    if key in _LABELS and not (brief and len(key) == 2):
        return _LABELS[key]
    return (
        " ".join(word.upper() if word in _INITIALS else word.title() for word in key.split("_"))
        if len(key) > 2
        else key.upper()
    )


def _score(typed: str) -> str:
    if not re.fullmatch(r"[0-9]{1,2}", typed):
        return typed
    return f"{typed} ({(int(typed) - 10) // 2:+})".replace("-", "−")


def _is_a_section(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(one, Mapping) and "desc" in one for one in value)


def _section(key: str, entries: list[object]) -> Iterator[str]:
    yield "___" if _UNHEADED.fullmatch(key) else f"### {_label(key, False)}"
    for entry in entries:
        name = _said(entry.get("name")).rstrip(".") if isinstance(entry, Mapping) else ""
        rest = {key: value for key, value in entry.items() if key != "name"} if isinstance(entry, Mapping) else entry
        yield (f"{name} " if "*" in name else f"***{name}.*** " * bool(name)) + _said(rest)


def names_another(given: Mapping[str, object]) -> bool:
    return any(key in given for key in _ELSEWHERE)


def as_markdown(given: Mapping[str, object]) -> str:
    """With six scores it is laid out in rows. Without, its figures run on, as the old games print them."""
    left = {str(key).lower(): value for key, value in given.items() if _said(value)}
    left = {key: value for key, value in left.items() if key not in _NOT_PRINTED}
    name = _said(next(filter(None, [left.pop(key, "") for key in ("name", *_ELSEWHERE)]), ""))
    size, kind, sort, leaning = (_said(left.pop(key, "")) for key in _KIND)
    tags = [_said(left.pop(key)) for key in list(left) if _TAG.fullmatch(key)]
    about = ", ".join(filter(None, [" ".join(filter(None, [size, kind, sort and f"({sort})"])), leaning, *tags]))
    if isinstance(modifiers := left.get("abilitymods"), list) and len(modifiers) == 6:
        left["stats"] = [re.sub(r"^(?=\d)", "+", str(one)).replace("-", "−") for one in modifiers]
        del left["abilitymods"]
    scores = left.pop("stats") if isinstance(stats := left.get("stats"), list) and len(stats) == 6 else None
    for key, aside in (("ac", "ac_class"), ("hp", "hit_dice")):
        if key in left and aside in left:
            left[key] = f"{_said(left[key])} ({_said(left.pop(aside))})"
    parts = [f"## {name}" * bool(name), f"*{about}*" * bool(about), _said(left.pop("description", ""))]
    facts = {
        key: f"**{_label(key, not scores)}**\xa0{_said(one)}" for key, one in left.items() if not _is_a_section(one)
    }
    if isinstance(scores, list):
        defence = [facts.pop(key) for key in _DEFENCE if key in facts]
        table = ["|".join(["", *row, ""]) for row in (_ABILITIES, [":-:"] * 6, [_score(_said(one)) for one in scores])]
        parts += ["___", "\n".join(defence), "\n".join(table), "\n".join(facts.values())]
    elif facts:
        parts += ["___", ", ".join(facts.values())]
    parts += (
        part for key, one in left.items() if isinstance(one, list) and _is_a_section(one) for part in _section(key, one)
    )
    return "\n\n".join(filter(None, parts))
