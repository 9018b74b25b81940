"""A letter put into a substitution cipher."""

import unicodedata
from dataclasses import replace
from string import ascii_lowercase, digits

from handbill.errors import HandbillError, Mistake, quoted
from handbill.kit.dice import Dice
from handbill.sheets.prop.things import Prop

_SPELT_OUT = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "þ": "th", "ð": "th", "ł": "l", "đ": "d", "ı": "i"}


def _ring(signs: str, dice: Dice) -> dict[str, str]:
    """Each stands for the next, so that none stands for itself."""
    order = dice.shuffled(signs)
    return dict(zip(order, [*order[1:], order[0]], strict=True))


def _written(text: str, table: dict[str, str]) -> str:
    def sign(char: str) -> str:
        plain = _SPELT_OUT.get(char.lower(), char.lower())
        if char.isalnum() and not plain.isascii():
            what = f"it has no sign for {quoted(char)}. Write the letter in the Latin alphabet, or drop --cipher."
            raise HandbillError(Mistake("--cipher", what))
        hidden = "".join(table.get(one, one) for one in plain)
        return hidden.capitalize() if char.isupper() else hidden

    return "".join(sign(char) for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def enciphered(letter: Prop, dice: Dice) -> Prop:
    """A sender keeps to one cipher, so a key that the players have won reads the next letter too."""
    dice = dice.stream("cipher", letter.signed.partition(",")[0].casefold())
    table = _ring(ascii_lowercase, dice) | _ring(digits, dice)
    whole = "\n\n".join(filter(None, [letter.heading, "\n".join(letter.plain or letter.words), letter.signed]))
    read = {written: plain for plain, written in table.items()}
    signs = ascii_lowercase + digits * any(map(str.isdigit, whole))
    return replace(
        letter,
        title="A Letter in Cipher",
        heading=_written(letter.heading, table),
        words=tuple(_written(line, table) for line in letter.words),
        signed=_written(letter.signed, table),
        key=f"Read {', '.join(f'{sign.upper()} as {read[sign].upper()}' for sign in signs)}.",
        plain=tuple(whole.splitlines()),
    )
