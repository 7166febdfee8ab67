"""The Data page's controls for how an event log is read."""

import pandas as pd
import streamlit as st

from core.base.words import count, listing
from core.kinds.people.aliases import merged_by_address, suggested_merges
from core.kinds.people.items import usual_minimum
from core.kinds.people.kind import PEOPLE, log_columns
from core.model.settings import NO_COLUMN
from pages.components.binding import bound, drafting
from pages.components.text import quiet
from pages.state.analysis import Analysis
from pages.state.workspace import Workspace

from .common import (
    column_box,
    columns_box,
    dates_form,
    name_filter,
    safe_form,
    side_file,
    time_form,
)
from .tidying import merges_form

BY_DAY, BY_GAP = "(a day)", "(ends at a pause)"
USUAL_GAP = 30.0


def columns_form(workspace: Workspace, subject: Analysis) -> None:
    names = list(subject.dataset.table(subject.chosen).cells.columns)
    columns = log_columns(subject.dataset, subject.chosen)
    left, right = st.columns(2, gap="xsmall")
    about = "The person or account behind each action."
    tie = drafting("actor", columns.actor)
    left.selectbox("Who", names, help=about, placeholder="Choose a column", **tie)
    with right:
        about = "What the work was on, such as a ticket. It passes from hand to hand."
        column_box("Case", "case", columns.case, names, about)
    about = "The kind of action. Several columns are joined into one name."
    columns_box("Did what", "activity", columns.activity, names, about)
    time_form(subject, names, columns.time)
    _session_form(workspace, subject, columns.session, [n for n in names if n != columns.actor])
    left, right = st.columns(2, gap="xsmall")
    with left:
        column_box("Ended", "end", columns.end, names, "When each action was finished.")
    with right:
        column_box("Where", "area", columns.area, names, "Such as the path of a file.")


def _session_form(
    workspace: Workspace, subject: Analysis, column: str | None, names: list[str]
) -> None:
    def choose(way: str) -> None:
        workspace.propose(
            session=way if way in names else NO_COLUMN,
            idle_gap=USUAL_GAP if way == BY_GAP else None,
        )

    gap = subject.chosen.idle_gap
    left, right = st.columns([3, 2], gap="xsmall")
    left.selectbox(
        "A session",
        [BY_DAY, BY_GAP, *names],
        format_func=lambda way: f"From “{way}”" if way in names else way.strip("()").capitalize(),
        help="One stretch of one person's work. The order of actions counts only within it.",
        **bound("session", column or (BY_GAP if gap else BY_DAY), choose),
    )
    if gap:
        right.number_input("Minutes", 0.001, step=5.0, format="%g", **drafting("idle_gap", gap))


def labels_form(workspace: Workspace, subject: Analysis) -> None:
    dataset, settings = subject.dataset, subject.chosen
    about = "Such as role or team. Groups are compared with them, and never influenced by them."
    names, chosen = dataset.table(settings).cells.columns, log_columns(dataset, settings).label
    columns_box("Columns with known labels", "label", chosen, names, about)
    side_file(
        workspace, subject, "labels", "Or a file of labels", "A column of ids, and one per label."
    )
    safe_form(subject)


def filters_form(workspace: Workspace, subject: Analysis) -> None:
    whole, minimum = (
        PEOPLE.load(subject.dataset, subject.chosen.unfiltered),
        subject.chosen.min_events,
    )
    if minimum is None:
        # Filters that leave nothing must still be shown, to be undone.
        log = whole if workspace.draft else PEOPLE.load(subject.dataset, subject.chosen)
        minimum = usual_minimum(log)
    about = "A handful of events says little about how someone works."
    st.number_input(
        "Fewest events per person", 0, step=10, help=about, **drafting("min_events", minimum)
    )
    dates_form(subject, pd.Series(whole.local, dtype="datetime64[us]"))
    name_filter(subject, "people", whole.actors)
    name_filter(subject, "activities", whole.activities)


def tidying_form(workspace: Workspace, subject: Analysis) -> None:
    dataset, settings, shown = subject.dataset, subject.chosen, subject.shown
    whole = PEOPLE.load(dataset, settings.unfiltered)
    with st.container(horizontal=True, gap="medium"):
        about = "Accounts that are named like bots, or behave like them. Explain lists them."
        st.toggle(
            "Leave out bots",
            help=about,
            **bound(
                "skip_bots",
                settings.skip_bots,
                lambda on: workspace.propose(skip_bots=on, keep_bots=False),
            ),
        )
        about = "A run of the same activity counts once."
        st.toggle(
            "Collapse repeats",
            help=about,
            **drafting("collapse_repeats", settings.collapse_repeats),
        )
    if dataset.table(settings).is_history:
        _history_form(workspace, subject)
    if suggested := suggested_merges(dataset, settings):
        quiet(f"Perhaps one person each: {listing([*map(' = '.join, suggested)], most=3)}")
        st.button(
            f"Merge {count(len(suggested), 'suggestion')}",
            help="You can undo each one below.",
            on_click=workspace.propose,
            kwargs={"merge_people": shown.merge_people + suggested},
        )
    merges_form(workspace, "merge_people", shown.merge_people, whole.actors, "Names of one person")
    label = "Activities to rename or merge"
    merges_form(workspace, "merge_activities", shown.merge_activities, whole.activities, label)


def _history_form(workspace: Workspace, subject: Analysis) -> None:
    dataset, settings = subject.dataset, subject.chosen
    with st.container(horizontal=True, gap="medium"):
        tie = bound(
            "keep_bots",
            settings.keep_bots,
            lambda on: workspace.propose(keep_bots=on, skip_bots=False),
        )
        st.toggle("Keep named bots", **tie)
        st.toggle("Leave out co-authors", **drafting("skip_coauthors", settings.skip_coauthors))
    merges = merged_by_address(dataset, settings)
    done = {f"{kept} ← {', '.join(others)}": others for kept, *others in merges}
    if done:

        def undo(left: list[str]) -> None:
            apart = [name for key, others in done.items() if key not in left for name in others]
            workspace.propose(keep_apart=(*subject.shown.keep_apart, *apart))

        with st.popover(f"{count(len(done), 'person has', 'people have')} several names"):
            about = "They share an e-mail address. Remove one to keep their names apart."
            st.multiselect(about, done, **bound("same-address", [*done], undo))
