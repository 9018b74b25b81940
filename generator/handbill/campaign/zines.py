"""A zine: a campaign's pages, or any PDFs, laid out at the size of a panel and put on sheets to fold."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from handbill.campaign import reading
from handbill.campaign.binding import Bound, bind, sides
from handbill.campaign.entries import MOST_PAGES, Entry, Pdf
from handbill.campaign.folding import BOOKLET, MINI, NEWSLETTER, NONE, Folding
from handbill.campaign.keys import BOTH, FORMAT
from handbill.campaign.packs import about, nothing_for
from handbill.campaign.parts import Part, Setter
from handbill.campaign.printout import Printout
from handbill.campaign.reading import Campaign
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.export.cutting import halves
from handbill.export.pdf import imposition
from handbill.export.pdf.sides import Side
from handbill.export.pdf.writing import pdf
from handbill.handout.print_options import PrintOptions
from handbill.handout.recipe import Bundle
from handbill.inputs import user_files
from handbill.inputs.toml_file import Toml
from handbill.kit.sheet import GM
from handbill.page.items import Page
from handbill.typeset.paper import Paper, local_paper, name_for, read_paper

_THICKEST = 64  # pages that a desk stapler and a hand fold can manage
_MINI_STEPS = (
    "Print it on one side, at actual size. Crease it along every dotted line, and unfold it.",
    "Fold it in half, short edge to short edge, and cut along the solid line from the fold.",
    "Open it, fold it lengthways with the print outside, push the ends together, and close it with the cover in front.",
)


def of_pdfs(files: Sequence[user_files.File], paper: str | None, edition: str | None) -> Campaign:
    """With no paper named, the first page says whether it is Letter or A4."""
    title = user_files.name_of(files[0]).rpartition(".")[0]
    values = {"format": FORMAT, "page_numbers": False, "for": GM if edition == GM else BOTH}
    values["entry"] = [{"pdf": str(file)} for file in files]
    with user_files.using(user_files.current()):
        campaign = reading.from_toml(Toml("", values, {}), paper=paper)
    first = campaign.entries[0].content
    assert isinstance(first, Pdf)
    size = name_for(first.taken.pages[0].width, first.taken.pages[0].height)
    guess = "a4" if size in ("a5", "a4", "a3") else "letter" if size in ("half-letter", "letter") else local_paper()
    return campaign.retitled(title, paper or guess)


def _what_would_fit(setter: Setter, entry: Entry) -> str:
    assert setter.panel
    paper = read_paper(setter.campaign.paper)
    for fold in (BOOKLET, NEWSLETTER):
        _, panel = Folding(fold).sizes(paper)
        if panel.width > setter.panel.width:
            with suppress(HandbillError):
                count = len(setter._replace(panel=panel).part(entry).pages)
                return (
                    f"It would fit on {count} {panel.name} page{'s' * (count > 1)}: use --fold {fold}, or leave it out."
                )
    return "It fits no zine’s page: print it by itself, with handbill build."


def _body(setter: Setter, folding: Folding, bleed: float) -> list[Part]:
    body = setter.parts(lambda entry: _what_would_fit(setter, entry))
    if not body:
        raise nothing_for(setter.campaign, setter.edition)
    if len(spreads := [part for part in body if part.spread]) > 1:
        raise HandbillError(Mistake("spread", f"{len(spreads)} entries want the one centre spread. Keep it on one."))
    for index, part in enumerate(body):
        if part.spread and isinstance(first := part.pages[0], Page):
            body[index] = part._replace(pages=[*halves(first, setter.press.fonts, bleed), *part.pages[1:]])
    return body if folding.fold == NONE else [part._replace(copies=1) for part in body]


def _check_length(bound: Bound, folding: Folding) -> None:
    count = sum(map(bool, bound.leaves))
    if folding.fold == MINI and count > 8:
        long = ", ".join(f"{part.title} {len(part.pages)}" for part in bound.parts)
        raise HandbillError(
            Mistake(
                "--fold",
                f"a mini zine has 8 panels, and this takes {count} ({long}). Leave some out, or use --fold booklet.",
            )
        )
    if count > MOST_PAGES:
        raise HandbillError(Mistake("", f"that makes {count:,} pages. Keep a zine to {MOST_PAGES:,}."))


def _backed(pages: list[Side], bound: Bound) -> list[Side]:
    """Each handout starts on a front, so that no two share a piece of paper."""
    found: list[Side] = []
    for part in bound.parts:
        for _ in range(part.copies):
            own, pages = pages[: len(part.pages)], pages[len(part.pages) :]
            found += own + [Side(own[0].width, own[0].height)] * (len(own) % 2)
    return found


def _imposed(pages: list[Side], bound: Bound, folding: Folding, sheet: Paper) -> list[Side]:
    if folding.stapled:
        return imposition.booklet(pages, sheet)
    if folding.fold == MINI:
        return [imposition.mini(pages, sheet)]
    pages = _backed(pages, bound) if folding.duplex else pages
    return pages if folding.up == "1" else imposition.to_cut_apart(pages, sheet, int(folding.up), bool(folding.duplex))


def _how_to_print(folding: Folding, sheet: Paper, count: int, edge: str) -> Iterator[str]:
    if folding.fold == MINI:
        yield from _MINI_STEPS
    elif edge == "manual":
        turn = "short" if sheet.width > sheet.height else "long"
        yield f"Print the fronts at actual size. Turn the stack over on its {turn} edge, and print the backs."
        yield "If the backs land on the wrong sheets, " + ("drop" if folding.reverse else "add") + " --reverse."
    elif edge:
        yield f"Print on both sides, flipping on the {edge} edge, at actual size, with any booklet setting off."
    else:
        yield "Print on one side, at actual size."
    if edge:
        yield "'handbill testpage' shows which way your printer flips."
    if folding.stapled:
        yield "Fold the stack in half" + (", and staple it on the fold." if count > 4 else ".")
        yield from [f"{count} pages make a thick fold. Two booklets would lie flatter."] * (count > _THICKEST)
    elif folding.up != "1":
        yield "Cut along the dashes."


def zine(campaign: Campaign, edition: str, settings: Mapping[str, object]) -> Printout:
    """`settings` are those of `Folding` and `PrintOptions`. The files are `zine`, or `zine-fronts` and `zine-backs`."""
    mistakes, print_settings = Mistakes(), {key: settings.get(key) for key in ("bleed", "crop_marks", "author")}
    folds = {key: value for key, value in settings.items() if key not in print_settings}
    with mistakes.at():
        print_options = PrintOptions.read(print_settings)
    with mistakes.at():
        folding = Folding.read(folds)
    mistakes.stop_if_any()
    shop = folding.print_shop or bool(print_options.bleed) or print_options.crop_marks
    if shop and (folding.duplex or folding.up != "1"):
        raise HandbillError(
            Mistake("--duplex" if folding.duplex else "--up", "a print shop takes single pages. Drop this.")
        )
    sheet, panel = folding.sizes(read_paper(campaign.paper))
    setter = Setter(campaign, edition, panel, folding.stapled)
    bound = bind(setter, _body(setter, folding, print_options.bleed), multiple=folding.multiple)
    _check_length(bound, folding)
    pages = sides(setter, bound)
    made: dict[str, object] = {
        "zine": Bundle({}).options(folding, folds) | Bundle({}).options(print_options, print_settings)
    }
    details = about(campaign, edition, print_options, made)
    notices = [*bound.listing(), *bound.notices]
    if shop:
        stacks = {"zine": [imposition.trimmed(page, print_options.bleed, print_options.crop_marks) for page in pages]}
        advice = [f"{len(pages)} single pages of {panel.name}, in reading order, for a print shop", *notices]
    else:
        edge = folding.duplex or ("short" if folding.stapled else "")
        printed = _imposed(pages, bound, folding, sheet)
        stacks = {"zine": imposition.for_duplex(printed, edge) if edge in ("short", "long") else printed}
        if edge == "manual":
            stacks = {"zine-fronts": printed[::2], "zine-backs": printed[1::2][:: -1 if folding.reverse else 1]}
        details = details._replace(duplex=edge * (edge != "manual"), linked=False)
        count = len(printed) // (1 + bool(edge))
        advice = [f"{len(pages)} pages of {panel.name} on {count} sheet{'s' * (count > 1)} of {sheet.name}", *notices]
        advice += _how_to_print(folding, sheet, len(pages), edge)
    files = {name: pdf(stack, campaign.look.fonts, details) for name, stack in stacks.items()}
    return Printout(files, {next(iter(files)): advice}, campaign.warnings, campaign.notices)
