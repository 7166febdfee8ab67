"""The verdict in words."""

from typing import NamedTuple

from ...base.arrays import Ints
from ...base.words import count, spelled
from ..clustering.sweep import Sweep, real_sizes
from .checks import CHANCE_RUNS, STABLE, Evidence

FEW_ITEMS = 12
CONVENIENCE = "The split below is only a convenience."


class Verdict(NamedTuple):
    headline: str
    reason: str


class Check(NamedTuple):
    question: str
    passed: bool
    finding: str


def verdict_words(sweep: Sweep, evidence: Evidence | None, k: int, plural: str) -> Verdict:
    groups = sweep.partitions[k]
    if len(sweep.space.distinct) == 1:
        return Verdict(f"No groups: all {plural} are alike", "This distance finds no difference.")
    if evidence is None:
        return Verdict(_groups(groups, "possible"), "Not yet checked against chance.")
    level, best = evidence.levels[k], evidence.best_k
    advice = ""
    if best is not None and best != k:
        advice = f" The evidence is best for {spelled(best)} ({evidence.levels[best]})."
    passes = evidence.passes.loc[k]
    if level == "clear":
        reason = "They beat chance, come back in each half of the data, and lie well apart."
        return Verdict(_groups(groups, "clear"), reason + advice)
    if level == "weak":
        flaw = (
            "shade into each other, so the borders are a matter of degree"
            if passes["stability"]
            else "their members change from one half of the data to the other"
        )
        return Verdict(_groups(groups, "weak"), f"They beat chance, but {flaw}.{advice}")
    if k < 2:
        return Verdict("No groups at these settings", f"The method did not split the {plural}.")
    if evidence.scores["groups"][k] < 2:
        if not evidence.scores["groups"][k]:
            return Verdict(f"Too many groups for so few {plural}", f"Each is tiny.{advice}")
        return Verdict(
            f"One group and {_outliers(groups)}",
            f"This split only sets a few {plural} aside from the rest.{advice}",
        )
    rival = (
        "made-up data with no groups" if passes["shuffled"] else "the same data shuffled at random"
    )
    reason = f"A split this good is also found in {rival}."
    if passes["shuffled"] and passes["cloud"]:
        reason = "Each half of the data gives quite different groups."
    if best is not None:
        return Verdict(f"{spelled(k).capitalize()} groups do not hold up", reason + advice)
    if len(groups) < FEW_ITEMS and passes["shuffled"]:
        return Verdict(
            f"Too few {plural} to tell whether groups are real",
            f"They differ, but among so few, luck can give a split this good. {CONVENIENCE}",
        )
    degree = f": {plural} differ by degree" if evidence.passes["shuffled"].mean() > 0.5 else ""
    return Verdict(f"No real groups{degree}", f"{reason} {CONVENIENCE}")


def checks(evidence: Evidence, k: int) -> list[Check]:
    """Each of the four checks at `k`, with its figures."""
    score, passes = evidence.scores.loc[k], evidence.passes.loc[k]
    silhouette = f"Their separation (silhouette) is {score['silhouette']:.2f}."
    by_gap_alone = bool(passes["cloud"] and score["silhouette"] <= score["cloud"])
    return [
        Check(
            "Do they beat shuffled data?",
            bool(passes["shuffled"]),
            f"{silhouette} It must top {score['shuffled']:.2f}, which the same data can reach when "
            f"shuffled ({CHANCE_RUNS} tries).",
        ),
        Check(
            "Do they beat data with no groups?",
            bool(passes["cloud"]),
            f"Made-up members that vary as much, but form one crowd, can reach a separation of "
            f"{score['cloud']:.2f}{'. They never leave a gap this wide' * by_gap_alone}.",
        ),
        Check(
            "Do they come back?",
            bool(passes["stability"]),
            f"The groups found in two random halves of the data agree at {score['stability']:.2f}, "
            f"where 1 is a full match. At least {STABLE} is needed.",
        ),
        Check(
            "Is there space between them?",
            bool(passes["gap"]),
            f"The narrowest gap between two groups is {max(score['gap'], 0):.2f} times as wide as "
            "luck can make one. At least 1 is needed.",
        ),
    ]


def _outliers(groups: Ints) -> str:
    return count(len(groups) - int(real_sizes(groups).sum()), "outlier")


def _groups(groups: Ints, quality: str) -> str:
    """Such as "Three clear groups", or "Three clear groups and 2 outliers"."""
    sizes = real_sizes(groups)
    apart = len(sizes) >= 2 and sizes.sum() < len(groups)
    number = len(sizes) if apart else int(groups.max()) + 1
    words = f"{spelled(number).capitalize()} {quality} group{'s' * (number != 1)}"
    return f"{words} and {_outliers(groups)}" if apart else words
