"""Every sheet there is. A sheet is found by having a `rules.py` in a package here."""

import importlib
from pathlib import Path
from typing import Any

from handbill.errors import HandbillError, Mistake, quoted, suggest
from handbill.kit.sheet import Sheet

AnySheet = Sheet[Any, Any]


def _having(module: str) -> set[str]:
    return {file.parent.name for file in Path(__file__).parent.glob(f"*/{module}.py")}


def books() -> list[str]:
    """These have commands of their own, and are bound as a campaign is."""
    return sorted(_having("chapters"))


def names() -> list[str]:
    return sorted(_having("rules") - _having("chapters"))


def find(name: str) -> AnySheet:
    if name not in (known := sorted(_having("rules"))):
        raise HandbillError(Mistake("", f"there is no sheet called {quoted(name)}. {suggest(name, known)}"))
    sheet: AnySheet = importlib.import_module(f"handbill.sheets.{name}.rules").SHEET
    return sheet


def every_sheet() -> list[AnySheet]:
    return [find(name) for name in names()]
