"""Colour for a printing press: grey, or four inks that together stay under the printer's limit."""

import io
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

_ROWS = 256  # converted at a time, to bound the memory that a large picture takes


class Inks(NamedTuple):
    limit: int  # per cent, of all four together
    grey: bool = False
    profile: bytes = b""  # the user's, for their printer's paper

    def _separated(self, image: "Image") -> "Image":
        from PIL import Image, ImageChops, ImageCms

        if self.profile:
            screen, press = ImageCms.createProfile("sRGB"), io.BytesIO(self.profile)
            intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
            return ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags=flags).apply(image)
        # Black takes over all that the three have in common, so that a grey line is on one plate.
        cyan, magenta, yellow = ImageChops.invert(image).split()
        black = ImageChops.darker(ImageChops.darker(cyan, magenta), yellow)
        left = (ImageChops.subtract(ink, black) for ink in (cyan, magenta, yellow))
        # Ink does less on top of black, so dark colours need more of it.
        return Image.merge("CMYK", [*(ImageChops.add(ink, ImageChops.multiply(ink, black)) for ink in left), black])

    def _limited(self, image: "Image") -> bytes:
        """Where there is too much ink, the colours give way and the black stays."""
        import numpy as np

        inks = np.array(image)
        for top in range(0, len(inks), _ROWS):
            rows = inks[top : top + _ROWS]
            colours, spare = rows[..., :3].sum(-1), self.limit * 255 // 100 - 1 - rows[..., 3].astype(int)
            rows[..., :3] = rows[..., :3] * np.minimum(1, spare / np.maximum(1, colours))[..., None]
        return inks.tobytes()

    def _samples(self, image: "Image") -> bytes:
        return image.convert("L").tobytes() if self.grey else self._limited(self._separated(image))

    def of_a_colour(self, red_green_blue: bytes) -> bytes:
        from PIL import Image

        return self._samples(Image.frombytes("RGB", (1, 1), red_green_blue))

    def of_a_picture(self, content: bytes) -> tuple[str, bytes]:
        """Its colour space and its samples. They are not made a JPEG again, which could take them over the limit."""
        from PIL import Image

        return "/DeviceGray" if self.grey else "/DeviceCMYK", self._samples(Image.open(io.BytesIO(content)))


def check_profile(content: bytes) -> None:
    """Raises `ValueError`, with the remedy."""
    from PIL import ImageCms

    try:
        Inks(400, profile=content).of_a_colour(b"\x80\0\0")
    except (ImageCms.PyCMSError, OSError):
        raise ValueError(
            "it is not a profile for four inks. Give the CMYK .icc file that your printer names."
        ) from None
