import random
from collections import Counter
from fractions import Fraction
from itertools import chain, pairwise
from pathlib import Path
from statistics import correlation, fmean

import pytest
from climaclass import MonthlyClimate, koppen

from handbill.kit.dice import Dice
from handbill.sheets.weather import climates, plan
from handbill.sheets.weather.koppen import classify
from handbill.sheets.weather.options import Options
from handbill.sheets.weather.rules import Day, Month
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from making import built, campaign
from reading import overlapping

FEASTS = "Thaw=40,Sowing Night=1,Green=45,Highsun=61,Reaping=38,Long Dark=90,Yule=2"
NAMES = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
MEANS = [-2.5, -1, 4, 10, 15, 19.5, 22.5, 21, 16, 10, 4, -1]
RAIN = [40, 35.5, 45, 60, 80, 90, 85, 80, 70, 55, 50, 45]


def key(run, *flags):
    return run.data("weather", "--for", "gm", *flags)


def days(data):
    return [day["weather"] for month in data["months"] for day in month["days"]]


def theirs(means, rain):
    latitude = -45 if sum(means[3:9]) < sum(means[:3] + means[9:]) else 45
    return koppen.classify(MonthlyClimate([*map(float, means)], [*map(float, rain)], latitude=latitude)).code


def test_there_are_thirty_classes_and_each_profile_is_of_its_own():
    assert set(climates.classes()) == set(koppen.KOPPEN_LEGEND)
    for code, about in climates.classes().items():
        means, rain = about["means"], about["rain"]
        assert classify(means, rain) == theirs(means, rain) == code
        assert classify(means[6:] + means[:6], rain[6:] + rain[:6]) == code


