"""Where the layouts and fonts are: inside the package once installed, at the root of a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _find(name: str) -> Path:
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent.parent / name


FONTS = _find("fonts")
LAYOUTS = _find("layouts")
