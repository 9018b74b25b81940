"""The jobs, as the Python API and the commands both do them. See docs/reference/python.md."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from handbill.campaign import atlases, lone_texts, reading
from handbill.campaign.entries import Pdf
from handbill.campaign.packs import packs
from handbill.campaign.printout import Printout
from handbill.campaign.zines import of_pdfs, zine
from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.handout import build, recipe
from handbill.inputs import user_files
from handbill.inputs.toml_file import Toml
from handbill.inputs.user_files import File
from handbill.kit.sheet import GM, PLAYERS, PUBLIC
from handbill.layout.themes import FONT_KEYS
from handbill.typeset.paper import read_paper

_TEXTS = (".md", ".markdown", ".txt", ".docx", ".html", ".htm")
_MOST_PACK = 2_000_000_000  # bytes: it may hold pages of many PDFs


def _checked(edition: str | None, paper: str | None) -> str | None:
    mistakes = Mistakes()
    with mistakes.at("--for"):
        edition = None if edition is None else build.EDITION.read(edition)
    with mistakes.at("--paper"):
        read_paper(paper or "a4")
    mistakes.stop_if_any()
    return edition


def make_packs(
    campaign: File = "campaign.toml",
    *,
    edition: str | None = None,
    share: bool = False,
    paper: str | None = None,
    seed: str | None = None,
    session: int | str | None = None,
    date: str | None = None,
    only: str | Sequence[str] = (),
    layouts: File | None = None,
    **finish: object,
) -> Printout:
    """The players' pack and the GM's. `paper`, `seed`, `session` and `date` stand in for the file's."""
    with user_files.using(user_files.current()) as at:
        edition = _checked(edition, paper)
        read = reading.read(campaign, layouts, paper=paper, seed=seed, session=session, date=date)
        made = packs(read, edition, share, finish, [only] if isinstance(only, str) else only)
        return made._replace(inputs=tuple(at.paths), campaign=Path(campaign))


def make_zine(
    inputs: File | Sequence[File],
    *,
    edition: str | None = None,
    paper: str | None = None,
    layouts: File | None = None,
    **folding: object,
) -> Printout:
    """A zine from one campaign file, from texts, or from any PDFs."""
    files = build.listed(inputs)
    campaigns = [file for file in files if Path(file).suffix.lower() == ".toml"]
    if not files or (campaigns and len(files) > 1):
        remedy = 'To mix them, add each PDF to the campaign as an entry: pdf = "FILE".'
        raise HandbillError(
            Mistake("", f"give one campaign file, some texts, or some PDFs. {remedy if files else ''}".strip())
        )
    with user_files.using(user_files.current()) as at:
        edition = _checked(edition, paper)
        if all(Path(file).suffix.lower() in _TEXTS for file in files):
            campaign = lone_texts.campaign_of(files, {"paper": paper, "layouts": layouts, "cover": True})
        elif campaigns:
            campaign = reading.read(campaigns[0], layouts, paper=paper)
        else:
            campaign = of_pdfs(files, paper, edition)
        if not (campaigns or edition) and any(entry.whose == GM for entry in campaign.entries):
            edition = GM
            campaign = replace(
                campaign, notices=("It holds a GM’s copy, so this zine is one too. Keep it to yourself.",)
            )
        if not (campaigns or edition) and any(
            isinstance(one.content, Pdf) and one.content.taken.public for one in campaign.entries
        ):
            edition = PUBLIC
        return zine(campaign, edition or PLAYERS, folding)._replace(inputs=tuple(at.paths))


def make_text(files: File | Sequence[File], *, edition: str | None = None, **settings: Any) -> lone_texts.LoneText:
    """Markdown or Word files as one text, in the players' edition unless another is named."""
    with user_files.using(user_files.current()):
        edition = _checked(edition, None) or PLAYERS
        return lone_texts.LoneText(lone_texts.campaign_of(build.listed(files), settings), edition, settings)


def make_atlas(*, edition: str | None = None, **settings: Any) -> Printout:
    """A seed's whole world as a book: the players' guide and the GM's, unless one edition is named."""
    with user_files.using(user_files.current()) as at:
        edition = _checked(edition, None)
        campaign, finish = atlases.campaign_of(settings)
        return atlases.atlas(campaign, [edition] if edition else [PLAYERS, GM], finish)._replace(inputs=tuple(at.paths))


