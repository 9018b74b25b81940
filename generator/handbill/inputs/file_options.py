"""The option for sheets that take any number of the user's own files."""

import os
from dataclasses import dataclass

from handbill.errors import Mistakes, quoted
from handbill.inputs.formats.containers import Source, load
from handbill.kit.options import Kind

MOST_FILES = 500


@dataclass(frozen=True)
class Files:
    sources: tuple[Source, ...] = ()


NO_FILES = Files()


class Paths(Kind):
    metavar = "FILE..."
    positional = True

    def read(self, value: object) -> Files:
        given = value if isinstance(value, list | tuple) else [value]
        if len(given) > MOST_FILES:
            raise ValueError(f"found {len(given)} files. Give at most {MOST_FILES}.")
        sources, mistakes = [], Mistakes()
        for path in given:
            with mistakes.at():
                if not isinstance(path, Source | str | os.PathLike):
                    raise ValueError(f"{quoted(path)} is not a file’s name. Put it in quotes.")
                sources.append(path if isinstance(path, Source) else load(os.fspath(path)))
        mistakes.stop_if_any()
        return Files(tuple(sources))
