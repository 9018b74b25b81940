"""The words that mark a secret."""

import re

_KEEPER = r"(?:gm|dm|referee|keeper|warden|judge|(?:game|dungeon) ?master)s?"
_ASIDE = r"(?:notes?|only|info|information|secrets?|eyes(?: only)?|text|comments?|details?|description|stuff|section)"
_PHRASE = (
    rf"secrets?|spoilers?|(?:secret|private|hidden) (?:{_KEEPER} )?{_ASIDE}"
    rf"|(?:for )?(?:the )?{_KEEPER} {_ASIDE}(?: only)?|for (?:the )?{_KEEPER}"
    rf"|{_ASIDE} (?:for |to )?(?:the )?(?:{_KEEPER}|secret|private|hidden)(?: only)?"
)
_HEADING = re.compile(_PHRASE)
_NAME = re.compile(rf"{_PHRASE}|gm|dm|private|hidden")
_PLAINLY = r"(?:gm|dm|(?:game|dungeon) ?master)s? (?:notes?|only|secrets?|info|eyes only)"
_BOLD = r"(?:\*\*\*?|__|==|</?(?:b|strong|mark)>)"
_STRESS = rf"(?:{_BOLD}|[*_]|</?(?:p|em|i|u)>)"
_REMARK = r"(?: \([^()\n]{1,80}\))?"
_FOR_THE_KEEPER = rf"(?:gm|dm|(?:game|dungeon) ?master)(?:['’]?s)?[ _](?:notes?|only|secrets?|info){_REMARK}"
_ALONE = r"(?=[ \t]*+\n[\s>]*+\S)"
# What opens a remark for the GM, wherever it stands.
LABEL = (
    rf"(?i:{_STRESS}{{0,3}}(?:[\u2190-\u2bff\U0001f300-\U0001faff]\ufe0f? ?{_STRESS}{{0,2}})?"
    rf"(?:{_FOR_THE_KEEPER}(?:{_STRESS}{{0,2}} ?::?{_STRESS}{{0,2}}|{_STRESS}{{0,2}}(?=<br))"
    rf"|{_BOLD}secrets?{_REMARK}(?:::?{_BOLD}|{_BOLD} ?::?)))"
)
# This counts only where a line of prose opens, since a table's result may describe a trap. `Secret: ___` is a blank.
PLAIN_LABEL = r"(?i:secret|gm|dm): +(?![\s_]|\\_|$)"
# With no colon, it must be bold and have its line to itself.
LONE_LABEL = rf"(?i:{_BOLD}(?:{_FOR_THE_KEEPER}|secrets{_REMARK}){_BOLD}){_ALONE}"
YES = re.compile(r"y|yes|true|x|1|[✓✔☑☒✅✗✘🔒]\ufe0f?|\[x\]|secret|hidden|[gd]m(?: only)?", re.IGNORECASE)
NO = re.compile(r"n|no|false|0|n/?a|none|public|[-–—☐⬜❌]|\[ ?\]|", re.IGNORECASE)


def _words(typed: str) -> str:
    """Alike for `GM’s Notes:`, `gm_notes` and `gmNotes`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=^[gd]m)(?=note|only))", " ", re.sub("['’.]", "", typed))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def may_name_a_secret(text: str) -> bool:
    """A quick look, to spare most text a closer one."""
    return bool(re.search(r"(?i)secret|spoil|priv|hidd|[gd]\.?m|master|referee|keeper|warden|judge", text))


def names_a_secret(name: str) -> bool:
    """For the name of a callout, a class, a column, a worksheet or a key."""
    return len(name) <= 60 and bool(_NAME.fullmatch(_words(name)))


def only_says_secret(words: str) -> bool:
    """For a cell that may or may not be a heading."""
    return len(words) <= 60 and bool(_HEADING.fullmatch(_words(words)))


def heads_a_secret(heading: str) -> bool:
    """For a heading or a callout's title. `GM Notes` counts with a number, a session's name or an aside."""
    bare = re.sub(r"\{[#.][^{}]*\}|^[\W\d]+|[ #]\d+\W*$", "", heading[:200])
    parts = [*re.split(r"[:()\[\]|]| [-–—] ", bare), re.split(r" (?:&|and) ", bare)[0]]
    return any(map(only_says_secret, [bare, *parts])) or bool(re.match(rf"{_PLAINLY}\b", _words(bare)))


def is_titled_for_the_gm(text: str) -> bool:
    """Whether it opens with a title such as `# GM notes`, and has no other. `# Secrets` may be a handout's."""
    titles = re.findall(r"(?m)^# +(.*)", text)
    is_for_the_gm = len(titles) == 1 and heads_a_secret(titles[0]) and re.search(rf"\b{_KEEPER}\b", _words(titles[0]))
    return bool(is_for_the_gm) and text.lstrip().startswith("# ")
