"""Items far from every group, and items whose label differs from their neighbours'."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.progress import muted, tracked
from ...base.words import percent
from ...kinds.registry import distances_for
from ...model.traits import Traits
from ...pipeline.dataset import Dataset
from ...pipeline.result import Result
from .neighbours import described, nearest

CAUTION = (
    "These are leads to look into, not proof. The data shows only part of the story, and "
    "unusual does not mean worse."
)
PEERS = 3
MIN_REMOTENESS = 1.25
VOTERS = 5
MIN_KAPPA = 0.3
GOOD_KAPPA = 0.6
MAX_OPINION_ITEMS = 3_000

DIFFERS, ONLY_ONE, UNLABELLED = "Neighbours differ", "Only one with this label", "No label"


def far_from_groups(result: Result) -> pd.DataFrame:
    """The items whose distance to the nearest group is an outlier, farthest first.

    That distance is the mean to the group's `PEERS` nearest members; `usual` is its median.
    """
    matrix = result.sweep.space.levelled
    groups = [np.flatnonzero(result.groups == group) for group in range(result.k)]
    groups = [members for members in groups if len(members) > 1] or [np.arange(len(matrix))]
    gaps = result.sweep.memo.get(
        ("gaps", result.groups.tobytes()),
        lambda: np.min([_gaps(matrix, members) for members in groups], axis=0),
    )
    low, usual, high = np.quantile(gaps, [0.25, 0.5, 0.75])
    outliers = (result.groups < 0) & bool(result.sweep.choices)
    far = np.flatnonzero(outliers | (gaps > max(high + 1.5 * (high - low), MIN_REMOTENESS * usual)))
    far = far[np.argsort(-gaps[far], kind="stable")]
    closest = np.where(far[:, None] == np.arange(len(matrix)), np.inf, matrix[far]).argmin(axis=1)
    columns: dict[str, Any] = {
        "why": [why(result.items.traits, item, result.groups) for item in far.tolist()],
        "distance": gaps[far],
        "usual": usual,
        "most like": [result.items.ids[item] for item in closest],
    }
    return described(result, far).assign(**columns)


def why(traits: Traits, item: int, groups: Ints) -> str:
    """The simple trait in which an item differs most from its group, or without one from all."""
    peers = (groups == groups[item]) & (groups >= 0)
    peers = peers if peers.sum() > 1 else np.ones(len(groups), bool)
    peers[item] = False
    if traits.describe or not traits.traits:
        return ""
    usual, own = traits.shares[peers].mean(axis=0), traits.shares[item]
    simple = np.array([not trait.parts for trait in traits.traits])
    # What someone does says more than what they lack.
    gaps = (np.sqrt(own) - np.sqrt(usual)) * simple
    column = int(np.maximum(gaps, -gaps / 2).argmax())
    trait, whom = traits.traits[column], "others" if peers.sum() + 1 == len(groups) else "group"
    does = trait.does[0].upper() + trait.does[1:]
    if trait.yes_or_no:
        answer = "yes" if own[column] else "no"
        return f"{does}: {answer}, against {percent(usual[column])} of the {whom}."
    counts = traits.shares[:, column] * traits.volumes
    times = f"{counts[item]:,.0f} of the {counts.sum():,.0f} times that anyone here does, and "
    return (
        f"{does}: {times * bool(counts[item] >= counts.sum() / 4)}{percent(own[column])} of its "
        f"{traits.unit} against {percent(usual[column])} for the {whom}."
    )


def _gaps(matrix: Floats, members: Ints) -> Floats:
    peers = nearest(matrix, members, min(PEERS, len(members) - 1))
    gaps: Floats = np.take_along_axis(matrix, peers, axis=1).mean(axis=1)
    return gaps


@dataclass(frozen=True, eq=False)
class LabelCheck:
    follows: bool
    """Whether neighbours predict the label well enough for exceptions to mean anything."""
    summary: str
    table: pd.DataFrame
    """A row per misfit, then per unlabelled item. It is empty unless `follows`."""


def check_label(result: Result, label: str, opinions: pd.DataFrame | None = None) -> LabelCheck:
    """Compare each label with the neighbours'. `second_opinions` add a column on agreement."""
    items = result.items
    codes, values = pd.factorize(result.known[label])
    known = codes >= 0
    if len(values) < 2 or known.sum() <= VOTERS:
        summary = f"Too few {items.plural} have “{label}”, or all the same one, to check it."
        return LabelCheck(False, summary, pd.DataFrame())
    likely, votes, own_votes = result.sweep.memo.get(
        ("votes", label, result.settings.merged_labels),
        lambda: _vote(result.sweep.space.matrix, codes),
    )
    follows, summary = _judge(codes[known], likely[known], label, items.plural)

    holders = np.bincount(codes[known])[codes]
    # A rare label cannot fill a neighbourhood, so one neighbour is enough to back it.
    differs = known & (votes > VOTERS / 2) & (own_votes <= (holders > 2 * VOTERS))
    finding = np.select(
        [~known, holders == 1, differs], [UNLABELLED, ONLY_ONE, DIFFERS], default=""
    )
    rows = np.flatnonzero((finding != "") & follows)
    agreeing = np.zeros(len(codes), np.int64)
    if opinions is not None:
        agreeing = (opinions.to_numpy() == values.to_numpy()[likely, None]).sum(axis=1)
    rows = rows[np.lexsort((-votes[rows], -agreeing[rows], ~differs[rows], ~known[rows]))]
    columns: dict[str, Any] = {
        "finding": finding[rows],
        "label": result.known[label].to_numpy()[rows],
        "likely label": values[likely[rows]],
        "neighbours with it": [f"{number} of {VOTERS}" for number in votes[rows]],
    }
    if opinions is not None:
        columns["distances that agree"] = [f"{n} of {opinions.shape[1]}" for n in agreeing[rows]]
    return LabelCheck(follows, summary, described(result, rows).assign(**columns))


