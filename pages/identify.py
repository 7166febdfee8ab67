"""Whose session is it?"""

from dataclasses import replace

import streamlit as st

from core.base.words import listing, percent
from core.findings.identify import finding as identifying
from core.findings.identify.identification import identification
from core.findings.identify.sessions import FEWEST_SESSIONS
from core.findings.identify.study import run_study
from core.findings.identify.suggestions import suggestions
from core.findings.identify.unknown import answers_table
from core.model.finding import Finding, Listing
from pages.components import answers, loading, tables, text
from pages.components.binding import changing, viewing
from pages.components.downloads import download_table
from pages.components.waiting import later, progress
from pages.state.session import current_workspace

workspace, analysis = current_workspace(), loading.require_data()
dataset, settings = analysis.dataset, analysis.settings
place = st.sidebar.container()
fewest_events, fewest_sessions = settings.min_session_events, settings.min_sessions
try:
    with progress():
        found = identification(dataset, settings)
        finding = identifying.finding(found)
    fewest_events, fewest_sessions = found.sample.min_events, found.sample.min_sessions
finally:
    # Also when there are too few sessions, since lower minimums may be the remedy.
    about = "Longer sessions are easier to identify, but fewer people have them."
    tie = changing("min_session_events", fewest_events)
    place.number_input("Fewest events per session", 1, value=None, step=5, help=about, **tie)
    tie = changing("min_sessions", fewest_sessions)
    place.number_input("Fewest sessions per person", FEWEST_SESSIONS, value=None, **tie)
text.headline(finding.headline, finding.lead)
study_key = found.people, settings.seed


def accuracy() -> None:
    first = st.container()
    answers.show(identifying.accuracy(found))
    with first:
        if sentence := later("strangers", found, lambda: found.strangers_sentence):
            text.quiet(sentence)


def unknown() -> None:
    answered = loading.second_log(
        "unknown",
        "Sessions with no owner, in the same form as the log. They need no column of people.",
        "Without a session column, each day counts as one session.",
        found.whose,
        found,
    )
    if answered is None:
        return
    answers.show(identifying.unowned(answered[0]))
    table = answers_table(answered[0])
    sessions = list(table["session"].unique())
    session = st.selectbox("All candidates for", sessions, **viewing("unknown-session", sessions))
    own = table[table["session"] == session]
    tables.findings(own.iloc[:, 4:])
    text.quiet(f"The chance that it is nobody known: {percent(own['nobody known'].iloc[0])}.")
    download_table(table, "candidates.csv", "Download every candidate")
    text.bullets(answered[1])


def neighbours() -> None:
    names = sorted(found.people.ids)
    tie = viewing("learner", names)
    person = st.selectbox("Person", names, format_func=tables.short_names(names), width=320, **tie)
    matrix = dataset.space(replace(settings, distance="habits")).matrix
    near, table = suggestions(found.people, matrix, found.people.ids.index(person))
    what = "No two of them use anything that this person does not."
    what = "They use these, and this person never does." if len(table) else what
    answers.show(
        [f"Nearest in habits are {listing(near)}. {what}", Listing(table, "", "suggestions.csv")]
    )


def study() -> None:
    text.quiet(
        "A linear SVM and k-nearest neighbours on counts of activities, each tuned by "
        "cross-validation, as in “Who's this? Developer Identification Using IDE Event Data”."
    )
    if workspace.view.get("study-wanted") != study_key:
        st.button(
            "Run the study's method",
            type="primary",
            help="It takes up to a minute or two.",
            on_click=workspace.view.update,
            args=[{"study-wanted": study_key}],
        )
    elif done := later("study", study_key, lambda: run_study(dataset, settings)):
        workspace.view["study", study_key] = done
        answers.show(identifying.study_blocks(done))


def for_the_report() -> Finding:
    log = analysis.second_logs.get("unknown")
    return identifying.finding(
        found, found.whose(log) if log else None, workspace.view.get(("study", study_key))
    )


workspace.findings["identify"] = for_the_report
panels = {
    "How identifiable": accuracy,
    "Sessions with no owner": unknown,
    "What neighbours use": neighbours,
    "The study's method": study,
}
answers.tabs("identify", finding, panels)
