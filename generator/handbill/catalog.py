"""Every sheet there is. A sheet is found by being in `handbill.sheets`."""

import importlib
from pathlib import Path
from typing import Any

from handbill import sheets
from handbill.errors import HandbillError, Mistake, quoted, suggest
from handbill.sheets._sheet import Sheet

AnySheet = Sheet[Any, Any]


def names() -> list[str]:
    found = Path(sheets.__file__).parent.iterdir()
    modules = (path for path in found if path.suffix == ".py" or (path / "__init__.py").exists())
    return sorted(path.stem for path in modules if not path.name.startswith(("_", ".")))


def find(name: str) -> AnySheet:
    if name not in names():
        raise HandbillError(Mistake("", f"there is no sheet called {quoted(name)}. {suggest(name, names())}"))
    sheet: AnySheet = importlib.import_module(f"{sheets.__name__}.{name}").SHEET
    return sheet


def every_sheet() -> list[AnySheet]:
    return [find(name) for name in names()]
