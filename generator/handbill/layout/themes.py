"""A theme: the user's own fonts, and one accent colour."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from handbill.errors import Mistake, Mistakes, quoted, suggest
from handbill.inputs import user_files
from handbill.typeset.fonts import Face, Fonts, house_fonts, users_face

FORMAT = 1
# A theme's keys, and the layouts' fonts that each replaces.
FONT_KEYS = {
    "text": ("text",),
    "italic": ("italic",),
    "bold": ("bold",),
    "bold_italic": ("bold-italic",),
    "headings": ("caps", "bold-caps"),
}
COLOURS = {
    "black": "black",
    "red": "#9b1c1c",
    "orange": "#b4530a",
    "brown": "#6b3f1d",
    "green": "#1f5c37",
    "teal": "#0f5f66",
    "blue": "#1d3f8a",
    "purple": "#5b2478",
}
_PALEST = 0.75


class Look(NamedTuple):
    fonts: Fonts
    accent: str
    stored: dict[str, str]  # the theme for a recipe, which names its fonts without their folders


def _accent(value: object) -> str:
    typed = str(value).strip().lower()
    if typed in COLOURS:
        return COLOURS[typed]
    if not (found := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", typed)):
        raise ValueError(f"there is no colour {quoted(value)}. {suggest(typed, COLOURS)} A code works too: #8b1a1a.")
    code = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
    red, green, blue = bytes.fromhex(code)
    if (0.3 * red + 0.59 * green + 0.11 * blue) / 255 > _PALEST:
        raise ValueError(f"headings in {quoted(value)} would be too pale to read. Choose a darker colour.")
    return f"#{code}"


def _face(file: user_files.File) -> Face:
    try:
        return users_face(user_files.current().read(file, user_files.MOST_BINARY))
    except ValueError as error:
        raise ValueError(f"{quoted(user_files.name_of(file))}: {error}") from None


def keys_in(file: user_files.File) -> dict[str, tuple[str, object]]:
    from handbill.inputs import toml_file

    toml = toml_file.parse(user_files.name_of(file), user_files.read(file))
    Mistakes(toml.mistakes).stop_if_any()
    toml_file.check_format(toml, FORMAT, "theme")
    return {
        key: (toml.where(key), user_files.current().beside(str(file), str(value)) if key in FONT_KEYS else value)
        for key, value in ((key.replace("-", "_"), value) for key, value in toml.values.items())
        if key != "format"
    }


def read_look(
    theme: user_files.File | Mapping[str, object] | None, fonts: Sequence[user_files.File], mistakes: Mistakes
) -> Look:
    """`theme` is a theme's file, or its keys. `fonts` are for the letters that no other font has."""
    given: dict[str, tuple[str, object]] = {}
    if isinstance(theme, Mapping):
        given = {key.replace("-", "_"): (f"--theme {key}", value) for key, value in theme.items()}
    elif theme is not None:
        with mistakes.at("--theme"):
            given = keys_in(theme)
    accent, extra, stored = "black", [], {}
    themed: dict[str, Face] = {}
    for key, (where, value) in given.items():
        with mistakes.at(where):
            if key == "accent":
                accent = stored[key] = _accent(value)
            elif key in FONT_KEYS:
                themed |= dict.fromkeys(FONT_KEYS[key], _face(str(value)))
                stored[key] = user_files.name_of(str(value))
            else:
                mistakes.append(Mistake(where, f"a theme has no {quoted(key)}. {suggest(key, ['accent', *FONT_KEYS])}"))
    for file in fonts:
        with mistakes.at("--font"):
            extra.append(_face(file))
    return Look(Fonts(extra, themed) if extra or themed else house_fonts(), accent, stored)
