"""How a lock is picked, and the exact odds of doing it blind."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

LETTERS = "ABC"
# In the order of a d12.
SOLUTIONS = tuple(a + b + c for a, b, c in product(LETTERS, repeat=3) if a != b != c)
CONDITIONS = ("Cracked", "Worn", "Normal", "Banded", "Corroded", "Spiked")


@dataclass(frozen=True)
class Odds:
    condition: str
    opens: Fraction
    mean_damage: Fraction


def _attempt(wrong_actions: tuple[int, ...], condition: str, stiffness_lasts: bool) -> tuple[bool, int]:
    """Whether the lock opens, and the wrong actions made, if each tumbler would take this many to find."""
    forgiven = condition == "Worn"
    stiff = False
    made = 0
    for tumbler, wrong in enumerate(wrong_actions):
        stiff = stiff and stiffness_lasts
        for _ in range(0 if condition == "Cracked" and tumbler == 0 else wrong):
            made += 1
            if stiff or condition == "Corroded":
                if not forgiven:
                    return False, made
                forgiven = False
            stiff = True
    return True, made


def odds(condition: str, stiffness_lasts: bool) -> Odds:
    """For a picker who knows nothing and never repeats an action: three to try at the first tumbler, then two."""
    attempts = [_attempt(wrong, condition, stiffness_lasts) for wrong in product(range(3), range(2), range(2))]
    damage = sum(made for _, made in attempts) if condition == "Spiked" else 0
    return Odds(
        condition, Fraction(sum(opens for opens, _ in attempts), len(attempts)), Fraction(damage, len(attempts))
    )
