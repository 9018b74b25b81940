"""A price list that was typed or pasted: `Rope, 50 ft ..... 1 gp`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from handbill.inputs.formats.blocks import plain_cell, tidy
from handbill.inputs.formats.markup import from_markdown
from handbill.inputs.prices.grids import NO_PRICE, Entry
from handbill.inputs.prices.headers import coin_declared, coin_in, role_of
from handbill.inputs.prices.sums import MEASURES, NUMBER, SIGN, read_sum
from handbill.kit.money import KNOWN, Coinage, coin_key

_BULLET = re.compile(r"(?:[-*+•·‣▪◦–—]|\d{1,4}[.)]) +(?:\[[ x]\] )?")
_LEADER = re.compile(r"(?:\. ?){2,}|…+|_{2,}|-{2,}|\t| {2,}| [-–—=|] |—|: ")
_WEIGHT = re.compile(rf"(?<![\w/]){NUMBER} ?(?:lbs?|kg|oz)\b\.?(?: \(\w+\))?", re.IGNORECASE)
_COUNTED = re.compile(r"(?<!\w)\d+ ?([^\W\d_]+)\b")
_ENDS_COUNTED = re.compile(r"\d ?[^\W\d_]+[.)]?$")
_EDGES = " \t,;:=|-–—…_"
LONGEST_LINE = 600
MOST_WORDS = 14  # in a name: any more make a sentence


class Goods(NamedTuple):
    name: str
    price: str
    rest: str = ""


def _money(lines: list[str], coinage: Coinage | None) -> re.Pattern[str]:
    """A sum in a known coin, or in whatever word keeps following a number at the end of a line."""
    coins = [coin for each in (*KNOWN, *([coinage] if coinage else [])) for coin in each.coins]
    names = {name for coin in coins for name in (coin.name, *coin.also)} - {"l"}
    known = set(map(coin_key, names))
    counted = ([coin_key(word) for word in _COUNTED.findall(line)] for line in lines if _ENDS_COUNTED.search(line))
    others = [words[-1] for words in counted if words and known.isdisjoint(words) and words[-1] not in MEASURES]
    names |= {word for word, count in Counter(others).items() if count > 1 or len(others) * 4 >= len(lines)}
    names |= {"pennies", "pence"}
    coin = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
    # A space may part a name's own number from the price, so it parts thousands only before 000.
    number = rf"(?!\d{{1,3}} (?!000)\d{{3}}){NUMBER}|\d{{1,3}}"
    term = rf"(?:{SIGN} ?(?:{number})|(?:{number})k? ?(?:{SIGN}|(?:{coin})s?(?: pieces?)?(?![^\W\d])))"
    loose = r"(?:[+x×~]|\d[\d,]*(?: ?[-–] ?| to |d\d+ ?[x×] ?|d(?=\d)))?"
    rate = r"(?:\+| ?/ ?[^\W\d]+| per \w+| each| an? (?:day|night|week|month|mile))?"
    return re.compile(rf"(?<!\w)(?<!\d[.,/]){loose}{term}(?:(?:,? and |,? )?{term})*(?!\d){rate}", re.IGNORECASE)


def _goods(line: str, money: re.Pattern[str], bare: bool) -> Goods | None:
    sums = list(money.finditer(line))
    # A sum within the name's brackets, or before the dots, is part of the name.
    led = [found for found in sums if re.search(f"(?:{_LEADER.pattern}) *$", line[: found.start()])]
    outside = [found for found in sums if line.count("(", 0, found.start()) <= line.count(")", 0, found.start())]
    if sums:
        found = (led or outside or sums[-1:])[0]
        before, after = line[: found.start()].rstrip(), line[found.end() :].strip()
        if before.endswith(("(", "[")):
            before, after = before[:-1], re.sub(r"[)\]]", "", after, count=1)
        elif before.count("(") > before.count(")"):
            before, after = before.rstrip(_EDGES) + ")", after.replace(")", "", 1)
        name, rest = (tidy(_LEADER.sub(_kept, part + " ")).strip(_EDGES) for part in (before, after.lstrip(".")))
        if not name and rest:
            name, rest = rest, ""
        name = re.sub(r" costs?$", "", name)
        prose = not led and len(line.split()) > 9 and line.endswith(".") and rest[:1].islower()
        return None if prose or len(name.split()) > MOST_WORDS + 10 * bool(led) else Goods(name, found[0], rest)
    *first, last = [tidy(part) for part in _LEADER.split(line) if part.strip()] or [""]
    if first and (re.fullmatch(NO_PRICE, last, re.I) or (re.search(r"\d", last) and len(last.split()) <= 2)):
        return Goods(", ".join(first), last)
    ending = re.search(rf"(?:^| )((?:{NO_PRICE}){f'|{NUMBER}' * bare})$", line, re.IGNORECASE)
    if ending and len(line.split()) <= MOST_WORDS:
        return Goods(line[: ending.start()].strip(_EDGES), ending[1])
    return None


def _kept(leader: re.Match[str]) -> str:
    return leader[0] if leader[0].strip() in (":", "-", "–", "—") else " "


def _pieces(line: str, money: re.Pattern[str]) -> list[str]:
    """`Sword 10 gp, axe 5 gp` is two goods."""
    cuts = [found.end() + cut.end() for found in money.finditer(line) if (cut := _comma(line, found.end()))]
    pieces = [line[start:end].strip(" ,;·•") for start, end in zip([0, *cuts], [*cuts, len(line)], strict=True)]
    whole = all((found := money.search(piece)) and found.start() for piece in pieces)
    return pieces if whole else [line]


def _comma(line: str, at: int) -> re.Match[str] | None:
    return re.match(r"\)?(?:[,;]| [·•]) ", line[at:])


def _lines(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each line's number, its words, and whether it is marked as a heading."""
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r"_{3,}", " … ", line.replace("\xa0", " ").strip().lstrip("> "))
        if any(map(str.isalnum, line)):
            marked = bool(re.match(r"#+ ", line))
            line = _BULLET.sub("", line, count=1) if _BULLET.match(line) else line.lstrip("# ") if marked else line
            if len(line) <= LONGEST_LINE:
                line = from_markdown(re.sub(r"\t| {2,}", " … ", line)).text
            yield number, line, marked


