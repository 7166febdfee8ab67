"""The panels of the Similarity page."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

import streamlit as st

from core.figures import similarity as figures
from core.kinds.modules import similarity_of
from core.modules import findings
from core.modules.similarity import Similarity
from core.words import count

from . import charts, outcome_forms, tables, text
from .workspace import Analysis, Workspace

T = TypeVar("T")

MOST_CHOICES = 2_000
LIKELY_SHOWN = 10
LIKELY_SAVED = 1_000


def later(workspace: Workspace, found: Similarity, name: str, work: Callable[[], T]) -> T | None:
    """`None`, and a progress bar, until the work is done."""
    return workspace.jobs.run(f"similarity-{name}", found, work).value()


def _found(analysis: Analysis) -> Similarity:
    return similarity_of(analysis.dataset, analysis.settings)


def quality(workspace: Workspace, analysis: Analysis) -> None:
    found = _found(analysis)
    if not (tested := later(workspace, found, "quality", lambda: found.quality)):
        return
    text.quiet(tested.sentence)
    if tested.judged:
        left, right = st.columns(2, gap="medium")
        with left:
            charts.show(figures.roc_curves(found), "roc")
        with right:
            if later(workspace, found, "importance", lambda: found.importance) is not None:
                charts.show(figures.feature_bars(found), "features")
    if triangles := later(workspace, found, "triangles", lambda: found.triangles):
        text.section("Does it behave like a distance?", triangles.sentence)


def anomalies(workspace: Workspace, analysis: Analysis) -> None:
    found = _found(analysis)
    if (table := found.anomalies).empty:
        text.quiet("To tell which modules stray from their partners, add more “Known pairs”.")
        return
    ranked = table["module"].head(MOST_CHOICES).tolist()
    tie = workspace.viewing("anomaly", ranked)
    chosen = workspace.view["anomaly"]
    picker, about = st.columns([1, 3], vertical_alignment="center")
    picker.selectbox(
        "Unusual module",
        ranked,
        format_func=tables.short_names(ranked),
        label_visibility="collapsed",
        **tie,
    )
    with about:
        text.quiet(findings.evidence(found, chosen))
    left, right = st.columns(2, gap="medium")
    with left:
        bars = figures.anomaly_bars(found, chosen)
        charts.show(bars, "anomalies", lambda picked: workspace.view.update(anomaly=picked[0]))
    with right:
        partner = table["farthest partner"].iloc[ranked.index(chosen)]
        charts.show(figures.shared_outcomes(found, chosen, partner), "anomaly-outcomes")
    tables.findings(table[findings.ANOMALY_COLUMNS].head(MOST_CHOICES))
    tables.download(table, "logkin-anomalies.csv")


def nearest(workspace: Workspace, analysis: Analysis) -> None:
    found = _found(analysis)
    if later(workspace, found, "distances", lambda: found.distances) is None:
        return
    left, right = st.columns([6, 5], gap="medium")
    with left:
        with st.container(horizontal=True):
            if (module := _choose(workspace, found, "Module")) is None:
                return
            table = found.nearest(module)
            others = table["module"].tolist()
            other = st.selectbox(
                "Plot it against",
                others,
                format_func=tables.short_names(others),
                **workspace.viewing("other", others),
            )
        # A column of tick boxes would look as if it could be clicked.
        shown = table.assign(known=table["known"].map({True: "yes", False: ""}))
        tables.findings(shown if table["known"].any() else shown.drop(columns="known"))
        tables.download(table, "logkin-nearest.csv")
    with right:
        charts.show(figures.shared_outcomes(found, module, other), "shared-outcomes")
        if not table["known"].iloc[others.index(other)]:
            _mark_button(analysis, "These two are similar", module, other)


def _choose(
    workspace: Workspace, found: Similarity, label: str, among: list[str] | None = None
) -> str | None:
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
    tie = workspace.viewing(f"choice-{label}", modules, None if among else best_linked)
    return str(st.selectbox(label, modules, format_func=tables.short_names(modules), **tie))


def likely(workspace: Workspace, analysis: Analysis) -> None:
    found = _found(analysis)
    table = later(workspace, found, "likely", lambda: found.likely_pairs(LIKELY_SAVED))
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
    tables.download(table, "logkin-likely-pairs.csv", f"Download {count(len(table), 'pair')}")


def known(workspace: Workspace, analysis: Analysis) -> None:
    found, picked = _found(analysis), analysis.shown.similar_pairs
    text.quiet(
        f"Of {count(found.comparable, 'comparable pair')}, {found.known:,} "
        f"{'is' if found.known == 1 else 'are'} known to be similar. Some others may be too."
    )
    left, right = st.columns(2, gap="large")
    with left:
        outcome_forms.pairs_form(workspace, analysis)
    with right:
        with st.container(horizontal=True):
            a = _choose(workspace, found, "Or pick a module")
        with st.container(horizontal=True):
            near = found.nearest(a, MOST_CHOICES)["module"].tolist() if a else []
            b = _choose(workspace, found, "And one that is like it", near) if near else None
        _mark_button(analysis, "Add this pair", a, b)
        for names in picked:
            st.button(
                text.literal(" and ".join(names)),
                key=f"forget-{names}",
                icon=":material/close:",
                type="tertiary",
                help="Forget this pair",
                on_click=_pick,
                args=[analysis, [other for other in picked if other != names]],
            )


def _mark_button(analysis: Analysis, label: str, a: str | None, b: str | None) -> None:
    pair = tuple(sorted({a, b} - {None}, key=str))
    st.button(
        label,
        key=f"{label}-{pair}",
        icon=":material/add_link:",
        disabled=len(pair) < 2,
        on_click=_pick,
        args=[analysis, [*analysis.settings.similar_pairs, pair]],
    )


def _pick(analysis: Analysis, pairs: list[tuple[str, ...]]) -> None:
    analysis.change(similar_pairs=tuple(dict.fromkeys(pairs)), distance="", k=None, eps=None)
