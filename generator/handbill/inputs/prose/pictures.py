"""The pictures that a text names."""

import re
from pathlib import PurePath
from urllib.parse import unquote

from handbill.inputs import user_files
from handbill.inputs.pictures import Picture, Room, read_picture

_NO_PICTURES = {
    "a recording": "mp3 m4a wav ogg flac 3gp opus aac",
    "a film": "mp4 mov mkv webm ogv avi",
    "a PDF": "pdf",
    "a drawing in SVG": "svg",
}
GONE = "left-out"  # in a recipe, for the address of what was not printed


class Pictures:
    """Those of one text, each read once for both editions."""

    def __init__(self, file: str, room: Room, wide: set[str]) -> None:
        self.file, self.room, self.wide = file, room, wide
        self.read: dict[str, Picture] = {}
        self.left_out: dict[str, str] = {}  # and why

    def _content(self, address: str, name: str) -> bytes:
        """Raises `LookupError` for what is only left out."""
        if re.match(r"\w\w+://|data:", address):
            raise LookupError(
                "pictures are not fetched, so it is left out. Save it beside the text, and give its name."
            )
        suffix = PurePath(name).suffix.lower()[1:]
        for kind in (kind for kind, suffixes in _NO_PICTURES.items() if suffix in suffixes.split()):
            raise LookupError(f"it is {kind}, which cannot be set in a text, so it is left out.")
        at = user_files.current()
        for file in dict.fromkeys(at.beside(self.file, form) for form in (unquote(address), address)):
            try:
                return at.read(file, user_files.MOST_BINARY)
            except ValueError as error:
                why = str(error)
        if "#" in name or not suffix:
            why = "another note cannot be set inside this one. Name it in the entry too."
        raise LookupError(f"it is left out: {why}")

    def get(self, address: str) -> Picture | None:
        if address not in self.read and address not in self.left_out:
            name = user_files.name_of(unquote(address))
            room = self.room._replace(width=self.room.across) if address in self.wide else self.room
            try:
                self.read[address] = read_picture(name, self._content(address, name), room)
            except LookupError as error:
                self.left_out[address] = str(error)
        return self.read.get(address)
