"""The formats that came after the first release's must open whole in every later one. These files are never remade."""

import shutil
from pathlib import Path

from handbill.studio import remembering
from making import opened

KEPT = Path(__file__).parent / "second"


def test_a_pack_with_prose_and_a_picture_reprints_and_gives_its_campaign_back(run):
    assert (
        run("reprint", KEPT / "gm.pdf", "-o", "again.pdf").code
        == run("init", "back", "--from", KEPT / "gm.pdf").code
        == 0
    )
    assert run("build", "back").code == 0
    for made in (opened("again.pdf"), opened("back/output/gm.pdf")):
        assert (
            all(map(made.says, ["It leaks", "is a ghost", "Oakby", "8 March 1297"])) and "/Image" in made.everything()
        )


def test_the_next_build_is_compared_with_a_kept_packs_pages(run):
    assert run("init", "back", "--from", KEPT / "gm.pdf").code == 0
    Path("back/output").mkdir()
    shutil.copy(KEPT / "gm.pdf", "back/output")
    assert "no last build" not in run("build", "back", "--for", "gm", "--changed").err


def test_an_atlas_reprints_the_same_world(run):
    kept, again = opened(KEPT / "atlas-gm.pdf"), run.pdf("reprint", KEPT / "atlas-gm.pdf", seeded=False)
    assert again.texts[0] == kept.texts[0] and again.says("Start Here")


def test_ejected_layouts_still_print(run):
    assert run.pdf("swamp", "--layouts", KEPT / "layouts").says("Mind the eels")


def test_the_studio_recalls_its_token_and_campaigns(tmp_path, monkeypatch):
    monkeypatch.setattr(remembering, "user_state_path", lambda *_, **__: KEPT)
    monkeypatch.chdir(KEPT.parent)
    assert (remembering.token(), remembering.recent()) == ("0123abcd", [Path("campaign.toml")])
