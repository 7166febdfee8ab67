"""Simulated data to try logkin on. Nobody in it is real."""

from collections.abc import Callable
from typing import NamedTuple

from ...model.settings import Settings
from ..dataset import Dataset
from .college import college_source
from .commits import commits_source
from .team import team_source


class Example(NamedTuple):
    name: str
    about: str
    load: Callable[[], tuple[Dataset, Settings]]


EXAMPLES = {
    "people": Example(
        "a simulated team",
        "83 invented accounts: eight roles in three squads, nine managers and a bot.",
        lambda: (Dataset([team_source()]), Settings()),
    ),
    "modules": Example(
        "a simulated college",
        "60 invented courses in five fields. The parts of a subject are known to be similar, and "
        "one course is odd.",
        lambda: (Dataset([college_source()]), Settings(similar_by=("subject",), label=("field",))),
    ),
    "texts": Example(
        "simulated commits",
        "850 invented commit messages of a web shop, with authors, dates and lines changed.",
        lambda: (Dataset([commits_source()]), Settings(kind="texts")),
    ),
}
"""One for each kind of data."""
