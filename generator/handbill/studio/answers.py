"""What a request says of a form, checked against that form, and the same as the words of a command."""

from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.kit.options import Flag, flag, read_text
from handbill.studio.forms import PARAGRAPHS, Form, takes_several_files
from handbill.studio.uploads import MOST_FILES, Upload

Answer = str | bool | tuple[Upload, ...]

_LONGEST = 10_000


def part(sent: object, key: str, usual: Any) -> Any:
    """One member of a request's JSON, of the same type as `usual`."""
    value = sent.get(key, usual) if isinstance(sent, dict) else None
    if type(value) is not type(usual):
        raise HandbillError(Mistake("", f"the request’s {quoted(key)} makes no sense. Reload the page."))
    return value


class Answers(NamedTuple):
    """In the form's order. Files are only ever uploads, so no answer is a path."""

    given: tuple[tuple[str, Answer], ...] = ()

    @classmethod
    def read(cls, form: Form, sent: Mapping[str, object]) -> "Answers":
        mistakes = Mistakes(Mistake("", f"there is no field {quoted(key)}.") for key in sent if key not in form)
        given: dict[str, Answer] = {}
        names: list[str] = []
        for key, (_, kind, _) in form.items():
            if (value := sent.get(key)) is None or value == []:
                continue
            with mistakes.at(flag(key)):
                if kind.reads_files:
                    files = value if isinstance(value, list) else [value]
                    if len(files) > (most := MOST_FILES if takes_several_files(kind) else 1):
                        raise ValueError(f"found {len(files)} files. Give at most {most}.")
                    uploads = []
                    for file in files:
                        uploads.append(Upload.read(file, names))
                        names.append(uploads[-1].name)
                    given[key] = tuple(uploads)
                elif key in PARAGRAPHS and isinstance(value, str):
                    read_text(value, _LONGEST)
                    given[key] = "\n".join(read_text(line, _LONGEST) for line in value.strip().splitlines())
                else:
                    given[key] = kind.read(value) if isinstance(kind, Flag) else read_text(value, _LONGEST)
        mistakes.stop_if_any()
        return cls(tuple(given.items()))

    @property
    def uploads(self) -> dict[str, tuple[Upload, ...]]:
        return {key: value for key, value in self.given if isinstance(value, tuple)}

    def without(self, form: Container[str]) -> "Answers":
        return Answers(tuple((key, value) for key, value in self.given if key not in form))

    def settings(self, form: Form) -> dict[str, Any]:
        """As the command line would hand them to the press."""
        found: dict[str, Any] = {}
        for key, value in self.given:
            name, kind, _ = form[key]
            if isinstance(value, tuple):
                names = tuple(upload.name for upload in value)
                found[name] = names if kind.positional or takes_several_files(kind) else names[0]
            elif value is not False:
                found[name] = value
        return found

    def words(self, form: Form) -> Iterator[str]:
        for key, value in sorted(self.given, key=lambda pair: not form[pair[0]].kind.positional):
            if isinstance(value, bool):
                yield from [flag(key)] * value
                continue
            for word in [value] if isinstance(value, str) else [upload.name for upload in value]:
                if form[key].kind.positional:
                    yield word
                else:
                    yield from [f"{flag(key)}={word}"] if word.startswith("-") else [flag(key), word]
