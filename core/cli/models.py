"""`logkin models`: a process tree per person."""

from argparse import Namespace
from pathlib import Path

from ..base.errors import InputError
from ..base.words import count
from ..kinds.people.kind import models_of
from ..model.finding import Finding
from ..present.downloads import model_files
from ..present.terminal import aligned
from ..privacy.search import PSEUDONYM
from .files import load, spare_inputs, write


def models(arguments: Namespace) -> Finding:
    folder = arguments.out
    if arguments.format and not folder:
        raise InputError("--format is for the model files. Name a folder for them.", setting="out")
    dataset, settings = load(arguments)
    earlier = _models_in(folder) if folder else []
    named = [path for path in earlier if not PSEUDONYM.fullmatch(path.stem)]
    if settings.pseudonyms and named:
        raise InputError(
            f"{folder} holds {count(len(named), 'model')} under real names. "
            "Choose another folder, or empty this one first.",
            setting="out",
        )
    mined = models_of(dataset, settings)
    notes = list(mined.notes)
    entries = [
        {"actor": m.actor, "tree": str(m.tree), "coverage": m.coverage, "omitted": m.omitted}
        for m in mined.models
    ]
    if folder:
        files = model_files(mined, arguments.format or "ptml")
        contents = {folder / name: content for name, content in files.items()}
        spare_inputs(contents, arguments)
        write(contents)
        entries = [entry | {"file": name} for entry, name in zip(entries, files, strict=True)]
        if stale := len(set(earlier) - set(contents)):
            notes.append(f"The folder also holds {count(stale, 'model')} from an earlier run.")
    rows = [(m.actor, f"{m.coverage:.0%}", len(m.omitted), m.tree) for m in mined.models]
    lines = aligned([("person", "events covered", "activities omitted", "tree"), *rows])
    return Finding("", "", {}, notes, lambda: {"models": entries}, lambda: lines)


def _models_in(folder: Path) -> list[Path]:
    return [*folder.glob("*.ptml"), *folder.glob("*.pnml")]
