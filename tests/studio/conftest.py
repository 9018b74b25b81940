import pytest

from handbill.studio.workers import Worker
from serving import Page


@pytest.fixture(scope="session")
def workers():
    worker = Worker()
    yield worker, worker
    worker.stop()


@pytest.fixture
def studio(workers, run):
    """Started with no campaign, in the empty folder that `run` works in."""
    return Page(workers)
