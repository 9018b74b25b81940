"""Every sheet, given options made from its own declaration, prints faultlessly or says what to change.

`HANDBILL_FUZZ=N` tries N cases a sheet.
"""

import os
import re
import unicodedata
from collections import Counter

import pytest

from fuzzing import TookTooLong, capped
from handbill.export import tiling
from handbill.kit.options import read_list
from handbill.layout import rendering
from handbill.sheets import catalog
from reading import Printed, assert_legible, overlapping, squeezed
from strategies import EVERYDAY_NAMES, case
from typed_pages import words_in

CASES = int(os.environ.get("HANDBILL_FUZZ", 0))
EVERYDAY, ODD = 18, 26  # the quick share: two cases that ask no sheet for dozens of pages
SECONDS = 60
REFUSAL = re.compile(r"Error: (?P<place>.+?): .+[.?:;] .*\w.*")  # what is wrong, then the remedy
TOO_MUCH = re.compile(r"does not fit|Shorten it to|\d letters|no font here")
OVERHANG = 2.5  # italics reach a little past their line, and further as type grows with the paper


class Heard:
    """What the layout asked for, before it is set, and the pages that were set."""

    def __init__(self, monkeypatch):
        self.forget()
        paginate = rendering.paginate

        def listening(sheet, press, figures):
            pages = paginate(sheet, press, figures)
            marked = [box for box in sheet.iter() if box.get("bare") == "chart"]
            for box in (box for part in (marked if press.bare else sheet.findall("section")) for box in part.iter()):
                self.words += [box.text, box.tail, *map(box.get, ("label", "value", "note"))]
            self.pages += pages
            self.drawn += words_in(*pages)
            return pages

        monkeypatch.setattr(rendering, "paginate", listening)

    def forget(self):
        self.words, self.pages, self.drawn = [], [], []


def inked(*texts):
    """The characters that leave a mark, however their accents are composed."""
    text = unicodedata.normalize("NFKD", squeezed("".join(filter(None, texts))))
    return Counter(c for c in text if unicodedata.category(c) not in ("Cf", "Zs") and not "\ufe00" <= c <= "\ufe0f")


def assert_faultless(printed, heard, tiled):
    assert list(inked(*heard.words) - inked(*heard.drawn)) == [], "the typesetter lost text"
    # PDFium does not read out an emoji that takes several glyphs, such as a flag.
    assert [c for c in inked(*heard.drawn) - inked(printed.text) if c <= "\uffff"] == [], "the painter lost text"
    margin = min(page.margin for page in heard.pages)
    if tiled:  # a tile cuts through letters on purpose, and hides what is left of them under its label
        for index in range(len(printed.pages)):
            assert overlapping([letter for letter in printed.letters(index) if letter.bottom > tiling.MARGIN]) == []
    else:
        assert_legible(printed, max(0, margin - OVERHANG * max(1, min(printed.pages[0].get_size()) / 612)))
    for index, page in enumerate(printed.pages if margin >= 18 else ()):
        width, height = page.get_size()
        scale = min(1, 1200 / max(width, height))
        left, top, right, bottom = printed.ink(index, scale)[1]
        assert min(left, top, width - right, height - bottom) >= 18 - 1 / scale, "ink where no printer reaches"


def assert_whole_lists(tried, heard):
    """A page need not print a list of names, but it may not print only some. Short ones could be there by chance."""
    said = squeezed("".join(filter(None, [*heard.words, *heard.drawn]))).casefold()
    for key, typed in tried.given.items():
        others = "".join(value or "" for other, value in tried.given.items() if other != key)
        names = [name for name in read_list(typed) if name in EVERYDAY_NAMES and len(name) > 6 and name not in others]
        missing = [name for name in names if squeezed(name).casefold() not in said]
        assert missing in ([], names), f"{key} lost {missing}"


def attempt(run, heard, tried):
    """The lines of its refusal, or none if it gave a faultless PDF."""
    heard.forget()
    with capped(SECONDS):
        result = run(*tried.words, "--format", "pdf", "-o", "-")
    if result.code == 0:
        assert_faultless(Printed(result.out), heard, "--tile" in tried.given)
        if tried.given["--for"] == catalog.find(tried.sheet).editions[0]:  # a GM's page may draw names by lot
            assert_whole_lists(tried, heard)
        return []
    lines = result.err.splitlines()
    assert result.code == 2 and lines and not result.out
    assert [line for line in lines if not REFUSAL.fullmatch(line)] == [], "it names no place or no remedy"
    assert not (tried.everyday and TOO_MUCH.search(result.err)), result.err
    return lines


def attempts(run, heard, tried, editions):
    """Each command and what came of it. Options that are refused are dropped, so that the rest reach the page."""
    for edition in editions:
        while True:
            command = tried._replace(given=tried.given | {"--for": edition})
            try:
                refusal = attempt(run, heard, command)
            except (Exception, TookTooLong) as fault:
                yield command, fault
                break
            yield command, refusal
            places = [REFUSAL.fullmatch(line)["place"] for line in refusal]
            files = [key for key, value in tried.given.items() if value and any(value in at for at in places)]
            fewer = tried.without(*re.findall(r"--[a-z-]+", " ".join(places)) or files)
            if fewer == tried or "--paper" in places:
                break
            tried = fewer


@pytest.mark.parametrize("name", catalog.names())
def test_it_prints_faultlessly_or_says_what_to_change(run, monkeypatch, name):
    sheet, heard = catalog.find(name), Heard(monkeypatch)
    if CASES:
        chosen = [(number, sheet.editions) for number in range(CASES)]
    else:
        chosen = [(EVERYDAY, sheet.editions[:1]), (ODD, sheet.editions[-1:])]
    faults = [
        f"{command.words}\n  {outcome!r:.600}"
        for number, editions in chosen
        for command, outcome in attempts(run, heard, case(sheet, number), editions)
        if isinstance(outcome, BaseException)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.long
def test_an_atlas_is_bound_or_says_what_to_change(run):
    """Its region is small, and its pages' own tests are above."""
    for number in range(CASES // 3) if CASES else (EVERYDAY,):
        tried = case(catalog.find("atlas"), number).without("--landscape", "--bare", "--tile")
        while True:
            tried = tried._replace(given=tried.given | {"--region": "5x6", "--for": "gm"})
            with capped(SECONDS):
                result = run(*tried.words, "-o", "-")
            lines = result.err.splitlines() * bool(result.code)
            assert result.code in (0, 2) and all(map(REFUSAL.fullmatch, lines)), (tried.words, result.err)
            fewer = tried.without(*re.findall(r"--[a-z-]+", " ".join(REFUSAL.fullmatch(one)["place"] for one in lines)))
            if fewer == tried:
                break
            tried = fewer
        assert result.code or Printed(result.out).says("Start Here")
