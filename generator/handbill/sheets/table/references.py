"""What square brackets in a result mean. The words are Hex Describe's, and every other format is put into them."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

_DEEPEST = 12
_ALIKE = r"(?:here|global|nearby|other|later|append) "  # these need a map, and are plain rolls without one


def _capitalized(text: str) -> str:
    return re.sub(r"[^\W_]", lambda letter: letter[0].upper(), text, count=1)


def _ending(*rules: tuple[str, str]) -> Callable[[str], str]:
    return lambda text: next(re.sub(end, new, text, count=1) for end, new in rules if re.search(end, text))


def _joined(text: str) -> str:
    return _capitalized(text.replace(" ", ""))


CHANGES: dict[str, Callable[[str], str]] = {
    "capitalize": _capitalized,
    "titlecase": lambda text: re.sub(r"\S+", lambda word: _capitalized(word[0]), text),
    "highlightcase": lambda text: _capitalized(re.sub(r"\S{4,}", lambda word: _capitalized(word[0]), text)),
    "uppercase": str.upper,
    "lowercase": str.lower,
    "plural": _ending(
        (r"(?<=[^aeiou])y$", "ies"), (r"(?<=[sxz])$|(?<=[cs]h)$", "es"), (r"(?<=l)f$", "ves"), ("$", "s")
    ),
    "past": _ending((r"(?<=[^aeiou])y\b", "ied"), (r"(?<=^\w)\w*?e\b", r"\g<0>d"), (r"(?<=\w)\b|$", "ed")),
    "article": "a(n) {}".format,
    "normalize-elvish": _joined,
}
AS_WRITTEN = ("store", "quote", "keep", "normalize-elvish")  # what follows these is no table's name
_VERB = re.compile(rf"({'|'.join([*CHANGES, *AS_WRITTEN])}|same|with|and|save|\S+ times|{_ALIKE[:-1]}) (?=\S)")


class Reference(NamedTuple):
    """One pair of brackets."""

    options: tuple["Text", ...]
    in_turn: bool  # for [a||b], which takes the first that is not empty. [a|b] takes either.
    typed: str


Text = tuple[str | Reference, ...]


class Order(NamedTuple):
    """What brackets ask for, once those inside them are done."""

    verbs: tuple[str, ...]  # the outermost first
    subject: str
    alias: str


def _reference(inside: list[str | Reference], typed: str) -> Reference:
    in_turn = any(isinstance(piece, str) and "||" in piece for piece in inside)
    options: list[list[str | Reference]] = [[]]
    for piece in inside:
        first, *others = piece.split("||" if in_turn else "|") if isinstance(piece, str) else [piece]
        options[-1].append(first)
        options += [[other] for other in others]
    return Reference(tuple(map(tuple, options)), in_turn, typed)


@lru_cache(maxsize=10_000)
def parsed(text: str) -> Text:
    """A bracket that has no partner is only a bracket."""
    levels: list[tuple[int, list[str | Reference]]] = [(0, [])]
    for found in re.finditer(r"[^\[\]]+|\[\]|.", text, re.DOTALL):
        if found[0] == "[" and len(levels) <= _DEEPEST:
            levels.append((found.start(), []))
        elif found[0] == "]" and len(levels) > 1:
            start, inside = levels.pop()
            levels[-1][1].append(_reference(inside, text[start : found.end()]))
        else:
            levels[-1][1].append(found[0])
    return (*levels[0][1], *(piece for _, inside in levels[1:] for piece in ("[", *inside)))


def orders(words: str) -> Iterator[Order]:
    """Each way to read them, with more of their opening words taken for verbs."""
    yield Order((), words, "")
    subject, said, alias = words.rpartition(" as ")
    subject, alias, verbs = subject if said else words, alias if said else "", list[str]()
    yield Order((), subject, alias)
    while (verb := _VERB.match(subject)) and not set(verbs) & set(AS_WRITTEN) and len(verbs) < _DEEPEST:
        verbs.append(verb[1])
        subject = subject[verb.end() :]
        yield Order(tuple(verbs), subject, alias)


def plain_words(text: Text) -> str | None:
    """Nothing, if it has brackets of its own."""
    return "".join(map(str, text)) if all(isinstance(piece, str) for piece in text) else None
