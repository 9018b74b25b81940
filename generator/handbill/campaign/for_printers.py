"""A book as the two files that a print-on-demand shop takes: its interior, and its cover as one sheet."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from handbill.campaign.binding import Bound, Order, bind
from handbill.campaign.changed import Pages
from handbill.campaign.covers import Covers, about_the_book, covers
from handbill.campaign.parts import Part, Setter
from handbill.campaign.printers import BLEED, GLUED, INCH, PRINTERS, STAPLED, Printer, Publishing
from handbill.campaign.running import sides
from handbill.errors import HandbillError, Mistake
from handbill.export.pdf import imposition
from handbill.export.pdf.about import About
from handbill.export.pdf.sides import Foreign, Side
from handbill.export.pdf.writing import pdf
from handbill.page.items import Page
from handbill.page.matrix import Box

_LETTERED_SPINE = INCH / 4


class Published(NamedTuple):
    files: dict[str, bytes]  # `interior` and `cover`
    advice: dict[str, list[str]]
    warnings: list[str]
    pages: list[Side]  # as a reader would see them, from the front cover
    known: Pages | None = None  # to tell which have changed


def _bound(
    setter: Setter, body: Callable[[Setter], list[Part]], printer: Printer, asked: str | None
) -> tuple[Setter, Bound, str]:
    """The margins depend on the count of pages, which depends on them. They only ever grow, so this ends."""
    setter = setter._replace(bleed=BLEED, quiet=printer.margin, gutter=printer.gutter_for(0), facing=True)
    while True:
        bound = bind(setter, body(setter), Order(multiple=4, covered=False, blank_end=printer.needs_a_blank_end))
        count = len(bound.leaves)
        binding = asked or printer.binding_for(count)
        quiet = printer.margin + imposition.creep(count // 2, count) * (binding == STAPLED)
        if quiet <= setter.quiet and printer.gutter_for(count) <= setter.gutter:
            return setter, bound, binding
        setter = setter._replace(quiet=max(quiet, setter.quiet), gutter=max(printer.gutter_for(count), setter.gutter))


def _wrapped(outside: Covers, spine: Page | Foreign | None, width: float, height: float) -> Side:
    """Back, spine and front, each of which bleeds only where it meets the sheet's edge."""
    front, back = ([part.pages[0] for part in parts] for parts in (outside.front, outside.back))
    thick = spine.width if spine else 0
    side = Side(2 * width + thick, height)
    for pages, left, wide in ((front, width + thick, width), ([spine], width, thick), (back, 0, width)):
        for page in filter(None, pages):
            within = Box(-BLEED * (not left), -BLEED, wide + BLEED * (pages is front), height + BLEED)
            side = side.holding(Side.of(page).clipped(within), left, 0)
    return imposition.trimmed(side, BLEED, crop_marks=False)


def _spine(setter: Setter, outside: Covers, width: float) -> Page | Foreign | None:
    if outside.spine or not width:
        return outside.spine
    about = about_the_book(setter, []) | {"width": width, "lettered": width >= _LETTERED_SPINE}
    return setter.set("spine", "Spine", about, setter.press._replace(bound=False)).pages[0]


def _doubts(printer: Printer, count: int, binding: str, foreign: list[str]) -> Iterator[str]:
    if binding == GLUED and count < printer.fewest_glued:
        yield f"{printer.name} binds no fewer than {printer.fewest_glued} pages with a spine, and this has {count}."
    if binding == STAPLED and count > printer.most_stapled:
        yield f"{printer.name} may not staple {count} pages. Check, or give --binding perfect."
    if foreign:
        yield (
            f"pages from your own PDFs are in the {' and the '.join(foreign)} as they came, so PDF/X is not claimed. "
            f"Export them in CMYK or grey, with at most {printer.ink_limit}% of ink."
        )


def for_a_printer(setter: Setter, body: Callable[[Setter], list[Part]], options: Publishing, about: About) -> Published:
    printer = PRINTERS[str(options.printer)]
    setter, bound, binding = _bound(setter, body, printer, options.binding or (GLUED if options.spine else None))
    count, (name, width, height) = len(bound.leaves), setter.press.paper
    inside = sides(setter, bound)
    if any((side.width, side.height) != (width, height) for side in inside):
        raise HandbillError(Mistake("--printer", "a book’s pages are all one size. Drop the entries’ own papers."))
    interior = [imposition.trimmed(side, BLEED, crop_marks=False) for side in inside]
    if not printer.bleeds_at_the_binding:
        interior = [imposition.without_inner_bleed(side, number % 2 == 0) for number, side in enumerate(interior, 1)]
    outside = covers(setter, bound.parts, front=True, back=True)
    wanted = options.spine or printer.spine_for(count) * (binding == GLUED)
    spine = _spine(setter, outside, wanted)
    stacks = {"interior": interior, "cover": [_wrapped(outside, spine, width, height)]}
    about = about._replace(attached=None, fillable=False, linked=False, pdf_x=True)
    files = {
        key: pdf(stack, setter.press.fonts, about._replace(inks=options.inks(key == "interior")))
        for key, stack in stacks.items()
    }

    foreign = [
        key
        for key, stack in stacks.items()
        if any(isinstance(one.page, Foreign) for side in stack for one in side.placed)
    ]
    warnings, thick = [*bound.warnings, *_doubts(printer, count, binding, foreign)], spine.width if spine else 0
    if abs(thick - wanted) > 2:
        warnings.append(
            f"your cover’s spine is {thick / INCH:.3f} in, and this book’s should be {wanted / INCH:.3f} in."
        )
    said = [f"back and front with {f'a spine of {thick / INCH:.3f} in' if thick else 'no spine'}, for {printer.name}"]
    if thick and not (options.spine or printer.cover_on_the_spine):
        said.append(
            f"That spine is an estimate. Get {printer.name}’s own figure for your paper, and give it to --spine."
        )
    said += dict.fromkeys(notice for part in (*outside.front, *outside.back) for notice in part.notices)
    opening = (
        f"{count} single pages of {name}, {'stapled' if binding == STAPLED else 'perfect bound'}, for {printer.name}"
    )
    advice = {"interior": [opening, *bound.listing(), *bound.notices], "cover": said}
    front = Side.of(outside.front[0].pages[0]) if outside.front else Side(width, height)
    return Published(files, advice, warnings, [front, Side(width, height), *inside])
