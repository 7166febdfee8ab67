"""One HTML page with everything needed to hand an analysis over."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pandas as pd

from .evidence.verdict import checks, verdict_words
from .explain.automatic import automatic_accounts
from .explain.cards import HINT, cards, featureless
from .explain.misfits import CAUTION, check_label, far_from_groups
from .figures import curves, grids, scatter
from .figures.chart import Chart, group_colour
from .figures.dendrogram import dendrogram
from .formats import for_reading
from .kinds import KINDS
from .people.items import People
from .result import Result

ASSETS = Path(__file__).parents[1] / "assets"
MAX_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Titled:
    """A table, and its heading."""

    title: str
    table: pd.DataFrame


Block = str | Chart | Titled


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    lead: str = ""


def write_report(result: Result, more: Sequence[Section] = ()) -> str:
    """It opens with `more` and with what is particular to the kind of data, then the groups."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined
    )
    templates.tests |= {"chart": lambda block: isinstance(block, Chart)}
    templates.filters |= {"table": _table, "colour": group_colour, "figure": Chart.to_json}
    every_card = cards(result)
    return templates.get_template("report.html").render(
        result=result,
        verdict=verdict_words(result),
        checks=checks(result.evidence, result.k) if result.evidence and result.k > 1 else [],
        cards=[card for card in every_card if card.traits],
        featureless=featureless(every_card),
        cards_hint=HINT,
        opening=[*more, *KINDS[result.items.plural].sections(result)],
        sections=list(_sections(result)),
        members=result.members.drop(columns="name").sort_values(["group", "id"]),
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
        blocks: list[Block] = [grids.label_grid(result, label)]
        if len(result.sweep.partitions) > 1:
            blocks.append(curves.purity_curve(result, label))
        blocks += [check.summary, Titled("Labels that may not fit", check.table)]
        yield Section(f"Against the known label “{label}”", blocks)
    leads = []
    if len(far := far_from_groups(result)):
        leads.append(Titled("Far from every group", far))
    if isinstance(result.items, People) and len(bots := automatic_accounts(result.items)):
        leads.append(Titled("Accounts that look automatic", bots))
    if leads:
        yield Section("Leads to follow up", [CAUTION, *leads])


def _table(table: pd.DataFrame) -> str:
    """pandas escapes the cells and headers."""
    cells = for_reading(table.head(MAX_ROWS))
    rest = f"<p>The first {MAX_ROWS:,} of {len(table):,} rows.</p>" * (len(table) > MAX_ROWS)
    return cells.to_html(index=False, border=0, justify="left") + rest
