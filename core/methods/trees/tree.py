"""Process trees. Nothing here recurses, so a tree may be of any depth."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


class Operator(Enum):
    """The values are the symbols of pm4py's text notation."""

    SEQ = "->"
    XOR = "X"
    AND = "+"
    LOOP = "*"


@dataclass(frozen=True, slots=True, repr=False)
class Tree:
    """`Tree(activity="a")` is a leaf, `Tree()` the silent leaf, `Tree(operator, children)` a node.

    A LOOP has two children: the body, and the redo part that leads back to it. The children of
    XOR and AND are put in a canonical order, so trees that differ only in that order are equal.
    """

    operator: Operator | None = field(default=None, compare=False)
    children: tuple["Tree", ...] = field(default=(), compare=False)
    activity: str | None = field(default=None, compare=False)
    # The whole tree as unambiguous text: it is compared, hashed and sorted without recursion.
    _key: str = field(init=False)

    def __post_init__(self) -> None:
        if self.operator is None:
            if self.children:
                raise ValueError("A node with children needs an operator.")
            key = "" if self.activity is None else repr(self.activity)
        else:
            if not self.children or self.activity is not None:
                raise ValueError("An operator has children and no activity.")
            if self.operator is Operator.LOOP and len(self.children) != 2:
                raise ValueError("A loop has two children: a body and a redo part.")
            if self.operator in (Operator.XOR, Operator.AND):
                ordered = tuple(sorted(self.children, key=attrgetter("_key")))
                object.__setattr__(self, "children", ordered)
            key = f"{self.operator.value}({','.join([child._key for child in self.children])})"
        object.__setattr__(self, "_key", key)

    @property
    def silent(self) -> bool:
        return not self._key

    def nodes(self) -> Iterator["Tree"]:
        """Every node, parents before their children, from left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(node.children[::-1])

    def activities(self) -> tuple[str, ...]:
        """The names at the leaves, from left to right."""
        return tuple(node.activity for node in self.nodes() if node.activity is not None)

    def reduce(self, visit: Callable[["Tree", list[T]], T]) -> T:
        """The root's value, where a node's value is `visit(node, values of its children)`."""
        values: list[T] = []
        for node in reversed(list(self.nodes())):
            values.append(visit(node, [values.pop() for _ in node.children]))
        return values[0]

    def __str__(self) -> str:
        return self.reduce(_notation)

    def __repr__(self) -> str:
        return f"<Tree {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle and deepcopy would otherwise recurse once per level.
        return _rebuild, ([(n.operator, len(n.children), n.activity) for n in self.nodes()],)


SILENT = Tree()


def simplified(operator: Operator, children: Iterable[Tree]) -> Tree:
    """The node over simplified `children`, without nesting or silent steps that change nothing."""
    parts: list[Tree] = []
    for child in children:
        nested = child.operator is operator and operator is not Operator.LOOP
        parts.extend(child.children if nested else [child])
    visible = [part for part in parts if not part.silent]
    if not visible:
        return SILENT
    if operator is Operator.LOOP:
        return Tree(operator, tuple(parts))
    if operator is Operator.XOR and len(visible) < len(parts):
        visible.append(SILENT)
    return Tree(operator, tuple(visible)) if len(visible) > 1 else visible[0]


def _notation(node: Tree, children: list[str]) -> str:
    if node.operator is not None:
        return f"{node.operator.value}( {', '.join(children)} )"
    return "tau" if node.activity is None else f"'{node.activity}'"


def _rebuild(nodes: Sequence[tuple[Operator | None, int, str | None]]) -> Tree:
    built: list[Tree] = []
    for operator, arity, activity in reversed(nodes):
        built.append(Tree(operator, tuple(built.pop() for _ in range(arity)), activity))
    return built[0]
