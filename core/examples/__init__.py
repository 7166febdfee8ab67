"""Simulated data to try logkin on. Nobody in it is real."""

from collections.abc import Callable
from typing import NamedTuple

from ..dataset import Dataset
from ..settings import Settings
from .team import team_source


class Example(NamedTuple):
    name: str
    about: str
    load: Callable[[], tuple[Dataset, Settings]]


EXAMPLES = {
    "people": Example(
        "a simulated team",
        "83 invented accounts: eight roles, nine managers and a bot.",
        lambda: (Dataset([team_source()]), Settings()),
    ),
}
"""One for each kind of data."""
