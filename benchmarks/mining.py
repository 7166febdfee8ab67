"""Time our miner against pm4py's on the public logs, and check that the trees are equal.

python -m benchmarks.mining [--all] [LOG ...]
"""

import argparse
import sys
from collections import Counter
from time import process_time

from core.methods.trees.models import mine_models
from tests.methods.trees.oracle import from_pm4py, named_traces, pm4py_mine, sessions_by_person
from tests.methods.trees.public_logs import FILES, read_log, spread
from tests.shared import DATA

# pm4py needs many minutes for everyone in these logs.
PEOPLE_BY_DEFAULT = {"unix-commands": 6, "kave-events": 4}
ROW = "{:<14} {:>11} {:>8} {:>9} {:>8} {:>6} {:>6}"


def compare(name, people):
    """Print the log's row, and return the people whose trees differ."""
    log = read_log(name, DATA / FILES[name])
    sessions = sessions_by_person(log)
    if people:
        sessions = {actor: sessions[actor] for actor in spread(log, people)}

    start = process_time()
    mined = mine_models(log, sessions)
    ours = process_time() - start

    # pm4py is handed its variants ready-made. Our time includes gathering the traces.
    variants = [Counter(named_traces(log, own, mined.alphabet)) for own in sessions.values()]
    start = process_time()
    expected = [pm4py_mine(own) for own in variants]
    theirs = process_time() - start

    pairs = zip(mined.models, expected, strict=True)
    differing = [model.actor for model, tree in pairs if model.tree != from_pm4py(tree)]
    row = ROW.format(
        name,
        f"{len(sessions)}/{len(log.actors)}",
        f"{sum(model.events for model in mined.models):,}",
        f"{ours:.3f}",
        f"{theirs:.2f}",
        f"{theirs / ours:.0f}",
        len(sessions) - len(differing),
    )
    print(row, flush=True)
    return differing


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("logs", nargs="*", metavar="LOG", help=", ".join(FILES))
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--all", action="store_true", help="every person of every log")
    size.add_argument("--people", type=int, help="this many per log, from least to most active")
    options = parser.parse_args()
    for name in options.logs or FILES:
        if name not in FILES:
            parser.error(f"unknown log {name}; choose from {', '.join(FILES)}")
        if not (DATA / FILES[name]).exists():
            parser.error(f"{FILES[name]} is not in {DATA}; set LOGKIN_DATA")

    print(ROW.format("log", "people", "events", "logkin s", "pm4py s", "ratio", "equal"))
    differing = []
    for name in options.logs or FILES:
        people = None if options.all else options.people or PEOPLE_BY_DEFAULT.get(name)
        differing += [f"{name}: {actor}" for actor in compare(name, people)]
    if differing:
        sys.exit("Trees differ for " + ", ".join(differing))


if __name__ == "__main__":
    main()
