"""Forms, made from the declarations of options. A kind that is not known here is a line of text."""

from collections.abc import Iterable, Mapping
from typing import Any

from handbill.campaign.folding import Folding
from handbill.campaign.keys import AnyEntry, Head, PdfEntry, TextEntry
from handbill.campaign.printers import Publishing
from handbill.export.tiling import TILE
from handbill.handout import build
from handbill.handout.print_options import PrintOptions
from handbill.kit.options import Choice, Declared, Flag, Kind, Number, Several, SheetOptions, Text, flag
from handbill.kit.sheet import PLAYERS
from handbill.layout.themes import COLOURS, FONT_KEYS
from handbill.sheets.catalog import AnySheet
from handbill.studio.wording import ALSO_CALLED, hint_for, label, plainly
from handbill.typeset.paper import PAPERS
from handbill.world.options import CHANGES, LandOptions

Form = Mapping[str, Declared]  # by key

_PAPER = Kind("")
_TABLES = Kind("The sheet’s built-in tables, rewritten in your own words.", metavar="FILE...")


def _form(declared: Iterable[Declared]) -> dict[str, Declared]:
    return {option.key: option for option in declared}


def _some(options: type[SheetOptions], *keys: str) -> dict[str, Declared]:
    return {key: _form(options.declared())[key] for key in keys}


AGAIN, USUAL_PRINTER = "again", "lulu"  # an entry's `reroll` number, since a map has an option of that name too
PLACES = {
    "place": "settlements",
    "town": "settlements",
    "around": "settlements",
    "site": "sites",
    "from": "all",
    "to": "all",
}
MAY_BE_FALSE = ("cover", "contents", "credits")
PRINT_OPTIONS = _form(PrintOptions.declared())
HEAD = (
    _some(Head, "title", "party", "session", "date", "coinage")
    | _form(
        [
            Declared("paper", _PAPER, None),
            # Only a tick: a cover may name a picture, and a request must never put a path in the campaign.
            Declared("cover", Flag("A title page."), False),
            Declared("accent", Choice("The colour of headings and rules.", *COLOURS), None),
        ]
    )
    | _some(Head, "subtitle", "author", "blurb", "contents", "credits", "notice")
)
_FONTS = {key: f"Font: {key.replace('_', ' ')}" for key in FONT_KEYS}
ART = {"cover": "Cover picture", "back_cover": "Back cover picture", **_FONTS}
ROW = _some(AnyEntry, "copies", "for")
OWN = {"text": _some(TextEntry, "title", "columns", "drop_capital"), "pdf": _some(PdfEntry, "title", "pages")}
_SHOP = _some(Publishing, "printer", "binding", "spine", "grey")
BINDINGS: dict[str, Form] = {
    "loose": _form([Declared("share", Flag("One copy of each, with a cover, contents and credits."), False)])
    | PRINT_OPTIONS,
    "changed": {},
    "booklet": _form(option for option in (*Folding.declared(), *PrintOptions.declared()) if option.name != "fillable"),
    "shop": _SHOP | {"printer": _SHOP["printer"]._replace(default=USUAL_PRINTER)},
}
PARAGRAPHS = ("blurb", "words")  # the fields that hold more than one line
_MAIN = 4


def _shared(sheet: AnySheet) -> list[Declared]:
    revision = Declared("revision", Number("Roll by an earlier revision’s rules.", 1, sheet.revision), sheet.revision)
    return [
        Declared("seed", Text("Give one to keep this roll for ever. Without it, this follows the campaign."), None),
        Declared(AGAIN, Number("", 0, 99999), 0),
        Declared("paper", _PAPER, None),
        Declared("landscape", Flag("Turn the paper on its side."), False),
        Declared("title", Text("A title of your own."), ""),
        Declared("bare", build.BARE, False),
        Declared("tile", TILE, None),
        *[Declared("tables", _TABLES, None)] * bool(sheet.editable),
        *[revision] * (sheet.revision > 1),
    ]


def of_sheet(sheet: AnySheet) -> Form:
    """All that a request may say of a sheet. Layouts, themes and fonts are not among it."""
    own = _form(sheet.options.declared())
    if sheet.book:
        return own | _form(option for option in _shared(sheet) if option.key in ("seed", "paper", "title"))
    return {**own, **{key: option for key, option in _form(_shared(sheet)).items() if key not in own}, **PRINT_OPTIONS}


