"""Forms, made from the declarations of options. A kind that is not known here is a line of text."""

from collections.abc import Iterable, Mapping
from typing import Any

from handbill.campaign.folding import Folding
from handbill.campaign.keys import Head
from handbill.export.tiling import TILE
from handbill.handout import build
from handbill.handout.print_options import PrintOptions
from handbill.kit.options import NAME, Choice, Declared, Flag, Kind, Number, Several, Text
from handbill.sheets.catalog import AnySheet
from handbill.studio.wording import label, plainly
from handbill.typeset.paper import PAPERS

Form = Mapping[str, Declared]  # by key

_PAPER = Kind("")
_TABLES = Kind("The sheet’s built-in tables, rewritten in your own words.", metavar="FILE...")


def _form(declared: Iterable[Declared]) -> dict[str, Declared]:
    return {option.key: option for option in declared}


PRINT_OPTIONS = _form(PrintOptions.declared())
_HEAD = _form(Head.declared())
HEAD = _form(
    [
        *(_HEAD[key] for key in ("title", "subtitle")),
        Declared("party", Several("The characters’ names. Sheets that you open will start with them.", NAME), ()),
        _HEAD["session"],
        Declared("paper", _PAPER, None),
        # Only a tick: a cover may name a picture, and a request must never put a path in the campaign.
        Declared("cover", Flag("A title page."), False),
        *(_HEAD[key] for key in ("contents", "credits")),
    ]
)
PACK = _form([Declared("share", Flag("One copy of each, with a cover, contents and credits."), False)]) | PRINT_OPTIONS
BOOKLET = _form(option for option in (*Folding.declared(), *PrintOptions.declared()) if option.name != "fillable")


def _shared(sheet: AnySheet) -> list[Declared]:
    revision = Declared("revision", Number("Roll by an earlier revision’s rules.", 1, sheet.revision), sheet.revision)
    return [
        Declared("seed", Text("The same seed rolls the same sheet again."), None),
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
    if kind is _PAPER:
        return {"control": "paper", "choices": list(PAPERS), **usual}
    # A subclass with a way of its own to read may take more than a list or a number box can give.
    if isinstance(kind, Choice) and type(kind).read is Choice.read:
        return {"control": "choice", "choices": kind.choices, **usual}
    if isinstance(kind, Number) and type(kind).read is Number.read:
        return {"control": "number", "low": kind.low, "high": kind.high, **usual}
    if isinstance(kind, Several) and isinstance(kind.each, Choice):
        return {"control": "text", "list": True, "choices": kind.each.choices, **usual}
    hint = "" if kind.metavar.isalpha() else kind.metavar.replace("|", " or ").replace(",", ", ").lower()
    return {"control": "text", "list": kind.repeats, "hint": hint.replace("...", "…"), **usual}


def _help(kind: Kind) -> str:
    if kind.steps:
        return "The steps before it stay as they are."
    said = [plainly(kind.help), *["Only the GM’s edition shows it."] * kind.secret]
    if isinstance(kind, Several) and isinstance(kind.each, Choice):
        said.append(f"Choose from {', '.join(kind.each.choices)}.")
    return " ".join(said)


def fields(form: Form) -> list[dict[str, Any]]:
    return [
        {"key": key, "label": label(key), "help": _help(option.kind)} | _control(option) for key, option in form.items()
    ]


def describe(sheet: AnySheet) -> dict[str, Any]:
    own = {option.key for option in sheet.options.declared()}
    return {
        "name": sheet.name,
        "label": label(sheet.name),
        "summary": sheet.summary,
        "use": sheet.use,
        "editions": sheet.editions,
        "onRequest": sheet.on_request,
        "lasting": sheet.lasting,
        "follows": sheet.follows,
        "samples": sheet.sample_flags,
        "fields": [
            field | {"group": "own" if field["key"] in own else "finish" if field["key"] in PRINT_OPTIONS else "shared"}
            for field in fields(of_sheet(sheet))
        ],
    }
