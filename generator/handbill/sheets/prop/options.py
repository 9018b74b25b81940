"""What a GM can ask of a prop."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from handbill.errors import Mistake
from handbill.inputs import user_files
from handbill.inputs.pictures import Picture, Room, read_picture
from handbill.kit.money import Coinage
from handbill.kit.options import Choice, Flag, Kind, Name, Number, Text, flag, read_text
from handbill.shared_rules.wares import Coins
from handbill.sheets.prop.things import KINDS, LETTER, NOTICES, POSTER, TREASURE
from handbill.world.options import LandOptions

MOST_CHARACTERS, MOST_NOTICES, LONGEST_NOTICE = 20_000, 24, 400
_WRAPPED = 60  # characters: a file's line that is this long was broken by an editor, not by its writer
_WRITTEN = (LETTER, POSTER, TREASURE)
# The kinds that each option suits.
_SUITS = {
    **dict.fromkeys(("words", "text", "signed", "thread"), _WRITTEN),
    **dict.fromkeys(("torn", "stained"), (LETTER, POSTER)),
    "cipher": (LETTER,),
    **dict.fromkeys(("reward", "name", "face", "picture"), (POSTER,)),
    **dict.fromkeys(("site", "pieces"), (TREASURE,)),
    **dict.fromkeys(("place", "notice"), (NOTICES,)),
}


def _lines(text: str) -> tuple[str, ...]:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"it has {len(text):,} characters. Shorten it to {MOST_CHARACTERS:,}, or make two props.")
    tidy = "\n".join(read_text(line, MOST_CHARACTERS) for line in text.splitlines()).strip()
    return tuple(re.sub(r"\n{3,}", "\n\n", tidy).splitlines())


class _Words(Kind):
    def read(self, value: object) -> tuple[str, ...]:
        if isinstance(value, list | tuple):
            value = "\n\n".join(read_text(one, MOST_CHARACTERS) for one in value)
        if lines := _lines(value if isinstance(value, str) else read_text(value)):
            return lines
        raise ValueError("it is empty. Give some words, or leave it out.")

    def show(self, value: tuple[str, ...]) -> str:
        return "\n".join(value)

    def typed(self, value: object) -> str:
        return self.show(self.read(value))


class Written(NamedTuple):
    open: tuple[str, ...]
    whole: tuple[str, ...]  # if it has secrets


class _TextFile(Kind):
    metavar = "FILE"

    def read(self, value: object) -> Written:
        from handbill.inputs.formats.containers import load

        def lines(text: str) -> tuple[str, ...]:
            if source.name.lower().endswith((".md", ".markdown")):
                text = re.sub(r"(\*{1,3})(?=\S)([^*]+)(?<=\S)\1", r"\2", re.sub(r"(?m)^#{1,6} +", "", text))
            return _lines(re.sub(rf"(?m)^(.{{{_WRAPPED},}})\n(?=\S)", r"\1 ", text))

        # Both editions have one prop, so it holds what the players may see.
        source = load(str(value))
        if not (shown := lines(source.seen_by(players=True).view[0])):
            raise ValueError("it has no text that the players may see. Give a .txt or .md file with some.")
        return Written(shown, lines(source.view[0]) if source.has_secrets else ())

    def show(self, value: object) -> str:
        return ""


class _PictureFile(Kind):
    metavar = "FILE"

    def read(self, value: object) -> Picture:
        return read_picture("", user_files.read(str(value)), Room(400, 400))

    def show(self, value: object) -> str:
        return ""


class _Notices(Kind):
    metavar = "[HEADING=]WORDS"
    repeats = whole = True

    def read(self, value: object) -> tuple[str, ...]:
        given = [read_text(one, LONGEST_NOTICE) for one in (value if isinstance(value, list | tuple) else [value])]
        if len(given) > MOST_NOTICES:
            raise ValueError(f"found {len(given)}. Give at most {MOST_NOTICES}, or make two boards.")
        if not all(one.strip("= ") for one in given):
            raise ValueError("one is empty. Give it some words, or leave it out.")
        return tuple(given)

    def show(self, value: tuple[str, ...]) -> str:
        return "\n".join(value)

    def typed(self, value: object) -> list[str]:
        return list(self.read(value))


@dataclass(frozen=True)
class _Thing:
    kind: Annotated[str | None, Choice("What it is. Without this, the other options decide.", *KINDS)] = None
    thread: Annotated[str, Name("Take it from this thread of the seed’s world.", metavar="N|NAME")] = ""
    words: Annotated[tuple[str, ...], _Words("Your own words. An empty line starts a paragraph.")] = ()
    text: Annotated[Written | None, _TextFile("Your own words, from a text file.")] = None
    heading: Annotated[str, Text("A letter’s greeting, or the large words at the top.")] = ""
    signed: Annotated[str, Text("Who sends it. The arms follow from the name.", metavar="NAME")] = ""
    torn: Annotated[bool, Flag("Tear its edges.")] = False
    stained: Annotated[bool, Flag("Stain it.")] = False
    cipher: Annotated[bool, Flag("Write a letter in cipher. The GM gets the key.")] = False
    name: Annotated[str, Text("Whom a poster seeks. The face follows from the name.", metavar="NAME")] = ""
    face: Annotated[str | None, Choice("A poster’s face: a woman’s, a man’s, or arms instead.", "f", "m", "none")] = (
        None
    )
    picture: Annotated[Picture | None, _PictureFile("Your own picture for a poster.")] = None
    reward: Annotated[str, Text("What a poster offers.")] = ""
    site: Annotated[str, Name("The site that a treasure map leads to.", metavar="N|NAME")] = ""
    pieces: Annotated[int | None, Number("How many pieces a treasure map is cut into.", 1, 6)] = None
    place: Annotated[str, Name("The settlement whose notices they are.", metavar="NAME")] = ""
    notice: Annotated[tuple[str, ...], _Notices("A notice of your own. Give it once for each.")] = ()
    coins: Annotated[Coinage | None, Coins("Your own coinage, such as crown=240,shilling=12,penny=1.")] = None


@dataclass(frozen=True)
class Options(LandOptions, _Thing):
    @property
    def own_words(self) -> tuple[str, ...]:
        return self.text.open if self.text else self.words

    @property
    def kinds(self) -> tuple[str, ...]:
        """Those that it could be."""
        fitting = (kind for kind in KINDS if not self.unsuited(kind))
        return (self.kind,) if self.kind else tuple(fitting)

    def unsuited(self, kind: str) -> list[str]:
        return [name for name, kinds in _SUITS.items() if getattr(self, name) and kind not in kinds]

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        kind = self.kind or min(KINDS, key=lambda kind: len(self.unsuited(kind)))
        for name in self.unsuited(kind):
            what = f"this is for --kind {' or '.join(_SUITS[name])}, not {kind}. Drop it, or make a second prop."
            yield Mistake(flag(name), what)
        for one, other in (("words", "text"), ("face", "picture"), ("site", "thread")):
            if getattr(self, one) and getattr(self, other):
                yield Mistake(flag(one), f"{flag(other)} decides this too. Keep one or the other.")