def generated(count):
    """Climates near each profile. Temperatures are in halves, so that many lie on a boundary."""
    luck = random.Random(1)
    yield [-30, -28, -22, -14, -6, -1, 0, -2, -8, -16, -24, -28], [20] * 12
    for about in list(climates.classes().values()) * (count // 30):
        warmer, wetter, turn = luck.randint(-8, 8), luck.uniform(0.3, 2), luck.choice((0, 6))
        means = [Fraction(2 * mean + warmer + luck.randint(-2, 2), 2) for mean in about["means"]]
        rain = [round(mm * wetter * luck.choice((0.05, *[1] * 12, 2))) for mm in about["rain"]]
        yield means[turn:] + means[:turn], rain[turn:] + rain[:turn]


def test_the_classifier_agrees_with_climaclass_but_on_four_boundaries():
    reasons, seen = Counter(), set()
    for means, rain in generated(3000):
        ours, other = classify(means, rain), theirs(means, rain)
        seen.add(ours)
        if ours == other:
            continue
        if (ours, other) == ("EF", "ET"):
            # Tundra needs a month above 0 °C. climaclass takes one of exactly 0.
            assert max(means) == 0
            reasons["thaw"] += 1
            continue
        assert ours[0] == other[0] and ours[0] in "CD"
        if ours[1] != other[1]:
            # With both a dry summer and a dry winter, we ask which half of the year is wetter, and it asks which month.
            assert {ours[1], other[1]} == {"s", "w"}
            assert (2 * sum(rain[3:9]) > sum(rain)) != (max(rain[3:9]) > max(rain[:3] + rain[9:])) or (
                max(rain[3:9]) == max(rain[:3] + rain[9:]) or 2 * sum(rain[3:9]) == sum(rain)
            )
            reasons["season"] += 1
        if ours[2] != other[2] and other[2] == "b":
            # A warm summer has four months above 10 °C. climaclass counts those of exactly 10.
            assert sum(mean > 10 for mean in means) < 4 <= sum(mean >= 10 for mean in means)
            reasons["summer"] += 1
        elif ours[2] != other[2]:
            # A severe winter is below −38 °C. climaclass takes exactly −38.
            assert (ours[2], other[2], min(means)) == ("c", "d", -38)
            reasons["winter"] += 1
    assert len(seen) == 30
    assert reasons == {"summer": 58, "season": 26, "winter": 6, "thaw": 1}


def test_a_city_names_its_class_and_its_sisters(run):
    steppe = run.pdf("weather", "--for", "gm", "--climate", "kabul")
    assert steppe.says("Amman, Denver, Boise, Kabul, Samarkand") and steppe.says("Köppen BSk")
    assert steppe.says("typical ones, not real records")
    assert {"Johannesburg", "Addis Ababa"} < set(key(run, "--climate", "Mexico City")["climate"]["sisters"])
    for typed, code in {"reykjavik": "Cfc", "bwh": "BWh", "Desert": "BWh", "Paris, France": "Cfb"}.items():
        assert key(run, "--climate", typed)["climate"]["code"] == code


def test_every_name_means_one_thing():
    files = [tables.built_in() for tables in (climates.CLIMATE_TABLES, climates.CITY_TABLES)]
    lists = [about.get(half, ()) for file in files for about in file["classes"].values() for half in ("north", "south")]
    cities, others = [*chain(*lists)], [pair for file in files for pair in file["also-called"].items()]
    assert len(cities) == len(climates.cities()) >= 500
    for typed, meant in [*zip(cities, cities, strict=True), *others]:
        assert climates.look_up(typed) == meant
        assert climates.borrowed(meant).code in climates.classes()


@pytest.mark.parametrize(
    ("spellings", "code", "hemisphere"),
    [
        ("Berlin; Zürich; zurich; Zuerich; København; Kobenhavn; Paris, France; Munich, Bavaria, DE", "Cfb", "north"),
        ("Madrid; İzmir; IZMIR; Constantinople; Córdoba, Spain", "Csa", "north"),
        ("Toronto; Chișinău; Chisinau", "Dfa", "north"),
        ("St. Petersburg; Saint Petersburg, Russia; Łódź; Lodz; Portland, Maine, USA; Portland, ME", "Dfb", "north"),
        ("New York; New York City; Washington, D.C.; St Louis", "Cfa", "north"),
        ("Portland; Portland, Oregon; San Jose, California", "Csb", "north"),
        ("São Paulo; Sao Paulo; Montevideo", "Cfa", "south"),
        ("Cordoba, Argentina; Lilongwe", "Cwa", "south"),
        ("Nuku'alofa; Nuku\u02bbalofa; Victoria, Seychelles", "Af", "south"),
        ("Lima", "BWh", "south"),
    ],
)
def test_a_well_known_city_rolls_its_class_in_its_hemisphere_however_it_is_spelt(run, spellings, code, hemisphere):
    wanted = key(run, "--climate", code, "--hemisphere", hemisphere)
    for typed in spellings.split("; "):
        assert key(run, "--climate", typed) == wanted, typed


def test_every_city_is_somewhere_and_is_found_by_each_name_of_that_place():
    assert {city for _, within in climates.places() for city in within} == set(climates.cities())
    for names, within in climates.places():
        for city in within[:1]:
            assert {climates.look_up(f"{city.partition(',')[0]}, {name}") for name in names} == {city}


@pytest.mark.parametrize(
    ("typed", "home"),
    [("Perth, Scotland", "Western Australia"), ("Paris, TX, USA", "France"), ("Athens, Georgia", "Greece")],
)
def test_a_namesake_is_not_taken_for_the_better_known_city(run, typed, home):
    assert f"is in {home}. Give a large city near yours" in run.refusal("weather", "--climate", typed)


def test_a_stored_namesake_rolls_what_it_did_and_says_so(run):
    campaign('sheet = "weather"\nclimate = "Perth, Scotland"')
    assert "is in Western Australia" in run("build").err and built(run)[1].says("Köppen Csa")
    campaign('sheet = "weather"\nclimate = "Birmingham, Michigan"')  # never accepted
    assert "is in England" in run.refusal("build")


@pytest.mark.parametrize("code", ["Cfb", "Am", "Dwc"])
def test_over_many_years_the_days_average_back_to_the_profile(code):
    skies, about = Options.read({"climate": code, "metric": True}).skies(Dice("ages")), climates.classes()[code]
    starts, years = skies.calendar.starts, 40
    total = 0
    for month in (0, 3, 6):
        counts = range(starts[month], starts[month + 1])
        rolled = [skies.on(year * 365 + count) for year in range(years) for count in counts]
        assert fmean((day.high + day.low) / 2 for day in rolled) == pytest.approx(about["means"][month], abs=0.8)
        assert fmean(day.fall > 0 for day in rolled) == pytest.approx(skies.usual(counts[0]).wet_chance, abs=0.06)
        total += sum(day.fall for day in rolled) / years
    assert total == pytest.approx(sum(about["rain"][0:7:3]), rel=0.15)


def test_the_expected_days_are_the_profile_in_every_class():
    for code, about in climates.classes().items():
        skies = Options.read({"climate": code}).skies(Dice("any"))
        for month, (first, after) in enumerate(pairwise(skies.calendar.starts)):
            usual = [skies.usual(count) for count in range(first, after)]
            assert fmean(day.mean for day in usual) == pytest.approx(about["means"][month], abs=0.06)
            assert sum(day.rain for day in usual) == about["rain"][month]


def test_weather_comes_in_spells_and_snow_needs_cold(run):
    year = days(key(run, "--whole-year", "--climate", "Moscow", "--metric"))
    after_wet, after_dry = (fmean(b["fall"] > 0 for a, b in pairwise(year) if (a["fall"] > 0) == wet) for wet in (1, 0))
    assert after_wet > after_dry + 0.25
    snowy = [day for day in year if day["sky"] in ("snow", "blizzard")]
    assert len(snowy) > 20 and all(day["low"] < 0 and day["high"] <= 3 for day in snowy)
    assert all(day["high"] > 2 for day in year if day["sky"] in ("drizzle", "rain", "downpour", "thunder"))
    warmth = [day["high"] + day["low"] for day in days(key(run, "--whole-year", "--climate", "Singapore"))]
    assert correlation(warmth[:-1], warmth[1:]) > 0.5


@pytest.mark.parametrize(("calendar", "month"), [([], 3), (["--months", FEASTS], 4)])
def test_a_month_is_the_same_alone_and_in_its_year(run, calendar, month):
    alone = key(run, *calendar, "--year", 812, "--month", month)["months"]
    assert alone == [key(run, *calendar, "--year", 812, "--whole-year")["months"][month - 1]]
    assert alone != key(run, *calendar, "--year", 813, "--month", month)["months"]


def test_the_seasons_follow_the_hemisphere_or_the_month_of_midwinter(run):
    def season(*flags):
        return key(run, *flags)["months"][0]["outlook"]["season"]

    assert season() == season("--climate", "Sydney", "--hemisphere", "north") == "midwinter"
    assert season("--hemisphere", "south") == season("--climate", "Sydney") == "high summer"
    assert season("--months", FEASTS, "--midwinter", "long", "--month", "Long Dark") == "midwinter"


def test_units_change_the_figures_and_not_the_weather(run):
    for metric, customary in zip(days(key(run, "--metric")), days(key(run)), strict=True):
        assert metric["sky"] == customary["sky"]
        assert customary["high"] == pytest.approx(metric["high"] * 1.8 + 32, abs=1.4)
        assert customary["fall"] == pytest.approx(metric["fall"] / 25.4, abs=0.008)
    assert [key(run, "--degrees", "C")["climate"][unit] for unit in ("degrees", "depth")] == ["C", "in"]


def test_the_gms_page_prints_what_was_rolled(run):
    printed = run.pdf("weather", "--for", "gm", "--month", "may")
    for number, day in enumerate(days(key(run, "--month", "may")), 1):
        assert printed.says(f"{number} {day['high']}° {day['low']}° {day['sky']}")


def test_both_pages_say_how_to_read_the_sky_and_the_pennants(run):
    for edition in ("players", "gm"):
        printed = run.pdf("weather", "--for", edition)
        assert printed.says("1 At dawn,") and printed.says("At dusk, one player rolls a d6 to read the sky.")
        assert printed.says("A ranger, druid or local needs only 3–6.")
        assert printed.says("Wind. Missile attacks are at −2 to hit.")
    assert printed.says("When one of these days comes, read its line aloud.")


def test_the_key_is_in_whole_sentences_and_keeps_a_gms_own_words(run):
    assert run.pdf("weather").says("Sleet. Roll for fires as in rain. You need a tent to rest.")
    assert run.pdf("weather", "--for", "gm", "--whole-year").says("Rain. To light a fire, you must roll 4–6 on a d6.")
    tables = Path("mine.md")
    assert run("tables", "weather", "-o", tables).code == 0
    tables.write_text(tables.read_text("utf-8").replace("Good going.", "Larks sing."), "utf-8")
    edited = run.pdf("weather", "--tables", tables)
    assert edited.says("Fair. Larks sing.") and edited.says("You need a tent to rest.")


def test_a_class_with_no_city_says_so(run):
    assert run.pdf("weather", "--for", "gm", "--climate", "Dsd").says("Hardly a town on Earth has it.")


def test_the_players_see_only_the_days_gone_by(run):
    assert run.output("weather", "--seed", 1) == run.output("weather", "--seed", 2)
    shown = run.data("weather", "--reveal", 9)["months"][0]["days"]
    assert [day["past"] for day in shown] == days(key(run))[:9] + [None] * 22
    assert not any("weather" in day for day in shown)


def test_weeks_and_moons_run_on(run):
    months = key(run, "--whole-year", "--starts-on", 3, "--moon", 30)["months"]
    assert [month["first_weekday"] for month in months[:4]] == [2, 5, 5, 1]
    assert {day["number"]: day["moon"] for day in months[1]["days"] if day["moon"]} == {
        7: "waxing",
        15: "full",
        22: "waning",
    }


@pytest.mark.parametrize(
    "flags",
    [
        ["--months", FEASTS, "--month", "Sowing Night"],
        ["--months", FEASTS, "--month", "Long Dark", "--week", 12, "--paper", "half-letter", "--climate", "Oymyakon"],
        ["--months", FEASTS, "--whole-year", "--climate", "Vostok", "--paper", "a5"],
        ["--months", "Only=1", "--whole-year"],
        ["--week", 2, "--landscape"],
    ],
)
def test_odd_calendars_print_cleanly(run, flags):
    printed = run.pdf("weather", "--for", "gm", *flags)
    assert [overlapping(printed.letters(index)) for index in range(len(printed.pages))] == [[]] * len(printed.pages)


def down(heading="Month,Temp (°C),Rain (mm)", row="{},{},{}", means=MEANS, rain=RAIN):
    return "\n".join([heading, *map(row.format, NAMES, means, rain)])


def across(*rows):
    return "\n".join("\t".join(map(str, row)) for row in rows)


FAHRENHEIT = [round(mean * 1.8 + 32, 1) for mean in MEANS]
FILES = {
    "plain": down(),
    "decimal commas": down("Monat;Temperatur °C;Niederschlag mm", "{};{};{}").replace(".", ",").replace("Mar", "Mär"),
    "customary": down("Month,Mean F,Precip (in)", means=FAHRENHEIT, rain=[round(mm / 25.4, 4) for mm in RAIN]),
    "units in cells": down("Month,Temp,Rain", "{},{} °C,{} mm").replace("-", "−"),
    "units on a row": down("Month,Temp,Rain\n,°C,mm"),
    "title and total": "My valley\n\n" + down() + "\nYear,9.8,735.5",
    "exponents": down(row="{},{:.2E},{:.2E}"),
    "sorted by name": "\n".join([down().split("\n")[0], *sorted(down().split("\n")[1:])]),
    "encyclopedia": across(
        ["Month", *NAMES, "Year"],
        ["Record high °C (°F)", *["40 (104)"] * 13],
        ["Daily mean °C (°F)", *map("{} ({})".format, MEANS, FAHRENHEIT), "9.8 (49.6)"],
        ["Average precipitation mm (inches)", *(f"{mm} (2.0)" for mm in RAIN), "735.5 (29)"],
        ["Average rainy days", *[9] * 12, 108],
    ),
    "highs and lows": across(
        ["", *NAMES], ["Max C", *(m + 5.5 for m in MEANS)], ["Min C", *(m - 5.5 for m in MEANS)], ["Rain mm", *RAIN]
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_own_figures_are_read_however_they_were_saved(run, name):
    Path("valley.csv").write_text(FILES[name], encoding="utf-16" if name == "encyclopedia" else "utf-8")
    climate = key(run, "--figures", "valley.csv", "--metric")["climate"]
    assert (climate["code"], climate["own_figures"]) == ("Dfa", True)
    assert climate["graph"] == [
        {"high": round(mean + 5.5), "low": round(mean - 5.5), "fall": mm} for mean, mm in zip(MEANS, RAIN, strict=True)
    ]


def test_southern_figures_keep_their_months(run):
    Path("south.csv").write_text(down(means=MEANS[6:] + MEANS[:6]), encoding="utf-8")
    outlook = key(run, "--figures", "south.csv", "--metric")["months"][0]["outlook"]
    assert (outlook["season"], outlook["high"], outlook["fall"]) == ("high summer", 28, 40)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            down("Month,Temp,Rain (mm)"),
            "the temperature has no unit. Add (°C) or (°F) to its heading, or give --metric.",
        ),
        (down().replace("19.5", "warm"), "line 7: 'warm' is not a figure for 'Temp (°C)'"),
        (down().replace("Dec,-1,45", ""), "found figures for 11 months"),
        (down().replace("Jul", "Jun"), "one month twice, and no Jul"),
        (down(means=FAHRENHEIT), "month 5 cannot have 59 °C"),
        (down(rain=['"1,200"'] + [50] * 11), "line 2: '1,200' could be thousands or a decimal"),
        ("Name,Price\nRope,1\nOil,2", "found no headings for temperature and rain"),
    ],
)
def test_doubtful_figures_are_refused(run, text, said):
    Path("valley.csv").write_text(text, encoding="utf-8")
    refusal = run.refusal("weather", "--figures", "valley.csv")
    assert said in refusal and "valley.csv" in refusal


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "Did you mean 'Edinburgh'?" in run.refusal("weather", "--climate", "Edinburg")
    assert "Did you mean 'Toronto'" in run.refusal("weather", "--climate", "Torronto, Ontario, Canada")
    said = run.refusal("weather", "--month", "Marhc", "--week", 5, "--weekdays", "A,B", "--starts-on", 6)
    assert "--month: the calendar has no month 'Marhc'. Did you mean 'March'?" in said
    assert "--weekdays: found 2, and a week has" in said and "--starts-on: a week has 5 days." in said


