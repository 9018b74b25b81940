"""A value as Excel shows it under a format such as `0" gp"`, `+0;-0`, `# ?/?` or `d mmm`."""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
# Excel shows these in the order of the reader's own country.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
_DAY_ZERO = datetime.datetime(1899, 12, 30)

Moment = datetime.datetime | datetime.date | datetime.time | datetime.timedelta


class _Token(NamedTuple):
    code: str  # nothing, for text that is shown as it stands
    text: str


class _Section(NamedTuple):
    tokens: tuple[_Token, ...]
    condition: tuple[str, float] | None


def _token(typed: str) -> _Token:
    if typed[0] == '"':
        return _Token("", typed.strip('"'))
    if typed[0] in "\\_*":
        return _Token("", {"\\": typed[1:], "_": " ", "*": " "}[typed[0]])
    if typed[0] == "[" and not re.fullmatch(r"(?i)\[(h+|m+|s+)\]", typed):
        return _Token("", typed[2:-1].partition("-")[0] if typed[1:2] == "$" else "")  # a currency, else a colour
    return _Token(typed.lower(), typed)


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[_Section, ...]:
    sections = [_Section((), None)]
    for typed in _TOKEN.findall(code[:255]):
        if typed == ";":
            sections.append(_Section((), None))
        elif test := re.fullmatch(r"\[(<>|[<>]=?|=) ?(-?\d+(?:\.\d+)?)\]", typed):
            sections[-1] = sections[-1]._replace(condition=(test[1], float(test[2])))
        else:
            sections[-1] = sections[-1]._replace(tokens=(*sections[-1].tokens, _token(typed)))
    return tuple(sections)


def _general(number: float) -> str:
    return str(int(number)) if number == int(number) and abs(number) < 1e15 else f"{number:.10g}".upper()


def _is_digit(token: _Token) -> bool:
    return token.code in ("0", "#", "?")


def _filled(tokens: list[_Token], digits: str, grouped: bool = False) -> str:
    """Digits go into their places from the right, and the first place takes all that are left."""
    places = [at for at, token in enumerate(tokens) if _is_digit(token)]
    zeros = [at for at in places if tokens[at].code == "0"]
    digits = digits.lstrip("0").zfill(sum(at >= zeros[0] for at in places) if zeros else 0)
    if grouped and digits:
        digits = re.sub(r"\B(?=(\d{3})+$)", ",", digits)
    shown = ["" if token.code == "," else token.text for token in tokens]
    for at in reversed(places):
        cut = 0 if at == places[0] else max(0, len(digits) - 1)
        digits, shown[at] = digits[:cut], digits[cut:]
    return "".join(shown) + digits


def _fraction(tokens: list[_Token], bar: int, number: float) -> str:
    start = bar
    while start and _is_digit(tokens[start - 1]):
        start -= 1
    end = bar + 1
    while end < len(tokens) and (_is_digit(tokens[end]) or tokens[end].code.isdecimal()):
        end += 1
    under, exact = "".join(token.code for token in tokens[bar + 1 : end]), Fraction(number)
    fixed = int(under) if under.isdecimal() else 0
    below = fixed or exact.limit_denominator(10 ** len(under) - 1 or 1).denominator
    above, after = int(exact * below + Fraction(1, 2)), "".join(token.text for token in tokens[end:])
    if not any(map(_is_digit, tokens[:start])):
        return f"{_filled(tokens[:start], '')}{above}/{below}{after}"
    whole, above = divmod(above, below)
    before = _filled(tokens[:start], str(whole)).rstrip()
    return f"{before}{' ' * bool(whole)}{above}/{below}{after}" if above else f"{before}{'0' * (not whole)}{after}"