def second_opinions(dataset: Dataset, result: Result, label: str, *, trees: bool) -> pd.DataFrame:
    """A row per item and a column per distance: the label that its neighbours there suggest.

    Tree distances are slow, so apart from the one in use they come only with `trees`.
    """
    size = len(result.items.ids)
    codes, values = pd.factorize(result.known[label])
    opinions = {}
    for key, distance in tracked(distances_for(result.items).items(), "Asking other distances"):
        affordable = size <= MAX_OPINION_ITEMS and not distance.too_slow_for(result.items)
        wanted = distance is result.distance or (affordable and (trees or not distance.needs_trees))
        if wanted and (codes >= 0).sum() > VOTERS:
            with muted():
                space = dataset.space(replace(result.settings, distance=key))
            opinions[distance.label] = values[_vote(space.matrix, codes)[0]]
    return pd.DataFrame(opinions, index=range(size))


def _vote(matrix: Floats, codes: Ints) -> tuple[Ints, Ints, Ints]:
    """Per item: its labelled neighbours' commonest label, its votes, and the votes for its own.

    A tie goes to the nearest neighbour.
    """
    ballots = codes[nearest(matrix, np.flatnonzero(codes >= 0), VOTERS)]
    backing = (ballots[:, :, None] == ballots[:, None, :]).sum(axis=2)
    likely = ballots[np.arange(len(codes)), backing.argmax(axis=1)]
    return likely, backing.max(axis=1), (ballots == codes[:, None]).sum(axis=1)


def _judge(codes: Ints, likely: Ints, label: str, plural: str) -> tuple[bool, str]:
    """The votes must reach a Cohen's kappa of `MIN_KAPPA`, and beat chance by 3 standard errors."""
    size, hits = len(codes), float(np.mean(codes == likely))
    chance = float(np.bincount(codes, minlength=likely.max() + 1)[likely].mean() / size)
    margin = max(MIN_KAPPA * (1 - chance), 3 * np.sqrt(chance * (1 - chance) / size))
    # Where one label dominates, even perfect votes are only a few standard errors above chance.
    follows = hits - chance > min(margin, 0.8 * (1 - chance))
    figures = (
        f"the nearest neighbours predict it for {hits:.0%} of {size:,} {plural}, where chance "
        f"gives {chance:.0%}"
    )
    if follows and hits - chance < GOOD_KAPPA * (1 - chance):
        return True, f"“{label}” follows behaviour only in part, so expect exceptions: {figures}."
    if follows:
        return True, f"“{label}” follows behaviour: {figures}."
    return False, (
        f"“{label}” does not follow behaviour closely enough to single anyone out: {figures}."
    )
