"""Pagination: a sheet's sections poured onto pages, between a running head and a foot."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from handbill.errors import LayoutError
from handbill.page.items import NO_ROOM_FOR_A_NUMBER, Item, Page
from handbill.typeset.box import Box, DoesNotFit, Frame, Setting
from handbill.typeset.figures import Drawing
from handbill.typeset.paper import Paper
from handbill.typeset.press import Press
from handbill.typeset.stacks import Stack
from handbill.typeset.theme import Theme
from handbill.typeset.vocabulary import Node

_WORTH_TIGHTENING = 4  # pages: a longer list may as well keep its air
UNDER_THE_FOOT = 27  # the margin that holds a pack's page number, and keeps it clear of the edge
_LEAST_BARE = 0.8  # of the height that a chart has on its own sheet
_CLEARANCE = 7  # between the body and the head or foot


class _Body(NamedTuple):
    frame: Frame
    room: float
    continued: bool


class _Pourer:
    def __init__(self, sheet: Element, paper: Paper, setting: Setting, figures: Sequence[Drawing], bound: bool) -> None:
        self.sheet, self.paper, self.setting, self.figures = sheet, paper, setting, figures
        self.margin = setting.theme.margin
        self.width, self.height = paper.width - 2 * self.margin, paper.height - 2 * self.margin
        self.height -= max(0, UNDER_THE_FOOT - self.margin) if bound and self.margin > NO_ROOM_FOR_A_NUMBER else 0
        self.head_room, self.foot_room = (self._room_for(name) for name in ("head", "foot"))

    def _furniture(self, name: str, folio: str) -> Frame | None:
        if (element := self.sheet.find(name)) is None:
            return None
        node = Node(element, replace(self.setting, folio=folio), self.figures)
        return node.stack().whole(self.width).tagged("furniture")

    def _room_for(self, name: str) -> float:
        frame = self._furniture(name, _folio(88, 88))
        return frame.height + _CLEARANCE * self.setting.theme.scale if frame else 0

    def _pour(self, section: Element, theme: Theme) -> list[_Body]:
        setting = replace(self.setting, theme=theme, page_room=self.height - self.foot_room - self.head_room)
        node = Node(section, setting, self.figures)
        box: Box | None = Stack(setting, node.boxes(), node.gap("gap", 9), node.length("spread", 7))
        node.done()
        bodies: list[_Body] = []
        while box:
            room = setting.page_room if bodies else self.height - self.foot_room
            frame, rest = box.place(self.width, room)
            if frame is None:
                setting.cornered = True
                frame, rest = box.place(self.width, room)
                setting.cornered = False
            if frame is None or (rest and not frame.height):
                raise DoesNotFit("part of it is taller than the page")
            bodies.append(_Body(frame, room, continued=bool(bodies)))
            box = rest
        return bodies

    def bodies(self, section: Element) -> list[_Body]:
        """The section at its roomiest, unless a tighter setting saves a page."""
        best = self._pour(section, self.setting.theme)
        for theme in self.setting.theme.tighter():
            if 1 < len(best) <= _WORTH_TIGHTENING:
                with suppress(DoesNotFit):
                    best = min(best, self._pour(section, theme), key=len)
        return best

    def page(self, body: _Body, folio: str) -> Page:
        left = top = self.margin
        drawn: list[Item] = []
        if body.continued and (head := self._furniture("head", folio)):
            drawn += head.paint(left, top, head.height)
            top += self.head_room
        drawn += body.frame.paint(left, top, min(body.room, body.frame.height + body.frame.give))
        if foot := self._furniture("foot", folio):
            drawn += foot.paint(left, self.margin + self.height - foot.height, foot.height)
        dpi = float(self.sheet.get("dpi", 0)) or None
        page = Page(self.paper.width, self.paper.height, tuple(drawn), dpi, self.margin)
        page.definitions()  # so that a fault is found while its layout is known
        return page


def _folio(number: int, count: int) -> str:
    return f" · page\u00a0{number}\u00a0of\u00a0{count}" if count > 1 else ""


def _charts(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.get("bare") == "chart" else _charts(child)


def _bare(sheet: Element) -> Element:
    """The sheet with nothing but its charts. If it marks none, it is all chart but for what it marks to omit."""
    bare, marked = Element("sheet"), any(True for _ in _charts(sheet))
    for section in sheet.findall("section"):
        charts = list(_charts(section)) if marked else [box for box in section if box.get("bare") != "omit"]
        if charts:
            bare.append(Element("section", section.attrib))
            bare[-1].extend(charts)
        for chart in charts:
            chart.tail = None
        if len(charts) == 1 and (chart := charts[0]).tag == "figure":
            # It was sized to share a page. Now it has all the height that there is.
            least = str(float(chart.get("height") or 0) * _LEAST_BARE)
            chart.attrib = {key: chart.get(key, "") for key in ("draw", "min", "alt")} | {"height": least, "grow": "1"}
    return bare


def paginate(sheet: Element, press: Press, figures: Sequence[Drawing]) -> list[Page]:
    if sheet.tag != "sheet" or any(child.tag not in ("head", "foot", "section") for child in sheet):
        raise LayoutError("a layout is a <sheet> that holds <head>, <foot> and <section>")
    paper, theme = press.paper, press.theme
    if "width" in sheet.attrib:
        paper = paper._replace(width=float(sheet.attrib["width"]), height=float(sheet.attrib["height"]))
        theme = Theme(1, 0, accent=press.accent)
    elif press.bare:
        sheet = _bare(sheet)
    setting = Setting(theme, press.fonts)
    pourers = [_Pourer(sheet, paper, setting, figures, press.bound)] * len(sheet.findall("section"))
    if press.opening and pourers:
        larger = theme if press.folded else press._replace(paper=press.opening).theme
        opening = replace(setting, theme=larger, folded=press.folded)
        pourers[0] = _Pourer(sheet, press.opening, opening, figures, press.bound)
    sections = zip(pourers, sheet.findall("section"), strict=True)
    bodies = [(pourer, body) for pourer, section in sections for body in pourer.bodies(section)]
    count = len(bodies) if press.alone and not press.bound else 1
    return [pourer.page(body, _folio(number, count)) for number, (pourer, body) in enumerate(bodies, 1)]
