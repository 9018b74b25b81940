"""Settings for a process that is Handbill's own. A program that imports Handbill keeps its own."""

import atexit
import gc
import os


def apply() -> None:
    # Collecting cycles would take a tenth of a sheet's time, and free next to nothing.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # nor need they be collected as the process ends
    # numpy would start a thread for each core, with nothing for them to do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
