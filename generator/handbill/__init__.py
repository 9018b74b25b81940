"""Seeded tabletop-RPG procedures as print-ready pages. See docs/python.md.

import handbill

handbill.make("locks", seed="winter", edition="gm").save("key.pdf")
"""

from handbill.build import Rolled, list_sheets, make, roll
from handbill.errors import HandbillError
from handbill.handout import Handout
from handbill.version import __version__

__all__ = ["HandbillError", "Handout", "Rolled", "__version__", "list_sheets", "make", "roll"]
