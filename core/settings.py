"""One frozen object describes an analysis. Every interface builds it."""

import math
from dataclasses import dataclass, field, fields, replace
from datetime import date
from enum import IntEnum
from typing import Any, TypeVar

from .errors import InputError

T = TypeVar("T")
NameSets = tuple[tuple[str, ...], ...]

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


_NAME_LISTS = (
    "activity",
    "label",
    "module",
    "similar_by",
    "only_people",
    "skip_people",
    "only_activities",
    "skip_activities",
)
_RANGES = {
    "idle_gap": ("The idle gap in minutes", 0.001, math.inf),
    "min_events": ("The minimum of events", 0, math.inf),
    "min_session_events": ("The minimum of events per session", 1, math.inf),
    "min_sessions": ("The minimum of sessions", 3, math.inf),
    "min_shared": ("The minimum in common", 2, math.inf),
    "noise": ("The noise threshold", 0, 1),
    "tree_activities": ("The number of activities in a tree", 1, 500),
    "max_k": ("The largest number of groups", 2, 200),
    "eps": ("The neighbourhood radius", 0, math.inf),
    "min_size": ("The smallest group size", 2, math.inf),
    "seed": ("The seed", 0, 2**31),
    "k": ("The number of groups", 2, 200),
}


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
    module: tuple[str, ...] | None = _setting(Stage.LOG, None)
    token: str | None = _setting(Stage.LOG, None)
    outcome: str | None = _setting(Stage.LOG, None)
    rows: str | None = _setting(Stage.LOG, None)
    """What an outcome table has in rows: "outcomes", or "modules" or "tokens" in a matrix."""
    text: str | None = _setting(Stage.LOG, None)
    effort: str | None = _setting(Stage.LOG, None)
    prefix_label: bool = _setting(Stage.LOG, False)
    keep_merges: bool = _setting(Stage.LOG, False)
    keep_bots: bool = _setting(Stage.LOG, False)
    pseudonyms: bool = _setting(Stage.LOG, False)
    merge_people: NameSets = _setting(Stage.LOG, ())
    merge_activities: NameSets = _setting(Stage.LOG, ())
    """In each set, the other names become the first."""
    collapse_repeats: bool = _setting(Stage.LOG, False)
    since: date | None = _setting(Stage.LOG, None)
    until: date | None = _setting(Stage.LOG, None)
    only_people: tuple[str, ...] = _setting(Stage.LOG, ())
    skip_people: tuple[str, ...] = _setting(Stage.LOG, ())
    only_activities: tuple[str, ...] = _setting(Stage.LOG, ())
    skip_activities: tuple[str, ...] = _setting(Stage.LOG, ())

    kind: str | None = _setting(Stage.ITEMS, None)
    """What to group, where a file holds several kinds of thing."""
    skip_bots: bool = _setting(Stage.ITEMS, False)
    min_events: int | None = _setting(Stage.ITEMS, None)

    min_shared: int = _setting(Stage.ITEMS, 10)
    similar_by: tuple[str, ...] = _setting(Stage.ITEMS, ())
    """Modules that agree on all of these attributes are known to be similar."""
    similar_pairs: NameSets = _setting(Stage.ITEMS, ())
    """Sets of modules that the user picked as similar."""
    part: str | None = _setting(Stage.ITEMS, None)
    """Which part to group, of an outcome table that is too large to draw."""

    noise: float = _setting(Stage.TREES, 0.2)
    tree_activities: int = _setting(Stage.TREES, 100)

    distance: str = _setting(Stage.DISTANCES, "")
    """Blank, like `method`, until `Dataset.decided` gives it the default for the kind of data."""
    features: str = _setting(Stage.DISTANCES, "all")
    """What the learned distance sees of a pair of modules: "all", or only the "study" features."""

    method: str = _setting(Stage.SWEEP, "")
    max_k: int = _setting(Stage.SWEEP, 20)
    eps: float | None = _setting(Stage.SWEEP, None)
    min_size: int | None = _setting(Stage.SWEEP, None)
    seed: int = _setting(Stage.SWEEP, 0)

    k: int | None = _setting(Stage.RESULT, None)
    group_names: tuple[tuple[str, str], ...] = _setting(Stage.RESULT, ())
    """Pairs of a group's fingerprint and the name that the user gave it."""
    merged_labels: NameSets = _setting(Stage.RESULT, ())
    """Sets of a known label's values that count as one when distances are compared."""

    min_session_events: int | None = _setting(Stage.RESULT, None)
    min_sessions: int | None = _setting(Stage.RESULT, None)

    def __post_init__(self) -> None:
        for name in ("merge_people", "merge_activities", "merged_labels", "similar_pairs"):
            sets = getattr(self, name)
            if any(isinstance(names, str) or not names or not all(names) for names in sets):
                message = 'Write merges as sets of names, none blank, such as [("QA", "Test")].'
                raise InputError(message)
            object.__setattr__(self, name, tuple(map(tuple, sets)))
        for name in _NAME_LISTS:
            if (names := getattr(self, name)) is not None:
                object.__setattr__(self, name, (names,) if isinstance(names, str) else tuple(names))
        for name in ("since", "until"):
            if (day := getattr(self, name)) is not None:
                object.__setattr__(self, name, _as_date(day, name))
        if self.features not in ("all", "study"):
            message = f"There are no features {self.features!r}. Choose 'all' or 'study'."
            raise InputError(message, setting="features")
        for name, (what, low, high) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
                raise InputError(f"{what} is {value}. It must be {allowed}.", setting=name)

    @property
    def unfiltered(self) -> "Settings":
        return replace(
            self,
            since=None,
            until=None,
            only_people=(),
            skip_people=(),
            only_activities=(),
            skip_activities=(),
        )

    @property
    def as_written(self) -> "Settings":
        """For the log with no filter, tidying or pseudonyms."""
        return replace(
            self.unfiltered,
            pseudonyms=False,
            merge_people=(),
            merge_activities=(),
            merged_labels=(),
            collapse_repeats=False,
        )

    @property
    def for_sweep(self) -> "Settings":
        """The settings of the sweep that holds the chosen k."""
        return replace(self, max_k=max(self.max_k, self.k or 0), k=None)

    def key(self, stage: Stage) -> tuple[Any, ...]:
        """The values that `stage` depends on, for caching."""
        return tuple(getattr(self, f.name) for f in fields(self) if f.metadata["stage"] <= stage)


def _as_date(day: object, setting: str) -> date:
    try:
        return date.fromisoformat(str(day)[:10])
    except ValueError:
        message = f"{day!r} is not a date. Write it as year-month-day, such as 2024-03-31."
        raise InputError(message, setting=setting) from None
