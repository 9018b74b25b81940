import pytest

from handbill.kit.money import STANDARD
from handbill.plans import price_list, travel
from handbill.shared_rules.wares import Item, Wares
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme


@pytest.fixture(params=[Theme(1, 36), Theme(9 / 10.5, 27)], ids=["letter", "a5"])
def ruler(request):
    """Plans are in layout points, so each must come out alike at either scale."""
    return Plate(Setting(request.param, Fonts()), 0, 0)


def wares(names, group="Gear", weights=None):
    weighed = zip(names, weights or [""] * len(names), strict=True)
    return Wares(tuple(Item(name, group, "5 gp", 500, weight) for name, weight in weighed), STANDARD, "")


def street(ruler, names):
    return price_list.street(ruler, wares(names), 610, width=540, wide=False, paper_width=612)


def stall(ruler, listed):
    return price_list.stall(ruler, listed, listed.groups[0], 200, 9.5)


def test_guides_are_few_if_their_names_are_narrow_and_none_is_for_the_pen(ruler):
    assert travel.few_guides(ruler, ["Ranger", "Phillip"]) and travel.few_guides(ruler, [])
    assert not any(travel.few_guides(ruler, names) for names in (["WOMWOM"], ["Ranger", ""], list("ABCDE")))
    assert [travel.guides(ruler, [name]).cell_width for name in ("Phillip", "", "W" * 12)] == [66, 110, 150]


def test_a_roll_call_makes_room_for_its_widest_name(ruler):
    widths = [travel.roll_call(ruler, ["", name], 85).cell_width for name in ("", "i" * 12, "n" * 12, "W" * 12)]
    assert widths == [85, 76, 120, 165]


def test_wide_names_get_fewer_columns_but_a_few_of_them_wrap(ruler):
    narrow, wide = "i" * 20, "W" * 20
    assert street(ruler, [narrow] * 200).count == 3
    assert street(ruler, [wide] * 200).count == 2
    assert street(ruler, [narrow] * 170 + [wide] * 30).count == 3


def test_a_short_list_is_set_larger_in_one_column(ruler):
    short, long = street(ruler, ["Rope"] * 12), street(ruler, ["Rope"] * 200)
    assert (short.count, short.size, short.pad) == (1, 13, 11)
    assert (long.size, long.pad) == (9.5, 0.7)


def test_a_signboard_is_for_a_title_wider_than_the_names_but_not_than_the_stall(ruler):
    titles = ("i" * 14, "W" * 14, "W" * 30)
    assert [stall(ruler, wares(["Rope"], title, ["1"])).signboard for title in titles] == [False, True, False]


@pytest.mark.parametrize(
    ("odd_ones", "width"),
    [(["5 lb. when full"], pytest.approx(26.6)), (["5 lb. when full"] * 5, "auto"), (["immeasurable"], "auto")],
)
def test_only_a_rare_weight_of_short_words_wraps(ruler, odd_ones, width):
    weights = ["1 lb."] * 20 + odd_ones
    assert stall(ruler, wares(["Rope"] * len(weights), weights=weights)).weight_width == width


def test_only_a_narrow_price_is_kept_on_one_line(ruler):
    assert price_list.price_on_one_line(ruler, "12 gp 5 sp")
    assert not price_list.price_on_one_line(ruler, "9 MW 9 MWM")
