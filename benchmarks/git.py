"""Who knows what in real repositories: how often the first name is right, and how fast it comes.

python -m benchmarks.git REPOSITORY...

With `truckfactor` on the path, it is timed too.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.measuring import logkin
from core.api import prepare
from core.findings.work.ledger import HALF_YEAR
from core.findings.work.work import Work
from core.read.formats.git.command import LOG_OPTIONS

CUTS = 6


def errors(repository):
    """At each of the last half years: for how many areas the first name does not change it next."""
    dataset, settings = prepare(repository, None, {"kind": "people"})
    ledger = Work(dataset.items(settings), settings, None).ledger
    wrong = pd.Series(0, ["areas", "logkin", "most commits ever"])
    for cut in range(ledger.end - HALF_YEAR, ledger.start + 2 * HALF_YEAR, -HALF_YEAR)[:CUTS]:
        later = ledger.between(cut + 1, cut + HALF_YEAR).shares
        known = ledger.between(ledger.start, cut).shares
        known, did = (
            known[known["work"].isin(later["work"])],
            {*zip(later["work"], later["person"], strict=True)},
        )
        by_count = known.sort_values("count", ascending=False, kind="stable")
        for name, ranked in (("logkin", known), ("most commits ever", by_count)):
            first = ranked.drop_duplicates("work")
            wrong[name] += len({*zip(first["work"], first["person"], strict=True)} - did)
        wrong["areas"] += known["work"].nunique()
    return wrong


def seconds(*command, folder=None):
    start = time.perf_counter()
    subprocess.run(
        command, check=True, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - start


def race(repository):
    commits = int(subprocess.check_output(["git", "-C", repository, "rev-list", "--count", "HEAD"]))
    ours = logkin("work", repository, "--json")[0]
    options = [option for option in LOG_OPTIONS if option != "--numstat"]
    alone = seconds("git", "-C", repository, "log", *options)
    line = f"{commits:,} commits: logkin {ours:.1f} s, {ours / alone:.1f} times its git log"
    if shutil.which("truckfactor") and commits < 50_000:
        with tempfile.TemporaryDirectory() as folder:
            clone = str(Path(folder, "clone"))
            subprocess.run(
                ["git", "clone", "-q", repository, clone], check=True, capture_output=True
            )
            try:
                theirs = seconds("truckfactor", clone, folder=folder)
                line += f"; truckfactor {theirs:.1f} s, {theirs / ours:.1f} times as long"
            except subprocess.CalledProcessError:
                line += "; truckfactor fails"
    print(repository, line, flush=True)


if __name__ == "__main__":
    repositories = [str(Path(path).resolve()) for path in sys.argv[1:]]
    for repository in repositories:
        race(repository)
    if repositories:
        table = pd.DataFrame({repository: errors(repository) for repository in repositories}).T
        table.loc["all"] = table.sum()
        print(table.assign(ratio=table["logkin"] / table["most commits ever"]).round(2).to_string())
