"""Seeded tabletop-RPG procedures as print-ready pages. See docs/reference/python.md.

import handbill

handbill.make("locks", seed="winter", edition="gm").save("key.pdf")
"""

from typing import TYPE_CHECKING, Any

from handbill.errors import HandbillError
from handbill.handout.build import Rolled, list_sheets, make, roll
from handbill.handout.edition import Handout
from handbill.version import __version__

if TYPE_CHECKING:
    from handbill.campaign.jobs import make_atlas, make_packs, make_text, make_zine, reprint
    from handbill.campaign.printout import Printout

__all__ = ["HandbillError", "Handout", "Printout", "Rolled", "__version__"]
__all__ += ["list_sheets", "make", "make_atlas", "make_packs", "make_text", "make_zine", "reprint", "roll"]


def __getattr__(name: str) -> Any:
    """What works on campaigns is loaded only when it is asked for, so that one sheet need not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'handbill' has no attribute '{name}'")
    from handbill.campaign import jobs

    return getattr(jobs, name)
