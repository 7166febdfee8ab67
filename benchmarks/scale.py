"""Each command and Python call, on 50, 500 and 5,000 people with 1,000 events each.

python -m benchmarks.scale [commands|calls]
"""

import sys
import tempfile
from pathlib import Path

import core
from benchmarks.inputs import team
from benchmarks.measuring import logkin, timed

COMMANDS = [
    "inspect",
    "cluster --quick",
    "cluster",
    "work",
    "changes",
    "models",
    "identify",
    "compare",
]
CALLS = {
    "inspect()": core.inspect,
    "cluster(quick=True)": lambda log: core.cluster(log, quick=True),
    "cluster()": core.cluster,
    "models()": core.models,
    "identify(), to the accuracy": lambda log: core.identify(log).headline,
    "compare()": core.compare,
}


def logs():
    for people in (50, 500, 5000):
        print(f"{people:,} people", flush=True)
        yield team(people, 50, 20, 60)


def commands():
    with tempfile.TemporaryDirectory() as folder:
        for log in logs():
            log.to_csv(path := Path(folder) / "log.csv", index=False)
            for command in COMMANDS:
                seconds, memory = logkin(*command.split(), path)
                print(f"  logkin {command}: {seconds:.1f} s, {memory:.1f} GB", flush=True)


def calls():
    """From a DataFrame, with the libraries already loaded."""
    core.compare(team(10, 5, 10, 6))
    for log in logs():
        for name, call in CALLS.items():
            # At the largest size these take minutes, and the commands have timed the same work.
            if len(log) < 10**6 or call not in (core.models, core.compare):
                with timed(f"  {name}"):
                    call(log)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (commands, calls)}
    for name in sys.argv[1:] or parts:
        parts[name]()
