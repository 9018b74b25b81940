"""A parsed line as spans. Markup that has no meaning on paper is simplified or left out, and never printed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token

from handbill.errors import quoted
from handbill.inputs import user_files
from handbill.inputs.prose import boxes, furniture, targets
from handbill.inputs.prose.attributes import Attributes
from handbill.inputs.prose.context import Context
from handbill.inputs.prose.mending import SIZE_OR_SIDE
from handbill.inputs.prose.pieces import BREAK, Piece, Span, Words, plain, trimmed
from handbill.inputs.prose.sources import GONE, name_at
from handbill.inputs.prose.syntax import HOLDERS

SOFT_BREAK, DEFINITION = Span(" ", value="soft"), Span("", value="definition")
_LOOKS = {
    **dict.fromkeys(("strong", "b", "textbf", "dt", "summary", "th", "bold"), "bold"),
    **dict.fromkeys(("em", "i", "cite", "emph", "textit", "figcaption", "italic"), "italic"),
    **dict.fromkeys(("u", "ins", "mark", "highlight", "underline"), "u"),
    **dict.fromkeys(("s", "del", "strike"), "s"),
    **dict.fromkeys(("smallcaps", "textsc"), "caps"),
    **{name: name for name in ("sup", "sub")},
}
_NEW_LINES = {"br", "p", "li", "tr", "dt", "dd", "summary", "figcaption", "hr", *(f"h{level}" for level in range(1, 7))}
_NEVER_CLOSED = {"br", "hr", "img", "input", "wbr", "link", "meta", "source"}
_DEEPEST = 100  # tags left open: each word takes its look from all of them
_BREWERY_ICON = re.compile(r"(df|ei|gi|fa[srb]?)_")
_SIGNS = {"times": "×", "cdot": "·", "div": "÷", "pm": "±", "leq?": "≤", "geq?": "≥", "(?:to|rightarrow)": "→"}
_ACTIONS = {"0": "free action", "1": "one action", "2": "two actions", "3": "three actions", "r": "reaction"}
_WEB = re.compile(r"(?:https?://|mailto:)(.+?)/?")
_BARE_ADDRESS = re.compile(r"(\bhttps?://[^\s<>“”]*[^\s<>“”’.,;:!?)⟧])")
_DASH = re.compile(r"(?<=\S) ?---? ?(?=\S)")


def _dash(found: re.Match[str]) -> str:
    return re.sub("-+", "—" if "---" in found[0] else "–", found[0]) if found[0] != " --" else found[0]


def _in_plain_signs(latex: str) -> str:
    latex = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", latex)
    for command, sign in _SIGNS.items():
        latex = re.sub(rf"\\{command}\b", sign, latex)
    return " ".join(re.sub(r"\\(?:text\w*|math\w+|left|right|[lr](?:floor|ceil))|[\\{}]", "", latex).split())


class _Open(NamedTuple):
    """Something that has begun, and where."""

    name: str
    start: int
    looks: tuple[str, ...] = ()
    link: str = ""
    attributes: Attributes = Attributes()


class Line:
    def __init__(self, context: Context, tokens: Sequence[Token]) -> None:
        self.context, self._tokens = context, tokens
        self.spans: list[Span] = []
        self.attributes = Attributes()  # those at its end, as a heading has
        self._open: list[_Open] = []
        self._at = 0
        while self._at < len(tokens):
            self._token(tokens[self._at])
            self._at += 1
        while self._open:
            self._close(self._open[-1].name)

    def _say(self, text: str) -> None:
        looks = dict.fromkeys(look for one in self._open for look in one.looks)
        link = next((one.link for one in reversed(self._open) if one.link), "")
        others = tuple(look for look in looks if look not in ("bold", "italic"))
        for at, part in enumerate(_BARE_ADDRESS.split(text) if "://" in text and not link else [text]):
            self.spans.append(Span(part, "bold" in looks, "italic" in looks, others, part if at % 2 else link))

    def _text(self, text: str) -> None:
        for at, part in enumerate(re.split("([☐☑☒])", _DASH.sub(_dash, text) if "--" in text else text)):
            if at % 2:
                self.spans.append(Span("", kind="box", parts=1, filled=part != "☐"))
            elif part:
                self._say(part)

    def _piece(self, *pieces: Piece) -> None:
        self.spans += [Span("", kind="piece", inside=pieces)] * bool(pieces)

    def _target(self, address: str) -> str:
        if _WEB.fullmatch(address):
            return address
        if address.startswith(targets.KEPT):
            return address.removeprefix(targets.KEPT).replace("-", " ")
        return targets.of_a_link(address, self.context.note) if address.strip("#") else ""

    def _begin(self, name: str, attributes: Attributes = Attributes(), address: str = "") -> None:  # noqa: B008
        looks = tuple(_LOOKS[one] for one in (name, *attributes.classes) if one in _LOOKS)
        if attributes.name:
            self.spans.append(
                Span("", kind="anchor", link=" ".join(targets.of_a_name(self.context.note, attributes.name)))
            )
        if address:
            attributes = attributes._replace(values={"href": address})
        self._open.append(_Open(name, len(self.spans), looks, self._target(address), attributes))
        del self._open[:-_DEEPEST]

    def _end_link(self, begun: _Open, words: str) -> None:
        if web := _WEB.fullmatch(begun.link):
            if words and web[1] not in words:  # paper cannot be clicked
                self.spans.append(Span(f" ({web[1]})", link=begun.link))
            return
        typed = begun.attributes.values["href"]
        within = typed.startswith("#") and not typed.startswith(targets.KEPT)
        where = f"{self.context.where}: nothing in the book is named {quoted(typed)}" * within
        self.spans.append(Span("", link=begun.link, kind="page", value=where, parts=len(words)))

    def _close(self, name: str = "") -> None:
        if not (at := next((at for at, one in reversed(list(enumerate(self._open, 1))) if name in ("", one.name)), 0)):
            return
        begun = self._open.pop(at - 1)
        inside, (classes, _, values) = tuple(self.spans[begun.start :]), begun.attributes
        if begun.link:
            self._end_link(begun, plain(inside))
        if begun.name == "inline_note":
            self.spans[begun.start :] = []
            self._note(f"{self.context.where} {begun.start}", (Piece("paragraph", trimmed(inside)),))
        elif begun.name == "index" or "index" in (*classes, *values):
            term = Span("", kind="term", value=values.get("index") or values.get("term") or plain(inside))
            self.spans[begun.start :] = [term, *inside * (begun.name != "index")]
        elif begun.name == "left out":
            self.spans[begun.start :] = []

    def _note(self, label: str, inside: tuple[Piece, ...] | None) -> None:
        if inside is None:
            self.context.warn(f"there is no footnote {quoted(label)}, so its mark is left out. Add: [^{label}]: words")
        elif inside:
            self.context.has_notes = True
            self.spans.append(Span("", kind="note", value=f"{self.context.note} {label}", inside=inside))

    def _wishes(self) -> Attributes:
        """Those in braces just after this token."""
        after = self._tokens[self._at + 1 : self._at + 3]
        skipped = len(after) == 2 and after[0].type == "text" and not after[0].content.strip()
        if after and after[skipped].type == "attributes":
            self._at += 1 + skipped
            return Attributes.read(after[skipped].meta["found"][0])
        return Attributes()

    def _picture(self, address: str, caption: Words, wishes: Attributes) -> None:
        context, placing = self.context, wishes.placing
        if context.sources.is_a_note(address):
            self._piece(*context.embedded(context, address))
            return
        with context.mistakes.at(where := f"{context.where}, {quoted(name_at(address))}"):
            known = address in context.sources.left_out or address.endswith(GONE)
            if picture := context.sources.picture(address, placing.side or "wide" * bool(placing.width)):
                described = wishes.values.get("alt") or wishes.values.get("fig-alt") or plain(caption)
                keys = targets.of_a_name(context.note, wishes.name) * bool(wishes.name)
                self._piece(Piece("picture", caption, described, picture=picture, keys=keys, placing=placing))
            elif not known:
                user_files.current().warn(f"{where}: {context.sources.left_out[address]}")

    def _image(self, token: Token) -> None:
        caption, wishes = list(Line(self.context, token.children or ()).spans), self._wishes()
        words, *asked = plain(tuple(caption)).split("|")
        if SIZE_OR_SIDE.fullmatch(words) or (asked and all(map(SIZE_OR_SIDE.fullmatch, asked))):  # as in Obsidian
            caption, asked = ([], [words, *asked]) if SIZE_OR_SIDE.fullmatch(words) else ([Span(words)], asked)
            wishes = wishes.joined(Attributes.read(re.sub(r"(\d+)(x\d+)?", r"width=\1", " ".join(asked))))
        if SIZE_OR_SIDE.fullmatch(title := str(token.attrs.get("title", ""))):
            wishes = wishes.joined(Attributes((title,)))
        is_a_file_name = re.fullmatch(r"(?i)[\w -]+\.(png|jpe?g|gif|webp|svg)|image|alt text", plain(tuple(caption)))
        self._picture(str(token.attrs["src"]), trimmed(() if is_a_file_name else caption), wishes)

    def _tag(self, found: re.Match[str]) -> None:
        tag, attributes = found["tag"].lower(), Attributes.of_a_tag(found[0])
        if re.fullmatch(HOLDERS, tag):
            self._piece(Piece("closing", mark="<") if found["closes"] else Piece("opening", (Span(found[0]),), "<"))
            return
        if tag in _NEW_LINES and (tag == "br" or self.spans[-1:] != [BREAK]):
            self.spans.append(BREAK)
        if tag == "img":
            self._picture(attributes.values.get("src") or GONE, (), attributes)
        elif tag == "input":
            self.spans.append(furniture.of_an_input(attributes))
        elif tag in ("audio", "video") and not found["closes"]:
            self.context.warn("a recording cannot be printed, so it is left out.")
        elif found["closes"]:
            self._close(tag)
        elif tag not in _NEVER_CLOSED:
            self._say(" " * (tag in ("td", "th")))
            self._begin(tag, attributes, attributes.values.get("href", "") * (tag == "a"))

    def _wikilink(self, target: str) -> None:
        note, _, place = target.partition("#")
        self._begin("link", address=target)
        place = "" if place.startswith("^") else place.rpartition("#")[2]
        self._say(": ".join(filter(None, [targets.note_named(note), place])))
        self._close("link")

    def _code(self, code: str) -> None:
        if dice := re.fullmatch(r"dice(?:-mod|\+|-)?: *([^|]*)\|?.*", code):
            self._say(re.sub(r"\[\[(?:[^\]]*[/#^])?([^\]]*)\]\]", r"\1", dice[1]))
        elif actions := re.fullmatch(r"pf2:([0-3r])", code):
            self._say(f"[{_ACTIONS[actions[1]]}]")
        elif re.match(r"\$?= ?\w|(INPUT|VIEW|BUTTON)\[", code):
            self.context.warn("Obsidian works this value out, so it is left out. Type what it shows.")
        else:
            self._say(
                re.sub(r"^encounter: *", "", code).replace("[[", "").replace("]]", "")
                if code.startswith("encounter:")
                else code
            )

    def _mustache(self, token: Token, found: re.Match[str]) -> None:
        attributes = Attributes.read(found["styles"])
        left_out = boxes.style_of(attributes) == boxes.LEFT_OUT
        if left_out and (found["inner"] or "").strip("0123456789 ") and "pagenumber" not in attributes.classes:
            self.context.warn("Handbill makes its own running heads, so this foot is left out.")
        if token.nesting:
            self._begin("left out" if left_out else "span", attributes)
        elif not (left_out or self.context.has_mustaches or attributes.values):
            self.context.warn(f"{quoted(found[0])} is for some other program to fill in, so only its name is printed.")
            self._say(found["styles"])

    def _hashtag(self, name: str) -> None:
        """Within a sentence it is one of the words. After the sentence it is only a tag."""
        before = "".join(span.text if span is not SOFT_BREAK else "\n" for span in self.spans[-9:]).rstrip(" ")
        near = self._tokens[self._at : self._at + 99]
        after = (token for token in near if token.type != "hashtag" and token.content != " ")
        ends_the_line = next(after, Token("softbreak", "", 0)).type in ("softbreak", "block_name")
        if not (ends_the_line and before[-1:] in "\n.!?”)"):
            self._say(name)

    def _pictogram(self, typed: str) -> None:
        name = _BREWERY_ICON.sub("", typed, 1) if _BREWERY_ICON.match(typed) else typed
        spellings = (name.replace("_", "-"), re.sub("[-_]", " ", name))
        if known := next(filter(self.context.is_pictogram, spellings), None):
            self.spans.append(Span("", kind="pictogram", value=known))
        elif name != typed or "_" in typed:
            self.context.warn(
                f"there is no pictogram {quoted(typed)}, so its name is printed. See: handbill pictograms"
            )
            self._say(name.replace("_", " "))
        else:
            self._say(f":{typed}:")

    def _latex(self, token: Token, found: re.Match[str]) -> None:
        name = found["name"] or ""
        if name not in (*_LOOKS, "index", "footnote"):
            self.context.warn(f"{quoted(found[0])} is for LaTeX, so only its words are printed, if it has any.")
        if token.nesting:
            silent = re.fullmatch(r"[vh]space|label|begin|end|\w*pagestyle|set\w+|usepackage", name)
            self._begin("left out" if silent else "inline_note" if name == "footnote" else name)

    def _addition(self, token: Token, found: re.Match[str]) -> None:
        match token.type:
            case "wikilink":
                self._wikilink(found["target"])
            case "tick" | "counter" | "track" | "blank":
                self.spans += furniture.spans(token.type, found, self.context)
            case "tag":
                self._tag(found)
            case "mustache":
                self._mustache(token, found)
            case "mustaches_end" if self.context.has_mustaches and "{{" not in found.string[: found.start()][-200:]:
                self._piece(Piece("closing", mark="{"))
            case "attributes":
                self.attributes = Attributes.read(found[0])
            case "block_name":
                self._begin("span", Attributes(name=found["name"]))
                self._close()
            case "hashtag":
                self._hashtag(found["name"])
            case "pictogram":
                self._pictogram(found["name"])
            case "definition":
                labelled = found.string[found.start() - 1 : found.start()].isalnum()
                self.spans += [Span(":" * labelled + " "), DEFINITION]
            case "command":
                self._piece(furniture.break_of(found["command"]))
            case "sum":
                self.context.warn(
                    "mathematics is not set, so this is printed in plain signs. Check that it reads well."
                )
                self._say(_in_plain_signs(found["whole"] or found["part"]))
            case "latex":
                self._latex(token, found)
            case "variable" | "script":
                self.context.warn(f"{quoted(found[0])} is for some other program to work out. Type what it shows.")
                self._say(found.groupdict().get("name", ""))
            case _ if token.nesting:
                self._begin(token.type, Attributes.read(found.groupdict().get("styles", "")))
            case _:
                self._say(found[0])

    def _token(self, token: Token) -> None:
        match token.type:
            case "text":
                self._text(token.content)
            case "softbreak" | "hardbreak":
                self.context.line += 1
                self.spans += [SOFT_BREAK if token.type == "softbreak" else BREAK] * (_last_shown(self.spans) != BREAK)
            case "code_inline":
                self._code(token.content)
            case "image":
                self._image(token)
            case "footnote_ref":
                self._note(token.meta["label"], self.context.footnote(token.meta["label"]))
            case "link_open":
                self._begin("link", address=str(token.attrs["href"]))
            case "span_close":
                self._close()
            case _ if "found" in token.meta:
                self._addition(token, token.meta["found"])
            case _ if token.nesting > 0:
                self._begin(token.tag)
            case _:
                self._close("link" if token.type == "link_close" else token.tag)


def _last_shown(spans: Sequence[Span]) -> Span | None:
    return next((span for span in reversed(spans[-3:]) if span.text != " " or span is SOFT_BREAK), None)
