"""The campaign file that `handbill init` writes: a new one, or the one that a GM's PDF was made from."""

import json
import re
import textwrap

from handbill.campaign.jobs import recipe_in
from handbill.campaign.keys import FORMAT
from handbill.handout import recipe
from handbill.inputs import user_files
from handbill.sheets import catalog

_BARE_NAME = re.compile(r"(\d{1,4}/)?(?!\.+$)[^/\\:\0]+")
SCHEMA_FILE = "campaign.schema.json"
_STARTER = """\
#:schema {schema}
# Build this with: handbill build
format = {format}

title = {title}
seed = {seed}  # This is the world. Keep it from the players.
session = 1  # Add one each game night: the evening's rolls change, and the world does not.
date = "1 March 1297"  # Today in the game.
paper = "{paper}"
party = ["Ada", "Bran", "Cass", "Dunya"]
coinage = "gp=100, sp=10, cp=1"
# cover = true
# contents = true

# Each entry is a sheet, with any options that 'handbill SHEET --help' lists.
# 'handbill list' names them all. If a sheet comes twice, give the second an id.

[[entry]]
sheet = "map"
revision = {map}  # Keep this, and a newer Handbill will roll the same map.
grid = "hex"
# As play changes the world, say so here:
# add = ["village:Oakby@0708"]
# rename = {{ Oakby = "Home" }}
# reveal = [3]  # A secret site that they have found.
# explored = ["Home"]  # They see only the country round these.

{home}[[entry]]
sheet = "locks"
revision = {locks}
copies = 2  # Or "party", for one each.

[[entry]]
sheet = "time"
revision = {time}
preroll = true

[[entry]]
sheet = "shop"
revision = {shop}
# reroll = 1  # Change this to roll one entry again.

# The whole world as one book. It is a long one, so you may prefer: handbill build --only atlas
# [[entry]]
# sheet = "atlas"

# A random table of your own:
# [[entry]]
# sheet = "table"
# files = "loot.csv"

# Your own writing, in Markdown, or pages of your own PDFs:
# [[entry]]
# text = "notes.md"
# for = "both"  # Without this, only you get it.
"""
_HOME = """\
# Start here. Both pages tell of this rumour, and the prop is for when they follow it.
{rumour}
[[entry]]
sheet = "town"
revision = {town}
place = "start"  # {place}. Or name any settlement.

[[entry]]
sheet = "dungeon"
revision = {dungeon}
site = "start"  # {site}. Or name any site.
for = "gm"  # Make it "both" once they have found its plan.

[[entry]]
sheet = "prop"
revision = {prop}
thread = 1
for = "gm"  # Likewise.

"""


def _home(seed: str) -> str:
    """A settlement, a site near it, and the rumour that joins them."""
    from handbill.kit.dice import Dice
    from handbill.world.making import make_world
    from handbill.world.options import LandOptions
    from handbill.world.ties.tying import ties_of

    options, dice = LandOptions(), Dice(seed, "map")
    world = make_world(options, dice)
    if not (threads := ties_of(world, options, None, dice).threads):
        return ""
    first = threads[0]
    rumour = textwrap.fill(f"{first.patron.name}: {first.asks}", 110, initial_indent="# ", subsequent_indent="# ")
    revisions = {name: catalog.find(name).revision for name in ("town", "dungeon", "prop")}
    return _HOME.format(rumour=rumour, place=first.patron.place.name, site=first.site.name, **revisions)


def starter(seed: str, paper: str, title: str = "Our Campaign") -> bytes:
    revisions = {name: catalog.find(name).revision for name in ("map", "locks", "time", "shop")}
    said = {key: json.dumps(words, ensure_ascii=False) for key, words in (("seed", seed), ("title", title))}
    return _STARTER.format(
        schema=SCHEMA_FILE, format=FORMAT, paper=paper, home=_home(seed), **said, **revisions
    ).encode()


def recovered(pdf: user_files.File) -> tuple[bytes, dict[str, bytes]]:
    """The campaign file, and the files that it names. Raises `ValueError`, with the remedy."""
    import tomlkit

    made, files = recipe_in(pdf)
    if "campaign" not in made:
        raise ValueError("it is one sheet, and was not built from a campaign file. Use: handbill reprint")
    try:
        keys = {key: value for key, value in made["campaign"].items() if value not in (None, [], {})}
        text = f"#:schema {SCHEMA_FILE}\n{tomlkit.dumps(keys)}".encode()
    except (AttributeError, TypeError, ValueError):
        raise ValueError(recipe.DAMAGED) from None
    if not all(map(_BARE_NAME.fullmatch, files)):  # any other name could lead out of the folder
        raise ValueError(recipe.DAMAGED)
    return text, files
