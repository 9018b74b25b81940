import csv
import math
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from handbill.shared_rules.wares import WARE_TABLES, built_in
from handbill.sheets.prices import plan
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.pictograms import pictogram
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping, squeezed

OWN = """Item,Category,Cost,Weight,Rarity,Notes
Cloak,Cloth,5 sp,3 lb.,Common,
Thread,Cloth,1 cp,,Common,
Silk,Cloth,12gp,½ lb.,Rare,Comes by caravan from beyond the salt
=1+1,Oddments,+50 gp,,Uncommon,@home
<b>{{7*7}}</b> | *x*,Oddments,varies,,Common,
"""


@pytest.fixture
def own(run):
    Path("own.csv").write_text(OWN, encoding="utf-8")
    return "own.csv"


def priced(data):
    return {item["name"]: item["price"] for item in data["items"]}


def listed(rows, name="Thing {:04}"):
    Path("long.csv").write_text("Item,Price\n" + "".join(f"{name.format(n)},{n + 1} gp\n" for n in range(rows)))
    return "long.csv"


def test_the_built_in_list_is_all_on_the_page(run):
    data, printed = run.data("prices", "--news", 0), run.pdf("prices", "--news", 0)
    assert len(priced(data)) == 168
    assert set(Counter(item["group"] for item in data["items"]).values()) == {14}
    assert [x for x in data["items"] if not printed.says(f"{x['name']} {x['price']} {x['weight']}")] == []
    assert len(printed.pages) == 2
    assert len(printed.content) < 170_000


def test_every_sign_can_be_drawn():
    assert all(pictogram(sign["pictogram"], 0, 0, 10) for sign in WARE_TABLES.load()["signs"])


def test_an_event_moves_its_group_and_marks_it(run, own):
    assert priced(run.data("prices", own, "--event", "cloth=+50%"))["Cloak"] == "7 sp 5 cp"
    halved = run.data("prices", own, "--event", "Cloth=-50%:The fleet is in")
    assert [(x["price"], x["was"]) for x in halved["items"][:3]] == [
        ("2 sp 5 cp", "5 sp"),
        ("1 cp", ""),
        ("6 gp", "12gp"),
    ]
    printed = run.pdf("prices", own, "--event", "cloth=-50%:The fleet is in")
    assert printed.says("The fleet is in Cloth down 50%")
    assert printed.text.count("▼") == 2


def test_events_multiply_and_are_rounded_once(run, own):
    data = run.data("prices", own, "--event", "all=+50%", "--event", "thread=x2", "--event", "silk=-25%")
    assert [item["value"] for item in data["items"]] == [75, 3, 1350, None, None]


def test_the_seeds_news_moves_three_groups_exactly(run):
    usual = {item["name"]: item["value"] for item in run.data("prices", "--news", 0)["items"]}
    heard = set()
    for seed in range(12):
        data = run.data("prices", "--seed", seed)
        times = {event["goods"]: 1 + Fraction(event["percent"]) / 100 for event in data["news"]}
        assert len(times) == 3
        heard |= {event["headline"] for event in data["news"]}
        for item in data["items"]:
            assert item["value"] == math.ceil(usual[item["name"]] * times.get(item["group"], 1))
            assert bool(item["was"]) == (item["value"] != usual[item["name"]])
    assert len(heard) > 15


def test_only_the_gm_hears_what_is_behind_the_news(run):
    news = run.data("prices", "--seed", "a", "--for", "gm")["news"]
    assert [event["headline"] for event in news] == ["The Earth Shook", "Fitting the Fleet", "Tanners Turned Out"]
    gm, players = run.pdf("prices", "--seed", "a", "--for", "gm"), run.pdf("prices", "--seed", "a")
    assert all(gm.says(x["truth"]) and players.says(x["text"]) and not players.says(x["truth"]) for x in news)
    assert "truth" not in run.data("prices")["news"][0]


def test_a_larger_place_sells_all_that_a_smaller_does(run):
    stocks = [set(priced(run.data("prices", "--size", size))) for size in ("hamlet", "village", "town", "city")]
    assert list(map(len, stocks)) == [36, 60, 129, 168]
    assert stocks[0] < stocks[1] < stocks[2] < stocks[3]
    assert len(run.pdf("prices", "--size", "village").pages) == 1
    assert not run.pdf("prices", "--size", "town").says("Warhorse")
    assert run.pdf("prices", "--size", "town", "--for", "gm").says("Warhorse")


def test_a_users_list_is_thinned_by_rarity_or_else_by_price_and_says_so(run, own):
    assert "Silk" not in priced(run.data("prices", own, "--size", "village"))
    assert "a village lacks 1 of the 5 items" in run("prices", own, "--size", "village").err
    assert list(priced(run.data("prices", listed(8), "--size", "village")).values()) == ["1 gp", "2 gp", "3 gp", "4 gp"]


