"""logkin's Python API. Names load on first use, so that importing it is instant."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import changes, cluster, compare, identify, inspect, models, work
    from .base.errors import InputError
    from .model.settings import Settings

__all__ = [
    "InputError",
    "Settings",
    "changes",
    "cluster",
    "compare",
    "identify",
    "inspect",
    "models",
    "work",
]

_HOMES = {"InputError": ".base.errors", "Settings": ".model.settings"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, ".api"), __name__), name)
