"""The real command in a process of its own, with odd folders, old consoles, closed pipes, full disks and Ctrl+C."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from making import campaign, numbered, opened

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's devices and /proc")

HANDBILL = [sys.executable, "-m", "handbill"]
NO_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
CONSOLES = [{"PYTHONIOENCODING": "cp1252"}, {"PYTHONIOENCODING": "ascii"}, NO_UTF8]
TO_STDOUT = [["locks", "-o", "-"], ["list"], ["schema"], ["--help"]]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def handbill(*args, env=None, before="", **streams):
    """`before` is a line for the shell to run first. Returns the status, the output and the messages."""
    command = ["sh", "-c", f'{before or ":"}; exec "$@"', "sh", *HANDBILL, *map(str, args)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    ended = subprocess.run(command, env=os.environ | (env or {}), timeout=120, **streams)
    said = (ended.stderr or b"").decode(errors="replace")
    assert "Traceback" not in said and "Exception" not in said, said
    return ended.returncode, ended.stdout, said


def everything(folder="."):
    return sorted(str(path) for path in Path(folder).rglob("*") if path.is_file())


@pytest.mark.parametrize("console", [{}, *CONSOLES])
def test_folders_and_files_in_any_script(console):
    here = Path("Spiele für 龍")
    campaign("text = 'Čtení.md'", "pdf = 'Þing.pdf'", name=here / "Кампания/été.toml")
    (here / "Кампания/Čtení.md").write_text("Wet.", encoding="utf-8")
    numbered(1, name=str(here / "Кампания/Þing.pdf"))
    code, _, said = handbill("build", "Кампания/été.toml", "-o", "Έξοδος", cwd=here, env=console)
    assert code == 0, said
    assert opened(here / "Έξοδος/gm.pdf").says("Čtení")


def test_words_and_names_of_files_are_read_as_utf8_where_the_locale_has_only_ascii():
    Path("Épées.csv").write_text("d2,Result\n1,Ada\n2,Bran\n")
    numbered(1, name="Þing.pdf")
    assert handbill("table", "Épées.csv", "--for", "gm", "--seed", "é", "-o", "é.pdf", env=NO_UTF8)[0] == 0
    assert opened("é.pdf").says("Épées") and opened("é.pdf").says("é")
    assert handbill("zine", "Þing.pdf", "-o", "ü.pdf", env=NO_UTF8)[0] == 0


def test_a_file_named_in_an_old_encoding(run):
    name = os.fsdecode("Épées.csv".encode("cp1252"))
    Path(name).write_text("d2,Result\n1,Ada\n2,Bran\n")
    assert run.pdf("table", name, "--for", "gm").says("Épées")


@pytest.mark.parametrize("console", CONSOLES)
def test_help_on_an_old_console(console):
    code, out, _ = handbill("--help", env=console)
    assert code == 0 and b"?" not in out
    # click takes ASCII for a locale that was never set, and writes UTF-8.
    assert "sheet’s options".encode("cp1252" if console == CONSOLES[0] else "utf-8") in out


def test_a_letter_that_the_console_lacks_is_still_named():
    code, _, said = handbill("locks", "--paper", "龍é", env=CONSOLES[1])
    assert code == 2 and r"there is no paper '\u9f8d\xe9'" in said


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("args", TO_STDOUT)
def test_a_closed_pipe_ends_it_quietly(args, closed_pipe):
    assert handbill(*args, stdout=closed_pipe) == (1, None, "")


def test_messages_that_nobody_reads_change_nothing(closed_pipe):
    code, out, _ = handbill("locks", "-o", "-", stderr=closed_pipe)
    assert code == 0 and out.startswith(b"%PDF") and out.endswith(b"%%EOF\n")
    assert handbill("locks", "--paper", "nil", stderr=closed_pipe)[0] == 2
    assert handbill("locks", "--count", "2", "--for", "gm", before="exec 2>&-")[0] == 0
    assert everything() == ["output/locks-gm-1.pdf", "output/locks-gm-2.pdf"]


def test_streams_that_were_never_open():
    code, _, said = handbill("locks", "-o", "-", before="exec >&-")
    assert code == 2 and "standard output: cannot write" in said
    code, _, said = handbill("table", "-", before="exec <&-")
    assert code == 2 and "standard input: it is empty" in said


@pytest.mark.parametrize("args", TO_STDOUT)
def test_standard_output_on_a_full_disk(args):
    code, _, said = handbill(*args, before="exec >/dev/full")
    assert code == 2 and said.count("\n") == 1
    assert said.startswith("Error: standard output: cannot write (No space left on device).")


def test_a_disk_that_fills_leaves_the_old_files_whole(tmp_path):
    campaign("locks")
    Path("output").mkdir()
    Path("output/players.pdf").write_text("old")
    Path("temporary").mkdir()  # where compiled layouts are cached
    # Python would leave its own compiled files cut short.
    env = {"TMPDIR": str(tmp_path / "temporary"), "PYTHONDONTWRITEBYTECODE": "1"}
    code, _, said = handbill("build", before="ulimit -f 2", env=env)
    assert code == 2 and "output/players.pdf: cannot write it (File too large). Free some space" in said
    assert everything("output") == ["output/players.pdf"] and Path("output/players.pdf").read_text() == "old"


@pytest.mark.parametrize(
    ("held", "told", "old"),
    [
        ("players.pdf", "Not written either: output/gm.pdf.", ["gm.pdf", "players.pdf"]),
        ("gm.pdf", "Written already: output/players.pdf.", ["gm.pdf"]),
    ],
)
def test_a_pdf_held_open_by_a_viewer_on_windows(run, monkeypatch, held, told, old):
    def replace(draft, place, replace=Path.replace):
        if place.name == held:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, place)

    campaign("locks")
    Path("output").mkdir()
    for name in ("players.pdf", "gm.pdf"):
        Path("output", name).write_text("old")
    monkeypatch.setattr(Path, "replace", replace)
    said = run.refusal("build")
    assert f"output/{held}: cannot write it (Access is denied). Close the file if a viewer has it open" in said
    assert told in said
    assert everything("output") == ["output/gm.pdf", "output/players.pdf"]
    assert sorted(path.name for path in Path("output").iterdir() if path.read_bytes() == b"old") == old


@pytest.mark.parametrize("output", ["taken/", "taken/inner/", "taken/locks.pdf"])
def test_an_output_folder_that_is_a_file(run, output):
    Path("taken").write_text("mine")
    assert "part of its folder’s name is a file" in run.refusal("locks", "-o", output)
    assert Path("taken").read_text() == "mine"


def test_an_output_folder_that_is_a_loop_of_links(run):
    Path("loop").symlink_to("loop")
    assert "loop/locks.pdf: cannot write it" in run.refusal("locks", "-o", "loop/locks.pdf")


def test_an_output_folder_that_is_read_only(run, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    Path("locked").mkdir(0o555)
    if os.access("locked", os.W_OK):  # root may write anywhere
        monkeypatch.setattr(Path, "write_bytes", refuse)
    said = run.refusal("locks", "-o", "locked")
    assert "locked/locks-players.pdf: cannot write it (Permission denied). Choose a folder that you can write" in said


def test_a_working_folder_that_was_deleted():
    gone = 'mkdir gone; cd gone; rmdir "$PWD"'
    for args in (["locks"], ["init"], ["build"]):
        code, _, said = handbill(*args, before=gone)
        assert code == 2 and "the folder that you are in has been deleted" in said, said


def _soon(true):
    deadline = time.monotonic() + 60
    while not true():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def _alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("how", ["Ctrl+C", "a worker is killed", "the command is killed"])
def test_many_variants_cut_short(how):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("one core has no workers")
    with subprocess.Popen(
        [*HANDBILL, "locks", "--count", "3000", "--for", "gm"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        workers = []
        try:
            _soon(lambda: list(Path("output").glob("*.pdf")))
            workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            if how == "Ctrl+C":
                os.killpg(process.pid, signal.SIGINT)
            else:
                os.kill(int(workers[0]) if "worker" in how else process.pid, signal.SIGKILL)
            said = process.communicate(timeout=60)[1]
            _soon(lambda: not any(map(_alive, workers)))
        finally:
            if process.poll() is None or any(map(_alive, workers)):
                os.killpg(process.pid, signal.SIGKILL)
    if how == "Ctrl+C":
        assert (process.returncode, said.strip()) == (130, "Stopped. Any files that were written are whole.")
    elif "worker" in how:
        assert process.returncode == 2 and said.count("\n") == 1 and "of 3000 were made" in said, said
    if "command" not in how:
        assert all(name.endswith(".pdf") and Path(name).read_bytes().endswith(b"%%EOF\n") for name in everything())
