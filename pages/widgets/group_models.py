"""A process model per group, and how well each group's held-out sessions fit each model."""

from functools import partial

import streamlit as st

from core.explain.models import ANYTHING, GroupModels, group_models
from core.figures.comparison import share_grid
from core.figures.process_tree import tree_html
from core.kinds.people import people_of
from core.result import Result
from core.settings import Stage
from core.trees.export import export_tree
from core.words import count, listing

from . import charts, text
from .workspace import Analysis, Workspace

SIDE_BY_SIDE = 4


def show(workspace: Workspace, analysis: Analysis, result: Result) -> None:
    if not (result.groups >= 0).any():
        text.quiet("There are no groups to model. Change the method's settings on Groups.")
        return
    settings, people = result.settings, people_of(analysis.dataset, result.settings)
    key = "group models", people, result.groups.tobytes(), settings.key(Stage.SWEEP)
    work = partial(group_models, people, result.groups, settings)
    found = workspace.jobs.run(
        "group-models", key, lambda: result.sweep.memo.get(key, work)
    ).value()
    if found:
        st.markdown(text.literal(found.sentence(result.names)))
        _scores(found, result)
        _one_model(workspace, found, result)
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


def _one_model(workspace: Workspace, found: GroupModels, result: Result) -> None:
    numbers = list(range(result.k))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        group = st.selectbox(
            "Model of",
            numbers,
            format_func=result.names.__getitem__,
            **workspace.viewing("model-of", numbers),
        )
        model = found.models[group]
        for form, label in (("ptml", "Process tree (PTML)"), ("pnml", "Petri net (PNML)")):
            st.download_button(
                label,
                partial(export_tree, model.tree, "ptml" if form == "ptml" else "pnml"),
                f"{model.actor}.{form}",
                "application/xml",
                icon=":material/download:",
                on_click="ignore",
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
