"""A campaign's entries laid out as the parts of a pack, each with its pages."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from handbill.campaign import chapters
from handbill.campaign.entries import Entry, Pdf, Roll
from handbill.campaign.keys import EACH
from handbill.campaign.reading import Campaign
from handbill.campaign.references import Place, References
from handbill.campaign.texts import Text
from handbill.errors import Mistake, Mistakes
from handbill.export.pdf.sides import Foreign
from handbill.handout.build import KEPT_BACK
from handbill.inputs import user_files
from handbill.kit.sheet import GM, PLAYERS, PUBLIC
from handbill.layout.rendering import Chart, Laid, TooSmall, lay_out
from handbill.page.items import Page
from handbill.typeset.book.languages import customs_of
from handbill.typeset.paper import Paper, read_paper
from handbill.typeset.press import Press

_SAME_SIZE = 1.5  # points
_GUTTER = 0.025  # of a page's width


class OfABook(NamedTuple):
    """What a sheet that is a whole book asks of the binding."""

    title: str
    subtitle: str
    cover: Chart
    is_brief: bool


class Part(NamedTuple):
    title: str
    pages: Sequence[Page | Foreign]
    notices: Sequence[str] = ()
    pictogram: str = ""
    hook: str = ""
    two_sided: bool = False
    credit: str = ""
    placed: Sequence["Part"] = ()  # the charts in a text, for their credits
    copies: int = 1
    spread: bool = False  # whether its first page is twice as wide, for the centre
    numbered: bool = True
    remark: str = ""  # for the list of what to print
    names: Sequence[str] = ()  # that a link may know it by, besides its title
    references: References | None = None
    again: Callable[[Mapping[str, Place], int], "Part"] | None = None  # sets it again, once pages are known
    group: str = ""  # that the contents list it under
    is_listed: bool = True
    filler: Page | None = None  # goes before it, if it would otherwise start on a right-hand page
    of_a_book: "OfABook | None" = None

    @classmethod
    def of(cls, title: str, laid: Laid) -> "Part":
        return cls(title, laid.pages, laid.notices, laid.pictogram, laid.hook, laid.two_sided)


class Setter(NamedTuple):
    """Sets one edition of a campaign."""

    campaign: Campaign
    edition: str
    panel: Paper | None = None  # a zine's page, which every entry must take
    spreads: bool = False  # whether there is a centre spread to be had
    facing: bool = False  # whether its pages are bound, and so are lefts and rights
    alone: bool = False  # whether it is one text, and no pack
    bleed: float = 0
    quiet: float = 0
    gutter: float = 0  # for every page. Prose has a little in any case

    @property
    def press(self) -> Press:
        campaign, head = self.campaign, self.campaign.head
        press = Press(
            self.panel or read_paper(campaign.paper), campaign.look.fonts, campaign.look.accent, campaign.layouts
        )
        return press._replace(
            bound=head.page_numbers, language=head.language, bleed=self.bleed, quiet=self.quiet, gutter=self.gutter
        )

    def set(self, layout: str, title: str, data: object, press: Press | None = None) -> Part:
        context = {"title": title, "data": data, "credit": "", "seed": None, "public": self.edition == PUBLIC}
        context |= {
            "edition": PLAYERS if self.edition == PLAYERS else GM,
            "words": customs_of((press or self.press).language),
        }
        return Part.of(title, lay_out(f"book/{layout}", context, press or self.press))

    def _paper(self, entry: Entry) -> Paper:
        paper = read_paper(entry.keys.paper or self.campaign.paper)
        return self.panel or (paper.landscape() if entry.keys.landscape else paper)

    def _sheet(self, roll: Roll) -> Part:
        handout = roll.rolled.edition(self.edition)
        press = handout.press._replace(
            bound=self.press.bound, fonts=self.press.fonts, quiet=self.quiet, gutter=self.gutter
        )
        spread = self.spreads and roll.keys.spread and not (self.edition == PLAYERS and roll.rolled.only_enclosures)
        if self.panel:
            opening = self.panel._replace(width=2 * self.panel.width) if spread else None
            press = press._replace(paper=self.panel, opening=opening, folded=spread)
        laid = handout.set_on(press, in_tiles=not self.panel).laid
        laid = laid._replace(notices=[*roll.rolled.notices * (self.edition != PUBLIC), *laid.notices])
        if self.panel and any(page.height > self.panel.height + _SAME_SIZE for page in laid.pages):
            raise TooSmall.on(self.panel, "its pages are cut to a size of their own")
        if self.panel and roll.keys.spread and not self.spreads:
            laid.notices.append("Only a booklet or a newsletter has a centre spread, so this takes one page.")
        evening = self.edition == GM and not (handout.sheet.lasting or roll.keys.seed)
        remark = f"session {self.campaign.head.session}" * evening
        return Part.of(handout.title, laid)._replace(
            credit=handout.sheet.credit, spread=spread, remark=remark, names=[roll.keys.id or handout.name]
        )

    def _text(self, text: Text, paper: Paper) -> Part:
        from handbill.inputs.prose.articles import run_on

        head, keys, for_players = self.campaign.head, text.keys, self.edition == PLAYERS
        if not (articles := run_on(text.views(self.edition))):
            return Part("", [])
        title = text.title(self.edition)
        charts = {at: chart for at, chart in text.charts.items() if chart.whose != GM or not for_players}
        data: dict[str, object] = {
            "articles": [articles[0]._replace(title=title), *articles[1:]],
            "keys": keys,
            "ragged": head.ragged if keys.ragged is None else keys.ragged,
            "drop_capital": head.drop_capital if keys.drop_capital is None else keys.drop_capital,
            "charts": {at: chart.as_chart(self.edition) for at, chart in charts.items()},
            "in_a_book": self.facing and not self.alone,
        }
        gutter = self.gutter or paper.width * _GUTTER * self.facing
        press = self.press._replace(paper=paper, gutter=gutter, language=keys.language or head.language)
        said = [KEPT_BACK.format(name) for name in text.secretive() if self.edition != PUBLIC]
        said += (f"{at}: this chart is for the GM only." for at in text.charts if at not in charts)

        def set_with(places: Mapping[str, Place], digits: int) -> Part:
            references = References(places, for_players, digits)
            part = self.set("prose", title, data | {"references": references}, press)
            part = part._replace(notices=[*said, *part.notices], references=references, again=set_with)
            placed = [
                Part(one.rolled.edition(self.edition).title, [], credit=one.rolled.sheet.credit)
                for one in charts.values()
            ]
            return part._replace(names=[keys.id], placed=placed)

        return set_with({}, 0)

    def _pdf(self, pdf: Pdf, paper: Paper) -> Part:
        name, pages = user_files.name_of(pdf.keys.pdf[0]), []
        pdf = pdf.for_the_public(self.press.fonts) if self.edition == PUBLIC else pdf
        for page in pdf.taken.pages:
            # Outside a zine a page on its side stays so, and the printer turns it.
            _, width, height = paper.landscape() if page.width > page.height and not self.panel else paper
            scale = min(width / page.width, height / page.height)
            fits = max(page.width - width, page.height - height) <= _SAME_SIZE
            size = page.width * scale, page.height * scale
            pages.append(page if fits else Foreign(page.file, page.number, *size, scale, (width, height)))
        notices = list(pdf.taken.notices(name))
        if scales := sorted({round(page.scale * 100) for page in pages if page.scale < 1}):
            which = "its pages are" if all(page.scale < 1 for page in pages) else "some of its pages are"
            advice = (
                f" If you can, make that PDF again on {paper.name}, to keep its type at full size." * pdf.taken.ours
            )
            notices.append(
                f"{name}: {which} scaled to {' and '.join(f'{n}%' for n in scales)} to fit {paper.name}.{advice}"
            )
        title = pdf.keys.title or name.rpartition(".")[0] or name
        return Part(title, pages, notices, "scroll-unfurled", numbered=False, names=[pdf.keys.id])

    def part(self, entry: Entry) -> Part:
        content, copies = entry.content, entry.keys.copies
        if self.edition == PUBLIC and entry.whose == PLAYERS:
            return self._replace(edition=PLAYERS).part(entry)._replace(copies=1)
        if isinstance(content, Roll):
            part = self._sheet(content)
        elif isinstance(content, Text):
            part = self._text(content, self._paper(entry))
        else:
            part = self._pdf(content, self._paper(entry))
        count = len(self.campaign.head.party) if copies == EACH else int(copies)
        return part._replace(copies=count if self.edition == PLAYERS else 1)

    def _parts_of(self, entry: Entry) -> list[Part]:
        if not (isinstance(entry.content, Roll) and entry.content.rolled.sheet.book):
            return [self.part(entry)]
        handout = entry.content.rolled.edition(PLAYERS if entry.whose == PLAYERS else self.edition)
        paper, book = self._paper(entry), handout.book
        assert book
        *laid, filler = chapters.laid_out(book, handout, self.press._replace(paper=paper))
        about = OfABook(entry.keys.title or book.title, book.subtitle, chapters.cover_of(book), book.is_brief)
        return [
            Part.of(one.title, own)._replace(
                credit=one.credit,
                group=one.group,
                is_listed=one.is_listed,
                filler=filler.pages[0] if self.facing and one.faces and len(own.pages) > 1 else None,
                of_a_book=about,
            )
            for one, own in zip(book.chapters, laid, strict=True)
        ]

    def parts(self, what_would_fit: Callable[[Entry], str]) -> list[Part]:
        mistakes, parts = Mistakes(), []
        for entry in (entry for entry in self.campaign.entries if entry.is_in(self.edition)):
            with mistakes.at():
                try:
                    parts += self._parts_of(entry)
                except TooSmall as error:
                    name = entry.given.get("sheet", "this text")
                    what = f"{name} is too big for {self._paper(entry).name}: {error.why}. {what_would_fit(entry)}"
                    mistakes.append(Mistake(entry.where, what))
        mistakes.stop_if_any()
        return [part for part in parts if part.pages]
