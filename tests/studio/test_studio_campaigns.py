"""A whole campaign in the studio, in a real browser."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import browsing
from browsing import IN_A_BROWSER, command, downloaded, drop, field, kept, press, settled, unfold, visit
from making import campaign
from reading import Printed
from serving import ROAD, free_port, started, words_of

pytestmark = [*IN_A_BROWSER, pytest.mark.long]

SMALL = 'sheet = "map"\nregion = "7x8"'


def begun(folder, *entries, head=""):
    return Path(campaign(*entries, head=head, name=folder / "campaign.toml", seed="small"))


def row(page, title):
    return page.get_by_role("group", name=title, exact=True)


def test_a_sheet_is_added_once_and_follows_the_party_and_the_session(page, folder):
    visit(page, "/sheet/time?preroll=yes&_for=gm")
    page.get_by_role("button", name="Add to pack").dblclick()
    expect(page.get_by_role("button", name="See it in the pack")).to_be_visible()
    page.get_by_role("link", name="Pack").click()
    page.go_back()
    press(page, "See it in the pack")
    assert [(one["sheet"], "seed" in one) for one in kept(page, folder)["entry"]] == [("time", False)]
    field(page, "GM’s").check()
    before = Printed(downloaded(page, "Download gm.pdf")[1])
    field(page, "Party").fill("Asha, Bran, Cyr, Dov")
    field(page, "Session").fill("2")
    row(page, "Time").get_by_label("Copies").select_option(label="One each (4)")
    assert kept(page, folder)["entry"][0]["copies"] == "party"
    after = Printed(downloaded(page, "Download gm.pdf")[1])
    assert after.says("Asha") and after.says("/time/2") and before.says("/time/1")


def test_another_tab_and_an_editor_are_merged_and_a_conflict_is_asked_about(page, folder):
    file = begun(folder, "locks", "swamp")
    visit(page, "/pack")
    page.route("**/api/campaign", lambda route: route.abort())  # so that it cannot notice in time
    other = page.context.new_page()
    visit(other, "/pack")
    row(other, "Swamp").get_by_label("Copies").select_option("3")
    expect(other.locator(".advice")).to_contain_text("3 copies")
    other.close()
    file.write_text(file.read_text() + "# Mine.\n")
    row(page, "Locks").get_by_label("For").select_option("gm")
    expect(row(page, "Swamp").get_by_label("Copies")).to_have_value("3")
    assert kept(page, folder)["entry"] == [{"sheet": "locks", "for": "gm"}, {"sheet": "swamp", "copies": 3}]
    file.write_text(file.read_text().replace("copies = 3", "copies = 4"))
    row(page, "Swamp").get_by_label("Copies").select_option("5")
    expect(page.get_by_role("dialog")).to_contain_text("Swamp: Copies54")
    press(page, "Keep the other")
    expect(row(page, "Swamp").get_by_label("Copies")).to_have_value("4")
    page.get_by_role("button", name="Undo").click()
    expect(row(page, "Locks").get_by_label("For")).to_have_value("both")
    assert "# Mine." in file.read_text() and "copies = 4" in file.read_text()


def test_the_journey_follows_a_rerolled_map_and_weather(page, folder, run):
    town = run.data("map", "--seed", "small", "--region", "7x8", "--for", "gm")["gazetteer"][0]["name"]
    begun(folder, SMALL, "weather", f'sheet = "journey"\nfrom = "{town}"')
    for sheet, key in (("map", "seed"), ("weather", "reroll")):
        visit(page, f"/sheet/{sheet}?_entry={sheet}")
        press(page, "Reroll")
        expect(page.locator(".rolls li")).to_have_count(2)
        assert any(key in one for one in kept(page, folder)["entry"])
    land, weather, _ = kept(page, folder)["entry"]
    visit(page, "/sheet/journey?_entry=journey")
    expect(command(page)).to_contain_text(f"--weather-seed small/again-{weather['reroll']}")
    expect(command(page)).to_contain_text(f"--seed {land['seed']}")


def test_a_bad_entry_is_mended_here_and_its_own_table_is_edited_in_place(page, folder):
    (folder / "loot.txt").write_text(ROAD, encoding="utf-8")
    begun(folder, 'sheet = "swamp"\ngear-boxes = 900\ncolour = "red"', 'sheet = "table"\nfiles = "loot.txt"')
    visit(page, "/pack")
    page.get_by_role("link", name="Change Table").click()
    page.get_by_label("paste here").fill("1. Rain\n2. Sun")
    expect(page.get_by_role("status")).to_contain_text("Kept as loot.txt")
    assert (folder / "loot.txt").read_text() == "1. Rain\n2. Sun"
    visit(page, "/pack")
    press(page, "Take that line out")
    page.get_by_role("link", name="Change Swamp").click()
    expect(field(page, "Gear boxes")).to_have_value("900")
    field(page, "Gear boxes").fill("6")
    press(page, "See it in the pack")
    expect(page.get_by_role("button", name="Download players.pdf")).to_be_enabled()


def test_a_cover_keeps_its_picture_while_it_is_off(page, folder):
    begun(folder, "swamp")
    Image.new("L", (900, 1200), 90).save(picture := io.BytesIO(), "png")
    visit(page, "/pack")
    unfold(page, "Cover and theme")
    row(page, "Cover picture").locator("input").set_input_files(
        {"name": "Art.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(field(page, "Cover")).to_be_checked()
    field(page, "Cover").uncheck()
    expect(row(page, "Cover picture")).to_contain_text("Choose a file")
    page.reload()
    unfold(page, "Cover and theme")
    field(page, "Cover").check()
    expect(row(page, "Cover picture")).to_contain_text("Art.png")
    assert kept(page, folder)["cover"] == "campaign-files/Art.png"


def test_write_prose_with_a_secret_and_publish_it(page, folder, run):
    file = begun(folder, "swamp")
    visit(page, "/pack")
    drop(page.locator(".pack"), ("One.md", b"# One\n\nFirst."), ("Two.md", b"# Two\n\nSecond."))
    expect(page.locator(".rows li")).to_have_count(3)
    press(page, "Write")
    area = page.get_by_label("campaign-files/Notes.md")
    area.fill("# The Ferry\n\nIt leaks. The ferryman is a ghost.")
    area.evaluate("area => area.setSelectionRange(23, 47)")
    press(page, "Secret")
    kept(page, folder)
    assert Printed(downloaded(page, "Download notes-gm.pdf")[1]).says("is a ghost")
    page.get_by_role("link", name="Pack").click()
    row(page, "Notes.md").get_by_label("For").select_option("both")
    kept(page, folder)
    field(page, "Booklet").check()
    zine = downloaded(page, "Download zine-players.pdf")[1]
    assert Printed(zine).says("It leaks") and not Printed(zine).says("ghost") and not Printed(zine).says("Second")
    assert zine == run.output("zine", file, seeded=False)
    field(page, "Public").check()
    page.get_by_role("radio", name="Print shop").check()
    expect(page.get_by_role("button", name=re.compile("Download public-(interior|cover)"))).to_have_count(2)


def test_the_atlas_shows_its_progress(page, folder, run):
    begun(folder, SMALL)
    page.goto("/atlas")
    field(page, "GM’s").check()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"\d"))
    assert downloaded(page, "Download atlas-gm.pdf")[1] == run.output(*words_of(command(page).text_content()))


def test_three_sessions_with_a_restart_between_each(browser, tmp_path, run):
    folder, port, faults = tmp_path / "game", free_port(), []
    folder.mkdir()
    with started(folder, port=port) as running:
        page = browsing.opened(browser, running, faults)
        page.goto("/")
        field(page, "Title").fill("Thursdays")
        field(page, "Party").fill("Asha, Bran")
        press(page, "Start a campaign")
        settled(page)
        home, site = (
            page.get_by_role("region", name=name).get_by_role("button").first
            for name in ("Settlements", "Secret sites")
        )
        old, secret = home.text_content(), site.text_content().partition(". ")[2]
        page.locator(".pins").get_by_role("button", name=old, exact=True).click()
        field(page, "Name").fill("Ourtown")
        field(page, "Name").press("Enter")
        expect(home).to_have_text("Ourtown")
        page.get_by_role("link", name="Pack").click()
        first = Printed(downloaded(page, "Download players.pdf")[1])
        assert first.says("Ourtown") and first.says("Asha") and not first.says(secret)
    # The same tab goes on, as a bookmark would, with no token.
    with started(folder, port=port):
        visit(page, "/")
        expect(page.get_by_role("heading", name="Your Pack")).to_be_visible()
        page.get_by_role("link", name="World").click()
        site.click()
        page.get_by_label("Found").check()
        assert kept(page, folder)["entry"][0]["reveal"] == [secret]
        page.get_by_role("link", name="Pack").click()
        press(page, "Next session")
        press(page, "Begin it")
        expect(page.get_by_text("Session 2 · 8 March 1297")).to_be_visible()
        second = Printed(downloaded(page, "Download players-changed.pdf")[1])
        assert second.says(secret) and len(second.pages) < len(first.pages) and not second.says("Places & People")
    with started(tmp_path, "--recent", port=port):
        visit(page, "/world")
        home.click()
        page.get_by_label("Plan a journey to").select_option(index=1)
        expect(command(page)).to_contain_text(f"--from {old}" if " " not in old else old)
        expect(field(page, "From").locator("option:checked")).to_have_text("Ourtown")
        press(page, "Add to pack")
        press(page, "See it in the pack")
        press(page, "Next session")
        press(page, "Begin it")
        expect(page.get_by_text("Session 3")).to_be_visible()
        field(page, "Loose sheets").check()
        third = downloaded(page, "Download players.pdf")[1]
        page.context.close()
    assert run("build", folder, "-o", "made").code == 0 and third == Path("made/players.pdf").read_bytes()
    assert not faults


def test_add_move_and_explore_by_clicking_the_map(page, folder):
    begun(folder, 'sheet = "map"\nregion = "7x8"\nsea = "none"')
    visit(page, "/world")
    chart = page.locator(".chart")
    size = chart.bounding_box()
    chart.click(position={"x": size["width"] * 0.07, "y": size["height"] * 0.06})
    page.get_by_label("Kind").select_option("tower")
    page.get_by_label("Name").fill("Rat Spire")
    press(page, "Add it here")
    expect(page.locator(".panel h2")).to_have_text("Rat Spire")
    press(page, "Move")
    chart.click(position={"x": size["width"] * 0.93, "y": size["height"] * 0.06})
    expect(page.locator(".panel")).to_contain_text(re.compile(r"in 0[78]0"))
    page.get_by_label("Explored").check()
    land = kept(page, folder)["entry"][0]
    assert [land[key] for key in ("add", "move", "explored")] == [
        ["tower:Rat Spire@0.5,0.5"],
        ["Rat Spire@6.5,0.5"],
        ["Rat Spire"],
    ]
    page.get_by_role("link", name="Open the dungeon").click()
    expect(page.locator(".page img")).to_have_attribute("alt", re.compile("Rat Spire, GM’s"))
