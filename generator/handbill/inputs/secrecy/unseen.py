"""Text without what its author's program does not show. Every line keeps its number."""

import re
from collections.abc import Callable
from html.parser import HTMLParser

from handbill.inputs.secrecy.html import Selector, Showing, showing_of, undisplayed_selectors
from handbill.inputs.secrecy.rule import YES, names_a_secret

# Code is shown as it is typed, but an admonition's fence holds Markdown. Roll20 spells a bracket <%%91%%>.
LITERAL = (
    r"^[ \t>]*+(?P<fence>```+|~~~+)(?![`~]| ?(?i:ad-|secret|spoiler|gm\b|dm\b))[^`\n]*+\n"
    r"(?:.*+\n)*?[ \t>]*+(?P=fence)[`~]*[ \t]*$"
    r"|(?<![`\\])(?P<ticks>`++)[^`\n]++(?P=ticks)|<%%[-\d]{1,4}%%>"
)
TAG = r"""(?<!\\)(?<!\]\()<(?P<tag>[a-zA-Z][\w-]*+)(?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+|/)?>"""
QUOTE = re.compile(r"(?:[ \t]*>)*")

_COMMENTS = {"<!--": "-->", "%%": "%%", "{>>": "<<}", "{--": "--}", "{% comment %}": "{% endcomment %}"}
_OPENINGS = re.compile(
    rf"{LITERAL}|(?<!\\)(?P<comment><!--|(?<!\b[dD])%%|\{{>>|\{{--(?=[^\n]{{0,999}}--\}})|\{{% comment %\}})|{TAG}"
    r"|(?P<note>^[ \t>]*+\[(?://|comment|note|_[\w:-]*)?\]: *(?:#|<>)(?:[ \t].*)?$)"
    r"|(?<![!\[\\])\[\[(?P<aliased>[^\[\]|\n]++)\|(?P<alias>[^\[\]\n]*+)\]\]"
    r"|(?<![!\]\\])\[(?P<words>[^\[\]\n]++)\]\((?!https?:|mailto:)(?P<target>(?:[^()\n]|\([^()\n]*+\))++)\)",
    re.MULTILINE,
)
_FRONT_MATTER = re.compile(
    r"\A\s*+(?:---[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)|\+\+\+\n(?P<toml>(?:.*\n)*?)\+\+\+"
    r"|```metadata\n(?P<brew>(?:.*\n)*?)```(?:\s*+```css\n(?:.*\n)*?```)?)[ \t]*$",  # as Homebrewery saves it
    re.MULTILINE,
)
_EMPTY_TAGS = {"br", "hr", "img", "input", "meta", "link", "col", "wbr"}
_GONE = "\0"

# What takes the place of a link with an alias, given its words, its target and whether it is a wikilink.
Relink = Callable[[str, str, bool], str]


class _Tag(HTMLParser):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self.attributes: dict[str, str | None] = {}
        self.feed(re.sub("[“”]", '"', typed))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.attributes = dict(attrs)


def showing_of_tag(opening: re.Match[str], undisplayed: frozenset[Selector] = frozenset()) -> Showing:
    return showing_of(opening["tag"].lower(), _Tag(opening[0]).attributes, undisplayed)


def is_a_blank(opening: re.Match[str]) -> bool:
    """Whether a tag that is never closed is only the user's own `<title of book>` or `<secret door>`."""
    return "=" not in opening[0] and showing_of(opening["tag"].lower(), {}) is not Showing.OPEN


def end_of_element(opening: re.Match[str]) -> tuple[int, int] | None:
    """Where its closing tag starts and ends, if it has one."""
    if opening["tag"].lower() in _EMPTY_TAGS or opening[0].endswith("/>"):
        return opening.end(), opening.end()
    depth = 1
    for tag in re.compile(rf"(?i)<(/?){opening['tag']}(?![\w-])[^<>]*+>").finditer(opening.string, opening.end()):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.span()
    return None