def test_the_years_column_of_names_is_as_wide_as_their_letters_and_not_their_number(run):
    def first_day_at(name):
        letters = run.pdf("weather", "--whole-year", "--moon", 0, "--months", f"{name}=30,B=30").letters()
        return next(letter.left for letter in letters if letter.char == "1" and letter.size < 7.5)

    assert first_day_at("Illillillil") == first_day_at("May") < first_day_at("WOMMOWMOW") - 15


@pytest.mark.parametrize(("month", "filled"), [("Short=31", True), ("Long=33", False), ("Brief=15", False)])
def test_the_day_to_copy_needs_three_spare_days_after_three_full_weeks(run, month, filled):
    assert run.pdf("weather", "--months", month).says("Keep each day like this.") == filled


def test_a_month_too_long_for_the_page_is_cut_into_even_strips_that_keep_their_weekdays():
    ruler = Plate(Setting(Theme(1, 36), Fonts()), 0, 0)
    month = Month("Dark", 2, None, tuple(Day(number, "", None, None) for number in range(1, 91)))
    grid = plan.year_grid(ruler, [month], 540, small_page=False)
    assert grid.across == 30
    assert [(strip.days[0].number, strip.first_weekday % 7) for strip in grid.months[0].strips] == [
        (1, 2),
        (31, 4),
        (61, 6),
    ]
