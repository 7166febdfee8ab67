"""One visitor's data and choices. Widgets only mirror it, so choices survive a change of page."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import streamlit as st

from core.api import prepare
from core.cli.arguments import options, parse
from core.clustering import find_method
from core.dataset import Dataset
from core.errors import InputError
from core.result import Result
from core.settings import Settings

from .places import ROOT
from .work import Jobs


@dataclass
class Analysis:
    dataset: Dataset
    settings: Settings = field(default_factory=Settings)

    @property
    def name(self) -> str:
        return self.dataset.table(self.settings).name

    @property
    def has_table(self) -> bool:
        try:
            self.dataset.table(self.settings)
        except InputError:
            return False
        return True

    def result(self) -> Result:
        """The groups. A chosen k that the new settings cannot give makes way for the suggested."""
        if (
            self.settings.k not in self.dataset.sweep(self.settings).partitions
            and find_method(self.settings.method).takes_k
        ):
            self.change(k=None)
        return self.dataset.result(self.settings)

    def rename(self, result: Result, group: int, name: str) -> None:
        """Name a group. A blank gives it back its automatic name."""
        names = dict(self.settings.group_names) | {result.fingerprint(group): name.strip()}
        self.change(group_names=tuple((key, name) for key, name in names.items() if name))

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)


@dataclass
class Workspace:
    loaded: Analysis | None = None
    draft: Analysis | None = None
    """A new file or a new way to read one. It replaces `loaded` only once it reads well."""
    wants_groups: bool = False
    """Whether to open Groups as soon as the draft is loaded."""
    selected: frozenset[str] = frozenset()
    view: dict[str, Any] = field(default_factory=dict)
    """Choices that change how a result is shown, and not the result."""
    jobs: Jobs = field(default_factory=Jobs)

    def propose(self, **changes: Any) -> None:
        """Draft a change to how the data is read. The number of groups is then open again."""
        subject = self.draft or self.loaded
        if subject:
            self.draft = Analysis(subject.dataset, replace(subject.settings, k=None, **changes))

    def accept(self) -> None:
        self.jobs.cancel()
        self.loaded, self.draft = self.draft, None
        self.selected, self.view = frozenset(), {}

    def discard(self) -> None:
        self.draft = None

    def viewing(self, name: str, choices: list[Any], default: Any = None) -> dict[str, Any]:
        """Arguments that tie a widget to `view[name]`, which is always one of `choices`."""
        if self.view.get(name, ...) not in choices:
            self.view[name] = default if default in choices else choices[0]
        return bound(name, self.view[name], lambda value: self.view.update({name: value}))


def current() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
        _load_arguments(st.session_state["workspace"])
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def bound(key: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and call `change` with a new one."""
    if st.session_state.get(key, ...) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def _load_arguments(workspace: Workspace) -> None:
    """Load the files that were named when the dashboard was started."""
    if Path(sys.argv[0]).resolve() != (ROOT / "app.py").resolve():
        return
    arguments = parse(sys.argv[1:])
    if arguments.files:
        workspace.draft = Analysis(*prepare(arguments.files, arguments.labels, options(arguments)))
        workspace.wants_groups = True
