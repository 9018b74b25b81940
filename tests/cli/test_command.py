"""The command line's contract."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import handbill
from handbill.sheets import catalog
from reading import Printed


def files(folder="."):
    return sorted(path.as_posix() for path in Path(folder).rglob("*") if path.is_file())


def test_with_no_output_each_edition_goes_to_output_and_nothing_is_overwritten(run):
    first = run("locks", "--seed", "winter")
    assert (first.code, first.out) == (0, b"")
    assert first.err.split() == [
        "Seed:",
        "winter",
        str(Path("output/locks-players.pdf")),
        str(Path("output/locks-gm.pdf")),
    ]
    kept = Path("output/locks-gm.pdf").read_bytes()
    Path("output/locks-players.pdf").unlink()
    run("locks", "--seed", "summer")
    assert files() == ["output/locks-gm-2.pdf", "output/locks-gm.pdf", "output/locks-players-2.pdf"]
    assert Path("output/locks-gm.pdf").read_bytes() == kept


def test_a_folder_takes_the_editions_asked_for(run):
    run("locks", "--for", "gm", "-o", "new/deep/")
    run("locks", "--for", "players", "--format", "json", "-o", "new")
    assert files() == ["new/deep/locks-gm.pdf", "new/locks-players.json"]


@pytest.mark.parametrize(
    ("name", "start"), [("a.pdf", b"%PDF"), ("a.SVG", b"<?xml"), ("a.png", b"\x89PNG"), ("a.json", b"{")]
)
def test_one_file_is_the_players_edition_in_the_format_of_its_suffix(run, name, start):
    assert run("swamp", "-o", name, *["--page", 1] * (name[2:].lower() in ("svg", "png"))).code == 0
    assert run("locks", "-o", name).code == 0
    assert files() == [name]
    assert Path(name).read_bytes().startswith(start)
    assert Path(name).read_bytes() == run.output("locks", "--for", "players", "--format", name[2:])


def test_pictures_come_a_page_to_a_file(run):
    run("locks", "--paper", "a5", "-o", "all.png", "--dpi", 100)
    run("locks", "--paper", "a5", "-o", "one.png", "--dpi", 100, "--page", 2)
    assert files() == ["all-p1.png", "all-p2.png", "one.png"]
    assert Path("one.png").read_bytes() == Path("all-p2.png").read_bytes() != Path("all-p1.png").read_bytes()
    assert Image.open(io.BytesIO(Path("one.png").read_bytes())).size == (583, 827)
    assert "--page N" in run.refusal("locks", "--paper", "a5", "--format", "svg", "-o", "-")
    assert "Choose from 1 to 2" in run.refusal("locks", "--paper", "a5", "-o", "x.svg", "--page", 3)


def test_a_new_seed_is_five_words_and_rolls_the_same_again(run):
    first = run("locks", "--for", "gm", "-o", "-")
    seed = re.search(r"Seed: ((?:[a-z]+-){4}[a-z]+)\n", first.err)[1]
    assert run.output("locks", "--for", "gm", "--seed", seed) == first.out
    assert run("locks", "--for", "gm", "-o", "-").out != first.out


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ("--paper A4", (595.28, 841.89)),
        ("--paper 170x240mm", (481.89, 680.31)),
        ("--paper 7.5x10in --landscape", (720, 540)),
        ("--paper 17,5×25cm", (496.06, 708.66)),
    ],
)
def test_papers(run, flags, size):
    assert run.pdf("locks", *flags.split()).pages[0].get_size() == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(("locale", "width"), [("en_GB.UTF-8", 595), ("de_DE", 595), ("fr_CA.UTF-8", 612), ("C", 612)])
def test_the_usual_paper_follows_the_locale(run, monkeypatch, locale, width):
    monkeypatch.setenv("LC_ALL", locale)
    assert int(run.pdf("locks").pages[0].get_width()) == width


@pytest.mark.parametrize(
    ("args", "remedy"),
    [
        (["lokcs"], "Did you mean 'locks'?"),
        (["locks", "--famly", "Elf"], "--family"),
        (["locks", "--family"], "See 'handbill"),
        (["locks", "--stiffness", "last"], "Did you mean 'lasts'?"),
        (["locks", "--prerolled", "many"], "whole number from 0 to 200"),
        (["locks", "--types", "Tin,Iron"], "Give exactly 6"),
        (["locks", "--paper", "lettre"], "Did you mean 'letter'?"),
        (["locks", "--paper", "0x0mm"], "Keep each side from 2 in"),
        (["locks", "--paper", "6x9"], "End it with mm or in"),
        (["locks", "--paper", "2x2in"], "Choose a larger paper"),
        (["locks", "--for", "everyone"], "Choose from: players, gm"),
        (["locks", "--seed", " "], "leave --seed out"),
        (["locks", "--revision", "2"], "from 1 to 1"),
        (["locks", "--title", "Bell\x07"], "U+0007"),
        (["locks", "--title", "x" * 201], "Shorten it to 200"),
        (["locks", "-o", "locks.docx"], "End it in .pdf"),
        (["locks", "-o", "locks.pdf", "--format", "png"], "drop --format"),
        (["locks", "--page", "1"], "Add --format png"),
        (["locks", "--format", "png", "--dpi", "2400"], "or less"),
        (["locks", "--seed", "two", "words"], "Put quotes round"),
        (["sampler", "--paper", "a44"], "Did you mean 'a4'?"),
    ],
)
def test_a_mistake_gets_one_line_with_its_remedy_and_writes_nothing(run, args, remedy):
    said = run.refusal(*args)
    assert remedy in said
    assert said.count("\n") == 1
    assert os.listdir() == []  # noqa: PTH208


def test_all_mistakes_are_heard_at_once(run):
    said = run.refusal(
        "locks", "--levels", "x", "--prerolled", "-1", "--paper", "big", "--for", "me", "--format", "doc"
    )
    assert sorted(re.findall(r"^Error: (--\w+)", said, re.M)) == [
        "--for",
        "--format",
        "--levels",
        "--paper",
        "--prerolled",
    ]


def test_a_folder_that_cannot_be_written_gets_a_remedy(run):
    Path("notes").write_text("mine")
    for target in ("notes/", "notes/deep/a.pdf", "x" * 300 + ".pdf"):
        said = run.refusal("locks", "-o", target)
        assert "with -o" in said
        assert said.count("\n") == 1
    assert files() == ["notes"]


def test_a_disk_that_fills_part_way_leaves_the_old_files_whole(run, monkeypatch):
    run("locks", "--paper", "a5", "-o", "a.svg")
    before = {name: Path(name).read_bytes() for name in files()}
    write, written = Path.write_bytes, []

    def filling(path, content):
        written.append(write(path, content[: 100 if written else None]))
        if len(written) > 1:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", filling)
    assert "Free some space" in run.refusal("locks", "--paper", "a5", "--title", "New", "-o", "a.svg")
    assert {name: Path(name).read_bytes() for name in files()} == before


def test_a_list_given_in_parts_adds_up(run):
    assert run.data("swamp", "--party", "Ada", "--party", "Bran,Cass") == run.data("swamp", "--party", "Ada,Bran,Cass")
    assert run.data("swamp", "--guides", "")["guides"] == []


def test_a_file_that_is_read_is_never_written_over(run):
    Path("mine.csv").write_text("Item,Price\nRope,1 gp\nLamp,2 gp\n")
    assert "is being read" in run.refusal("prices", "mine.csv", "-o", "./mine.csv")
    assert "may hold your edits" in run.refusal("tables", "swamp", "-o", "mine.csv")
    assert "--prices or --tables" in run.refusal("shop", "mine.csv")
    assert Path("mine.csv").read_text().startswith("Item,Price")


def test_open_shows_what_was_made(run, monkeypatch):
    opened = []
    monkeypatch.setattr("click.launch", opened.append)
    run("locks", "-o", "a.pdf", "--open")
    assert opened == [str(Path("a.pdf").resolve())]


def test_a_party_on_a_sheet_with_no_lines_for_it_is_a_warning(run):
    result = run("locks", "--party", "Ada,Bran")
    assert result.code == 0
    assert "--party changes nothing" in result.err


def test_list_help_and_version(run):
    listed = json.loads(run("list", "--json").out)
    assert {"desert", "locks", "map", "shop", "swamp", "time"} <= {sheet["name"] for sheet in listed}
    assert all(sheet.keys() == {"name", "summary", "editions"} for sheet in listed)
    for words in (run("list").out, run("--help").out, run().out):
        assert all(sheet["name"] in words.decode() for sheet in listed)
    assert run("--version").out.decode().split() == ["handbill", handbill.__version__]


def test_the_sampler_has_every_edition_of_every_sheet(run):
    assert run("sampler", "--paper", "a5", "-o", "all").code == 0
    assert files() == sorted(f"all/{s.name}-{edition}.pdf" for s in catalog.every_sheet() for edition in s.editions)
    assert int(Printed(Path("all/map-gm.pdf").read_bytes()).pages[0].get_width()) == 419


def test_help_loads_no_pdf_or_geometry_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "handbill", "--help"], capture_output=True, text=True
    )
    assert done.returncode == 0
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {
        "reportlab",
        "pypdfium2",
        "pikepdf",
        "svgwrite",
        "uharfbuzz",
        "numpy",
        "shapely",
        "PIL",
        "jinja2",
    }


def test_a_console_without_curly_quotes_still_gets_help():
    settings = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-m", "handbill", "locks", "--help"], capture_output=True, env=settings)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"--family" in done.stdout
