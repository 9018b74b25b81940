"""A worker's jobs on one sheet. Each sees only the files that came with its order."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from handbill.errors import HandbillError
from handbill.handout import build
from handbill.handout.edition import Handout
from handbill.inputs import user_files
from handbill.kit.sheet import GM, PLAYERS, PUBLIC
from handbill.sheets import catalog
from handbill.studio import forms, shell
from handbill.studio.order import Order, Output
from handbill.world.options import LandOptions

_THUMBNAIL = 425  # pixels across


class File(NamedTuple):
    name: str
    content: bytes


def _rolled(order: Order, **instead: Any) -> build.Rolled:
    named: dict[str, Any] = {
        "fonts": [one.name for one in order.fonts],
        "followed_tables": [one.name for one in order.followed_tables],
    }
    with user_files.using(order.files()):
        return build.roll(order.sheet, **named | order.answers.settings(order.form) | instead)


@lru_cache(maxsize=4)
def _set(order: Order) -> tuple[Handout, tuple[str, ...]]:
    """The handout, and the editions that there are. It is kept so that turning a page sets nothing again."""
    rolled = _rolled(order)
    for_players = PLAYERS in (*rolled.editions, *rolled.sheet.on_request) and not rolled.why_gm_only
    return rolled.edition(order.edition), (*[PLAYERS] * for_players, GM, PUBLIC)


@lru_cache(maxsize=4)
def _rerolled_for(order: Order) -> str:
    """The first edition that another seed changes, if any does."""
    if issubclass(catalog.find(order.sheet).options, LandOptions):
        return PLAYERS
    rolls = [_rolled(order, seed=seed) for seed in "abc"]
    for edition in (PLAYERS, GM):
        with suppress(HandbillError):
            first, *others = (one.edition(edition).data | {"handbill": None} for one in rolls)
            if any(other != first for other in others):
                return edition
    return ""


def _settled(order: Order, output: Output) -> tuple[Order, Output, str]:
    """With all that was left open decided, and the file's name."""
    handout, _ = _set(order)
    format, page = output.format or handout.usual_format, min(output.page, len(handout.pages))
    if format != "pdf":
        order = order._replace(answers=order.answers.without(forms.PRINT_OPTIONS))  # only a PDF can have them
    dpi = output.dpi if format == "png" and not handout.pages[page - 1].dpi else None
    mark = f"-p{page}" if format != "pdf" and len(handout.pages) > 1 else ""
    return order, Output(format, page, dpi), f"{order.sheet}-{handout.edition}{mark}.{format}"


def _command(order: Order, output: Output, name: str, handout: Handout) -> str:
    """No command can give a sheet its map's edited tables."""
    if order.followed_tables:
        return ""
    words = [order.sheet, *order.words(), "--for", handout.edition]
    words += ["--page", str(output.page)] * (output.format != "pdf" and len(handout.pages) > 1)
    words += ["--dpi", str(output.dpi)] * bool(output.dpi)
    return shell.line([*words, "-o", name])


def preview(order: Order, output: Output) -> dict[str, Any]:
    handout, editions = _set(order)
    order, output, name = _settled(order, output)
    page = handout.pages[output.page - 1]
    return {
        "title": handout.title,
        "edition": handout.edition,
        "editions": editions,
        "seed": dict(order.answers.given)["seed"],
        "rerolls": _rerolled_for(order._replace(answers=order.answers.without({"seed", "paper"}), edition=None)),
        "format": output.format,
        "page": output.page,
        "pages": len(handout.pages),
        "size": [page.width, page.height],
        "fixedDpi": bool(page.dpi),
        "svg": handout.svg(output.page).decode(),
        "command": _command(order, output, name, handout),
        "warnings": handout.warnings,
        "notices": list(dict.fromkeys(handout.notices)),
    }


def download(order: Order, output: Output) -> File:
    order, output, name = _settled(order, output)
    return File(name, _set(order)[0].parts(*output)[""])


def thumbnail(order: Order) -> bytes:
    """A PNG, since a screenful of SVG pages would stall the browser."""
    from handbill.export.png import png

    handout, _ = _set.__wrapped__(order)
    return png(handout.pdf(), 0, _THUMBNAIL * 72 / handout.pages[0].width)
