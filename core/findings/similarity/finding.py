"""What was learned about modules, and which of them is odd."""

from functools import partial

from ...base.words import told_apart
from ...kinds.modules.kind import MODULES
from ...model.finding import Block, Finding, Heading, Listing, Section
from ...pipeline.result import Result
from .anomalies import stands_out
from .charts import anomaly_bars, feature_bars, roc_curves, shared_outcomes
from .quality import CORRELATION, L1, OUTCOMES
from .similarity import Similarity, similarity

GOOD, FAIR = 0.8, 0.65
"""The least AUC for each wording."""
MOST_ROWS = 20
LONGEST_NAME = 50
NONE_ODD = "No module stands out from those it should resemble"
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
    """A headline on the first of the anomalies, if there are any to judge."""
    if not found.learned or found.anomalies.empty:
        return None
    if not stands_out(found.anomalies):
        return NONE_ODD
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


def finding(result: Result) -> Finding:
    found = similarity(MODULES.own(result.items), result.settings)
    if not found.known:
        return Finding(*verdict(found), {}, result.items.notes)
    sections: dict[str, Section] = {
        "Anomalies": partial(anomalies_of, found),
        "How good it is": partial(quality_of, found),
        "Likely pairs": lambda: [Listing(found.likely_pairs(MOST_ROWS))],
    }
    return Finding(
        *headline(found, verdict(found)),
        sections,
        result.items.notes,
        lambda: {
            "anomalies": found.anomalies,
            "odd": stands_out(found.anomalies),
            "auc": found.quality.auc,
        },
    )


def headline(found: Similarity, tested: tuple[str, str] | None) -> tuple[str, str]:
    """`tested` is the `verdict`, once that slow test is done."""
    if odd := oddest(found):
        return odd, f"{tested[0]}. {caution(found) * (odd != NONE_ODD)}".strip() if tested else ""
    return tested or ("Testing the learned distance", "")


def anomalies_of(found: Similarity, module: str | None = None) -> list[Block]:
    """With the evidence on one module, by default the oddest."""
    if (table := found.anomalies).empty:
        return ["To tell which modules stray from their partners, add more known pairs."]
    module = module or table["module"].iloc[0]
    partner = table.set_index("module")["farthest partner"][module]
    return [
        evidence(found, module),
        (anomaly_bars(found, module), shared_outcomes(found, module, partner)),
        Listing(table[ANOMALY_COLUMNS], "", "logkin-anomalies.csv", MOST_ROWS),
    ]


def quality_of(found: Similarity) -> list[Block]:
    blocks: list[Block] = [found.quality.sentence]
    if found.quality.judged:
        blocks.append((roc_curves(found), feature_bars(found)))
    if found.triangles:
        blocks.append(Heading("Does it behave like a distance?", found.triangles.sentence))
    return blocks
