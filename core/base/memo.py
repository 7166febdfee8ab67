"""Remembers a few results, safely across threads."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")


class _Slot:
    def __init__(self) -> None:
        self.lock = Lock()
        self.values: list[Any] = []


class Memo:
    """Keeps the `size` most recently used results. Two threads never compute the same one."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._lock = Lock()

    def __reduce__(self) -> tuple[type["Memo"], tuple[int]]:
        """A copy starts empty, so that whatever holds one can be sent to another process."""
        return Memo, (self._size,)

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > self._size:
                self._slots.popitem(last=False)
        with slot.lock:
            if not slot.values:
                slot.values.append(compute())
        value: T = slot.values[0]
        return value

    def peek(self, key: Hashable) -> Any:
        """The result if it is ready, else `None`."""
        slot = self._slots.get(key)
        return self.get(key, lambda: slot.values[0]) if slot and slot.values else None


class _Lazy:
    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: Any, owner: object = None) -> Any:
        if instance is None:
            return self
        return vars(instance).setdefault(self._compute.__name__, self._compute(instance))


if TYPE_CHECKING:
    from functools import cached_property as lazy  # noqa: TID251
else:
    lazy = _Lazy
    """`cached_property` without its lock, which on Python 3.11 all instances share."""

__all__ = ["Memo", "lazy"]
