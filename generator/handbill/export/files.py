"""Writing files whole or not at all."""

import errno
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count, product
from pathlib import Path

from handbill.errors import HandbillError, Mistake, quoted
from handbill.inputs import user_files

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def untaken(named: Callable[[str], Mapping[Path, bytes]]) -> Mapping[Path, bytes]:
    """The files under the first of the marks "", "-2", "-3"... that overwrites nothing, so that a set stays a set."""
    tries = (named(f"-{number}" if number > 1 else "") for number in count(1))
    return next(files for files in tries if not any(map(os.path.lexists, files)))


def spare_inputs(outputs: Iterable[Path]) -> None:
    for output, read in product(filter(os.path.isfile, outputs), user_files.current().paths):
        with suppress(OSError):
            if output.samefile(read):
                raise HandbillError(Mistake("-o", f"{quoted(output)} is being read. Write to another name."))


def _remedy(error: OSError, replacing: bool) -> str:
    if error.errno in _FULL:
        return "Free some space, or choose another disk with -o."
    if replacing and isinstance(error, PermissionError):
        return "Close the file if a viewer has it open, and try again."
    return "Choose a folder that you can write to with -o."


def _named(paths: Sequence[Path]) -> str:
    return ", ".join(map(str, paths[:4])) + f" and {len(paths) - 4} more" * (len(paths) > 4)


def write_all(files: Mapping[Path, bytes], follow_links: bool = True) -> None:
    """Write every file beside its place first, and move them in only when all are safely down."""
    spare_inputs(files)
    drafts: dict[Path, tuple[Path, Path]] = {}
    path, moved, replacing = Path(), list[Path](), False
    try:
        for number, (path, content) in enumerate(files.items()):
            if path.exists() and not path.is_file() and (follow_links or path.is_dir()):
                path.write_bytes(content)  # a pipe or a device must not be replaced by a file
                continue
            place = Path(os.path.realpath(path)) if follow_links else path
            place.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = place.with_name(f".handbill-{os.getpid()}-{number}.part"), place
            drafts[path][0].write_bytes(content)
        replacing = True
        for path in drafts:
            drafts[path][0].replace(drafts[path][1])
            moved.append(path)
    except OSError as error:
        what = f"cannot write it ({user_files.why_not(error)}). {_remedy(error, replacing)}"
        # Old and new may now lie side by side, and the GM must not print one of each.
        for words, paths in (("Written already", moved), ("Not written either", list(drafts)[len(moved) + 1 :])):
            what += f" {words}: {_named(paths)}." if paths and replacing else ""
        raise HandbillError(Mistake(str(path), what)) from None
    finally:
        for draft, _ in drafts.values():
            with suppress(OSError):
                draft.unlink()
