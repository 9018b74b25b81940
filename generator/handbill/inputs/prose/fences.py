"""What a fenced block holds, by the word that opens it."""

import re
from collections.abc import Callable, Iterator, Mapping

from handbill.errors import HandbillError, quoted
from handbill.inputs import toml_file
from handbill.inputs.formats.data_files import checked_yaml
from handbill.inputs.prose import boxes, stat_blocks
from handbill.inputs.prose.attributes import Attributes, length_of
from handbill.inputs.prose.context import AskedChart, Context
from handbill.inputs.prose.pieces import BREAK, Piece, Placing, Span
from handbill.inputs.secrecy import data

Reading = Callable[[str], list[Piece]]

# What some program would run or draw, rather than show.
_RUN = re.compile(
    r"dataview(js)?|query|tasks|base|mermaid|leaflet|chart|calendarium|timeline|button|meta-bind[\w-]*|css|metadata"
    r"|encounter(-table)?|toc|table-of-contents|folder-overview|cardlink|snippets|\{=\w+\}"
)
_SETTING = re.compile(r"\A(?:(?:title|collapse|icon|color):.*\n)+")


def _stat_block(text: str, context: Context, read: Reading) -> Iterator[Piece]:
    try:
        documents = checked_yaml(context.where, text)
    except (HandbillError, RecursionError):
        documents = []
    if len(documents) != 1 or not isinstance(documents[0], Mapping):
        context.warn("this stat block is not YAML that can be read, so it is printed line by line, for the GM only.")
        context.has_secrets = True  # nothing can be known of its keys
        lines = [] if context.for_players else _as_typed(text)
        yield from boxes.boxed(boxes.STATS, (), lines, Attributes())
        return
    players, gm = (data.view(documents, for_players) for for_players in (True, False))
    context.has_secrets |= players != gm
    for given in filter(None, players if context.for_players else gm):
        if stat_blocks.names_another(given):
            context.warn("this creature’s figures are in Obsidian’s bestiary, so only those typed here are printed.")
        yield from boxes.boxed(boxes.STATS, (), read(stat_blocks.as_markdown(given)), Attributes())


def _chart(text: str, context: Context) -> Iterator[Piece]:
    toml = toml_file.parse("", text.encode())
    keys = {key.replace("-", "_"): value for key, value in toml.values.items()}
    height, wide = length_of(str(keys.pop("height", ""))), keys.pop("wide", None)
    if toml.mistakes or "sheet" not in keys:
        why = toml.mistakes[0].what if toml.mistakes else 'Name one, as in sheet = "desert".'
        context.refuse(f"cannot tell what to place here: {why}")
        return
    context.charts[context.where] = AskedChart(context.sources.file, context.where, keys)
    side = "wide" if wide or (wide is None and keys["sheet"] != "table") else ""
    yield Piece("chart", mark=context.where, placing=Placing(side, height=height))


def _as_typed(text: str) -> list[Piece]:
    lines = (part for line in text.rstrip().split("\n") for part in (BREAK, Span(line.expandtabs(4))))
    return [Piece("paragraph", tuple(lines)[1:], "lines")]


def pieces(info: str, text: str, context: Context, read: Reading) -> Iterator[Piece]:
    kind = info.strip().lower().partition(" ")[0]
    if kind == "statblock":
        yield from _stat_block(text, context, read)
    elif kind == "handbill":
        yield from _chart(text, context)
    elif kind.startswith("ad-"):
        attributes, settings = Attributes.read(kind[3:]), _SETTING.match(text)
        title = re.search(r"title: *(.*)", settings[0]) if settings else None
        style = boxes.style_of(attributes) or boxes.NOTE
        words = context.words_of(title[1] if title else boxes.usual_title(kind[3:], style))
        body = read(_SETTING.sub(lambda found: "\n" * found[0].count("\n"), text))
        yield from boxes.boxed(style, words, body, attributes)
    elif _RUN.fullmatch(kind):
        context.warn(
            f"this {quoted(kind)} block is for another program to run, so it is left out. Paste in what it shows."
        )
    elif not text.strip():
        yield Piece("column")  # as the old Homebrewery has it
    else:
        yield Piece("box", (), boxes.QUOTATION, tuple(_as_typed(text)))
