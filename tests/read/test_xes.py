import gzip

import pytest

from core import InputError, Settings
from core.read.files.readers import read_table
from core.read.sources.source import Source
from tests.read.support import digest, noted, read, refusal, sessions, table


def event(activity, minute, more=""):
    return (
        f'<event><string key="concept:name" value="{activity}"/>{more}'
        f'<date key="time:timestamp" value="2024-03-12T09:{minute:02}:00.000+01:00"/></event>\n'
    )


def by(person, kind="string"):
    return f'<{kind} key="org:resource" value="{person}"/>'


DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
LOG = (
    f"{DECLARATION}<log>\n"
    f'<trace><string key="concept:name" value="c1"/>\n{event("R&amp;D", 1, by("Zoë"))}</trace>\n'
    f'<trace><string key="concept:name" value="c2"/>\n{event("plan", 0, by("Zoë"))}</trace>\n'
    "</log>"
)
NESTED = f'<list key="helpers"><values>{by("eve")}</values></list>'
TWINS = {
    "gzip": gzip.compress(LOG.encode()),
    "bom": LOG.encode("utf-8-sig"),
    "utf-16": LOG.replace("UTF-8", "UTF-16").encode("utf-16"),
    "latin-1": LOG.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "blank first line": "\n" + LOG,
    "no declaration": LOG.removeprefix(DECLARATION),
    "namespace": LOG.replace("<log>", '<log xmlns="http://www.xes-standard.org/">'),
    "prefix": LOG.replace("log>", "x:log>")
    .replace("trace>", "x:trace>")
    .replace("event>", "x:event>"),
    "global without scope": LOG.replace("<log>", f"<log><global>{by('nobody')}</global>"),
    "nested list": LOG.replace("</event>", NESTED + "</event>"),
    "nested list on the trace": LOG.replace("</trace>", NESTED + "</trace>"),
    "attribute of an attribute": LOG.replace('"Zoë"/>', f'"Zoë">{by("eve")}</string>'),
    "actor on the trace": LOG.replace(by("Zoë"), "").replace("</trace>", by("Zoë") + "</trace>"),
    "events outside traces": LOG.replace("<trace>", "").replace("</trace>", ""),
}


def test_traces_are_not_sessions():
    assert sessions(read(LOG)) == [("Zoë", "2024-03-12", ["plan", "R&D"])]
    assert table(LOG).cells["case:concept:name"].tolist() == ["c1", "c2"]


@pytest.mark.parametrize("form", TWINS)
def test_forms_of_the_same_log(form):
    assert digest(read(TWINS[form])) == digest(read(LOG))


def test_global_default_is_not_a_person():
    log = read(TWINS["global without scope"].replace(by("Zoë"), "", 1))
    assert (log.actors, log.dropped) == (("Zoë",), {"no actor": 1})
    assert noted(log, "line 4")


def test_typed_values_stay_text():
    events = event("a", 0, by("007")) + event("a", 1, by("7", "int"))
    assert read(f"<log><trace>{events}</trace></log>").actors == ("007", "7")


def test_label_on_the_trace():
    traces = (
        f'<trace><string key="team" value="t{n % 2}"/>{event("a", n, by(n))}</trace>'
        for n in range(4)
    )
    labels = read(f"<log>{''.join(traces)}</log>").labels
    assert labels["case:team"].tolist() == ["t0", "t1", "t0", "t1"]


def test_a_long_log_with_a_late_attribute():
    traces = [
        f'<trace>{event(n, 0, by(n))}<int key="n" value="{n}"/></trace>' for n in range(12_000)
    ]
    traces[-1] = traces[-1].replace("</event>", '<int key="late" value="1"/></event>')
    cells = table(f"<log>{''.join(traces)}</log>").cells
    numbers = [str(n) for n in range(12_000)]
    assert cells["case:n"].tolist() == cells["org:resource"].tolist() == numbers
    assert cells["late"].tolist() == [""] * 11_999 + ["1"]


def test_a_wrongly_declared_encoding_can_be_overridden():
    data = LOG.encode("cp1252")
    assert refusal(data).setting == "encoding"
    assert read(data, encoding="cp1252").actors == ("Zoë",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LOG[: LOG.rindex("</trace>")], "cut off"),
        (LOG[:-40], "cut off"),
        (gzip.compress(LOG.encode())[:-4], "cut off"),
        (LOG.replace("</event>", "", 1), "not valid XML"),
        ("<log><trace/></log>", "no events"),
        (DECLARATION + "<svg/>", "not an XES log"),
        (DECLARATION + "<html><body/></html>", "web page"),
        ('<!DOCTYPE log [<!ENTITY a "b">]><log/>', "DTD"),
        ("<log>" + "<list>" * 200, "levels of nesting"),
        (f"<log><trace><trace>{event('a', 0)}</trace></trace></log>", "other than a trace"),
        (LOG.replace("UTF-8", "klingon"), "encoding"),
    ],
)
def test_refusal_names_the_cause(content, cause):
    assert cause in str(refusal(content))


@pytest.mark.parametrize("fault", [b"\x01", b"\xff", b"\xed\xa0\x80"])
def test_a_bad_character_among_plain_traces_is_refused_with_its_line(fault):
    trace = b'<trace><event><string key="concept:name" value="%b"/></event></trace>\n'
    data = b"<log>\n" + trace % b"a" * 30_000 + trace % fault + trace % b"a" * 30_000 + b"</log>"
    with pytest.raises(InputError, match="line 30002"):
        read_table([Source("log.xes", data)], Settings())
