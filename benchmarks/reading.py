"""Times the CSV and XES readers against pandas and pm4py, on generated logs.

python -m benchmarks.reading [--rows 5000000] [--events 100000] [--repeats 3]
"""

import os
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.readers import read_table
from core.read.sources.source import Source
from core.read.times.column import read_times

FORMATS = {"ISO": "%Y-%m-%d %H:%M:%S", "day-first": "%d/%m/%Y %H:%M:%S"}


def simulate(rows: int, time_format: str) -> pa.Table:
    """A year of 500 people and 40 activities, in order of time."""
    rng = np.random.default_rng(0)
    days, seconds = np.divmod(np.sort(rng.integers(365 * 86_400, size=rows)), 86_400)
    date_format, clock_format = time_format[:8], time_format[8:]
    dates = pa.array(pd.date_range("2024", periods=365).strftime(date_format), pa.string())
    clocks = pd.date_range("2024", periods=86_400, freq="s").strftime(clock_format)

    def names(stem: str, number: int) -> pa.Array:
        return pa.array([f"{stem} {i}" for i in range(number)]).take(
            rng.integers(number, size=rows)
        )

    times = pc.binary_join_element_wise(
        dates.take(days), pa.array(clocks, pa.string()).take(seconds), ""
    )
    return pa.table({"user": names("person", 500), "action": names("step", 40), "time": times})


def write_csv(path: Path, rows: int, time_format: str) -> None:
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(simulate(rows, time_format), path, options)


def write_xes(path: Path, events: int) -> None:
    rows = simulate(events, "%Y-%m-%dT%H:%M:%S.000+01:00").to_pylist()
    with path.open("w") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<log xes.version="1.0">\n')
        for start in range(0, events, 20):
            file.write(f'<trace>\n<string key="concept:name" value="case {start}"/>\n')
            file.writelines(
                f'<event>\n<string key="org:resource" value="{row["user"]}"/>\n'
                f'<string key="concept:name" value="{row["action"]}"/>\n'
                '<string key="lifecycle:transition" value="complete"/>\n'
                f'<date key="time:timestamp" value="{row["time"]}"/>\n</event>\n'
                for row in rows[start : start + 20]
            )
            file.write("</trace>\n")
        file.write("</log>\n")


def columns_and_times(path: Path, column: str = "time") -> np.ndarray:
    table = read_table([Source.from_path(path)], Settings())
    return read_times(table.text(column), column, None).local


def finished_log(path: Path) -> object:
    return read_events(read_table([Source.from_path(path)], Settings()), Settings())


def with_pandas(path: Path, time_format: str) -> np.ndarray:
    times = pd.to_datetime(pd.read_csv(path)["time"], format=time_format)
    return times.dt.as_unit("us").to_numpy().view(np.int64)


def race(title: str, runners: dict, repeats: int) -> list:
    """Prints the best times, as ratios to the first runner's, and returns each one's result."""
    best, results = dict.fromkeys(runners, np.inf), {}
    # Taking turns spreads any other load on the machine evenly.
    for _ in range(repeats):
        for name, run in runners.items():
            results.pop(name, None)
            wall, cpu = time.perf_counter(), time.process_time()
            results[name] = run()
            spent = time.perf_counter() - wall, time.process_time() - cpu
            best[name] = np.minimum(best[name], spent)
    print(title)
    rival = next(iter(best.values()))
    for name, (wall, cpu) in best.items():
        print(
            f"  {name:<28}{wall:6.2f} s wall {rival[0] / wall:5.1f}x"
            f"{cpu:8.2f} s CPU {rival[1] / cpu:5.1f}x"
        )
    return list(results.values())


def race_csv(path: Path, rows: int, kind: str, repeats: int) -> None:
    write_csv(path, rows, FORMATS[kind])
    runners = {
        "read_csv + to_datetime": lambda: with_pandas(path, FORMATS[kind]),
        "logkin, columns and times": lambda: columns_and_times(path),
        "logkin, finished log": lambda: finished_log(path),
    }
    theirs, ours, log = race(f"CSV, {rows:,} rows, {kind} times", runners, repeats)
    assert np.array_equal(theirs, ours) and len(log.activity) == rows


def race_xes(path: Path, events: int, repeats: int) -> None:
    os.environ["PM4PY_SHOW_PROGRESS_BAR"] = "False"
    from pm4py.objects.log.importer.xes.variants import iterparse

    write_xes(path, events)
    runners = {
        "pm4py iterparse": lambda: sum(map(len, iterparse.apply(str(path)))),
        "logkin, columns and times": lambda: columns_and_times(path, "time:timestamp"),
        "logkin, finished log": lambda: finished_log(path),
    }
    theirs, ours, log = race(f"XES, {events:,} events", runners, repeats)
    assert theirs == len(ours) == len(log.activity)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000, help="0 skips CSV")
    parser.add_argument("--events", type=int, default=100_000, help="0 skips XES")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        for kind in FORMATS if arguments.rows else ():
            race_csv(Path(folder, "log.csv"), arguments.rows, kind, arguments.repeats)
        if arguments.events:
            race_xes(Path(folder, "log.xes"), arguments.events, arguments.repeats)


if __name__ == "__main__":
    main()
