"""One frozen object describes an analysis. Every interface builds it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from datetime import date
from enum import IntEnum
from typing import Annotated, Any, Literal, TypeVar, get_args

from msgspec import Meta, ValidationError, convert, inspect

from ..base.errors import InputError
from ..base.words import listing

T = TypeVar("T")

NO_COLUMN = ""
"""As a column such as `time` or `session`: use none, where `None` would guess one."""


class Stage(IntEnum):
    """The steps of an analysis. A setting affects its own step and the later ones."""

    TABLE = 1
    LOG = 2
    ITEMS = 3
    TREES = 4
    DISTANCES = 5
    SWEEP = 6
    RESULT = 7


_Two = Annotated[int, Meta(ge=2)]
_Groups = Annotated[int, Meta(ge=2, le=200)]
_Names = tuple[str, ...]
NameSets = tuple[Annotated[tuple[Annotated[str, Meta(min_length=1)], ...], Meta(min_length=1)], ...]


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
    label: _Names | None = _setting(Stage.LOG, None)
    pseudonyms: bool = _setting(Stage.LOG, False)
    safe_columns: _Names = _setting(Stage.LOG, ())
    """Columns that the user says name nobody, so that pseudonyms leave their values alone."""
    pseudonym_salt: str | None = _setting(Stage.LOG, None)
    """Keeps the pseudonyms the same when the log grows. It is of no use without the secret."""

    distance: str = _setting(Stage.DISTANCES, "")
    """Blank, like `method`, until `Dataset.decided` gives it the default for the kind of data."""
    method: str = _setting(Stage.SWEEP, "")
    max_k: _Groups | None = _setting(Stage.SWEEP, None)
    eps: Annotated[float, Meta(ge=0)] | None = _setting(Stage.SWEEP, None)
    min_size: _Two | None = _setting(Stage.SWEEP, None)
    seed: Annotated[int, Meta(ge=0, le=2**31)] = _setting(Stage.SWEEP, 0)
    k: _Groups | None = _setting(Stage.RESULT, None)
    group_names: NameSets = _setting(Stage.RESULT, ())
    """Each is a name that the user gave, and then the members of its group at the time."""
    merged_labels: NameSets = _setting(Stage.RESULT, ())
    """Sets of a known label's values that count as one."""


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
    only_people: _Names = _setting(Stage.LOG, ())
    skip_people: _Names = _setting(Stage.LOG, ())
    skip_bots: bool = _setting(Stage.LOG, False)
    keep_bots: bool = _setting(Stage.LOG, False)
    """Named bots are otherwise left out of a history, and out of topics."""
    keep_aliases: bool = _setting(Stage.LOG, False)
    keep_apart: _Names = _setting(Stage.LOG, ())
    """Names in a history that are not merged for their address. `keep_aliases` is for all."""


@dataclass(frozen=True, kw_only=True)
class LogSettings(AuthorSettings):
    activity: _Names | None = _setting(Stage.LOG, None)
    session: str | None = _setting(Stage.LOG, None)
    case: str | None = _setting(Stage.LOG, None)
    """What the work was on, such as a ticket. It passes through many hands, unlike a session."""
    end: str | None = _setting(Stage.LOG, None)
    area: str | None = _setting(Stage.LOG, None)
    """Where the work was, such as a file's path."""
    idle_gap: Annotated[float, Meta(gt=0)] | None = _setting(Stage.LOG, None)
    merge_activities: NameSets = _setting(Stage.LOG, ())
    skip_coauthors: bool = _setting(Stage.LOG, False)
    collapse_repeats: bool = _setting(Stage.LOG, False)
    only_activities: _Names = _setting(Stage.LOG, ())
    skip_activities: _Names = _setting(Stage.LOG, ())
    min_events: Annotated[int, Meta(ge=0)] | None = _setting(Stage.ITEMS, None)
    noise: Annotated[float, Meta(ge=0, le=1)] = _setting(Stage.TREES, 0.2)
    tree_activities: Annotated[int, Meta(ge=1, le=500)] = _setting(Stage.TREES, 100)
    without: _Names = _setting(Stage.RESULT, ())
    """People to imagine away."""
    folder: str | None = _setting(Stage.RESULT, None)
    """The area to open."""
    at: date | None = _setting(Stage.RESULT, None)
    """The date to compare before and after."""
    min_session_events: Annotated[int, Meta(ge=1)] | None = _setting(Stage.RESULT, None)
    min_sessions: Annotated[int, Meta(ge=3)] | None = _setting(Stage.RESULT, None)


