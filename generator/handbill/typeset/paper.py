"""Paper sizes, in points."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from handbill.errors import quoted, suggest

UNITS = {"in": 72.0, "mm": 72 / 25.4, "cm": 72 / 2.54}
PAPERS = {
    "letter": "8.5x11in",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "half-letter": "5.5x8.5in",
    "legal": "8.5x14in",
    "tabloid": "11x17in",
    "a3": "297x420mm",
}
SHORTEST, LONGEST = 2 * 72, 100 * 72
_LETTER_LANDS = {"BZ", "CA", "CL", "CO", "CR", "DO", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_SIZE = re.compile(r"(\d+(?:[.,]\d+)?)(in|mm|cm)?[x×](\d+(?:[.,]\d+)?)(in|mm|cm)?")


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    def landscape(self) -> "Paper":
        return Paper(f"{self.name} landscape", max(self.width, self.height), min(self.width, self.height))


def read_paper(typed: str) -> Paper:
    name = typed.strip().lower()
    size = _SIZE.fullmatch(PAPERS.get(name, name).replace(" ", ""))
    if not size:
        raise ValueError(f"there is no paper {quoted(typed)}. {suggest(name, PAPERS)} A size works too: 6x9in.")
    across, first_unit, down, unit = size.groups()
    if not unit:
        raise ValueError(f"{quoted(typed)} has no unit. End it with mm or in, as in 148x210mm or 6x9in.")
    width = float(across.replace(",", ".")) * UNITS[first_unit or unit]
    height = float(down.replace(",", ".")) * UNITS[unit]
    if min(width, height) < SHORTEST or max(width, height) > LONGEST:
        raise ValueError(f"cannot print on {quoted(typed)}. Keep each side from 2 in (51 mm) to 100 in (2540 mm).")
    return Paper(name, width, height)


def _system_locale() -> str:
    """Windows and macOS keep it outside the environment."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, RuntimeError):
            settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            return str(settings.get("AppleLocale", ""))
    return ""


def _country(setting: str) -> str:
    """As in `en_GB.UTF-8`, `zh-Hans_CN`, or `en_US@rg=dezzzz` for an American's Mac in Germany."""
    found = re.search(r"rg=([a-z]{2})", setting) or re.match(r"[a-z]{2,3}(?:-[A-Z][a-z]{3})?[_-]([A-Z]{2})", setting)
    return found[1].upper() if found else ""


def local_paper() -> str:
    """The paper sold where the user lives."""
    chosen, usual = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER", ""), os.environ.get("LANG", "")
    # A terminal on a Mac or on Windows may make up a LANG of en_US, wherever its owner lives.
    country = _country(chosen) or _country(_system_locale()) or _country("" if chosen else usual)
    return "a4" if country and country not in _LETTER_LANDS else "letter"


def name_for(width: float, height: float) -> str:
    """The paper of this size, either way up."""
    for paper in map(read_paper, PAPERS):
        if abs(paper.width - min(width, height)) + abs(paper.height - max(width, height)) < 3:
            return paper.name
    inches = [round(side / 72, 2) for side in (width, height)]
    if all(side * 8 == round(side * 8) for side in inches):
        return "{:g}x{:g}in".format(*inches)
    return f"{width / UNITS['mm']:.0f}x{height / UNITS['mm']:.0f}mm"
