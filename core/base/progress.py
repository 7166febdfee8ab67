"""Progress of long work, reported to whichever interface is listening."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TypeVar

T_co = TypeVar("T_co", covariant=True)

Listener = Callable[[str, float], None]
"""Takes what is being done and the share that is finished. It may raise to cancel the work."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_last: ContextVar[tuple[str, float]] = ContextVar("last", default=("Working", 0.0))


class Steps(Sized, Iterable[T_co], Protocol): ...


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(task: str, share: float) -> None:
    if listener := _listener.get():
        _last.set((task, share))
        listener(task, share)


def tracked(steps: Steps[T_co], task: str) -> Iterator[T_co]:
    """Iterate over `steps`, reporting progress before each."""
    for done, step in enumerate(steps):
        report(task, done / len(steps))
        yield step


@contextmanager
def muted() -> Iterator[None]:
    """For one step of a larger task: its own steps repeat the last report, and can still cancel."""
    listener, last = _listener.get(), _last.get()
    with listening(listener and (lambda *_: listener(*last))):
        yield
