"""The studio in real Chromium: one browser and one server for the lot."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from handbill.sheets import catalog
from reading import Printed
from serving import ROAD, started, words_of

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE = 90_000  # milliseconds, which only a failure uses up

pytestmark = [
    pytest.mark.xdist_group("browser"),
    pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="the browser tests need Chromium on PATH"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("studio")


@pytest.fixture(scope="module")
def tab(folder):
    assert CHROMIUM, "CI must not skip the browser tests: install Chromium"
    expect.set_options(timeout=PATIENCE)
    with started(folder, "campaign.toml") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        context = browser.new_context(base_url=address, reduced_motion="reduce")
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE)
        tab, faults = context.new_page(), []
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        yield tab, faults
        browser.close()


@pytest.fixture
def page(tab, folder):
    """No script may fail, and nothing may break the content security policy."""
    page, faults = tab
    (folder / "campaign.toml").unlink(missing_ok=True)
    faults.clear()
    page.set_viewport_size({"width": 1360, "height": 600})
    yield page
    page.goto("/api/seeds")  # at the same origin, but with no script that could fill the storage again
    page.evaluate("sessionStorage.clear()")
    assert not faults


def settled(page):
    expect(page.get_by_role("region", name="Preview")).to_have_attribute("aria-busy", "false")


def visit(page, address):
    page.goto(address)
    settled(page)


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def command(page):
    return page.locator(".command code")


def downloaded(page, name="Download"):
    settled(page)
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()


def in_the_address(page, key):
    return parse_qs(urlsplit(page.url).query).get(key, [None])[0]


def test_pick_edit_and_download_what_the_copied_command_makes(page, run):
    page.goto("/")
    expect(page.locator("a.card")).to_have_count(len(catalog.names()))
    page.get_by_label("Find").fill("lock pick")
    card = page.get_by_role("region", name="In the dungeon").get_by_role("link")
    expect(card.locator("img")).to_be_visible()
    card.click()
    settled(page)

    title = "<img src=x> $(date) & 'Ω'"
    field(page, "Title").fill(title)
    field(page, "Paper").select_option("a4")
    field(page, "GM’s").check()
    expect(page.locator(".page img")).to_have_attribute("alt", re.compile(re.escape(f"{title}, GM’s edition")))
    name, content = downloaded(page)
    press(page, "Copy the command")
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert run(*words_of(page.evaluate("navigator.clipboard.readText()"))).code == 0
    assert (name, content) == ("locks-gm.pdf", Path(name).read_bytes())
    assert Printed(content).says(title)

    press(page, "Add to pack")
    page.get_by_role("link", name="See the pack").click()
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
    field(page, "Title").fill("Old")
    page.wait_for_function("() => Boolean(window.release)", polling=100)
    field(page, "Title").fill("New")
    page.wait_for_function("() => window.decoded === 1", polling=100)
    page.evaluate("release()")
    page.wait_for_function("() => window.decoded === 2", polling=100)
    assert page.locator(".page img").get_attribute("alt").startswith("New,")
    assert "--title New" in command(page).text_content()


def test_paste_or_drop_a_table_and_see_its_warnings_beside_their_lines(page, run):
    visit(page, "/sheet/table")
    page.get_by_label("paste here").fill(ROAD)
    note = page.get_by_role("button", name="Lines 5 and 6")
    expect(note).to_contain_text("no row has 5")
    assert abs(note.bounding_box()["y"] - page.locator(".bands div").first.bounding_box()["y"]) < 2
    expect(field(page, "Example")).not_to_be_checked()
    page.reload()
    expect(page.get_by_label("paste here")).to_have_value(ROAD)

    dropped = page.evaluate_handle("""() => {
        const dropped = new DataTransfer();
        dropped.items.add(new File(['1,Caf', Uint8Array.of(233), '\\r\\n2,Inn'], 'Stops.csv'));
        return dropped;
    }""")
    page.locator(".file-boxes").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.get_by_label("paste here").last).to_have_value("1,Café\n2,Inn")
    expect(command(page)).to_contain_text("Stops.csv")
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


def test_build_a_pack_on_an_opened_campaign_and_save_it(page, folder, run):
    campaign = folder / "campaign.toml"
    campaign.write_text('format = 1\nseed = "brine"  # hush\nparty = ["Ada"]\n\n# Cellar\n[[entry]]\nsheet = "locks"\n')
    visit(page, "/sheet/time")
    expect(field(page, "Party")).to_have_value("Ada")
    press(page, "Add to pack")
    visit(page, "/sheet/table")
    page.get_by_label("paste here").fill(ROAD)
    expect(command(page)).to_contain_text("My table.txt")
    press(page, "Add to pack")

    page.get_by_role("link", name="Your pack").click()
    press(page, "Change Locks")
    field(page, "Family").fill("Goblin")
    expect(command(page)).to_contain_text("--family Goblin --seed brine")
    press(page, "Update the pack")
    press(page, "Move Time up")
    page.get_by_role("group", name="Time").get_by_label("Copies").fill("2")
    expect(page.locator(".advice")).to_contain_text(re.compile(r"1-2\s+Dungeon Time \(2 copies\)"))
    got = [downloaded(page, "Download players.pdf")]
    field(page, "GM’s").check()
    got.append(downloaded(page, "Download gm.pdf"))
    field(page, "Booklet").check()
    got.append(downloaded(page, "Download zine.pdf"))
    press(page, "Save as campaign.toml")
    expect(page.get_by_text("All is saved.")).to_be_visible()

    assert '# Cellar\n[[entry]]\nsheet = "locks"\nfamily = "Goblin"\n' in campaign.read_text()
    assert "# hush" in campaign.read_text()
    assert run("build", campaign, "-o", ".").code == run("zine", campaign, "--for", "gm", "-o", "./").code == 0
    assert got == [(name, Path(name).read_bytes()) for name in ("players.pdf", "gm.pdf", "zine-gm.pdf")]
