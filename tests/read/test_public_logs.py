import pandas as pd
import pytest

from core.base.errors import InputError
from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.readers import read_table
from core.read.sources.source import Source
from tests.read.support import noted
from tests.shared import public


def table(name):
    return read_table([Source.from_path(public(name))], Settings())


@pytest.mark.parametrize(
    ("name", "rows", "events", "people", "labels"),
    [
        ("formats/bupar-patients.csv", 5442, 2721, 7, []),
        ("formats/pm4py-running-example.csv", 42, 42, 6, []),
        ("formats/production.xes.gz", 9906, 4953, 48, []),
        ("formats/refund.csv", 9032, 9032, 27, []),
        ("formats/roadtraffic.xes", 390, 100, 54, []),
        ("roles/purchasing.csv", 9119, 9119, 27, ["Role"]),
    ],
)
def test_logs_need_no_settings(name, rows, events, people, labels):
    log = read_events(table(name), Settings())
    assert (log.rows_read, len(log.activity), len(log.actors)) == (rows, events, people)
    assert list(log.labels) == labels


def test_a_log_without_people_asks_for_the_column():
    with pytest.raises(InputError, match="'concept:name'") as caught:
        read_events(table("formats/no-actor.csv"), Settings())
    assert caught.value.setting == "actor"


def test_groups_stand_in_for_people():
    log = read_events(table("formats/sepsis.xes.gz"), Settings())
    assert (len(log.activity), len(log.actors)) == (15_214, 26)
    assert noted(log, "each group in 'org:group' counts as one person")


def test_unix_commands():
    log = read_events(table("roles/unix-commands.csv.gz"), Settings())
    assert (len(log.activity), len(log.actors), len(log.owner)) == (137_338, 84, 9267)
    assert log.labels["group"].nunique() == 4


def test_loans():
    log = read_events(table("roles/bpic2012.xes.gz"), Settings())
    assert (log.rows_read, len(log.actors), log.dropped["no actor"]) == (262_200, 68, 18_010)


def test_incidents_with_their_label_file():
    labels = table("roles/bpic2013-support-lines.csv")
    log = read_events(table("roles/bpic2013-incidents.xes.gz"), Settings(), labels)
    assert "Accepted: In Progress" in log.activities
    assert log.labels["support_line"].count() == len(labels.cells)
    assert not noted(log, "not in the log")


def test_importer_cases_are_read_or_refused():
    paths = sorted(public("formats/xes-importer-cases").glob("*.xes"))
    read = 0
    for path in paths:
        source = Source.from_path(path)
        try:
            found = read_table([source], Settings())
            assert len(found.cells) == source.data.count(b"<event")
            read += 1
            read_events(found, Settings())
        except InputError as error:
            assert path.name in str(error)
    assert read


def test_xes_agrees_with_pm4py():
    from pm4py.objects.log.importer.xes import importer

    name = "formats/roadtraffic.xes"
    traces = importer.apply(str(public(name)), parameters={"show_progress_bar": False})
    events = [(trace.attributes, event) for trace in traces for event in trace]
    cells = table(name).cells
    assert cells["case:concept:name"].tolist() == [case["concept:name"] for case, _ in events]
    for key in ("concept:name", "org:resource"):
        assert cells[key].tolist() == [event.get(key, "") for _, event in events]
    written = pd.to_datetime(cells["time:timestamp"], utc=True).tolist()
    assert written == [event["time:timestamp"] for _, event in events]
