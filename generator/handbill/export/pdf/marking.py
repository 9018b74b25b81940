"""One page's content marked as it is painted: what each stretch of it is, or that it is only decoration."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from handbill.page.items import Link, Role, Tag

_ARTIFACT = "/Artifact BMC"


class FieldAt(NamedTuple):
    number: int  # among its page's


class LinkAt(NamedTuple):
    link: Link  # with its box on the page
    words: str


@dataclass(eq=False)
class Element:
    """A number among its children is a stretch of marked content."""

    role: Role | None
    children: list["Element | int | FieldAt | LinkAt"] = field(default_factory=list)
    level: int = 0
    continued: bool = False
    description: str = ""


class Marker:
    def __init__(self, lines: list[str], first: int) -> None:
        self._lines, self.count = lines, first
        self.root = Element(None)
        self._within = [self.root]
        self._open: Element | str | None = None
        self._whole = False  # whether all that is drawn belongs to the mark that is open

    def add(self, child: FieldAt | LinkAt) -> None:
        self._within[-1].children.append(child)

    def close(self) -> None:
        if self._open and not self._whole:
            self._lines.append("EMC")
            self._open = None

    def decoration(self) -> None:
        if not self._whole and self._open is not _ARTIFACT:
            self.close()
            self._lines.append(_ARTIFACT)
            self._open = _ARTIFACT

    def content(self) -> None:
        element = self._within[-1]
        if element is self.root:
            self.decoration()
        elif not self._whole and self._open is not element:
            self.close()
            self._lines.append(f"/{'Figure' if element.role == 'figure' else 'P'}<</MCID {self.count}>>BDC")
            element.children.append(self.count)
            self._open, self.count = element, self.count + 1

    @contextmanager
    def _as_one(self) -> Iterator[None]:
        self._whole = True
        yield
        self._whole = False
        self.close()

    @contextmanager
    def inside(self, tag: Tag, description: str) -> Iterator[None]:
        if self._whole:
            yield
        elif tag.role == "furniture" or (tag.role == "figure" and not description):
            self.decoration()
            with self._as_one():
                yield
        else:
            element = Element(tag.role, [], tag.level, tag.continued, description)
            self._within[-1].children.append(element)
            self._within.append(element)
            if tag.role == "figure":
                self.content()
                self._within.pop()  # a reader is given only its description, so its fields and links go beside it
                with self._as_one():
                    yield
            else:
                yield
                self._within.pop()
