import gzip
import random
from collections import Counter
from datetime import datetime, timedelta

import numpy as np
import pytest

from core.base.errors import InputError
from tests.read.support import digest, read, sessions

CSV = b'user,action,time,role\nann,"a, b",25/03/2024 9:00,x\nbob,c,26/03/2024 10:00 PM,y\n'
XES = (
    b'<log><trace><event><string key="user" value="ann"/><string key="action" value="a"/>'
    b'<date key="time" value="2024-03-12T09:00:00+01:00"/></event></trace></log>'
)
SPLINTERS = [b"", *(bytes([byte]) for byte in b'",;\n\r\t\0\xff<>/: 09'), b"\xef\xbb\xbf", b"99999"]


def damaged(data, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        data = data[:start] + rng.choice(SPLINTERS) + data[start + rng.choice([0, 0, 1, 9]) :]
    return data


def check_invariants(log):
    assert len(log.activity) + sum(log.dropped.values()) == log.rows_read
    assert list(log.actors) == sorted(set(log.actors))
    assert list(log.activities) == sorted(set(log.activities))
    assert set(log.activity) == set(range(len(log.activities)))
    assert set(log.owner) == set(range(len(log.actors)))
    assert (np.diff(log.bounds) > 0).all() and (np.diff(log.owner) >= 0).all()
    if log.instant is not None:
        assert (np.diff(log.instant)[np.diff(log.session) == 0] >= np.timedelta64(0, "s")).all()
        first = log.instant[log.bounds[:-1]]
        assert (np.diff(first)[np.diff(log.owner) == 0] >= np.timedelta64(0, "s")).all()


def test_any_bytes_give_a_log_or_an_input_error():
    rng = random.Random(0)
    outcomes = Counter()
    for _ in range(250):
        seed = rng.choice([CSV, CSV, CSV, XES, gzip.compress(CSV, mtime=0), rng.randbytes(20)])
        try:
            check_invariants(read(damaged(seed, rng)))
            outcomes["read"] += 1
        except InputError:
            outcomes["refused"] += 1
    assert outcomes["read"] > 20 and outcomes["refused"] > 20


def random_rows(rng):
    """Rows in order of time, many of them tied."""
    times = sorted(datetime(2024, 3, 12) + timedelta(hours=rng.randrange(60)) for _ in range(120))
    return [
        (*map(rng.choice, ["pqr", "ab", "12", "stu", ["start", "complete", "wait"]]), str(time))
        for time in times
    ]


def as_csv(rows):
    return "user,action,case,desk,lifecycle,time\n" + "\n".join(map(",".join, rows))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "settings",
    [
        {"label": ("desk",)},
        {"idle_gap": 90},
        {"session": "desk"},
        {"session": "desk", "idle_gap": 200},
    ],
)
def test_row_order_does_not_matter(seed, settings):
    rng = random.Random(seed)
    rows = random_rows(rng)
    rank = {row[-1]: rng.random() for row in rows}
    log = read(as_csv(sorted(rows, key=lambda row: rank[row[-1]])), **settings)
    check_invariants(log)
    assert digest(log) == digest(read(as_csv(rows), **settings))


@pytest.mark.parametrize("seed", range(5))
def test_merging_steps_agrees_with_a_plain_loop(seed):
    rows = random_rows(random.Random(seed))
    running, expected = Counter(), Counter()
    for user, action, case, _, stage, time in sorted(rows, key=lambda r: (r[5], r[4] != "start")):
        if stage == "complete" and running[user, action, case]:
            running[user, action, case] -= 1
        else:
            running[user, action, case] += stage == "start"
            expected[user, time[:10], f"{action}: wait" if stage == "wait" else action] += 1
    found = sessions(read(as_csv(rows)))
    assert Counter((user, day, step) for user, day, steps in found for step in steps) == expected
