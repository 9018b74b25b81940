"""Dice written inside a line of text, such as `2d6 wolves` or `d6 × 10 gp`."""

import re
from collections.abc import Callable

from handbill.kit.dice.streams import Dice

_THROW = r"\d{0,3}[dD](?:[1-9]\d{0,5}|%)"
_FACTOR = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}"
# A minus needs its spaces alike, or `1d6 -2 to hit` would lose its penalty.
_SUM = rf"{_THROW}(?:(?: ?\+ ?|[-−]| [-−] )(?:{_THROW}|\d{{1,6}})| ?[x×*] ?(?:{_FACTOR}))*"
_ENDS = r"(?:(?![\w%])|(?<=%)|(?=[cseg]?p\b|ft\b|lbs?\b|hp\b))"
_ASKED = r"(?P<asked>\b(?:[Rr]oll(?: an?)?|an?|the) )?"
_INLINE = re.compile(rf"{_ASKED}(?<![\w\[])(?P<bare>{_SUM}){_ENDS}")
DICE = re.compile(_SUM)
LONGEST = 60


def total(notation: str, dice: Dice) -> int:
    """Worked from left to right, as `1d4+1 × 10` is meant."""
    result = 0
    for sign, term in re.findall(r"([-+−x×*]?) ?([\ddD%,]+)", notation):
        count, is_dice, sides = term.lower().replace("%", "100").replace(",", "").partition("d")
        if sides == "66" and not count:
            value = 10 * dice.d(6) + dice.d(6)
        else:
            value = sum(dice.d(int(sides)) for _ in range(int(count or 1))) if is_dice else int(count)
        result = result + value if sign in ("", "+") else result - value if sign in "-−" else result * value
    return result


def shown(number: int) -> str:
    return str(number).replace("-", "−")


def with_dice_rolled(text: str, dice: Dice, wanted: Callable[[str, str, str], bool]) -> str:
    """`Roll a d8` is an instruction to the reader, and stays. So do dice that are not `wanted`, which is given the
    text before them, the dice and the text after. Those are thrown all the same, so that the choice moves no others."""

    def rolled(match: re.Match[str]) -> str:
        notation, (start, end) = match["bare"], match.span("bare")
        counted = match["asked"] in ("a ", "an ", "the ") and notation[0].isdigit()
        if (match["asked"] and not counted) or len(notation) > LONGEST:
            return match[0]
        number = shown(total(notation, dice))
        around = text[max(0, start - LONGEST) : start], notation, text[end : end + LONGEST]
        return (match["asked"] or "") + number if wanted(*around) else match[0]

    return _INLINE.sub(rolled, text)
