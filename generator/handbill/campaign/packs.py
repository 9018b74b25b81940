"""Game night's two packs, or the same to share online."""

import re
from collections.abc import Iterator, Mapping, Sequence

from handbill.campaign import changed
from handbill.campaign.binding import Bound, Order, bind, paper_of
from handbill.campaign.for_printers import Published, for_a_printer
from handbill.campaign.parts import Part, Setter
from handbill.campaign.previews import check_edition, previews
from handbill.campaign.printers import Publishing
from handbill.campaign.printout import Printout
from handbill.campaign.reading import Campaign
from handbill.campaign.running import sides
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.export.pdf.about import About
from handbill.export.pdf.imposition import trimmed
from handbill.export.pdf.writing import pdf
from handbill.handout.edition import whose_copy
from handbill.handout.print_options import PrintOptions
from handbill.handout.recipe import Bundle
from handbill.kit.options import SheetOptions, flag
from handbill.kit.sheet import GM, PLAYERS, PUBLIC
from handbill.typeset.paper import name_for


def about(campaign: Campaign, edition: str, print_options: PrintOptions, made: dict[str, object] | None) -> About:
    """`made` is for the recipe, if it may have one."""
    head = campaign.head
    subject = whose_copy(edition, head.seed) if head.seed or edition == PUBLIC else ""
    recipe = campaign.recipe(**made) if edition == GM and made is not None else None
    said = head.title or "Handouts", subject, print_options.author or head.author
    return About(*said, recipe, print_options.fillable, language=head.language)


def read_settings(settings: Mapping[str, object]) -> tuple[PrintOptions, Publishing, dict[str, object]]:
    """Also gives those that are neither."""
    mistakes, left = Mistakes(), dict(settings)
    printing, publishing = (
        {name: left.pop(name, None) for name, _, _ in kind.declared()} for kind in (PrintOptions, Publishing)
    )
    with mistakes.at():
        print_options = PrintOptions.read(printing)
    with mistakes.at():
        options = Publishing.read(publishing)
    for name in ("fillable", "bleed", "crop_marks") if publishing["printer"] and not mistakes else ():
        if getattr(print_options, name):
            mistakes.append(Mistake(flag(name), "--printer settles all that a shop’s files have. Drop this."))
    mistakes.stop_if_any()
    return print_options, options, left


def kept(options: SheetOptions, settings: Mapping[str, object]) -> dict[str, object]:
    """For a recipe."""
    return Bundle({}).options(options, settings)


def nothing_for(campaign: Campaign, edition: str) -> HandbillError:
    what = f"no entry is for the {'GM' if edition == GM else edition}. Add one, or make the other edition."
    reasons = (Mistake(entry.where, entry.withheld) for entry in campaign.entries if entry.withheld and edition != GM)
    return HandbillError(Mistake("--for", what), *reasons)


def _what_to_print(bound: Bound, edition: str, share: bool) -> Iterator[str]:
    papers = [name_for(*paper_of(leaf.page)) for leaf in bound.leaves if leaf]
    usual = max(papers, key=papers.count)
    how = "ready to share" if share else "to print once, one-sided, at actual size"
    how = "for you alone: it holds the seed and every secret" if share and edition == GM else how
    how = "to publish: it holds every secret, and no seed" if edition == PUBLIC else how
    yield f"{len(papers)} page{'s' * (len(papers) > 1)} of {usual}, {how}"
    yield from bound.listing(usual)


def _body(setter: Setter) -> list[Part]:
    body = setter.parts(lambda entry: "Give it a larger paper, or landscape = true.")
    return [part._replace(copies=1) for part in body] if setter.facing else body


def _pack(setter: Setter, body: list[Part], share: bool, print_options: PrintOptions, details: About) -> Published:
    bound = bind(setter, [part._replace(copies=1) for part in body] if share else body, Order(share))
    pages, fonts, digests = sides(setter, bound), setter.press.fonts, changed.digests(bound)
    finished = [trimmed(side, print_options.bleed, print_options.crop_marks) for side in pages]

    def only(numbers: Sequence[int]) -> bytes:
        return pdf([finished[n - 1]._replace(bookmarks=()) for n in numbers], fonts, details._replace(linked=False))

    made = pdf(finished, fonts, details._replace(page_digests=changed.written(digests)))
    known = changed.Pages(digests, [bound.parts[leaf.part].title if leaf else "" for leaf in bound.leaves], only)
    advice = list(_what_to_print(bound, setter.edition, share))
    return Published({"": made}, {"": advice}, bound.warnings, pages, known)


def packs(
    campaign: Campaign, edition: str | None, share: bool, settings: Mapping[str, object], only: Sequence[str] = ()
) -> Printout:
    """With no edition, the players' and the GM's, if each has anything in it. `only` names the entries to make."""
    whole, campaign = campaign, campaign.with_only(only) if only else campaign
    prefix = "".join(re.sub(r"\W+", "-", one.casefold()).strip("-")[:40] + "-" for one in only[:3])
    print_options, options, unknown = read_settings(settings)
    PrintOptions.read(unknown)
    check_edition(edition if options.previews else None)
    printout = Printout({}, {}, campaign.warnings, campaign.notices_for(edition))
    for name in [edition] if edition else [PLAYERS, GM]:
        setter = Setter(campaign, name, facing=name == PUBLIC, bleed=print_options.bleed)
        if not (body := _body(setter)):
            if edition or (name == GM and not printout.files):
                raise nothing_for(campaign, name)
            nothing = f"no entry is for the {'GM' if name == GM else name}, so {prefix}{name}.pdf is not written."
            printout = printout.warned(f"{nothing} Any that is there is from an earlier build.")
            continue
        if options.printer:
            setter = setter._replace(panel=setter.press.paper)
            made = for_a_printer(setter, _body, options, about(campaign, name, print_options, None))
        else:
            recipe: dict[str, object] = {"share": share, "finish": kept(print_options, settings)}
            recipe |= {"only": list(only)} if only else {}
            made = _pack(setter, body, share, print_options, about(whole, name, print_options, recipe))
        printout = printout.holding(prefix + name, made.files, made.advice).warned(*made.warnings)
        printout = printout._replace(pages=printout.pages | ({prefix + name: made.known} if made.known else {}))
        if options.previews and name != GM:
            printout = printout._replace(previews=previews(name, made.pages, setter.press.fonts))
    return printout
