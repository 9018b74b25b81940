"""The hex key's built-in tables."""

from handbill.kit.tables import TableFile

FINDS = TableFile.beside(__file__, "finds")
ENCOUNTERS = TableFile.beside(__file__, "encounters")
