"""The panels of the Similarity page."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import TypeVar

import streamlit as st

from core.base.words import count
from core.findings.similarity import charts as figures
from core.findings.similarity.finding import anomalies_of, quality_of
from core.findings.similarity.similarity import Similarity
from core.model.chart import Chart
from core.model.finding import flattened
from pages.components import answers, charts, tables, text
from pages.components.binding import viewing
from pages.components.downloads import download_table
from pages.components.waiting import later
from pages.forms import outcomes
from pages.state.analysis import Analysis
from pages.state.session import current_workspace

T = TypeVar("T")
MOST_CHOICES = 2_000
LIKELY_SHOWN = 10
LIKELY_SAVED = 1_000


def _later(found: Similarity, name: str, work: Callable[[], T]) -> T | None:
    return later(f"similarity-{name}", found, work)


def quality(_: Analysis, found: Similarity) -> None:
    answers.show(_later(found, "quality", partial(quality_of, found)) or [])


def anomalies(_: Analysis, found: Similarity) -> None:
    view, chosen = current_workspace().view, None
    if ranked := found.anomalies["module"].head(MOST_CHOICES).tolist():
        tie, names = viewing("anomaly", ranked), tables.short_names(ranked)
        chosen = st.selectbox("Unusual module", ranked, format_func=names, width=320, **tie)
    blocks = anomalies_of(found, chosen)
    bars = [block.title for block in flattened(blocks) if isinstance(block, Chart)][:1]
    answers.show(blocks, dict.fromkeys(bars, lambda picked: view.update(anomaly=picked[0])))


def nearest(analysis: Analysis, found: Similarity) -> None:
    if _later(found, "distances", lambda: found.distances) is None:
        return
    left, right = st.columns([6, 5], gap="medium")
    with left:
        with st.container(horizontal=True):
            if (module := _choose(found, "Module")) is None:
                return
            table = found.nearest(module)
            others = table["module"].tolist()
            other = st.selectbox(
                "Plot it against",
                others,
                format_func=tables.short_names(others),
                **viewing("other", others),
            )
        # A column of tick boxes would look as if it could be clicked.
        shown = table.assign(known=table["known"].map({True: "yes", False: ""}))
        tables.findings(shown if table["known"].any() else shown.drop(columns="known"))
        download_table(table, "logkin-nearest.csv")
    with right:
        charts.show(figures.shared_outcomes(found, module, other), "shared-outcomes")
        if not table["known"].iloc[others.index(other)]:
            _mark_button(analysis, "These two are similar", module, other)


def _choose(found: Similarity, label: str, among: list[str] | None = None) -> str | None:
    """A long list is searched here, since it would be slow to send to the browser."""
    modules = among or found.modules
    if len(modules) > MOST_CHOICES:
        about = f"The list shows the first {MOST_CHOICES:,} matches."
        part = st.text_input("Name contains", key=f"search-{label}", help=about).casefold().strip()
        modules = [module for module in modules if part in module.casefold()][:MOST_CHOICES]
    if not modules:
        text.quiet("No module has such a name.")
        return None
    best_linked = found.graph.ids[int(found.graph.pairs.partners.argmax())]
    tie = viewing(f"choice-{label}", modules, None if among else best_linked)
    return str(st.selectbox(label, modules, format_func=tables.short_names(modules), **tie))


def likely(analysis: Analysis, found: Similarity) -> None:
    table = _later(found, "likely", lambda: found.likely_pairs(LIKELY_SAVED))
    if table is None:
        return
    if table.empty:
        text.quiet("Every comparable pair is known already.")
        return
    text.quiet("The closest pairs that are not yet known. logkin learns from each that you mark.")
    for a, b, distance, shared, _, correlation in table.head(LIKELY_SHOWN).itertuples(index=False):
        names, facts, button = st.columns([4, 4, 2], vertical_alignment="center")
        names.html(f"<b>{escape(a)}</b> and <b>{escape(b)}</b>")
        with facts:
            text.quiet(
                f"Distance {distance:.2f}, correlation {correlation:.2f}, "
                f"{count(shared, found.graph.outcomes.taker)} in common"
            )
        with button:
            _mark_button(analysis, "Mark as similar", a, b)
    download_table(table, "logkin-likely-pairs.csv", f"Download {count(len(table), 'pair')}")


def known(analysis: Analysis, found: Similarity) -> None:
    workspace, picked = current_workspace(), analysis.shown.similar_pairs
    text.quiet(
        f"Of {count(found.comparable, 'comparable pair')}, {found.known:,} "
        f"{'is' if found.known == 1 else 'are'} known to be similar. Some others may be too."
    )
    left, right = st.columns(2, gap="large")
    with left:
        outcomes.pairs_form(workspace, analysis)
    with right:
        with st.container(horizontal=True):
            a = _choose(found, "Or pick a module")
        with st.container(horizontal=True):
            near = found.nearest(a, MOST_CHOICES)["module"].tolist() if a else []
            b = _choose(found, "And one that is like it", near) if near else None
        _mark_button(analysis, "Add this pair", a, b)
        for names in picked:
            st.button(
                text.literal(" and ".join(names)),
                key=f"forget-{names}",
                icon=":material/close:",
                type="tertiary",
                help="Forget this pair",
                on_click=workspace.change,
                kwargs={"similar_pairs": [other for other in picked if other != names]},
            )


def _mark_button(analysis: Analysis, label: str, a: str | None, b: str | None) -> None:
    pair = tuple(sorted({a, b} - {None}, key=str))
    st.button(
        label,
        key=f"{label}-{pair}",
        icon=":material/add_link:",
        disabled=len(pair) < 2,
        on_click=current_workspace().change,
        kwargs={"similar_pairs": [*dict.fromkeys([*analysis.shown.similar_pairs, pair])]},
    )
