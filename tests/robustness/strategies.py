"""Commands made from nothing but a sheet's declaration: its options' kinds and defaults, and its example."""

import random
import re
import shlex
from itertools import pairwise
from typing import NamedTuple

from handbill.kit.options import LONGEST_TEXT, Choice, Flag, Number, Pairs, Several, Text, flag
from handbill.typeset.paper import PAPERS

EVERYDAY_NAMES = [
    *["Al", "Va", "Asha", "Brannoc", "Old Tom", "O’Malley", "D'Arcy", "Zoë", "Þórunn", "Łucja", "Nguyễn Thảo", "No. 7"],
    *["Featherstonehaughs", "Wolfram Mummelmann", "Mary-Anne Woodward", "WILHELMINA WOMBWELL", "Gwendolyn the Bold"],
    *["Sir Reginald of the Marsh", "Smith & Sons", "Jack “Lucky” Quill", "Αλέξανδρος", "πρίγκιπας", "Святослав Жуков"],
]
LONG_NAMES = [
    *["W" * 40, "W" * LONGEST_TEXT, "il" * (LONGEST_TEXT // 2), ("a-b—c " * 40)[:LONGEST_TEXT]],
    ("Ysolde Featherstonehaugh the Thrice-Drowned " * 5)[:LONGEST_TEXT],
    ("Wolfeschlegelsteinhausenbergerdorff" * 6)[:LONGEST_TEXT],
    "Ysolde Featherstonehaugh the Thrice-Drowned",
    "Θεμιστοκλής ο Μεγαλοπρεπής της Σαλαμίνας",
    "Екатерина Александровна Воронцова-Дашкова",
]
ODD_NAMES = [
    *["", " ", "--", "…", "0", "j", "ß ǆ ﬁ İ ½ ² №", "a\tb\nc", "\u200b", "\ufeffAsh", "Long\u00adbottom"],
    *["Zoe\u0308 Nguye\u0302\u0303n", "\u0301Ash", "Z\u0351\u0343a\u0321\u0358lg\u0334o", "q\u0307\u0323" * 30],
    *["🐉", "Ash 🗡️🛡️", "👩‍👩‍👧", "👍🏽", "🇬🇧", "🎲" * 60, "a\u00a0b\u2003c"],
    *["<b>&amp;</b>", "]]><!--", "{{7*7}}", "{% raw %}", "{0} {name} %s", "'\"\\", "a=b", "(a)) \\(", "$1 \\g<0>"],
]
UNPRINTABLE_NAMES = [
    *["龍の巣", "김철수", "אברהם", "شهرزاد", "अर्जुन", "Ash\u202eale"],
    *["a\x00b", "\x1b[31m", "a\x85b", "\udcff", "x" * (LONGEST_TEXT + 1)],
]
ODD_NUMBERS = ["0", "1", "2", "7", "12", "99", "100", "999", "-1", "0.5", "0.001", "1000000", "9" * 30, "²", "٣", ""]
ODD_PAPERS = ["2x2in", "3x5in", "4x6in", "105x148mm", "6x9in", "7x7in", "179x181mm", "3x20in", "20x4in", "24x36in"]
TILINGS = ["2x2", "1x2", "3x1", "letter", "a5"]


class Case(NamedTuple):
    sheet: str
    given: dict[str, str | None]  # by flag, with "" for what is typed without one, and None for a switch's value
    everyday: bool  # any GM might type it, so it must fit

    @property
    def words(self):
        typed = (key if value is None else f"{key}={value}" if key else value for key, value in self.given.items())
        return [self.sheet, *typed]

    def without(self, *flags):
        return self._replace(given={key: value for key, value in self.given.items() if key not in flags})


class Typist:
    """Types a value for any kind of option."""

    def __init__(self, seed, everyday):
        self.random, self.everyday = random.Random(seed), everyday
        self.pick = self.random.choice
        self.names = []  # those typed so far, since one option may refer to another's
        # One unprintable name gets a whole list refused, so most cases have none.
        odd = [[LONG_NAMES], [ODD_NAMES], [LONG_NAMES, ODD_NAMES], [LONG_NAMES, ODD_NAMES, UNPRINTABLE_NAMES]]
        self.pools = [EVERYDAY_NAMES] if everyday else [EVERYDAY_NAMES, *self.pick(odd) * 2]

    def sometimes(self, chance):
        return self.random.random() < chance

    def name(self):
        pool = self.pick(self.pools)
        self.names.append(self.pick([name for name in pool if name not in self.names] or pool))
        return self.names[-1]

    def between(self, low, high):
        if not self.everyday and self.sometimes(0.05):
            return self.pick([low - 1, high + 1])
        return self.pick([low, high, self.random.randint(low, high), self.random.randint(low, min(high, low + 6))])

    def mutated(self, text):
        parts = re.findall(r"\d+|[^\W\d]+|.", text) or [""]
        for _ in range(self.pick([0, 0, 1] if self.everyday else [0, 1, 1, 1, 3])):
            at = self.random.randrange(len(parts))
            if parts[at].isdecimal() or parts[at] in ("N", "W", "H"):
                parts[at] = str(self.random.randint(1, 20)) if self.everyday else self.pick(ODD_NUMBERS)
            elif parts[at].isalpha():
                parts[at] = self.name()
            elif not self.everyday:
                parts[at] = self.pick(["", parts[at] * 2, "".join(parts[at:]) * 3])
        return "".join(parts)

    def like(self, kind, samples):
        """For a kind of a sheet's own: one of its samples or of the forms in its metavar, a little changed."""
        form = re.sub(r"\b[NWH]\b|(?<=x)H|W(?=x)", lambda _: str(self.between(1, 24)), kind.metavar)
        quoted = re.findall(r"(?:such as|as in|like) (\S+?)[.,]?(?: |$)", kind.help)
        return self.mutated(self.pick([*samples, *samples, *quoted, self.pick(form.strip("[].,").split("|"))]))

    def listed(self, least, most, one):
        count = self.between(least, min(most, 40))
        if not self.everyday and self.sometimes(0.15):
            return ",".join([one()] * count)
        return ",".join(one() for _ in range(count))

    def pairs(self, kind, samples):
        known = [part.partition("=")[0].strip() for sample in samples for part in sample.split(",")]
        source = self.pick([known, known, self.names[:], list(map(str, range(2, 13))), []])
        keys = list(dict.fromkeys(source))
        self.random.shuffle(keys)
        most = min(kind.most, len(keys) or kind.most, 8 if self.everyday else 40)
        values = [part.partition("=")[2] for sample in samples for part in sample.split(",")]
        return self.listed(0, most, lambda: f"{keys.pop() if keys else self.name()}={self.value(kind.each, values)}")

    def value(self, kind, samples):
        stock = type(kind).__module__ == Text.__module__
        if samples and not isinstance(kind, Choice) and self.sometimes(0.15 if stock else 0.5):
            return self.like(kind, samples)
        match kind:
            case Number():
                return str(self.between(kind.low, kind.high))
            case Choice():
                return self.pick(kind.choices)
            case Several(each=Number()) if self.sometimes(0.6):
                count = self.between(kind.least, kind.most)
                return ",".join(sorted((self.value(kind.each, []) for _ in range(count)), key=int))
            case Several():
                return self.listed(kind.least, kind.most, lambda: self.value(kind.each, []))
            case Pairs():
                return self.pairs(kind, samples)
            case Text():
                return self.name()
        return self.like(kind, samples)


def _in_example(sheet):
    words = shlex.split(sheet.example)
    return {word: after for word, after in pairwise(words) if word.startswith("--")}


def case(sheet, number):
    """The same for the same sheet and number, however many are asked for. Every third is an everyday one."""
    typist = Typist(f"{sheet.name} {number}", everyday=number % 3 == 0)
    example, share = _in_example(sheet), typist.pick([0.25, 0.5, 0.9])
    given = dict.fromkeys(map(flag, sheet.sample_flags))
    for name, kind, default in sheet.options.declared():
        if not typist.sometimes(share / 8 if kind.reads_files else share / 2 if isinstance(kind, Flag) else share):
            continue
        shown = "" if kind.reads_files or default is None else kind.show(default)
        samples = [sample for sample in (shown, example.get(flag(name))) if sample]
        given["" if kind.positional else flag(name)] = None if isinstance(kind, Flag) else typist.value(kind, samples)
    given["--seed"] = typist.name() if typist.sometimes(0.2) else f"case-{number}"
    if typist.sometimes(0.5):
        given["--title"] = typist.name()
    given["--paper"] = typist.pick(ODD_PAPERS if not typist.everyday and typist.sometimes(0.3) else list(PAPERS))
    for switch, chance in (("--landscape", 0.35), ("--bare", 0.1), ("--fillable", 0.1)):
        if typist.sometimes(chance):
            given[switch] = None
    if typist.sometimes(0.06):
        given["--tile"] = typist.pick(TILINGS)
    return Case(sheet.name, given, typist.everyday)
