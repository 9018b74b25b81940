import gc
import json
import os
import signal
from collections import Counter
from typing import NamedTuple

import pytest
from hypothesis import settings

from handbill.cli import main
from reading import Printed

# As the command does in a process of its own. Collecting cycles so often would take a fifth of the suite's time.
gc.set_threshold(200_000)
# A job in the background ignores Ctrl+C, and so would the commands that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--accept", action="store_true", help="Keep today's pages as the references.")


def pytest_collection_modifyitems(config, items):
    """A sweep runs every third case, or as it says, and a long test not at all, unless HANDBILL_ALL is set."""
    seen, kept, left = Counter(), [], []
    for item in items:
        test = item.nodeid.partition("[")[0]
        sweep = item.get_closest_marker("sweep")
        spared = item.get_closest_marker("long") or (sweep and seen[test] % (*sweep.args, 3)[0])
        spared = spared and not os.environ.get("HANDBILL_ALL")
        (left if spared else kept).append(item)
        seen[test] += 1
    config.hook.pytest_deselected(items=left)
    items[:] = kept


class Result(NamedTuple):
    code: int
    out: bytes
    err: str


class Command:
    """The real command, run in an empty folder."""

    def __init__(self, capture):
        self._capture = capture

    def __call__(self, *args):
        with pytest.raises(SystemExit) as ended:
            main([str(arg) for arg in args])
        out, err = self._capture.readouterr()
        return Result(ended.value.code, out, err.decode())

    def output(self, *args, seeded=True):
        result = self(*args, *([] if "--seed" in args or not seeded else ["--seed", "test"]), "-o", "-")
        assert result.code == 0, result.err
        return result.out

    def pdf(self, *args, seeded=True):
        return Printed(self.output(*args, seeded=seeded))

    def data(self, *args):
        return json.loads(self.output(*args, "--format", "json"))

    def refusal(self, *args):
        result = self(*args)
        assert result.code == 2, result.err
        assert not result.out
        return result.err


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """Where bytecode is not kept, each command that a test starts would compile all that it imports."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(scope="session", autouse=True)
def cache_of_its_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("cache", "state"):
            patch.setenv(f"XDG_{name.upper()}_HOME", str(tmp_path_factory.mktemp(name)))
        yield


@pytest.fixture
def run(capsysbinary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return Command(capsysbinary)
