"""Texts printed with no campaign file. They are made into a campaign of one entry."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from handbill.campaign import keys, reading
from handbill.campaign.binding import Order, bind
from handbill.campaign.packs import about, kept
from handbill.campaign.parts import Setter
from handbill.campaign.prose_options import TextOptions
from handbill.campaign.reading import Campaign
from handbill.campaign.running import GMS_COPY, sides
from handbill.campaign.texts import Text
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.export.pdf.imposition import trimmed
from handbill.export.pdf.sides import Side
from handbill.export.pdf.writing import pdf
from handbill.export.tiling import page_and_tile, settled
from handbill.handout import build
from handbill.handout.edition import tiled
from handbill.handout.print_options import PrintOptions
from handbill.handout.printable import Printable
from handbill.inputs import user_files
from handbill.inputs.toml_file import Toml
from handbill.kit.options import read_text
from handbill.kit.sheet import GM, PLAYERS
from handbill.layout import themes
from handbill.layout.rendering import Laid
from handbill.page.items import Group, Page
from handbill.page.matrix import Matrix
from handbill.typeset.paper import local_paper, read_paper
from handbill.typeset.press import Press

_TILED_MARGIN = 36  # that tiles may leave off
USUAL = ("seed", "paper", "landscape", "title", "tile", "theme", "fonts", "layouts", "cover")


def _print_options(settings: Mapping[str, Any]) -> PrintOptions:
    return PrintOptions.read({name: settings.get(name) for name, _, _ in PrintOptions.declared()})


def head_of(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A campaign's keys, from a command's options."""
    mistakes, head = Mistakes(), dict[str, Any](format=keys.FORMAT)
    with mistakes.at():
        head["author"] = _print_options(settings).author
    with mistakes.at("--seed"):
        head["seed"] = build.read_seed(settings.get("seed"))
    with mistakes.at("--paper"):
        paper = read_paper(str(settings.get("paper") or local_paper()))
        with mistakes.at("--tile"):
            head["paper"] = settled(settings.get("tile"), paper, bool(settings.get("paper")))[0].name
    theme, head["fonts"] = settings.get("theme"), list(map(str, build.listed(settings.get("fonts") or ())))
    look = themes.read_look(theme, head["fonts"], mistakes)
    with mistakes.at("--title"):
        look.fonts.check(read_text(settings.get("title") or ""))
    mistakes.stop_if_any()
    if theme is not None and not isinstance(theme, Mapping):
        theme = {key: str(value) for key, (_, value) in themes.keys_in(theme).items()}
    return head | {"theme": theme}


def campaign_of(files: Sequence[user_files.File], settings: Mapping[str, Any]) -> Campaign:
    mistakes, usual = Mistakes(), {*USUAL, *(name for name, _, _ in PrintOptions.declared())}
    head: dict[str, Any] = {"for": keys.BOTH, "cover": settings.get("cover")}
    entry: dict[str, Any] = {"text": list(map(str, files)), "landscape": bool(settings.get("landscape"))}
    if not files:
        mistakes.append(Mistake("", "name a Markdown or Word file, as in: handbill text notes.md"))
    with mistakes.at():
        own = vars(TextOptions.read({key: value for key, value in settings.items() if key not in usual})).copy()
        entry |= {key: own.pop(key) for key in ("columns", "pictogram")}
        head |= own
    with mistakes.at():
        head |= head_of(settings)
    mistakes.stop_if_any()
    entry["title"] = read_text(settings.get("title") or "")
    campaign = reading.from_toml(Toml("", head | {"entry": [entry]}, {}), settings.get("layouts"))
    text = campaign.entries[0].content
    assert isinstance(text, Text)
    return campaign.retitled(text.title(PLAYERS), campaign.paper).seeded(bool(text.charts))


class LoneText(Printable):
    """Made by `handbill.make_text`."""

    def __init__(self, campaign: Campaign, edition: str, settings: Mapping[str, Any]) -> None:
        self._campaign, self.edition, self._options = campaign, edition, _print_options(settings)
        text = campaign.entries[0].content
        assert isinstance(text, Text)
        self._text = text
        self.title, self.seed = campaign.head.title, (edition == GM and campaign.head.seed) or None
        paper, turned = read_paper(campaign.paper), campaign.entries[0].keys.landscape
        tile = settled(
            settings.get("tile"), read_paper(settings.get("paper") or paper.name), bool(settings.get("paper", True))
        )[1]
        self._recipe = {"text": kept(self._options, settings) | {"tile": tile or None}}
        page, self._tiles = page_and_tile(tile, paper.landscape() if turned else paper)
        self._setter = Setter(campaign, edition, page, facing=True, alone=True, bleed=self._options.bleed)

    @property
    def name(self) -> str:
        return self._text.name

    @property
    def has_words(self) -> bool:
        return any(view.pieces for view in self._text.views(self.edition))

    @property
    def press(self) -> Press:
        return self._setter.press

    @cached_property
    def _set(self) -> tuple[list[Side], list[str], list[str]]:
        if not (body := self._setter.parts(lambda entry: "Choose a larger --paper.")):
            raise HandbillError(
                Mistake("--for", "all of it is secret, so nothing is left for the players. Use --for gm.")
            )
        bound = bind(self._setter, body, Order())
        foot = " · ".join([GMS_COPY, *[f"seed {self.seed}"] * bool(self.seed)]) * (self.edition == GM)
        pages, notices = sides(self._setter, bound, foot), [notice for part in bound.parts for notice in part.notices]
        if self._tiles:
            laid = tiled(Laid(list(map(_as_one_page, pages)), notices, "", "", False), self._tiles, self.press)
            pages, notices = list(map(Side.of, laid.pages)), laid.notices
        return pages, list(dict.fromkeys(notices)), bound.warnings

    @property
    def pages(self) -> list[Page]:
        return list(map(_as_one_page, self._set[0]))

    @property
    def notices(self) -> list[str]:
        return self._set[1]

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self._campaign.warnings, *self._set[2])

    @cached_property
    def _pdf(self) -> bytes:
        pages = [trimmed(side, self._options.bleed, self._options.crop_marks) for side in self._set[0]]
        details = about(self._campaign, self.edition, self._options, dict(self._recipe))
        return pdf(pages, self.press.fonts, details._replace(linked=not self._tiles))

    def pdf(self) -> bytes:
        return self._pdf


def _as_one_page(side: Side) -> Page:
    pages = [(one.page, Matrix(x=one.x, y=one.y)) for one in side.placed if isinstance(one.page, Page)]
    items = tuple(Group(page.items, matrix) for page, matrix in pages)
    return Page(side.width, side.height, items, margin=min((_TILED_MARGIN, *(page.margin for page, _ in pages[:1]))))
