"""The dashboard's navigation and shared sidebar. Run it with `streamlit run app.py`."""

import streamlit as st

from pages.widgets import server, visitors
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
    basics, libraries = server.warm_up()
    basics.join()
    from pages.widgets import charts, sidebar, verdict, work, workspace

    with work.plain_errors():
        space = workspace.current()
        if space.loaded or space.draft:
            libraries.join()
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
    routes=[server.PLOTLY_ROUTE],
    middleware=[visitors.MIDDLEWARE],
    lifespan=server.lifespan,
    on_script_error=server.apologise,
)
