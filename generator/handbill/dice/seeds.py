"""Seeds are text. A made-up one is five short words."""

import secrets

from handbill import content

# Five of 1,024 or more words make 50 bits. A shorter seed could be found by search from a players' map.
WORDS_IN_A_SEED = 5


def seed_words() -> list[str]:
    words: str = content.load("seed-words")["words"]
    return words.split()


def fresh_seed() -> str:
    words = seed_words()
    return "-".join(secrets.choice(words) for _ in range(WORDS_IN_A_SEED))
