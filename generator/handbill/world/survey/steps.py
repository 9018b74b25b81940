"""The seven steps in order, rolled again until the country is worth playing on."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from handbill.kit.dice import Dice
from handbill.kit.geometry.fields import Grid
from handbill.world.options import LandOptions
from handbill.world.record import STEPS, Entry
from handbill.world.survey.cover import lay_waste, plant_forests
from handbill.world.survey.ground import Ground
from handbill.world.survey.mountains import raise_mountains
from handbill.world.survey.rivers import run_rivers
from handbill.world.survey.seas import flood_seas
from handbill.world.survey.settlements import found_settlements
from handbill.world.survey.sites import hide_sites

MOST_TRIES = 16
MOST_WASTELAND = 0.35


def _steps(ground: Ground, options: LandOptions, dice: Dice, rerolls: Mapping[str, int]) -> Iterator[str]:
    """Does the steps one at a time, so that a poor try can be given up early."""
    seas = partial(flood_seas, wet=options.sea)
    work: tuple[Callable[[Ground, Dice], None], ...] = (
        raise_mountains,
        seas,
        run_rivers,
        plant_forests,
        lay_waste,
        found_settlements,
        hide_sites,
    )
    for step, do in zip(STEPS, work, strict=True):
        ground.step = step
        if step in rerolls:
            ground.note("Rolled again", "", f"try {rerolls[step]}")
        do(ground, dice.stream(step, rerolls.get(step, 0)))
        yield step


def _lack(ground: Ground, step: str) -> tuple[float, str] | None:
    """How near this step came to what a good map needs, from 0 to 1, and what it lacks."""
    if step == "wasteland":
        share = int((ground.within("wasteland") > 0).sum()) / max(1, int((ground.land > 0).sum()))
        return (1 - share, f"{share:.0%} wasteland") if share > MOST_WASTELAND else None
    has, usual = {
        "seas": (ground.count("sea"), 1),
        "rivers": (sum(not river.tributary for river in ground.rivers), 3),
        "forests": (ground.count("forest"), 2),
        "settlements": (len(ground.places), 5),
    }.get(step, (1, 1))
    needs = max(1, min(usual, round(usual * ground.share)))
    return (has / needs, f"{step}: {has} of the {needs} needed") if has < needs else None


def _choose(options: LandOptions, dice: Dice, grid: Grid) -> tuple[int, Ground | None, list[Entry]]:
    """The number of the first good try, or else of the best; its ground, if that is finished; and why others failed."""
    failures: list[Entry] = []
    scores = []
    for number in range(1, MOST_TRIES + 1):
        ground = Ground(grid)
        done = _steps(ground, options, dice.stream("try", number), {})
        lack = next(filter(None, (_lack(ground, step) for step in done)), None)
        if not lack:
            return number, ground, failures
        scores.append(STEPS.index(ground.step) + lack[0])
        failures.append(Entry("tries", f"Try {number}", "", f"a poor map ({lack[1]}): rolled again"))
    best = scores.index(max(scores)) + 1
    return best, None, [*failures, Entry("tries", f"Try {best}", "", "the best of them: kept")]


def survey(options: LandOptions, dice: Dice) -> Ground:
    grid = Grid(*options.region)
    # With no sea there can be no rivers, so trying again would not help.
    literal = options.literal or options.sea == ()
    number, ground, failures = (1, None, []) if literal else _choose(options, dice, grid)
    if ground is None or options.reroll:
        ground = Ground(grid)
        for _ in _steps(ground, options, dice.stream("try", number), dict(options.reroll)):
            pass
    ground.log[:0] = failures
    ground.tally.tries = number
    return ground
