"""Which distance to trust."""

from functools import partial
from typing import Any

import pandas as pd

from ...base.words import count
from ...charts.grids import share_grid
from ...methods.clustering.registry import METHODS
from ...model.chart import Chart
from ...model.finding import Block, Finding, Listing, Section
from . import charts
from .comparison import Comparison


def finding(found: Comparison) -> Finding:
    sections: dict[str, Section] = {
        "Ranking": lambda: [Listing(readable(found.ranking, found)), *curves(found, "purity")]
    }
    if found.curves is not None:
        sections["Match by number of groups"] = partial(curves, found, "AMI")
        sections["Precision and recall"] = partial(precision_and_recall, found)
    sections["DBSCAN"] = lambda: [dbscan_chart(found, found.trials[0].distance.key)]
    sections["Agreement"] = partial(_agreement, found)
    return Finding(*found.answer, sections, found.notes, partial(_data, found))


def curves(found: Comparison, score: str) -> list[Chart]:
    if found.curves is None or found.setup.against is None:
        return []
    k = found.setup.k or 2
    return [charts.score_curves(found.curves, score, _labels(found), found.setup.against, k)]


def precision_and_recall(found: Comparison, row: int = 0) -> list[Block]:
    blocks: list[Block] = [
        f"With {count(found.trials[row].k, 'group')}, each taking its most common label. "
        "Precision: of those in a label's groups, the share who have it. "
        "Recall: of those who have it, the share in its groups. A label that no group takes has "
        "no precision.",
        Listing(found.per_label(row), "As labelled", "precision-recall.csv"),
    ]
    if found.has_merges:
        merged = found.per_label(row, merged=True)
        blocks.append(Listing(merged, "Merged", "precision-recall-merged.csv"))
    return blocks


def dbscan_chart(found: Comparison, distance: str) -> Chart:
    return charts.dbscan_grid(found.dbscan(distance), _labels(found)[distance])


def _agreement(found: Comparison) -> list[Block]:
    hint = (
        "Rank correlation over all pairs: at 1, two distances agree on who is closer to whom, and "
        "at 0 they see unrelated things. Groups that unrelated distances both find deserve trust."
    )
    table = found.agreement.rename(index=_labels(found), columns=_labels(found))
    if table.isna().any(axis=None):
        hint += " A distance that is the same for every pair has no correlation."
    return [share_grid(table, "How far the distances agree", hint, ".2f")]


def _data(found: Comparison) -> dict[str, Any]:
    data = {
        "sentence": found.sentence,
        "label": found.setup.against,
        "ranking": found.ranking,
        "dbscan": found.dbscan(),
        "agreement": found.agreement.reset_index(),
    }
    if found.curves is not None:
        data |= {"curves": found.curves, "per_label": found.per_label()}
    return data | ({"per_merged_label": found.per_label(merged=True)} if found.has_merges else {})


def _labels(found: Comparison) -> dict[str, str]:
    return {distance.key: distance.label for distance in found.distances}


def readable(rows: pd.DataFrame, found: Comparison) -> pd.DataFrame:
    """Rows of the ranking, in the analyst's words."""
    table = pd.DataFrame(
        {
            "Distance": rows["distance"].map(_labels(found)),
            "Method": rows["method"].map(lambda key: METHODS[key].label),
            "Groups": rows["k"],
        }
    )
    if "AMI" in rows:
        low, high = (rows[end].map("{:.2f}".format) for end in ("chance low", "chance high"))
        table["Match"], table["Purity"] = rows["AMI"].round(2) + 0.0, rows["purity"]
        table["Purity by chance"] = low + " to " + high
    else:
        table["Stability"] = rows["stability"].round(2) + 0.0
    if any(remarks := rows.apply(_remark, axis=1)):
        table["Remark"] = remarks
    return table


def _remark(row: "pd.Series[Any]") -> str:
    """The gravest that holds."""
    remarks = {
        "Learned from this label": row.get("learned from the label", False),
        "No better than luck": not row.get("beats chance", True),
        "Mostly tiny groups": row["only outliers"],
        f"{max(row['in no group'], 0.01):.0%} in no group": row["in no group"] > 0,
    }
    return next((remark for remark, holds in remarks.items() if holds), "")
