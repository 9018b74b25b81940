"""Recipes from format 1 to 2."""

import re
from typing import Any

from handbill.migrations import climates_1

_PICTURE = re.compile(rb"(\]\(<?|\]: <?)((?:\d+/)?picture\b)")


def migrated(contents: dict[str, Any], files: dict[str, bytes]) -> tuple[dict[str, Any], dict[str, bytes]]:
    """A text named its pictures from the recipe's top, even if it lay in a numbered folder. Now it is from its own.

    A second map took nothing from the first. With a seed of its own, it still does not.
    """
    entries = contents.get("campaign", {}).get("entry", ())
    maps = [entry for entry in entries if entry.get("sheet") == "map"]
    for entry in sorted(maps, key=lambda entry: "id" in entry)[1:]:
        entry.setdefault("seed", contents["campaign"].get("seed"))
    if "settings" in contents:
        contents["settings"] = climates_1.migrated(contents.get("sheet"), dict(contents["settings"]))[0]
    texts = {name for entry in entries for name in entry.get("text", ()) if "/" in name}
    moved = {name: _PICTURE.sub(rb"\1../\2", content) for name, content in files.items() if name in texts}
    return contents | {"format": 2, "pictures": [], "pdfs": []}, files | moved
