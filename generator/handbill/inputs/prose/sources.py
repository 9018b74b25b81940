"""The files that a text names: its pictures, and the notes that it embeds."""

import base64
import binascii
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePath
from urllib.parse import unquote, unquote_to_bytes

from handbill.inputs import user_files
from handbill.inputs.pictures import Picture, Room, read_picture

_NO_PICTURES = {
    "a recording": "mp3 m4a wav ogg flac 3gp opus aac",
    "a film": "mp4 mov mkv webm ogv avi",
    "a PDF": "pdf",
    "one of Obsidian’s own drawings or views": "canvas excalidraw base",
    "a spreadsheet": "csv tsv xlsx xls ods",
}
_PICTURES = re.compile(r"(?i)^data:|\.(png|jpe?g|jfif|gif|webp|tiff?|bmp|svg|avif|heic|emf|wmf)$")
_MOST_FOLDERS = 5000
GONE = "left-out.png"  # in a recipe, for the address of what was not printed


class Sources:
    """Those of one text, each read once for all its editions."""

    def __init__(self, file: str, rooms: Mapping[str, Room], held: Mapping[str, bytes]) -> None:
        self.file, self._rooms, self._held = file, rooms, held
        self._read: dict[tuple[str, str], Picture] = {}
        self.left_out: dict[str, str] = {}  # and why

    @property
    def pictures(self) -> dict[str, Picture]:
        """By address, each at the largest that it is printed."""
        return {address: one for (address, _), one in sorted(self._read.items(), key=lambda read: read[1].width)}

    @cached_property
    def _vault(self) -> list[str]:
        """Obsidian finds a file by its name, anywhere in its vault. Outside one, under the text's own folder."""
        at = user_files.current()
        own = Path(os.path.realpath((at.folder or Path()) / at.beside(self.file, ".")))
        root = next((folder for folder in (own, *own.parents) if (folder / ".obsidian").is_dir()), own)
        found: list[str] = []
        for folder, inner, files in islice(os.walk(root), 0 if at.closed else _MOST_FOLDERS):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            found += (f"{os.path.relpath(folder, own)}/{name}".replace("\\", "/") for name in sorted(files))
        return sorted(found, key=lambda path: path.count("/"))

    def _places(self, address: str) -> Iterator[str]:
        forms = list(dict.fromkeys([unquote(address), address]))
        yield from forms
        wanted = "/" + user_files.folded(forms[0].replace("\\", "/").lstrip("./"))
        yield from (path for path in self._vault if user_files.folded(f"/{path}").endswith(wanted))

    def find(self, address: str, most: int) -> tuple[str, bytes]:
        """Its name from the campaign's folder, and its contents. Raises `LookupError`, with the reason."""
        at, why = user_files.current(), ""
        for place in self._places(address):
            try:
                return at.beside(self.file, place), at.read(at.beside(self.file, place), most)
            except ValueError as error:
                why = why or str(error)
        raise LookupError(f"it is left out: {why}")

    def is_a_note(self, address: str) -> bool:
        """Obsidian leaves the suffix off a note's name, but a picture may have none either."""
        suffix = PurePath(name := unquote(address).partition("#")[0]).suffix.lower()[1:]
        other = any(suffix in suffixes.split() for suffixes in _NO_PICTURES.values())
        if other or _PICTURES.search(name) or re.match(r"\w\w+://", name):
            return False
        with suppress(ValueError):
            return suffix == "md" or not (at := user_files.current()).read(
                at.beside(self.file, name), user_files.MOST_BINARY
            )
        return True

    def _content(self, address: str) -> bytes:
        if address in self._held:
            return self._held[address]
        if found := re.match(r"data:[^,]*?(;base64)?,", address):
            try:
                return (
                    base64.b64decode(address[found.end() :]) if found[1] else unquote_to_bytes(address[found.end() :])
                )
            except (binascii.Error, ValueError):
                raise LookupError("it is damaged, so it is left out. Save it beside the text.") from None
        if re.match(r"\w\w+://", address):
            raise LookupError(
                "pictures are not fetched, so it is left out. Save it beside the text, and give its name."
            )
        suffix = PurePath(address.partition("#")[0]).suffix.lower()[1:]
        for kind in (kind for kind, suffixes in _NO_PICTURES.items() if suffix in suffixes.split()):
            raise LookupError(f"it is {kind}, which cannot be set in a text, so it is left out.")
        return self.find(re.sub(r"(?<=\.\w{3})#[\w-]*$", "", address), user_files.MOST_BINARY)[1]

    def picture(self, address: str, side: str) -> Picture | None:
        """Raises `ValueError`, with the remedy, for a file that is no picture."""
        room = side if side in self._rooms else ""
        if (address, room) not in self._read and address not in self.left_out:
            try:
                self._read[address, room] = read_picture(name_at(address), self._content(address), self._rooms[room])
            except LookupError as error:
                self.left_out[address] = str(error)
            except ValueError as error:
                if address not in self._held:
                    raise
                self.left_out[address] = f"it is left out: {error}"
        return self._read.get((address, room))


def name_at(address: str) -> str:
    return "a picture" if address.startswith("data:") else user_files.name_of(unquote(address))
