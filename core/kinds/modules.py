"""Outcome tables, whose items are modules."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Ints
from ..modules.items import Modules
from ..modules.known import KnownPairs
from ..modules.outcomes import Outcomes
from ..modules.similarity import Similarity, similarity
from ..privacy.masking import mask_outcomes
from ..privacy.names import Names, names_in, with_labels
from ..read.outcomes import OutcomeColumns, guess_outcome_columns, is_outcome_table, read_outcomes
from ..settings import Settings, Stage
from .kind import Kind, Overview, Preset

if TYPE_CHECKING:
    from ..dataset import Dataset
    from ..report import Section
    from ..result import Result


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


def columns_of(dataset: "Dataset", settings: Settings) -> OutcomeColumns:
    return dataset.remember(
        Stage.LOG,
        settings,
        "outcome columns",
        lambda: guess_outcome_columns(dataset.table(settings), settings),
    )


def taker(header: str | None) -> str:
    """What to call a token: the word in its column's header, if that is a usual one."""
    return next((word for word in TAKERS if word in (header or "").casefold()), Outcomes.taker)


def outcomes_of(dataset: "Dataset", settings: Settings) -> Outcomes:
    return _masked(dataset, settings)[0] if settings.pseudonyms else _read(dataset, settings)


def known_pairs(dataset: "Dataset", settings: Settings) -> KnownPairs:
    settings = dataset.real(settings)

    def find() -> KnownPairs:
        known = KnownPairs.of(_read(dataset, settings), settings, dataset.similar_table)
        if not settings.pseudonyms:
            return known
        notes = dataset.pseudonyms(settings).notes(known.notes, settings, strangers=True)
        return KnownPairs(np.sort(_masked(dataset, settings)[1][known.pairs], axis=1), notes)

    return dataset.remember(Stage.LOG, settings, ("known pairs", settings.similar_pairs), find)


def _read(dataset: "Dataset", settings: Settings) -> Outcomes:
    plain = replace(settings, pseudonyms=False, safe_columns=(), pseudonym_salt=None)

    def read() -> Outcomes:
        outcomes = read_outcomes(dataset.table(plain), plain, dataset.label_table)
        return replace(outcomes, taker=taker(columns_of(dataset, plain).token))

    return dataset.remember(Stage.LOG, plain, "outcomes", read)


def _masked(dataset: "Dataset", settings: Settings) -> tuple[Outcomes, Ints]:
    return dataset.remember(
        Stage.LOG,
        settings,
        "masked outcomes",
        lambda: mask_outcomes(_read(dataset, settings), dataset.pseudonyms(settings), settings),
    )


def similarity_of(dataset: "Dataset", settings: Settings) -> Similarity:
    return similarity(_modules(dataset, settings), settings)


def _modules(dataset: "Dataset", settings: Settings) -> Modules:
    """Measured once for all parts."""
    whole = replace(settings, kind=Modules.plural, part=None)
    return dataset.remember(
        Stage.ITEMS,
        whole,
        "modules",
        lambda: Modules.of(outcomes_of(dataset, whole), known_pairs(dataset, whole), whole),
    )


def _names(dataset: "Dataset", settings: Settings) -> Names:
    """Tokens are not kept, but a module or an attribute may be named after who teaches it."""
    outcomes, safe = _read(dataset, settings), settings.safe_columns
    # A bare "name" is then the module's own.
    tables, skipped = [dataset.table(settings), dataset.label_table], [*safe, "name"]
    names = Names(
        others=names_in(tables, skipped),
        texts=outcomes.modules,
        seeks_values=False,
        files=dataset.files(settings),
    )
    return with_labels(names, outcomes.attributes, safe)


def _overview(dataset: "Dataset", settings: Settings) -> OutcomeOverview:
    outcomes, columns = outcomes_of(dataset, settings), columns_of(dataset, settings)
    known = known_pairs(dataset, settings)
    ends = outcomes.scale or (f"{outcomes.value.min():.4g}", f"{outcomes.value.max():.4g}")
    used = {"module": columns.module, "token": [columns.token], "outcome": [columns.outcome]}
    return OutcomeOverview(
        rows_read=outcomes.rows_read,
        modules=len(outcomes.modules),
        tokens=outcomes.tokens,
        outcomes=len(outcomes.value),
        lowest=ends[0],
        highest=ends[-1],
        known_pairs=len(known.pairs),
        dropped=dict(outcomes.dropped),
        columns={role: [name for name in names if name] for role, names in used.items()},
        labels=list(outcomes.labels),
        notes=outcomes.notes + known.notes,
    )


def _guesses(dataset: "Dataset", settings: Settings) -> dict[str, Any]:
    return {**vars(columns_of(dataset, settings)), "label": outcomes_of(dataset, settings).labels}


def _defaults(dataset: "Dataset", settings: Settings) -> tuple[str, str]:
    knows = dataset.similar is not None or bool(settings.similar_by)
    if settings.similar_pairs and not knows:
        # A pair that was picked, but is not comparable, must not take the groups away.
        knows = _modules(dataset, settings).graph.unlearnable is None
    return "learned" if knows else "correlation", "ward"


def _sections(result: "Result") -> list["Section"]:
    from ..modules.findings import section

    assert isinstance(result.items, Modules)
    found = similarity(result.items, result.settings)
    return [section(found)] if found.known else []


MODULES = Kind(
    key=Modules.plural,
    named_by=("module", "token", "outcome", "rows"),
    # With dates, grades have a who, a what and a when too, but they are no event log.
    fits=lambda table: 3 * is_outcome_table(table),
    items=lambda dataset, settings: _modules(dataset, settings).in_part(settings.part),
    overview=_overview,
    guesses=_guesses,
    names=_names,
    defaults=_defaults,
    sections=_sections,
    study=Preset(
        settings={"distance": "learned", "features": "study"},
        note="This is the module study's pipeline: a positive-unlabelled classifier on standard "
        "distances and correlations of shared outcomes. The study names neither the classifier "
        "nor every feature, so those are ours.",
    ),
)
