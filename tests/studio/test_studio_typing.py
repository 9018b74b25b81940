"""What is typed is kept, whatever else is going on."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from browsing import IN_A_BROWSER, drop, field, kept, press, settled, visit
from making import campaign
from serving import ROAD

pytestmark = [*IN_A_BROWSER, pytest.mark.long]

SMALL = 'sheet = "map"\nregion = "7x8"'
_HOLD = """() => {
    const real = fetch;
    window.release = null;
    window.fetch = async (path, settings) => {
        if (!path.endsWith("campaign/change")) return real(path, settings);
        window.fetch = real;
        const reply = await real(path, settings);
        await new Promise((resolve) => (window.release = resolve));
        return reply;
    };
}"""


def begun(folder, *entries):
    campaign(*entries, name=folder / "campaign.toml", seed="small")


def during(page, change, meanwhile):
    """Holds back the reply to a change."""
    page.evaluate(_HOLD)
    change()
    page.wait_for_function("() => Boolean(window.release)", polling=100)
    meanwhile()
    page.evaluate("release()")


def writing(page, folder):
    begun(folder, 'text = "notes.md"')
    (notes := folder / "notes.md").write_text("# Ferry\n\nIt leaks.\n\nA")
    visit(page, "/pack")
    page.get_by_role("link", name="Change").click()
    (area := page.locator(".prose")).press("Control+End")
    return notes, area


def test_a_note_outlasts_the_redrawing_of_the_map_and_is_kept_without_leaving_its_box(page, folder):
    begun(folder, SMALL)
    visit(page, "/world")
    page.get_by_role("region", name="Settlements").get_by_role("button").first.click()
    field(page, "Name").fill("Ourtown")
    note = page.get_by_label("Your own note")
    during(page, note.click, lambda: page.keyboard.type("A ghoul"))
    expect(page.get_by_role("heading", name="Ourtown")).to_be_visible()
    page.keyboard.type(" is mayor")
    assert kept(page, folder)["entry"][0]["note"][0].endswith("=A ghoul is mayor")


def test_words_typed_during_a_merge_are_kept_with_both_sides(page, folder):
    notes, area = writing(page, folder)

    def in_two_places():
        page.keyboard.type(" ghost")
        notes.write_text(notes.read_text().replace("Ferry", "The Old Ferry"))

    during(page, in_two_places, lambda: page.keyboard.type(" rows"))
    expect(area).to_have_value("# The Old Ferry\n\nIt leaks.\n\nA ghost rows")
    page.keyboard.type(" it.")
    kept(page, folder)
    assert notes.read_text() == "# The Old Ferry\n\nIt leaks.\n\nA ghost rows it."


def test_words_typed_while_the_studio_is_closed_are_kept_when_it_is_back(page, folder):
    notes, _ = writing(page, folder)
    page.route("**/campaign/change", lambda route: route.abort())
    page.keyboard.type(" ghost")
    expect(page.get_by_role("status")).to_contain_text("has been closed")
    page.unroute("**/campaign/change")
    kept(page, folder)
    assert notes.read_text().endswith("A ghost")


def test_a_picture_dropped_on_prose_goes_into_it(page, folder):
    _, area = writing(page, folder)
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    drop(area, ("Boat.png", picture.getvalue()))
    expect(area).to_have_value("# Ferry\n\nIt leaks.\n\nA\n![](<campaign-files/Boat.png>)\n")


def test_typing_while_a_sheet_is_added_or_kept_is_not_lost(page, folder):
    visit(page, "/sheet/table")
    box, more = page.get_by_label("paste here"), f"{ROAD}5\tA yak\n"
    box.fill(ROAD)
    settled(page)
    during(page, lambda: press(page, "Add to pack"), lambda: box.fill(more))
    expect(page.get_by_role("button", name="See it in the pack")).to_be_visible()
    file = folder / kept(page, folder)["entry"][0]["files"][0]
    assert file.read_text(encoding="utf-8") == box.input_value() == more
    during(page, lambda: box.fill(ROAD), lambda: (box.fill(more), box.blur()))
    kept(page, folder)
    assert file.read_text(encoding="utf-8") == more


def test_a_props_words_keep_their_paragraphs(page, folder):
    begun(folder, 'sheet = "prop"')
    visit(page, "/sheet/prop?_entry=prop")
    field(page, "Words").fill("Come.\n\nAlone.")
    kept(page, folder)
    page.reload()
    expect(field(page, "Words")).to_have_value("Come.\n\nAlone.")


def test_put_it_back_never_undoes_a_later_change(page, folder):
    begun(folder, "swamp", "locks")
    visit(page, "/pack")
    press(page, "Remove Locks")
    expect(page.locator(".rows li")).to_have_count(1)
    field(page, "Title").fill("Later")
    press(page, "Put it back")
    expect(page.get_by_role("status")).to_contain_text("changes since")
    assert kept(page, folder)["title"] == "Later"


def test_a_booklets_advice_names_no_command(page, folder):
    begun(folder, "swamp")
    visit(page, "/pack")
    field(page, "Booklet").check()
    expect(page.locator(".advice")).to_contain_text("Try one sheet first")
