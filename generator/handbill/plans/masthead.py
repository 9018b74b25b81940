"""Where a masthead's lines to fill in go."""

from handbill.typeset.plate import Plate

__all__ = ["fields_fit_beside"]

_LONGEST_HEADING = 20.5  # ems: some forty ordinary letters, which take two lines beside the fields


def fields_fit_beside(heading: str, count: int, page_width: float, ruler: Plate) -> bool:
    """Whether so many fields stand beside the heading. If not, they go under it."""
    return 0 < count <= 2 and page_width >= 400 and ruler.fonts.width(str(heading), "bold-caps", 1) <= _LONGEST_HEADING
