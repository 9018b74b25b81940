"""What the travel games share: the party, its guides, and their credit."""

from collections.abc import Sequence
from typing import Annotated

from handbill.options import NAME, Several

CREDIT = "After a mechanic by Telecanter"
GUIDES = ("Ranger", "Druid", "Local")

# Each game gives its own default, since not every calling helps in every terrain.
Guides = Annotated[tuple[str, ...], Several("Who may guide the party, each with a box; '' for nobody.", NAME, 0, 6)]


def travellers(party: Sequence[str], blanks: int) -> tuple[str, ...]:
    """A name for each of the party's lines. With no party, there are `blanks` lines for the pen."""
    return tuple(party) or ("",) * blanks
