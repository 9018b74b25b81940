"""Jobs that may be shared out. They are done in turn unless a front end has said how to share them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")
Sharer = Callable[[Callable[[Any], Any], Sequence[Any], str], Iterable[Any]]

_sharer: ContextVar[Sharer] = ContextVar("sharer", default=lambda work, jobs, label: map(work, jobs))


@contextmanager
def sharing(sharer: Sharer) -> Iterator[None]:
    token = _sharer.set(sharer)
    try:
        yield
    finally:
        _sharer.reset(token)


def shared_out(work: Callable[[Job], Done], jobs: Sequence[Job], label: str) -> list[Done]:
    """The results, in order. All of it must be fit to pickle. `label` is for a progress bar."""
    return list(_sharer.get()(work, jobs, label))
