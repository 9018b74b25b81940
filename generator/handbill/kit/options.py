"""A sheet's options, declared once. The flags, the help and the Python keywords all come from here.

    @dataclass(frozen=True)
    class Options(SheetOptions):
        days: Annotated[int, Number("How long the journey lasts.", 1, 30)] = 9

Each kind reads both what a person types and the Python value, and raises `ValueError` with the remedy.
"""

import dataclasses
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple, Self, get_args

from handbill.errors import Mistake, Mistakes, quoted, suggest

LONGEST_TEXT = 200


def read_text(value: object, longest: int = LONGEST_TEXT) -> str:
    """One line of the user's own words."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"{quoted(value)} is not text. Put it in quotes.")
    text = re.sub(r"[ \t\r\n\u2028\u2029]+", " ", str(value)).strip()
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff":
            raise ValueError(f"{quoted(text)} holds U+{ord(char):04X}, which cannot be printed. Type it again without.")
    if len(text) > longest:
        raise ValueError(f"{quoted(text)} has {len(text)} characters. Shorten it to {longest} or fewer.")
    return unicodedata.normalize("NFC", text)


def read_list(value: object) -> list[object]:
    r"""A Python list as it is, or typed text split at its commas. `\,` is a comma that does not split."""
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, str):
        return [value]
    return [part.replace("\\,", ",") for part in re.split(r"(?<!\\),", value)] if value.strip() else []


class Kind:
    """What an option holds. Subclass it for a value of a sheet's own."""

    metavar = "TEXT"
    repeats = False  # whether the flag may be given more than once
    whole = False  # whether each use of it is one value, commas and all
    positional = False  # whether it is typed with no flag, as files are; `read` then gets a tuple of them
    secret = False  # whether only the GM's edition prints it
    steps: tuple[str, ...] = ()  # if it takes STEP=N to roll one part again, those parts in order

    def __init__(self, help: str, *, metavar: str = "") -> None:
        self.help = help
        self.metavar = metavar or self.metavar

    def read(self, value: object) -> Any:
        raise NotImplementedError

    def show(self, value: Any) -> str:
        """The value as it would be typed."""
        return "" if value is None else str(value)

    @property
    def reads_files(self) -> bool:
        return "FILE" in self.metavar

    def schema(self) -> dict[str, Any]:
        """What a campaign file may give, as JSON Schema."""
        several = self.repeats or self.positional or self.reads_files
        return {"type": ["string", "number", *["array", "object"] * several]}

    def typed(self, value: object) -> Any:
        """A value that `read` has accepted, in one plain form whether it came from a command, a file or Python."""
        if self.repeats and type(value) in (str, list, tuple):
            return [str(part).strip() for part in read_list(value)]
        return self.show(value) if type(value) in (list, tuple) else str(value).strip()


class Text(Kind):
    def read(self, value: object) -> str:
        return read_text(value)


class Name(Text):
    """Text that must name something, rather than words to print."""


class PlaceName(Text):
    """In a campaign, it follows a rename on the map."""

    metavar = "NAME"


class Flag(Kind):
    metavar = ""

    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError(f"{quoted(value)} is neither true nor false. Give one of those.")
        return value

    def show(self, value: bool) -> str:
        return ""

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def typed(self, value: object) -> bool:
        return bool(value)


class Number(Kind):
    metavar = "N"

    def __init__(self, help: str, low: int, high: int, *, metavar: str = "") -> None:
        super().__init__(help, metavar=metavar)
        self.low, self.high = low, high

    def read(self, value: object) -> int:
        typed = str(value).strip()
        if not re.fullmatch(r"[-+]?[0-9]{1,12}", typed) or not self.low <= int(typed) <= self.high:
            meaning = f" ({self.help.split('. ')[0].rstrip('.')}.)" if self.help else ""
            raise ValueError(
                f"{quoted(typed)} will not do. Give a whole number from {self.low} to {self.high}.{meaning}"
            )
        return int(typed)

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}

    def typed(self, value: object) -> Any:
        return int(text) if re.fullmatch(r"[-+]?[0-9]+", text := str(value).strip()) else text


class Choice(Kind):
    def __init__(self, help: str, *choices: str, spellings: Mapping[str, str] | None = None) -> None:
        super().__init__(help, metavar="|".join(choices))
        self.choices = choices
        self.spellings = spellings or {}

    def read(self, value: object) -> str:
        typed = str(value).strip().casefold()
        typed = self.spellings.get(typed, typed)
        if typed not in self.choices:
            raise ValueError(f"there is no {quoted(value)}. {suggest(typed, self.choices)}")
        return typed

    def schema(self) -> dict[str, Any]:
        return {"enum": [*self.choices, *self.spellings, *(int(c) for c in self.choices if c.isdecimal())]}


