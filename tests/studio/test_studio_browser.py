"""One sheet in the studio, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import IN_A_BROWSER, command, downloaded, drop, field, in_the_address, press, settled, unfold, visit
from handbill.sheets import catalog
from reading import Printed
from serving import ROAD, words_of

pytestmark = IN_A_BROWSER


def test_pick_edit_and_download_what_the_copied_command_makes(page, run):
    page.goto("/sheets")
    expect(page.locator("a.card")).to_have_count(len(catalog.names()))
    page.get_by_label("Find").fill("lockpicking")
    card = page.get_by_role("region", name="In the dungeon").get_by_role("link")
    expect(card.locator("img")).to_be_visible()
    card.click()
    settled(page)

    title = "<img src=x> $(date) & 'Ω'"
    unfold(page, "More choices")
    field(page, "Title").fill(title)
    field(page, "Paper").select_option("a4")
    field(page, "GM’s").check()
    expect(page.locator(".page img")).to_have_attribute("alt", re.compile(re.escape(f"{title}, GM’s edition")))
    name, content = downloaded(page)
    assert run(*words_of(command(page).text_content())).code == 0
    assert (name, content) == ("locks-gm.pdf", Path(name).read_bytes())
    assert Printed(content).says(title)

    press(page, "Add to pack")
    press(page, "See it in the pack")
    expect(page.locator(".rows h3")).to_contain_text(title)
    expect(page.locator(".rows img, .advice img")).to_have_count(0)


def test_reroll_and_go_back_by_history_and_reload(page):
    visit(page, "/sheet/locks?seed=first&family=Goblin")
    page.get_by_role("button", name="Reroll").focus()
    page.keyboard.press("Enter")
    expect(command(page)).not_to_contain_text("--seed first")
    second = in_the_address(page, "seed")
    press(page, "Go back to first")
    expect(command(page)).to_contain_text("--seed first")
    page.go_back()
    expect(field(page, "Seed")).to_have_value(second)
    page.reload()
    expect(command(page)).to_contain_text(f"--family Goblin --seed {second}")
    expect(page.locator(".rolls li")).to_have_count(2)


def test_a_mistake_is_beside_its_field_and_the_last_good_page_stays_at_tablet_width(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    visit(page, "/sheet/time?seed=a")
    good = page.locator(".page img").get_attribute("src")
    unfold(page, "More choices")
    field(page, "Hours").fill("900")
    expect(field(page, "Hours")).to_have_accessible_description(re.compile("‘900’ will not do"))
    expect(field(page, "Hours")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".page img")).to_have_attribute("src", good)
    expect(page.get_by_role("button", name="Download")).to_be_disabled()
    field(page, "Hours").fill("4")
    expect(command(page)).to_contain_text("--hours 4")
    expect(page.locator(".mistake")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    unlabelled = "all => all.filter(one => !one.hidden && !one.labels.length && !one.ariaLabel).length"
    assert page.locator("input, select, textarea").evaluate_all(unlabelled) == 0


def test_a_slow_old_reply_never_replaces_a_newer_one(page):
    # The old reply is held back whole, and is deaf to being called off.
    visit(page, "/sheet/locks?seed=a")
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (path, settings) => {
          if (!settings.body?.includes('"Old"')) return real(path, settings);
          const preview = await (await real(path, {...settings, signal: null})).json();
          await new Promise((resolve) => (window.release = resolve));
          return {ok: true, json: async () => preview};
        };
        const decode = HTMLImageElement.prototype.decode;
        HTMLImageElement.prototype.decode = function () {
          return decode.call(this).then(() => setTimeout(() => (window.decoded = (window.decoded ?? 0) + 1)));
        };
    }""")
    unfold(page, "More choices")
    field(page, "Title").fill("Old")
    page.wait_for_function("() => Boolean(window.release)", polling=100)
    field(page, "Title").fill("New")
    page.wait_for_function("() => window.decoded === 1", polling=100)
    page.evaluate("release()")
    page.wait_for_function("() => window.decoded === 2", polling=100)
    assert page.locator(".page img").get_attribute("alt").startswith("New,")
    assert "--title New" in command(page).text_content()


def test_paste_or_drop_a_table_and_see_warnings_on_its_lines(page, run):
    visit(page, "/sheet/table")
    page.get_by_label("paste here").fill(ROAD)
    note = page.get_by_role("button", name="Lines 5 and 6")
    expect(note).to_contain_text("no row has 5")
    assert page.get_by_label("paste here").bounding_box()["width"] > 400
    expect(field(page, "Example")).not_to_be_checked()
    page.reload()
    expect(page.get_by_label("paste here")).to_have_value(ROAD)

    drop(page.locator(".file-boxes"), ("Stops.csv", b"1,Caf\xe9\r\n2,Inn"))
    expect(page.get_by_label("paste here").last).to_have_value("1,Café\n2,Inn")
    expect(command(page)).to_contain_text("Stops.csv")
    unfold(page, "As a command")
    for needed in ("My table.txt", "Stops.csv"):
        Path(needed).write_bytes(downloaded(page, needed)[1])
    name, content = downloaded(page)
    assert run(*words_of(command(page).text_content())).code == 0
    assert content == Path(name).read_bytes()


