import csv
import gzip
import random
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from core.base.errors import InputError
from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.readers import read_table
from core.read.sources.source import Source
from tests.read.support import noted, read, refusal, sessions, table
from tests.shared import public

UPDATE = ["OPTIONS /r/app", "REPORT /r/!svn/rvr/9/app", "REPORT /r/!svn/me"]
COMMIT = ["OPTIONS /r/app", "POST /r/!svn/me", "PUT /r/!svn/txr/9-a/app/x.c", "MERGE /r/app"]
LOCK = ["OPTIONS /r/app", "LOCK /r/app/logo.png"]
ACTIONS = """\
[04/Mar/2024:09:00:00 +0100] kim update /app r9 depth=infinity
[04/Mar/2024:09:00:00 +0100] lou get-file-revs /app/x.c r0:9
[04/Mar/2024:09:00:01 +0100] kim commit r10
[04/Mar/2024:09:00:20 +0100] kim -
[04/Mar/2024:09:00:30 +0100] - log (/app) r9:0
[04/Mar/2024:09:00:40 +0100] lou get-dir /app r10 text
"""
HISTORY = """\
<?xml version="1.0" encoding="UTF-8"?>
<log>
<logentry revision="12"><author>zoë</author><date>2024-03-05T10:00:00.000001Z</date><paths>
<path action="M" kind="file" text-mods="true">/app/x.c</path>
<path action="M" kind="file" text-mods="true">/app/y.c</path>
<path action="M" kind="dir" text-mods="false">/app</path>
</paths><msg>Tidy &amp; test</msg></logentry>
<logentry revision="11"><author>lou</author><date>2024-03-04T10:00:00.000001Z</date><paths>
<path action="A" kind="dir" copyfrom-path="/app" copyfrom-rev="10">/tags/1</path>
</paths><msg>Tag</msg></logentry>
<logentry revision="0"><date>2024-03-01T10:00:00.000001Z</date></logentry>
</log>
"""


def lines(user, second, requests, status=200, agent="SVN/1.14.5 serf/1.3.10"):
    time = datetime(2024, 3, 4, 23, 30) + timedelta(seconds=second)
    tail = f' "-" "{agent}"' if agent else ""
    return [
        f'10.0.0.7 - {user} [{time:%d/Mar/%Y:%H:%M:%S} -0500] "{r} HTTP/1.1" {status} 512{tail}\n'
        for r in requests
    ]


ACCESS = "".join(
    lines("-", 0, UPDATE[:1], 401)
    + lines("kim", 0, UPDATE)
    + lines("lou", 5, COMMIT)
    + lines("kim", 9, LOCK)
)


def commands(content):
    content = content if isinstance(content, str | bytes) else "".join(content)
    return [tuple(row) for row in table(content).cells[["user", "activity"]].to_numpy()]


