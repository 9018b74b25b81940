"""Building again whenever a file that the build read is saved."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

from handbill.cli.destination import tell
from handbill.errors import HandbillError
from handbill.inputs import user_files

_PAUSE = 0.3  # seconds


def _saved(paths: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    def stamp(path: Path) -> tuple[int, int] | None:
        try:
            return path.stat().st_mtime_ns, path.stat().st_size
        except (OSError, ValueError):
            return None

    return {path: stamp(path) for path in paths}


def watch(build: Callable[[], None], first: Path) -> None:
    """Until interrupted. A mistake is reported, and the last good files stay."""
    watched = [first]
    while True:
        before = _saved(watched)
        with user_files.using(user_files.UserFiles()) as at:
            try:
                build()
            except HandbillError as error:
                tell(f"Error: {mistake}" for mistake in error.mistakes)
        # A file that was saved during the build must count as changed.
        watched = list(dict.fromkeys([*watched, *at.paths]))
        seen = _saved(watched) | before
        tell([f"Watching {first} and the files that it names. Press Ctrl+C to stop."])
        while _saved(watched) == seen:
            time.sleep(_PAUSE)
        time.sleep(_PAUSE)  # an editor may save in several steps