def test_pick_a_map_from_a_grid_and_reroll_one_step(page):
    visit(page, "/sheet/map?seed=a&region=4x4")
    press(page, "Choose from eight")
    choices = page.get_by_role("dialog").locator(".card")
    expect(choices).to_have_count(8)
    expect(choices.first.locator("img")).to_be_visible()
    seed = choices.first.text_content()
    choices.first.click()
    press(page, "Roll the forests again")
    press(page, "Roll the forests again")
    expect(command(page)).to_contain_text(f"--reroll forests=2 --seed {seed}")
    press(page, "Go back to the forests before")
    assert in_the_address(page, "reroll") == "forests=1"


@pytest.mark.parametrize(("typed", "found"), [("lockpicking", "Locks"), ("hex", "Map"), ("time tracking", "Time")])
def test_search(page, typed, found):
    page.goto("/sheets")
    page.get_by_label("Find").fill(typed)
    expect(page.get_by_role("heading", name=found, exact=True)).to_be_visible()
    assert page.locator("a.card:visible").count() < 5


def test_words_in_a_number_get_a_note_and_stay(page):
    visit(page, "/sheet/swamp")
    for typed in ("four", "1d4"):
        field(page, "Gear boxes").fill(typed)
        expect(field(page, "Gear boxes")).to_have_accessible_description(re.compile(f"‘{typed}’ will not do"))
        expect(field(page, "Gear boxes")).to_have_value(typed)


def test_an_earlier_roll_comes_back_with_the_choices_of_now_and_paper_is_remembered(page):
    visit(page, "/sheet/swamp?seed=first&_for=gm")
    press(page, "Reroll")
    expect(page.locator(".rolls li")).to_have_count(2)
    field(page, "Players’").check()
    field(page, "Party").fill("Ada")
    field(page, "Paper").select_option("a4")
    press(page, "Go back to first")
    expect(command(page)).to_contain_text(re.compile("--party Ada --seed first --paper a4 --for players"))
    visit(page, "/sheet/locks")
    expect(command(page)).to_contain_text("--paper a4")
    expect(page.get_by_text("changes only the GM’s copy")).to_be_visible()


@pytest.mark.parametrize(("sheet", "key"), [("map", "rename"), ("journey", "from")])
def test_other_land_leaves_the_old_names_behind(page, run, sheet, key):
    town = run.data("map", "--seed", "a", "--region", "6x6", "--for", "gm")["gazetteer"][0]["name"]
    visit(page, f"/sheet/{sheet}?seed=a&region=6x6&{key}={town}{'=Home' * (key == 'rename')}")
    press(page, "Choose from eight")
    expect(page.get_by_role("dialog").locator(".card img").first).to_be_visible()
    press(page, "Close")
    page.locator(".reroll").click()
    expect(command(page)).not_to_contain_text(town)
    expect(page.locator(".mistake")).to_have_count(0)
    press(page, "Go back to a")
    expect(command(page)).to_contain_text(town)


def test_a_corrected_file_replaces_the_old_and_none_is_ignored_in_silence(page):
    visit(page, "/sheet/cards")
    boxes = page.locator(".yours .file-boxes")
    drop(boxes, ("Deck.csv", b"Name,Text\nRat,Bites"))
    drop(boxes, ("Deck (1).csv", b"Name,Text\nRat,Gnaws"), ("Blank.csv", b""))
    expect(page.get_by_label("Files: paste here")).to_have_value("Name,Text\nRat,Gnaws")
    expect(page.get_by_role("status")).to_contain_text("nothing in Blank.csv")
    visit(page, "/sheet/prices")
    drop(page.locator(".yours .file-boxes"), ("a.csv", b"Item,Price\nRope,1 gp"), ("b.csv", b"Item,Price\nOil,2 gp"))
    expect(page.get_by_role("status")).to_contain_text("only a.csv is used")
    field(page, "GM’s").check()
    expect(command(page)).to_contain_text("--for gm")


def test_on_a_phone_nothing_scrolls_sideways_or_covers_a_field(page, folder, run):
    assert run("init", folder, "--seed", "a").code == 0
    page.set_viewport_size({"width": 360, "height": 740})
    for address in ("/campaigns", "/sheets", "/world", "/pack", "/sheet/table", "/sheet/swamp"):
        page.goto(address)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        settled(page) if address not in ("/campaigns", "/sheets") else None
        assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), address
    small = page.locator(".page img").bounding_box()["width"]
    press(page, "Look closer")
    assert page.get_by_role("dialog").locator("img").bounding_box()["width"] > 2 * small
    press(page, "Close")
    field(page, "Paper").select_option("own size")
    field(page, "Size of the paper").fill("napkin")
    expect(page.locator(".trouble .mistake")).to_be_visible()
    box = field(page, "Size of the paper").bounding_box()
    assert page.locator(".trouble").bounding_box()["y"] >= box["y"] + box["height"]
