"""An atlas as a folder of linked Markdown notes with their pictures, as Obsidian keeps them."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from handbill.export.files import write_all
from handbill.handout.edition import Handout
from handbill.kit.book import Chapter, finder
from handbill.kit.cores import shared_out
from handbill.layout.rendering import lay_out
from handbill.typeset.press import Press

VERSION = 1
_DPI = 130
_FOLDERS = {
    "settlement": "Settlements",
    "site": "Sites",
    "person": "People",
    "faction": "Factions",
    "thread": "Threads",
}
_PICTURED = ("map", "settlement", "site", "prop")
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|#^\[\]\x00-\x1f]|^\.|\.$')
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~=$%^]")


def _picture(job: tuple[Chapter, Mapping[str, object], Press]) -> bytes:
    from handbill.export.pdf.about import About
    from handbill.export.pdf.sides import Side
    from handbill.export.pdf.writing import pdf
    from handbill.export.png import png

    chapter, edition, press = job
    given = {**edition, "data": chapter.data, "title": chapter.title, "credit": ""}
    page = lay_out(chapter.layout, given, press._replace(bare=chapter.is_listed)).pages[0]
    return png(pdf([Side.of(page)], press.fonts, About(chapter.title, "", "")), 0, _DPI)


def _file_names(names: Mapping[str, str]) -> dict[str, str]:
    """By id. No two are alike, even on a disk that ignores capitals."""
    found, taken = {}, set[str]()
    for id, name in names.items():
        stem = _NOT_IN_A_NAME.sub("-", name)[:80]
        found[id] = stem if stem.casefold() not in taken else f"{stem} ({id})"
        taken.add(found[id].casefold())
    return found


def files_of(handout: Handout) -> Iterator[tuple[str, bytes]]:
    book = handout.book
    assert book
    notes, pictured = book.notes(), [one for one in book.chapters if one.anchor.partition("-")[0] in _PICTURED]
    stems = _file_names({one.id: one.name for one in notes})
    pattern = finder(name for name, one in book.names.items() if not one.is_local)

    def linked(line: str, own: str) -> str:
        parts, at = [], 0
        for found in pattern.finditer(line):
            if (id := book.names[found[1]].anchor) != own and id in stems:
                shown = f"|{_NOT_IN_A_NAME.sub('-', found[1])}" * (found[1] != stems[id])
                parts += [_MARKUP.sub(r"\\\g<0>", line[at : found.start()]), f"[[{stems[id]}{shown}]]"]
                at = found.end(1)
        return "".join([*parts, _MARKUP.sub(r"\\\g<0>", line[at:])])

    for note in notes:
        lines = ["---", f"handbill: {VERSION}", f"tags: [{note.kind}]", "---"]
        lines = ["\n".join(lines), *(f"![[{one}.png]]" for one in note.pictures)]
        for heading, said in (*note.passages, *note.figures):
            lines += [f"## {heading}"] * bool(heading) + [linked(line, note.id) for line in said]
        own = [f"[[{stems[one.id]}]]" for one in notes if one.within == note.id and note.kind != "settlement"]
        lines += ["## People", ", ".join(own)] * bool(own)
        for kind, folder in _FOLDERS.items() if note is notes[0] else ():
            listed = [f"- [[{stems[one.id]}]]" for one in notes if one.kind == kind != "person"]
            lines += [f"## {folder}", "\n".join(listed)] * bool(listed)
        yield str(Path(_FOLDERS.get(note.kind, ""), f"{stems[note.id]}.md")), ("\n\n".join(lines) + "\n").encode()
    jobs = [(one, handout.layout()[1], handout.press) for one in pictured]
    for one, picture in zip(pictured, shared_out(_picture, jobs, book.title), strict=True):
        yield f"Pictures/{one.anchor}.png", picture


def save(handout: Handout, folder: Path) -> Path:
    """Always to a new folder within that one, since notes are for editing."""
    names = (f"{handout.name}-{handout.edition}{f'-{number}' * (number > 1)}" for number in count(1))
    own = next(folder / name for name in names if not (folder / name).exists())
    write_all({own / name: content for name, content in files_of(handout)})
    return own
