"""Distances from the people of a second log to those of the first, on the first one's terms."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...kinds.people.habits import Habits
from ...kinds.people.items import People
from ...methods.distance import Distance
from ...methods.trees.models import Alphabet, fold_activities
from ...model.eventlog import EventLog
from ...model.settings import Settings

MOST_TREE_ACTIVITIES = 500


def joint_distances(
    members: People, newcomers: People, distance: Distance, settings: Settings
) -> Floats:
    """A row per member and then per newcomer, and a column per member."""
    if distance.group == "team":
        raise InputError("New people are placed by how they work. Choose “works alike”.")
    log, known = members.log, len(members.ids)
    most = settings.tree_activities if distance.needs_trees else len(log.activities)
    everyone = _joined(members, newcomers, fold_activities(log, most))
    if distance.anchored:
        # Newcomers must not change the weights.
        return distance.anchored(everyone, known).matrix[:, :known]
    # The activities are folded already, as they were for the members alone.
    unfolded = replace(settings, tree_activities=MOST_TREE_ACTIVITIES)
    return distance.space(everyone, unfolded).matrix[:, :known]


def unfamiliar_share(members: People, newcomers: People) -> Floats:
    """Per newcomer, the share of their events whose activity no member does."""
    done = members.total(members.habits.activities.matrix).sum(axis=0) > 0
    familiar = pd.Index(newcomers.log.activities).isin(pd.Index(members.log.activities)[done])
    counts = newcomers.total(newcomers.habits.activities.matrix)
    share: Floats = (counts @ ~familiar) / counts.sum(axis=1)
    return share


def _joined(members: People, newcomers: People, alphabet: Alphabet) -> People:
    """Both sets of people in one log. They go by number, since an id may occur in both."""
    first, second = members.log, newcomers.log
    names, activity = _joined_activities(first, second, alphabet)
    actors = tuple(map(str, range(len(first.actors) + len(second.actors))))
    instant = None
    if first.instant is not None and second.instant is not None:
        instant = np.concatenate([first.instant, second.instant])
    log = EventLog(
        actors=actors,
        activities=names,
        activity=activity,
        bounds=np.concatenate([first.bounds, first.bounds[-1] + second.bounds[1:]]),
        owner=np.concatenate([first.owner, len(first.actors) + second.owner.astype(np.int64)]),
        session_names=first.session_names.append(second.session_names),
        instant=instant,
        local=None,
        labels=pd.DataFrame(index=list(actors)),
        rows_read=len(activity),
    )
    known = len(members.ids)
    new_owner = np.where(newcomers.owner >= 0, known + newcomers.owner, -1)
    ids = actors[: known + len(newcomers.ids)]
    return People(Habits(log), ids, np.concatenate([members.owner, new_owner]))


def _joined_activities(
    first: EventLog, second: EventLog, alphabet: Alphabet
) -> tuple[tuple[str, ...], Ints]:
    """Activities match by name. All that the first log lacks count as one."""
    folded = dict(zip(first.activities, (alphabet.names[c] for c in alphabet.codes), strict=True))
    unknown = alphabet.other or max(first.activities) + " (new)"
    renamed = [*folded.values(), *(folded.get(name, unknown) for name in second.activities)]
    names = tuple(sorted(set(renamed)))
    own, theirs = np.split(pd.Index(names).get_indexer(pd.Index(renamed)), [len(folded)])
    return names, np.concatenate([own[first.activity], theirs[second.activity]])
