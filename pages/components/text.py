"""Showing text that may come from a log. As Markdown, it could make the browser fetch a URL."""

import re
from collections.abc import Iterable
from html import escape

import streamlit as st


def literal(text: str) -> str:
    """Markdown that renders as exactly `text`, for labels and alerts."""
    # The word joiner stops addresses from becoming links, and :names: from becoming icons.
    return re.sub(r"[!-/:-@\[-`{-~]", lambda m: "\\" + m[0] + "\u2060" * (m[0] in ":.@"), text)


def headline(title: str, line: str = "") -> None:
    st.html(f'<h1 class="lk-headline">{escape(title)}</h1><p class="lk-quiet">{escape(line)}</p>')


def section(title: str, line: str = "") -> None:
    st.html(f'<h3 class="lk-section">{escape(title)}</h3><p class="lk-quiet">{escape(line)}</p>')


def quiet(line: str) -> None:
    st.html(f'<p class="lk-quiet">{escape(line)}</p>')


def bullets(lines: Iterable[str]) -> None:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    st.html(f'<ul class="lk-notes">{items}</ul>')


def folded(line: str) -> None:
    """As much as fits on two lines, and the rest on a click."""
    st.html(f'<details class="lk-fold lk-quiet"><summary>{escape(line)}</summary></details>')


def dot(colour: str, symbol: str = "circle") -> str:
    return f'<span class="lk-dot lk-{symbol}" style="background:{colour}"></span>'


def problem(message: str) -> None:
    st.error(literal(message), icon=":material/error:")


def question(message: str) -> None:
    st.warning(literal(message), icon=":material/help:")
