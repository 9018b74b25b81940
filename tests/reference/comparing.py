"""A PDF as one small picture that also holds its words, and how two of those differ."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, PngImagePlugin

DPI, _FINER = 48, 3  # drawn finer and averaged, so that a thin line is not a whole pixel wide
_GREYS = 8
# Of 255. The kept greys are up to 18 out, and versions of PDFium smooth edges a little differently.
_TOLERANCE = 44


class Likeness(NamedTuple):
    picture: Image.Image  # its pages side by side
    words: str

    @classmethod
    def of(cls, printed):
        pages = [page.render(scale=DPI * _FINER / 72, grayscale=True).to_pil().reduce(_FINER) for page in printed.pages]
        picture = Image.new("L", (sum(page.width for page in pages), max(page.height for page in pages)), "white")
        for at, page in enumerate(pages):
            picture.paste(page, (sum(before.width for before in pages[:at]), 0))
        return cls(picture, printed.text)

    @classmethod
    def read(cls, path):
        with Image.open(path) as kept:
            return cls(kept.convert("L"), kept.text["Words"])

    def write(self, path):
        levels = self.picture.point(lambda grey: round(grey * (_GREYS - 1) / 255)).convert("P")
        levels.putpalette([round(level * 255 / (_GREYS - 1)) for level in range(_GREYS) for _ in "rgb"])
        (about := PngImagePlugin.PngInfo()).add_itxt("Words", self.words, zip=True)
        levels.save(path, optimize=True, pnginfo=about)


def _same_size(kept, now):
    size = max(kept.picture.width, now.picture.width), max(kept.picture.height, now.picture.height)
    for likeness in (kept, now):
        (padded := Image.new("L", size, "grey")).paste(likeness.picture)
        yield padded


def _changed(kept, now):
    return ImageChops.difference(*_same_size(kept, now)).point(lambda gap: 255 * (gap > _TOLERANCE))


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
    for top, picture in zip((0, ring.height + 4), _same_size(kept, now), strict=True):
        both.paste(picture, (0, top))
        both.paste("red", (0, top), ring)
    path.parent.mkdir(parents=True, exist_ok=True)
    both.resize((2 * both.width, 2 * both.height), Image.Resampling.LANCZOS).save(path)
