"""The one way to the user's files. It remembers what was read, for recipes and so that no output replaces an input."""

import errno
import os
import posixpath
import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from handbill.errors import HandbillError, Mistake, quoted

MOST_BYTES = 20_000_000
MOST_BINARY = 200_000_000  # a PDF, a picture or a font

File = str | os.PathLike[str]


def legible(typed: str) -> str:
    """Words or a file's name, with any bytes that the locale could not read taken for UTF-8, else Windows-1252."""

    def read(found: re.Match[str]) -> str:
        raw = found[0].encode(errors="surrogateescape")
        try:
            return raw.decode()
        except UnicodeDecodeError:
            return raw.decode("cp1252", "replace")

    return typed if typed.isascii() else re.sub("[\udc80-\udcff]+", read, typed)


def _on_disk(typed: str) -> str:
    """A name that the locale cannot spell is looked for in UTF-8."""
    try:
        os.fsencode(typed)
    except UnicodeEncodeError:
        return os.fsdecode(legible(typed).encode(errors="replace"))
    return typed


def why_not(error: OSError) -> str:
    """Why a file could not be read or written."""
    try:
        Path.cwd()
    except FileNotFoundError:
        if error.errno == errno.ENOENT and not Path(str(error.filename)).is_absolute():
            return "the folder that you are in has been deleted"
    if error.errno in (errno.EEXIST, errno.ENOTDIR):
        return "part of its folder’s name is a file"
    return error.strerror or str(error)


def folded(name: str) -> str:
    """As Windows and macOS compare names."""
    return unicodedata.normalize("NFC", name).casefold()


def name_of(typed: File) -> str:
    """A file's name without its folders, whichever way their slashes lean."""
    return legible(PurePosixPath(os.fspath(typed).replace("\\", "/")).name)


@dataclass
class UserFiles:
    folder: Path | None = None  # a campaign's, which its paths start from
    held: Mapping[str, bytes] = field(default_factory=dict)  # files that are not on the disk
    closed: bool = False  # whether those are all that may be read
    taken: dict[str, bytes] = field(default_factory=dict)  # by the name that was typed
    paths: list[Path] = field(default_factory=list)  # every one that was tried
    outside: list[str] = field(default_factory=list)  # those that were read from beyond `folder`
    warnings: list[str] = field(default_factory=list)  # about how files were read
    takes_all: bool = False  # whether it remembers pictures and PDFs too, large as they are
    for_players: bool = False  # whether files are read without their secrets
    secretive: list[str] = field(default_factory=list)  # the names of those that have any

    def warn(self, *warnings: str) -> None:
        self.warnings += [warning for warning in warnings if warning not in self.warnings]

    def _from_disk(self, typed: str, most: int) -> bytes:
        if self.closed or "\0" in typed:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        if typed == "-" and not self.folder:
            return sys.stdin.buffer.read(most + 1)
        typed = _on_disk(typed)
        path = self.folder / typed.replace("\\", "/") if self.folder else Path(typed)
        self.paths.append(path)
        if self.folder and path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file")  # a device or a pipe might never end
        with path.open("rb") as file:
            if self.folder and not path.resolve().is_relative_to(self.folder.resolve()):
                self.outside.append(legible(str(path.resolve())))
            return file.read(min(most, os.fstat(file.fileno()).st_size or most) + 1)

    def read(self, file: File, most: int = MOST_BYTES) -> bytes:
        """Raises `ValueError`, with the remedy."""
        typed = os.fspath(file)
        try:
            known = self.taken.get(typed, self.held.get(typed))
            content = self._from_disk(typed, most) if known is None else known
        except OSError as error:
            raise ValueError(f"cannot read it ({why_not(error)}). Check the file’s name and folder.") from None
        if len(content) > most:
            raise ValueError(f"it is over {most // 1_000_000} MB. Give a smaller file.")
        if most <= MOST_BYTES or self.takes_all:
            self.taken[typed] = content
        return content

    def beside(self, file: str, other: str) -> str:
        """The name of a file that `file` refers to."""
        name = str(PurePosixPath(file.replace("\\", "/")).parent / other.replace("\\", "/"))
        return posixpath.normpath(name) if self.closed and not self.folder else name

    def within(self, folder: Path) -> "UserFiles":
        return UserFiles(folder, self.held, self.closed, paths=self.paths, warnings=self.warnings)

    def afresh(self, *, for_players: bool = False) -> "UserFiles":
        """With the same files, for one reading whose findings are kept apart."""
        return replace(self, warnings=[], for_players=for_players, secretive=[])


_current: ContextVar[UserFiles] = ContextVar("user files")


def current() -> UserFiles:
    return _current.get(None) or UserFiles()


@contextmanager
def using(files: UserFiles) -> Iterator[UserFiles]:
    token = _current.set(files)
    try:
        yield files
    finally:
        _current.reset(token)


def read(file: File, most: int = MOST_BYTES) -> bytes:
    """As `UserFiles.read`, but a mistake names the file."""
    try:
        return current().read(file, most)
    except ValueError as error:
        name = "".join(filter(str.isprintable, name_of(file) or os.fspath(file)))
        name = "standard input" if name == "-" else name if 0 < len(name) <= 255 else quoted(name)
        raise HandbillError(Mistake(name, str(error))) from None
