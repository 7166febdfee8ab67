"""Small files that would fill the memory are refused, in a process that has little of it."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from tests.read.samples import CSV, HEADER, as_parquet, as_xlsx, as_zip

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")

MB = 1 << 20
CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from core.base.errors import InputError
from core.model.settings import Settings
from core.read.files.paths import sources_at
from core.read.files.readers import read_table
refusals = {}
for path in sys.argv[1:]:
    try:
        read_table(sources_at(path), Settings())
    except InputError as error:
        refusals[path] = str(error)
print(json.dumps(refusals))
"""


def nested_zip():
    data = CSV
    for _ in range(4):
        data = as_zip({"inner.zip": data})
    return data


def repeated(value, times):
    return pa.DictionaryArray.from_arrays(np.zeros(times, np.int8), [value])


def xes(inside):
    return f"<log><trace>{inside}</trace></log>".encode()


ZEROS = gzip.compress(b"0" * MB)
EVENT = '<event><string key="a" value="b"/></event>'
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
BOMBS = {
    "gzip": (lambda: ZEROS * 7000, "unpacked size"),
    "zip": (lambda: as_zip({"a": bytes(101 * MB)}), "unpacked size"),
    "gzips in a zip": (lambda: as_zip({str(n): ZEROS * 90 for n in range(50)}), "unpacked size"),
    "zips in zips": (nested_zip, "3 levels of archives"),
    "many files": (lambda: as_zip(dict.fromkeys(map(str, range(10_001)), "")), "10,000 files"),
    "far cell": (
        lambda: as_xlsx({"Log": [HEADER]}, lambda sheet: sheet.cell(1_000_000, 16_000, "x")),
        "of memory for a workbook",
    ),
    "sparse sheet": (
        lambda: as_xlsx({"Log": [HEADER]}, lambda sheet: sheet.cell(1_000_000, 90, "x")),
        "of memory for a workbook",
    ),
    "parquet rows": (lambda: as_parquet({"a": pa.nulls(50_000_001)}), "50,000,000 rows"),
    "parquet repeats": (
        lambda: as_parquet({"a": repeated("x" * 500_000, 50_000)}, store_schema=False),
        "unpacked size",
    ),
    "csv rows": (lambda: CSV * 100 + b"\n" * 50_000_001, "50,000,000 rows"),
    "csv columns": (lambda: b"a," * 6000 + b"\n" + b"1," * 6000, "5,000 columns"),
    "csv cells": (lambda: b"a," * 4000 + b"\n" * 200_000, "500,000,000 cells"),
    "json nesting": (lambda: b'{"a":' * 100_000, "100 levels"),
    "json keys": (lambda: b"".join(b'{"k%d":1}\n' % n for n in range(50_000)), "5,000 columns"),
    "xml nesting": (lambda: b"<log>" + b"<a>" * MB, "100 levels"),
    "xml entities": (lambda: f"<!DOCTYPE log [{ENTITIES}]><log>&e10;</log>".encode(), "DTD"),
    "trace repeats": (
        lambda: xes(f'<string key="a" value="{"x" * MB}"/>' + EVENT * 10_000),
        "unpacked size",
    ),
}


def refusals(paths):
    # Each thread reserves memory, so a cap must not depend on the number of processors.
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *map(str, paths)],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "OMP_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return {Path(path).name: message for path, message in json.loads(done.stdout).items()}


def test_each_limit_is_named_within_a_gigabyte(tmp_path):
    for name, (make, _) in BOMBS.items():
        (tmp_path / name).write_bytes(make())
    (tmp_path / "ordinary").write_bytes(CSV)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(9000 * MB)
    found = refusals(tmp_path.iterdir())
    assert "8,192 MB in one file" in found.pop("huge")
    assert found.keys() == BOMBS.keys()
    assert {name: found[name] for name, (_, why) in BOMBS.items() if why not in found[name]} == {}
