"""Pagination: a sheet's sections poured onto pages, between a running head and a foot."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from handbill.errors import LayoutError
from handbill.kit.geometry import paths
from handbill.page.items import NO_ROOM_FOR_A_NUMBER, Clip, Group, Item, Page
from handbill.typeset.bare import bare
from handbill.typeset.box import Box, DoesNotFit, Frame, Setting
from handbill.typeset.figures import Drawing
from handbill.typeset.inserts import filled
from handbill.typeset.nodes import Node
from handbill.typeset.press import Press
from handbill.typeset.stacks import Stack
from handbill.typeset.theme import Theme
from handbill.typeset.vocabulary import read_box

_WORTH_TIGHTENING = 4  # pages: a longer list may as well keep its air
_SCRAP, _WORTH_SAVING_A_SCRAP = 0.2, 12  # unless its last page is less full than this, in no more pages than that
UNDER_THE_FOOT = 27  # the margin that holds a pack's page number, and keeps it clear of the edge
_NUMBER = 11  # the height that the number needs
_RUNNING_HEAD = 22
_CLEARANCE = 7  # between the body and the head or foot
_UNFURNISHED = Element("sheet")  # stands in for the sheet of a section that has no head, foot or number


class _Body(NamedTuple):
    frame: Frame
    room: float
    continued: bool
    notes: Frame | None = None
    bleeds: bool = False  # whether it covers the whole paper


class _Pourer:
    def __init__(self, sheet: Element, press: Press, setting: Setting, figures: Sequence[Drawing]) -> None:
        self.sheet, self.press, self.setting, self.figures = sheet, press, setting, figures
        self.margin, paper, scale = setting.theme.margin, press.paper, setting.theme.scale
        self.side, self.running = self.margin + float(sheet.get("inset", 0)) * scale, sheet.get("running") == "yes"
        self.width, self.height = paper.width - 2 * self.side - press.gutter, paper.height - 2 * self.margin
        if press.bound and self.margin > NO_ROOM_FOR_A_NUMBER:
            foot = max(UNDER_THE_FOOT, press.quiet and press.quiet + _NUMBER) + _CLEARANCE * self.running
            self.height -= max(0, foot - self.margin)
        self.head_room = _RUNNING_HEAD * scale if self.running else self._room_for("head")
        self.foot_room, self._poured = self._room_for("foot"), 0

    def _furniture(self, name: str, folio: str) -> Frame | None:
        if (element := self.sheet.find(name)) is None:
            return None
        node = Node(element, replace(self.setting, folio=folio), self.figures, read_box)
        return node.stack().whole(self.width).tagged("furniture")

    def _room_for(self, name: str) -> float:
        frame = self._furniture(name, _folio(88, 88))
        return frame.height + _CLEARANCE * self.setting.theme.scale if frame else 0

    def _bleeding(self, box: Box) -> _Body:
        paper, bleed = self.press.paper, self.press.bleed
        return _Body(box.whole(paper.width + 2 * bleed), paper.height + 2 * bleed, False, bleeds=True)

    def _pour(self, section: Element, theme: Theme) -> list[_Body]:
        setting = replace(self.setting, theme=theme, page_room=self.height - self.foot_room - self.head_room)
        node = Node(section, setting, self.figures, read_box)
        box: Box | None = Stack(setting, node.boxes(), node.gap("gap", 9), node.length("spread", 7))
        node.word("tighten")
        node.word("shrinks")
        node.word("furniture", "yes", ("yes", "no"))
        node.done()
        bodies: list[_Body] = []
        carried: Sequence[Box] = ()
        while box or carried:
            continued = any(not body.bleeds for body in bodies) or (self.running and self._poured > 0)
            room = setting.page_room if continued else self.height - self.foot_room
            frame, rest, notes, over = filled(box, carried, setting, self.width, room)
            if frame is None:
                setting.cornered = True
                frame, rest, notes, over = filled(box, carried, setting, self.width, room)
                setting.cornered = False
            if frame is None or ((rest or over) and not (frame.height or frame.inserts or notes)):
                raise DoesNotFit("part of it is taller than the page")
            pictures = [self._bleeding(insert.box) for insert in frame.inserts if insert.whole_page]
            bodies += [_Body(frame, room, continued, notes)] * bool(frame.height or notes or not pictures) + pictures
            box, carried = rest, over
        return bodies

    def bodies(self, section: Element) -> list[_Body]:
        """The section at its roomiest, unless a tighter setting saves a page."""
        best = self._pour(section, self.setting.theme)
        for theme in self.setting.theme.tighter() if section.get("tighten") != "no" else ():
            ends_in_a_scrap = best and best[-1].frame.height < _SCRAP * best[-1].room
            if 1 < len(best) <= (_WORTH_SAVING_A_SCRAP if ends_in_a_scrap else _WORTH_TIGHTENING):
                with suppress(DoesNotFit):
                    best = min(best, self._pour(section, theme), key=len)
        for theme in self.setting.theme.smaller(float(section.get("shrinks", 1))):
            if len(best) == 2:
                with suppress(DoesNotFit):
                    best = min(best, self._pour(section, theme), key=len)
        self._poured += sum(not body.bleeds for body in best)
        return best

    def _within_the_margins(self, body: _Body, folio: str) -> Page:
        left, top = self.side + self.press.gutter / 2, self.margin + self.head_room * body.continued
        drawn: list[Item] = []
        if body.continued and (head := self._furniture("head", folio)):
            drawn += head.paint(left, self.margin, head.height)
        room = body.room - (body.notes.height if body.notes else 0)
        drawn += body.frame.paint(left, top, min(room, body.frame.height + body.frame.give))
        if body.notes:
            drawn += body.notes.paint(left, top + room, body.notes.height)
        if foot := self._furniture("foot", folio):
            drawn += foot.paint(left, self.margin + self.height - foot.height, foot.height)
        dpi, paper = float(self.sheet.get("dpi", 0)) or None, self.press.paper
        running = self.margin + self.head_room * 0.35 if self.running and body.continued else 0
        furnished = self.sheet is not _UNFURNISHED
        return Page(paper.width, paper.height, tuple(drawn), dpi, self.side, self.press.gutter, running, furnished)

    def page(self, body: _Body, folio: str) -> Page:
        if body.bleeds:
            paper, bleed = self.press.paper, self.press.bleed
            edge = Clip("bleed", paths.rounded_box(-bleed, -bleed, paper.width + 2 * bleed, body.room, 0))
            drawn = Group(tuple(body.frame.paint(-bleed, -bleed, body.room)), clip=edge.name)
            page = Page(paper.width, paper.height, (edge, drawn))
        else:
            page = self._within_the_margins(body, folio)
        page.definitions()  # so that a fault is found while its layout is known
        return page


def _folio(number: int, count: int) -> str:
    return f" · page\u00a0{number}\u00a0of\u00a0{count}" if count > 1 else ""


def paginate(sheet: Element, press: Press, figures: Sequence[Drawing]) -> list[Page]:
    if sheet.tag != "sheet" or any(child.tag not in ("head", "foot", "section") for child in sheet):
        raise LayoutError("a layout is a <sheet> that holds <head>, <foot> and <section>")
    theme = press.theme
    if "width" in sheet.attrib:
        paper = press.paper._replace(width=float(sheet.attrib["width"]), height=float(sheet.attrib["height"]))
        press, theme = press._replace(paper=paper, gutter=0), Theme(1, 0, accent=press.accent)
    elif press.bare:
        sheet = bare(sheet)
    setting = Setting(theme, press.fonts, language=press.language)
    usual, unfurnished = (_Pourer(one, press, setting, figures) for one in (sheet, _UNFURNISHED))
    pourers = [unfurnished if section.get("furniture") == "no" else usual for section in sheet.findall("section")]
    if press.opening and pourers:
        larger = press._replace(paper=press.opening, gutter=0)
        opening = replace(setting, theme=theme if press.folded else larger.theme, folded=press.folded)
        pourers[0] = _Pourer(pourers[0].sheet, larger, opening, figures)
    sections = zip(pourers, sheet.findall("section"), strict=True)
    bodies = [(pourer, body) for pourer, section in sections for body in pourer.bodies(section)]
    count = len(bodies) if press.alone and not press.bound else 1
    return [pourer.page(body, _folio(number, count)) for number, (pourer, body) in enumerate(bodies, 1)]
