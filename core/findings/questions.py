"""The questions that logkin answers. The navigation, the commands and the report read this list.

Each answer is imported when it is asked for, so that `--help` and the first page are quick.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..model.finding import Finding
    from ..pipeline.result import Result


@dataclass(frozen=True)
class Question:
    key: str
    """It gets the page `pages/<key>.py` if there is one, and else a plain page of tabs."""
    title: str
    icon: str
    command: str
    about: str
    """Completes "Load a log to…"."""
    answer: Callable[[Result], Finding] | None = None
    """`None` where it takes more than the groups. Its command and page then make the finding."""
    kind: str | None = None
    """The one kind of data that it is for."""
    opens_report: bool = False


def _groups(result: Result) -> Finding:
    from .groups.finding import finding

    return finding(result)


def _explain(result: Result) -> Finding:
    from .explain.finding import finding

    return finding(result)


def _work(result: Result) -> Finding:
    from .work.finding import finding
    from .work.work import Work

    return finding(Work.of(result))


def _changes(result: Result) -> Finding:
    from .changes.changes import Changes
    from .changes.finding import finding
    from .work.work import Work

    return finding(Changes(Work.of(result)))


def _similarity(result: Result) -> Finding:
    from .similarity.finding import finding

    return finding(result)


def _topics(result: Result) -> Finding:
    from .topics.finding import finding

    return finding(result)


QUESTIONS = [
    Question("groups", "Groups", "workspaces", "cluster", "see who works alike", _groups),
    Question("explain", "Explain", "lightbulb", "explain", "see what sets groups apart", _explain),
    Question("work", "Work", "hub", "work", "see what rests on one person", _work, "people"),
    Question(
        "changes", "Changes", "timeline", "changes", "see who changed role", _changes, "people"
    ),
    Question("compare", "Compare", "balance", "compare", "see which distance to trust"),
    Question(
        "identify",
        "Who's this?",
        "fingerprint",
        "identify",
        "tell whose session it is",
        None,
        "people",
    ),
    Question(
        "similarity",
        "Similarity",
        "join_inner",
        "similarity",
        "see which modules behave alike, and which is odd",
        _similarity,
        "modules",
        opens_report=True,
    ),
    Question(
        "topics", "Topics", "topic", "topics", "see where the effort went", _topics, "texts", True
    ),
]
