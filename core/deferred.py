"""Lets a registry name a function without loading NumPy or pandas, so that `--help` is instant."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def deferred(package: str, path: str) -> Callable[..., Any]:
    """The function at `path`, such as "shares.l1", whose module loads at the first call."""
    module, name = path.split(".")

    def call(*arguments: Any, **options: Any) -> Any:
        return getattr(import_module(f".{module}", package), name)(*arguments, **options)

    return call
