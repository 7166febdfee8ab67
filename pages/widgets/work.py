"""Long work with progress, in the foreground or the background, and what to say when it fails."""

import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any, Generic, TypeVar

import streamlit as st

from core.errors import InputError
from core.progress import listening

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
    key: str, panels: Mapping[str, Callable[[], object]], first: str | None = None
) -> None:
    """Tabs of which only the open one is computed."""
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


class Job(Generic[T]):
    """Work in a thread of its own, so that the page stays usable."""

    def __init__(self, key: Hashable, work: Callable[[], T]) -> None:
        self.key = key
        self.status = ("Starting", 0.0)
        self.done = Event()
        self.cancelled = False
        self._value: T | None = None
        self._error: Exception | None = None
        Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with listening(self._report):
                self._value = work()
        except Exception as error:  # raised again on the page, by `value`
            self._error = error
        self.done.set()

    def _report(self, task: str, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.status = task, share

    def value(self) -> T | None:
        """The result. Until there is one, show progress, and redraw the page when it comes."""
        if not self.done.is_set():
            _watch(self)
            return None
        if self._error:
            raise self._error
        return self._value


@st.fragment(run_every=POLL)
def _watch(job: Job[T]) -> None:
    if job.done.is_set():
        st.rerun()
    task, share = job.status
    st.progress(share, literal(f"{task}…"))


class Jobs:
    """At most one job per purpose: asking for another cancels the one that is now stale."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job[Any]] = {}

    def run(self, purpose: str, key: Hashable, work: Callable[[], T]) -> Job[T]:
        job = self._jobs.get(purpose)
        if job is None or job.key != key:
            if job:
                job.cancelled = True
            job = self._jobs[purpose] = Job(key, work)
            # Work that was done before returns at once, and needs no progress bar.
            job.done.wait(0.03)
        return job

    def cancel(self, *purposes: str) -> None:
        """Stop and forget these jobs, or all."""
        for purpose in purposes or [*self._jobs]:
            if job := self._jobs.pop(purpose, None):
                job.cancelled = True
