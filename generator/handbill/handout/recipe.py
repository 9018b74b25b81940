"""The recipe inside a GM's PDF: all that is needed to make it again, and no path from the machine that made it."""

import base64
import json
import os
from collections.abc import Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from handbill.export.pdf.attached import Attached
from handbill.inputs import user_files
from handbill.kit.options import Kind, SheetOptions
from handbill.migrations import recipe_1

if TYPE_CHECKING:
    from handbill.inputs.pictures import Picture

FORMAT = 2
NAME = "handbill-recipe.json"
DAMAGED = "its recipe is damaged. Use the PDF as Handbill wrote it."


class Bundle:
    """The files that a recipe carries, each under its bare name, and without what is in neither copy."""

    def __init__(self, taken: Mapping[str, bytes]) -> None:
        self.taken = taken
        self.files: dict[str, bytes] = {}
        self._pictures: dict[str, Picture] = {}
        self._extracts: dict[str, bytes] = {}

    def add(self, name: str, content: bytes, in_a_folder: bytes | None = None) -> str:
        """Two files of one name go in numbered folders, since a table may take its title from the name.

        A text that names other files must be told so: `in_a_folder` is how it reads there.
        """
        folded = {key.casefold(): held for key, held in self.files.items()}  # as on Windows and macOS
        for number in count(1):
            key, own = (f"{number}/{name}", in_a_folder or content) if number > 1 else (name, content)
            if key.casefold() not in folded or self.files.get(key) == own:
                break
        self.files[key] = own
        return key

    def add_picture(self, picture: "Picture") -> str:
        if picture.drawn:
            return self.add("drawing.svg", picture.content)
        known = (name for name, other in self._pictures.items() if other.address == picture.address)
        suffix = picture.kind.replace("jpeg", "jpg")
        name = next(known, "") or self.add(f"picture-{len(self._pictures) + 1}.{suffix}", picture.content)
        self._pictures[name] = picture
        return name

    def add_extract(self, name: str, content: bytes) -> str:
        self._extracts[name := self.add(name, content)] = content
        return name

    def keep(self, value: object) -> Any:
        """The value, with each file that it names taken in. Some options take the words in place of a file."""
        if isinstance(value, list | tuple):
            return [self.keep(part) for part in value]
        typed = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
        if typed not in self.taken:
            return typed
        from handbill.inputs.formats.documents import opened

        with user_files.using(user_files.UserFiles()):  # whatever there was to say of the file has been said
            return self.add(*opened(user_files.name_of(typed), self.taken[typed]).kept())

    def _typed(self, kind: Kind, value: object) -> Any:
        if not kind.reads_files:
            return kind.typed(value)
        kept = self.keep(value)
        return [kept] if kind.positional and not isinstance(kept, list) else kept

    def options(self, read: SheetOptions, given: Mapping[str, object]) -> dict[str, Any]:
        """Whatever was given that is not the default."""
        return {
            name: self._typed(kind, given[name])
            for name, kind, default in read.declared()
            if given.get(name) is not None and getattr(read, name) != default
        }

    def written(self, **contents: object) -> Attached:
        """Pictures and pages are the PDF's own, which the recipe only names."""
        apart = {"pictures": list(self._pictures), "pdfs": list(self._extracts)}
        own = {name: held for name, held in self.files.items() if name not in self._pictures | self._extracts}
        files = {name: base64.b64encode(content).decode() for name, content in own.items()}
        made = {"format": FORMAT, **contents, "files": files, **apart}
        text = json.dumps(made, ensure_ascii=False, indent=1, default=str)  # TOML has dates, which are read as text
        return Attached(NAME, text.encode(), list(self._pictures.values()), list(self._extracts.values()))


class Recipe(NamedTuple):
    contents: dict[str, Any]
    files: dict[str, bytes]


def read(content: bytes, pictures: Sequence[bytes], extracts: Sequence[bytes]) -> Recipe:
    """Raises `ValueError`, with the remedy."""
    try:
        contents = json.loads(content)
        json.dumps(contents, ensure_ascii=False).encode()  # JSON can spell half of a letter, which nothing can print
        if contents["format"] <= FORMAT:
            files = {name: base64.b64decode(text) for name, text in contents["files"].items()}
            if contents["format"] == 1:
                contents, files = recipe_1.migrated(contents, files)
            files.update(zip([*contents["pictures"], *contents["pdfs"]], [*pictures, *extracts], strict=True))
            return Recipe(contents, files)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError(DAMAGED) from None
    raise ValueError("its recipe is from a newer Handbill. Upgrade to use it.")
