"""Where the secrets among a text's words begin and end, however they are marked."""

import re
from collections.abc import Sequence
from functools import cache

from handbill.inputs.secrecy.html import UNDISPLAYED_STYLE, Showing
from handbill.inputs.secrecy.rule import LABEL, LONE_LABEL, PLAIN_LABEL, heads_a_secret, names_a_secret
from handbill.inputs.secrecy.unseen import LITERAL, TAG, end_of_element, is_a_blank, showing_of_tag

BEGIN, END = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
RULE = re.compile(r"[ \t>]*+(?=.*\|)(?=.*-)[-|: \t]++")
MARGIN = re.compile(r"(?:[ \t]*+(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]))*+[ \t]*+")

_PARAGRAPHS_END = r"\n[ \t>]*(?:\n|[-*+#] |#|\d+[-–.),\t ]|\||:::)|\Z"
_FIELD = r"[*_]{0,2}[^\W\d][\w ’']{0,30}[*_]{0,2}:[*_]{0,2} "  # as in "Wants: money"
_BARS = re.compile(r"\\?\|\\?\|")
_ANY_BAR = re.compile(rf"\[\[[^\[\]]*+\]\]|{_BARS.pattern}|(?P<single>\|)")
_INLINE = re.compile(
    rf"{LITERAL}"
    r"|(?P<either>\[(?:[^\[\]|\n]|\[[^\[\]\n]*+\])*+\|\|(?:[^\[\]|\n]|\[[^\[\]\n]*+\])*+\])"  # Hex Describe's [a||b]
    r"|(?P<paired>⟦secret: ?|(?<![\w\"'])>!(?!\[(?!.*!\\?<))"
    r"|(?i:\[(?:spoiler|secret|gm)(?:=[^\]\n]*)?\](?=[\s\S]{0,9999}\[/)))"
    rf"|(?:^{MARGIN.pattern}|(?<=[.!?|] )|(?<=</p>)|(?P<aside>\(|\^?\[))(?P<label>{LABEL}) *+(?!\|)"
    rf"|^{MARGIN.pattern}(?P<lone>{LONE_LABEL})"
    rf"|^[ \t>]*+(?P<bullet>[-*+][ \t]++)?(?P<plain>{PLAIN_LABEL})"
    rf"|{TAG}"
    # These three are only looked ahead to, since another secret may lie within them.
    r"|(?=(?P<linked>!?\[[^\[\]\n]*+\]\([^()\n]*+\))(?P<wishes>\{[^{}\n]++\}))[!\[]"
    r"|\[(?=(?P<span>[^\[\]\n]++)(?P<classes>\]\{[^{}\n]++\}))"
    r"|\{\{(?=(?P<styles>[^\s{}]++) (?P<styled>[^{}\n]*+)\}\})"
    rf"|(?P<bars>{_BARS.pattern})",
    re.MULTILINE,
)


def is_named_secret(typed: str) -> bool:
    """As `secret`, `gm-only`, `note|secret` and `{.secret #x}` are. So is a block that its style would hide."""
    names = [typed, *re.split(r"[|,.\s{}]+", typed)]
    return any(map(names_a_secret, names)) or bool(UNDISPLAYED_STYLE.search(typed))


def _cell_count(line: str) -> int:
    line = re.sub(r"\[\[[^\[\]]*\]\]|\\\|", "", line).strip("> \t")
    return line.removeprefix("|").removesuffix("|").count("|") + 1


def _rows_with_empty_cells(lines: Sequence[str]) -> set[int]:
    """In a row that has no more cells than its table, `||` is only an empty one."""
    found: set[int] = set()
    width = 0
    for at, line in enumerate(lines):
        below = lines[at + 1] if at + 1 < len(lines) else ""
        if "|" not in line:
            width *= not line.strip()
        elif RULE.fullmatch(below):
            width = _cell_count(below)
        elif not width and "|" in line.replace("||", "") and not re.search(r"(^|\s)\|\||\|\|\s", line):
            width = _cell_count(line)  # the first row of a grid that has no rule
        opens = re.search(r"(^|\s)\|\|[^\s|][^|]*(?<=\S)\|\|", line)
        if "||" in line and width and _cell_count(line) <= width - 2 * bool(opens):
            found.add(at)
    return found


