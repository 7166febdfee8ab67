"""What the spine knows about the things it groups, whatever file they came from."""

from typing import Protocol

import pandas as pd


class Items(Protocol):
    @property
    def noun(self) -> str:
        """What one item is called, such as "person"."""

    @property
    def plural(self) -> str:
        """What several are called. It also names the kind of item in the registries."""

    @property
    def ids(self) -> tuple[str, ...]: ...

    @property
    def labels(self) -> pd.DataFrame:
        """A row per item and a column per known label. Labels never influence the groups."""

    @property
    def facts(self) -> pd.DataFrame:
        """A row per item, with the figures to show beside it, such as its number of events."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What was guessed or left out on the way here."""
