"""The answer to "Which distance should I trust?", as a headline and its grounds."""

from collections.abc import Sequence

import numpy as np

from ...base.words import count, listing
from ...methods.clustering.registry import METHODS
from .trials import Trial

TIE = 0.03
"""Scores this close are too close to call."""
GOOD_AMI = 0.5
FAIR_AMI = 0.25
STABLE = 0.75


def luck(trials: Sequence[Trial]) -> float:
    """The AMI that the best of all these trials stays under for 95% of shuffled labels.

    Among dozens of trials, some would beat their own chance band by luck alone.
    """
    shuffled = [trial.shuffled for trial in trials if trial.shuffled is not None]
    return float(np.quantile(np.max(shuffled, axis=0), 0.95)) + 1e-9


def by_label(ranked: Sequence[Trial], label: str) -> tuple[str, str]:
    best, bar = ranked[0], luck(ranked)
    score, name = best.scores["AMI"], best.distance.label
    if score <= bar:
        return (
            f"No distance matches “{label}” better than chance",
            f"The best match is {score:.2f}, and with this many tries, shuffled labels reach "
            f"{bar:.2f}. The label does not show in this data, or there is too little of it.",
        )
    headline = f"The distance “{name}” matches your label “{label}” best"
    if score < GOOD_AMI:
        extent = "in part" if score >= FAIR_AMI else "weakly"
        headline = f"The distance “{name}” matches “{label}” best, but only {extent}"
    if equals := _equals(ranked, "AMI"):
        extent = "well" if score >= GOOD_AMI else "in part" if score >= FAIR_AMI else "only weakly"
        headline = f"{len(equals) + 1} distances match “{label}” {extent}, led by “{name}”"
    return headline, (
        f"{_setup(best)}, the match is {score:.2f}, where 1 is perfect and luck reaches {bar:.2f}."
        + _about_as_good(equals)
    )


def by_stability(ranked: Sequence[Trial]) -> tuple[str, str]:
    best = ranked[0]
    if not best.splits:
        return "No distance finds groups", "At most, they set a few outliers aside from the rest."
    score, name = best.scores["stability"], best.distance.label
    grounds = (
        f"{_setup(best)}, two halves of the data agree at {score:.2f}, where 0 is chance and 1 "
        "the same groups."
    )
    if score < STABLE:
        return (
            "No distance gives groups that repeat",
            f"{name} comes closest. {grounds} Stable groups need {STABLE}.",
        )
    equals = _equals(ranked, "stability")
    headline = f"The distance “{name}” gives the most stable groups"
    if equals:
        headline = f"{len(equals) + 1} distances give stable groups, led by “{name}”"
    caution = " Stable groups can still be slices of one crowd, so check their verdict."
    return headline, grounds + _about_as_good(equals) + caution


def _setup(trial: Trial) -> str:
    return f"With {METHODS[trial.method].label} and {count(trial.k, 'group')}"


def _equals(ranked: Sequence[Trial], score: str) -> list[str]:
    """The other distances that come too close to the best to call."""
    best = ranked[0]
    close = [
        t for t in ranked if t.splits >= best.splits and t.scores[score] >= best.scores[score] - TIE
    ]
    return [*dict.fromkeys(t.distance.label for t in close if t.distance != best.distance)]


def _about_as_good(names: list[str]) -> str:
    quoted = [f"“{name}”" for name in names]
    return f" About as good: {listing(quoted, 3)}." if names else ""
