"""Splits the distance between two people, or two groups' averages, into parts that add up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ....base.arrays import Floats, Ints
from ....methods.trees.cophenetic import ancestor_depths
from ....methods.trees.pairs import PairMatrix, all_activities
from ....methods.trees.profile import Relation, relations
from ....methods.trees.tree import Tree
from ....model.settings import Settings
from ..habits import Counts
from ..items import People
from .habits import habit_vectors
from .shares import activity_shares
from .ways import way_vectors

ACTIVITY, SEQUENCE, PACE, RELATION = "How often", "What comes next", "Pace", "Place in the tree"
UNSHARED = "(habits that nobody else has)"


def of_ways(people: People, _: Settings, left: Ints, right: Ints) -> pd.DataFrame:
    kinds = [(ACTIVITY, people.habits.activities), (SEQUENCE, people.habits.switches)]
    return _of_vectors(people, kinds, _gap(way_vectors(people)[0], left, right))


def of_habits(people: People, _: Settings, left: Ints, right: Ints) -> pd.DataFrame:
    habits = people.habits
    # Where all pauses are alike, as when a session has one time, they only count activities again.
    pace = PACE if len(np.unique(habits.pauses.before)) > 1 else ACTIVITY
    kinds = [(ACTIVITY, habits.activities), (SEQUENCE, habits.pairs), (pace, habits.pauses)]
    return _of_vectors(people, kinds, _gap(habit_vectors(people), left, right))


def _of_vectors(people: People, kinds: list[tuple[str, Counts]], gap: Floats) -> pd.DataFrame:
    """The amounts add up to the square of the distance."""
    names = np.array(people.log.activities, dtype=object)
    *pieces, unshared = np.split(gap**2, np.cumsum([len(counts.activity) for _, counts in kinds]))
    tables = [
        _table(
            kind,
            names[counts.before if kind == SEQUENCE else counts.activity],
            names[counts.activity],
            piece,
        )
        for (kind, counts), piece in zip(kinds, pieces, strict=True)
    ]
    tables.append(_table(ACTIVITY, [UNSHARED], [UNSHARED], unshared.sum(keepdims=True)))
    return pd.concat(tables, ignore_index=True)


def of_l1(people: People, _: Settings, left: Ints, right: Ints) -> pd.DataFrame:
    names = people.log.activities
    return _table(ACTIVITY, names, names, np.abs(_gap(activity_shares(people), left, right)))


def of_correlation(people: People, _: Settings, left: Ints, right: Ints) -> pd.DataFrame:
    """1 - r is half the squared distance between the two mixes, once centred and of length 1."""
    shares = activity_shares(people)
    used = shares.any(axis=0)
    mixes = np.stack([shares[side][:, used].mean(axis=0) for side in (left, right)])
    mixes -= mixes.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(mixes, axis=1, keepdims=True)
    even = lengths < 1e-12
    mixes /= np.where(even, np.inf, lengths)
    # An even mix lies at 1 from any other, all of which is due to the other's shape.
    amounts = (mixes[0] - mixes[1]) ** 2 / (1 if even.any() else 2)
    names = np.array(people.log.activities, dtype=object)[used]
    return _table(ACTIVITY, names, names, amounts)


def of_cophenetic(
    people: People, settings: Settings, left: Ints, right: Ints, *, plain: bool = False
) -> pd.DataFrame:
    """The scaled distance has the same shares, since it divides every part by one number."""
    names, sides = _tree_matrices(
        people, settings, left, right, partial(ancestor_depths, plain=plain)
    )
    first, second = (sum(m.over(names).astype(float) for m in side) / len(side) for side in sides)
    return _pair_table(names, np.abs(np.subtract(first, second)))


of_cophenetic_plain = partial(of_cophenetic, plain=True)


def of_profile(people: People, settings: Settings, left: Ints, right: Ints) -> pd.DataFrame:
    """Between groups, a cell counts by the share of members that would have to change."""
    names, sides = _tree_matrices(people, settings, left, right, relations)
    kinds = np.array(list(Relation))[:, None, None]
    first, second = (sum(m.over(names) == kinds for m in side) / len(side) for side in sides)
    cells = np.abs(np.subtract(first, second)).sum(axis=0) / 2
    return _pair_table(names, cells + np.triu(cells.T, 1))


def _tree_matrices(
    people: People,
    settings: Settings,
    left: Ints,
    right: Ints,
    matrix: Callable[[Tree], PairMatrix],
) -> tuple[list[str], list[list[PairMatrix]]]:
    trees = people.models(settings).trees
    names = all_activities(trees[person] for person in (*left, *right))
    return names, [[matrix(trees[person]) for person in side] for side in (left, right)]


def _gap(vectors: Any, left: Ints, right: Ints) -> Floats:
    return np.asarray(vectors[left].mean(axis=0) - vectors[right].mean(axis=0))


def _pair_table(activities: Sequence[str], amounts: Floats) -> pd.DataFrame:
    names, (rows, columns) = np.array(activities, dtype=object), np.triu_indices(len(activities))
    return _table(RELATION, names[rows], names[columns], amounts[rows, columns])


def _table(kind: str, first: Any, second: Any, amounts: Floats) -> pd.DataFrame:
    table = pd.DataFrame({"kind": kind, "first": first, "second": second, "amount": amounts})
    return table[amounts > 1e-14]
