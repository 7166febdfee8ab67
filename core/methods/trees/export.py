"""Trees as files that process mining tools read, written by pm4py."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from .tree import Tree

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FRAMES_PER_LEVEL = 10
_recursion_limit_lock = threading.Lock()


def export_tree(tree: Tree, format: Literal["ptml", "pnml"]) -> bytes:
    """The tree as PTML, or its Petri net as PNML. Characters that XML forbids become `\\x07`."""
    if format not in ("ptml", "pnml"):
        raise ValueError(f"Unknown format {format!r}. Trees are written as ptml or pnml.")
    os.environ.setdefault("PM4PY_SHOW_PROGRESS_BAR", "False")
    os.environ.setdefault("PM4PY_SHOW_INTERNAL_WARNINGS", "False")
    from pm4py.objects.conversion.process_tree.variants import to_petri_net
    from pm4py.objects.petri_net.exporter.variants import pnml
    from pm4py.objects.process_tree.exporter.variants import ptml

    converted = tree.reduce(_pm4py_node)
    with _room_to_recurse(tree):
        if format == "ptml":
            return bytes(ptml.export_tree_as_string(converted))
        return bytes(pnml.export_petri_as_string(*to_petri_net.apply(converted)))


def _pm4py_node(node: Tree, children: list[Any]) -> Any:
    from pm4py.objects.process_tree.obj import Operator, ProcessTree

    if node.operator is None:
        label = node.activity and _NOT_XML.sub(lambda bad: ascii(bad[0])[1:-1], node.activity)
        return ProcessTree(label=label)
    parent = ProcessTree(operator=Operator(node.operator.value), children=children)
    for child in children:
        child.parent = parent
    return parent


@contextmanager
def _room_to_recurse(tree: Tree) -> Iterator[None]:
    """pm4py walks and copies trees recursively."""
    height: int = tree.reduce(lambda _, below: 1 + max(below, default=0))
    with _recursion_limit_lock:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _FRAMES_PER_LEVEL * height)
        try:
            yield
        finally:
            sys.setrecursionlimit(limit)
