"""What the survey writes down as it rolls."""

from dataclasses import dataclass, field

STEPS = ("mountains", "seas", "rivers", "forests", "wasteland", "settlements", "sites")
CORNERS = ("nw", "ne", "se", "sw")


@dataclass(frozen=True)
class Entry:
    step: str
    what: str
    rolls: str
    result: str


@dataclass
class Tally:
    """The counts that the rules' odds are stated in."""

    tries: int = 1
    mountain_dice: int = 0
    chain_segments: list[int] = field(default_factory=list)  # as rolled, before any chain meets another
    wet_corners: list[str] = field(default_factory=list)
    mouths_rolled: list[int] = field(default_factory=list)  # for each coastline
    forest_dice: int = 0
    site_dice: int = 0
