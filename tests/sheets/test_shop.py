import json
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from reading import overlapping, squeezed

CHARTS = pytest.mark.parametrize("chart", [[], ["--harsh"]], ids=["kind", "harsh"])
SECRETS = ("sellers", "quirks", "rumours", "favours")


def columns(data):
    return {column["name"]: column["results"] for column in data["columns"]}


def coppers(price):
    words = price.split()
    return sum(int(n) * {"gp": 100, "sp": 10, "cp": 1}[coin] for n, coin in zip(words[::2], words[1::2], strict=True))


@CHARTS
def test_the_chart_is_a_staircase_of_sixty_results_all_printed(run, chart):
    found, printed = columns(run.data("shop", *chart)), run.pdf("shop", *chart)
    heights = [(name, len(rows)) for name, rows in found.items()]
    assert heights == [("Fit", 4), ("Quality", 6), ("Look", 8), ("Seller", 10), ("Wait", 12), ("Price", 20)]
    for name, rows in found.items():
        assert printed.says(f"d{len(rows)} {name}")
        assert len({row["name"] for row in rows}) == len(rows)
        assert [row for row in rows if not (printed.says(row["name"]) and printed.says(row["detail"]))] == []


@CHARTS
def test_higher_is_better(run, chart):
    found = columns(run.data("shop", *chart))
    times = [Fraction(row["times"]) for row in found["Price"]]
    assert times == sorted(times, reverse=True)
    assert [row["fits"] for row in found["Fit"]] == [["average", "slight", "burly"][:n] for n in range(4)]


