"""Tracery's grammars: each rule is a list of results, which name other rules as `#rule#`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from handbill.inputs.formats.blocks import check_size, tidy
from handbill.inputs.formats.data_files import listed, said
from handbill.inputs.formats.markup import from_html
from handbill.inputs.tables.roll_table import Draft, Line

_VERBS = {"capitalize": "capitalize", "capitalizeAll": "titlecase", "uppercase": "uppercase", "s": "plural"}
_VERBS |= {"lowercase": "lowercase", "a": "article", "ed": "past"}
_ACTION = re.compile(r"\[(\w+):([^\[\]]*)\]")
_RULE = re.compile(r"(?<!\\)#([\w -]+)((?:\.\w+)*)#")


def _is_grammar(document: object) -> bool:
    if not isinstance(document, dict) or not document:
        return False
    words = all(said(one) or one == "" for rule in document.values() for one in listed(rule))
    return words and ("origin" in document or all(isinstance(rule, list) for rule in document.values()))


def _translated(text: str, variables: set[str]) -> str:
    def rule(found: re.Match[str]) -> str:
        verbs = [_VERBS[name] for name in reversed(found[2].split(".")) if name in _VERBS]
        return f"[{' '.join([*verbs, *['same'] * (found[1] in variables), found[1]])}]"

    def action(found: re.Match[str]) -> str:
        words = f"[{found[2].replace(',', '|')}]" if "," in found[2] else found[2]
        return "" if words == "POP" else f"[store {words} as {found[1]}]"

    # Actions may stand inside the rule that uses them, as in #[hero:#name#]story#.
    text = re.sub(r"#((?:\[[^\[\]]*\])+)([\w.]*)#", lambda found: found[1] + f"#{found[2]}#" * bool(found[2]), text)
    text = re.sub(r"\[#(\w+)#\]", r"[save \1]", text)
    return re.sub(r"\\(.)", r"\1", _RULE.sub(rule, _ACTION.sub(action, text)))


def drafts(name: str, documents: Sequence[Any]) -> Iterator[Draft]:
    for grammar in filter(_is_grammar, documents):
        rules = {title: list(map(said, listed(results))) for title, results in grammar.items()}
        check_size(name, sum(map(len, rules.values())))
        variables = {action[0] for results in rules.values() for text in results for action in _ACTION.findall(text)}
        for title, results in rules.items():
            lines = [Line(at, (from_html(_translated(text, variables)),)) for at, text in enumerate(results, 1)]
            yield Draft(name, tidy(title), lines, unit="result")
