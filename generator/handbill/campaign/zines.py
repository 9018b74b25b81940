"""A zine: a campaign's pages, or any PDFs, laid out at the size of a panel and put on sheets to fold."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from handbill.campaign import reading
from handbill.campaign.binding import Bound, Leaf, Order, bind
from handbill.campaign.entries import MOST_PAGES, Entry, Pdf
from handbill.campaign.folding import BOOKLET, MINI, NEWSLETTER, NONE, Folding
from handbill.campaign.for_printers import Published, for_a_printer
from handbill.campaign.keys import BOTH, FORMAT
from handbill.campaign.packs import about, kept, nothing_for, read_settings
from handbill.campaign.parts import Part, Setter
from handbill.campaign.previews import check_edition, previews
from handbill.campaign.printers import Publishing
from handbill.campaign.printout import Printout
from handbill.campaign.reading import Campaign
from handbill.campaign.running import sides
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.export.cutting import halves
from handbill.export.pdf import imposition
from handbill.export.pdf.about import About
from handbill.export.pdf.sides import Side
from handbill.export.pdf.writing import pdf
from handbill.handout.print_options import PrintOptions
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


def _body(setter: Setter, folding: Folding) -> list[Part]:
    body = setter.parts(lambda entry: _what_would_fit(setter, entry))
    if not body:
        raise nothing_for(setter.campaign, setter.edition)
    if len(spreads := [part for part in body if part.spread]) > 1:
        raise HandbillError(Mistake("spread", f"{len(spreads)} entries want the one centre spread. Keep it on one."))
    for index, part in enumerate(body):
        if part.spread and isinstance(first := part.pages[0], Page):
            body[index] = part._replace(pages=[*halves(first, setter.press.fonts, setter.bleed), *part.pages[1:]])
    return body if folding.fold == NONE and not setter.facing else [part._replace(copies=1) for part in body]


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
        return imposition.booklet(pages, sheet, folding.gatherings(len(pages)))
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
    if folding.signature:
        sheets, gatherings = folding.signature // 4, len(folding.gatherings(count))
        yield f"Take the sheets {sheets} at a time, fold each lot in half, and sew the {gatherings} lots in order."
    elif folding.stapled:
        yield "Fold the stack in half" + (", and staple it on the fold." if count > 4 else ".")
        yield from [f"{count} pages make a thick fold. --signature 16 would lie flatter."] * (count > _THICKEST)
    elif folding.up != "1":
        yield "Cut along the dashes."


def _crept(pages: list[Side], leaves: list[Leaf | None], bound: Bound) -> list[Side]:
    """Inner pages move towards the fold, so that their margins are even once the booklet is trimmed."""

    def moved(number: int, side: Side, leaf: Leaf | None) -> Side:
        stays = not leaf or bound.parts[leaf.part].spread or (isinstance(leaf.page, Page) and not leaf.page.margin)
        return side if stays else side.moved(imposition.creep(number, len(pages)) * (-1 if number % 2 else 1))

    return [moved(number, *pair) for number, pair in enumerate(zip(pages, leaves, strict=True), 1)]


def _at_home(
    pages: list[Side], bound: Bound, folding: Folding, sheet: Paper, panel: Paper
) -> tuple[dict[str, list[Side]], list[str]]:
    edge = folding.edge
    crept = (side for some in folding.gatherings(len(pages)) for side in _crept(pages[some], bound.leaves[some], bound))
    printed = _imposed(list(crept) if folding.stapled else pages, bound, folding, sheet)
    stacks = {"": imposition.for_duplex(printed, edge) if edge in ("short", "long") else printed}
    if edge == "manual":
        stacks = {"fronts": printed[::2], "backs": printed[1::2][:: -1 if folding.reverse else 1]}
    count = len(printed) // (1 + bool(edge))
    opening = f"{len(pages)} pages of {panel.name} on {count} sheet{'s' * (count > 1)} of {sheet.name}"
    return stacks, [opening, *bound.listing(), *bound.notices, *_how_to_print(folding, sheet, len(pages), edge)]


def _folded(setter: Setter, folding: Folding, print_options: PrintOptions, sheet: Paper, details: About) -> Published:
    bound, panel = bind(setter, _body(setter, folding), Order(multiple=folding.multiple)), setter.press.paper
    _check_length(bound, folding)
    pages = sides(setter, bound)
    if folding.print_shop or print_options.bleed or print_options.crop_marks:
        stacks = {"": [imposition.trimmed(page, print_options.bleed, print_options.crop_marks, True) for page in pages]}
        opening = f"{len(pages)} single pages of {panel.name}, in reading order, for a print shop"
        advice = [opening, *bound.listing(), *bound.notices]
    else:
        stacks, advice = _at_home(pages, bound, folding, sheet, panel)
        details = details._replace(duplex=folding.edge * (folding.edge != "manual"), linked=False)
    files = {name: pdf(stack, setter.press.fonts, details) for name, stack in stacks.items()}
    return Published(files, {next(iter(files)): advice}, bound.warnings, pages)


def zine(campaign: Campaign, edition: str, settings: Mapping[str, object]) -> Printout:
    """`settings` are those of `Folding`, `PrintOptions` and `Publishing`. Each file's name starts with `zine`."""
    mistakes, known = Mistakes(), {option.name for option in (*PrintOptions.declared(), *Publishing.declared())}
    with mistakes.at():
        print_options, options, _ = read_settings(settings)
    with mistakes.at():
        folding = Folding.read({key: value for key, value in settings.items() if key not in known})
    mistakes.stop_if_any()
    check_edition(edition if options.previews else None)
    shop = folding.print_shop or print_options.bleed or print_options.crop_marks or options.printer
    if shop and (
        folding.duplex or folding.up != "1" or folding.signature or (options.printer and folding.fold == MINI)
    ):
        where = (
            "--duplex"
            if folding.duplex
            else "--up"
            if folding.up != "1"
            else "--signature"
            if folding.signature
            else "--fold"
        )
        raise HandbillError(Mistake(where, "a print shop takes single pages. Drop this."))
    sheet, panel = folding.sizes(read_paper(campaign.paper), trimmed=bool(options.printer))
    setter = Setter(campaign, edition, panel, folding.stapled, facing=folding.stapled, bleed=print_options.bleed)
    if options.printer:
        details = about(campaign, edition, print_options, None)
        made = for_a_printer(setter, lambda setter: _body(setter, folding), options, details)
    else:
        recipe: dict[str, object] = {"zine": kept(folding, settings) | kept(print_options, settings)}
        made = _folded(setter, folding, print_options, sheet, about(campaign, edition, print_options, recipe))
    pictures = previews("zine", made.pages, setter.press.fonts) if options.previews else {}
    printout = Printout({}, {}, campaign.warnings, campaign.notices_for(edition), edition=edition, previews=pictures)
    return printout.holding("zine", made.files, made.advice).warned(*made.warnings)
