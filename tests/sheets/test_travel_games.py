"""What the travel games have in common."""

import pytest

ON_LAND = ["desert", "forest", "jungle", "mountain", "swamp", "tundra"]


@pytest.mark.parametrize("paper", ["letter", "a5"])
@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize("game", ON_LAND)
def test_a_game_on_land_says_that_a_road_avoids_it(run, game, edition, paper):
    assert run.pdf(game, "--for", edition, "--paper", paper).says("off the road. Keeping to a road avoids it.")


@pytest.mark.parametrize("game", ["ocean", "aether"])
def test_a_game_where_there_are_no_roads_speaks_of_none(run, game):
    assert not run.pdf(game).says("road")


def test_a_journey_and_each_game_in_it_say_so_too(run):
    printed = run.pdf("journey", "--seed", "a", "--from", "Swancombe", "--to", "Penbury", "--off-road")
    assert printed.says("Days on a road need no game.")
    assert printed.text.count("Keeping to a road avoids it.") == 3