def _fonts_beside(pdf: Path, settings: dict[str, Any], more: Sequence[File], held: dict[str, bytes]) -> list[str]:
    """A recipe names its fonts and does not carry them, since their licences may forbid it. Returns warnings."""
    theme, missing = {**(settings.get("theme") or {})}, []
    offered = {user_files.name_of(file): user_files.read(file, user_files.MOST_BINARY) for file in more}
    for name in dict.fromkeys([*settings.get("fonts", ()), *(theme[key] for key in FONT_KEYS if key in theme)]):
        with suppress(HandbillError):
            offered.setdefault(name, user_files.read(pdf.parent / user_files.name_of(name), user_files.MOST_BINARY))
        missing += [name] * (name not in offered)
    themed = {theme.get(key) for key in FONT_KEYS}
    held |= offered
    settings["theme"] = {key: value for key, value in theme.items() if value not in missing}
    settings["fonts"] = [name for name in offered if name not in themed or name in settings.get("fonts", ())]
    return [f"the font {quoted(name)} is not beside the PDF, so Handbill’s own stands in." for name in missing]


def _from_recipe(made: dict[str, Any], name: str, edition: str, paper: str | None, layouts: File | None) -> Printout:
    if "sheet" in made:
        settings = made["settings"] | ({"paper": paper} if paper else {})
        if {"layouts", "printing"} & settings.keys():
            raise KeyError  # only the command may choose layouts
        rolled = build.roll(made["sheet"], layouts=layouts, **settings)
        handout, stem = rolled.edition(edition), f"{rolled.sheet.name}-{edition}"
        return Printout({stem: handout.pdf()}, {stem: ["", *handout.notices]}, rolled.warnings)
    campaign = reading.from_toml(Toml(name, made["campaign"], {}), layouts, paper=paper)
    if "text" in made:
        text = lone_texts.LoneText(campaign, edition, made["text"])
        return Printout({(stem := f"{text.name}-{edition}"): text.pdf()}, {stem: ["", *text.notices]}, text.warnings)
    if atlases.NAME in made:
        return atlases.atlas(campaign, [edition], made[atlases.NAME])
    if "zine" in made:
        return zine(campaign, edition, made["zine"])
    return packs(campaign, edition, made["share"], made["finish"], made.get("only", ()))


def recipe_in(pdf: File) -> recipe.Recipe:
    """Raises `ValueError`, with the remedy."""
    from handbill.export.pdf.foreign.placing import attachment

    if (attached := attachment(user_files.read(pdf, _MOST_PACK), recipe.NAME)) is None:
        raise ValueError("it holds no recipe. Only a GM’s copy does, as Handbill wrote it: give that one.")
    return recipe.read(*attached)


def reprint(
    pdf: File,
    *,
    edition: str | None = None,
    paper: str | None = None,
    layouts: File | None = None,
    fonts: File | Sequence[File] = (),
) -> Printout:
    """A GM's PDF made again from its recipe. No file that the recipe names is read from the disk, but for fonts."""
    name, mistakes = user_files.name_of(pdf), Mistakes()
    with user_files.using(user_files.current()) as at, mistakes.at(name):
        edition = _checked(edition, paper) or GM
        made, held = recipe_in(pdf)
        try:
            warnings = _fonts_beside(Path(pdf), made.get("settings") or made["campaign"], build.listed(fonts), held)
            if made.get("own_layouts") and not layouts:
                warnings.append("it was made with layouts of your own. Give --layouts DIR to use them again.")
            with user_files.using(user_files.UserFiles(held=held, closed=True)):
                printout = _from_recipe(made, name, edition, paper, layouts)
        except (KeyError, TypeError, AttributeError):
            raise ValueError(recipe.DAMAGED) from None
    Mistakes(Mistake(where or name, what) for where, what in mistakes).stop_if_any()
    return printout._replace(warnings=(*warnings, *printout.warnings), inputs=tuple(at.paths))
