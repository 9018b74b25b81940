"""What a GM can change about the hex key."""

from dataclasses import dataclass
from typing import Annotated

from handbill.kit.money import Coinage
from handbill.shared_rules.wares import Coins
from handbill.world.options import LandOptions


@dataclass(frozen=True)
class Options(LandOptions):
    coins: Annotated[Coinage | None, Coins("Your own coinage, such as crown=240,shilling=12,penny=1.")] = None