def is_flagged_secret(text: str) -> bool:
    """Whether its front matter says `secret: true` or the like, or has such a tag."""
    front = _FRONT_MATTER.match(text)
    for key, value in re.findall(r"(?m)^([\w -]+)[:=](.*(?:\n *- .*)*)", front[0]) if front else ():
        words = re.findall(r"\w[\w -]*", value)
        if key.strip() in ("tags", "tag", "visibility", "audience"):
            if any(names_a_secret(word) and word.lower() not in ("hidden", "secrets") for word in words):
                return True
        elif names_a_secret(key) and words and YES.fullmatch(words[0].strip()):
            return True
    return False


def without_front_matter(text: str) -> tuple[str, str, list[tuple[int, str]]]:
    """The document's title if the front matter gives one, the text with blank lines in its place, and warnings."""
    if not (front := _FRONT_MATTER.match(text)):
        return "", text, []
    inside = front["yaml"] or front["toml"] or front["brew"] or ""
    title = re.search(r"^title ?[:=] *[\"']?(.*?)[\"']? *$", inside, re.MULTILINE)
    doubt = "this is taken for front matter, and left out. To print it, delete the --- above it."
    warnings = [(2, doubt)] * bool(inside.strip() and not re.search(r"[:=]|^#", inside, re.MULTILINE))
    return title[1] if title else "", "\n" * front[0].count("\n") + text[front.end() :], warnings


def _closed_up(text: str) -> str:
    """A line that was all comment must not end the quotation or the table that it stood in."""
    lines = text.split("\n")
    for at in (at for at, line in enumerate(lines) if _GONE in line):
        above, rest = lines[at - 1] if at else "", lines[at].replace(_GONE, "")
        quote = QUOTE.match(above)
        assert quote
        if not rest.strip() and above.lstrip("> \t").startswith("|"):
            rest = f"{quote[0]}| |"
        elif lines[at].startswith(_GONE) and not rest.lstrip().startswith(">"):
            rest = quote[0] + rest
        lines[at] = rest
    return "\n".join(lines)


def only_its_words(words: str, target: str, is_wiki: bool) -> str:
    return words


def without_unseen(text: str, *, link: Relink | None = only_its_words) -> tuple[str, list[tuple[int, str]]]:
    """Also gives warnings, each with its line. There is no `link` for a format whose brackets mean something else."""
    undisplayed = undisplayed_selectors(text)
    kept: list[str] = []
    warnings: list[tuple[int, str]] = []
    done = at = 0
    while found := _OPENINGS.search(text, at):
        start, at = found.span()
        instead, end = None, ""
        if found["comment"]:
            end = _COMMENTS[found["comment"]]
            close = text.find(end, at - 2 * (end == "-->"))
            at = close + len(end) if close >= 0 else -1
        elif found["tag"] and showing_of_tag(found, undisplayed) is Showing.UNSEEN:
            end, closing = f"</{found['tag']}>", end_of_element(found)
            if not closing and found["tag"].lower() not in ("style", "script") and is_a_blank(found):
                continue
            at = closing[1] if closing else -1
        elif link and found["alias"] is not None:
            instead = link(without_unseen(found["alias"])[0], found["aliased"], True)
        elif link and found["words"] and re.search(r"[./#%:]", found["target"]):
            instead = link(without_unseen(found["words"])[0], without_unseen(found["target"])[0], False)
        elif not found["note"]:
            continue
        if at < 0:
            what = f"this is never closed, so all that follows is hidden, and left out. To print it, end it with {end}"
            warnings.append((text.count("\n", 0, start) + 1, what))
            at = len(text)
        gone = _GONE + f"\n{_GONE}" * text.count("\n", start, at)
        kept += [text[done:start], gone if instead is None else instead]
        done = at
    return _closed_up("".join([*kept, text[done:]])) if kept else text, warnings
