"""Outcome tables, whose items are modules."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ...model.items import NO_GROUP, Whole
from ...model.outcomes import Outcomes
from ...model.settings import Settings, Stage
from ...privacy.masking import mask_outcomes
from ...privacy.names import Names, names_in, with_labels
from ...privacy.pseudonyms import Pseudonyms
from ...read.outcomes.columns import OutcomeColumns, guess_outcome_columns, is_outcome_table
from ...read.outcomes.reader import read_outcomes
from ...read.tables.table import Table
from ..inputs import Inputs
from ..kind import Kind, Overview, Preset, headers_by_role
from .distances import BETWEEN_MODULES, listed_pairs, whole_groups
from .items import Modules
from .known import KnownPairs

TAKERS = (
    "student", "learner", "pupil", "candidate", "employee", "respondent", "customer", "user",
    "build", "commit", "revision", "pipeline", "sample", "request",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class OutcomeOverview(Overview):
    modules: int
    tokens: int
    outcomes: int
    lowest: str
    highest: str
    known_pairs: int

    @property
    def figures(self) -> dict[str, str]:
        return {
            "Modules": f"{self.modules:,}",
            f"{taker(next(iter(self.columns['token']), None)).capitalize()}s": f"{self.tokens:,}",
            "Outcomes": f"{self.outcomes:,}",
            "Scale": f"{self.lowest} to {self.highest}",
            "Known pairs": f"{self.known_pairs:,}",
        }


class _Modules(Kind[Outcomes, Modules]):
    key = Modules.plural
    named_by = ("module", "token", "outcome", "rows")
    distances = BETWEEN_MODULES
    study = Preset(
        settings={"distance": "learned", "features": "study"},
        note="This is the module study's pipeline: a positive-unlabelled classifier on standard "
        "distances and correlations of shared outcomes. The study names neither the classifier "
        "nor every feature, so those are ours.",
    )

    def fits(self, table: Table) -> float:
        # With dates, grades have a who, a what and a when too, but they are no event log.
        return 3 * is_outcome_table(table)

    def read(self, inputs: Inputs, settings: Settings) -> Outcomes:
        unpicked = replace(settings, similar_pairs=())
        outcomes = inputs.remember(
            Stage.LOG,
            unpicked,
            "outcomes",
            lambda: read_outcomes(inputs.table(settings), unpicked, inputs.label_table),
        )
        known = KnownPairs.of(outcomes, settings, inputs.similar_table)
        return replace(
            outcomes,
            taker=taker(outcome_columns(inputs, settings).token),
            similar=known.pairs,
            pair_notes=known.notes,
        )

    def names(self, inputs: Inputs, settings: Settings) -> Names:
        """Tokens are not kept, but a module or an attribute may be named after who teaches it."""
        outcomes, safe = self.load(inputs, settings), settings.safe_columns
        names = Names(
            # A bare "name" is the module's own.
            others=names_in([inputs.table(settings), inputs.label_table], [*safe, "name"]),
            texts=outcomes.modules,
            seeks_values=False,
            files=inputs.files(settings),
        )
        return with_labels(names, outcomes.attributes, safe)

    def mask(self, data: Outcomes, pseudonyms: Pseudonyms, settings: Settings) -> Outcomes:
        return mask_outcomes(data, pseudonyms, settings)

    def items_in(self, data: Outcomes, settings: Settings) -> Modules:
        return Modules.of(data, settings.min_shared)

    def items(self, inputs: Inputs, settings: Settings) -> Modules:
        """Measured once for all parts."""
        whole = super().items(inputs, replace(settings, part=None))
        part = self.shown(inputs, settings).part
        return inputs.remember(Stage.ITEMS, settings, "part", lambda: whole.in_part(part))

    def overview(self, inputs: Inputs, settings: Settings) -> OutcomeOverview:
        outcomes = self.load(inputs, settings)
        ends = outcomes.scale or (f"{outcomes.value.min():.4g}", f"{outcomes.value.max():.4g}")
        return OutcomeOverview(
            rows_read=outcomes.rows_read,
            modules=len(outcomes.modules),
            tokens=outcomes.tokens,
            outcomes=len(outcomes.value),
            lowest=ends[0],
            highest=ends[-1],
            known_pairs=len(outcomes.similar),
            dropped=dict(outcomes.dropped),
            columns=headers_by_role(self.guesses(inputs, settings)),
            labels=list(outcomes.labels),
            notes=outcomes.notes + outcomes.pair_notes,
        )

    def guesses(self, inputs: Inputs, settings: Settings) -> dict[str, Any]:
        labels = self.load(inputs, settings).labels
        return {**vars(outcome_columns(inputs, settings)), "label": labels}

    def defaults(self, inputs: Inputs, settings: Settings) -> tuple[str, str]:
        knows = inputs.similar is not None or bool(settings.similar_by)
        if settings.similar_pairs and not knows:
            # A pair that was picked, but is not comparable, must not take the groups away.
            knows = self.items(inputs, settings).graph.unlearnable is None
        return "learned" if knows else "correlation", "ward"

    def everyone(self, items: Modules, members: pd.DataFrame) -> pd.DataFrame:
        if not len(apart := items.graph.ids[items.graph.pairs.partners == 0]):
            return members
        rest = pd.DataFrame({"id": apart, "name": NO_GROUP})
        return pd.concat([members.convert_dtypes(), rest], ignore_index=True)

    def pairs(self, items: Modules, settings: Settings) -> pd.DataFrame:
        return listed_pairs(items, settings)

    def parts(self, items: Modules) -> tuple[str, ...]:
        return items.parts

    def whole(self, items: Modules, settings: Settings) -> Whole | None:
        return whole_groups(items, settings) if self.is_part(items, settings) else None


MODULES = _Modules()


def outcome_columns(inputs: Inputs, settings: Settings) -> OutcomeColumns:
    return inputs.remember(
        Stage.LOG,
        settings,
        "outcome columns",
        lambda: guess_outcome_columns(inputs.table(settings), settings),
    )


def taker(header: str | None) -> str:
    """What to call a token: the word in its column's header, if that is a usual one."""
    return next((word for word in TAKERS if word in (header or "").casefold()), Outcomes.taker)