def _figures(tokens: list[_Token], number: float) -> str:
    """Of a number that is not negative."""
    codes = [token.code for token in tokens]
    if "general" in codes or "@" in codes or not any(map(_is_digit, tokens)):
        return "".join(_general(number) if token.code in ("general", "@") else token.text for token in tokens)
    if "/" in codes and re.search(r"[0#?]/[\d#?]", "".join(code or " " for code in codes)):
        return _fraction(tokens, codes.index("/"), number)
    exact, power = Decimal(f"{number:.15g}") * 100 ** codes.count("%"), ""
    if mark := next((at for at, code in enumerate(codes) if code in ("e+", "e-")), 0):
        exponent = exact.adjusted() if exact else 0
        sign = "-" if exponent < 0 else "+" * (codes[mark] == "e+")
        exact, power = exact.scaleb(-exponent), f"E{sign}{_filled(tokens[mark + 1 :], str(abs(exponent)))}"
        tokens, codes = tokens[:mark], codes[:mark]
    point = codes.index(".") if "." in codes else len(codes)
    places = [at for at, token in enumerate(tokens) if _is_digit(token)] or [0]
    thousands = len(re.findall(r"^,*", "".join(code or " " for code in codes[places[-1] + 1 :]))[0])
    decimals = [at for at in places if at > point]
    rounded = (exact / 1000**thousands).quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP, Context(prec=999))
    whole, _, part = f"{rounded:f}".partition(".")
    least = max((count for count, at in enumerate(decimals, 1) if codes[at] == "0"), default=0)
    digits = iter(part.rstrip("0").ljust(least, "0"))
    after = (next(digits, "") if _is_digit(token) else token.text * (token.code != ",") for token in tokens[point:])
    return _filled(tokens[:point], whole, "," in codes[places[0] : min(point, places[-1])]) + "".join(after) + power


def _moment(tokens: tuple[_Token, ...], value: Moment) -> str:
    if isinstance(value, datetime.timedelta):
        when = _DAY_ZERO + value
    elif isinstance(value, datetime.time):
        when = datetime.datetime.combine(_DAY_ZERO, value)
    else:
        when = value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
    units = [(at, token.code.strip("[")[0]) for at, token in enumerate(tokens) if re.match(r"\[?[ymdhs]", token.code)]
    around = zip([(0, ""), *units], units, [*units[1:], (0, "")], strict=False)
    minutes = {at for (_, before), (at, unit), (_, after) in around if unit == "m" and (before == "h" or after == "s")}
    hour = (when.hour - 1) % 12 + 1 if any(token.code in ("am/pm", "a/p") for token in tokens) else when.hour
    names = {"m": _MONTHS.split()[when.month - 1], "d": _DAYS.split()[when.weekday()]}

    def shown(at: int, token: _Token) -> str:
        code, size = token.code[:1], len(token.code)
        if token.code in ("am/pm", "a/p"):
            return ("PM" if when.hour >= 12 else "AM")[: size // 2]
        if code == "[":
            return str(int((when - _DAY_ZERO).total_seconds()) // {"h": 3600, "m": 60, "s": 1}[token.code[1]])
        if code == "y":
            return str(when.year)[-2 if size < 3 else 0 :]
        if code in names and size > 2:
            return names[code][: {3: 3, 5: 1}.get(size)]
        figures = {"m": when.minute if at in minutes else when.month, "d": when.day, "h": hour, "s": when.second}
        return str(figures[code]).zfill(size) if code in figures else token.text

    return "".join(shown(at, token) for at, token in enumerate(tokens))


def _section_for(sections: tuple[_Section, ...], number: float) -> tuple[_Section, bool]:
    """Also whether the section leaves a minus sign to be added."""
    if any(section.condition for section in sections):
        for section in sections[:3]:
            if not section.condition or _COMPARISONS[section.condition[0]](number, section.condition[1]):
                only_negatives = section.condition and section.condition[0] in ("<", "<=") and section.condition[1] <= 0
                return section, not only_negatives
        return _sections("general")[0], True
    at = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    return sections[at], not at


def shown(value: object, code: str) -> str:
    """Nothing, for a value that its format hides."""
    sections = _sections(_LOCAL_DATES.get(code, code) or "general")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, Moment):
        return _moment(sections[0].tokens, value)
    if isinstance(value, int | float):
        section, signed = _section_for(sections, value)
        text = _figures(list(section.tokens), abs(value)).strip()
        return "-" * (signed and value < 0 and bool(re.search("[1-9]", text))) + text
    last = sections[-1].tokens
    if len(sections) > 3 or any(token.code == "@" for token in last):
        return "".join(str(value) if token.code == "@" else token.text for token in last)
    return str(value)