def test_by_default_you_can_always_buy_and_low_rows_have_strings(run):
    found = columns(run.data("shop"))
    assert found["Price"][0]["times"] == "2"
    assert not any(row["refuses"] for rows in found.values() for row in rows)
    for name, rows in found.items():
        assert name == "Fit" or rows[0]["brings"] in ("quirk", "rumour", "favour")
        assert not any(row["brings"] for row in rows[len(rows) // 2 :])
    assert run.pdf("shop").says("A bad fit is altered free, but gains a quirk.")


def test_the_harsh_chart_goes_to_a_week_and_four_times_the_price(run):
    found = columns(run.data("shop", "--harsh"))
    assert (found["Wait"][0]["name"], found["Price"][0]["times"]) == ("A week", "4")
    assert run.pdf("shop", "--harsh").says("What does not fit, you cannot wear.")


@CHARTS
def test_the_example_follows_the_rules(run, chart):
    for seed in range(40):
        data = run.data("shop", "--seed", seed, *chart)
        example, found = data["example"], columns(data)
        dice = {die["column"]: die for die in example["dice"]}
        assert list(dice) == list(found)
        assert sorted(die["sides"] for die in dice.values()) == [4, 6, 8, 10, 12, 20]
        for name, die in dice.items():
            assert 1 <= die["face"] <= die["sides"]
            assert die["picked"] == (die["face"] > len(found[name]))
            assert die["picked"] or die["row"] == die["face"]
            assert die["result"] == found[name][die["row"] - 1]
        assert dice["Price"]["sides"] != 20
        assert 1 <= example["hours"] <= 4
        assert example["item"] in data["items"]
        assert example["fits"] == (example["build"] in dice["Fit"]["result"]["fits"])
        assert example["fits"] or not chart
        assert not dice["Seller"]["result"]["refuses"]
        owed = example["item"]["value"] * Fraction(dice["Price"]["result"]["times"])
        assert coppers(example["paid"]) == math.ceil(owed)
        marks = [die["result"]["brings"] for die in dice.values()] + ["" if example["fits"] else "quirk"]
        assert Counter(example["brings"]) == Counter(filter(None, marks))


def test_a_seed_always_rolls_the_same_market(run):
    printed = run.pdf("shop", "--seed", "e")
    assert printed.says("Isa, who is burly, spends 1 hour seeking a work apron (7 sp). The d20 shows only 3")
    assert printed.says("It needs altering, and costs ×1¼: 8 sp 8 cp, with a favour, 2 quirks and a rumour.")
    seller = run.data("shop", "--seed", "a", "--for", "gm")["sellers"][0]
    assert (seller["role"], seller["name"], seller["manner"]) == ("Fence", "Una Nettle", "Consults a goose.")


def test_the_price_list_is_on_the_second_page(run):
    data, printed = run.data("shop"), run.pdf("shop")
    assert len({item["name"] for item in data["items"]}) == 63
    assert Counter(item["group"] for item in data["items"]) == {group["name"]: 7 for group in data["groups"]}
    for item in data["items"]:
        assert coppers(item["price"]) == item["value"] > 0
        assert printed.says(f"{item['name']}{'†' * item['worn']} {item['price']} {item['weight'] or '–'}")
    assert "Rope, 50 ft" in printed.texts[1]
    assert printed.says("×1½ 3 cp 8 cp 1 sp 5 cp 3 sp 7 sp 5 cp 1 gp 5 sp 7 gp 5 sp")


@CHARTS
def test_only_the_gm_meets_the_sellers(run, chart):
    key = run.data("shop", "--for", "gm", *chart)
    assert [seller["role"] for seller in key["sellers"]] == [row["name"] for row in columns(key)["Seller"]]
    lines = [*key["quirks"], *key["favours"], *(rumour["text"] for rumour in key["rumours"])]
    lines += [seller[part] for seller in key["sellers"] for part in ("name", "secret")]
    assert len(set(lines)) == 50
    gm, players = run.pdf("shop", "--for", "gm", *chart), run.pdf("shop", *chart)
    assert [line for line in lines if not gm.says(line) or players.says(line)] == []
    assert not set(SECRETS) & run.data("shop", *chart).keys()
    assert "{seller}" not in json.dumps(key)


@pytest.mark.parametrize("hours", [4, 12, 16])
def test_there_is_a_flag_for_each_hour(run, hours):
    letters = run.pdf("shop", "--hours", hours, "--paper", "half-letter").letters()
    dusk = letters["".join(x.char for x in letters).index("Dusk")]
    flags = [x for x in letters if x.char.isdigit() and abs(x.bottom - dusk.bottom) < 8 and x.right < dusk.left]
    assert "".join(x.char for x in sorted(flags, key=lambda x: x.left)) == "".join(map(str, range(1, hours + 1)))


def test_a_day_too_long_is_refused(run):
    said = run.refusal("shop", "--hours", 30)
    assert "--hours" in said
    assert "from 4 to 16" in said


@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize(
    ("paper", "pages"),
    [("letter", 2), ("a4", 2), ("tabloid", 2), ("a5", 3), ("half-letter", 3), ("11x8.5in", 3), ("210x148mm", 3)],
)
@pytest.mark.sweep
def test_the_harsh_chart_prints_on_every_paper(run, paper, pages, edition):
    printed = run.pdf("shop", "--harsh", "--for", edition, "--paper", paper, "--town", "Eelmarket")
    assert len(printed.pages) <= pages
    assert printed.says("Eelmarket")
    assert len(printed.content) < 170_000
    for index in range(len(printed.pages)):
        assert overlapping(printed.letters(index)) == []
        assert printed.ink(index)[0] <= 0.12


@CHARTS
@pytest.mark.parametrize("edition", ["players", "gm"])
def test_no_seed_spills_over_a_page(run, chart, edition):
    for seed in range(4):
        assert len(run.pdf("shop", "--seed", seed, "--for", edition, "--paper", "letter", *chart).pages) == 2


@pytest.mark.parametrize("edition", ["players", "gm"])
def test_a_users_list_and_coins_take_the_place_of_the_built_in_ones(run, edition):
    Path("own.txt").write_text("Eel Spear 1 mark 2 bits\nPunt varies\n")
    flags = ("shop", "--prices", "own.txt", "--coins", "mark=8,bit=1", "--for", edition)
    data, printed = run.data(*flags), run.pdf(*flags)
    assert [(item["name"], item["value"]) for item in data["items"]] == [("Eel Spear", 10), ("Punt", None)]
    assert data["example"]["item"] == data["items"][0]
    assert data["reckoner"][1]["prices"][:3] == ["3 bit", "1 mark", "1 mark 7 bit"]
    assert printed.says("Eel Spear 1 mark 2 bits Punt varies")
    assert printed.says("1 mark = 8 bit")
    assert " gp" not in printed.text
    assert edition == "gm" or printed.says("It is gear, so ignores Fit")


@pytest.mark.parametrize(("title", "page"), [("ill " * 12, 0), ("WOW " * 9, 1)])
def test_on_small_paper_a_wide_title_sends_the_steps_overleaf(run, title, page):
    texts = run.pdf("shop", "--paper", "a5", "--title", title).texts
    assert [at for at, text in enumerate(texts) if "Namewhatyouwant" in squeezed(text)] == [page]


@pytest.mark.parametrize(("title", "page"), [("ill " * 12, 0), ("WOW " * 9, None)])
def test_the_shoppers_line_is_left_off_a_full_chart_if_it_cannot_stand_beside_the_title(run, title, page):
    texts = run.pdf("shop", "--paper", "letter", "--title", title).texts
    assert next((at for at, text in enumerate(texts) if "Shopper" in text), None) == page
