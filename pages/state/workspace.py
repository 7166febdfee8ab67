"""One visitor's data, choices and history. Widgets only mirror it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from core.base.errors import InputError
from core.kinds.inputs import Input
from core.model.finding import Finding
from core.model.settings import Settings
from core.pipeline.dataset import Dataset

from .analysis import Analysis
from .jobs import Jobs

MOST_UNDONE = 100


@dataclass
class Workspace:
    visitor: str
    loaded: Analysis | None = None
    draft: Analysis | None = None
    """A new file, or a new way to read one. It replaces `loaded` only once it reads well."""
    pending: Analysis | None = None
    """A change to what is loaded. If it does not work, it is refused."""
    history: list[Analysis | None] = field(default_factory=list)
    pseudonyms: bool = False
    refusal: str = ""
    """Why the last change was not made."""
    wanted_page: str | None = None
    """The page to open as soon as the change is made."""
    selected: frozenset[str] = frozenset()
    view: dict[Hashable, Any] = field(default_factory=dict)
    """Choices that change how a result is shown, and not the result."""
    findings: dict[str, Callable[[], Finding]] = field(default_factory=dict)
    """By page, what a report that is downloaded there opens with."""
    jobs: Jobs = field(default_factory=Jobs)

    def change(self, **changes: Any) -> None:
        if subject := self.pending or self.loaded:
            self.pending = subject.changed(**changes)

    def propose(self, **changes: Any) -> None:
        if subject := self.draft or self.loaded:
            self.draft = subject.changed(**changes)

    def switch_kind(self, kind: str) -> None:
        if subject := self.draft or self.loaded:
            self.draft = subject.switched(kind)

    def offer(self, dataset: Dataset, settings: Settings | None = None) -> None:
        """Draft other data."""
        self.draft = Analysis(dataset.changed(visitor=self.visitor), self._hiding(settings))

    def attach(self, subject: Analysis, settings: Settings, **files: Input | None) -> None:
        """The same data with a recipe's settings, or another file of labels or pairs."""
        is_draft = subject is self.draft
        dataset = subject.dataset.changed(**files) if files else subject.dataset
        kept = subject.switched(settings.kind or subject.kind.key)
        changed = replace(kept, dataset=dataset, chosen=self._hiding(settings))
        self.draft, self.pending = (changed, None) if is_draft else (None, changed)

    def use_pseudonyms(self, on: bool) -> None:
        self.pseudonyms, self.draft = on, self.draft and self.draft.changed(pseudonyms=on)
        if self.loaded:
            self.load(self.loaded.changed(pseudonyms=on))

    def settle(self) -> InputError | None:
        """Make the changes that work. Gives what the draft still needs, if there is one."""
        try:
            if self.pending:
                self.load(self.pending.checked(self.loaded))
        except InputError as error:
            self.refuse(error)
        try:
            if self.draft:
                self.load(self.draft.checked(self.loaded))
                self.draft = None
        except InputError as error:
            self.wanted_page = None
            return error
        return None

    def refuse(self, error: InputError) -> None:
        self.refusal, self.pending, self.wanted_page = f"Nothing changed. {error}", None, None

    @property
    def drafts_new_data(self) -> bool:
        return bool(self.draft) and _data(self.draft) is not _data(self.loaded)

    def load(self, analysis: Analysis) -> None:
        if analysis != self.loaded:
            # Data takes much memory, so Undo reaches back over one upload and no more.
            if _data(analysis) is not _data(self.loaded):
                self.history = [old for old in self.history if _data(old) is _data(self.loaded)]
            self.history = [*self.history[-MOST_UNDONE:], self.loaded]
        self._show(analysis)

    def undo(self) -> None:
        if self.draft:
            self.discard()
        elif self.history:
            self._show(self.history.pop())

    def discard(self) -> None:
        self.draft = None

    def forget(self) -> None:
        self.draft, self.history = None, []
        self._show(None)

    def _show(self, analysis: Analysis | None) -> None:
        if _subject(analysis) != _subject(self.loaded):
            self.jobs.cancel()
            self.selected, self.view, self.findings = frozenset(), {}, {}
        self.loaded, self.pending, self.refusal = analysis, None, ""
        self.pseudonyms = analysis.chosen.pseudonyms if analysis else self.pseudonyms

    def _hiding(self, settings: Settings | None) -> Settings:
        """A file or a recipe can turn pseudonyms on, but never off."""
        settings = settings or Settings()
        if settings.pseudonyms and not self.pseudonyms:
            self.use_pseudonyms(True)
        return replace(settings, pseudonyms=self.pseudonyms)


def _data(analysis: Analysis | None) -> object:
    return analysis and analysis.dataset.data


def _subject(analysis: Analysis | None) -> object:
    """What the view's choices, such as a selected name, make sense for."""
    return analysis and (
        id(analysis.dataset.data),
        analysis.chosen.kind,
        analysis.chosen.pseudonyms,
    )
