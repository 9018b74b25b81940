"""Seeds are text. A made-up one is five short words."""

import secrets
from collections.abc import Callable, Sequence

from handbill.kit.tables import TableFile

_WORDS = TableFile.beside(__file__, "seed_words")

# Five of 1,024 or more words make 50 bits. A shorter seed could be found by search from a players' map.
WORDS_IN_A_SEED = 5


def seed_words() -> list[str]:
    words: str = _WORDS.load()["words"]
    return words.split()


def fresh_seed(pick: Callable[[Sequence[str]], str] = secrets.choice) -> str:
    words = seed_words()
    return "-".join(pick(words) for _ in range(WORDS_IN_A_SEED))