def takes_several_files(kind: Kind) -> bool:
    return "..." in kind.metavar


def shown(value: object) -> str | bool:
    """A value from a campaign file, as a field holds it."""
    if isinstance(value, Mapping):
        value = [f"{name}={given}" for name, given in value.items()]
    if isinstance(value, list | tuple):
        return ", ".join(str(part).replace(",", "\\,") for part in value)
    return value if isinstance(value, bool) else str(value)


def _control(option: Declared) -> dict[str, Any]:
    kind = option.kind
    if kind.reads_files:
        return {"control": "files", "several": takes_several_files(kind), "main": kind.positional}
    if isinstance(kind, Flag):
        return {"control": "tick", "usual": False}
    usual = {"usual": "" if option.default is None else kind.show(option.default)}
    if kind.steps:
        return {"control": "steps", "steps": kind.steps, "label": "Roll one step again", **usual}
    if option.key in PLACES:
        return {"control": "place", "among": PLACES[option.key], **usual}
    if option.key in PARAGRAPHS:
        return {"control": "paragraphs", **usual}
    if kind is _PAPER:
        return {"control": "paper", "choices": list(PAPERS), **usual}
    # A subclass with a way of its own to read may take more than a list or a number box can give.
    if isinstance(kind, Choice) and type(kind).read is Choice.read:
        return {"control": "choice", "choices": kind.choices, **usual}
    if isinstance(kind, Number) and type(kind).read is Number.read:
        return {"control": "number", "low": kind.low, "high": kind.high, **usual}
    if isinstance(kind, Several) and isinstance(kind.each, Choice):
        return {"control": "text", "list": True, "choices": kind.each.choices, **usual}
    return {"control": "text", "list": kind.repeats, "hint": hint_for(kind.metavar), **usual}


def _help(kind: Kind) -> str:
    if kind.steps:
        return "The steps before it stay as they are. Those after it change too, so towns may move."
    said = [plainly(kind.help), *["Only the GM’s edition shows it."] * kind.secret]
    if isinstance(kind, Several) and isinstance(kind.each, Choice):
        said.append(f"Choose from {', '.join(kind.each.choices)}.")
    return " ".join(said)


def fields(form: Form) -> list[dict[str, Any]]:
    return [
        {"key": key, "label": label(key), "help": _help(option.kind)} | _control(option) for key, option in form.items()
    ]


def _groups(sheet: AnySheet) -> dict[str, str]:
    """Its main choices are its kind, its places, those of its example, and then the first that it declares."""
    is_in_a_world = issubclass(sheet.options, LandOptions) and bool(sheet.follows)
    world = {option.key for option in LandOptions.declared()} - {"level"} if is_in_a_world else {*CHANGES, "numbering"}
    world = world if issubclass(sheet.options, LandOptions) else set()
    own = [option.key for option in sheet.options.declared() if option.key not in world]
    plain = [
        option.key
        for option in sheet.options.declared()
        if option.key in own and not (option.kind.reads_files or option.kind.steps)
    ]
    main = sorted(plain, key=lambda key: (key != "kind", key not in PLACES, flag(key) not in sheet.example.split()))[
        :_MAIN
    ]
    groups = dict.fromkeys(PRINT_OPTIONS, "finish") | dict.fromkeys(world, "world")
    return groups | dict.fromkeys(own, "own") | dict.fromkeys(main, "main")


def describe(sheet: AnySheet) -> dict[str, Any]:
    groups, every = _groups(sheet), fields(of_sheet(sheet))
    is_of_a_world = issubclass(sheet.options, LandOptions)
    return {
        "name": sheet.name,
        "label": label(sheet.name),
        "summary": sheet.summary,
        "use": sheet.use,
        "words": f"{sheet.name} {sheet.summary} {sheet.use} {sheet.example} {ALSO_CALLED.get(sheet.name, '')}".lower(),
        "forPlayers": PLAYERS in (*sheet.editions, *sheet.on_request),
        "lasting": sheet.lasting,
        "isOfAWorld": is_of_a_world,
        "bound": [field["key"] for field in every if field["key"] in (*PLACES, *CHANGES) and is_of_a_world],
        "samples": sheet.sample_flags,
        "fields": [field | {"group": groups.get(field["key"], "shared")} for field in every if field["key"] != AGAIN],
    }
