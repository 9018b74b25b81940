"""A worker's jobs on one sheet. Each sees only the files that came with its order."""

from functools import lru_cache
from typing import Any, NamedTuple

from handbill.handout import build
from handbill.handout.edition import Handout
from handbill.inputs import user_files
from handbill.studio import forms, shell
from handbill.studio.order import Order, Output

_THUMBNAIL = 425  # pixels across


class File(NamedTuple):
    name: str
    content: bytes


@lru_cache(maxsize=4)
def _set(order: Order) -> tuple[Handout, tuple[str, ...]]:
    """The handout, and the editions that there are. It is kept so that turning a page sets nothing again."""
    held = [*order.fonts, *(upload for uploads in order.answers.uploads.values() for upload in uploads)]
    with user_files.using(user_files.UserFiles(held=dict(held), closed=True)):
        fonts = [font.name for font in order.fonts]
        rolled = build.roll(order.sheet, fonts=fonts, **order.answers.settings(order.form))
        handout = rolled.edition(order.edition)
    return handout, (*rolled.editions, *rolled.sheet.on_request * (not rolled.why_gm_only))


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
    words = [order.sheet, *order.answers.words(order.form), "--for", handout.edition]
    words += [word for font in order.fonts for word in ("--font", font.name)]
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
