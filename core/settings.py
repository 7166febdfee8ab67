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
    "safe_columns",
)
_NAME_SETS = ("merge_people", "merge_activities", "merged_labels", "similar_pairs", "group_names")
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
class FileSettings:
    """How the main file was saved."""

    encoding: str | None = _setting(Stage.TABLE, None)
    delimiter: str | None = _setting(Stage.TABLE, None)
    sheet: str | None = _setting(Stage.TABLE, None)


@dataclass(frozen=True, kw_only=True)
class CommonSettings(FileSettings):
    """For every kind of data."""

    kind: str | None = _setting(Stage.LOG, None)
    """What to group, where a file holds several kinds of thing."""
    label: tuple[str, ...] | None = _setting(Stage.LOG, None)
    pseudonyms: bool = _setting(Stage.LOG, False)
    safe_columns: tuple[str, ...] = _setting(Stage.LOG, ())
    """Columns that the user says name nobody, so that pseudonyms leave their values alone."""
    pseudonym_salt: str | None = _setting(Stage.LOG, None)
    """Keeps the pseudonyms the same when the log grows. It is of no use without the secret."""

    distance: str = _setting(Stage.DISTANCES, "")
    """Blank, like `method`, until `Dataset.decided` gives it the default for the kind of data."""
    method: str = _setting(Stage.SWEEP, "")
    max_k: int = _setting(Stage.SWEEP, 20)
    eps: float | None = _setting(Stage.SWEEP, None)
    min_size: int | None = _setting(Stage.SWEEP, None)
    seed: int = _setting(Stage.SWEEP, 0)
    k: int | None = _setting(Stage.RESULT, None)
    group_names: NameSets = _setting(Stage.RESULT, ())
    """Each is a name that the user gave, and then the members of its group at the time."""
    merged_labels: NameSets = _setting(Stage.RESULT, ())
    """Sets of a known label's values that count as one when distances are compared."""


@dataclass(frozen=True, kw_only=True)
class AuthorSettings(CommonSettings):
    """For data that says who did something, and when."""

    actor: str | None = _setting(Stage.LOG, None)
    time: str | None = _setting(Stage.LOG, None)
    time_format: str | None = _setting(Stage.LOG, None)
    merge_people: NameSets = _setting(Stage.LOG, ())
    """In each set, the other names become the first."""
    since: date | None = _setting(Stage.LOG, None)
    until: date | None = _setting(Stage.LOG, None)
    only_people: tuple[str, ...] = _setting(Stage.LOG, ())
    skip_people: tuple[str, ...] = _setting(Stage.LOG, ())
    skip_bots: bool = _setting(Stage.LOG, False)


@dataclass(frozen=True, kw_only=True)
class LogSettings(AuthorSettings):
    activity: tuple[str, ...] | None = _setting(Stage.LOG, None)
    session: str | None = _setting(Stage.LOG, None)
    idle_gap: float | None = _setting(Stage.LOG, None)
    merge_activities: NameSets = _setting(Stage.LOG, ())
    collapse_repeats: bool = _setting(Stage.LOG, False)
    only_activities: tuple[str, ...] = _setting(Stage.LOG, ())
    skip_activities: tuple[str, ...] = _setting(Stage.LOG, ())
    min_events: int | None = _setting(Stage.ITEMS, None)
    noise: float = _setting(Stage.TREES, 0.2)
    tree_activities: int = _setting(Stage.TREES, 100)
    min_session_events: int | None = _setting(Stage.RESULT, None)
    min_sessions: int | None = _setting(Stage.RESULT, None)


@dataclass(frozen=True, kw_only=True)
class OutcomeSettings(CommonSettings):
    module: tuple[str, ...] | None = _setting(Stage.LOG, None)
    token: str | None = _setting(Stage.LOG, None)
    outcome: str | None = _setting(Stage.LOG, None)
    rows: str | None = _setting(Stage.LOG, None)
    """What an outcome table has in rows: "outcomes", or "modules" or "tokens" in a matrix."""
    similar_by: tuple[str, ...] = _setting(Stage.LOG, ())
    """Modules that agree on all of these attributes are known to be similar."""
    similar_pairs: NameSets = _setting(Stage.ITEMS, ())
    """Sets of modules that the user picked as similar."""
    min_shared: int = _setting(Stage.ITEMS, 10)
    part: str | None = _setting(Stage.ITEMS, None)
    """Which part to group, of an outcome table that is too large to draw."""
    features: str = _setting(Stage.DISTANCES, "all")
    """What the learned distance sees of a pair of modules: "all", or only the "study" features."""


@dataclass(frozen=True, kw_only=True)
class TextSettings(AuthorSettings):
    text: str | None = _setting(Stage.LOG, None)
    effort: str | None = _setting(Stage.LOG, None)
    prefix_label: bool = _setting(Stage.LOG, False)
    keep_merges: bool = _setting(Stage.LOG, False)
    keep_bots: bool = _setting(Stage.LOG, False)


PARTS: dict[str, type[CommonSettings]] = {
    "people": LogSettings,
    "modules": OutcomeSettings,
    "texts": TextSettings,
}
"""The settings of each kind of data."""


def names_of(part: type[FileSettings]) -> list[str]:
    return [setting.name for setting in fields(part)]


@dataclass(frozen=True, kw_only=True)
class Settings(TextSettings, OutcomeSettings, LogSettings):
    """What to read and how to group it. `None` means "guess" or "choose for me"."""

    def __post_init__(self) -> None:
        for name in _NAME_SETS:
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
        if self.skip_bots and self.keep_bots:
            raise InputError("Bots cannot be both kept and left out.", setting="keep_bots")
        if self.features not in ("all", "study"):
            message = f"There are no features {self.features!r}. Choose 'all' or 'study'."
            raise InputError(message, setting="features")
        for name, (what, low, high) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
                raise InputError(f"{what} is {value}. It must be {allowed}.", setting=name)

    def only(self, part: type[FileSettings]) -> "Settings":
        """With the defaults for all that is outside this part."""
        return Settings(**{name: getattr(self, name) for name in names_of(part)})

    def require_kind(self, kind: str) -> None:
        """Refuse a setting that cannot apply to this kind of data."""
        for name in names_of(Settings):
            if name not in names_of(PARTS[kind]) and getattr(self, name) != getattr(Settings, name):
                kinds = [other for other, part in PARTS.items() if name in names_of(part)]
                raise InputError(
                    f"The setting {name} is for {' and '.join(kinds)}, and this data was read as "
                    f"{kind}. Leave it out, or choose another kind.",
                    setting=name,
                )

    @property
    def for_other_kind(self) -> "Settings":
        """What stays when the same file is read as another kind: filters, merges and the like."""
        own = ("actor", "time", "label", "distance", "method", "eps", "min_size", "k")
        defaults = {n: getattr(Settings, n) for n in (*own, "group_names", "merged_labels")}
        return replace(self.only(AuthorSettings), **defaults)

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
        """For the input with no filter, tidying or pseudonyms. These settings name nobody."""
        return replace(
            self.unfiltered,
            pseudonyms=False,
            merge_people=(),
            merge_activities=(),
            skip_bots=False,
            merged_labels=(),
            group_names=(),
            similar_pairs=(),
            part=None,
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
