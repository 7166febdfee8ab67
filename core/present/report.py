"""One HTML page with everything needed to hand an analysis over."""

import secrets
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from ..findings.questions import QUESTIONS
from ..model.finding import Finding, Listing
from ..model.formats import for_reading
from ..pipeline.result import Result

ASSETS = Path(__file__).parents[2] / "assets"
MAX_ROWS = 2_000


def write_report(result: Result, more: Sequence[Finding] = ()) -> str:
    """It opens with `more` and with what is particular to the kind of data, then the groups."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= {"table": _table, "kind": lambda block: type(block).__name__}
    answers = [
        question.answer(result)
        for question in sorted(QUESTIONS, key=lambda question: not question.opens_report)
        if question.answer and question.kind in (None, result.kind.key)
    ]
    return templates.get_template("report.html").render(
        result=result,
        findings=[finding for finding in (*more, *answers) if finding.sections],
        notes=dict.fromkeys([*result.notes, *(note for one in more for note in one.notes)]),
        members=Listing(result.members.drop(columns="name").sort_values(["group", "id"])),
        nonce=secrets.token_hex(16),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
    )


def _table(listing: Listing) -> str:
    """pandas escapes the cells and headers."""
    rows, most = listing.rows, listing.most or MAX_ROWS
    rest = f"<p>The first {most:,} of {len(rows):,} rows.</p>" * (len(rows) > most)
    return for_reading(rows.head(most)).to_html(index=False, border=0, justify="left") + rest
