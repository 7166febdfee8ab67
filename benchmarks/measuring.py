"""Timing a block, and a whole process with its memory."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def timed(name):
    start = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - start:.2f} s", flush=True)


def python(*arguments, output=os.devnull):
    """Run Python in a new process. Returns its seconds and its peak memory in GB."""
    start, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    with Path(output).open("w") as stream:
        process = subprocess.Popen(command, stdout=stream, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{arguments} failed"
    return time.perf_counter() - start, usage.ru_maxrss / 2**20


def logkin(*arguments):
    return python("-m", "core.cli", *arguments)
