"""An atlas with no campaign file: a campaign of that one entry, and of any chapters of the GM's own."""

from collections.abc import Mapping, Sequence
from typing import Any

from handbill.campaign import lone_texts, reading
from handbill.campaign.binding import Order, bind
from handbill.campaign.entries import Roll
from handbill.campaign.folding import NONE, Folding
from handbill.campaign.packs import about, kept, read_settings
from handbill.campaign.parts import Setter
from handbill.campaign.previews import check_edition, previews
from handbill.campaign.printers import Publishing
from handbill.campaign.printout import Printout
from handbill.campaign.reading import Campaign
from handbill.campaign.running import sides
from handbill.campaign.zines import zine
from handbill.export.pdf.imposition import trimmed
from handbill.export.pdf.writing import pdf
from handbill.handout import build
from handbill.handout.print_options import PrintOptions
from handbill.inputs.toml_file import Toml
from handbill.kit.sheet import GM, PLAYERS, PUBLIC
from handbill.typeset.paper import read_paper

NAME = "atlas"
_IS = {
    GM: "for you alone: it holds the seed and every secret",
    PLAYERS: "the traveller’s guide, ready to share",
    PUBLIC: "to publish: it holds every secret, and no seed",
}
_OF_THE_BINDING = {one.name for kind in (Folding, PrintOptions, Publishing) for one in kind.declared()}


def campaign_of(settings: Mapping[str, Any]) -> tuple[Campaign, dict[str, Any]]:
    """Also gives the settings that are for its binding."""
    finish = {name: value for name, value in settings.items() if name in _OF_THE_BINDING and value is not None}
    own = {name: value for name, value in settings.items() if name not in {*_OF_THE_BINDING, *lone_texts.USUAL}}
    chapters = [{"text": str(file)} for file in build.listed(own.pop("chapters", None) or ())]
    head = lone_texts.head_of(settings) | {"title": settings.get("title")}
    entries = [{"sheet": NAME, **own}, *chapters]
    campaign = reading.from_toml(Toml("", head | {"entry": entries}, {}), settings.get("layouts"))
    return campaign, finish


def rolled(campaign: Campaign) -> build.Rolled:
    roll = campaign.entries[0].content
    assert isinstance(roll, Roll)
    return roll.rolled


def _titled(campaign: Campaign, edition: str) -> Campaign:
    book = rolled(campaign).edition(edition).book
    assert book
    return campaign.retitled(campaign.head.title or book.title, campaign.paper)


def _to_read(campaign: Campaign, edition: str, finish: Mapping[str, Any]) -> Printout:
    """Single pages, linked and tagged."""
    print_options, publishing, _ = read_settings(finish)
    check_edition(edition if publishing.previews else None)
    setter, name = Setter(campaign, edition, facing=True, bleed=print_options.bleed), f"{NAME}-{edition}"
    bound = bind(setter, setter.parts(lambda entry: "Choose a larger --paper."), Order())
    pages, fonts = sides(setter, bound), setter.press.fonts
    details = about(campaign, edition, print_options, {NAME: kept(print_options, finish)})
    made = pdf([trimmed(side, print_options.bleed, print_options.crop_marks) for side in pages], fonts, details)
    said = [f"{len(pages)} pages of {read_paper(campaign.paper).name}, {_IS[edition]}"]
    said += dict.fromkeys(notice for part in bound.parts for notice in part.notices)
    pictures = previews(name, pages, fonts) if publishing.previews else {}
    return Printout({name: made}, {name: said}, campaign.warnings, previews=pictures).warned(*bound.warnings)


def _to_fold(campaign: Campaign, edition: str, finish: Mapping[str, Any]) -> Printout:
    made = zine(campaign, edition, finish)

    def renamed(files: Mapping[str, Any]) -> dict[str, Any]:
        return {name.replace("zine", f"{NAME}-{edition}", 1): one for name, one in files.items()}

    return made._replace(
        files=renamed(made.files), advice=renamed(made.advice), previews=renamed(made.previews), edition=""
    )


def atlas(campaign: Campaign, editions: Sequence[str], finish: Mapping[str, Any]) -> Printout:
    folding = {one.name for one in Folding.declared()} & finish.keys()
    if finish.get("printer") and "fold" not in finish:
        finish = {**finish, "fold": NONE}
    is_folded = finish.get("printer") or (folding and finish != {**finish, "fold": NONE})
    made = [(_to_fold if is_folded else _to_read)(_titled(campaign, one), one, finish) for one in editions]
    return Printout(
        {name: content for one in made for name, content in one.files.items()},
        {name: lines for one in made for name, lines in one.advice.items()},
        tuple(dict.fromkeys(warning for one in made for warning in one.warnings)),
        campaign.notices_for(editions[0]),
        previews={name: content for one in made for name, content in one.previews.items()},
    )
