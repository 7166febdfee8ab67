"""AMI of every distance and method on the labelled public logs, at the true number of groups."""

from dataclasses import replace

import pandas as pd

from core.api import prepare
from core.kinds.registry import distances_for
from core.methods.clustering.registry import METHODS
from tests.shared import DATA

ROLES = DATA / "roles"
LABELLED = {
    "unix-commands": ("unix-commands.csv.gz", None, "group"),
    "bpic2013": ("bpic2013-incidents.xes.gz", ROLES / "bpic2013-support-lines.csv", "support_line"),
    "purchasing": ("purchasing.csv", None, "Role"),
}


def labelled_logs():
    for name, (file, labels, label) in LABELLED.items():
        yield name, *prepare(ROLES / file, labels, {}), label


def main():
    scores = {}
    for name, dataset, settings, label in labelled_logs():
        people = dataset.items(settings)
        settings = replace(settings, k=people.labels[label].nunique())
        scores[name] = {
            (distance, method): dataset.result(
                replace(settings, distance=distance, method=method)
            ).ami(label)
            for distance in distances_for(people)
            for method in METHODS
        }
    table = pd.DataFrame(scores)
    table["mean"] = table.mean(axis=1)
    print(table.sort_values("mean", ascending=False).round(2).to_string())


if __name__ == "__main__":
    main()
