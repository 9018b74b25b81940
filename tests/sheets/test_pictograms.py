from handbill.shared_rules.pictograms import emoji
from handbill.sheets.pictograms.plan import grid
from handbill.sheets.pictograms.rules import Group
from handbill.typeset.pictograms import pictogram


def names(run, *flags):
    return [name for group in run.data("pictograms", *flags)["groups"] for name in group["names"]]


def test_it_starts_with_one_page_of_favourites_and_says_how_to_see_the_rest(run):
    printed, favourites = run.pdf("pictograms"), names(run)
    assert len(printed.pages) == 1 and len(set(favourites)) == 80
    assert all(printed.says(name) for name in favourites)
    assert printed.says(f"There are {len(names(run, '--all')):,}: --all prints them")


def test_every_name_that_it_prints_can_be_typed_in_a_deck(run, tmp_path):
    every = names(run, "--all", "--silhouettes")
    assert len(every) == len(set(every)) > 2900
    (tmp_path / "all.csv").write_text("Name,Pictogram\n" + "".join(f"x,{name}\n" for name in every))
    assert [card["pictogram"] for card in run.data("cards", "all.csv")["cards"]] == every


def test_every_emoji_is_in_the_font():
    drawings = {pictogram(f"{name} outline", 0, 0, 1) for name in emoji()}
    assert len(drawings) > len(emoji()) * 0.97  # a few share a drawing


def test_a_search_finds_whole_words_first_then_beginnings_and_endings(run):
    found = names(run, "--find", "SWORD")
    assert found.index("bat-sword") < found.index("broadsword")
    assert "crossed swords outline" in found
    assert "identification card" not in names(run, "--find", "cat")
    assert names(run, "--find", "🦉") == ["owl outline"]
    assert run.pdf("pictograms", "--find", "wolf head").says("wolf-head")


def test_a_word_that_no_name_has_gets_a_warning_and_the_nearest(run):
    assert "no pictogram has 'swrod'" in run("pictograms", "--find", "swrod").err
    printed = run.pdf("pictograms", "--find", "swrod,qqq")
    assert printed.says("these are spelt like it") and printed.says("broadsword")
    assert printed.says("qqq No name has this.")


def test_tens_fill_their_rows_and_a_long_list_is_set_smaller():
    few, many = ([Group("Some", ("key",) * count)] for count in (10, 60))
    assert [grid(few, width).across for width in (300, 426, 540, 1100)] == [4, 5, 10, 20]
    assert grid(few, 426) == (5, 37, 35, 16)
    assert grid(many, 426) == (7, 28, 20, 0)
