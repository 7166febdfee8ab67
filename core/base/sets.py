"""Sets that overlap, as one."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def joined(sets: Iterable[Iterable[T]]) -> set[frozenset[T]]:
    whole: dict[T, frozenset[T]] = {}
    for members in sets:
        union = frozenset(other for one in members for other in whole.get(one, [one]))
        whole |= dict.fromkeys(union, union)
    return set(whole.values())
