"""The world's built-in tables."""

from handbill.kit.tables import TableFile

SITES = TableFile.beside(__file__, "sites")
GAZETTEER = TableFile.beside(__file__, "gazetteer")
PEOPLE = TableFile.beside(__file__, "people")
CREATURES = TableFile.beside(__file__, "creatures")
