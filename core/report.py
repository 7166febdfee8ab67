"""One HTML page with everything needed to hand an analysis over."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pandas as pd

from .evidence.verdict import checks, verdict_words
from .explain.automatic import automatic_accounts
from .explain.cards import HINT, cards
from .explain.misfits import CAUTION, check_label, far_from_groups
from .figures import curves, grids, scatter
from .figures.chart import Chart, group_colour
from .figures.dendrogram import dendrogram
from .kinds import KINDS
from .people.items import People
from .result import Result

ASSETS = Path(__file__).parents[1] / "assets"
MAX_ROWS = 2_000


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[str | Chart | pd.DataFrame]


def write_report(result: Result, more: Sequence[Section] = ()) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined
    )
    templates.tests |= {"chart": lambda block: isinstance(block, Chart)}
    templates.filters |= {"table": _table, "colour": group_colour, "figure": Chart.to_json}
    return templates.get_template("report.html").render(
        result=result,
        verdict=verdict_words(result),
        checks=checks(result.evidence, result.k) if result.evidence and result.k > 1 else [],
        cards=cards(result),
        cards_hint=HINT,
        sections=[
            *KINDS[result.items.plural].sections(result),
            *_sections(result),
            *more,
            _members(result),
        ],
        nonce=secrets.token_hex(16),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
    )


def _sections(result: Result) -> Iterator[Section]:
    figures = [dendrogram(result, next(iter(result.labels), None)), scatter.member_map(result)]
    if len(result.sweep.partitions) > 1:
        figures.append(curves.silhouette_curve(result))
        if result.evidence:
            figures.append(curves.stability_curve(result, result.evidence))
    yield Section("Figures", figures)
    for label in result.labels:
        check = check_label(result, label)
        blocks: list[str | Chart | pd.DataFrame] = [grids.label_grid(result, label)]
        if len(result.sweep.partitions) > 1:
            blocks.append(curves.purity_curve(result, label))
        yield Section(f"Against the known label “{label}”", [*blocks, check.summary, check.table])
    leads: list[str | pd.DataFrame] = []
    if len(far := far_from_groups(result)):
        leads += ["These are far from every group.", far]
    if isinstance(result.items, People) and len(bots := automatic_accounts(result.items)):
        leads += ["These accounts look automatic.", bots]
    if leads:
        yield Section("Leads to follow up", [CAUTION, *leads])


def _members(result: Result) -> Section:
    return Section("Members", [result.members.drop(columns="name").sort_values(["group", "id"])])


def _table(table: pd.DataFrame) -> str:
    """pandas escapes the cells and headers."""
    if table.empty:
        return ""
    cells = table.head(MAX_ROWS).astype(object).fillna("")
    cells = cells.map(lambda cell: f"{cell:.2f}" if isinstance(cell, float) else cell)
    rest = f"<p>The first {MAX_ROWS:,} of {len(table):,} rows.</p>" * (len(table) > MAX_ROWS)
    return cells.to_html(index=False, border=0, justify="left") + rest
