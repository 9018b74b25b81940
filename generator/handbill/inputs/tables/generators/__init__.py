"""The text formats of table-rolling programs. Each is put into the one language that `table --roll` speaks."""

from handbill.inputs.tables.generators import hex_describe, inspiration_pad, perchance, roll20
from handbill.inputs.tables.roll_table import Draft

_FORMATS = {"Roll20": roll20, "Hex Describe": hex_describe, "Inspiration Pad": inspiration_pad, "Perchance": perchance}


def format_of(text: str) -> str:
    return next((name for name, reader in _FORMATS.items() if reader.recognises(text)), "")


def drafts(format: str, name: str, text: str) -> list[Draft]:
    found: list[Draft] = _FORMATS[format].drafts(name, text)
    return found
