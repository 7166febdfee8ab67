"""What was learned about modules, in sentences and as a section of the report."""

import pandas as pd

from ..figures.chart import Chart
from ..figures.similarity import anomaly_bars, feature_bars, roc_curves, shared_outcomes
from ..report import Section
from .quality import CORRELATION, L1, OUTCOMES
from .similarity import Similarity

GOOD, FAIR = 0.8, 0.65
"""The least AUC for each wording."""
MOST_ROWS = 20
ANOMALY_COLUMNS = [
    "module",
    "score",
    "known partners",
    "correlation",
    "mean gap",
    "farthest partner",
]


def verdict(found: Similarity) -> tuple[str, str]:
    """A headline on how far to trust the learned distance, and its reason."""
    if not found.known:
        return (
            "There are no known pairs to learn from",
            "For now, modules are compared by the correlation of their shared outcomes. To find "
            "the odd one, first say under “Known pairs” which modules ought to be alike.",
        )
    quality = found.quality
    if not quality.judged:
        return "It is too early to trust a learned distance", quality.sentence
    areas = quality.auc.set_index("scoring")["AUC"]
    area = areas[list(found.learners)[-1]]
    if area < FAIR:
        return "The learned distance is little better than chance", quality.sentence
    if area < max(areas[L1], areas[CORRELATION]) - 0.01:
        return "The learned distance does worse than a plain one", quality.sentence
    grade = "well" if area >= GOOD else "only in part"
    return f"The learned distance recognises similar modules {grade}", quality.sentence


def evidence(found: Similarity, module: str) -> str:
    row = found.anomalies[found.anomalies["module"] == module].iloc[0]
    number, theirs = row["known partners"], row["partners' mean outcome"]
    partners = f"{number:,} known partners" if number > 1 else "known partner"
    steps = " steps" if found.graph.outcomes.scale else ""
    taker = found.graph.outcomes.taker
    side = "above" if row["mean outcome"] >= theirs else "below"
    return (
        f"{module} correlates at {row['correlation']:.2f} with its {partners}, where "
        f"{row['usual correlation']:.2f} is usual. Each {taker}'s two outcomes differ by "
        f"{row['mean gap']:,.2f}{steps} on average, where {row['usual gap']:,.2f} is usual. "
        f"Its mean outcome is {abs(row['mean outcome'] - theirs):,.2f}{steps} {side} theirs. "
        f"{_caution(found)}"
    )


def _caution(found: Similarity) -> str:
    """Anomalies go by outcomes alone, which may say far less than the headline's distance."""
    if not found.quality.judged:
        return "With so few known pairs, take it as a hint."
    if (area := found.quality.auc.set_index("scoring")["AUC"][OUTCOMES]) < GOOD:
        return f"Outcomes alone are a weak guide here ({area:.0%} right), so take it as a hint."
    return "This is a reason to look, not proof of a fault."


def section(found: Similarity) -> Section:
    blocks: list[str | Chart | pd.DataFrame] = ["{}. {}".format(*verdict(found))]
    if found.quality.judged:
        blocks += [roc_curves(found), feature_bars(found)]
    if found.triangles:
        blocks.append(found.triangles.sentence)
    if found.learned and len(found.anomalies):
        module, partner = found.anomalies[["module", "farthest partner"]].iloc[0]
        blocks += [
            f"{module} is the farthest from the modules that it is known to resemble. "
            f"{evidence(found, module)}",
            anomaly_bars(found),
            shared_outcomes(found, module, partner),
            found.anomalies[ANOMALY_COLUMNS].head(MOST_ROWS),
        ]
    blocks += ["The closest pairs that are not yet known:", found.likely_pairs(MOST_ROWS)]
    return Section("Similarity", blocks)
