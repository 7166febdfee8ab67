"""What a kind of input supplies to the spine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

import pandas as pd

from ..base.arrays import Ints
from ..methods.clustering.sweep import Sweep
from ..methods.describing.names import automatic_names, group_signatures
from ..methods.distance import Distance
from ..methods.evidence.recording import Recording
from ..model.finding import Block
from ..model.items import Items, Whole
from ..model.settings import Settings, Stage
from ..privacy.names import Names
from ..privacy.pseudonyms import Pseudonyms, uses_pseudonyms
from ..privacy.secret import may_use, new_salt
from ..read.tables.table import Table
from .inputs import Inputs

Data = TypeVar("Data")
OwnItems = TypeVar("OwnItems", bound=Items)


@dataclass(frozen=True, kw_only=True)
class Overview(ABC):
    """What was read. Each kind adds its own counts, and the fields are its JSON."""

    rows_read: int
    dropped: dict[str, int]
    columns: dict[str, list[str]]
    """The headers in use, by role."""
    labels: list[str]
    notes: tuple[str, ...]

    @property
    @abstractmethod
    def figures(self) -> dict[str, str]:
        """A few counts, ready to show."""


@dataclass(frozen=True, kw_only=True)
class Preset:
    """A study's own method."""

    settings: Mapping[str, Any]
    note: str
    """What it is, and which of its rules are ours."""

    def matches(self, settings: Settings) -> bool:
        return all(getattr(settings, name) == value for name, value in self.settings.items())


class Kind(ABC, Generic[Data, OwnItems]):
    key: str
    """The `plural` of its items."""
    named_by: tuple[str, ...]
    """Settings that, when given, mean this kind."""
    distances: tuple[Distance, ...]
    study: Preset
    merges_by_name = False
    """Whether groups that are given one name become one group."""

    @abstractmethod
    def fits(self, table: Table) -> float:
        """How recognisably the table is of this kind: 0 for not at all, and usually 1."""

    @abstractmethod
    def read(self, inputs: Inputs, settings: Settings) -> Data:
        """With real names. Everything else calls `load`."""

    @abstractmethod
    def names(self, inputs: Inputs, settings: Settings) -> Names:
        """What pseudonyms must hide."""

    @abstractmethod
    def mask(self, data: Data, pseudonyms: Pseudonyms, settings: Settings) -> Data: ...

    @abstractmethod
    def items_in(self, data: Data, settings: Settings) -> OwnItems: ...

    @abstractmethod
    def overview(self, inputs: Inputs, settings: Settings) -> Overview: ...

    @abstractmethod
    def guesses(self, inputs: Inputs, settings: Settings) -> dict[str, Any]:
        """The settings that were guessed from the data, for the recipe to pin."""

    @abstractmethod
    def defaults(self, inputs: Inputs, settings: Settings) -> tuple[str, str]:
        """The distance and the method."""

    def load(self, inputs: Inputs, settings: Settings) -> Data:
        """The one place where names enter, and so where pseudonyms replace them."""
        settings = self.real(inputs, settings)
        if not settings.pseudonyms:
            plain = replace(settings, safe_columns=(), pseudonym_salt=None)
            return inputs.remember(Stage.LOG, plain, "data", lambda: self.read(inputs, plain))

        def mask() -> Data:
            named = self.load(inputs, replace(settings, pseudonyms=False))
            return self.mask(named, self.pseudonyms(inputs, settings), settings)

        return inputs.remember(Stage.LOG, settings, "data", mask)

    def items(self, inputs: Inputs, settings: Settings) -> OwnItems:
        real = self.real(inputs, settings)
        return inputs.remember(
            Stage.ITEMS, real, "items", lambda: self.items_in(self.load(inputs, real), real)
        )

    def own(self, items: Items) -> OwnItems:
        """For a finding that only this kind has."""
        assert items.plural == self.key
        return cast(OwnItems, items)

    def pseudonyms(self, inputs: Inputs, settings: Settings) -> Pseudonyms:
        """From the whole input, so that no filter or merge changes anyone's."""
        whole = replace(settings.as_written, kind=self.key, pseudonym_salt=None)
        salt = _salt(inputs, settings)

        def find() -> Pseudonyms:
            names = self.names(inputs, whole)
            data = sorted(names.people), len(inputs.table(whole).cells)
            return Pseudonyms(names, salt or new_salt(inputs.visitor, data))

        guarded = replace(whole, pseudonyms=settings.pseudonyms)
        return inputs.remember(Stage.LOG, guarded, ("pseudonyms", salt), find)

    def real(self, inputs: Inputs, settings: Settings) -> Settings:
        settings = settings if settings.kind == self.key else replace(settings, kind=self.key)
        if not uses_pseudonyms(settings):
            return settings
        salted_here = bool(_salt(inputs, settings))
        return self.pseudonyms(inputs, settings).unmask_settings(settings, salted_here=salted_here)

    def shown(self, inputs: Inputs, settings: Settings) -> Settings:
        settings = self.real(inputs, settings)
        if settings.pseudonyms:
            return self.pseudonyms(inputs, settings).mask_settings(settings)
        return replace(settings, pseudonym_salt=None)

    def everyone(self, items: OwnItems, members: pd.DataFrame) -> pd.DataFrame:
        """An `id` and `group` for all of the input, where the items stand for more."""
        return members

    def pairs(self, items: OwnItems, settings: Settings) -> pd.DataFrame | None:
        """The columns `a`, `b` and `distance`, where only some pairs have a distance."""
        return None

    def parts(self, items: OwnItems) -> tuple[str, ...]:
        """Of an input that is too large for a matrix, the parts that the items can be."""
        return ()

    def is_part(self, items: OwnItems, settings: Settings) -> bool:
        """Whether the items are one such part, and the user did not ask for just that."""
        return bool(self.parts(items)) and settings.part is None

    def whole(self, items: OwnItems, settings: Settings) -> Whole | None:
        """The groups of all of the input, if the items are a part."""
        return None

    def group_names(self, items: OwnItems, sweep: Sweep, groups: Ints) -> list[str]:
        return automatic_names(group_signatures(items, sweep, groups))

    def roster(self, everyone: pd.DataFrame) -> pd.DataFrame:
        """What a terminal shows of the groups."""
        return everyone.sort_values("group", kind="stable")

    def recording(self, items: OwnItems, distance: Distance) -> Recording:
        return Recording()

    def oddities(self, items: OwnItems) -> list[Block]:
        """Items that stand out in a way that only this kind knows of."""
        return []


AnyKind = Kind[Any, Any]


def headers_by_role(guesses: Mapping[str, Any]) -> dict[str, list[str]]:
    return {
        role: list(filter(None, named if isinstance(named, tuple) else [named]))
        for role, named in guesses.items()
        if role not in ("label", "rows")
    }


def _salt(inputs: Inputs, settings: Settings) -> str | None:
    salt = settings.pseudonym_salt
    return salt if salt and may_use(salt, inputs.visitor) else None
