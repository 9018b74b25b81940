"""The pack tray written out as a campaign file. Every pack is built from that text, so saving changes nothing."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from handbill.campaign.inheriting import inherited
from handbill.campaign.keys import BOTH, Head
from handbill.campaign.reading import MOST_ENTRIES
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.kit.options import Declared, Number, read_text
from handbill.kit.sheet import GM, PLAYERS
from handbill.sheets import catalog
from handbill.studio import forms
from handbill.studio.answers import Answers, part
from handbill.studio.campaign_file import CampaignFile, parse
from handbill.studio.campaign_text import NEW_ENTRY, Manuscript, edited
from handbill.studio.order import Order
from handbill.studio.uploads import Upload
from handbill.studio.wording import label

Table = dict[str, Any]


class Draft(NamedTuple):
    name: str
    content: bytes
    held: tuple[Upload, ...]  # the files that the opened campaign names
    uploads: tuple[Upload, ...]  # those that saving would add
    warnings: tuple[tuple[int, str], ...]  # by entry


def underscored(table: Mapping[str, Any]) -> Table:
    return {key.replace("-", "_"): value for key, value in table.items()}


def usual_for(table: Mapping[str, Any], head: Mapping[str, Any]) -> str:
    """Whose pack an entry goes in if it does not say."""
    if table.get("sheet") in catalog.names() and PLAYERS not in catalog.find(table["sheet"]).editions:
        return GM
    return str(head.get("for") or (BOTH if "sheet" in table else GM))


def _nothing(option: Declared) -> Any:
    """What to write for an option so that it keeps its default, if anything can say so."""
    with suppress(ValueError, HandbillError):
        typed = "" if option.default is None else option.kind.show(option.default)
        if not option.kind.reads_files and option.kind.read(typed) == option.default:
            return option.kind.typed(typed)
    return False if option.default is False else None


class _Entry:
    """One row of the tray: an entry of the file, a new order, or an order that changes an entry."""

    def __init__(self, sent: object, manuscript: Manuscript, tables: list[Table]) -> None:
        at, order = part(sent, "at", -1), part(sent, "order", {})
        if not (0 <= at < len(tables) or (at == -1 and order)):
            raise HandbillError(Mistake("", "the pack holds an entry that is not in the file. Reload the page."))
        self.new = at == -1
        self.text = NEW_ENTRY if self.new else manuscript.entries[at]
        self.was: Table = {} if self.new else tables[at]
        self.order = Order.read(order) if order else None
        if self.order and self.was.get("sheet") not in (self.order.sheet, *[None] * self.new):
            raise HandbillError(Mistake("", "an entry cannot become another sheet. Remove it, and add that one."))
        self.keys = self._changed(part(sent, "changed", [])) if self.order else []
        self.copies, self.edition = part(sent, "copies", ""), part(sent, "for", "")
        self.changes: Table = {}

    def _changed(self, sent: list[object]) -> list[str]:
        assert self.order
        if type(self.was.get("reroll")) is int and ("seed" in sent or "reroll" in sent):
            sent = [*sent, "seed", "reroll"]  # that number is part of the seed which was shown
        keys = [key for key in self.order.form if key not in forms.PRINT_OPTIONS and (self.new or key in sent)]
        return sorted(keys, key=lambda key: key != "seed") + ["reroll"] * ("reroll" in sent and "reroll" not in keys)

    @property
    def table(self) -> Table:
        return {key: value for key, value in (self.was | self.changes).items() if value is not None}

    def take_order(self, file: CampaignFile, ids: set[str]) -> Iterator[Upload]:
        assert self.order
        sheet, form, given = catalog.find(self.order.sheet), self.order.form, dict(self.order.answers.given)
        if self.new:
            marks = (f"{sheet.name}-{number}" if number > 1 else sheet.name for number in count(1))
            ids.add(mark := next(mark for mark in marks if mark not in ids))
            self.changes |= {"sheet": sheet.name, "id": None if mark == sheet.name else mark}
        for key in self.keys:
            value = given.get(key)
            if isinstance(value, tuple):
                kept = [Upload(file.name_for(upload), upload.content) for upload in value]
                yield from kept
                names = [upload.name for upload in kept]
                self.changes[key] = names if forms.takes_several_files(form[key].kind) else names[0]
            else:
                self.changes[key] = None if value in (None, False) else form[key].kind.typed(value)
        if self.new or "revision" in self.keys:
            self.changes["revision"] = self.changes.get("revision") or sheet.revision

    def take_row(self, head: Mapping[str, Any]) -> None:
        if self.copies:
            copies = Number("", 0, 99).typed(read_text(self.copies))  # or "party", as it stands
            self.changes["copies"] = None if copies == 1 and "copies" not in self.was else copies
        if self.edition:
            edition = read_text(self.edition)
            self.changes["for"] = None if edition == BOTH == usual_for(self.table, head) else edition

    def keep_as_seen(self, head: Head, tables: list[Table]) -> Iterator[str]:
        """An entry takes options from the rest of its campaign, but must print as it was previewed."""
        assert self.order
        for name, value in inherited(catalog.find(self.order.sheet), head, tables, {}).items():
            if value is None or (key := name.rstrip("_")) not in self.keys:
                continue
            option = self.order.form[key]
            if self.changes[key] is None:
                self.changes[key] = _nothing(option)
                if self.changes[key] is None:
                    yield f"In this pack it takes “{label(key)}” from the campaign, so it may differ from its preview."
            elif self.new and not option.kind.reads_files and self.changes[key] == option.kind.typed(value):
                self.changes[key] = None  # so that it goes on following the campaign


def _head_changes(sent: Mapping[str, object]) -> Table:
    given = Answers.read(forms.HEAD, sent).given
    return {key: None if value == "" else forms.HEAD[key].kind.typed(value) for key, value in given}


def read_head(values: Mapping[str, Any]) -> Head:
    """The keys that are sound. The others are reported when the pack is built."""
    sound = {}
    for option in Head.declared():
        with suppress(ValueError, KeyError):
            if option.key in ("seed", "paper", "party", "coinage", "session", "fonts"):
                sound[option.name] = option.kind.read(values[option.key])
    return Head(**sound)


def draft(sent: object, file: CampaignFile) -> Draft:
    opened = file.as_seen(part(sent, "version", ""))
    toml = parse(file.path.name, opened.content)
    manuscript, rows = Manuscript.of(opened.content, toml), part(sent, "rows", [])
    if not 1 <= len(rows) <= MOST_ENTRIES:
        raise HandbillError(Mistake("", f"a pack holds from 1 to {MOST_ENTRIES} sheets."))
    tables = list(map(underscored, toml.values.get("entry", ())))
    entries = [_Entry(row, manuscript, tables) for row in rows]
    ids = {str(entry.was.get("id") or entry.was.get("sheet")).casefold() for entry in entries}
    head = _head_changes(part(sent, "head", {}))
    mistakes, warnings = Mistakes(), []
    uploads: list[Upload] = []
    with mistakes.at():
        for entry in entries:
            uploads += entry.take_order(file, ids) if entry.order else ()
            entry.take_row(toml.values)
        whole = read_head({key: value for key, value in (underscored(toml.values) | head).items() if value is not None})
        for index, entry in enumerate(entries):
            said = entry.keep_as_seen(whole, [other.table for other in entries]) if entry.order else ()
            warnings += [(index, warning) for warning in said]
    mistakes.stop_if_any()

    content = opened.content
    if head or [(entry.text, entry.changes) for entry in entries] != [(text, {}) for text in manuscript.entries]:
        texts = [edited(entry.text, entry.changes, entry=True) for entry in entries]
        content = manuscript.written(edited(manuscript.head, head), texts)
        if list(map(underscored, parse(toml.name, content).values["entry"])) != [entry.table for entry in entries]:
            raise HandbillError(Mistake(toml.name, "the studio cannot rearrange this file safely. Use a text editor."))
    held = tuple(Upload(name, held) for name, held in opened.held.items())
    return Draft(toml.name, content, held, tuple(uploads), tuple(warnings))