def captured():
    with public("svn/commands.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [row for row in rows if int(row["access_first_line"]) <= int(row["access_last_line"])]


@pytest.mark.parametrize("combined", [True, False])
def test_every_captured_command_gets_its_name_from_the_access_log(combined):
    text = public("svn/access.log").read_text()
    found = table(text if combined else re.sub(r' "-" ".*"', "", text))
    shared = dict.fromkeys(["log", "blame", "list"], "log, blame or list")
    shared |= dict.fromkeys(["propget", "proplist"], "propget or proplist")
    assert len(found.cells) == len(captured()) == 70
    for row, truth, line in zip(found.cells.itertuples(), captured(), found.lines, strict=True):
        name = truth["command"].split()[1]
        assert (row.user, row.activity) == (truth["user"], shared.get(name, name)), truth["n"]
        assert int(truth["access_first_line"]) <= line <= int(truth["access_last_line"])
    assert len(found.cells) + sum(found.dropped.values()) == len(text.splitlines())


def test_every_captured_command_gets_its_name_from_the_action_log():
    found = table(public("svn/svn-action.log").read_bytes()).cells
    shared = {"mkdir": "commit", "delete": "commit", "proplist": "propget or proplist"}
    # A failed commit, info and revision properties leave no line.
    logged = [
        r for r in captured() if r["exit"] == "0" and not re.search("info h|revp", r["command"])
    ]
    assert len(found) == len(logged) == 64
    for row, truth in zip(found.itertuples(), logged, strict=True):
        name = truth["command"].split()[1]
        start = datetime.fromtimestamp(int(truth["start_usec"]) / 1e6, UTC)
        assert (row.user, row.activity) == (truth["user"], shared.get(name, name)), truth["n"]
        assert abs(datetime.fromisoformat(row.time) - start) < timedelta(seconds=1.5)


def test_an_access_log_needs_no_option_and_keeps_the_local_day():
    log = read(ACCESS)
    assert sessions(log) == [
        ("kim", "2024-03-04", ["update", "lock"]),
        ("lou", "2024-03-04", ["commit"]),
    ]
    assert log.dropped == {"sign-in handshake": 1, "merged into its command": 6}


def test_interleaved_users_keep_their_own_commands():
    pairs = zip(lines("kim", 0, UPDATE), lines("lou", 0, COMMIT[1:]), strict=True)
    assert commands(sum(pairs, ())) == [("kim", "update"), ("lou", "commit")]


def test_a_slow_transfer_stays_one_command():
    slow = lines("kim", 0, UPDATE) + lines("kim", 90, ["GET /r/!svn/rvr/9/app/big.iso"])
    assert commands(slow) == [("kim", "update")]


def test_commands_of_a_script_are_split():
    found = commands(lines("kim", 0, UPDATE + COMMIT + COMMIT + UPDATE))
    assert [name for _, name in found] == ["update", "commit", "commit", "update"]


def test_a_command_may_span_rotated_files():
    old, new = "".join(lines("kim", 0, COMMIT[:2])), "".join(lines("kim", 1, COMMIT[2:]))
    files = {"log": b"", "log.1": new.encode(), "log.2.gz": gzip.compress(old.encode())}
    found = read_table([Source(*file) for file in files.items()], Settings())
    assert found.cells["activity"].tolist() == ["commit"]


@pytest.mark.parametrize("prefix", ["", "svn.example:443 ", "10.1.1.1, "])
@pytest.mark.parametrize(
    ("written", "user"), [("Kim Lee", "Kim Lee"), (r"zo\xc3\xab", "zoë"), (r"HQ\\xe", r"HQ\xe")]
)
def test_names_are_read_as_apache_writes_them(prefix, written, user):
    assert commands(prefix + line for line in lines(written, 0, LOCK)) == [(user, "lock")]


def test_a_web_site_is_not_read_as_subversion():
    pages = lines("kim", 0, ["GET /", "POST /cart", "OPTIONS /api", "LOCK /dav/a"], agent="Firefox")
    assert "no Subversion requests" in str(refusal("".join(pages)))
    browsing = lines("lou", 60, ["GET /r/app/x.c"], agent="Firefox")
    found = table(ACCESS + "".join(pages + browsing) + "half a line\n")
    assert found.cells["activity"].tolist() == ["update", "commit", "lock", "browse"]
    assert (found.dropped["not a Subversion request"], found.dropped["unreadable line"]) == (4, 1)


def test_a_server_without_sign_in_is_refused():
    assert "named user" in str(refusal("".join(lines("-", 0, UPDATE, agent=None))))


def test_old_clients_get_a_note():
    assert noted(read("".join(lines("kim", 0, UPDATE, agent="SVN/1.6.17 neon"))), "older than")
    assert not noted(read(ACCESS), "older than")


def test_action_logs():
    expected = [("kim", "update"), ("lou", "blame"), ("kim", "commit"), ("lou", "list")]
    assert commands(ACTIONS) == expected
    assert table(ACTIONS).dropped == {"no action": 1, "no user": 1}
    with_repository = table(re.sub("(kim|lou)", r"\1 shop", ACTIONS))
    assert set(with_repository.cells["first word"]) == {"kim", "lou"}
    svnserve = "71 2024-03-04T09:00:00.123456Z 10.0.0.7 kim shop "
    assert (
        commands(f"{svnserve}open 2 cap=(depth) / - -\n{svnserve}update /app r9\n") == expected[:1]
    )


def test_a_history_gives_an_event_per_kind_of_change():
    log = read(HISTORY)
    assert sessions(log) == [
        ("lou", "2024-03-04", ["copy folder"]),
        ("zoë", "2024-03-05", ["edit file", "edit properties"]),
    ]
    assert log.dropped == {"no actor": 1}
    assert table(HISTORY).texts.cells["message"].tolist() == ["", "Tag", "Tidy & test"]
    assert read(re.sub("(?s)<paths>.*?</paths>", "", HISTORY)).activities == ("commit",)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<log>", '<!DOCTYPE log [<!ENTITY a "b">]><log>', "DTD"),
        ("<msg>Tag", "<a>" * 200, "nesting"),
        ("</log>", "", "cut off"),
    ],
)
def test_a_faulty_history_is_refused(old, new, cause):
    assert cause in str(refusal(HISTORY.replace(old, new)))


@pytest.mark.parametrize("sample", [ACCESS, ACTIONS, HISTORY], ids=["access", "actions", "xml"])
def test_any_mutation_gives_a_log_or_an_input_error(sample):
    rng, logs = random.Random(0), 0
    for _ in range(40):
        data = bytearray(sample.encode())
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randrange(len(data)), rng.randrange(len(data))
            data[at : at + rng.randint(0, 4)] = rng.choice(
                [b"", b"99", rng.randbytes(1), data[other : other + 20]]
            )
        with suppress(InputError):
            read_events(table(bytes(data)), Settings())
            logs += 1
    assert logs
