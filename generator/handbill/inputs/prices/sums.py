"""Sums of money as people write them, and a coinage as they describe it."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from handbill.errors import quoted
from handbill.kit.money import KNOWN, STANDARD, Coin, Coinage, coin_key

SIGN = r"(?:R?\$|[£€¥¢¤₠-₿])"
_PART = r"(?:[¼½¾⅓⅔⅛⅜⅝⅞]|[1-7][/⁄][2348](?!\d))"
NUMBER = (
    rf"(?:(?:\d{{1,15}} ?(?=\D)|\d{{1,15}} )?{_PART}"
    r"|[1-9]\d{0,2}(?:(?:,\d{3}){1,5}(?:\.\d{1,6})?|(?:[. '’]\d{3}){1,5}(?:[.,]\d{1,6})?)(?!\d)"
    r"|\d{0,18}[.,]\d{1,15}(?!\d)|\d{1,18}(?!\d))"
)
_WORD = r"[^\W\d_¼½¾⅓⅔⅛⅜⅝⅞]"
_TERM = re.compile(
    rf"(?:(?P<before>{SIGN}|[gsc]p) ?)?(?P<number>{NUMBER})(?P<thousands>k(?= ?[gsc]p| gold))?(?:[.,]-)?"
    rf"(?(before)|(?: ?(?P<after>{SIGN}|{_WORD}(?:\.?{_WORD})*\.?(?: (?!and\b){_WORD}+)?))?)"
    r"(?:$|(?:[,;]? and |[,;] | ?[+&] ?| |(?<!\d)[,;]?)(?=.))",
    re.IGNORECASE,
)
_RATE = re.compile(
    r"(?:(?: ?/ ?|(?<![\d ]) ?/ ?\d+ ?)[^\W\d].*| (?:per|an?|for) .+|,? (?:each|ea\.?|apiece)| ?\([^()]*\)|[*†‡]+)$",
    re.IGNORECASE,
)
_MEASURES = "lb pound oz ounce kg kilo ton stone st ft feet foot in inch yd yard m mile gal gallon pint cubic slot"
_MEASURES += " day week month year hour hr min minute round turn use charge x hp xp nd rd th"
MEASURES = {coin_key(word) for word in _MEASURES.split()}
LONGEST_PRICE = 80
LONGEST_COINAGE = 1000
MOST_COINS = 8


class Term(NamedTuple):
    number: str
    coin: str  # as written; nothing for a bare number
    times: int = 1


class Sum(NamedTuple):
    terms: tuple[Term, ...]
    rate: str  # what follows the money, such as `/day`

    @property
    def bare(self) -> bool:
        return not self.terms[0].coin

    @property
    def measure(self) -> bool:
        """Whether it is a weight, a length or the like."""
        return any(coin_key(term.coin.partition(" ")[0]) in MEASURES for term in self.terms)


@lru_cache(maxsize=4096)
def read_sum(text: str) -> Sum | None:
    """`1 gp, 5 sp` or `$2.50/day`, in whatever coins. `10%`, `5-10 gp` and `varies` are not sums."""
    if len(text) > LONGEST_PRICE:
        return None
    rate = _RATE.search(text)
    money, at, terms = text[: rate.start()] if rate else text, 0, []
    while at < len(money):
        term = _TERM.match(money, at)
        if not term:
            return None
        terms.append(Term(term["number"], term["before"] or term["after"] or "", 1000 if term["thousands"] else 1))
        at = term.end()
    if not terms or (len(terms) > 1 and not all(term.coin for term in terms)):
        return None
    return Sum(tuple(terms), rate[0] if rate else "")


def doubtful(number: str) -> bool:
    """Whether it is a thousand and more in one country, and has three decimals in another."""
    return bool(re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number))


def _decimal_mark(number: str) -> str:
    """The mark that this number shows its writer to use for decimals, if it shows one."""
    marks = re.findall("[.,]", number)
    if not marks or doubtful(number):
        return ""
    return str(marks[-1]) if marks.count(marks[-1]) == 1 else ",."[marks[-1] == ","]


def decimal_mark(numbers: Iterable[str]) -> str:
    """The mark that a whole list uses for decimals, or nothing if it does not show just one."""
    marks = set(map(_decimal_mark, numbers)) - {""}
    return marks.pop() if len(marks) == 1 else ""


def amount(number: str, mark: str = "") -> Fraction:
    """A number exactly. `1,500` and `1.500` are thousands, unless `mark` says that decimals are written so."""
    if part := re.search(f"{_PART}$", number):
        top, bottom = re.split("[/⁄]", unicodedata.normalize("NFKC", part[0]))
        return int(number[: part.start()] or 0) + Fraction(int(top), int(bottom))
    mark = mark if doubtful(number) else _decimal_mark(number)
    whole, _, decimals = number.partition(mark or "#")
    return Fraction(int(re.sub(r"\D", "", whole + decimals)), 10 ** len(decimals))


def worth(money: Sum, coinage: Coinage, mark: str = "") -> Fraction | None:
    """A sum in the smallest coin, or `None` if it names a coin that the coinage lacks."""
    total = Fraction(0)
    for term in money.terms:
        if not (coin := coinage.coin(term.coin)):
            return None
        total += amount(term.number, mark) * term.times * coin.worth
    return total


def value_of(price: str) -> int:
    """What a built-in price such as `7 sp 5 cp` comes to in coppers."""
    money = read_sum(price)
    value = money and worth(money, STANDARD)
    if value is None or value.denominator > 1:
        raise ValueError(f"{quoted(price)} is not a price. Write it like 7 sp 5 cp, in gp, sp and cp.")
    return int(value)


def is_coin(name: str, coinage: Coinage | None = None) -> bool:
    """Whether a word is surely money, with no list of prices to show it."""
    known = len(name) > 1 and any(each.coin(name) for each in KNOWN)
    return known or bool(re.fullmatch(SIGN, name) or (coinage and coinage.coin(name)))


def read_coinage(typed: str) -> Coinage:
    """`crown=240, shilling=12, penny=1`, or `1 crown = 20 shillings = 240 pence`, or one coin's name."""
    advice = 'Write it like "crown=240,shilling=12,penny=1", or "1 crown = 20 shillings = 240 pennies".'
    if len(typed) > LONGEST_COINAGE:
        raise ValueError(f"it has over {LONGEST_COINAGE:,} characters. {advice}")
    names: dict[str, list[str]] = {}
    chains = []
    for part in re.split(r",(?!\d{3}\b)|;", typed):
        chain = []
        for side in re.split("[=:]", part):
            found = re.fullmatch(
                rf"({NUMBER})? ?((?:{SIGN}|{_WORD})(?:{SIGN}|{_WORD}|[ /.'’-]){{0,40}})?", side.strip()
            )
            if not found or not found[0] or not (count := amount(found[1] or "1", ".")):
                raise ValueError(f"cannot read {quoted(part.strip())}. {advice}")
            called = [name.strip() for name in (found[2] or "").split("/") if name.strip()] or [""]
            key = next((k for k, seen in names.items() if coin_key(called[0]) in map(coin_key, seen)), called[0])
            names.setdefault(key, []).extend(called)
            chain.append((count, key))
        chains.append(chain)
    worths = {next(iter(names)): Fraction(1)}
    for chain in chains * min(len(chains), MOST_COINS):
        if total := next((count * worths[key] for count, key in chain if key in worths), None):
            for count, key in chain:
                if worths.setdefault(key, total / count) != total / count:
                    raise ValueError(f"the rates for {quoted(key or typed)} disagree. Give each coin one worth.")
    if unknown := [key for key in names if key not in worths]:
        raise ValueError(f"nothing says what {quoted(unknown[0] or next(iter(names)))} is worth. {advice}")
    worths.pop("", None)
    if not 1 <= len(worths) <= MOST_COINS:
        raise ValueError(f"found {len(worths)} coins. Name from 1 to {MOST_COINS}. {advice}")
    if len(set(worths.values())) < len(worths):
        raise ValueError("two coins are worth the same. Give one coin both names, like penny/d=1.")
    least = min(worths.values())
    if odd := [key for key, each in worths.items() if each % least]:
        raise ValueError(f"{quoted(odd[0])} is not a whole number of the smallest coin. Add a smaller coin.")
    dearest_first = sorted(worths, key=worths.__getitem__, reverse=True)
    return Coinage(tuple(_coin(names[key], int(worths[key] / least), dearest_first) for key in dearest_first))


def _coin(names: list[str], value: int, every: list[str]) -> Coin:
    """A user's coin also answers to its initial, if no other does, and `gp` still to `gold`."""
    name, *also = dict.fromkeys(names)
    if [other[0].casefold() for other in every].count(name[0].casefold()) == 1:
        also.append(name[0])
    if usual := next(filter(None, (known.coin(name) for known in KNOWN)), None):
        also += [usual.name, *(other for other in usual.also if len(other) > 1)]
    return Coin(name, value, tuple(also), "@#" if re.fullmatch(SIGN, name) else "#@" if len(name) == 1 else "# @")