class Several(Kind):
    """A list with commas between. A blank name is kept, as a line for the pen."""

    repeats = True

    def __init__(self, help: str, each: Kind, least: int = 0, most: int = 12, *, metavar: str = "") -> None:
        super().__init__(help, metavar=metavar or f"{each.metavar},...")
        self.each, self.least, self.most = each, least, most

    def read(self, value: object) -> tuple[Any, ...]:
        parts = read_list(value)
        if not self.least <= len(parts) <= self.most:
            wanted = f"exactly {self.most}" if self.least == self.most else f"from {self.least} to {self.most}"
            raise ValueError(f"found {len(parts)}. Give {wanted}, with commas between.")
        return tuple(map(self.each.read, parts))

    def show(self, value: Sequence[Any]) -> str:
        return ", ".join(map(self.each.show, value))

    def schema(self) -> dict[str, Any]:
        listed = {"type": "array", "items": self.each.schema(), "minItems": self.least, "maxItems": self.most}
        return {"anyOf": [listed, {"type": ["string", "integer"]}]}

    def typed(self, value: object) -> Any:
        return list(map(self.each.typed, read_list(value)))


class Pairs(Kind):
    """`NAME=VALUE` pairs, in order. With `bare`, a name alone stands for that value."""

    metavar = "NAME=VALUE,..."
    repeats = True

    def __init__(self, help: str, each: Kind, *, most: int = 40, bare: object = None, metavar: str = "") -> None:
        super().__init__(help, metavar=metavar)
        self.each, self.most, self.bare = each, most, bare

    def read(self, value: object) -> tuple[tuple[str, Any], ...]:
        parts = list(value.items()) if isinstance(value, Mapping) else read_list(value)
        if len(parts) > self.most:
            raise ValueError(f"found {len(parts)}. Give at most {self.most}.")
        pairs: dict[str, tuple[str, Any]] = {}
        for part in parts:
            typed, given = self.split(part)
            name = read_text(typed)
            if name.casefold() in pairs:
                raise ValueError(f"{quoted(name)} is given twice. Keep one.")
            pairs[name.casefold()] = (name, self.each.read(given))
        return tuple(pairs.values())

    def split(self, part: object) -> tuple[object, object]:
        if isinstance(part, list | tuple) and len(part) == 2:
            return part[0], part[1]
        name, equals, value = str(part).partition("=")
        if not name.strip() or (not equals and self.bare is None):
            raise ValueError(f"cannot read {quoted(str(part).strip())}. Write it as {self.metavar}")
        return name, value if equals else self.bare

    def show(self, value: Sequence[tuple[str, Any]]) -> str:
        return ", ".join(f"{name}={self.each.show(given)}" for name, given in value)

    def schema(self) -> dict[str, Any]:
        return {
            "anyOf": [{"type": "object", "additionalProperties": self.each.schema()}, {"type": ["string", "array"]}]
        }

    def typed(self, value: object) -> Any:
        parts = list(value.items()) if isinstance(value, Mapping) else read_list(value)
        return {read_text(name): self.each.typed(given) for name, given in map(self.split, parts)}


NAME = Text("", metavar="NAME")
Party = Annotated[tuple[str, ...], Several("The characters’ names, printed wherever each has a line.", NAME)]


class Declared(NamedTuple):
    name: str
    kind: Kind
    default: Any

    @property
    def key(self) -> str:
        """Its name in a campaign file. In Python, `from` and `for` need an underscore after them."""
        return self.name.rstrip("_")


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


class SheetOptions:
    """Each subclass is a frozen dataclass."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def mistakes(self) -> Iterator[Mistake]:
        """Options that are each sound, but do not go together."""
        yield from ()

    def warnings(self) -> Iterator[str]:
        """Options that will be obeyed, though they may not be what was meant."""
        yield from ()

    def for_gm_only(self) -> str:
        """Why these options leave nothing that the players may see, if they do."""
        return ""

    @classmethod
    def declared(cls) -> list[Declared]:
        return [Declared(field.name, get_args(field.type)[1], field.default) for field in dataclasses.fields(cls)]

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """The options from typed or Python values. `None` stands for the default."""
        kinds = {option.name: option.kind for option in cls.declared()}
        mistakes = Mistakes()
        values = {}
        for name, value in given.items():
            with mistakes.at("" if name in kinds and kinds[name].positional else flag(name)):
                if name not in kinds:
                    raise ValueError(f"this sheet has no such option. {suggest(name, kinds)}")
                if value is not None:
                    values[name] = kinds[name].read(value)
        mistakes.stop_if_any()
        options = cls(**values)
        mistakes.extend(options.mistakes())
        mistakes.stop_if_any()
        return options
