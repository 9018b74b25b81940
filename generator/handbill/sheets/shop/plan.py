"""How much of the rules goes in the sky over the market's street, and the street's proportions to suit."""

from typing import NamedTuple

from handbill.typeset.plate import Plate

__all__ = ["chart"]

_SHORT_TITLE_EMS = 20.5  # a wider title takes the room that the steps would have


class Chart(NamedTuple):
    """Lengths are a layout's own."""

    roomy: bool  # whether all the rules are on it; otherwise some go overleaf
    low: bool
    has_steps: bool
    tower_share: float  # of the width, for the last house
    tower_storeys: float  # its height, in the other houses' storeys
    least_storey: float
    house_width: float
    front_height: float  # of the shops at street level


def chart(ruler: Plate, title: str, width: float, height: float) -> Chart:
    roomy, low = width >= 500 and height >= 700, height < 500
    has_steps = roomy or (not low and ruler.fonts.width(title, "bold-caps", 1) <= _SHORT_TITLE_EMS)
    if roomy:
        share, storeys, storey, front = 1 / 6, 20.0, 22.0, 48
    elif low:
        share, storeys, storey, front = 0.26, 12.4, 18.8, 32
    elif width >= 540:
        share, storeys, storey, front = 0.25, 16, 19.5, 36
    else:
        share, storeys, storey, front = 0.215, 14.4 if has_steps else 13.5, 28.5, 36
    return Chart(roomy, low, has_steps, share, storeys, storey, width * (1 - share) / 5, front)