def _first_cell_bar(line: str) -> int:
    """Where it is, or the line's length. A link's bar and a spoiler's are not a cell's."""
    return next((found.start() for found in _ANY_BAR.finditer(line) if found["single"]), len(line))


def _is_a_secret_toggle(opening: re.Match[str]) -> bool:
    summary = re.compile(r"\s*<summary[^<>]*>(.{0,200}?)</summary>").match(opening.string, opening.end())
    return bool(summary and heads_a_secret(re.sub("<[^<>]*>", "", summary[1])))


class _Inline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.edits: dict[int, tuple[int, str]] = {}  # by where each starts: where it ends, and what goes there
        self.unclosed: list[int] = []

    def _secret(self, opening: tuple[int, int], closing: tuple[int, int] | None, unclosed_end: int = -1) -> None:
        self.edits[opening[0]] = opening[1], BEGIN
        if closing is None:
            self.unclosed.append(opening[0])
            closing = (len(self.text) if unclosed_end < 0 else unclosed_end,) * 2
        self.edits[closing[0]] = closing[1], END + self.edits.get(closing[0], (0, ""))[1]

    def _spoiler(self, found: re.Match[str], in_a_row: bool) -> None:
        text, at = self.text, found.end()
        tight = bool(text[at : at + 1].strip(" \n|"))
        if text[at : at + 1] == "|" and text[at + 1 : at + 2].strip(" \n|"):  # a cell's own bar, and then a spoiler
            self._spoiler(re.compile(r"\|\|").match(text, found.start() + 1) or found, in_a_row)
            return
        stop = re.compile(r"\n" if in_a_row else r"\n[ \t>]*\n").search(text, at)
        end = stop.start() if stop else len(text)
        closing = _BARS.search(text, at, end)
        spaced = not text[found.start() - 1 : found.start()].strip(" \n|>")
        if not closing and spaced and not in_a_row and (tight or not text[at:].partition("\n")[0].strip()):
            # It may run over several paragraphs, unless the next bars plainly open another.
            closing = _BARS.search(text, at)
            closing = None if closing and re.match(r"\s\S{2,4}\w", text[closing.start() - 1 :][:6]) else closing
        if closing or (tight and spaced):
            self._secret(found.span(), closing.span() if closing else None, end)

    def _labelled(self, found: re.Match[str]) -> None:
        """After "GM note:", the rest of its brackets, cell or paragraph. On a line of its own, what is under it."""
        closed = {"(": r"(?:[^()\n]|\([^()\n]*\))*\)", "[": r"(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]"}.get(
            (found["aside"] or " ")[-1]
        )
        if closed and (rest := re.compile(closed).match(self.text, found.end())):
            self._secret((found.start("aside"), found.end()), (rest.end() - 1, rest.end()))
            return
        before = self.text[self.text.rfind("\n", 0, found.end()) + 1 : found.end()]
        if before.lstrip("> ").startswith("#") or re.compile(r".*\n[-=]{3}").match(self.text, found.end()):
            return  # a heading, which covers its whole section
        alone = re.compile(r"\n\s*\S").match(self.text, found.end())
        end = r" ?(?<!\\)\||$" if "|" in _BARS.sub("", before) else r"\n[ \t>]*\n|\Z" if alone else _PARAGRAPHS_END
        if re.fullmatch("<p>.*(?<!</p>)", found["label"] or ""):
            end = rf"(?<=</p>)|{end}"
        if stop := re.compile(end, re.MULTILINE).search(self.text, (alone or found).end()):
            end_at = max(stop.start(), self._end_of_item(found) if "|" not in before else 0)
            self._secret((found.start("label" if found["label"] else "lone"), found.end()), (end_at, end_at))

    def _plainly_labelled(self, found: re.Match[str]) -> None:
        """The rest of its item or paragraph, or up to the next field of a list such as "Wants: money"."""
        above = self.text[self.text.rfind("\n", 0, max(0, found.start() - 1)) + 1 : found.start()].strip("> \t\n")
        opens = found.start() and (not above or above[-1] in ".!?”\\" or re.match(rf"#|\[!|[-=]{{3}}|{_FIELD}", above))
        stop = re.compile(rf"{_PARAGRAPHS_END}|\n[ \t>]*{_FIELD}").search(self.text, found.end())
        if stop and (found["bullet"] or opens):
            end = max(stop.start(), self._end_of_item(found))
            self._secret(found.span("plain"), (end, end))

    def _end_of_item(self, found: re.Match[str]) -> int:
        """A label that opens a list's item covers all that is indented under it."""
        bullet = re.match(r"((?:[ \t]*>)*[ \t]*)[-*+\d]", found[0][: found.start(found.lastgroup or 0) - found.start()])
        under = bullet and re.compile(rf".*(?:(?:\n[ \t>]*+(?=\n))*+\n{re.escape(bullet[1])}(?:  |\t).*\S.*)*")
        return ending.end() if under and (ending := under.match(self.text, found.end())) else 0

    def _classed(self, found: re.Match[str]) -> None:
        if found["linked"] and is_named_secret(found["wishes"]):
            self._secret((found.start(),) * 2, found.span("wishes"))
        elif found["span"] and is_named_secret(found["classes"][1:]):
            self._secret(found.span(), found.span("classes"))
        elif found["styles"] and is_named_secret(found["styles"]):
            self._secret((found.start(), found.start("styled")), (found.end("styled"), found.end("styled") + 2))

    def fenced(self, grids: bool) -> str:
        text = self.text
        lines, first_cell_bar = text.split("\n"), cache(_first_cell_bar)
        empty_cells, line, counted = _rows_with_empty_cells(lines) if grids and "||" in text else set(), 0, 0
        last_close = cache(lambda line: max(line.rfind("!<"), line.rfind("!\\<")))
        for found in _INLINE.finditer(text):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            column = counted - text.rfind("\n", 0, counted) - 1
            if found.start() in self.edits or (found["bars"] and found.start() + 1 in self.edits):
                continue
            if found["tag"] and (showing_of_tag(found) is Showing.SECRET or _is_a_secret_toggle(found)):
                if (closing := end_of_element(found)) or not is_a_blank(found):
                    self._secret(found.span(), closing)
            elif found["label"] or found["lone"]:
                self._labelled(found)
            elif found["plain"]:
                self._plainly_labelled(found)
            elif (opening := found["paired"]) and (opening != ">!" or last_close(lines[line]) >= column + 2):
                close = {"⟦": "⟧", ">": r"!\\?<", "[": r"(?i)\[/(spoiler|secret|gm)\]"}[opening[0]]
                if (ending := re.compile(close).search(text, found.end())) or opening[0] == "⟦":
                    self._secret(found.span(), ending.span() if ending else None)
            elif found["linked"] or found["span"] or found["styles"]:
                self._classed(found)
            elif found["bars"] and (line not in empty_cells or "\\" in found[0]):
                self._spoiler(found, in_a_row=first_cell_bar(lines[line]) < column)
        pieces, done = [], 0
        for start, (end, instead) in sorted(self.edits.items()):
            pieces += [text[done:start], instead + "\n" * text.count("\n", start, end)]
            done = max(done, end)
        return "".join([*pieces, text[done:]])


def fenced(text: str, *, grids: bool = True) -> tuple[str, list[int]]:
    """The text with `BEGIN` and `END` round each secret within it, and the lines of those that are never closed."""
    inline = _Inline(re.sub(f"[{BEGIN}{END}]", "", text))
    return inline.fenced(grids), [inline.text.count("\n", 0, at) + 1 for at in inline.unclosed[:5]]
