"""What groups there are, and whether to believe them."""

from dataclasses import replace
from functools import partial
from typing import Any

from ...base.words import count
from ...charts.style import ACCENT, MARK
from ...methods.evidence.purity import match
from ...methods.evidence.verdict import checks
from ...model.finding import Block, Card, Finding, Listing, Section
from ...model.items import Whole
from ...pipeline.result import Result
from . import curves, grids, scatter
from .dendrogram import dendrogram


def finding(result: Result) -> Finding:
    sections: dict[str, Section] = {
        "The evidence": partial(evidence, result),
        "Figures": partial(_figures, result),
    }
    for label in result.labels:
        sections[f"Against the known label “{label}”"] = partial(_against, result, label)
    shown = Finding(
        *result.words, sections, result.notes, partial(_data, result), partial(_brief, result)
    )
    whole = result.kind.whole(result.items, result.settings)
    return _of_whole(shown, result, whole) if whole else shown


def evidence(result: Result) -> list[Block]:
    """The checks, two to a row."""
    if result.evidence is None or result.cut < 2:
        return []
    cards = [
        Card(
            f"{check.question} {'Yes' if check.passed else 'No'}",
            check.finding,
            ACCENT if check.passed else MARK,
        )
        for check in checks(result.evidence, result.cut)
    ]
    return [tuple(cards[start : start + 2]) for start in range(0, len(cards), 2)]


def _figures(result: Result) -> list[Block]:
    figures: list[Block] = [
        dendrogram(result, next(iter(result.labels), None)),
        scatter.member_map(result),
    ]
    if len(result.sweep.partitions) > 1:
        figures.append(curves.silhouette_curve(result))
        if result.evidence:
            figures.append(curves.stability_curve(result, result.evidence))
    return figures


def _against(result: Result, label: str) -> list[Block]:
    grid = grids.label_grid(result, label)
    return (
        [grid, curves.purity_curve(result, label)] if len(result.sweep.partitions) > 1 else [grid]
    )


def _scores(result: Result) -> dict[str, dict[str, float]]:
    seed = result.settings.seed
    return {label: match(result.groups, result.known[label], seed) for label in result.labels}


def _brief(result: Result) -> list[Block]:
    items, settings = result.items, result.settings
    return [
        result.sentence,
        f"{count(result.k, 'group')} among {count(len(items.ids), items.noun, items.plural)}, by "
        f"{settings.distance} and {settings.method}. Silhouette {result.silhouette.mean:z.2f}.",
        *(
            f"Against {label}: AMI {score['AMI']:z.2f}, purity {score['purity']:.2f} (chance gives "
            f"{score['chance low']:.2f} to {score['chance high']:.2f})."
            for label, score in _scores(result).items()
        ),
        Listing(result.kind.roster(result.everyone)),
    ]


def _data(result: Result) -> dict[str, Any]:
    return {
        "k": result.k,
        "suggested_k": result.suggested_k,
        "verdict": result.verdict,
        "sentence": result.sentence,
        "distance": result.settings.distance,
        "method": result.settings.method,
        "chosen_method": result.sweep.choices.get(result.cut, result.settings.method),
        "silhouette": result.silhouette.mean,
        "labels": _scores(result),
        "items": result.everyone,
    }


def _of_whole(shown: Finding, result: Result, whole: Whole) -> Finding:
    """Figures can show only a part of a large input, but the terminal and the JSON give it all."""
    groups, k = whole.groups, whole.groups["group"].nunique()
    among = count(int(groups["group"].count()), result.items.noun, result.items.plural)
    sentence = f"{count(k, 'possible group')} among {among}. Not checked against chance."
    data = {"k": k, "verdict": "unchecked", "sentence": sentence, "items": groups}
    return replace(
        shown,
        notes=whole.notes,
        data=lambda: data | {"distance": result.settings.distance, "method": "average"},
        brief=lambda: [sentence, Listing(groups.sort_values("group", kind="stable"))],
    )
