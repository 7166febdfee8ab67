"""Settings as a versioned TOML file."""

import tomllib
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from ..errors import InputError
from ..read import Source
from ..settings import PARTS, Settings, names_of

VERSION = 2
MAX_BYTES = 5_000_000
HEADER = "# A logkin recipe. Repeat the analysis with: logkin cluster FILE --recipe THIS_FILE\n"


def write_recipe(settings: Settings) -> str:
    """Defaults are written too, so that a later change of default leaves the analysis alone."""
    import tomli_w

    names = names_of(PARTS.get(settings.kind or "", Settings))
    values = {name: value for name in names if (value := getattr(settings, name)) is not None}
    return HEADER + tomli_w.dumps({"recipe_version": VERSION, **values})


def read_recipe(source: Source) -> tuple[Settings, int]:
    """The settings as written, and the version that says what they mean."""
    if len(source.data) > MAX_BYTES:
        raise InputError(f"{source.name} is not a recipe: those are under 5 MB.")
    try:
        values = tomllib.loads(source.data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        # Only someone who edited a recipe has any use for the parser's words.
        fault = f" It has a fault: {error}." * (b"recipe_version" in source.data)
        message = f"{source.name} is not a recipe, which is a .toml file that logkin saves.{fault}"
        raise InputError(message) from error
    version = values.pop("recipe_version", None)
    if type(version) is not int or version < 1:
        raise InputError(f"{source.name} is not a recipe: it has no recipe_version.")
    if version > VERSION:
        raise InputError(
            f"{source.name} is a recipe of version {version}, and this logkin reads up to version "
            f"{VERSION}. Upgrade logkin."
        )
    kinds = get_type_hints(Settings)
    for name, value in values.items():
        if name not in kinds:
            raise InputError(f"{source.name} has an unknown setting, {name!r}. Check its spelling.")
        if not _fits(value, kinds[name]):
            raise InputError(
                f"In {source.name}, {name} cannot be {value!r}. Correct it, or remove the line."
            )
    return Settings(**{name: _frozen(value) for name, value in values.items()}), version


def _fits(value: Any, kind: Any) -> bool:
    parts = get_args(kind)
    if get_origin(kind) is UnionType:
        return any(_fits(value, part) for part in parts)
    if get_origin(kind) is tuple:
        if not isinstance(value, list):
            return False
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        return len(parts) == len(value) and all(map(_fits, value, parts))
    return type(value) is kind or (kind is float and type(value) is int)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
