"""Seeded dice: a seed and a stream's name in, the same rolls out on every machine."""

from handbill.kit.dice.streams import Dice

__all__ = ["Dice"]
