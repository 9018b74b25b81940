"""The press speaks of flags and files. The studio speaks of fields."""

import re

# A flag, but not within the user's own quoted words.
_FLAG = re.compile(r"(?<!\w)'[^']*'(?!\w)|(?<![\w-])--([a-z][a-z-]*)")
_FOR_A_FORM = {
    " - is standard input.": "",
    "; '' for nobody": "; empty for nobody",
    "Use --for gm": "Choose the GM’s edition",
    "See --for gm": "It is in the GM’s edition",
    "name a file of your tables, as in: handbill table loot.csv": "paste a table, or drop a file of them",
    "Add a font that does with --font FILE": "Name a font that does under fonts, in a campaign file",
    "--font FILE": "another font",
    "Give it again for more": "Put commas between several",
    "FILE’s": "your file’s",
    " FILE": " file",
    "that 'handbill table' reads": "that the Table sheet reads",
    "WHERE is a hex (0708), units (7.5,8) or near NAME": "It is easier on the World page",
    ", or - for standard input": "",
    "With --printer. [default: by the pages]": "Without it, the number of pages decides.",
    "With --printer, the": "The",
    "With --printer, an": "An",
    "'handbill testpage' shows which way your printer flips": "Try one sheet first, as printers differ",
    "since the last build": "since the last pack",
    "which has no last build here": "as there is no earlier pack to compare it with",
}

# What people search for that a sheet's own summary does not say.
ALSO_CALLED = {
    "locks": "lockpicking picking thief doors",
    "time": "tracking tracker clock rounds",
    "map": "hex hexcrawl region world",
    "hexes": "hexcrawl wandering monsters",
    "town": "village city npc people",
    "prop": "handout letter wanted",
    "shop": "merchant npc equipment",
    "table": "random roll",
}


def label(key: str) -> str:
    return re.sub("[_-]", " ", key).capitalize().replace(" mans ", " man’s ")


def plainly(words: str) -> str:
    for said, meant in _FOR_A_FORM.items():
        words = words.replace(said, meant)
    return _FLAG.sub(lambda found: f"“{label(found[1])}”" if found[1] else f"‘{found[0][1:-1]}’", words)


def sentence(words: str) -> str:
    words = plainly(words)
    return words[:1].upper() + words[1:]


def hint_for(metavar: str) -> str:
    """What an empty field shows, in place of a command's shorthand."""
    plain = re.sub(r"\[[=:].*?]|[\[\]]", "", "" if metavar.isalpha() else metavar).lower()
    return re.sub(r"\bn\b", "number", plain).replace("|", " or ").replace(",", ", ").replace("...", "…")
