"""Every large drawing tells a screen reader what it is."""

import pytest

import handbill
from handbill.page.items import Path, Tag, Use, walk
from handbill.sheets import catalog
from typed_pages import every, words_in

EDITIONS = [(sheet.name, edition) for sheet in catalog.every_sheet() for edition in sheet.editions]
SEED = "quince-zither-oxbow-wyvern-myrrh"
WIDE, TALL = 100, 60
MOST_IN_A_FRAME = 12


def is_picture(figure):
    """Large, and more than a plain frame."""
    drawn = [(item, matrix) for item, matrix in walk(figure.items) if isinstance(item, Path | Use)]
    boxes = [item.box(matrix) for item, matrix in drawn if isinstance(item, Path) and item.data.strip()]
    if len(drawn) <= MOST_IN_A_FRAME or not boxes:
        return False
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return max(rights) - min(lefts) > WIDE and max(bottoms) - min(tops) > TALL


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_every_picture_is_described_without_the_seed(name, edition):
    options = dict.fromkeys(catalog.find(name).sample_flags, True)
    pages = handbill.make(name, seed=SEED, edition=edition, paper="letter", **options).pages
    figures = [tag for tag in every(Tag, *pages) if tag.role == "figure"]
    bare = [(at, words_in(one)[:5]) for at, one in enumerate(figures) if not one.description and is_picture(one)]
    assert bare == []
    assert [one.description for one in figures if SEED in one.description] == []
