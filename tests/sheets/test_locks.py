from fractions import Fraction

import pypdfium2.raw as raw
import pytest

D12 = ["ABA", "ABC", "ACA", "ACB", "BAB", "BAC", "BCA", "BCB", "CAB", "CAC", "CBA", "CBC"]


def key(run, *flags):
    return run.data("locks", "--for", "gm", *flags)


def letters(run, *flags):
    return {lock["name"]: lock["letters"] for lock in key(run, *flags)["locks"]}


@pytest.mark.parametrize(
    ("stiffness", "opens", "damage"),
    [("clears", ("2/3", "1", "1", "1/12"), "5/3"), ("lasts", ("1/3", "3/4", "2/3", "1/12"), "19/12")],
)
def test_the_odds_of_picking_blind(run, stiffness, opens, damage):
    odds = {row["condition"]: row for row in key(run, "--stiffness", stiffness)["odds"]}
    assert tuple(odds[name]["opens"] for name in ("Normal", "Cracked", "Worn", "Corroded")) == opens
    assert odds["Spiked"]["mean_damage"] == damage
    printed = run.pdf("locks", "--for", "gm", "--stiffness", stiffness)
    assert printed.says(f"No change. Opens {opens[0]}, {float(Fraction(opens[0])):.0%}")
    assert printed.says(damage)


@pytest.mark.parametrize("seed", range(5))
def test_a_second_family_takes_the_other_six_solutions(run, seed):
    alone, both = letters(run, "--seed", seed), letters(run, "--seed", seed, "--family", "Goblin")
    assert list(both) == [*alone, *(f"Goblin {name}" for name in alone)]
    assert sorted(both.values()) == D12
    assert alone.items() <= both.items()


def test_solutions_are_spelt_in_the_actions_and_numbered_for_a_d12(run):
    for lock in key(run, "--actions", "Tap,Twist,Tug")["locks"]:
        assert lock["solution"] == [{"A": "Tap", "B": "Twist", "C": "Tug"}[x] for x in lock["letters"]]
        assert D12[lock["number"] - 1] == lock["letters"]


def test_the_players_handout_is_the_same_for_every_seed(run):
    for kind in ("pdf", "svg", "json"):
        assert run.output("locks", "--seed", 1, "--format", kind) == run.output("locks", "--seed", 2, "--format", kind)
    assert run.output("locks", "--solutions", "Tin=CAC") == run.output("locks")


def test_the_players_data_has_no_key(run):
    data = run.data("locks")
    assert [lock["hit_points"] for lock in data["locks"]] == [3, 5, 8, 12, 20, 30]
    assert not {"solution", "letters", "number"} & data["locks"][0].keys()
    assert "prerolled" not in data


@pytest.mark.parametrize("typed", ["Tin=CAC", "tin cac", "Tin=Rake-Bump-Rake", "Tin=rake bump rake", "Tin=10"])
def test_a_solution_set_by_hand_moves_at_most_one_other(run, typed):
    before, after = letters(run, "--family", "Elf"), letters(run, "--family", "Elf", "--solutions", typed)
    assert after["Tin"] == "CAC"
    assert sorted(after.values()) == D12
    assert len(after.items() - before.items()) <= 2


def test_all_solutions_can_be_set_by_hand(run):
    wanted = dict(zip(["Tin", "Copper", "Brass", "Iron", "Steel", "Strange"], D12[::-2], strict=True))
    for seed in range(8):
        assert letters(run, "--seed", seed, "--solutions", ", ".join(map(" ".join, wanted.items()))) == wanted


def test_a_solution_given_twice_is_kept_with_a_warning(run):
    assert "gives ABA to 2 locks" in run("locks", "--solutions", "Tin=ABA,Iron=ABA").err
    assert list(letters(run, "--solutions", "Tin=ABA,Iron=ABA").values()).count("ABA") == 2


def test_bad_solutions_are_all_named(run):
    said = run.refusal("locks", "--solutions", "Tinn=ABA,Iron=AAB")
    assert "Did you mean 'Tin'?" in said
    assert "'AAB' cannot open 'Iron'" in said


def test_prerolled_locks_follow_the_rules_and_asking_for_more_moves_none(run):
    data = key(run, "--prerolled", 200)
    types = {lock["name"]: lock for lock in data["locks"]}
    for lock in data["prerolled"]:
        assert lock["hit_points"] == types[lock["name"]]["hit_points"] * (2 if lock["condition"] == "Banded" else 1)
    assert {lock["level"] for lock in data["prerolled"]} == set(range(1, 11))
    assert key(run, "--prerolled", 5)["prerolled"] == data["prerolled"][:5]


def test_names_can_be_left_for_the_pen(run):
    printed = run.pdf("locks", "--blank", "both")
    assert not any(printed.says(word) for word in ("Copper", "Probe"))
    assert not run.pdf("locks", "--types", "Tin,,Brass,Iron,Steel,Odd").says("Type 2")


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(("levels", "rule"), [("lock", "acts as Corroded"), ("picker", "ignore one later jam")])
def test_rule_options_are_printed_and_keep_to_one_page(run, levels, rule, paper):
    printed = run.pdf("locks", "--levels", levels, "--stiffness", "lasts", "--paper", paper)
    assert printed.says(rule)
    assert printed.says("stays stiff")
    assert len(printed.pages) == 1


@pytest.mark.parametrize("flags", [(), ("--family", "Goblin"), ("--landscape",)])
def test_every_prerolled_lock_is_on_the_gms_one_page(run, flags):
    printed = run.pdf("locks", "--for", "gm", "--paper", "letter", *flags)
    assert len(printed.pages) == 1
    for lock in key(run, *flags)["prerolled"]:
        name, condition, level, hp, wards = map(lock.get, ("name", "condition", "level", "hit_points", "letters"))
        drawn = f"{level} {wards} {name}, {condition.lower()} · {hp} hp"
        assert printed.says(f"{wards} {name} {condition} {level} {hp}" if flags else drawn)


@pytest.mark.parametrize(("option", "others"), [("--types", "B,C,D,E,F"), ("--actions", "B,C")])
def test_wide_names_take_the_room_of_the_cutaway_and_as_many_narrow_letters_do_not(run, option, others):
    def cutaway(name):
        return run.pdf("locks", "--for", "gm", "--paper", "letter", option, f"{name},{others}").says("taken in turn")

    assert cutaway("ill ill ill ill ill") and not cutaway("WWW WWW WWW WWW WWW")


def test_wide_actions_take_the_keyholes_place(run):
    def paths(*flags):
        return len(list(run.pdf("locks", *flags).pages[0].get_objects([raw.FPDF_PAGEOBJ_PATH])))

    assert paths() == paths("--actions", "Jiggling,B,C") > paths("--actions", "WWWWWW,B,C")


@pytest.mark.parametrize("flags", [(), ("--family", "Goblin")])
@pytest.mark.parametrize("levels", ["none", "lock", "picker"])
def test_the_key_prints_locks_levels_only_where_it_says_what_they_do(run, levels, flags):
    printed = run.pdf("locks", "--for", "gm", "--levels", levels, *flags)
    levelled = levels != "picker"
    assert printed.says("also acts as Corroded") == printed.says("Roll d10 for its level") == levelled
    assert ("lvl" in printed.text.lower()) == levelled
