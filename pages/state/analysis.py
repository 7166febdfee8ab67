"""Data and every choice about it. It never changes, so Undo only has to keep the last ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from core.base.errors import InputError
from core.base.memo import lazy
from core.kinds.kind import AnyKind
from core.kinds.registry import distances_for, find_distance
from core.methods.clustering.registry import find_method
from core.model.items import Items
from core.model.settings import PARTS, FileSettings, Settings, Stage, names_of
from core.pipeline.dataset import Dataset
from core.pipeline.result import Result
from core.privacy.pseudonyms import uses_pseudonyms


@dataclass(frozen=True)
class Analysis:
    dataset: Dataset
    chosen: Settings
    """As the user left them. A blank distance follows the data."""
    other_kinds: Mapping[str, Settings] = field(default_factory=dict, compare=False)
    """What was chosen while the same file was read as another kind."""
    second_logs: Mapping[str, Dataset] = field(default_factory=dict)

    @lazy
    def settings(self) -> Settings:
        """Those in force. A choice that the method cannot use waits in `chosen`."""
        settings = self.dataset.decided(self.chosen)
        takes_k = find_method(settings.method).takes_k
        return replace(
            settings,
            max_k=settings.max_k and max(settings.max_k, settings.k or 0),
            k=settings.k if takes_k else None,
            min_size=None if takes_k else settings.min_size,
            eps=settings.eps if settings.method == "dbscan" else None,
        )

    @property
    def shown(self) -> Settings:
        return self.dataset.shown(self.chosen)

    @property
    def kind(self) -> AnyKind:
        return self.dataset.kind(self.chosen)

    @property
    def items(self) -> Items:
        return self.dataset.items(self.chosen)

    @property
    def name(self) -> str:
        try:
            return self.dataset.name(self.chosen)
        except InputError:
            # The name may hold a person's, which cannot be masked before the log is read.
            return "New file"

    @property
    def has_code(self) -> bool:
        """Whether these are the people of a history."""
        return self.kind.key == "people" and self.dataset.table(self.chosen).is_history

    @property
    def has_table(self) -> bool:
        try:
            self.dataset.table(self.chosen)
        except InputError:
            return False
        return True

    def result(self, *, check: bool = False) -> Result:
        """A chosen k that the data cannot give makes way for the suggested one."""
        settings = self.settings
        if settings.k not in self.dataset.sweep(settings).partitions:
            settings = replace(settings, k=None)
        return self.dataset.result(settings, check=check)

    def changed(self, **changes: Any) -> "Analysis":
        # A radius is on the scale of one distance, and a part is of one way to read the table.
        stale: dict[str, Any] = {"eps": None} if "distance" in changes else {}
        chosen = replace(self.chosen, **stale | changes)
        if replace(chosen, pseudonyms=False).key(Stage.LOG) != self._reading:
            chosen = replace(chosen, part=changes.get("part"))
        if uses_pseudonyms(chosen):
            chosen = self.dataset.real(chosen)
        return replace(self, chosen=chosen)

    def switched(self, kind: str) -> "Analysis":
        """The same file as another kind, with the choices that were made for that kind."""
        kept = {**self.other_kinds, self.kind.key: self.chosen}
        start = kept.get(kind) or self.chosen.for_other_kind.only(PARTS[kind])
        shared = {
            name: getattr(self.chosen, name) for name in (*names_of(FileSettings), "pseudonyms")
        }
        return replace(self, chosen=replace(start, kind=kind, **shared), other_kinds=kept)

    def checked(self, before: "Analysis | None") -> "Analysis":
        """Reads the data, and raises what is wrong with it or with a newly chosen distance."""
        items, distance = self.items, self.chosen.distance
        settled = replace(self, chosen=replace(self.chosen, kind=self.kind.key))
        # Taking the known pairs away takes the learned distance with them.
        if before and before.chosen.distance == distance and distance not in distances_for(items):
            settled = settled.changed(distance="") if distance else settled
        find_distance(items, settled.settings.distance)
        return settled

    @property
    def _reading(self) -> tuple[Any, ...]:
        return replace(self.chosen, pseudonyms=False).key(Stage.LOG)
