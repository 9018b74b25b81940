import json
from typing import NamedTuple

import pytest
from hypothesis import settings

from handbill.cli import main
from reading import Printed

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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

    def output(self, *args):
        result = self(*args, *([] if "--seed" in args else ["--seed", "test"]), "-o", "-")
        assert result.code == 0, result.err
        return result.out

    def pdf(self, *args):
        return Printed(self.output(*args))

    def data(self, *args):
        return json.loads(self.output(*args, "--format", "json"))

    def refusal(self, *args):
        result = self(*args)
        assert result.code == 2, result.err
        assert not result.out
        return result.err


@pytest.fixture
def run(capsysbinary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return Command(capsysbinary)
