"""One frozen object describes an analysis. Every interface builds it."""

from dataclasses import dataclass, field, fields
from datetime import date
from enum import IntEnum
from typing import Any, TypeVar

T = TypeVar("T")

NO_COLUMN = ""
"""As `time` or `session`: use no column, where `None` would guess one."""


class Stage(IntEnum):
    """The steps of an analysis. A setting affects its own step and the later ones."""

    TABLE = 1
    LOG = 2
    ITEMS = 3
    TREES = 4
    DISTANCES = 5
    SWEEP = 6
    RESULT = 7


def _setting(stage: Stage, default: T) -> T:
    return field(default=default, metadata={"stage": stage})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What to read and how to group it. `None` means "guess" or "choose for me"."""

    encoding: str | None = _setting(Stage.TABLE, None)
    delimiter: str | None = _setting(Stage.TABLE, None)
    sheet: str | None = _setting(Stage.TABLE, None)

    actor: str | None = _setting(Stage.LOG, None)
    activity: tuple[str, ...] | None = _setting(Stage.LOG, None)
    time: str | None = _setting(Stage.LOG, None)
    time_format: str | None = _setting(Stage.LOG, None)
    session: str | None = _setting(Stage.LOG, None)
    idle_gap: float | None = _setting(Stage.LOG, None)
    label: tuple[str, ...] | None = _setting(Stage.LOG, None)
    since: date | None = _setting(Stage.LOG, None)
    until: date | None = _setting(Stage.LOG, None)
    only_people: tuple[str, ...] = _setting(Stage.LOG, ())
    skip_people: tuple[str, ...] = _setting(Stage.LOG, ())
    only_activities: tuple[str, ...] = _setting(Stage.LOG, ())
    skip_activities: tuple[str, ...] = _setting(Stage.LOG, ())

    min_events: int | None = _setting(Stage.ITEMS, None)

    noise: float = _setting(Stage.TREES, 0.2)
    tree_activities: int = _setting(Stage.TREES, 100)

    distance: str = _setting(Stage.DISTANCES, "habits")

    method: str = _setting(Stage.SWEEP, "spectral")
    max_k: int = _setting(Stage.SWEEP, 20)
    eps: float | None = _setting(Stage.SWEEP, None)
    min_size: int | None = _setting(Stage.SWEEP, None)
    seed: int = _setting(Stage.SWEEP, 0)

    k: int | None = _setting(Stage.RESULT, None)

    def key(self, stage: Stage) -> tuple[Any, ...]:
        """The values that `stage` depends on, for caching."""
        return tuple(getattr(self, f.name) for f in fields(self) if f.metadata["stage"] <= stage)
