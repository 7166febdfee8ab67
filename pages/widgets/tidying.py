"""The Data page's controls for tidying a log. What they do is kept in the recipe."""

from collections.abc import Sequence

import streamlit as st

from core.kinds.people import event_log, suggested_merges
from core.words import count, listing

from . import text
from .reading import drafting
from .workspace import Analysis, Workspace, bound


def form(workspace: Workspace, subject: Analysis) -> None:
    dataset, settings = subject.dataset, subject.settings
    whole, shown = event_log(dataset, settings.unfiltered), dataset.shown(settings)
    with st.container(horizontal=True, gap="medium"):
        about = "Accounts that are named like bots, or behave like them. Explain lists them."
        st.toggle(
            "Leave out bots", help=about, **drafting(workspace, "skip_bots", settings.skip_bots)
        )
        about = "A run of the same activity counts once."
        tie = drafting(workspace, "collapse_repeats", settings.collapse_repeats)
        st.toggle("Collapse repeats", help=about, **tie)
    if suggested := suggested_merges(dataset, settings):
        text.quiet(
            "Perhaps one person each: "
            + listing([" = ".join(names) for names in suggested], most=3)
        )
        st.button(
            f"Merge {count(len(suggested), 'suggestion')}",
            help="You can undo each one below.",
            on_click=workspace.propose,
            kwargs={"merge_people": shown.merge_people + suggested},
        )
    merges_form(workspace, "merge_people", shown.merge_people, whole.actors, "Names of one person")
    merges_form(
        workspace,
        "merge_activities",
        shown.merge_activities,
        whole.activities,
        "Activities to rename or merge",
    )


def merges_form(
    workspace: Workspace,
    setting: str,
    merges: tuple[tuple[str, ...], ...],
    names: Sequence[str],
    label: str,
) -> None:
    def add() -> None:
        if chosen := st.session_state[f"{setting}-names"]:
            kept = st.session_state[f"{setting}-as"].strip() or chosen[0]
            if others := [name for name in chosen if name != kept]:
                workspace.propose(**{setting: (*merges, (kept, *others))})

    with st.form(f"{setting}-form", clear_on_submit=True, border=False):
        st.multiselect(label, sorted(names), key=f"{setting}-names", select_all=False)
        with st.container(horizontal=True):
            st.text_input(
                "New name",
                key=f"{setting}-as",
                placeholder="New name, or else the first",
                label_visibility="collapsed",
            )
            st.form_submit_button("Apply", on_click=add, key=f"{setting}-apply")
    if merges:
        done = {f"{kept} ← {', '.join(others)}": (kept, *others) for kept, *others in merges}
        st.multiselect(
            "Applied. Remove one to undo it.",
            done,
            **bound(
                setting,
                [*done],
                lambda left: workspace.propose(**{setting: [done[key] for key in left]}),
            ),
        )
