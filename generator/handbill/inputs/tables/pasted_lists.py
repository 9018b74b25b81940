"""Pasted lists with no rolls: a result for each line, bullet or paragraph."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from handbill.inputs.formats import headings
from handbill.inputs.tables.die import die_in
from handbill.inputs.tables.pasted_lines import WRAPPED, Text, cell, headed
from handbill.inputs.tables.ranges import follows, read_column, read_weight
from handbill.inputs.tables.roll_table import Draft, Hints, Line

_BULLET = re.compile(r"[-*+–—] +|[•◦▪·●] *")
_DIE_TITLE = re.compile(r"1?[dDW][\d%]|.*\(\d*[dD]\d+\):?$|[Rr]oll ")
_PERCENT = re.compile(r"^([\d.,]+) ?%[-–—: ]*|(?<=[^-–—:,( ])[-–—:,( ]++([\d.,]{1,30}) ?%\)?$")
_ROLL_LAST = re.compile(r"[ .:]+\(?(\d+(?: ?[-–—] ?\d+)?)\)?$")

Item = list[Text]


def drafts(name: str, lines: Sequence[Text], hints: Hints, *, only_named: bool) -> list[Draft]:
    """With `only_named`, a list is a table only if its heading names a die."""
    found, strays = [], []
    markdown = any(line.words.startswith("#") for line in lines[:1])
    for number, (part, titled) in enumerate(_parts(lines)):
        apart = len(part) > 2 and part[1].after_blank and not any(line.after_blank for line in part[2:])
        head = int(titled or apart or headings.is_heading(part[0].words))
        head = int(hints.header) if hints.header is not None and not number else head
        while 0 < head < len(part) and (part[head].describes(part[0]) or headings.only_a_roll(part[head].words)):
            head += 1
        bullets = [at for at, line in enumerate(part) if _BULLET.match(line.words)]
        bulleted = len(bullets) > 1 and (markdown or (bullets[0] <= head + 2 and len(bullets) * 4 > len(part)))
        head = bullets[0] if bulleted else head
        draft = headed(name, part[:head])
        items = _bulleted(part[head:]) if bulleted else _items(part[head:], len(draft.die.faces) if draft.die else 0)
        _fill(draft, items)
        prose = markdown and not bulleted and all(item[0].after_blank for item in items)
        if len(items) > 1 and (draft.die or not (only_named or prose)):
            found.append(draft)
            kept = {line.number for item in items for line in item}
            strays += [] if markdown else [line.number for line in part[head:] if line.number not in kept]
        elif items and not (only_named or prose):
            strays.append(part[-1].number)
    for number in strays if found else ():
        found[-1].warn("this line is in no table, so it is left out. Move it into one to keep it.", number)
    return found


def set_apart(name: str, lines: list[Text]) -> tuple[list[Text], list[Draft]]:
    """The lines, less any titled list that stands between blank lines among tables; and those lists."""
    cuts = [0, *(at for at, line in enumerate(lines) if at and line.after_blank), len(lines)]
    paragraphs = [lines[start:end] for start, end in pairwise(cuts)]
    kept: list[Text] = []
    found: list[Draft] = []
    only_lists = len(paragraphs) > 1 and all(map(_stands_alone, paragraphs))
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], []], strict=True):
        # Rows that go on after it would make it part of a result.
        ends_a_table = len(kept) > 2 and not (following and following[0].starts) and _stands_alone(paragraph)
        if only_lists or (ends_a_table and (kept[-1].starts or kept[-2].starts)):
            found += drafts(name, paragraph, Hints(header=True), only_named=False)
        else:
            kept += paragraph
    return kept, found


def _stands_alone(paragraph: Sequence[Text]) -> bool:
    """Whether it is a short title, then bullets or short lines that each start afresh."""
    title, *items = paragraph
    if len(items) < 2 or title.starts or title.cut or title.words[-1] in ".!?" or _BULLET.match(title.words):
        return False
    rolled = sum(bool(item.starts) for item in items) * 2 > len(items)
    listed = all(_BULLET.match(item.words) for item in items) or not any(item.cut for item in items)
    return listed and not rolled and not title.words[0].islower()


def _parts(lines: Sequence[Text]) -> Iterator[tuple[Sequence[Text], bool]]:
    """Each list's lines, and whether the first is plainly a title, such as `d12 Builders`."""
    spaced = sum(line.after_blank for line in lines) > 0.7 * len(lines)
    start, titled, faces = 0, False, 0
    for at, line in enumerate(lines):
        set_off = line.after_blank and (not spaced or not at)
        die = die_in(line.words)[0] if line.names_die and _DIE_TITLE.match(line.words.strip("#*_ ")) else None
        if line.is_heading or (line.asks and set_off):
            opens = not (at and line.describes(lines[at - 1]))
        elif _BULLET.match(line.words) or (titled and at == start + 1):
            opens = False
        elif die:
            # A result may open with a die too, so a title stands apart, or follows a list that is full.
            opens = set_off or 0 < faces < at - start
        else:
            opens = line.after_blank and line.words.endswith(":") and len(line.words) < 60
        if opens:
            if at:
                yield lines[start:at], titled
            start, titled, faces = at, True, len(die.faces) if die else 0
    if lines:
        yield lines[start:], titled


