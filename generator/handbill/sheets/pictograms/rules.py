"""The pictograms that a card can have, each with the name to type."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import quoted
from handbill.kit.dice import Dice
from handbill.kit.options import Flag, Several, SheetOptions, Text
from handbill.kit.sheet import GM, OWN, Sheet
from handbill.shared_rules.pictograms import OUTLINE, PICTOGRAM_TABLES, adventure, emoji, every_name, words_of


@dataclass(frozen=True)
class Options(SheetOptions):
    find: Annotated[
        tuple[str, ...],
        Several("Print every pictogram that has one of these words in its name.", Text("", metavar="WORD")),
    ] = ()
    all: Annotated[bool, Flag("Print them all, rather than one page of favourites.")] = False
    silhouettes: Annotated[bool, Flag("Print every emoji as a silhouette, which suits only some.")] = False

    def warnings(self) -> Iterator[str]:
        for word in filter(words_of, self.find):
            if not _holding(word):
                yield f"no pictogram has {quoted(word)} in its name. Try another word, or --all."


@dataclass(frozen=True)
class Group:
    heading: str
    names: tuple[str, ...]
    found: bool = True  # if not, the names are only spelt like the heading


@dataclass(frozen=True)
class Pictograms:
    total: int
    groups: tuple[Group, ...]


def _holding(typed: str) -> tuple[str, ...]:
    """Names with a word that starts or ends so. Whole words come first, so `cat` does not start with a caterpillar."""
    wanted = words_of(typed)
    padded = {words: f" {words.removesuffix(OUTLINE)} " for words in every_name()}
    found = (words for words, name in padded.items() if f" {wanted}" in name or f"{wanted} " in name or wanted == words)
    return tuple(every_name()[words] for words in sorted(found, key=lambda w: (f" {wanted} " not in f" {w} ", w)))


def _spelt_like(typed: str) -> tuple[str, ...]:
    from difflib import get_close_matches

    known = {word for words in every_name() for word in words.split()}
    return tuple(
        name for word in get_close_matches(words_of(typed), known, n=1, cutoff=0.75) for name in _holding(word)
    )


def roll(options: Options, dice: Dice) -> Pictograms:
    groups = []
    for word in filter(words_of, options.find):
        names = _holding(word)
        groups.append(Group(word, names or _spelt_like(word), found=bool(names)))
    if options.all:
        groups += [Group("Adventure", adventure()), Group("Emoji", tuple(name + OUTLINE for name in emoji()))]
    if options.silhouettes:
        taken = set(map(words_of, adventure()))
        solid = tuple(name for name in emoji() if words_of(name) not in taken)
        groups.append(Group("Emoji in Silhouette", solid))
    favourites = PICTOGRAM_TABLES.built_in()["favourites"]
    groups = groups or [Group(heading, tuple(names)) for heading, names in favourites.items()]
    return Pictograms(len(adventure()) + len(emoji()), tuple(groups))


SHEET = Sheet(
    name="pictograms",
    title="Pictograms",
    summary="The pictures that your own cards can have, each with the name to type.",
    example="--find sword,dragon,potion",
    credit="Pictures from RPG Awesome and Noto Emoji",
    use=OWN,
    options=Options,
    roll=roll,
    editions=(GM,),
)
