"""The public logs on which the miner is checked and timed."""

from dataclasses import replace

import numpy as np

from core.model.settings import NO_COLUMN, Settings
from core.read.events.reader import read_events
from core.read.files.readers import read_table
from core.read.sources.source import Source

FILES = {
    "bpic2012": "roles/bpic2012.xes.gz",
    "bpic2013": "roles/bpic2013-incidents.xes.gz",
    "purchasing": "roles/purchasing.csv",
    "unix-commands": "roles/unix-commands.csv.gz",
    "kave-events": "ide/kave-events.csv.gz",
}
_SETTINGS = {
    "unix-commands": Settings(actor="user", activity=("command",), session="login"),
    "kave-events": Settings(activity=("event_type", "detail"), session=NO_COLUMN),
}
_KAVE_ACTIVITIES = 60


def read_log(name, path):
    settings = _SETTINGS.get(name, Settings(session=NO_COLUMN))
    table = read_table([Source.from_path(path)], settings)
    log = read_events(table, settings)
    if name != "kave-events":
        return log
    common = np.argsort(-np.bincount(log.activity), kind="stable")[:_KAVE_ACTIVITIES]
    only = tuple(log.activities[code] for code in common)
    return read_events(table, replace(settings, only_activities=only))


def spread(log, count, most_events=None):
    """`count` people, evenly spaced from the least to the most active."""
    order = np.argsort(log.events_per_actor, kind="stable")
    if most_events:
        order = order[log.events_per_actor[order] <= most_events]
    picks = np.unique(np.linspace(0, len(order) - 1, count).round().astype(int))
    return [log.actors[i] for i in order[picks]]