def test_a_users_list_prints_just_as_it_is(run, own):
    data, printed = run.data("prices", own), run.pdf("prices", own)
    assert data == run.data("prices", own, "--seed", "another")
    assert data["news"] == []
    for row in list(csv.reader(OWN.splitlines()))[1:]:
        assert [cell for cell in row if not printed.says(cell)] == []


def test_the_built_in_list_in_another_coinage(run):
    flags = ("prices", "--news", 0, "--coins", "crown=240,s=12,d=1")
    assert priced(run.data(*flags))["Sword"] == "6 crown 13s 4d"
    assert run.pdf(*flags).says("1 crown = 20s = 240d")


@pytest.mark.parametrize("suffix", ["csv", "md"])
def test_the_built_in_list_written_out_and_given_back_is_the_same(run, suffix):
    assert run("prices", "-o", f"list.{suffix}").code == 0
    for flags in (["--news", 0], ["--news", 3, "--size", "village"]):
        assert run.data("prices", f"list.{suffix}", *flags) == run.data("prices", *flags)
    assert "Warning" not in run("prices", f"list.{suffix}").err


@pytest.mark.parametrize("suffix", ["csv", "md", "json"])
def test_a_users_list_written_out_reads_the_same(run, own, suffix):
    assert run("prices", own, "-o", f"list.{suffix}").code == 0
    assert run.data("prices", f"list.{suffix}")["items"] == run.data("prices", own)["items"]


def test_csv_holds_no_formula_and_the_news_that_was_asked_for(run, own):
    rows = list(csv.reader(run.output("prices", own, "--event", "cloth=+50%", "--format", "csv").decode().splitlines()))
    assert rows[1][:2] == ["Cloak", "7 sp 5 cp"]
    assert [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))] == []


@pytest.mark.parametrize("paper", ["letter", "a5", "11x8.5in"])
def test_every_row_of_a_long_list_is_on_the_page_once(run, paper):
    printed = run.pdf("prices", listed(400), "--paper", paper)
    assert re.findall(r"Thing(\d{4})(\d+)gp", squeezed(printed.text)) == [(f"{n:04}", str(n + 1)) for n in range(400)]
    assert overlapping(printed.letters(0)) == []
    assert printed.ink(0)[0] <= 0.12


def test_a_list_that_just_fills_its_page_leaves_no_empty_one(run):
    lengths = [run.pdf("prices", listed(rows), "--paper", "a5").texts for rows in range(70, 90, 2)]
    assert {len(pages) for pages in lengths} == {1, 2}
    assert all("Thing" in page for pages in lengths for page in pages)


def test_a_row_taller_than_the_page_runs_on(run):
    words = [f"w{n:04}" for n in range(1500)]
    Path("tall.csv").write_text(f"Item,Price,Description\nTome,5 gp,{' '.join(words)}\nPen,1 cp,")
    printed = run.pdf("prices", "tall.csv", "--paper", "a5")
    assert len(printed.pages) > 1
    assert re.findall(r"w\d{4}", printed.text) == words


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--event", "clth=+50%"], "Did you mean 'Cloth'?"),
        (["--event", "cloth=50%"], "Write +50%, -25% or x2."),
        (["--event", "cloth=-100%"], "makes things free"),
        (["--size", "hovel"], "--size"),
        (["--unit", "gp"], "a price list of your own"),
        (["own.csv", "--coins", "pips", "--unit", "gp"], "no coin called 'gp'"),
        (["own.csv", "own.csv"], "Give one file"),
        (["missing.csv"], "missing.csv: cannot read it"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(run, own, flags, said):
    assert said in run.refusal("prices", *flags)


@pytest.mark.parametrize(("name", "pages"), [("i" * 16, 1), ("W" * 16, 2)])
def test_names_are_given_columns_by_their_width(run, name, pages):
    assert len(run.pdf("prices", listed(110, name + " {}"), "--paper", "letter").pages) == pages


@pytest.mark.parametrize(
    ("bills", "width", "planned"),
    [(0, 540, (0, 15, 0)), (3, 540, (3, 15, 80)), (4, 540, (2, 15, 160)), (4, 720, (4, 15, 80)), (5, 426, (3, 6, 190))],
)
def test_the_bills_stand_in_rows(bills, width, planned):
    assert plan.news(bills, width) == planned


@pytest.mark.parametrize(("title", "rows"), [("i" * 24, [2, 2, 2]), ("W" * 24, [1, 3, 2])])
def test_stalls_are_shared_between_pages_and_a_wide_title_pushes_a_row_over(title, rows):
    ruler, groups = Plate(Setting(Theme(1, 36), Fonts()), 0, 0), built_in().groups
    pages = plan.stalls(ruler, groups, title, 180, 426, 710).pages
    assert [group for page in pages for row in page for group in row] == list(groups)
    assert list(map(len, pages)) == rows
