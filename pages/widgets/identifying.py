"""The panels of the Who's this? page."""

from dataclasses import replace

import streamlit as st

from core.dataset import Dataset
from core.errors import InputError
from core.figures import identification as figures
from core.identification import CAUTION, Identification
from core.identification.report_section import section
from core.identification.sessions import FEWEST_SESSIONS
from core.identification.study import run_study
from core.identification.suggestions import suggestions
from core.identification.unknown import answers_table
from core.report import Section
from core.words import count, listing, percent

from . import charts, loading, text
from .tables import download, findings, short_names
from .workspace import Analysis, Workspace, bound


def minimums(analysis: Analysis, found: Identification | None) -> None:
    settings = analysis.settings
    events = found.sample.min_events if found else settings.min_session_events
    sessions = found.sample.min_sessions if found else settings.min_sessions
    st.number_input(
        "Fewest events per session",
        1,
        step=5,
        help="Longer sessions are easier to identify, but fewer people have them.",
        **bound(
            "min_session_events", events or 1, lambda new: analysis.change(min_session_events=new)
        ),
    )
    st.number_input(
        "Fewest sessions per person",
        FEWEST_SESSIONS,
        **bound(
            "min_sessions",
            sessions or FEWEST_SESSIONS,
            lambda new: analysis.change(min_sessions=new),
        ),
    )


def accuracy(workspace: Workspace, found: Identification) -> None:
    evaluation = found.evaluation
    first, top, chance, strangers = st.columns([1, 1, 1, 3], vertical_alignment="center")
    first.metric("First guess right", f"{evaluation.accuracy:.0%}", help="The mean over people.")
    top.metric("Owner in the top 3", f"{evaluation.top3:.0%}")
    chance.metric("Chance", percent(evaluation.chance))
    left, right = st.columns([3, 2])
    with left:
        charts.show(figures.accuracy_by_person(evaluation), "by-person")
    with right:
        charts.show(figures.calibration(evaluation), "calibration")
    if len(evaluation.confusions):
        st.subheader("Who is mistaken for whom", anchor=False)
        findings(evaluation.confusions, "confusions.csv")
    with strangers:
        if sentence := workspace.jobs.run(
            "strangers", found, lambda: found.strangers_sentence
        ).value():
            text.quiet(sentence)


def unknown(workspace: Workspace, found: Identification) -> None:
    view = workspace.view
    loading.uploader(
        "Sessions with no owner, in the same form as the log. They need no column of people.",
        "unknown",
        lambda sources: view.update(offered=Dataset(sources), refusal=None),
        "Without a session column, each day counts as one session.",
    )
    second = view.pop("offered", None) or view.get("unknown")
    if second and (second is not view.get("unknown") or view["answered-by"] is not found):
        try:
            view.update({"answers": found.whose(second), "unknown": second, "answered-by": found})
        except InputError as error:
            view["refusal"] = loading.refusal(error)
    if refusal := view.get("refusal"):
        text.problem(refusal)
    if view.get("answered-by") is not found:
        return
    answers, notes = view["answers"]
    table = answers_table(answers)
    named = sum(answer.actor is not None for answer in answers)
    heading = f"Someone known is named for {named:,} of {count(len(answers), 'session')}"
    name = "your file" if workspace.pseudonyms else listing([s.name for s in view["unknown"].data])
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            text.section(heading, f"From {name}. {CAUTION}")
        forget = {"unknown": None, "answered-by": None}
        st.button("Remove", icon=":material/close:", on_click=view.update, args=[forget])
    best = table[table["rank"] == 1].drop(columns=["rank", "candidate"])
    unnamed = [answer.actor is None for answer in answers]
    best.loc[unnamed, ["probability", "habits that point to them"]] = None
    findings(best.drop(columns="nobody known"))
    sessions = [answer.session for answer in answers]
    session = sessions[0]
    if len(sessions) > 1:
        tie = workspace.viewing("unknown-session", sessions)
        session = st.selectbox("All candidates for", sessions, **tie)
    own = table[table["session"] == session]
    findings(own.iloc[:, 4:])
    text.quiet(f"The chance that it is nobody known: {percent(own['nobody known'].iloc[0])}.")
    download(table, "candidates.csv", "Download every candidate")
    text.bullets(notes)


def unusual(_: Workspace, found: Identification) -> None:
    st.write(found.unusual.sentence)
    if len(table := found.unusual.table):
        with st.container() if found.unusual.beyond_chance else st.expander("Show them anyway"):
            findings(table, "unusual-sessions.csv")


def neighbours(workspace: Workspace, found: Identification) -> None:
    people = found.people
    names = sorted(people.ids)
    person = st.selectbox(
        "Person",
        names,
        format_func=short_names(names),
        width=320,
        **workspace.viewing("learner", names),
    )
    space = found.dataset.space(replace(found.settings, distance="habits"))
    near, table = suggestions(people, space.matrix, people.ids.index(person))
    what = (
        "They use these, and this person never does."
        if len(table)
        else "No two of them use anything that this person does not."
    )
    text.quiet(f"Nearest in habits are {listing(near)}. {what}")
    if len(table):
        findings(table, "suggestions.csv")


def study(workspace: Workspace, found: Identification) -> None:
    text.quiet(
        "A linear SVM and k-nearest neighbours on counts of activities, each tuned by "
        "cross-validation, as in “Who's this? Developer Identification Using IDE Event Data”."
    )
    key = found.people, workspace.loaded and workspace.loaded.settings.seed
    if workspace.view.get("study-wanted") != key:
        st.button(
            "Run the study's method",
            type="primary",
            help="It takes up to a minute or two.",
            on_click=workspace.view.update,
            args=[{"study-wanted": key}],
        )
        return
    settings = replace(found.settings, seed=key[1] or 0)
    if result := workspace.jobs.run(
        "study", key, lambda: run_study(found.dataset, settings)
    ).value():
        workspace.view["study"] = result
        first, *curves = figures.study_charts(result)
        charts.show(first, "classifiers")
        for place, chart, name in zip(
            st.columns(2), curves, ("by-events", "by-sessions"), strict=True
        ):
            with place:
                charts.show(chart, name)
        text.bullets(result.notes)


def report_section(workspace: Workspace, found: Identification) -> Section:
    view = workspace.view
    answers = view["answers"][0] if view.get("answered-by") is found else None
    return section(found, answers, view.get("study"))
