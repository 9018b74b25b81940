"""Which of a grid's columns hold its rolls or its weights."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from handbill.inputs.formats import headings
from handbill.inputs.secrecy.marks import is_all_secret
from handbill.inputs.tables.die import COMMON
from handbill.inputs.tables.ranges import Range, follows, read_column, read_weight

NOTHING = re.compile(r"[-–—]*|n/a", re.IGNORECASE)


class Column:
    def __init__(self, at: int, heading: str, texts: Sequence[str]) -> None:
        self.at, self.heading = at, heading
        self.texts = ["" if NOTHING.fullmatch(text) else text for text in texts]
        self.filled = [text for text in self.texts if text]
        self.ranges, self.dates = read_column(self.texts)
        self.spans = [span for found in self.ranges for span in found]

    @cached_property
    def numeric(self) -> bool:
        return sum(map(bool, self.ranges)) * 2 > len(self.filled)

    @cached_property
    def runs_on(self) -> bool:
        """Whether its ranges mostly follow one another, as a die's faces do."""
        steps = list(pairwise(sorted(self.spans)))
        met = sum(follows(a.high, b.low) or a.low < a.high == b.low for a, b in steps)
        return self.numeric and met >= 0.6 * len(steps) and (bool(steps) or self.named)

    @property
    def rises(self) -> bool:
        return self.numeric and all(a.low < b.low for a, b in pairwise(self.spans))

    @property
    def has_ranges(self) -> bool:
        return any(span.low < span.high or span.or_less or span.or_more for span in self.spans)

    @property
    def named(self) -> bool:
        return headings.names_a_roll(self.heading)

    @property
    def is_index(self) -> bool:
        """Whether it is the unnamed count from 0 that data tools add."""
        return not self.heading and self.texts == [str(number) for number in range(len(self.texts))]

    @cached_property
    def weighs(self) -> bool:
        return sum(read_weight(text) is not None for text in self.filled) > 0.75 * len(self.filled)

    @property
    def in_percent(self) -> bool:
        return sum(text.endswith("%") for text in self.filled) * 2 > len(self.filled)

    @cached_property
    def claim(self) -> int:
        """How surely it is the roll column: 0 if it is not."""
        if self.spans and headings.only_a_roll(self.heading):
            return 6
        if is_all_secret(self.heading) and self.at:
            return 0
        if not self.numeric or (headings.MEASURE.search(self.heading) and not self.named):
            return 0
        if not self.has_ranges and (self.in_percent or headings.WEIGHT.fullmatch(self.heading)):
            return 0
        if self.named and (self.runs_on or self.rises):
            return 5
        in_order = self.rises or sum(a.low < b.low for a, b in pairwise(self.spans)) >= 0.75 * (len(self.spans) - 1)
        if self.has_ranges and (self.runs_on or (in_order and len(self.spans) > 1)):
            return 4
        if self.is_index:
            return 1
        lows = [span.low for span in self.spans]
        # Faces with a slip or a gap among them still climb from 1 to the die's top.
        if self.at == 0 and lows[0] == 1 and lows == sorted(lows) and lows[-1] in COMMON and lows[-1] >= len(lows):
            return 3
        if self.runs_on and (self.at == 0 or (in_order and min(self.spans).low in (1, 2, 3, 11))):
            distinct = len(set(self.spans)) == len(self.spans)
            return (3 if self.at == 0 else 2) if in_order or (distinct and len(self.spans) > 3) else 0
        return 0


def paired(columns: Sequence[Column]) -> tuple[Column, int] | None:
    """One roll column from two, such as Min and Max or a d66's tens and units, and the place of the second."""
    for first, second in pairwise(columns):
        if not (first.numeric and second.numeric):
            continue
        pairs = list(zip(first.texts, second.texts, strict=True))
        ends = Column(first.at, "Roll", [f"{low}-{high}" if low and high else low or high for low, high in pairs])
        if (headings.LOW.fullmatch(first.heading) and headings.HIGH.fullmatch(second.heading)) or (
            not second.heading and len(pairs) > 2 and ends.runs_on and ends.has_ranges and not first.runs_on
        ):
            ends.heading = first.heading if first.named else ends.heading
            return ends, second.at
        if first.named and second.named and len(set(first.filled)) * 2 <= len(second.filled) > len(set(second.filled)):
            tens, texts = "", []
            for above, unit in pairs:
                tens = above or tens
                texts.append(f"{tens};{unit}")
            if (digits := Column(first.at, "Roll", texts)).runs_on:
                return digits, second.at
    return None


def roll_columns(columns: Sequence[Column]) -> list[Column]:
    """The surest roll column, with any that carry it on or stand beside it, from left to right."""
    best = max(columns, key=lambda column: column.claim)
    if not best.claim:
        return []

    def stands_beside(other: Column) -> bool:
        if is_all_secret(other.heading):
            return False
        if not (other.runs_on or (other.numeric and other.heading == best.heading and len(other.spans) == 1)):
            return False
        if other.named or (other.heading and other.heading == best.heading):
            return True
        # Terrains that share one column of creatures.
        if best.has_ranges and other.has_ranges and _reach(other.spans) == _reach(best.spans):
            return True
        apart = abs(other.at - best.at) > 1 and other.at < len(columns) - (best.at == 0) and not other.heading
        return apart and (other.spans[0] == best.spans[0] or other.spans[0].low > best.spans[-1].high)

    return [column for column in columns if column is best or stands_beside(column)]


def _reach(spans: Sequence[Range]) -> tuple[int, int]:
    return min(spans).low, max(span.high for span in spans)


def weight_column(columns: Sequence[Column]) -> Column | None:
    """The column that calls itself weights or percentages. Beside a price, a weight is in pounds."""
    priced = any(headings.PRICE.fullmatch(column.heading) for column in columns)
    for column in columns:
        named = headings.WEIGHT.fullmatch(column.heading)
        pounds = re.search(r"lb|kg|oz", column.heading) or (priced and column.heading.lower().startswith("w"))
        some = any(read_weight(text) is not None for text in column.filled[:20])
        if (some and named and not pounds) or (column.weighs and column.in_percent and len(columns) == 2):
            return column
    return None
