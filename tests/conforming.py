"""What it takes for any sheet's pages to be sound."""

from collections import Counter

import pytest

from handbill.kit.options import Several, Text, flag
from reading import assert_printable, squeezed

PAPERS = {
    "letter": (612, 792),
    "a4": (595.28, 841.89),
    "a5": (419.53, 595.28),
    "half-letter": (396, 612),
    "tabloid": (792, 1224),
}
SMALL = ("a5", "half-letter")
LONG_TITLE = "The Most Lamentable and Wholly True Account of the Company of the Broken Lantern, Δεύτερος Τόμος, Том II"
LONG_NAMES = [
    "Ysolde Featherstonehaugh the Thrice-Drowned",
    "Brother Wolfeschlegelsteinhausenbergerdorff",
    "Екатерина Александровна Воронцова-Дашкова",
    "Θεμιστοκλής ο Μεγαλοπρεπής της Σαλαμίνας",
    "Þórunn ½-Giant of the 30′ × 40′ Hall – Jr.",
    "Nguyễn Thị Phương Thảo of the Ninth Ferry",
]


def long_text(sheet):
    """Very long words for each option that takes the user's own, and the flags that give them."""
    flags, texts = ["--title", LONG_TITLE], [LONG_TITLE]
    for name, kind, _ in sheet.options.declared():
        if kind.secret:
            continue
        if type(kind) is Text:
            given = LONG_NAMES[:1]
        elif type(kind) is Several and type(kind.each) is Text:
            given = LONG_NAMES[: kind.most]
        else:
            continue
        flags += [flag(name), ",".join(given)]
        texts += given * ("locks" not in sheet.follows)  # a dungeon names only the kind of lock that it has
    return flags, texts


def assert_sound(printed, size, margin, written):
    assert all(page.get_size() == pytest.approx(size, abs=0.01) for page in printed.pages)
    assert_printable(printed, margin - 2.5 * max(1, min(size) / 612))  # italics overhang a little
    lost = Counter(squeezed("".join(filter(None, written)))) - Counter(squeezed(printed.text))
    assert not lost
