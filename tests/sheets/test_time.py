from fractions import Fraction
from functools import partialmethod
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from conforming import LONG_NAMES, PAPERS, SMALL, assert_sound, long_text
from handbill.layout import rendering
from handbill.sheets import catalog
from handbill.sheets.time import art, clock, plan
from handbill.sheets.time.options import Chance
from handbill.sheets.time.rules import Activity, Spell
from reading import Printed
from typed_pages import field_kinds

KINDS = ("dungeon", "wilderness")
LETTER, A5 = SimpleNamespace(width=540, height=720), SimpleNamespace(width=426, height=631)
SIX = "Ada,Brom,Cael,Dunya,Eli,Fenwick"
TWELVE = ",".join(LONG_NAMES * 2)


def key(run, *flags):
    return run.data("time", "--for", "gm", *flags)


def marked(data, mark):
    """Turns or watches, counted from the start of the sheet."""
    slices = [part for pie in data["pies"] for part in pie["slices"]]
    return [count for count, part in enumerate(slices, 1) if part.get(mark)]


def drawn(run, *flags):
    return list(ElementTree.fromstring(run.output("time", *flags, "--format", "svg")).iter())


@pytest.fixture
def pencilled(run, monkeypatch):
    """How many things of one shape the command sets on its pages."""
    pages = []
    paginate = rendering.paginate

    def listening(*args):
        pages[:] = paginate(*args)
        return pages

    def count(shape, *flags):
        run.pdf("time", *flags)
        return field_kinds(*pages).count(shape)

    monkeypatch.setattr(rendering, "paginate", listening)
    return count


def test_the_default_rulings(run):
    data = run.data("time")
    assert marked(data, "check") == list(range(2, 37, 2))
    assert marked(data, "rest") == [6, 12, 18, 24, 30, 36]
    assert run.pdf("time").says("A torch lasts 6 turns and a lantern lasts 24 turns on one flask")
    assert run.pdf("time", "--for", "gm").says("Every 2 turns, roll d6: on 1, a monster comes.")
    overland = run.data("time", "--kind", "wilderness")
    assert (marked(overland, "check"), marked(overland, "rest")) == (list(range(3, 73, 3)), [])


def test_intervals_run_on_across_hours(run):
    flags = ("--hours", 3, "--check-every", 4, "--rest-every", 7, "--chance", "2 in 8")
    data = key(run, *flags)
    assert (marked(data, "check"), marked(data, "rest")) == ([4, 8, 12, 16], [7, 14])
    assert run.pdf("time", "--for", "gm", *flags).says("Every 4 turns, roll d8: on 1–2,")
    assert not run.pdf("time", "--rest-every", 0).says("rest for the turn")


def test_the_odds_of_a_monster(run):
    odds = key(run)["odds"]
    assert (odds["checks"], odds["first_pie"], odds["mean"]) == (18, "91/216", "3")
    assert Fraction(odds["whole_sheet"]) == 1 - Fraction(5, 6) ** 18
    assert run.pdf("time", "--for", "gm").says("42% in the first hour, and 96% in all 6")


@pytest.mark.parametrize("kind", KINDS)
def test_the_players_copy_gives_nothing_away(run, kind):
    for form in ("pdf", "svg", "json"):
        flags = ("time", "--kind", kind, "--format", form)
        plain = run.output(*flags, "--seed", 1)
        assert run.output(*flags, "--seed", 2, "--preroll", "--monsters", "Ghouls") == plain


@pytest.mark.parametrize(("kind", "length"), [("dungeon", "--hours"), ("wilderness", "--days")])
def test_a_longer_sheet_or_more_checks_move_no_monster(run, kind, length):
    flags = ("--kind", kind, "--preroll", length)
    long = key(run, *flags, 24)
    assert key(run, *flags, 5)["pies"] == long["pies"][:5]
    often = marked(key(run, *flags, 24, "--check-every", 1), "monster")
    assert marked(long, "monster") == [count for count in often if count in marked(long, "check")] != []


def test_prerolled_monsters_come_as_often_as_the_chance_says(run):
    flags = ("--preroll", "--hours", 24, "--check-every", 1, "--chance", "25%")
    met = sum(len(marked(key(run, *flags, "--seed", seed), "monster")) for seed in range(10))
    assert met == pytest.approx(1440 / 4, abs=50)
    assert marked(key(run, "--chance", "6/6"), "monster") == []


def test_the_gms_copy_marks_and_names_what_comes(run):
    flags = ("--for", "gm", "--seed", "a", "--preroll", "--monsters", "Ghouls,Rats,Cultists,Ooze")
    assert marked(run.data("time", *flags), "monster") == [28]
    assert run.pdf("time", *flags).says("Hour 5: turn 4, Ooze.")
    assert sum("#monster" in str(element.attrib) for element in drawn(run, *flags)) == 1
    assert run.pdf("time", *flags, "--kind", "wilderness").says("Day 9: lost.")


def test_every_pie_and_box_is_on_the_page(pencilled):
    # Hours, activities, rarer ones, torches, two flasks of four hours, and three spells.
    assert pencilled("pie") == 6 + 30 + 6 + 4 + 8 + 9
    assert pencilled("box", "--party", "Ada,Brom", "--days", 5, "--blocks", 4) == 2 * 5 + 4 * 10
    assert pencilled("drop", "--party", "Ada,Brom", "--days", 5) == 10
    assert pencilled("pie", "--kind", "wilderness", "--days", 8) == 8
    assert pencilled("box", "--kind", "wilderness", "--days", 8, "--party", "Ada") == 8 * 2 + 8


