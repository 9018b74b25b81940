"""What the studio keeps for one account between runs: its token, and the campaigns that it has opened."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

FORMAT = 1
_MOST_RECENT = 12


def _file() -> Path:
    return user_state_path("handbill", appauthor=False) / f"studio-{FORMAT}.json"


def _recalled() -> tuple[str, list[str]]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(_file().read_bytes())
        return str(kept["token"]), [str(path) for path in kept["recent"]]
    return "", []


def _keep(token: str, recent: list[str]) -> None:
    """Only its owner may read it. If it cannot be kept, the studio still runs."""
    with suppress(OSError):
        (file := _file()).parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        with open(draft, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as out:
            json.dump({"token": token, "recent": recent[:_MOST_RECENT]}, out)
        draft.replace(file)


def token() -> str:
    """The same from one run to the next, so that a browser's bookmarks go on working."""
    known, recent = _recalled()
    if not known:
        _keep(known := secrets.token_hex(24), recent)
    return known


def recent() -> list[Path]:
    """The latest first."""
    return [Path(path) for path in _recalled()[1] if os.path.isfile(path)]  # noqa: PTH113 (never raises)


def note_opened(path: Path) -> None:
    known, earlier = _recalled()
    if earlier[:1] != [str(path)]:
        _keep(known, list(dict.fromkeys([str(path), *earlier])))
