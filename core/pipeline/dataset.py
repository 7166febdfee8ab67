"""The spine: from files to groups, with each step remembered for the settings it depends on."""

from collections.abc import Collection
from dataclasses import replace

from ..base.errors import InputError
from ..base.progress import report
from ..base.words import count
from ..kinds.inputs import Inputs
from ..kinds.kind import AnyKind, Overview
from ..kinds.registry import KINDS, find_distance, find_kind
from ..methods.clustering.space import Space
from ..methods.clustering.sweep import USUAL_MAX_K, Sweep, largest_k, run_sweep
from ..methods.evidence.checks import Evidence, gather_evidence
from ..model.items import Items
from ..model.settings import Settings, Stage
from .result import Origin, Result

MIN_ITEMS = 3


class Dataset(Inputs):
    def kinds(self, settings: Settings) -> list[str]:
        """The kinds of thing that the data recognisably holds, the likeliest first."""

        def rank() -> list[str]:
            fits = {key: kind.fits(self.table(settings)) for key, kind in KINDS.items()}
            return sorted((key for key in fits if fits[key]), key=lambda key: -fits[key])

        return self.remember(Stage.TABLE, settings, "kinds", rank)

    def kind(self, settings: Settings) -> AnyKind:
        if settings.kind:
            return find_kind(settings.kind)
        for kind in reversed(KINDS.values()):
            if any(getattr(settings, name) is not None for name in kind.named_by):
                return kind
        return KINDS[next(iter(self.kinds(settings) or KINDS))]

    def real(self, settings: Settings) -> Settings:
        """The same settings, naming people as the file does."""
        return self.kind(settings).real(self, settings)

    def shown(self, settings: Settings) -> Settings:
        """The same settings, naming people as the user sees them: by pseudonym or by real name."""
        return self.kind(settings).shown(self, settings)

    def name(self, settings: Settings) -> str:
        name, kind = self.table(settings).name, self.kind(settings)
        return kind.pseudonyms(self, settings).text(name) if settings.pseudonyms else name

    def decided(self, settings: Settings) -> Settings:
        """With real names, the kind of data, and its distance and method if none was chosen."""
        kind, settings = self.kind(settings), self.real(settings)
        distance, method = kind.defaults(self, settings)
        return replace(
            settings, distance=settings.distance or distance, method=settings.method or method
        )

    def require_use(self, settings: Settings, given: Collection[str]) -> None:
        """Refuse any of the `given` settings that this input has no use for."""
        for name, lack in self.unused(settings).items():
            if name in given and getattr(settings, name):
                message = f"The setting {name} cannot apply: {lack}. Leave it out."
                raise InputError(message, setting=name)

    def unused(self, settings: Settings) -> dict[str, str]:
        """The settings that this input has no use for, with the reason."""
        lacks = {
            "sheet": "there is no workbook",
            "delimiter": "there is no CSV file",
            "encoding": "there is no text file",
        }
        unused = {n: why for n, why in lacks.items() if n not in self.table(settings).takes}
        if not self.table(settings).is_history:
            unused |= dict.fromkeys(
                ["keep_aliases", "keep_apart", "skip_coauthors"], "this is no history"
            )
            if self.kind(settings).key == "people":
                unused["keep_bots"] = "bots are only left out of a history"
        if settings.time_format and not self.kind(settings).guesses(self, settings).get("time"):
            unused["time_format"] = "there is no time column"
        return unused

    def overview(self, settings: Settings) -> Overview:
        return self.kind(settings).overview(self, settings)

    def items(self, settings: Settings) -> Items:
        items: Items = self.kind(settings).items(self, settings)
        return items

    def space(self, settings: Settings) -> Space:
        settings = self.decided(settings)

        def measure() -> Space:
            items = self.items(settings)
            distance = find_distance(items, settings.distance)
            if len(items.ids) < MIN_ITEMS:
                size = count(len(items.ids), items.noun, items.plural)
                raise InputError(
                    f"With {size}, there is too little to group: it takes at least {MIN_ITEMS}. "
                    "Check the columns and the filters."
                )
            report("Measuring distances", 0)
            return distance.space(items, settings)

        return self.remember(Stage.DISTANCES, settings, "space", measure)

    def sweep(self, settings: Settings) -> Sweep:
        return self._sweep(self.for_sweep(settings))

    def for_sweep(self, settings: Settings) -> Settings:
        """The settings of the sweep that holds the chosen k."""
        plain = replace(self.decided(settings), k=None)
        # Only a k past the usual end needs a look at how far the sweep went by itself.
        if not settings.k or settings.k <= (settings.max_k or USUAL_MAX_K):
            return plain
        held = not settings.max_k and settings.k in self._sweep(plain).partitions
        return plain if held else replace(plain, max_k=settings.k)

    def _sweep(self, swept: Settings) -> Sweep:
        return self.remember(
            Stage.SWEEP, swept, "sweep", lambda: run_sweep(self.space(swept), swept)
        )

    def evidence(self, settings: Settings) -> Evidence:
        """The resampling behind the verdict, which is slow."""
        settings = self.for_sweep(settings)
        items, sweep = self.items(settings), self._sweep(settings)
        distance = find_distance(items, settings.distance)
        return self.remember(
            Stage.SWEEP,
            settings,
            "evidence",
            lambda: gather_evidence(
                items, distance, sweep, settings, self.kind(settings).recording
            ),
        )

    def ready_evidence(self, settings: Settings) -> Evidence | None:
        evidence: Evidence | None = self.ready(Stage.SWEEP, self.for_sweep(settings), "evidence")
        return evidence

    def result(self, settings: Settings, *, check: bool = False) -> Result:
        """The groups, with a verdict if `check` asks for one or its evidence is at hand."""
        settings, kind = self.decided(settings), self.kind(settings)
        items, drawn = self.items(settings), settings
        # A k for the whole of a large input says nothing about the part that is drawn.
        if (is_part := kind.is_part(items, settings)) and (settings.k or 0) > (
            settings.max_k or USUAL_MAX_K
        ):
            drawn = replace(settings, k=None)
        sweep = self.sweep(drawn)
        if sweep.method.takes_k and not is_part and settings.k not in (None, *sweep.partitions):
            raise InputError(
                f"{settings.k} groups are too many. These {len(items.ids):,} {items.plural} allow "
                f"{largest_k(sweep.space)} at most, since identical ones are never parted and "
                "some group needs two members.",
                setting="k",
            )
        evidence = self.evidence(drawn) if check else self.ready_evidence(drawn)
        origin = Origin(self.name(settings), kind.guesses(self, settings))
        return Result(items, self.shown(settings), sweep, evidence, origin)
