"""What the travel games share: the party, its guides, the days rolled in advance, and their credit."""

from collections.abc import Sequence
from typing import Annotated

from handbill.kit.options import NAME, Number, Several

CREDIT = "After a mechanic by Telecanter"
GUIDES = ("Ranger", "Druid", "Local")
LEAST_PREROLLED = 20  # so that a journey may run late

# Each game gives its own default, since not every calling helps in every terrain.
Guides = Annotated[tuple[str, ...], Several("Who may guide the party, each with a box; '' for nobody.", NAME, 0, 6)]
Prerolled = Annotated[
    int | None,
    Number(f"Days rolled in advance for the GM, if not the journey’s or {LEAST_PREROLLED}, whichever is more.", 0, 120),
]


def travellers(party: Sequence[str], blanks: int) -> tuple[str, ...]:
    """A name for each of the party's lines. With no party, there are `blanks` lines for the pen."""
    return tuple(party) or ("",) * blanks


def days_to_roll(prerolled: int | None, journey: int) -> int:
    return max(journey, LEAST_PREROLLED) if prerolled is None else prerolled
