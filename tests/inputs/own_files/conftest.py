import shutil
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def case(run):
    """Copies a kept file into the folder that the command runs in."""
    return lambda name: shutil.copy(CASES / name, Path(name).name)
