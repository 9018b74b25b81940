"""JSON and YAML as plain values, before any reader knows which program wrote them."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from handbill.inputs.formats.blocks import refusal

DEEPEST = 40
_MOST_VALUES = 2_000_000  # YAML's aliases can make a few lines stand for billions
_COMMENT = re.compile(r"^[ \t]*+(//|# ).*", re.MULTILINE)
_JSON = re.compile(r'\s*+(\{\s*+["}]|\[\s*+([{"]|\]\s*+$|\[\s*+([\[{"]|-?[\d.]++\s*+,)))')
_ASSIGNED = re.compile(
    r"\s*+(?:export default|(?:export )?(?:var|let|const) +[\w$]+ *=|[\w$.]+ *=)\s*+(?=[\[{]\s*[\[{\"'\w]*\s*[:{\"'])"
)
_YAML_KEY = r"[a-z_$][\w-]*:(?: |$)"


def _json(name: str, text: str) -> Iterator[Any]:
    """Foundry's packs hold a document on each line."""
    decoder, at = json.JSONDecoder(parse_float=Decimal, strict=False), 0
    while opening := re.compile(r"\S").search(text, at):
        try:
            document, at = decoder.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            what = f"the JSON is broken here ({error.msg}). Mend it, or export it again."
            raise refusal(name, what, error.lineno) from None
        except ValueError:
            raise refusal(name, "it holds a number too long to read. Shorten it.") from None
        yield document


@cache
def _loader() -> Any:
    import yaml

    class Words(yaml.SafeLoader):
        """`No`, `010` and `1:30` stay as they were typed."""

    Words.yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }
    return Words


def yaml_documents(name: str, text: str, kind: str = "YAML") -> list[Any]:
    import yaml

    try:
        return [document for document in yaml.load_all(text, _loader()) if document is not None]
    except (yaml.YAMLError, ValueError, TypeError, AttributeError, LookupError) as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 0
        raise refusal(name, f"the {kind} cannot be read here. Mend it, or export it again as JSON.", line) from None


def _is_yaml(name: str, text: str) -> bool:
    """`Rope: 1 gp` is a typed list. YAML's keys are in lower case, and it nests."""
    lines = [line for line in text[:20_000].split("\n")[:-1] if line.strip(" -") and not line.lstrip().startswith("#")]
    keyed = [line for line in lines if re.match(rf" *(- +)?{_YAML_KEY}", line)]
    if name.lower().endswith((".yaml", ".yml")):
        return bool(re.search(r"(?m)^[^#\n]*:(\s|$)|^ *- ", text[:20_000]))
    if name.lower().endswith(".md") or len(lines) < 3 or keyed[:1] != lines[:1]:
        return False
    shaped = all(line[0] in " -" or re.match(_YAML_KEY, line) for line in lines)
    return (
        shaped and len(keyed) > 1 and any(line[0] == " " for line in lines) and any(re.search(": .", k) for k in keyed)
    )


def _checked(name: str, documents: list[Any]) -> list[Any]:
    left = _MOST_VALUES

    def plain(value: object, depth: int) -> Any:
        nonlocal left
        if (left := left - 1) < 0:
            raise refusal(name, f"it holds over {_MOST_VALUES:,} values. Split it into smaller files.")
        if depth > DEEPEST:
            raise RecursionError
        if isinstance(value, dict):
            return {str(key): plain(each, depth + 1) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [plain(each, depth + 1) for each in value]
        return value if isinstance(value, str | int | Decimal | None) else str(value)

    return list(plain(documents, -1))


def checked_yaml(name: str, text: str) -> list[Any]:
    """Raises `RecursionError` if it nests absurdly, or holds itself."""
    return _checked(name, yaml_documents(name, text))


def documents(name: str, text: str) -> list[Any] | None:
    """Nothing, if it is neither. JSON that a script assigns to a name, as in `var deck = [...]`, counts."""
    bare = _COMMENT.sub("", text)
    try:
        if _JSON.match(bare):
            return _checked(name, list(_json(name, bare)))
        if assigned := _ASSIGNED.match(bare):
            literal = "\n" * assigned[0].count("\n") + bare[assigned.end() :].rstrip("; \n\t")
            try:
                return _checked(name, [json.loads(literal, parse_float=Decimal, strict=False)])
            except ValueError:  # a script may leave out the keys' quotes, as YAML may
                return _checked(name, yaml_documents(name, literal.replace("\t", " "), "script"))
        return _checked(name, yaml_documents(name, text, "YAML")) if _is_yaml(name, text) else None
    except RecursionError:
        raise refusal(name, f"it nests over {DEEPEST} deep. Export it again, or give a plain list.") from None


def records(value: object, parent: str = "") -> Iterator[tuple[dict[str, Any], str]]:
    """Every record at any depth, each with the name of the nearest one that holds it."""
    if isinstance(value, dict):
        yield value, parent
        named = value.get("name", value.get("Name"))
        parent, value = named if isinstance(named, str) else parent, list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from records(each, parent)


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def said(value: object) -> str:
    return str(value) if isinstance(value, str | int | Decimal) else ""
