"""Work in the background."""

from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from threading import Event, Thread
from typing import Any, Generic, TypeVar

from core.base.progress import listening

T = TypeVar("T")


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
        if self._error:
            raise self._error
        return self._value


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
        return job

    def cancel(self, *purposes: str) -> None:
        """Stop and forget these jobs, or all."""
        for purpose in purposes or [*self._jobs]:
            if job := self._jobs.pop(purpose, None):
                job.cancelled = True
