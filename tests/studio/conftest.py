import random
import shutil

import pytest
from playwright.sync_api import sync_playwright

import browsing
from handbill.kit.dice.seeds import fresh_seed
from handbill.studio.workers import Worker
from serving import Page, started


@pytest.fixture(autouse=True)
def home_of_its_own(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for name in ("STATE_HOME", "DOCUMENTS_DIR", "DESKTOP_DIR"):
        monkeypatch.setenv(f"XDG_{name}", str(home / name.lower()))
    return home


@pytest.fixture(scope="session")
def workers():
    worker = Worker()
    yield worker, worker, worker
    worker.stop()


@pytest.fixture
def studio(workers, run):
    """Started with no campaign, in the empty folder that `run` works in."""
    return Page(workers)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield (browser := browsing.launched(playwright))
        browser.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for a module's tests, with its folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        with started(folder := tmp_path_factory.mktemp("studio")) as running:
            yield running, folder


@pytest.fixture
def folder(server):
    for path in server[1].iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return server[1]


@pytest.fixture
def page(browser, server, folder):
    page = browsing.opened(browser, server[0], faults := [])
    # The same seeds on every run, since a few small worlds have no trip or town to give.
    pick = random.Random("studio").choice
    page.route("**/api/seeds", lambda asked: asked.fulfill(json=[fresh_seed(pick) for _ in range(16)]))
    yield page
    page.context.close()
    assert not faults
