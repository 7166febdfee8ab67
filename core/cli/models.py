"""`logkin models`: a process tree per person."""

from argparse import Namespace

from ..downloads import model_files
from ..kinds.people import models_of
from .files import load, write
from .terminal import Output, aligned


def run(arguments: Namespace) -> Output:
    dataset, settings = load(arguments)
    mined = models_of(dataset, settings)
    entries = [
        {"actor": m.actor, "tree": str(m.tree), "coverage": m.coverage, "omitted": m.omitted}
        for m in mined.models
    ]
    if arguments.out:
        files = model_files(mined, arguments.format)
        for entry, (name, content) in zip(entries, files.items(), strict=True):
            write(arguments.out / name, content, arguments)
            entry["file"] = name
    rows = [(m.actor, f"{m.coverage:.0%}", len(m.omitted), m.tree) for m in mined.models]
    lines = aligned([("person", "events covered", "activities omitted", "tree"), *rows])
    return Output(lines, {"models": entries}, mined.notes)
