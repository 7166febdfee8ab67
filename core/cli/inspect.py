"""`logkin inspect`: what was read."""

from argparse import Namespace

from ..words import listing
from .files import load
from .terminal import Output, aligned


def run(arguments: Namespace) -> Output:
    dataset, settings = load(arguments)
    counts = dataset.overview(settings)
    rows = [
        ("rows read", f"{counts.rows_read:,}"),
        *((f"  {reason}", f"-{number:,}") for reason, number in counts.dropped.items()),
        *((name.lower(), figure) for name, figure in counts.figures.items()),
        *((f"{role} column", listing(names) or "none") for role, names in counts.columns.items()),
        ("known labels", listing(counts.labels) or "none"),
    ]
    return Output(aligned(rows), {"kind": settings.kind, **vars(counts)}, counts.notes)
