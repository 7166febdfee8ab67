import numpy as np
import pytest

from core.base.errors import InputError
from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.readers import read_table
from core.read.sources.source import Source


def table(content, name="log.csv", **settings):
    data = content.encode() if isinstance(content, str) else content
    return read_table([Source(name, data)], Settings(**settings))


def read(content, labels=None, **settings):
    labels = table(labels, "labels.csv") if labels else None
    return read_events(table(content, **settings), Settings(**settings), labels)


def refusal(content, **settings):
    with pytest.raises(InputError) as caught:
        read(content, **settings)
    return caught.value


def sessions(log):
    """Per session: its person, its name and its activities."""
    steps = np.split(np.array(log.activities)[log.activity], log.bounds[1:-1])
    return [
        (log.actors[owner], name, activities.tolist())
        for owner, name, activities in zip(log.owner, log.session_names, steps, strict=True)
    ]


def spelled(times, unit="s"):
    return None if times is None else np.datetime_as_string(times, unit).tolist()


def digest(log):
    labels = log.labels.fillna("?").to_dict()
    return sessions(log), spelled(log.instant, "us"), spelled(log.local, "us"), labels, log.dropped


def noted(log, text):
    return any(text in note for note in log.notes)
