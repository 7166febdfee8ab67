"""The verdict in words."""

from typing import NamedTuple

from ...base.words import count, spelled
from ..clustering.sweep import Sweep
from .checks import CHANCE_RUNS, KEPT, STABLE, Evidence

FEW_ITEMS = 16
CONVENIENCE = "The split below is only a convenience."


class Verdict(NamedTuple):
    headline: str
    reason: str


class Check(NamedTuple):
    question: str
    passed: bool
    finding: str


def verdict_words(sweep: Sweep, evidence: Evidence | None, k: int, plural: str) -> Verdict:
    """The headline counts the groups as the slider and the legend do."""
    groups = sweep.partitions[k]
    if len(sweep.space.distinct) == 1:
        return Verdict(f"No groups: all {plural} are alike", "This distance finds no difference.")
    alone = int((groups < 0).sum()) * bool(sweep.choices)
    outliers = f" and {count(alone, 'outlier')}" * bool(alone)
    if evidence is None:
        return Verdict(_groups(k, "possible") + outliers, "Not yet checked against chance.")
    level, best, real = evidence.levels[k], evidence.best_k, int(evidence.scores["groups"][k])
    advice = ""
    if best is not None and best != k:
        advice = f" The evidence is best for {spelled(best)} ({evidence.levels[best]})."
    if level == "none":
        headline, reason = _doubt(evidence, k, len(groups), plural)
        lone = f" Like nobody else: {count(alone, 'outlier')}." * bool(alone)
        return Verdict(headline, reason + lone + advice)
    headline = _groups(k, level) + outliers
    if real < k:
        headline = f"{spelled(k).capitalize()} groups, of which {spelled(real)} are {level}"
        advice = f" The rest only set a few {plural} aside.{advice}"
    if level == "clear":
        reason = "They beat chance, come back in each half of the data, and lie well apart."
        return Verdict(headline, reason + advice)
    flaw = (
        "shade into each other, so the borders are a matter of degree"
        if evidence.passes["stability"][k]
        else "their members change from one half of the data to the other"
    )
    return Verdict(headline, f"They beat chance, but {flaw}.{advice}")


def _doubt(evidence: Evidence, k: int, items: int, plural: str) -> Verdict:
    """Why these groups are not real."""
    passes, real = evidence.passes.loc[k], evidence.scores["groups"][k]
    if k < 2:
        return Verdict("No groups at these settings", f"The method did not split the {plural}.")
    rival = (
        "made-up data with no groups" if passes["shuffled"] else "the same data shuffled at random"
    )
    reason = f"A split this good is also found in {rival}."
    if passes["shuffled"] and passes["cloud"]:
        reason = "Each half of the data gives quite different groups."
    if real < k:
        reason = f"Some of them only set a few {plural} aside."
    reason = evidence.flaws.get(k, reason)
    if evidence.best_k is not None:
        return Verdict(f"{spelled(k).capitalize()} groups do not hold up", reason)
    differ = passes["shuffled"] or passes[["stability", "gap"]].all() or evidence.spread >= 1.5
    if cause := evidence.unevenness or next(iter(evidence.flaws.values()), ""):
        reason = f"{cause} That makes no group." + f" {reason}" * (k not in evidence.flaws)
    elif differ and items < FEW_ITEMS:
        return Verdict(
            f"Too few {plural} to tell whether groups are real",
            f"They differ, but among so few, luck can give a split this good. {CONVENIENCE}",
        )
    degree = f": {plural} differ by degree" if evidence.passes["shuffled"].mean() > 0.5 else ""
    return Verdict(f"No real groups{degree}", f"{reason} {CONVENIENCE}")


def checks(evidence: Evidence, k: int) -> list[Check]:
    """Each check at `k`, with its figures."""
    score, passes = evidence.scores.loc[k], evidence.passes.loc[k]
    silhouette = f"Their separation (silhouette) is {score['silhouette']:.2f}."
    by_gap_alone = bool(passes["cloud"] and score["silhouette"] <= score["cloud"])
    by_spread = ", or lie far further apart, as these do" * bool(
        passes["shuffled"] and score["silhouette"] <= score["shuffled"]
    )
    flaws = [evidence.flaws[k]] if k in evidence.flaws else []
    return [
        *(Check("Is it more than the recording?", False, flaw) for flaw in flaws),
        Check(
            "Do they beat shuffled data?",
            bool(passes["shuffled"]),
            f"{silhouette} It must top {score['shuffled']:.2f}, which the same data can reach when "
            f"shuffled ({CHANCE_RUNS} tries){by_spread}.",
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
            f"where 1 is a full match. At least {STABLE} is needed. The shakiest group keeps "
            f"{score['weakest']:.0%} of its members, and must keep {KEPT:.0%}.",
        ),
        Check(
            "Is there space between them?",
            bool(passes["gap"]),
            f"The narrowest gap between two groups is {max(score['gap'], 0):.2f} times as wide as "
            f"luck can make one. At least {evidence.needed_gap[k]:.2g} is needed.",
        ),
    ]


def _groups(number: int, quality: str) -> str:
    return f"{spelled(number).capitalize()} {quality} group{'s' * (number != 1)}"
