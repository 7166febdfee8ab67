"""The first screen: what logkin does, and what a file should look like."""

import streamlit as st

from pages.components import loading, text
from pages.state.workspace import Workspace

from .ways_in import ways_in

SAMPLES = {
    "people": (
        "Groups of people",
        "A row per action",
        ["who,did what,when", "Ana,review,2024-05-06 09:12", "Ben,deploy,2024-05-06 09:40"],
    ),
    "modules": (
        "An odd course or test",
        "A row per outcome",
        ["course,student,grade", "Algebra,s104,7.5", "Physics,s104,6"],
    ),
    "texts": (
        "Topics, and their effort",
        "A row per commit or task",
        ["message,author,hours", "Fix the refund,Ana,3", "Add a search box,Ben,5"],
    ),
}
"""By kind of data: what it tells, what its file holds, and the first lines of one."""


def show(workspace: Workspace) -> None:
    with st.container(width=1000):
        st.space("small")
        text.headline("Who works alike?")
        st.write(
            "logkin finds groups in a log that you already have, and says whether to believe "
            "them. Your data stays on this computer."
        )
        ways_in(workspace)
        st.subheader("What a file looks like", anchor=False)
        places = st.columns(len(SAMPLES), border=True)
        for place, (kind, (title, line, rows)) in zip(places, SAMPLES.items(), strict=True):
            with place:
                text.section(title, line)
                st.html(_table(rows))
                loading.example_button(kind)


def _table(rows: list[str]) -> str:
    cells = "".join(f"<tr><td>{row.replace(',', '</td><td>')}</td></tr>" for row in rows)
    return f'<table class="lk-sample">{cells}</table>'
