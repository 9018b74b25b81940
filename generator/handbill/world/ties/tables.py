"""The writing for the links between places. See docs/reference/atlas-material.md."""

from collections.abc import Mapping
from typing import Any

from handbill.kit.tables import TableFile
from handbill.world.register import key

Written = Mapping[str, Any]

THREADS = tuple(TableFile.beside(__file__, f"threads_of_{about}") for about in ("people", "things", "bargains"))
FACTIONS, LEADS = (TableFile.beside(__file__, name) for name in ("factions", "leads"))


def threads() -> list[Written]:
    return [one for file in THREADS for one in file.load()["threads"].values()]


def factions() -> list[Written]:
    return list(FACTIONS.load()["factions"].values())


def is_a_faction(name: str) -> bool:
    return any(key(one["name"]) == key(name) for one in factions())
