"""Many jobs at once, on all the cores."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.kit.options import Number

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Job = TypeVar("Job")
Done = TypeVar("Done")


def variants(seed: str, count: str) -> list[tuple[str, str]]:
    """Each variant's mark for its files' names, and its seed. Asking for more changes none of the first."""
    mistakes = Mistakes()
    with mistakes.at("--count"):
        last = Number("", 1, 9999).read(count)
    mistakes.stop_if_any()
    return [(f"-{number:0{len(str(last))}}", f"{seed}-{number}") for number in range(1, last + 1)]


def _serve(work: Callable[[Job], Done], line: "Connection", parents_ends: Sequence["Connection"]) -> None:
    """A worker leaves Ctrl+C to its parent, and ends when its line closes, even if that is because of a kill."""
    import signal
    import traceback

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for end in parents_ends:
        end.close()
    with suppress(EOFError, OSError):
        while True:
            job = line.recv()
            try:
                answer: object = work(job)
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = error
            line.send(answer)


def _answers(lines: Sequence["Connection"], jobs: Sequence[Job]) -> Iterator[Any]:
    from multiprocessing.connection import wait

    waiting, busy, ready = deque(enumerate(jobs)), dict[Any, int](), {}

    def give(line: Any) -> None:
        if waiting:
            busy[line], job = waiting.popleft()
            line.send(job)

    for line in lines:
        give(line)
    for due in range(len(jobs)):
        try:
            while due not in ready:
                for line in cast("list[Connection]", wait(list(busy))):
                    ready[busy.pop(line)] = line.recv()
                    give(line)
        except (EOFError, OSError):
            what = f"a worker process was killed, perhaps for want of memory, when {due} of {len(jobs)} were made."
            raise HandbillError(Mistake("", f"{what} Close other programs, and try again.")) from None
        if isinstance(answer := ready.pop(due), Exception):
            raise answer
        yield answer


def _in_order(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
    """Each worker has a line of its own. The library's pools share one, and hang if a worker dies while sending."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if min(cores, len(jobs)) < 2:
        yield from map(work, jobs)
        return
    import threading
    from multiprocessing import get_context

    # A fork starts with all that is loaded already, but is safe only on Linux, and with no other threads.
    start: Any = get_context("fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn")
    lines, workers = [], []
    try:
        for _ in range(min(cores, len(jobs), 60)):
            ours, theirs = start.Pipe()
            lines.append(ours)
            with theirs:
                worker = start.Process(target=_serve, args=(work, theirs, lines), daemon=True)
                worker.start()
            workers.append(worker)
        yield from _answers(lines, jobs)
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
        for line in lines:
            line.close()


def on_all_cores(work: Callable[[Job], Done], jobs: Sequence[Job], label: str) -> Iterator[Done]:
    """The results in order, behind a progress bar if there is a terminal to show it."""
    bar = click.progressbar(
        length=len(jobs), label=label, file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
    )
    with bar:
        for done in _in_order(work, jobs):
            bar.update(1)
            yield done
