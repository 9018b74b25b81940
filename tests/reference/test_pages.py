"""Every page looks as it did when it was last looked at. `pytest tests/reference --accept` keeps today's."""

import re
from pathlib import Path

import pytest

from comparing import Likeness, differences, report
from handbill.sheets import catalog
from making import built
from reading import command

ROOT = Path(__file__).parents[2]
KEPT, REPORTS = Path(__file__).parent / "pictures", ROOT / "output" / "changed-pages"
SEED = "sorrel-kiln-otter-vesper-flint"
EDITIONS = [(s.name, edition) for s in catalog.every_sheet() for edition in (*s.editions, *s.on_request)]
on_both_papers = pytest.mark.parametrize("paper", ["letter", "a5"])


@pytest.fixture
def compare(request):
    def compared(printed, name):
        now, path, shown = Likeness.of(printed), KEPT / f"{name}.png", REPORTS / f"{name}.png"
        shown.unlink(missing_ok=True)
        found = differences(Likeness.read(path), now) if path.exists() else ["it has no reference yet"]
        if found and request.config.getoption("--accept"):
            now.write(path)
        elif found:
            report(Likeness.read(path) if path.exists() else now, now, shown)
            advice = f"Look at {shown}. If it is right, run: pytest tests/reference --accept"
            pytest.fail("\n".join([f"{name} has changed.", *found, advice]), pytrace=False)

    return compared


@on_both_papers
@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_a_sheet(run, compare, name, edition, paper):
    compare(run.pdf(*command(name), "--for", edition, "--paper", paper, "--seed", SEED), f"{name}-{edition}-{paper}")


@on_both_papers
def test_a_books_own_pages(run, compare, paper):
    book = Path(__file__).parent / "book"
    compare(built(run, book, "--share", "--paper", paper, "-o", "output")[1], f"book-{paper}")


@on_both_papers
def test_the_test_page(run, compare, paper):
    compare(run.pdf("testpage", "--paper", paper, seeded=False), f"testpage-{paper}")


@on_both_papers
@pytest.mark.parametrize(
    ("deleted", "noticed"),
    [(r'{{ p.text\("Pack Animals".*}}', "words lost"), (r"{{ crocodile\(.*}}", "pixels changed")],
)
def test_one_deleted_label_or_drawing_is_noticed(run, paper, deleted, noticed):
    assert run("eject", "swamp", "-o", "mine").code == 0
    (figures,) = (path for path in Path("mine").rglob("*.svg.j2") if "swamp" in str(path))
    text, count = re.subn(deleted, "", figures.read_text(encoding="utf-8"), count=1)
    figures.write_text(text, encoding="utf-8")
    printed = run.pdf("swamp", "--layouts", "mine", "--paper", paper, "--seed", SEED)
    found = differences(Likeness.read(KEPT / f"swamp-players-{paper}.png"), Likeness.of(printed))
    assert count == 1 and any(line.startswith(noticed) for line in found)
