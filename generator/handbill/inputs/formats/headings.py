"""What the words at the head of a column say about it."""

import re

from handbill.inputs.tables.die import die_in


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?:s|es)?[.:]?(?: ?\(.*\))?", re.IGNORECASE)


ROLL = _words(r"(?:(?:die|dice) )?(?:roll|range|total)(?:ed| result| range)?|die(?: result)?|dice|d|face|wurf|dé|dado")
COUNT = _words(r"#|no|nr|n°|num|number|id|index")
WEIGHT = _words(
    r"(?:relative |roll |% ?)?(?:weight(?:ing)?|wt|chance|odds|prob|probability|likelihood|freq|frequency|gewicht|"
    r"percent(?:age)?|pct)(?: ?%)?|%"
)
LOW = _words(r"(?:roll[ _]?|range[ _]?)?(?:low|lower|lo|min|minimum|from|start|floor)(?:[ _]?roll)?")
HIGH = _words(r"(?:roll[ _]?|range[ _]?)?(?:high|upper|hi|max|maximum|to|end|ceiling)(?:[ _]?roll)?")
PRICE = _words(r"cost|price|value")
REMARK = _words(r"note|comment|description|detail|remark|source|page")
UNSPECIFIC = _words(r"result|outcome|entry|entrie|text|value|option|description|")
RESULT = _words(
    rf"{UNSPECIFIC.pattern}|{REMARK.pattern}|name|item|effect|event|encounter|creature|monster|type|title|treasure|loot"
)
# Numbers that count upward like a die's faces, but are looked up rather than rolled.
MEASURE = re.compile(
    r"\b(?:level|lvl|lv|cr|hd|hp|ac|dc|xp|score|rank|tier|day|week|month|year|hour|age|round|turn|step|size|cost|"
    r"price|qty|quantity|page|chapter|session|room|slot|point|circle|strength|distance|speed|damage|player)s?\b",
    re.IGNORECASE,
)


def names_a_roll(heading: str) -> bool:
    """As `d20`, `Roll` and `dice: 1d6` do, and `2d6 goblins` does too."""
    return len(heading) <= 60 and bool(ROLL.fullmatch(heading) or die_in(heading)[0])


def only_a_roll(heading: str) -> bool:
    die, rest = die_in(heading)
    return bool(ROLL.fullmatch(rest) or (die and UNSPECIFIC.fullmatch(rest)))


def is_heading(text: str) -> bool:
    return bool(text) and (only_a_roll(text) or any(words.fullmatch(text) for words in (RESULT, WEIGHT, COUNT, PRICE)))
