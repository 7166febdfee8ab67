"""The table of members, and of their process trees."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

import streamlit as st

from core.kinds.people.kind import PEOPLE
from core.methods.trees.models import Models
from core.pipeline.result import Result
from core.present.downloads import csv_bytes, model_files, models_table, pairs_csv, zip_bytes
from pages.components.binding import latest
from pages.components.downloads import download
from pages.components.tables import findings, search_box, with_short_names
from pages.components.text import bullets, quiet
from pages.state.workspace import Workspace


def select(workspace: Workspace, result: Result, numbers: Iterable[int]) -> None:
    """Select these items everywhere. Picking the same ones again clears the selection."""
    ids = frozenset(result.items.ids[number] for number in numbers)
    workspace.selected = frozenset() if ids == workspace.selected else ids


def members_table(workspace: Workspace, result: Result) -> None:
    everyone = result.members.sort_values(["group", "id"])
    with st.container(horizontal=True, vertical_alignment="center"):
        query = search_box("search", "Search by name or label")
        download("Download the groups", "groups.csv", lambda: csv_bytes(result.everyone))
        about = "The distance of every pair."
        download("Distances", "distances.csv", lambda: pairs_csv(result.distances), help=about)
    # A search looks through everyone, whoever is selected.
    narrowed = workspace.selected and not query
    shown = everyone[everyone["id"].isin(workspace.selected)] if narrowed else everyone
    if query:
        words = shown.select_dtypes(exclude="number")
        found = words.apply(lambda column: column.str.contains(query, case=False, regex=False))
        shown = shown[found.any(axis=1)]
    key = f"members-{hash(tuple(shown['id']))}"

    def picked() -> None:
        select(workspace, result, shown.index[st.session_state[key]["selection"]["rows"]])

    about = "From -1 to 1: how much closer to its own group than to the runner-up."
    st.dataframe(
        with_short_names(shown.round(2), 50),
        hide_index=True,
        height=min(390, 37 + 35 * max(len(shown), 1)),
        column_config={
            "id": result.items.noun,
            "name": "group name",
            "runner-up": st.column_config.Column(help="The other group that is nearest."),
            "silhouette": st.column_config.NumberColumn(format="%.2f", help=about),
            "confidence": st.column_config.ProgressColumn(
                format="%.2f",
                min_value=0,
                max_value=1,
                help="The share of random halves of the data in which it stayed in this group.",
            ),
        },
        placeholder="",
        key=key,
        on_select=latest("members", picked),
        selection_mode="single-row",
    )
    if "confidence" in shown and shown["confidence"].isna().any():
        quiet("A blank confidence was not measured. In large data, only a sample is checked.")


def trees_table(result: Result) -> None:
    models = PEOPLE.own(result.items).models(result.settings)
    with st.container(horizontal=True):
        download("Process trees (PTML)", "models-ptml.zip", partial(_zipped, models, "ptml"))
        download("Petri nets (PNML)", "models-pnml.zip", partial(_zipped, models, "pnml"))
    quiet(
        "Coverage is the share of someone's events whose activity is in their tree. To read a "
        "tree, open Explain and then One person."
    )
    findings(models_table(models).drop(columns="tree"))
    bullets(models.notes)


def _zipped(models: Models, form: Literal["ptml", "pnml"]) -> bytes:
    return zip_bytes(model_files(models, form))
