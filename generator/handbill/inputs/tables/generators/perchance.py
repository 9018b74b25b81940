"""Perchance's lists: a name, and its items set in under it."""

import re
from fractions import Fraction

from handbill.inputs.formats.markup import from_html
from handbill.inputs.tables.ranges import read_weight
from handbill.inputs.tables.roll_table import Draft, Line

_NAME = r"[A-Za-z_$][\w$]*"
_COMMENT = re.compile(r"(?:^|(?<=\s))//.*")
_VERBS = {"titleCase": "titlecase", "sentenceCase": "capitalize", "upperCase": "uppercase", "lowerCase": "lowercase"}
_VERBS |= {"pluralForm": "plural", "consumableList": "and"}
_IDLE = ("selectOne", "evaluateItem", "singularForm")


def recognises(text: str) -> bool:
    lines = [line for raw in text[:50_000].split("\n")[:-1] or [text] if (line := _COMMENT.sub("", raw).rstrip())]
    heads = [line for line in lines if not line[0].isspace()]
    items = [line.strip() for line in lines if line[0].isspace()]
    names = [head for head in heads if re.fullmatch(_NAME, head)]
    if not names or not items or lines[0][0].isspace():
        return False
    if sum(bool(re.match(rf"{_NAME}(?:$| ?=|\(.*\) ?=>)", head)) for head in heads) < 0.9 * len(heads):
        return False
    referred = not {*re.findall(rf"[\[= ]({_NAME})[.\]]", " ".join(lines))}.isdisjoint(names)
    listed = sum(bool(re.match(r"[-*+•] |\d", item)) for item in items) * 2 > len(items)
    priced = sum(bool(re.search(r"\d ?\w*$", item[-40:])) and "^" not in item for item in items) * 2 > len(items)
    return referred or "output" in names or (len(names) == len(heads) and not listed and not priced)


def _choice(found: re.Match[str]) -> str:
    inside = found[1]
    if inside in ("a", "A", "s"):
        return {"a": "a(n)", "A": "A(n)", "s": "(s)"}[inside]
    if (ends := re.fullmatch(r"(\d{1,6})-(\d{1,6})", inside)) and int(ends[1]) <= int(ends[2]):
        low, high = int(ends[1]), int(ends[2])
        return f"[1d{high - low + 1}{f'{low - 1:+}' * (low != 1)}]"
    if letters := re.fullmatch("([a-z])-([a-z])|([A-Z])-([A-Z])", inside):
        first, last = map(ord, filter(None, letters.groups()))
        return f"[{'|'.join(map(chr, range(first, last + 1)))}]"
    if "|" not in inside:
        return f"[{inside}]"
    typed = re.findall(r"(?:\[[^\[\]]*+\]|[^|])*+\|", f"{inside}|")
    options = (re.fullmatch(r"(.*?)(?:\^(\d\d?))?\|", option) for option in typed)
    return "[" + "|".join(option[1] for option in options if option for _ in range(int(option[2] or 1))) + "]"


def _reference(code: str, variables: set[str]) -> str:
    found = re.fullmatch(rf'(?:({_NAME}) ?= ?)?({_NAME}(?:\.{_NAME})*)(, ?"")?', code.strip())
    if not found:
        return f"[{code}]"
    first, *steps = found[2].split(".")
    verbs = [_VERBS[step] for step in reversed(steps) if step in _VERBS] + ["same"] * (first in variables)
    name = ".".join([first, *(step for step in steps if step not in _VERBS and step not in _IDLE)])
    return f"[{' '.join(['save'] * bool(found[3]) + verbs + [name] + ['as', found[1]] * bool(found[1]))}]"


def _line(number: int, typed: str, variables: set[str]) -> Line:
    odds = re.search(r" ?\^ ?([\d./]+)$", typed)
    weight = read_weight(odds[1]) if odds else None
    typed = typed[: odds.start()] if odds and weight is not None else typed
    typed = re.sub(r"(?<!\\)\[([^\[\]]+)\]", lambda code: _reference(code[1], variables), typed)
    for _ in range(10):  # the innermost first
        typed = re.sub(r"(?<!\\)\{([^{}]+)\}", _choice, typed)
    typed = re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nst" else escape[1], typed)
    return Line(number, (from_html(typed),), weight=Fraction(1) if weight is None else weight)


def drafts(name: str, text: str) -> list[Draft]:
    """A list inside another is a table too, named as Perchance names it: `animal.bird`."""
    variables = set(re.findall(rf"\[({_NAME}) ?=(?!=)", text)) - set(re.findall(rf"(?m)^{_NAME}", text))
    found: dict[str, Draft] = {}
    path: list[tuple[int, str]] = []  # each list that is open, and how far it is set in
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := _COMMENT.sub("", raw.expandtabs(2)).rstrip()):
            continue
        depth, typed = len(line) - len(line.lstrip()), line.strip()
        path = [step for step in path if step[0] < depth][:20]
        names = [step for _, step in path]
        if names and (names[0].startswith("$meta") or names[0].endswith("=>")):
            continue
        if value := re.fullmatch(rf"({_NAME}) ?= ?(?!>)(.+)", typed):
            names, typed = [*names, value[1]], value[2]
        else:
            path.append((depth, typed.partition("^")[0].strip()))
        if names and not typed.startswith("{import:"):
            title = ".".join(names).removeprefix("$")
            found.setdefault(title, Draft(name, title)).lines.append(_line(number, typed, variables))
    return list(found.values())
