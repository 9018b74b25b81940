"""The studio in a real browser, as a user works it."""

import base64
import os
import shutil
import tomllib
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

_NAMES = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox", "firefox-esr")}
BROWSER = os.environ.get("HANDBILL_BROWSER", "chromium")
PROGRAM = next(filter(None, map(shutil.which, _NAMES[BROWSER])), None)
PATIENCE = 120_000  # milliseconds, which only a failure uses up
IN_A_BROWSER = [
    pytest.mark.xdist_group("browser"),
    pytest.mark.skipif(not PROGRAM and not os.environ.get("CI"), reason="the browser tests need Chromium on PATH"),
]
_CATCH = """() => {
    let blob;
    const address = URL.createObjectURL;
    URL.createObjectURL = (given) => address((blob = given));
    window.offered = new Promise((resolve) => (HTMLAnchorElement.prototype.click = function () {
        const reader = new FileReader();
        reader.onload = () => resolve([this.download, reader.result.split(",")[1]]);
        reader.readAsDataURL(blob);
    }));
}"""


def launched(playwright):
    assert PROGRAM, "CI must not skip the browser tests: install Chromium"
    expect.set_options(timeout=PATIENCE)
    channel = "moz-firefox" if BROWSER == "firefox" else None
    return getattr(playwright, BROWSER).launch(executable_path=PROGRAM, channel=channel)


def opened(browser, running, faults):
    """A tab that has been let in. `faults` takes any script that fails, or breaks the content security policy."""
    as_it_is = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")  # for Firefox
    context = browser.new_context(base_url=running.address, viewport={"width": 1360, "height": 700}, **as_it_is)
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page = context.new_page()
    page.goto(f"/api/seeds?token={running.token}")
    return page


def kept(page, folder):
    """The campaign's file, once all is in it."""
    expect(page.locator("#keeping")).to_contain_text("All is kept.")
    return tomllib.loads((folder / "campaign.toml").read_text(encoding="utf-8"))


def unfold(page, heading):
    page.locator("details:not([open]) > summary", has_text=heading).click()


def drop(target, *files):
    made = target.page.evaluate_handle(
        """files => {
        const dropped = new DataTransfer();
        for (const [name, bytes] of files) dropped.items.add(new File([Uint8Array.from(bytes)], name));
        return dropped;
    }""",
        [[name, list(content)] for name, content in files],
    )
    target.dispatch_event("drop", {"dataTransfer": made})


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
    if BROWSER == "firefox":  # its driver does not report them, so this takes what the page offers
        page.evaluate(_CATCH)
        press(page, name)
        file, content = page.evaluate("window.offered")
        return file, base64.b64decode(content)
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()


def in_the_address(page, key):
    return parse_qs(urlsplit(page.url).query).get(key, [None])[0]
