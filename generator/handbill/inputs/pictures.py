"""A user's picture, ready for a page: upright, opaque, no larger than it needs, and in grey if it has no colour."""

import base64
import hashlib
import io
import math
import re
import warnings
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakValueDictionary

from handbill.page.items import Item

if TYPE_CHECKING:
    from PIL.Image import Image

DPI = 300
WIDE = 2.2  # times its height: such a picture runs across the columns
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP")
_TURNED = (5, 6, 7, 8)  # the camera's orientations that swap width and height
_MOST_PIXELS = 90_000_000  # once it is unpacked, which a JPEG is at a fraction of its size
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


class Room(NamedTuple):
    """The most that a picture can be given on its page, in points."""

    width: float
    height: float
    across: float = 0  # the width of all the columns together, if there are several
    filled: bool = False  # whether the picture covers it, and is cropped

    def share_of(self, width: int, height: int) -> float:
        wide = max(self.width, self.across * (width > WIDE * height))
        return min(1, (max if self.filled else min)(wide / width, self.height / height) * DPI / 72)


@dataclass(frozen=True)
class Picture:
    name: str
    address: str  # for an <image> to refer to it by
    width: int
    height: int
    coloured: bool
    content: bytes = field(repr=False)  # a JPEG, a PNG of 8 bits with no palette, or a plain SVG
    drawn: tuple[Item, ...] = field(default=(), repr=False, compare=False)  # an SVG's shapes

    @property
    def kind(self) -> str:
        """As a media type names it."""
        return "svg+xml" if self.drawn else "png" if self.content.startswith(b"\x89PNG") else "jpeg"


# Each is known for as long as something holds it. Two may look alike under different names, so the last is not enough.
_known: WeakValueDictionary[int, Picture] = WeakValueDictionary()


def _address(content: bytes) -> str:
    return f"picture:{hashlib.sha256(content).hexdigest()[:20]}"


def _kept(picture: Picture) -> Picture:
    _known[id(picture)] = picture
    return picture


def picture_at(address: str) -> Picture:
    if address.startswith("data:"):
        return read_picture("", base64.b64decode(address.partition(",")[2]), Room(math.inf, math.inf))
    if found := next((picture for picture in list(_known.values()) if picture.address == address), None):
        return found
    raise ValueError("an <image> refers to a picture that was not read")


def bare_jpeg(jpeg: bytes) -> bytes:
    """The same picture without the camera's record of where and by whom it was taken, or any thumbnail."""
    kept, at = [jpeg[:2]], 2
    while jpeg[at : at + 1] == b"\xff" and jpeg[at + 1 : at + 2] != b"\xd9" and at + 4 <= len(jpeg):
        kind, end = jpeg[at + 1], at + 2 + int.from_bytes(jpeg[at + 2 : at + 4], "big")
        if kind == 0xFF:
            end = at + 1  # padding
        elif kind == 0xDA:
            end = found.start() if (found := _END_OF_SCAN.search(jpeg, end)) else len(jpeg)
        if kind < 0xE0 or kind == 0xEE or (kind == 0xE0 and end - at == 18):  # these two say how it is coloured
            kept.append(jpeg[at:end])
        at = end
    return b"".join([*kept, b"\xff\xd9"]) if any(part[1:2] == b"\xda" for part in kept) else jpeg


def _scaled(opened: "Image", room: Room) -> "Image":
    from PIL import Image, ImageOps

    turn = opened.getexif().get(0x0112)
    share = room.share_of(*opened.size[:: -1 if turn in _TURNED else 1])
    # One that was scaled to this room before may be a pixel over it.
    size = (
        opened.size
        if share * max(opened.size) > max(opened.size) - 2
        else tuple(max(1, int(side * share)) for side in opened.size)
    )
    opened.draft(None, (size[0], size[1]))
    if opened.width * opened.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    image = opened.point(lambda level: level / 257) if opened.mode.startswith("I;16") else opened
    if image.has_transparency_data:
        clear, image = image if image.mode == "RGBA" else image.convert("RGBA"), Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    elif image.mode not in ("L", "RGB"):
        image = image.convert("RGB")
    image = image.resize((size[0], size[1]), Image.Resampling.LANCZOS, reducing_gap=2)
    # Only the way up is passed on, since the camera's other notes may be damaged.
    way_up = Image.Exif()
    way_up[0x0112] = turn if turn in range(1, 9) and isinstance(turn, int) else 1
    image.info = {"exif": way_up.tobytes()}
    return ImageOps.exif_transpose(image)


def _has_colour(image: "Image") -> bool:
    from PIL import ImageChops

    first, *others = image.split()
    return any(ImageChops.difference(first, other).point(lambda gap: gap > 8).getbbox() for other in others)


def read_picture(name: str, content: bytes, room: Room) -> Picture:
    """Reading what this gives changes it no further. Raises `ValueError`, with the remedy."""
    if b"<svg" in content[:4000] and content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        from handbill.inputs.svg_art import read_svg

        width, height, drawn, plain = read_svg(content)
        return _kept(Picture(name, _address(plain), width, height, False, plain, drawn))
    from PIL import Image

    try:
        # The warnings are of a camera's damaged notes, which are dropped anyway, and of sizes, which are checked.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=_FORMATS) as opened:
            was, photograph = (opened.size, opened.mode, 1), opened.format in ("JPEG", "MPO")
            turn, image = opened.getexif().get(0x0112, 1), _scaled(opened, room)
    except Image.DecompressionBombError:
        raise ValueError("it has too many pixels. Save a copy about 3,000 pixels wide.") from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError):
        raise ValueError("it is not a picture that can be read. Save it as a PNG or JPEG.") from None
    image = image if (coloured := _has_colour(image)) else image.convert("L")
    if photograph and was == (image.size, image.mode, turn):
        content = bare_jpeg(content)
    else:
        image.info = {}
        image.save(file := io.BytesIO(), "jpeg" if photograph else "png", quality=90, compress_level=3)
        content = file.getvalue()
    return _kept(Picture(name, _address(content), *image.size, coloured, content))
