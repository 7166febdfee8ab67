"""The dashboard's navigation and shared sidebar. Run it with `streamlit run app.py`."""

import streamlit as st

from pages.widgets import charts, sidebar, verdict, visitors, workspace
from pages.widgets.places import (
    ASSETS,
    COMPARE,
    DATA,
    EXPLAIN,
    GROUPS,
    IDENTIFY,
    SIMILARITY,
    TOPICS,
)
from pages.widgets.work import apologise, lifespan, plain_errors, warm_up


def main() -> None:
    st.set_page_config(
        page_title="logkin", page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=250
    )
    st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg", size="large")
    st.html(ASSETS / "style.css")
    page = st.navigation(
        [
            st.Page(DATA, title="Data", icon=":material/table:", default=True),
            st.Page(GROUPS, title="Groups", icon=":material/workspaces:"),
            st.Page(EXPLAIN, title="Explain", icon=":material/lightbulb:"),
            st.Page(COMPARE, title="Compare", icon=":material/balance:"),
            st.Page(IDENTIFY, title="Who's this?", icon=":material/fingerprint:"),
            st.Page(SIMILARITY, title="Similarity", icon=":material/join_inner:"),
            st.Page(TOPICS, title="Topics", icon=":material/topic:"),
        ]
    )
    st.session_state["page"] = page.title
    with plain_errors():
        space = workspace.current()
        if space.loaded or space.draft:
            # Two threads that import SciPy at once can each find it half loaded.
            warm_up().join()
        sidebar.summary(space)
        if page.title == "Data":
            page.run()
            charts.preload()
        else:
            with verdict.checking(space):
                page.run()
                if space.loaded:
                    sidebar.hand_over(space, space.loaded)


app = st.App(
    main,
    routes=[charts.PLOTLY_ROUTE],
    middleware=[visitors.MIDDLEWARE],
    lifespan=lifespan,
    on_script_error=apologise,
)
