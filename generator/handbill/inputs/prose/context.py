"""What the readers of one text's blocks and lines share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handbill.errors import Mistake, Mistakes
from handbill.inputs import user_files
from handbill.inputs.prose import targets
from handbill.inputs.prose.pieces import Piece, Words
from handbill.inputs.prose.sources import Sources

Quotes = tuple[str, str, str, str]


class AskedChart(NamedTuple):
    """One of Handbill's sheets, placed in a text."""

    file: str
    where: str
    keys: dict[str, Any]


@dataclass
class Context:
    sources: Sources
    for_players: bool
    quotes: Quotes
    is_pictogram: Callable[[str], bool]
    embedded: Callable[["Context", str], tuple[Piece, ...]]  # another note's pieces, by its address
    charts: dict[str, AskedChart]
    mistakes: Mistakes = field(default_factory=Mistakes)
    line: int = 1
    has_secrets: bool = False  # beyond those that its text marks
    has_notes: bool = False
    has_mustaches: bool = False  # whether it was written for Homebrewery
    footnote: Callable[[str], tuple[Piece, ...] | None] = lambda label: None
    words_of: Callable[[str], Words] = lambda markdown: ()

    @property
    def note(self) -> str:
        return targets.note_named(self.sources.file)

    @property
    def where(self) -> str:
        return f"{user_files.name_of(self.sources.file)}, line {self.line}"

    def warn(self, what: str) -> None:
        """The players' reading finds nothing that the GM's did not."""
        if not self.for_players:
            user_files.current().warn(f"{self.where}: {what}")

    def refuse(self, what: str) -> None:
        self.mistakes.append(Mistake(self.where, what))
