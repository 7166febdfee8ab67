import json
import random
import zipfile
from contextlib import suppress

import pytest

from core.base.errors import InputError
from core.base.progress import listening
from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.paths import sources_at
from core.read.files.readers import read_table
from core.read.formats.kave import GRANULARITIES
from core.read.formats.kave.commands import GROUPS, command_group
from core.read.formats.kave.event_json import parse_event, read_event
from core.read.formats.kave.event_types import EVENT_TYPES, names_of
from core.read.sources import limits
from core.read.sources.source import Source
from tests.read.kave_samples import event, zipped
from tests.read.support import noted, read, refusal, sessions, table
from tests.shared import public

EVENTS = [
    event("VersionControlEvent", "2014-01-01T10:00:00+01:00"),
    event("CommandEvent", CommandId="{AB-12}:7:Debug.RunToCursor"),
    event("EditEvent", Context2={"SST": {"Value": '"NumberOfChanges": 1,'}}, NumberOfChanges=5),
    event("WindowEvent", Action=2),
    event("VersionControlEvent"),
    event("UserProfileEvent"),
]
FINE = ["(command) debug", "(edit) 5 to 9 changes", "(window) move", "version control"]
DROPPED = {"not among the study's types": 1, "on a day of version control only": 1}
TABLE = """\
developer,timestamp,event_type,detail
a,2014-01-01T10:00:00+01:00,VersionControlEvent,
a,2016-05-02T09:00:00+02:00,CommandEvent,{AB-12}:7:Debug.RunToCursor
a,2016-05-02T09:00:01+02:00,EditEvent,
a,2016-05-02T09:00:02+02:00,WindowEvent,Move
a,2016-05-02T09:00:03+02:00,VersionControlEvent,
b,2016-05-02T09:00:03+02:00,VersionControlEvent,
"""


def test_the_granularities_have_the_studys_sizes():
    named = {
        names_of(name, detail)
        for name, event_type in EVENT_TYPES.items()
        for detail in [*map(str, range(12)), *event_type.kinds]
    } - {None}
    coarse, medium, fine = map(set, zip(*named, strict=True))
    assert (len(coarse), len(medium), len(fine) + len(GROUPS)) == (15, 48, 90)


def test_enums_are_numbered_as_in_kave():
    enums = json.loads(public("ide/kave-enums.json").read_text())
    for name, enum in {
        "DebuggerEvent": "DebuggerMode",
        "DocumentEvent": "DocumentAction",
        "IDEStateEvent": "IDELifecyclePhase",
        "SolutionEvent": "SolutionAction",
        "WindowEvent": "WindowAction",
        "NavigationEvent": "NavigationType",
        "SystemEvent": "SystemEventType",
    }.items():
        assert list(EVENT_TYPES[name].kinds) == [value.lower() for value in enums[enum].values()]


def test_one_real_event_of_each_type():
    events = json.loads(public("ide/kave-one-event-per-type.json").read_text())
    documents = [json.dumps(e, separators=(",", ":")).encode() for e in events]
    assert list(map(read_event, documents)) == list(map(parse_event, documents))
    found = table(zipped(documents)).cells
    assert found["coarse"].nunique() == len(found) == 15
    assert {"(state) shut down", "(find) canceled", "(system) remote disconnect"} < {*found["fine"]}


@pytest.mark.parametrize(
    ("command", "group"),
    [
        ("VsAction:1:File.SaveCopyAs", "save"),
        ("VsAction:1:File.Print", "file"),
        ("{AB-12}:3:Edit.ClearBookmarks", "bookmarks"),
        ("_Attach to Process...", "debug"),
        ("Knit", "unknown"),
    ],
)
def test_command_groups(command, group):
    assert command_group(command) == group


