"""The press runs in processes of its own. Each does one job at a time, and a job that runs away can be stopped."""

import importlib
import multiprocessing
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar, cast

from handbill import process_settings
from handbill.errors import HandbillError, Mistake
from handbill.inputs import user_files
from handbill.kit.cores import sharing

Done = TypeVar("Done")

MOST_SECONDS = 120.0
_WORTH_FINISHING = 3.0  # seconds: an unwanted job is left this long, since a new process takes time to warm
_ALWAYS_NEEDED = ("layout.rendering", "export.pdf.writing", "export.png", "export.svg", "studio.sheet_jobs")


class Unwanted(Exception):
    """Whoever asked for the job has gone."""


class _Progress(NamedTuple):
    label: str
    done: int
    of: int


def _in_turn(line: Connection, work: Callable[[Any], Any], jobs: Sequence[Any], label: str) -> Iterator[Any]:
    for done, job in enumerate(jobs):
        line.send(_Progress(label, done, len(jobs)))
        yield work(job)


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    process_settings.apply()
    for module in _ALWAYS_NEEDED:  # while the browser is starting
        importlib.import_module(f"handbill.{module}")
    try:
        while True:
            job, args = line.recv()
            try:
                with user_files.using(user_files.UserFiles(closed=True)), sharing(partial(_in_turn, line)):
                    outcome = job(*args)
            except HandbillError as error:
                outcome = HandbillError(*error.mistakes)
            except Exception:
                outcome = RuntimeError(traceback.format_exc())
            line.send(outcome)
    except (EOFError, OSError):
        return  # the studio has closed


class Worker:
    def __init__(self, most_seconds: float = MOST_SECONDS) -> None:
        self.most_seconds = most_seconds
        self.progress: object = None  # a label, and how many of how many
        self._turn = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    def start(self) -> Connection:
        if not self._running:
            context = multiprocessing.get_context("spawn")  # a fork is not safe among threads
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]

    def stop(self) -> None:
        running, self._running, self.progress = self._running, None, None
        if running:
            process, line = running
            process.kill()
            process.join()
            line.close()

    def _outcome(self, line: Connection, unwanted: Callable[[], bool]) -> object:
        """Its time starts again whenever it gets on."""
        began = moved = time.monotonic()
        while True:
            if line.poll(0.2):
                outcome = line.recv()
                self.progress, moved = outcome if isinstance(outcome, _Progress) else None, time.monotonic()
                if not self.progress:
                    return outcome
            if time.monotonic() - began > _WORTH_FINISHING and unwanted():
                raise Unwanted
            if time.monotonic() - moved > self.most_seconds:
                what = f"this takes over {self.most_seconds:g} seconds. Ask for less, or use the command line."
                raise HandbillError(Mistake("", what))

    def do(self, job: Callable[..., Done], *args: Any, unwanted: Callable[[], bool] = lambda: False) -> Done:
        with self._turn:
            if unwanted():
                raise Unwanted
            try:
                line = self.start()
                line.send((job, args))
                outcome = self._outcome(line, unwanted)
            except (Unwanted, HandbillError):
                self.stop()
                raise
            except (EOFError, OSError):
                self.stop()
                raise HandbillError(Mistake("", "the press stopped short. Try again, or ask for less.")) from None
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Done, outcome)
