"""A folder of the user's own layouts, which were copied out to edit."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from handbill.errors import quoted
from handbill.folders import LAYOUTS
from handbill.inputs import toml_file, user_files
from handbill.migrations import layouts_1

FORMAT = 2
ABOUT = "layouts.toml"
_REFERENCE = re.compile(r'"([\w/-]+\.(?:xml|svg)\.j2)"')


def format_of(folder: Path) -> int:
    """A folder that does not say may be of any age, and the migration leaves newer layouts as they are."""
    if not (folder / ABOUT).is_file():
        return 1
    about = toml_file.parse(ABOUT, user_files.UserFiles().read(folder / ABOUT))
    toml_file.check_format(about, FORMAT, "folder of layouts")
    return int(about.values["format"])


def read_folder(typed: user_files.File) -> Path:
    folder = Path(typed)
    if not os.path.isdir(folder):  # noqa: PTH112 (never raises)
        raise ValueError(f"there is no folder {quoted(folder)}. Make one with: handbill eject SHEET")
    format_of(folder)
    return folder.resolve()


def tables_in(folder: Path, sheet: str) -> list[Path]:
    return [path for suffix in ("md", "csv") if (path := folder / f"{sheet}-tables.{suffix}").is_file()]


def place_of(name: str, folder: Path) -> Path:
    """Where the folder keeps this file, or would."""
    earlier = folder / layouts_1.predecessor(name)
    return earlier if os.path.lexists(earlier) and not os.path.lexists(folder / name) else folder / name


def layouts_of(names: Iterable[str], folder: Path) -> dict[str, bytes]:
    """These layouts and all that they draw on, so that a later Handbill changes nothing about them."""
    version = format_of(folder) if any(folder.glob("*.j2")) else FORMAT
    found = {ABOUT: f"# The version of the layouts in this folder.\nformat = {version}\n".encode()}
    wanted = [f"{name}.xml.j2" for name in names]
    while wanted:
        if (file := wanted.pop()) not in found:
            found[file] = (LAYOUTS / file).read_bytes()
            wanted += _REFERENCE.findall(found[file].decode())
    return found
