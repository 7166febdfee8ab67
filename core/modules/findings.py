"""What was learned about modules, in sentences and as a section of the report."""

from ..figures.similarity import anomaly_bars, feature_bars, roc_curves, shared_outcomes
from ..report import Block, Section, Titled
from ..words import told_apart
from .quality import CORRELATION, L1, OUTCOMES
from .similarity import Similarity

GOOD, FAIR = 0.8, 0.65
"""The least AUC for each wording."""
MOST_ROWS = 20
LONGEST_NAME = 50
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


def oddest(found: Similarity) -> str | None:
    """A headline on the first of the anomalies, if there are any."""
    if not found.learned or found.anomalies.empty:
        return None
    name = told_apart(found.anomalies["module"].tolist(), LONGEST_NAME)[0]
    return f"“{name}” is the least like the modules it should resemble"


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
        f"Its mean outcome is {abs(row['mean outcome'] - theirs):,.2f}{steps} {side} theirs."
    )


def caution(found: Similarity) -> str:
    """Anomalies go by outcomes alone, which may say far less than the learned distance."""
    if not found.quality.judged:
        return "There is too little data to test the method, so take it as a hint."
    if (area := found.quality.auc.set_index("scoring")["AUC"][OUTCOMES]) < GOOD:
        return f"Outcomes alone are a weak guide here ({area:.0%} right), so take it as a hint."
    return "This is a reason to look, not proof of a fault."


def section(found: Similarity) -> Section:
    (title, lead), blocks = verdict(found), list[Block]()
    if odd := oddest(found):
        module, partner = found.anomalies[["module", "farthest partner"]].iloc[0]
        blocks += [
            anomaly_bars(found),
            shared_outcomes(found, module, partner),
            Titled("The most unusual modules", found.anomalies[ANOMALY_COLUMNS].head(MOST_ROWS)),
            f"{title}. {lead}",
        ]
        title, lead = odd, f"{evidence(found, module)} {caution(found)}"
    if found.quality.judged:
        blocks += [roc_curves(found), feature_bars(found)]
    if found.triangles:
        blocks.append(found.triangles.sentence)
    blocks.append(Titled("The closest pairs not yet known", found.likely_pairs(MOST_ROWS)))
    return Section(title, blocks, lead)
