"""Nothing that a user may have edited is replaced unasked."""

import io
from pathlib import Path

import pikepdf
import pytest

from making import built, campaign, opened


def annotate(path):
    with pikepdf.open(io.BytesIO(Path(path).read_bytes())) as pdf:
        pdf.pages[0].Annots = [pikepdf.Dictionary(Subtype=pikepdf.Name.Text, Rect=[9, 9, 30, 30], Contents="Mine")]
        pdf.save(path)
    return Path(path).read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        ("prices", "-o", "mine.csv"),
        ("columns", "-o", "mine.md"),
        ("time", "-o", "mine.svg"),
        ("time", "-o", "mine.json"),
        ("tables", "desert", "-o", "mine.md"),
    ],
)
def test_a_file_is_replaced_only_while_it_is_as_handbill_wrote_it(run, command):
    assert run(*command).code == 0 and run(*command).code == 0
    (file := Path(command[-1])).write_bytes(edited := file.read_bytes() + b"Lute,35 gp\n")
    assert "may hold your edits" in run.refusal(*command) and file.read_bytes() == edited
    assert run(*command, "--force").code == 0 and b"Lute,35" not in file.read_bytes()


def test_a_list_that_handbill_never_wrote(run):
    Path("mine.csv").write_text("Item,Price\nLute,35 gp\n")
    assert "--force" in run.refusal("prices", "-o", "mine.csv")
    assert Path("mine.csv").read_text() == "Item,Price\nLute,35 gp\n"


def test_a_pdf_that_was_written_on(run):
    assert run("time", "-o", "time.pdf").code == 0 and run("locks", "-o", "time.pdf").code == 0
    edited = annotate("time.pdf")
    assert "may hold your edits" in run.refusal("time", "-o", "time.pdf") and Path("time.pdf").read_bytes() == edited


def test_a_pack_that_was_written_on_is_left_beside_the_new_one(run):
    campaign("time", "locks", name="salt.toml")
    built(run, "salt.toml")
    edited = annotate("output/gm.pdf")
    assert "--force replaces" in run("build", "salt.toml").err
    assert Path("output/gm.pdf").read_bytes() == edited and Path("output/salt-gm.pdf").exists()
    assert built(run, "salt.toml", "--force")[1].content != edited


@pytest.mark.parametrize("remembered", [True, False])
def test_two_campaigns_in_one_folder_keep_their_own_packs(run, monkeypatch, tmp_path, remembered):
    campaign("locks", name="salt.toml", seed="salt")
    campaign("locks", name="moor.toml", seed="moor")
    for turn in range(2):
        for name in ("salt", "moor"):
            if not remembered:  # as on another computer
                monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / f"{name}{turn}"))
            assert run("build", f"{name}.toml", "--session", turn + 1).code == 0
    assert sorted(path.stem for path in Path("output").iterdir()) == ["gm", "moor-gm", "moor-players", "players"]
    assert opened("output/gm.pdf").says("salt") and opened("output/moor-gm.pdf").says("moor")


def test_a_campaign_replaces_its_own_packs_whatever_changed(run):
    campaign("locks", seed="salt")
    built(run)
    campaign("locks", seed="moor", head='title = "Moor"')
    assert built(run)[1].says("moor") and len(list(Path("output").iterdir())) == 2


def test_each_file_has_an_id_of_its_own_and_no_made_up_date(run):
    campaign("time", "locks")
    ids = set()
    for content in (*(pack.content for pack in built(run)), run("zine", "-o", "-").out, run.output("time")):
        with pikepdf.open(io.BytesIO(content)) as pdf:
            ids.add(bytes(pdf.trailer.ID[0]))
            assert not {"/CreationDate", "/ModDate"} & set(pdf.docinfo.keys())
    assert len(ids) == 4
