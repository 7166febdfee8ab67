"""What a kind of data knows about the way it was recorded. By default, that is even."""

from ...base.arrays import Ints


class Recording:
    def flaw(self, groups: Ints) -> str:
        """A sentence, if two of these groups differ only in how they were recorded."""
        return ""

    def unevenness(self) -> str:
        """A sentence, if some items were plainly recorded in another way than the rest."""
        return ""

    def caveat(self, groups: Ints) -> str:
        """A sentence, if rows that were left out could account for one of these groups."""
        return ""
