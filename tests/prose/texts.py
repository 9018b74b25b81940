"""Texts for the tests to print, and what is read back from their pages."""

import random
import re
from pathlib import Path

import handbill
from handbill.page.items import Tag
from reading import Printed
from typed_pages import every

_WORDS = (
    "the a of and to in it was water miller under lantern nobody remembers afterwards considerable understanding "
    "ferryman carefully otherwise village morning difficult explanation because without every something eel rope "
    "particularly unfortunate neighbourhood tomorrow evening remarkable"
)


def paragraph(chance, count):
    return " ".join(chance.choices(_WORDS.split(), k=count)).capitalize() + "."


def paragraphs(count, seed=1, most=90):
    chance = random.Random(seed)
    return "\n\n".join(paragraph(chance, chance.randint(8, most)) for _ in range(count))


def saved(text, name="notes.md"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def made(text, **settings):
    return handbill.make_text(saved(text), **{"paper": "a5", "edition": "public", **settings})


def printed(run, text, *flags):
    """With what the command said."""
    result = run("text", saved(text), "--paper", "a5", *flags, "-o", "-")
    assert result.code == 0, result.err
    return Printed(result.out), result.err


def tags(role, *holders):
    return [tag for tag in every(Tag, *holders) if tag.role == role]


def words_of(text):
    return re.findall(r"[^\W_]+", text.casefold())