def _fill(draft: Draft, items: Sequence[Item]) -> None:
    texts = [" ".join(line.words for line in item) for item in items]
    lasts = [_ROLL_LAST.search(text[-30:]) for text in texts]
    ranges = read_column([last[1] for last in lasts if last])[0] if all(lasts) else []
    if (
        ranges
        and all(ranges)
        and all(follows(a[-1].high, b[0].low) for a, b in pairwise(ranges))
        and any(r[0].low < r[0].high for r in ranges)
    ):
        for item, text, last, found in zip(items, texts, filter(None, lasts), ranges, strict=True):
            draft.lines.append(Line(item[0].number, (cell([text[: -len(last[0])]]),), tuple(found)))
        return
    shares = [_PERCENT.search(text) if "%" in text else None for text in texts]
    weights = [read_weight(share[1] or share[2]) if share else None for share in shares]
    draft.percent = None not in weights and 50 <= sum(filter(None, weights)) <= 150
    for item, text, weight in zip(items, texts, weights, strict=True):
        pieces = [_PERCENT.sub("", text, count=1)] if draft.percent else [line.words for line in item]
        draft.lines.append(Line(item[0].number, (cell(pieces),), weight=weight if draft.percent else None))


def _bulleted(lines: Sequence[Text]) -> list[Item]:
    items: list[Item] = []
    runs_on = False
    for line in lines:
        if bullet := _BULLET.match(line.words):
            items.append([line._replace(words=line.words[bullet.end() :])])
        elif runs_on and not line.after_blank:
            items[-1].append(line)
        runs_on = bool(bullet) or (runs_on and not line.after_blank)
    return items


def _items(lines: Sequence[Text], faces: int) -> list[Item]:
    """Lines gathered into results: one each, by paragraph or by sentence, whichever fills the die."""

    def gathered(opening: Sequence[bool]) -> list[Item]:
        items = [[line] for line in lines[:1]]
        for line, opens in zip(lines[1:], opening, strict=True):
            if opens:
                items.append([])
            items[-1].append(line)
        return items

    pairs = list(pairwise(lines))
    each = [[line] for line in lines]
    paragraphs = gathered([line.after_blank for _, line in pairs])
    sentences = gathered([not above.cut for above, _ in pairs])
    capitals = gathered([not (above.cut and line.words[0].islower()) for above, line in pairs])
    for items in (each, paragraphs, capitals, sentences):
        if len(items) == faces:
            return items
    wrapped = all(len(line.words) > WRAPPED for item in paragraphs for line in item[:-1])
    if wrapped and len(paragraphs) > 2 and len(paragraphs) * 4 >= len(lines):
        return paragraphs
    if len(sentences) > 1 and all(item[-1].ends_a_sentence for item in sentences) and len(capitals) < len(each):
        return sentences
    return each if any(item[0].words[0].islower() for item in capitals) else capitals
