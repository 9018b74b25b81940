"""Money for the sheets that know only gold, silver and copper."""

from handbill.money import STANDARD, scaled
from handbill.readers.price_sums import value_of

__all__ = ["in_coins", "scaled", "value_of"]

in_coins = STANDARD.spell
