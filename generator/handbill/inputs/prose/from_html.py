"""A web page or a Word file as Markdown for prose, which unlike a table keeps its pictures, links and footnotes."""

import io
import re
from collections.abc import Mapping
from typing import Any

from handbill.inputs.formats import web_page, word
from handbill.inputs.formats.web_page import Element

_STAND_IN = re.compile("\ue000(\\d+)\ue001")
_KEPT_TAGS = {"sup": "sup", "sub": "sub", "mark": "mark", "s": "s", "del": "s", "strike": "s"}
_NOTE = re.compile(r"#?((?:foot|end)note-\d+)")
_STYLES = (
    "p[style-name='Subtitle'] => p:fresh > em",
    "p[style-name='Caption'] => p:fresh > em",
    *(f"p[style-name^='{name}'] => blockquote > p:fresh" for name in ("Quot", "Intense Quote", "Block")),
    *(f"p[style-name^='{name}'] => div.read-aloud > p:fresh" for name in ("Read Aloud", "Read-Aloud", "Boxed")),
    "p[style-name^='Sidebar'] => div.sidebar > p:fresh",
    "p[style-name^='toc '] => !",
    "br[type='page'] => img.new-page",
    "highlight => mark",
)
_BOXES = ("read-aloud", "sidebar", "descriptive", "note")


class _Markup:
    """Markdown would be escaped if it were put in as text, so something stands in for it until the end."""

    def __init__(self) -> None:
        self.kept: list[str] = []

    def __call__(self, markdown: str) -> str:
        self.kept.append(markdown)
        return f"\ue000{len(self.kept) - 1}\ue001"

    def _picture(self, given: Mapping[str, str | None]) -> str:
        if given.get("class") == "new-page":
            return " \\page "
        wishes = {key: re.sub(r'["{}\s]+', " ", value) for key in ("alt", "width") if (value := given.get(key))}
        braces = " ".join(f'{key}="{value}"' for key, value in wishes.items())
        return f"![](<{re.sub('[<>]', '', given.get('src') or '')}>)" + f"{{{braces}}}" * bool(braces)

    def _link(self, element: Element) -> None:
        address, name = element.attributes.get("href") or "", element.attributes.get("id") or ""
        if note := _NOTE.fullmatch(address):
            element.children = [self(f"[^{note[1]}]")]
        elif re.match(r"#(foot|end)note-ref", address):
            element.children = []
        elif re.match(r"https?://|mailto:|#.", address) and not element.has_blocks:
            element.children = [self("["), *element.children, self(f"]({re.sub('[ ()<>]', '', address)})")]
        elif re.fullmatch(r"[\w-]+", name):
            element.children.insert(0, self(f"[]{{#{name}}}"))

    def put_in(self, element: Element) -> None:
        for child in element.children:
            if isinstance(child, Element):
                self.put_in(child)
        tag, given = element.tag, element.attributes
        notes = [one for one, _ in element.below("li") if _NOTE.fullmatch(one.attributes.get("id") or "")] * (
            tag == "ol"
        )
        if tag == "img":
            element.children = [self(self._picture(given))]
        elif tag == "hr":
            element.children = [self("***")]
        elif tag == "a":
            self._link(element)
        elif tag in _KEPT_TAGS and not element.has_blocks:
            element.tag = "span"
            if not any(_NOTE.fullmatch(link.attributes.get("href") or "") for link, _ in element.below("a")):
                element.children = [self(f"<{_KEPT_TAGS[tag]}>"), *element.children, self(f"</{_KEPT_TAGS[tag]}>")]
        elif tag == "div" and given.get("class") in _BOXES:
            fences = [Element("p", children=[self(line)]) for line in (f"::: {given['class']}", ":::")]
            element.children = [fences[0], *element.children, fences[1]]
        for note in notes:
            words = [part for one, _ in note.below("p") for part in (*one.children, " ")]
            element.tag, note.tag, note.children = "div", "p", [self(f"[^{note.attributes['id']}]: "), *words]


def as_markdown(name: str, html: str) -> str:
    """Raises `RecursionError` if it nests absurdly."""
    markup, page = _Markup(), web_page.parsed(re.sub("[\ue000\ue001]", "", html))
    markup.put_in(page)
    return _STAND_IN.sub(lambda found: markup.kept[int(found[1])], web_page.written(name, page))


def _cropped(content: bytes, crop: tuple[float, ...]) -> bytes:
    """Word keeps the whole of a picture, and shows only part."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(content)) as image:
            (left, top, right, bottom), (width, height) = crop, image.size
            edges = left * width, top * height, (1 - right) * width, (1 - bottom) * height
            image.crop(edges).save(file := io.BytesIO(), "jpeg" if image.format == "JPEG" else "png", quality=92)
    except (OSError, ValueError, SystemError, Image.DecompressionBombError):
        return b""
    return file.getvalue()


def word_as_html(members: Mapping[str, bytes], held: dict[str, bytes]) -> str:
    """Its pictures are put in `held`."""

    def picture(image: Any) -> dict[str, str]:
        shown = word.Shown.read(image.alt_text or "")
        name = f"picture-{len(held) + 1}.png"
        try:
            with image.open() as file:
                held[name] = _cropped(file.read(), shown.crop) if any(shown.crop) else file.read()
        except Exception:  # the library refuses a picture that is only linked
            held[name] = b""
        return {"src": name, "alt": shown.description, "width": f"{shown.width:.0f}pt" * bool(shown.width)}

    return word.as_html(members, _STYLES, picture)
