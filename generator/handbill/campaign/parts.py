"""A campaign's entries laid out as the parts of a pack, each with its pages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from handbill.campaign.entries import Entry, Pdf, Roll, Text
from handbill.campaign.keys import EACH
from handbill.campaign.reading import Campaign
from handbill.errors import Mistake, Mistakes
from handbill.export.pdf.sides import Foreign
from handbill.handout.build import KEPT_BACK
from handbill.inputs import user_files
from handbill.kit.sheet import GM
from handbill.layout.rendering import Laid, TooSmall, lay_out
from handbill.page.items import Page
from handbill.typeset.paper import Paper, read_paper
from handbill.typeset.press import Press

_SAME_SIZE = 1.5  # points
_SHORT = 700  # characters: fewer look silly in two columns


class Part(NamedTuple):
    title: str
    pages: Sequence[Page | Foreign]
    notices: Sequence[str] = ()
    pictogram: str = ""
    hook: str = ""
    two_sided: bool = False
    credit: str = ""
    copies: int = 1
    spread: bool = False  # whether its first page is twice as wide, for the centre
    numbered: bool = True
    remark: str = ""  # for the list of what to print

    @classmethod
    def of(cls, title: str, laid: Laid) -> "Part":
        return cls(title, laid.pages, laid.notices, laid.pictogram, laid.hook, laid.two_sided)


class Setter(NamedTuple):
    """Sets one edition of a campaign."""

    campaign: Campaign
    edition: str
    panel: Paper | None = None  # a zine's page, which every entry must take
    spreads: bool = False  # whether there is a centre spread to be had

    @property
    def press(self) -> Press:
        campaign = self.campaign
        paper = self.panel or read_paper(campaign.paper)
        return Press(
            paper, campaign.look.fonts, campaign.look.accent, campaign.layouts, bound=campaign.head.page_numbers
        )

    def set(self, layout: str, title: str, data: object, press: Press | None = None) -> Part:
        context = {"title": title, "data": data, "credit": "", "seed": None, "edition": self.edition}
        return Part.of(title, lay_out(f"book/{layout}", context, press or self.press))

    def _paper(self, entry: Entry) -> Paper:
        paper = read_paper(entry.keys.paper or self.campaign.paper)
        return self.panel or (paper.landscape() if entry.keys.landscape else paper)

    def _sheet(self, roll: Roll) -> Part:
        handout = roll.rolled.edition(self.edition)
        press = handout.press._replace(bound=self.press.bound, fonts=self.press.fonts)
        spread = self.spreads and roll.keys.spread
        if self.panel:
            opening = self.panel._replace(width=2 * self.panel.width) if spread else None
            press = press._replace(paper=self.panel, opening=opening, folded=spread)
        laid = handout.set_on(press, tiled=not self.panel).laid
        laid = laid._replace(notices=[*roll.rolled.notices, *laid.notices])
        if self.panel and any(page.height > self.panel.height + _SAME_SIZE for page in laid.pages):
            raise TooSmall.on(self.panel, "its pages are cut to a size of their own")
        if self.panel and roll.keys.spread and not spread:
            laid.notices.append("Only a booklet or a newsletter has a centre spread, so this takes one page.")
        evening = self.edition == GM and not (handout.sheet.lasting or roll.keys.seed)
        remark = f"session {self.campaign.head.session}" * evening
        return Part.of(handout.title, laid)._replace(credit=handout.sheet.credit, spread=spread, remark=remark)

    def _text(self, text: Text, paper: Paper) -> Part:
        from handbill.inputs.prose.pieces import run_on

        views = [prose.gm if self.edition == GM else prose.players for prose in text.files.values()]
        if not (articles := run_on(views)):
            return Part("", [])
        named = user_files.name_of(text.keys.text[0]).rpartition(".")[0].replace("-", " ").replace("_", " ").title()
        title = text.keys.title or articles[0].title or named
        data: dict[str, object] = {"articles": [articles[0]._replace(title=title), *articles[1:]], "keys": text.keys}
        data["short"] = sum(view.length + _SHORT * view.pictures for view in views) < _SHORT
        part = self.set("prose", title, data, self.press._replace(paper=paper))
        secretive = [user_files.name_of(file) for file, prose in text.files.items() if prose.gm != prose.players]
        return part._replace(notices=[*map(KEPT_BACK.format, secretive), *part.notices])

    def _pdf(self, pdf: Pdf, paper: Paper) -> Part:
        name, pages = user_files.name_of(pdf.keys.pdf[0]), []
        for page in pdf.taken.pages:
            # Outside a zine a page on its side stays so, and the printer turns it.
            _, width, height = paper.landscape() if page.width > page.height and not self.panel else paper
            scale = min(width / page.width, height / page.height)
            fits = max(page.width - width, page.height - height) <= _SAME_SIZE
            size = page.width * scale, page.height * scale
            pages.append(page if fits else Foreign(page.file, page.number, *size, scale, (width, height)))
        notices = []
        if rasterised := pdf.taken.rasterised:
            from handbill.export.pdf.foreign.taking import RASTER_DPI

            which = f"page{'s' * (len(rasterised) > 1)} {', '.join(map(str, rasterised))}"
            hidden = " or ".join(dict.fromkeys(rasterised.values()))
            notices.append(
                f"{name}, {which}: {hidden} could not be seen, nor surely cut out. So that it is not in the file, "
                f"this is rasterised: printed as a picture, at {RASTER_DPI} pixels to the inch."
            )
        if scales := sorted({round(page.scale * 100) for page in pages if page.scale < 1}):
            which = "its pages are" if all(page.scale < 1 for page in pages) else "some of its pages are"
            advice = (
                f" If you can, make that PDF again on {paper.name}, to keep its type at full size." * pdf.taken.ours
            )
            notices.append(
                f"{name}: {which} scaled to {' and '.join(f'{n}%' for n in scales)} to fit {paper.name}.{advice}"
            )
        return Part(
            pdf.keys.title or name.rpartition(".")[0] or name, pages, notices, "scroll-unfurled", numbered=False
        )

    def part(self, entry: Entry) -> Part:
        content, copies = entry.content, entry.keys.copies
        if isinstance(content, Roll):
            part = self._sheet(content)
        elif isinstance(content, Text):
            part = self._text(content, self._paper(entry))
        else:
            part = self._pdf(content, self._paper(entry))
        count = len(self.campaign.head.party) if copies == EACH else int(copies)
        return part._replace(copies=1 if self.edition == GM else count)

    def parts(self, what_would_fit: Callable[[Entry], str]) -> list[Part]:
        mistakes, parts = Mistakes(), []
        for entry in (entry for entry in self.campaign.entries if entry.is_in(self.edition)):
            with mistakes.at():
                try:
                    parts.append(self.part(entry))
                except TooSmall as error:
                    name = entry.given.get("sheet", "this text")
                    what = f"{name} is too big for {self._paper(entry).name}: {error.why}. {what_would_fit(entry)}"
                    mistakes.append(Mistake(entry.where, what))
        mistakes.stop_if_any()
        return [part for part in parts if part.pages]
