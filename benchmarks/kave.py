"""Time the KaVE reader on generated archives, beside a plain zipfile and json.loads loop.

python -m benchmarks.kave [--events N]
"""

import argparse
import io
import json
import random
import tempfile
import tracemalloc
import zipfile
from pathlib import Path
from time import process_time

from core.model.settings import Settings
from core.read.files.readers import read_table
from core.read.sources.source import Source
from tests.read.kave_samples import event, zipped

FULL_SET = 11_000_000
DEVELOPERS = 4
METHOD = {"$type": "[SST:Statements.Assignment]", "Reference": {"Identifier": "total"}, "Body": []}


def generate(path, events):
    """One event in ten has a syntax tree of 18 kB, as edits and completions do."""
    rng = random.Random(0)
    common = {"IDESessionUUID": "0" * 36, "ActiveDocument": "0Doc:CSharp /Shop/Cart.cs"}
    kinds = [
        ("CommandEvent", {"CommandId": "VsAction:1:Edit.Paste"}),
        ("WindowEvent", {"Action": 1}),
        ("EditEvent", {"Context2": {"SST": [METHOD] * 200}, "NumberOfChanges": 3}),
    ]

    def developer():
        chosen = rng.choices(kinds, [7, 2, 1], k=events // DEVELOPERS)
        return zipped([event(name, **fields, **common) for name, fields in chosen])

    path.write_bytes(zipped({f"{number}.zip": developer() for number in range(DEVELOPERS)}))


def plain_loop(path):
    rows = []
    with zipfile.ZipFile(path) as outer:
        for name in outer.namelist():
            with zipfile.ZipFile(io.BytesIO(outer.read(name))) as inner:
                for member in inner.infolist():
                    fields = json.loads(inner.read(member))
                    rows.append((name, fields["$type"], fields["TriggeredAt"]))
    return rows


def logkin(path):
    return read_table([Source.from_path(path)], Settings()).cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    events = parser.parse_args().events
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "events.zip")
        generate(path, events)
        for read in (plain_loop, logkin):
            start = process_time()
            rows = read(path)
            seconds = process_time() - start
            minutes = seconds / len(rows) * FULL_SET / 60
            print(f"{read.__name__:<11} {seconds:5.2f} s, or {minutes:.1f} min for 11 million")
        gigabytes = rows.memory_usage(deep=True).sum() / len(rows) * FULL_SET / 1e9
        tracemalloc.start()
        logkin(path)
        working = tracemalloc.get_traced_memory()[1] / 1e6
        print(f"The table of 11 million takes {gigabytes:.1f} GB.")
        print(f"Beside its table, this read took at most {working:.0f} MB.")


if __name__ == "__main__":
    main()
