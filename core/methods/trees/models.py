"""A process tree per person, with an account of what each leaves out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Ints, ranges
from ...base.progress import tracked
from ...base.words import count, listing, percent
from ...model.eventlog import EventLog
from .miner import mine
from .tree import Tree


@dataclass(frozen=True)
class TreeModel:
    actor: str
    tree: Tree
    omitted: tuple[str, ...]
    """Activities that were done but are not in the tree, most frequent first."""
    coverage: float
    """The share of the events whose activity is in the tree."""
    events: int


@dataclass(frozen=True, eq=False)
class Alphabet:
    """The activities of the trees: those of the log, with the least shared folded into one."""

    names: tuple[str, ...]
    """Sorted."""
    codes: Ints
    """Per activity of the log, an index into `names`. `codes[log.activity]` folds the events."""
    other: str | None = None
    """The name that stands for the folded activities, if there are any."""


@dataclass(frozen=True, eq=False)
class Models:
    models: tuple[TreeModel, ...]
    notes: tuple[str, ...]
    alphabet: Alphabet

    @property
    def trees(self) -> tuple[Tree, ...]:
        return tuple(model.tree for model in self.models)


def mine_models(
    log: EventLog, sessions: Mapping[str, Ints], *, noise: float = 0.2, max_activities: int = 100
) -> Models:
    """Mine a tree for each name in `sessions`, whose traces are the sessions with those numbers."""
    alphabet = fold_activities(log, max_activities)
    models = []
    for actor, numbers in tracked(sessions.items(), "Mining process trees"):
        positions, lengths = _events_of(log, numbers)
        activity = alphabet.codes[log.activity[positions]]
        tree = mine(activity, lengths, alphabet.names, noise)
        models.append(_model(actor, tree, activity, alphabet.names))
    notes = (*_folding_notes(log, alphabet), *_coverage_notes(models))
    return Models(tuple(models), notes, alphabet)


def fold_activities(log: EventLog, max_activities: int) -> Alphabet:
    """Keep the activities that most people share. Ties go to more events, then the first name."""
    size = len(log.activities)
    if size <= max_activities:
        return Alphabet(log.activities, np.arange(size))
    done = np.unique(log.owner[log.session].astype(np.int64) * size + log.activity)
    people = np.bincount(done % size, minlength=size)
    ranking = np.lexsort((-np.bincount(log.activity, minlength=size), -people))
    kept = {log.activities[code] for code in ranking[:max_activities]}
    other = "(other activities)"
    while other in log.activities:
        other = f"({other})"
    code_of = {name: code for code, name in enumerate(sorted({*kept, other}))}
    codes = np.array([code_of.get(name, code_of[other]) for name in log.activities])
    return Alphabet(tuple(code_of), codes, other)


def _events_of(log: EventLog, sessions: Ints) -> tuple[Ints, Ints]:
    """The positions of the sessions' events in the log, and the length of each session."""
    lengths = log.bounds[1:][sessions] - log.bounds[sessions]
    return ranges(log.bounds[sessions], lengths), lengths


def _model(actor: str, tree: Tree, activity: Ints, names: Sequence[str]) -> TreeModel:
    totals = np.bincount(activity)
    missed = Counter({names[code]: int(totals[code]) for code in totals.nonzero()[0].tolist()})
    for name in tree.activities():
        del missed[name]
    omitted = tuple(name for name, _ in missed.most_common())
    coverage = 1 - missed.total() / max(len(activity), 1)
    return TreeModel(actor, tree, omitted, coverage, len(activity))


def _folding_notes(log: EventLog, alphabet: Alphabet) -> list[str]:
    if alphabet.other is None:
        return []
    folded = alphabet.codes == alphabet.names.index(alphabet.other)
    kept = count(len(alphabet.names) - 1, "activity", "activities")
    return [
        f"Trees use the {kept} that most people share. The rest ({folded.sum():,}, with "
        f"{percent(folded[log.activity].mean())} of the events) appear as {alphabet.other}."
    ]


def _coverage_notes(models: Sequence[TreeModel]) -> list[str]:
    omissions = Counter(name for model in models for name in model.omitted)
    if not omissions:
        return ["The trees cover every event."] if models else []
    overall = np.average([m.coverage for m in models], weights=[m.events for m in models])
    worst = min(models, key=lambda model: model.coverage)
    often = [f"{name} ({count(trees, 'tree')})" for name, trees in omissions.most_common()]
    return [
        f"The trees cover {percent(overall)} of the events. "
        f"Coverage is lowest for {worst.actor}, at {percent(worst.coverage)}.",
        f"Most often omitted: {listing(often, most=5)}.",
    ]