def test_header_activities_and_spells_are_the_users(run):
    flags = ("--date", "3 May", "--game-date", "Frostfall 9", "--location", "Crypt", "--session", 12)
    flags += ("--activities", "Mapping=5,Praying", "--rare", "rite=12,bath=2,nap=2", "--spells", "Light=14")
    printed = run.pdf("time", *flags)
    wanted = ["Date 3 May", "Frostfall 9", "Location Crypt", "Session 12", "Mapping", "2 turns each: bath, nap"]
    assert [words for words in [*wanted, "2 hours each: rite", "Spell Light"] if not printed.says(words)] == []
    assert not printed.says("Exploring")
    assert [activity["pies"] for activity in run.data("time", *flags)["activities"]] == [5, 3]


def test_mistakes_name_the_option_and_the_remedy(run):
    said = run.refusal("time", "--chance", "7 in 6", "--hours", 0, "--kind", "dungon", "--rare", "nap")
    for words in ("--chance", "like 1-in-6", "from 1 to 24", "Did you mean 'dungeon'?", "NAME=TURNS"):
        assert words in said
    assert "--torch changes nothing on a wilderness sheet" in run("time", "--kind", "wilderness", "--torch", 4).err


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.sweep
def test_a_party_of_six_keeps_to_its_page(run, written, edition, kind, paper):
    flags = ("--kind", kind, "--party", SIX, "--preroll", "--monsters", "Ghouls,Rats,Cultists,Ooze,Bats,Wight")
    printed = run.pdf("time", "--for", edition, "--paper", paper, *flags)
    assert_sound(printed, PAPERS[paper], 27 if paper in SMALL else 36, written)
    assert len(printed.pages) == (2 if paper in SMALL else 1)
    assert len(printed.content) < 120_000 * len(printed.pages)


@pytest.fixture
def at_printers_resolution(monkeypatch):
    """A page full of pies seems darker than it prints, unless its hairlines are drawn finely."""
    monkeypatch.setattr(Printed, "ink", partialmethod(Printed.ink, scale=4))


EXTREMES = {
    "least": "--hours 1 --days 1 --party Ada --activities= --rare= --rounds= --blocks 0 --torches 0 --flasks 0 "
    "--check-every 0 --rest-every 0",
    "most": "--hours 24 --days 60 --blocks 48 --torch 24 --lantern 72 --torches 24 --flasks 12 --spells Ward=144 "
    "--activities Exploring=24,Other=1 --rare rite=36",
    "busy": "--hours 2 --days 2 --check-every 1 --rest-every 1 --chance 100%",
    "odd": "--hours 7 --days 13 --torch 1 --lantern 13 --blocks 7 --rest-every 2 --check-every 5",
}


@pytest.mark.parametrize("paper", ["letter", "half-letter"])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("extreme", [*EXTREMES, "long"])
@pytest.mark.sweep
def test_extreme_options_still_print_soundly(run, written, at_printers_resolution, extreme, kind, paper):
    names = ",".join(LONG_NAMES)
    long = [*long_text(catalog.find("time"))[0], "--party", "G,H,I,J,K,L", "--monsters", TWELVE, "--activities", names]
    flags = long if extreme == "long" else EXTREMES[extreme].split()
    printed = run.pdf("time", "--for", "gm", "--preroll", "--kind", kind, "--paper", paper, *flags)
    assert_sound(printed, PAPERS[paper], 27 if paper in SMALL else 36, written)


@pytest.mark.parametrize(("page", "hours", "bays"), [(LETTER, 6, 6), (LETTER, 9, 5), (LETTER, 1, 4), (A5, 6, 3)])
def test_hours_fall_into_even_storeys_and_a_few_are_not_stretched(page, hours, bays):
    assert plan.arcade(page, page.width, hours).across == bays


def test_a_short_journey_takes_fewer_days_abreast():
    assert [plan.journey(LETTER, days).across for days in (1, 8, 12, 60)] == [2, 3, 4, 4]


def test_activities_take_the_cells_that_their_pies_need_and_leave_the_rest():
    wanted = [Activity("a", 6), Activity("b", 3), Activity("c", 24), Activity("d", 1)]
    shelves = plan.activities(540, wanted, 26)
    assert [(shelf.cells, shelf.spare_cells) for shelf in shelves] == [([2, 1], 2), ([5], 0), ([1], 4)]
    assert [one for shelf in shelves for one in shelf.activities] == wanted


def test_blank_spells_make_up_the_lines():
    lines = plan.spell_lines(LETTER, 200, [Spell("Ward", 19)], 25, beside=True)
    assert [(line.name, line.across, line.height) for line in lines] == [("Ward", 3, 53), ("", 3, 26), ("", 3, 26)]


def test_the_sky_gives_way_to_reminders_except_at_noon_and_midnight():
    day = clock.Pie(1, clock.slices(1, clock.Routine(2, Chance(1, 6), 0), None, 6), None)
    signs = art.signs(day, 0, 0, 30, -90, ("", "sun", "", "star", "moon", "star"))
    assert [sign.name for sign in signs] == ["sun", "check", "check", "moon", "check"]


def place(printed, words):
    """The first letter of these words."""
    letters = [letter for letter in printed.letters() if letter.char.strip()]
    return letters["".join(letter.char for letter in letters).index(words)]


@pytest.mark.parametrize("option", ["--title", "--location"])
def test_fields_stay_beside_the_title_for_narrow_letters_but_not_for_as_many_wide_ones(run, option):
    def beside(words):
        return place(run.pdf("time", "--paper", "letter", option, words), "Gamedate").left > 200

    assert beside("ill " * 7) and not beside("WWW " * 7)


def test_wide_monsters_get_fewer_columns(run):
    def third(name):
        return place(run.pdf("time", "--for", "gm", "--paper", "letter", "--monsters", f"{name},B,Zzz,D,E,F"), "Zzz")

    assert third("WWW " * 6).left > third("ill " * 6).left + 100
