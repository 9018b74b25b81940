"""Game night's two packs, or the same to share online."""

from collections.abc import Iterator, Mapping

from handbill.campaign.binding import Bound, bind, paper_of, sides
from handbill.campaign.parts import Setter
from handbill.campaign.printout import Printout
from handbill.campaign.reading import Campaign
from handbill.errors import HandbillError, Mistake
from handbill.export.pdf.about import About
from handbill.export.pdf.imposition import trimmed
from handbill.export.pdf.writing import pdf
from handbill.handout.edition import whose_copy
from handbill.handout.print_options import PrintOptions
from handbill.handout.recipe import Bundle
from handbill.kit.sheet import GM, PLAYERS
from handbill.typeset.paper import name_for


def about(campaign: Campaign, edition: str, print_options: PrintOptions, made: dict[str, object]) -> About:
    head, gm = campaign.head, edition == GM
    subject = whose_copy(head.seed if gm else None) if head.seed else ""
    recipe = campaign.recipe(**made) if gm else None
    return About(head.title or "Handouts", subject, print_options.author or head.author, recipe, print_options.fillable)


def nothing_for(campaign: Campaign, edition: str) -> HandbillError:
    what = f"no entry is for the {'GM' if edition == GM else edition}. Add one, or make the other edition."
    reasons = (Mistake(entry.where, entry.withheld) for entry in campaign.entries if entry.withheld and edition != GM)
    return HandbillError(Mistake("--for", what), *reasons)


def _what_to_print(bound: Bound, edition: str, share: bool) -> Iterator[str]:
    papers = [name_for(*paper_of(leaf.page)) for leaf in bound.leaves if leaf]
    usual = max(papers, key=papers.count)
    how = "ready to share" if share else "to print once, one-sided, at actual size"
    how = "for you alone: it holds the seed and every secret" if share and edition == GM else how
    yield f"{len(papers)} page{'s' * (len(papers) > 1)} of {usual}, {how}"
    yield from bound.listing(usual)


def packs(campaign: Campaign, edition: str | None, share: bool, print_settings: Mapping[str, object]) -> Printout:
    """With no edition, each that has anything in it."""
    print_options, advice, warnings = PrintOptions.read(print_settings), {}, list(campaign.warnings)
    files: dict[str, bytes] = {}
    for name in [edition] if edition else [PLAYERS, GM]:
        setter = Setter(campaign, name)
        body = setter.parts(lambda entry: "Give it a larger paper, or landscape = true.")
        if not body:
            nothing = f"no entry is for the {'GM' if name == GM else name}"
            if edition or (name == GM and not files):
                raise nothing_for(campaign, name)
            warnings.append(f"{nothing}, so {name}.pdf is not written. Any that is there is from an earlier build.")
            continue
        bound = bind(setter, [part._replace(copies=1) for part in body] if share else body, share)
        pages = [trimmed(side, print_options.bleed, print_options.crop_marks) for side in sides(setter, bound)]
        made: dict[str, object] = {"share": share, "finish": Bundle({}).options(print_options, print_settings)}
        files[name] = pdf(pages, campaign.look.fonts, about(campaign, name, print_options, made))
        advice[name] = list(_what_to_print(bound, name, share))
    return Printout(files, advice, tuple(warnings), campaign.notices)
