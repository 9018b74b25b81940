"""What to tell someone who has guessed at a campaign file's keys."""

import re
from collections.abc import Iterable, Mapping

from handbill.campaign.keys import ENTRIES, Head
from handbill.errors import quoted, suggest
from handbill.kit.options import Choice, Declared
from handbill.layout.themes import FONT_KEYS

_FLAG = re.compile(r"(?<![\w-])--([a-z][a-z-]*)")
_A_TABLE = 'write sheet = "table", and under it files = "loot.csv"'
_GUESSES = {
    "layouts": "a campaign file cannot choose layouts, since they are programs. Give --layouts DIR to the command.",
    "output": "a campaign file cannot say where to write. Give -o DIR to the command.",
    **dict.fromkeys(
        ("players", "characters", "heroes"),
        'the characters are the party. Name them at the top, as party = ["Ada", "Bran"].',
    ),
    **dict.fromkeys(
        ("secret", "hidden", "private", "gm", "gm_only"),
        'that does not keep an entry from the players. Write for = "gm".',
    ),
    **dict.fromkeys(
        ("accent", "colour", "color", *FONT_KEYS),
        'that belongs to a theme. Put it under a line [theme], as in accent = "red".',
    ),
    **dict.fromkeys(("table", "csv"), f"there is no such key. For a table of your own, {_A_TABLE}."),
    **dict.fromkeys(("count", "quantity"), "there is no such key. For more than one, write copies = 2."),
}


def in_a_file(words: str) -> str:
    """Advice for the command line, put as it applies to a campaign file."""
    words = words.replace("--font FILE", 'fonts = ["FILE"]').replace("Use --for gm", 'Write for = "gm"')
    words = re.sub(r"handbill table (\S+csv)", r'files = "\1"', words).replace("--example", "example = true")
    return _FLAG.sub(lambda flag: flag[1].replace("-", "_"), words)


def unknown_key(key: str, declared: Iterable[Declared], in_entry: bool) -> str:
    kinds = {option.key: option.kind for option in declared}
    if not in_entry and key in ("sheet", "sheets", "entries"):
        return 'start each entry with a line [[entry]], and under it write sheet = "locks".'
    if in_entry and key in {option.key for option in Head.declared()} - {
        "party",
        "coinage",
        "session",
        "for",
        "months",
    }:
        return f"{quoted(key)} is for the whole campaign. Move it above the first [[entry]]."
    chosen = [
        f'Write {name} = "{key}".' for name, kind in kinds.items() if isinstance(kind, Choice) and key in kind.choices
    ]
    if key in _GUESSES and (key in ("gm", "players") or not chosen):
        return _GUESSES[key]
    return f"there is no key {quoted(key)} here. {chosen[0] if chosen else suggest(key, kinds)}"


def shapeless(entry: Mapping[str, object]) -> str:
    """For an entry that is not just one of the kinds that there are."""
    near = [remedy for key in entry if key not in ENTRIES and (remedy := suggest(key, ENTRIES)).startswith("Did")]
    near += [f"For a table of your own, {_A_TABLE}."] * bool({"table", "file", "files", "csv"} & entry.keys())
    return f"an entry needs just one of sheet, text and pdf. {next(iter(near), 'Start each with [[entry]].')}"