@pytest.mark.parametrize(
    "packing",
    [
        {},
        {"method": zipfile.ZIP_STORED},
        {"streamed": True},
        {"zip64": True},
        {"streamed": True, "zip64": True},
    ],
)
def test_an_archive_needs_no_option(packing):
    files = {"x/": b"", **{f"x/{n}.json": e for n, e in enumerate(EVENTS)}, "x/9.json": b"{"}
    log = read_events(table(zipped(files, **packing), "17.zip"), Settings())
    assert sessions(log) == [("17", "2016-05-02", FINE)]
    assert log.dropped == {**DROPPED, "unreadable event": 1}


def test_a_zip_of_zips_a_folder_and_uploads_agree(tmp_path):
    archives = {"may/1.zip": zipped(EVENTS), "june/1.zip": zipped(EVENTS[:3])}
    for name, content in archives.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(content)
    for sources in (
        [Source("all.zip", zipped({**archives, "README.txt": b"Hello"}))],
        sources_at(tmp_path),
        [Source(*file) for file in archives.items()],
    ):
        shares = []
        with listening(lambda _, share, shares=shares: shares.append(share)):
            found = read_table(sources, Settings())
        assert found.cells["developer"].value_counts().to_dict() == {"may/1": 4, "june/1": 2}
        assert len(set(shares)) > 1


def test_people_are_not_merged_by_a_shared_name_or_archive():
    same_name = [Source("1.zip", zipped(EVENTS)), Source("1.zip", zipped(EVENTS[:3]))]
    assert set(read_table(same_name, Settings()).cells["developer"]) == {"1", "1 (2)"}
    folders = zipped({"a/0.json": EVENTS[1], "b/0.json": EVENTS[1]})
    assert set(table(folders, "all.zip").cells["developer"]) == {"all/a", "all/b"}


def test_other_spellings_of_json_are_parsed_in_full():
    fields = json.loads(event("CommandEvent", CommandId='Say "hi"'))
    for document in (json.dumps(fields), json.dumps(dict(reversed(fields.items())), indent=2)):
        assert read_event(document.encode())[:2] == ("CommandEvent", 'Say "hi"')


def test_damage_is_refused():
    stored = zipped(EVENTS, zipfile.ZIP_STORED)
    changed = stored.replace(b'"Action": 2', b'"Action": 3')
    for damaged in (changed, stored[: stored.rindex(b"PK\x03\x04")], stored[:-5]):
        assert "cut off or damaged" in str(refusal(damaged))


def test_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_FLOOR", 1000)
    assert "unpacked size" in str(refusal(zipped([event("EditEvent", Text="a" * 2_000_000)])))


def test_a_table_gets_the_same_names():
    log = read(TABLE)
    assert sessions(log) == [("a", "2016-05-02", [FINE[0], "(edit) unknown size", *FINE[2:]])]
    assert log.dropped == {"on a day of version control only": 2}
    assert noted(log, "approximate")
    assert "WindowEvent" in read(TABLE, activity="event_type").activities
    assert "(window) unknown" in read(TABLE.replace("Move", "")).activities
    assert "fine" not in table(TABLE.replace("Event,", "Thing,")).cells


def test_the_public_table():
    found = read_table([Source.from_path(public("ide/kave-events.csv.gz"))], Settings())
    assert len(found.cells) + sum(found.dropped.values()) == 605_587
    assert found.dropped["not among the study's types"] == 60
    assert found.cells[GRANULARITIES[0]].nunique() == 15


@pytest.mark.parametrize("level", ["event", "archive", "archives", "table"])
def test_any_mutation_gives_a_log_or_an_input_error(level):
    rng, logs = random.Random(0), 0
    sample, wrap = {
        "event": (EVENTS[2], lambda data: zipped([EVENTS[1], data])),
        "archive": (zipped(EVENTS, streamed=True), bytes),
        "archives": (zipped({"1.zip": zipped(EVENTS)}, zipfile.ZIP_STORED), bytes),
        "table": (TABLE.encode(), bytes),
    }[level]
    for _ in range(30):
        data, at = bytearray(sample), rng.randrange(len(sample))
        data[at : at + rng.randint(1, 2)] = rng.choice([b"", b"9", rng.randbytes(1)])
        with suppress(InputError):
            read(wrap(bytes(data)))
            logs += 1
    assert logs
