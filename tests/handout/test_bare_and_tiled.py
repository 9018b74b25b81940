"""A chart alone, and a big page on small sheets."""

import pytest
from PIL import ImageChops, ImageStat

from handbill.sheets import catalog
from reading import command, overlapping


@pytest.mark.parametrize("name", [name for name in catalog.names() if name not in ("map", "cards")])
def test_every_sheet_gives_its_chart_alone_at_the_size_named(run, name):
    printed = run.pdf(*command(name), "--bare", "--paper", "7x8in", "--title", "Heading")
    assert printed.pages[0].get_size() == (504, 576)
    assert not printed.says("Players’ copy") and not printed.says("GM’s copy") and not overlapping(printed.letters())
    left, _, right, _ = printed.ink(0, 1)[1]
    assert right - left > 380


def test_a_bare_board_has_no_rules(run):
    printed = run.pdf("swamp", "--bare", "--paper", "6x4.5in")
    assert printed.says("Pack Animals") and not printed.says("Each Day") and len(printed.pages) == 1


def test_tiles_put_together_are_the_big_map_at_true_size(run):
    whole, tiled = run.pdf("map", "--paper", "tabloid"), run.pdf("map", "--paper", "tabloid", "--tile", "a5")
    assert len(tiled.pages) == 8 and all(sorted(map(round, page.get_size())) == [420, 595] for page in tiled.pages)
    assert tiled.says("B2: cut on the dashes, and lay the edge between the arrows on B1 and A2")
    assert {round(x.size, 1) for x in tiled.letters(3)} <= {round(x.size, 1) for x in whole.letters()} | {7.5}
    # Where two tiles overlap, they show the same strip.
    width, height = tiled.pages[0].get_size()
    left, right = (tiled.picture(index, 2).convert("L") for index in (0, 1))
    strip = right.crop((62, 70, 92, int(2 * height) - 70))
    misses = [
        ImageStat.Stat(ImageChops.difference(left.crop((x, 70, x + 30, int(2 * height) - 70)), strip)).mean[0]
        for x in range(int(2 * width) - 140, int(2 * width) - 90)
    ]
    assert min(misses) < max(misses) / 3
    for index, page in enumerate(tiled.pages):
        box = tiled.ink(index)[1]
        assert min(*box[:2], page.get_width() - box[2], page.get_height() - box[3]) >= 18


def test_so_many_sheets_may_be_asked_for_and_the_gazetteer_stays_one_page(run):
    assert len(run.pdf("map", "--tile", "3x2").pages) == 6
    printed = run.pdf("map", "--for", "gm", "--tile")
    assert len(printed.pages) == 5 and "gazetteer" in printed.texts[4]
    assert "fits on letter already" in run("swamp", "--paper", "a5", "--tile", "letter").err
    assert "2 to 100" in run.refusal("map", "--tile", "1x1")
