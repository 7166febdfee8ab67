"""One visitor's data and choices. Widgets only mirror it, so choices survive a change of page."""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from core.api import prepare
from core.cli.arguments import options, parse
from core.cli.launch import from_start_folder
from core.clustering import find_method
from core.dataset import Dataset, Input
from core.errors import InputError
from core.report import Section
from core.result import Result
from core.settings import PARTS, Settings

from .places import GROUPS, ROOT
from .visitors import Visitors, visitor_name
from .work import Jobs, plain_errors, progress


@dataclass
class Analysis:
    dataset: Dataset
    settings: Settings = field(default_factory=Settings)
    from_file: bool = False
    """Whether it only adds a file to what is loaded. If that does not fit, it is dropped."""

    @property
    def name(self) -> str:
        try:
            return self.dataset.name(self.settings)
        except InputError:
            # The name may hold a person's, which cannot be masked before the log is read.
            return "New file"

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

    @property
    def shown(self) -> Settings:
        return self.dataset.shown(self.settings)

    def rename(self, result: Result, groups: Collection[int], name: str) -> None:
        self.change(group_names=result.named(groups, name))

    def change(self, **changes: Any) -> None:
        self.settings = self.dataset.decided(replace(self.settings, **changes))


@dataclass
class Workspace:
    visitor: str
    loaded: Analysis | None = None
    draft: Analysis | None = None
    """A new file or a new way to read one. It replaces `loaded` only once it reads well."""
    wanted_page: Path | None = None
    """The page to open as soon as the draft is loaded."""
    selected: frozenset[str] = frozenset()
    pseudonyms: bool = False
    view: dict[str, Any] = field(default_factory=dict)
    """Choices that change how a result is shown, and not the result."""
    sections: dict[str, Callable[[], Section]] = field(default_factory=dict)
    """By page, what a report that is downloaded there opens with."""
    jobs: Jobs = field(default_factory=Jobs)

    def propose(self, **changes: Any) -> None:
        """Draft a change to how the data is read. The number of groups is then open again."""
        subject = self.draft or self.loaded
        if subject:
            settings = subject.dataset.real(replace(subject.settings, k=None, **changes))
            self.draft = Analysis(subject.dataset, settings)

    def switch_kind(self, kind: str) -> None:
        """Group something else in the same data, starting from its own defaults."""
        if subject := self.draft or self.loaded:
            shared = subject.settings.only(PARTS[kind]).for_other_kind
            self.draft = Analysis(subject.dataset, replace(shared, kind=kind))

    def offer(self, dataset: Dataset, settings: Settings | None = None) -> None:
        """Draft other data or settings. Pseudonyms, once on, go off only by their switch."""
        settings = settings or Settings()
        if settings.pseudonyms and not self.pseudonyms:
            self.use_pseudonyms(True)
        if dataset.visitor != self.visitor:
            dataset = dataset.changed(visitor=self.visitor)
        self.draft = Analysis(dataset, replace(settings, pseudonyms=self.pseudonyms))

    def attach(self, subject: Analysis, settings: Settings, **files: Input | None) -> None:
        """Draft the same data with a recipe's settings, or another file of labels or pairs."""
        self.offer(subject.dataset.changed(**files) if files else subject.dataset, settings)
        assert self.draft
        self.draft.from_file = subject is self.loaded

    def use_pseudonyms(self, on: bool) -> None:
        self.pseudonyms = on
        for analysis in filter(None, [self.loaded, self.draft]):
            analysis.settings = replace(analysis.settings, pseudonyms=on)
        self._reset_view()

    def accept(self) -> None:
        self.loaded, self.draft = self.draft, None
        self._reset_view()

    def forget(self) -> None:
        self.loaded = self.draft = None
        self._reset_view()

    def _reset_view(self) -> None:
        self.jobs.cancel()
        st.session_state.pop("callbacks", None)
        self.selected, self.view, self.sections = frozenset(), {}, {}

    def discard(self) -> None:
        self.draft = None

    def viewing(self, name: str, choices: list[Any], default: Any = None) -> dict[str, Any]:
        """Arguments that tie a widget to `view[name]`, which is always one of `choices`."""
        if self.view.get(name, ...) not in choices:
            self.view[name] = default if default in choices else choices[0]
        return bound(name, self.view[name], lambda value: self.view.update({name: value}))


_VISITORS: Visitors[Workspace] = Visitors()


def current() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = _VISITORS.own(_from_arguments)
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def bound(key: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and call `change` with a new one."""
    # A browser may still send the value that it last saw, which would pass for the user's choice.
    # So a value from the server, like a change of page, makes a new widget.
    page, widgets = st.session_state.get("page"), st.session_state.setdefault("bound", {})
    last_page, version, used = widgets.get(key, (None, 0, False))
    if last_page != page or st.session_state.get(f"{key}-v{version}", ...) != value:
        version, used = version + 1, False
    own, widgets[key] = f"{key}-v{version}", (page, version, used)
    if not used:
        # Sent on every run: a widget that the browser draws late would fall back to its minimum.
        st.session_state[own] = value

    def changed() -> None:
        nonlocal value
        if (new := st.session_state.get(own, value)) != value:
            value, widgets[key] = new, (page, version, True)
            change(new)

    return {"key": own, "on_change": latest(key, changed)}


def latest(name: str, callback: Callable[[], None]) -> Callable[[], None]:
    """For a widget whose key changes. Streamlit keeps the callback of every key there ever was,
    and with it the data that the callback refers to."""
    st.session_state.setdefault("callbacks", {})[name] = callback
    return partial(_call_latest, name)


def _call_latest(name: str) -> None:
    if callback := st.session_state.get("callbacks", {}).get(name):
        callback()


def _from_arguments() -> Workspace:
    """A new workspace, with the files that were named when the dashboard was started."""
    workspace = Workspace(visitor_name())
    if Path(sys.argv[0]).resolve() == (ROOT / "app.py").resolve():
        arguments = parse(sys.argv[1:], from_start_folder)
        workspace.pseudonyms = "pseudonyms" in arguments
        if arguments.files:
            with plain_errors(), progress():
                workspace.offer(*prepare(arguments.files, arguments.labels, options(arguments)))
                workspace.wanted_page = GROUPS
    return workspace
