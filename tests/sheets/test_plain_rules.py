"""The players' pages state the rules that a newcomer would otherwise have to guess."""

import pytest

RULES = {
    "aether": ("stay put, unless you are on a 2", "The 2s are the rim", "their number modifies your combat rolls"),
    "climb": ("in which ten minutes it comes", "If a climber on a rope fails a save", "the 2nd, 4th and so on"),
    "colours": ("the +2 becomes", "With CON 15 or more, there may be none"),
    "desert": ("Tick drops as you drink", "a circle beside each stone", "make the GM reroll"),
    "fads": ("Each number is a week", "If you are In when a week ends, tick its box", "count as In"),
    "forest": ("Every day, before the rolls",),
    "hexes": ("Crossing a hex takes about",),
    "journey": ("Draw its sign", "the printed dates slip by a day"),
    "jungle": ("Strike out unused figures", "If so, let them go", "As 3–4, but"),
    "locks": ("try that tumbler again",),
    "montage": ("swap it for another",),
    "mountain": ("2d6 picks an item to lose", "Find the tag with that number"),
    "ocean": ("Past the fork, play as before",),
    "overland": ("use the smaller only if",),
    "regatta": ("There is no second deal", "note cards on its lines", "decide as you reach each"),
    "shapes": ("A shield shows what it resists", "deeper in than they are"),
    "shop": ("your STR modifier plus your CON modifier",),
    "swamp": ("damp, down to 0",),
    "tavern": ("its roller loses 1 to the other",),
    "time": (
        "the GM rolls d6: on 1, a monster comes",
        "rest for the turn with this sign",
        "A round is a minute",
        "shade a slice of Running Hours",
        "Leave one slice for each turn that it lasts",
        "a box (food) and a drop (water)",
    ),
    "trade": ("A night is an evening of play",),
    "tundra": ("add it to your chill", "Each log on the sledge is a load", "The dice drawn by each number"),
}


@pytest.mark.parametrize("sheet", RULES)
def test_nothing_is_left_to_guess(run, sheet):
    printed = run.pdf(sheet, "--seed", "42")
    assert [rule for rule in RULES[sheet] if not printed.says(rule)] == []
