"""Long work with progress, in the foreground or the background, and what to say when it fails."""

import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from core.base.errors import InputError
from core.base.progress import listening
from pages.state.jobs import Job
from pages.state.session import current_workspace

from .text import literal, problem

T = TypeVar("T")
PATIENCE = 0.25
"""Seconds before a progress bar appears, and between its updates."""


POLL = 0.4


@contextmanager
def progress() -> Iterator[None]:
    """Shows a bar if the block is slow. A change of any control interrupts it at the next step."""
    slot, shown = st.empty(), time.monotonic()

    def show(task: str, share: float) -> None:
        nonlocal shown
        if time.monotonic() - shown > PATIENCE:
            slot.progress(share, literal(f"{task}…"))
            shown = time.monotonic()

    try:
        with listening(show):
            yield
    finally:
        slot.empty()


def lazy_tabs(
    key: str, wanted: Mapping[str, Callable[[], object] | None], first: str | None = None
) -> None:
    """Tabs of which only the open one is computed."""
    panels = {title: draw for title, draw in wanted.items() if draw}
    tabs = st.tabs([*panels], default=first, key=key, on_change="rerun")
    for tab, draw in zip(tabs, panels.values(), strict=True):
        if tab.open:
            with tab, plain_errors(), progress():
                draw()


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problem(str(error))


@st.fragment(run_every=POLL)
def _watch(job: Job[T]) -> None:
    if job.done.is_set():
        st.rerun()
    task, share = job.status
    st.progress(share, literal(f"{task}…"))


def later(purpose: str, key: Hashable, work: Callable[[], T], patience: float = 0.03) -> T | None:
    """The result. Until there is one, show progress, and redraw the page when it comes."""
    job = current_workspace().jobs.run(purpose, key, work)
    # Work that was done before returns at once, and needs no progress bar.
    if not job.done.wait(patience):
        _watch(job)
        return None
    return job.value()