@dataclass(frozen=True, kw_only=True)
class OutcomeSettings(CommonSettings):
    module: _Names | None = _setting(Stage.LOG, None)
    token: str | None = _setting(Stage.LOG, None)
    outcome: str | None = _setting(Stage.LOG, None)
    rows: Literal["outcomes", "modules", "tokens"] | None = _setting(Stage.LOG, None)
    """What an outcome table has in rows: "outcomes", or "modules" or "tokens" in a matrix."""
    similar_by: _Names = _setting(Stage.LOG, ())
    """Modules that agree on all of these attributes are known to be similar."""
    similar_pairs: NameSets = _setting(Stage.LOG, ())
    """Sets of modules that the user picked as similar."""
    min_shared: _Two = _setting(Stage.ITEMS, 10)
    part: str | None = _setting(Stage.ITEMS, None)
    """Which part to group, of an outcome table that is too large to draw."""
    features: Literal["all", "study"] = _setting(Stage.DISTANCES, "all")
    """What the learned distance sees of a pair of modules: "all", or only the "study" features."""


@dataclass(frozen=True, kw_only=True)
class TextSettings(AuthorSettings):
    text: str | None = _setting(Stage.LOG, None)
    effort: str | None = _setting(Stage.LOG, None)
    prefix_label: bool = _setting(Stage.LOG, False)
    keep_merges: bool = _setting(Stage.LOG, False)
    measure: Literal["texts", "effort", "capped"] | None = _setting(Stage.RESULT, None)
    """What to count: texts, the column of effort, or that with a cap on each text."""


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
        for setting in fields(self):
            if (value := getattr(self, setting.name)) is not setting.default:
                object.__setattr__(self, setting.name, _checked(setting.name, value, setting.type))
        if self.skip_bots and self.keep_bots:
            raise InputError("Bots cannot be both kept and left out.", setting="keep_bots")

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
            without=(),
            folder=None,
            keep_bots=True,
            keep_aliases=True,
            keep_apart=(),
            skip_coauthors=False,
            collapse_repeats=False,
        )

    def key(self, stage: Stage) -> tuple[Any, ...]:
        """The values that `stage` depends on, for caching."""
        return tuple(getattr(self, f.name) for f in fields(self) if f.metadata["stage"] <= stage)


def _checked(name: str, value: Any, kind: Any) -> Any:
    """The value as its setting's type. It may come from NumPy, or be one name and no list."""
    kinds = kind, *get_args(kind)
    plain = _plain(value, as_text=_Names in kinds or kind == NameSets)
    if value is not None and date in kinds:
        plain = str(value)[:10]
    elif _Names in kinds and isinstance(plain, str):
        plain = [plain]
    try:
        return convert(plain, kind, strict=False)
    except ValidationError:
        shown = "that" if kind in (_Names, NameSets) else repr(value)
        message = f"The setting {name} cannot be {shown}. It takes {_takes(kind)}."
        raise InputError(message, setting=name) from None


def _takes(kind: Any) -> str:
    found = inspect.type_info(kind)
    match found.types[0] if isinstance(found, inspect.UnionType) else found:
        case inspect.IntType(ge=ge, gt=gt, le=le) | inspect.FloatType(ge=ge, gt=gt, le=le) as of:
            ends = f"from {ge}" if gt is None else f"above {gt}", f" to {le}" * (le is not None)
            return f"a {'whole ' * isinstance(of, inspect.IntType)}number {''.join(ends)}"
        case inspect.LiteralType(values):
            return f"one of {listing([*map(repr, values)])}"
        case inspect.DateType():
            return "a date as year-month-day, such as 2024-03-31"
        case inspect.BoolType():
            return "true or false"
    return 'sets of names, none blank, such as [("QA", "Test")]' if kind == NameSets else "text"


def _plain(value: Any, *, as_text: bool) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(part, as_text=as_text) for part in value]
    return str(value) if as_text and value is not None else value
