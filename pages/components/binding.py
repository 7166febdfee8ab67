"""Ties widgets to the workspace, so that each always shows the value in force."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.state.session import current_workspace


def bound(
    key: str, value: Any, change: Callable[[Any], object], argument: str = ""
) -> dict[str, Any]:
    """Arguments that make a widget show `value` and call `change` with a new one.

    Name the `argument` by which the widget takes its first value, if it is used while background
    work redraws the page. A value that is sent could cross the user's first gesture and undo it.
    """
    # A browser may still send the value that it last saw, which would pass for the user's choice.
    # So a value from the server, like a change of page, makes a new widget.
    page, widgets = st.session_state.get("page"), st.session_state.setdefault("bound", {})
    last_page, version, used = widgets.get(key, (None, 0, False))
    if last_page != page or st.session_state.get(f"{key}-v{version}", ...) != value:
        version, used = version + 1, False
    own, widgets[key] = f"{key}-v{version}", (page, version, used)
    if not used and not argument:
        # Sent on every run: a widget that the browser draws late would fall back to its minimum.
        st.session_state[own] = value

    def changed() -> None:
        nonlocal value
        if (new := st.session_state.get(own, value)) != value:
            value, widgets[key] = new, (page, version, True)
            change(new)

    return {"key": own, "on_change": latest(key, changed)} | ({argument: value} if argument else {})


def latest(name: str, callback: Callable[[], None]) -> Callable[[], None]:
    """For a widget whose key changes. Streamlit keeps the callback of every key there ever was,
    and with it the data that the callback refers to."""
    st.session_state.setdefault("callbacks", {})[name] = callback
    return partial(_call_latest, name)


def _call_latest(name: str) -> None:
    if callback := st.session_state.get("callbacks", {}).get(name):
        callback()


def viewing(name: str, choices: list[Any], default: Any = None) -> dict[str, Any]:
    """For a choice that changes only how a result is shown. It is always one of `choices`."""
    view = current_workspace().view
    if view.get(name, ...) not in choices:
        view[name] = default if default in choices else choices[0]
    return bound(name, view[name], lambda value: view.update({name: value}))


def changing(name: str, value: Any) -> dict[str, Any]:
    """For a setting of the loaded data, whose value in force is `value`."""
    workspace = current_workspace()
    return bound(name, value, lambda new: workspace.change(**{name: new}))


def drafting(name: str, value: Any) -> dict[str, Any]:
    """For a setting on the Data page, which may need further answers before it can be loaded."""
    workspace = current_workspace()
    return bound(name, value, lambda new: workspace.propose(**{name: new}))
