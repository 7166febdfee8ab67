"""Time reading a repository, against the `git log` that it runs.

python -m benchmarks.git [COMMITS]
"""

import random
import subprocess
import sys
import tempfile
from time import perf_counter

from core.read import read_events, read_table
from core.read.git import repository_source
from core.read.git.command import LOG_OPTIONS
from core.settings import Settings

PATHS = ("src/part{}/file{}.py", "tests/part{}/test_{}.py", "docs/part{}/página{}.md")


def history(commits):
    """Input for git fast-import: 200 people, who change one to five files of 60 lines at a time."""
    rng = random.Random(0)
    files = {}
    for number in range(commits):
        person = rng.randrange(200)
        message = f"Change {number}\n\nThe reason for change {number}.\n"
        yield (
            "commit refs/heads/main\n"
            f"committer Persön {person} <p{person}@example.org> {1_500_000_000 + 3600 * number} "
            f"+0100\ndata {len(message)}\n{message}"
        )
        for _ in range(rng.randint(1, 5)):
            path = rng.choice(PATHS).format(rng.randrange(20), rng.randrange(30))
            if path not in files:
                files[path] = [f"line {rng.random()}\n" for _ in range(60)]
            files[path][rng.randrange(60)] = f"line {rng.random()}\n"
            content = "".join(files[path])
            yield f"M 100644 inline {path}\ndata {len(content)}\n{content}"


def best_time(function):
    seconds = []
    for _ in range(3):
        start = perf_counter()
        result = function()
        seconds.append(perf_counter() - start)
    return result, min(seconds)


def main(commits):
    with tempfile.TemporaryDirectory() as folder:

        def git(*arguments, **options):
            subprocess.run(
                ["git", "-C", folder, *arguments], check=True, stdout=subprocess.DEVNULL, **options
            )

        def read():
            return read_events(read_table([repository_source(folder)], Settings()), Settings())

        git("init", "--initial-branch=main")
        git("fast-import", "--quiet", input="".join(history(commits)).encode())
        _, alone = best_time(lambda: git("log", *LOG_OPTIONS))
        log, whole = best_time(read)
    print(f"{commits:,} commits, {len(log.activity):,} events")
    print(f"git log {alone:.2f} s, logkin {whole:.2f} s, ratio {whole / alone:.2f} (target: 2)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
