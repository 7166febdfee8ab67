"""A process tree as nested blocks in plain words, which stay readable at any size."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape

from ...base.words import count, listing
from ...methods.trees.tree import Operator, Tree

WORDS = {
    Operator.SEQ: "in order",
    Operator.XOR: "one of",
    Operator.AND: "in any order",
    Operator.LOOP: "repeat",
}
HINT = (
    "Read from the top, and click a heading to fold or open it. "
    "“In any order” means that all the parts happen, and may be mixed."
)
# A tree with more activities than this is folded at every so many levels.
SMALL_TREE = 30
OPEN_LEVELS = 8

# Greys are translucent and text is inherited, so it suits light pages, dark pages and paper.
STYLE = """
.lk-tree { font-size: 0.88rem; line-height: 1.35; overflow-x: auto; }
.lk-tree details { flex: 0 0 100%; min-width: 14rem; box-sizing: border-box; padding-left: 0.45rem;
  border-left: 3px solid var(--tone); border-radius: 3px; }
.lk-tree summary { cursor: pointer; }
.lk-tree summary b { font-weight: 620; }
.lk-tree details[open] > summary > small { display: none; }
.lk-tree small, .lk-tree i { opacity: 0.72; font-size: 0.78rem; margin-left: 0.4em; }
.lk-tree .lk-parts { display: flex; flex-wrap: wrap; align-items: center; gap: 0.25rem;
  padding: 0.2rem 0 0.1rem 0.6rem; }
.lk-tree .lk-step { background: rgba(138,145,156,0.16); border-radius: 0.35rem;
  padding: 0.1rem 0.45rem; overflow-wrap: anywhere; }
.lk-tree .lk-seq { --tone: #12908e; } .lk-tree .lk-xor { --tone: #c9a227; }
.lk-tree .lk-and { --tone: #8a7fd6; } .lk-tree .lk-loop { --tone: #cc6677; }
.lk-tree .lk-seq > .lk-parts > .lk-step + .lk-step::before { content: "→ "; opacity: 0.6; }
"""


@dataclass(frozen=True)
class _Block:
    """An activity or an operator, with "optional" and "repeats" as marks instead of levels."""

    activities: tuple[str, ...] = ()
    operator: Operator | None = None
    parts: tuple["_Block", ...] = ()
    optional: bool = False
    repeats: bool = False


def tree_html(tree: Tree, counts: Mapping[str, int] | None = None) -> str:
    """HTML that needs no script or style sheet. `counts` gives the events of each activity."""
    root = tree.reduce(_block)
    small = len(root.activities) <= SMALL_TREE
    pieces: list[str] = []
    stack: list[tuple[_Block | str, int]] = [(root, 0)]
    while stack:
        block, level = stack.pop()
        if isinstance(block, str):
            pieces.append(block)
        elif block.operator is None:
            pieces.append(_step(block, counts or {}))
        else:
            opened = small or level == 0 or level % OPEN_LEVELS > 0
            pieces.append(_heading(block, block.operator, opened=opened))
            parts: list[_Block | str] = [*block.parts, "</div></details>"]
            if block.operator is Operator.LOOP:
                parts.insert(1, "<i>and before each repeat:</i>")
            stack.extend((part, level + 1) for part in reversed(parts))
    return f'<div class="lk-tree"><style>{STYLE}</style>{"".join(pieces)}</div>'


def _block(node: Tree, children: list[_Block]) -> _Block:
    if node.operator is None:
        return _Block(() if node.activity is None else (node.activity,))
    parts = tuple(child for child in children if child.activities)
    if not parts:
        return _Block()
    activities = tuple(name for part in parts for name in part.activities)
    block = parts[0] if len(parts) == 1 else _Block(activities, node.operator, parts)
    if len(parts) < len(children) and node.operator is Operator.XOR:
        return replace(block, optional=True)
    if len(parts) < len(children) and node.operator is Operator.LOOP:
        return replace(block, repeats=True, optional=block.optional or not children[0].activities)
    return block


def _marks(block: _Block) -> str:
    marks = ["optional"] * block.optional + ["repeats"] * block.repeats
    return f"<i>{', '.join(marks)}</i>" if marks else ""


def _step(block: _Block, counts: Mapping[str, int]) -> str:
    if not block.activities:
        return '<span class="lk-step"><i>nothing</i></span>'
    (name,) = block.activities
    events = f"<small>{counts[name]:,}</small>" if name in counts else ""
    return f'<span class="lk-step">{escape(name)}{events}{_marks(block)}</span>'


def _heading(block: _Block, operator: Operator, *, opened: bool) -> str:
    inside = (
        f"{count(len(block.activities), 'activity', 'activities')}: "
        f"{listing(block.activities, most=3)}"
    )
    return (
        f'<details class="lk-{operator.name.lower()}"{" open" * opened}>'
        f"<summary><b>{WORDS[operator]}</b>{_marks(block)}<small>{escape(inside)}</small></summary>"
        '<div class="lk-parts">'
    )
