"""Settings as a versioned TOML file."""

import tomllib

from ..base.errors import InputError
from .settings import PARTS, Settings, names_of

VERSION = 2
MAX_BYTES = 5_000_000
HEADER = "# A logkin recipe. Repeat the analysis with: logkin cluster FILE --recipe THIS_FILE\n"


def write_recipe(settings: Settings) -> str:
    """Defaults are written too, so that a later change of default leaves the analysis alone."""
    import tomli_w

    names = names_of(PARTS.get(settings.kind or "", Settings))
    values = {name: value for name in names if (value := getattr(settings, name)) is not None}
    return HEADER + tomli_w.dumps({"recipe_version": VERSION, **values})


def read_recipe(name: str, data: bytes) -> tuple[Settings, int]:
    """The settings as written, and the version that says what they mean."""
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is not a recipe: those are under 5 MB.")
    try:
        values = tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        # Only someone who edited a recipe has any use for the parser's words.
        fault = f" It has a fault: {error}." * (b"recipe_version" in data)
        message = f"{name} is not a recipe, which is a .toml file that logkin saves.{fault}"
        raise InputError(message) from error
    version = values.pop("recipe_version", None)
    if type(version) is not int or version < 1:
        raise InputError(f"{name} is not a recipe: it has no recipe_version.")
    if version > VERSION:
        raise InputError(
            f"{name} is a recipe of version {version}, and this logkin reads up to version "
            f"{VERSION}. Upgrade logkin."
        )
    if unknown := sorted(values.keys() - names_of(Settings)):
        raise InputError(f"{name} has an unknown setting, {unknown[0]!r}. Check its spelling.")
    if version == 1 and values.get("skip_bots") and values.get("keep_bots"):
        # Each did nothing to the other's kind of data.
        del values["skip_bots" if values.get("kind") == "texts" else "keep_bots"]
    try:
        return Settings(**values), version
    except InputError as error:
        raise InputError(f"{name} has a fault. {error} Correct it, or remove the line.") from None
