"""A PDF as one small picture that also holds its words, and how two of those differ."""

from collections import Counter
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, PngImagePlugin

DPI, _FINER = 48, 3  # drawn finer and averaged, so that a thin line is not a whole pixel wide
_GREYS = 8
_TOLERANCE = 36  # of 255: the kept greys are up to 18 out, and versions of PDFium smooth edges a little differently
# PDFium snaps letters and rectangles to its pixels, so a thousandth of a point may move one by a whole fine pixel.
_NUDGES = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def _side_by_side(pages):
    picture = Image.new("L", (sum(page.width for page in pages), max(page.height for page in pages)), "white")
    for at, page in enumerate(pages):
        picture.paste(page, (sum(before.width for before in pages[:at]), 0))
    return picture


class Likeness(NamedTuple):
    picture: Image.Image  # its pages side by side
    words: str
    nudged: tuple[Image.Image, ...] = ()

    @classmethod
    def of(cls, printed):
        fine = [page.render(scale=DPI * _FINER / 72, grayscale=True).to_pil() for page in printed.pages]
        nudged = [_side_by_side([ImageChops.offset(page, *by).reduce(_FINER) for page in fine]) for by in _NUDGES]
        return cls(nudged[0], printed.text, tuple(nudged))

    @classmethod
    def read(cls, path):
        with Image.open(path) as kept:
            return cls(kept.convert("L"), kept.text["Words"])

    def write(self, path):
        levels = self.picture.point(lambda grey: round(grey * (_GREYS - 1) / 255)).convert("P")
        levels.putpalette([round(level * 255 / (_GREYS - 1)) for level in range(_GREYS) for _ in "rgb"])
        (about := PngImagePlugin.PngInfo()).add_itxt("Words", self.words, zip=True)
        levels.save(path, optimize=True, pnginfo=about)


def _padded(picture, kept, now):
    size = max(kept.picture.width, now.picture.width), max(kept.picture.height, now.picture.height)
    (padded := Image.new("L", size, "grey")).paste(picture)
    return padded


def _changed(kept, now):
    """Where the kept picture is lighter, or darker, than today's however that is nudged."""
    darkest, lightest = (reduce(pick, now.nudged) for pick in (ImageChops.darker, ImageChops.lighter))
    was, darkest, lightest = (_padded(picture, kept, now) for picture in (kept.picture, darkest, lightest))
    gaps = ImageChops.lighter(ImageChops.subtract(was, lightest), ImageChops.subtract(darkest, was))
    return gaps.point(lambda gap: 255 * (gap > _TOLERANCE))


def differences(kept, now):
    """A line for each, or none."""
    lost, new = (" ".join((a - b).elements()) for a, b in _both_ways(kept.words, now.words))
    count = _changed(kept, now).histogram()[255]
    found = {"pixels changed": count, "words lost": lost[:300], "words added": new[:300]}
    return [f"{what}: {which}" for what, which in found.items() if which]


def _both_ways(first, second):
    """Not their order, which PDFium guesses."""
    counts = Counter(first.split()), Counter(second.split())
    return counts, counts[::-1]


def report(kept, now, path: Path):
    """The kept pages above today's, with whatever differs ringed in red on both."""
    near = _changed(kept, now).filter(ImageFilter.MaxFilter(9))
    ring = ImageChops.difference(near, near.filter(ImageFilter.MinFilter(3)))
    both = Image.new("RGB", (ring.width, 2 * ring.height + 4), "grey")
    for top, likeness in ((0, kept), (ring.height + 4, now)):
        both.paste(likeness.picture, (0, top))
        both.paste("red", (0, top), ring)
    path.parent.mkdir(parents=True, exist_ok=True)
    both.resize((2 * both.width, 2 * both.height), Image.Resampling.LANCZOS).save(path)
