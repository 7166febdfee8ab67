"""The dashboard's navigation. Run it with `streamlit run app.py`."""

from functools import partial

import streamlit as st

from core.findings.questions import QUESTIONS, Question
from pages.state import server, visitors
from pages.state.places import ASSETS, script_of


def main() -> None:
    st.set_page_config(
        page_title="logkin", page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=250
    )
    st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg", size="large")
    st.html(ASSETS / "style.css")
    data = st.Page(script_of("data"), title="Data", icon=":material/table:", default=True)
    pages = st.session_state["pages"] = {"data": data} | {q.key: _page(q) for q in QUESTIONS}
    page = st.navigation([*pages.values()])
    key = st.session_state["page"] = page.url_path or "data"
    basics, libraries = server.warm_up()
    basics.join()
    from pages.components import frame
    from pages.state.session import current_workspace

    if (workspace := current_workspace()).loaded or workspace.draft:
        libraries.join()
    frame.around(page.run, key)


def _page(question: Question) -> st.Page:
    script, icon = script_of(question.key), f":material/{question.icon}:"
    source = script if script.exists() else partial(_plain_page, question)
    hidden = question.key in st.session_state.get("idle-pages", ())
    return st.Page(
        source,
        title=question.title,
        icon=icon,
        url_path=question.key,
        visibility="hidden" if hidden else "visible",
    )


def _plain_page(question: Question) -> None:
    from pages.components import answers

    answers.plain_page(question)


app = st.App(
    main,
    routes=server.ROUTES,
    middleware=[visitors.MIDDLEWARE],
    lifespan=server.lifespan,
    on_script_error=server.apologise,
)
