"""The boxes and the painter, on small layouts of their own, read back from the PDF."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Point

from handbill.errors import LayoutError
from handbill.kit.geometry import paths
from handbill.page.items import Field
from handbill.typeset.box import DoesNotFit
from reading import overlapping
from typed_pages import every, pages, printed


def words(start, count):
    return " ".join(f"w{number}x" for number in range(start, start + count))


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["paragraph", "row", "table", "flow", "panel", "grid"]), st.integers(1, 400)),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(["3x5in", "a5", "letter"]),
)
def test_every_word_is_set_exactly_once_inside_the_margins(boxes, paper):
    body, total = "", 0
    for box, count in boxes:
        a, b = words(total, count), words(total + count, count // 3)
        total += count + count // 3
        pair = f"<paragraph>{a}</paragraph><paragraph>{b}</paragraph>"
        table = f"<table><tr><td>{a}</td><td/></tr><tr><td/><td>{b}</td></tr></table>"
        body += {"paragraph": pair, "table": table}.get(box) or f"<{box}>{pair}</{box}>"
    result = printed(body, paper)
    assert sorted(map(int, re.findall(r"w(\d+)x", result.text))) == list(range(total))
    for index, page in enumerate(result.pages):
        letters = result.letters(index)
        assert letters and not overlapping(letters)
        edge = 19 if paper == "3x5in" else 26
        assert all(min(x.left, x.bottom, page.get_width() - x.right, page.get_height() - x.top) > edge for x in letters)


def test_a_word_wider_than_its_column_is_broken_and_not_clipped():
    result = printed(f"<paragraph>{'abcdeghij' * 40}</paragraph>")
    assert result.says("abcdeghij" * 40)
    assert max(letter.right for letter in result.letters()) < 419.6 - 26


def test_a_header_repeats_and_a_heading_never_ends_a_page():
    rows = "".join(f"<tr><td>{words(n, 1)}</td></tr>" for n in range(90))
    result = printed(f"<table><header><td>Roll</td></header>{rows}</table>")
    assert len(result.pages) > 1
    assert all(text.startswith("Roll") for text in result.texts)
    result = printed('<figure height="605"/><heading>Late</heading><paragraph>One<br/>Two<br/>Three</paragraph>')
    assert [text.split() for text in result.texts] == [[], ["Late", "One", "Two", "Three"]]


def test_twelve_pies_never_fall_as_ten_and_two():
    (page,) = pages('<checks count="12" shape="pie" group="1" size="37"/>')
    heights = [pie.items[0].y for pie in every(Field, page)]
    assert sorted(map(heights.count, set(heights))) == [6, 6]


def test_tightening_saves_a_page_but_only_then():
    def sizes(lines):
        result = printed(f"<paragraph>{'<br/>'.join(['line'] * lines)}</paragraph>", "letter")
        return len(result.pages), round(result.letters()[0].size, 1)

    assert [sizes(lines) for lines in (50, 58, 70)] == [(1, 10.5), (1, 10), (2, 10.5)]


def test_a_figure_is_drawn_once_at_its_real_size():
    seen = []
    pages('<figure height="100" grow="1" draw="0"/>', "letter", [lambda plate: seen.append((plate.w, plate.h)) or ""])
    assert seen == [(540, 720)]


def test_what_cannot_fit_is_refused():
    with pytest.raises(DoesNotFit, match="taller than the page"):
        pages('<figure height="2000"/>')


@pytest.mark.parametrize(
    ("body", "figure", "named"),
    [
        ("<marquee/>", "", "no box <marquee>"),
        ('<stack gapp="3"/>', "", "no attribute gapp"),
        ("<stack>loose</stack>", "", "loose text"),
        ('<figure height="9" draw="0"/>', "<filter/>", "cannot use <filter>"),
        ('<figure height="9" draw="0"/>', '<rect opacity="0.5"/>', "cannot use 'opacity'"),
        ('<figure height="9" draw="0"/>', '<rect fill="red"/>', "colour 'red'"),
        ('<figure height="9" draw="0"/>', '<use href="#nothing"/>', "does not define"),
    ],
)
def test_anything_outside_the_vocabulary_is_refused(body, figure, named):
    with pytest.raises(LayoutError, match=named):
        printed(body, figures=[lambda plate: figure])


@pytest.mark.parametrize(("flags", "through"), [("0 1", (10, -10)), ("0 0", (10, 10))])
def test_arcs_bend_the_way_that_svg_says(flags, through):
    (line,) = paths.flatten(f"M0 0A10 10 0 {flags} 20 0")
    assert LineString(line).distance(Point(through)) < 0.05
    assert all(Point(point).distance(Point(10, 0)) == pytest.approx(10, abs=0.01) for point in line)
