"""Who changed role and when, and what is different since a date?"""

from datetime import date, timedelta

import streamlit as st

from core.findings.changes import finding as changing_over_time
from core.findings.changes.changes import Changes
from core.findings.work.work import Work
from pages.components import answers, grouping, loading, text
from pages.components.binding import changing
from pages.components.waiting import progress
from pages.state.session import current_workspace

workspace, analysis = current_workspace(), loading.require_data()
result = grouping.with_controls(analysis)
changes = Changes(Work.of(result))
with progress():
    finding = changing_over_time.finding(changes)
grouping.title_bar(result, lambda: text.headline(finding.headline, finding.lead))


def shifts() -> None:
    answers.show(changing_over_time.shifts(changes))
    if renamed := [(new, old) for shift in changes.found[1] for old, new in shift.renamed]:
        st.button(
            "Merge each with its new name",
            help="You can undo each merge under Tidying on the Data page.",
            on_click=workspace.change,
            kwargs={"merge_activities": (*analysis.shown.merge_activities, *renamed)},
        )


def before_and_after() -> None:
    first, chosen, last = (
        date(1970, 1, 1) + timedelta(day)
        for day in (changes.ledger.start + 1, changes.day, changes.ledger.end)
    )
    st.date_input("Date", None, first, last, width=200, **changing("at", chosen))
    answers.show(changing_over_time.before_and_after(changes))


if finding.sections:
    grouping.legend(changes.groups)
    panels = {changing_over_time.SHIFTS: shifts, changing_over_time.SINCE: before_and_after}
    answers.tabs("changes", finding, panels)
