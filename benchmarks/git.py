"""Time reading a repository, against the `git log` that it runs.

python -m benchmarks.git [COMMITS]
"""

import random
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.readers import read_table
from core.read.formats.git import repository_source
from core.read.formats.git.command import LOG_OPTIONS
from tests.repositories import git, put, repository

PATHS = ("src/part{}/file{}.py", "tests/part{}/test_{}.py", "docs/part{}/página{}.md")


def history(commits):
    """200 people, who change one to five files of 60 lines at a time."""
    rng, files = random.Random(0), {}

    def change():
        path = rng.choice(PATHS).format(rng.randrange(20), rng.randrange(30))
        if path not in files:
            files[path] = [f"line {rng.random()}\n" for _ in range(60)]
        files[path][rng.randrange(60)] = f"line {rng.random()}\n"
        return put(path, "".join(files[path]))

    for number in range(commits):
        person = rng.randrange(200)
        yield (
            f"Persön {person} <p{person}@example.org>",
            f"{1_500_000_000 + 3600 * number} +0100",
            f"Change {number}\n\nThe reason for change {number}.\n",
            "".join(change() for _ in range(rng.randint(1, 5))),
        )


def best_time(function):
    seconds = []
    for _ in range(3):
        start = perf_counter()
        result = function()
        seconds.append(perf_counter() - start)
    return result, min(seconds)


def main(commits):
    with tempfile.TemporaryDirectory() as folder:

        def read():
            return read_events(read_table([repository_source(folder)], Settings()), Settings())

        repository(Path(folder), history(commits))
        _, alone = best_time(lambda: git(folder, "log", *LOG_OPTIONS))
        log, whole = best_time(read)
    print(f"{commits:,} commits, {len(log.activity):,} events")
    print(f"git log {alone:.2f} s, logkin {whole:.2f} s, ratio {whole / alone:.2f} (target: 2)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
