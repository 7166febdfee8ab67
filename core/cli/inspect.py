"""`logkin inspect`: what was read."""

from argparse import Namespace
from dataclasses import asdict

from ..overview import overview
from ..words import listing
from .files import load
from .terminal import Output, aligned


def run(arguments: Namespace) -> Output:
    counts = overview(*load(arguments))
    rows = [
        ("rows read", f"{counts.rows_read:,}"),
        *((f"  {reason}", f"-{number:,}") for reason, number in counts.dropped.items()),
        ("events", f"{counts.events:,}"),
        ("people", f"{counts.actors:,}"),
        ("activities", f"{counts.activities:,}"),
        ("sessions", f"{counts.sessions:,}"),
        ("first", counts.first or "no times"),
        ("last", counts.last or "no times"),
        *((f"{role} column", listing(names) or "none") for role, names in counts.columns.items()),
        ("known labels", listing(counts.labels) or "none"),
    ]
    return Output(aligned(rows), asdict(counts), counts.notes)
