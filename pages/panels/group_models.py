"""A process model per group, and how well each group's held-out sessions fit each model."""

from functools import partial

import streamlit as st

from core.base.words import count, listing
from core.charts.grids import share_grid
from core.findings.explain.models import ANYTHING, GroupModels, group_models
from core.findings.explain.process_tree import tree_html
from core.kinds.people.kind import PEOPLE
from core.methods.trees.export import export_tree
from core.model.settings import Stage
from core.pipeline.result import Result
from pages.components import charts, text
from pages.components.binding import viewing
from pages.components.downloads import download
from pages.components.waiting import later
from pages.state.analysis import Analysis

SIDE_BY_SIDE = 4


def show(_: Analysis, result: Result) -> None:
    if not (result.groups >= 0).any():
        text.quiet("There are no groups to model. Change the method's settings on Groups.")
        return
    settings, people = result.settings, PEOPLE.own(result.items)
    key = "group models", people, result.groups.tobytes(), settings.key(Stage.SWEEP)
    work = partial(group_models, people, result.groups, settings)
    if found := later("group-models", key, lambda: result.sweep.memo.get(key, work)):
        st.markdown(text.literal(found.sentence(result.names)))
        _scores(found, result)
        _one_model(found, result)
        text.bullets(found.notes)


def _scores(found: GroupModels, result: Result) -> None:
    fitness, precision = found.tables(result.names)
    if fitness.empty:
        return
    left, right = st.columns(2) if result.k <= SIDE_BY_SIDE else (st.container(), st.container())
    with left:
        hint = (
            "The share of a group's unseen steps (row) that a model (column) allows. A step "
            "leads from one activity to the next, or starts or ends a session."
        )
        charts.show(share_grid(fitness, "Fitness", hint), "fitness")
    with right:
        hint = (
            "Of the next steps that a model allows, the share that the group really takes. "
            f"“{ANYTHING}” allows every step, so it is the figure to beat."
        )
        charts.show(share_grid(precision, "Precision", hint), "precision")


def _one_model(found: GroupModels, result: Result) -> None:
    numbers = list(range(result.k))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        group = st.selectbox(
            "Model of",
            numbers,
            format_func=result.names.__getitem__,
            **viewing("model-of", numbers),
        )
        model = found.models[group]
        download(
            "Process tree (PTML)", f"{model.actor}.ptml", partial(export_tree, model.tree, "ptml")
        )
        download(
            "Petri net (PNML)", f"{model.actor}.pnml", partial(export_tree, model.tree, "pnml")
        )
    covers = "It covers every event in them."
    if model.omitted:
        covers = (
            f"It covers {min(model.coverage, 0.99):.0%} of their events, and omits "
            f"{listing(model.omitted, 6)}."
        )
    text.quiet(
        f"Mined from {count(int(found.mined[group]), 'session')}, with "
        f"{found.held_out[group]:,} more kept for the test. {covers}"
    )
    st.html(tree_html(model.tree))