def entries(source: str, text: str, coinage: Coinage | None) -> tuple[str, list[Entry], list[int]]:
    """The list’s title, its goods, and the lines that were passed over."""
    lines = list(_lines(text))
    short = [line for _, line, _ in lines if len(line) <= LONGEST_LINE]
    money = _money(short, coinage)
    bare = sum(bool(money.search(line)) for line in short) * 5 < len(short)
    found: list[Entry] = []
    passed: list[int] = []
    waiting: list[tuple[int, str]] = []  # lines with no price, whose meaning the next price will show
    title = group = note = coin = ""
    for number, line, marked in lines:
        pieces = _pieces(line, money) if len(line) <= LONGEST_LINE and not marked else []
        goods = [each for piece in pieces if (each := _goods(piece, money, bare))]
        if not goods:
            roles = [role_of(word, coinage)[0] for word in line.split()[:9]]
            if found and not waiting and not found[-1].weight and _WEIGHT.fullmatch(line):
                found[-1] = replace(found[-1], weight=line)
            elif not marked and roles[:1] == ["name"] and "price" in roles and len(roles) < 9:
                coin = coin_in(line, coinage)
            elif not coin_declared(line, coinage) or len(line.split()) > 8:
                waiting.append((number, line))
            continue
        name = goods[0].name
        if waiting and (not name or (name[0].islower() and waiting[-1][1][0].isupper() and _wraps(waiting, found))):
            name = f"{waiting.pop()[1].rstrip(_EDGES)} {name}".strip()
        titles = [at for at, (_, words) in enumerate(waiting) if len(words.split()) <= 8 and not words.endswith(".")]
        if len(titles) > 1 and not found:
            title = waiting.pop(titles[0])[1].strip("=-: ")
            titles = [at - 1 for at in titles[1:]]
        if titles:
            group, note = waiting.pop(titles[-1])[1].strip("=-: "), ""
            if len(waiting) == titles[-1] + 1 and len(waiting[-1][1]) <= 240:
                note = waiting.pop()[1]
        passed += [at for at, _ in waiting]
        waiting = []
        if len(goods) > 1 and ": " in name:
            group, _, name = name.partition(": ")
        for each in [goods[0]._replace(name=name), *goods[1:]]:
            weight = _WEIGHT.search(each.rest)
            rest = tidy(_WEIGHT.sub("", each.rest, count=1).replace("()", "")).strip(_EDGES)
            if not each.name or ((sum_ := read_sum(each.price)) and sum_.measure):
                passed.append(number)
                continue
            entry = Entry(source, number, plain_cell(each.name), each.price, coin, group, note=note)
            found.append(replace(entry, weight=weight[0] if weight else "", details=(("", rest),) if rest else ()))
    return title, found, sorted(passed + [at for at, _ in waiting])


def _wraps(waiting: list[tuple[int, str]], found: list[Entry]) -> bool:
    """Whether a name in lower case ends the line above, rather than being how this list writes its names."""
    return bool(found) and found[-1].name.text[0].isupper() and not waiting[-1][1].endswith((":", "."))
