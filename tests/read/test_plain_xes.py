import random

import pytest

from core.base.errors import InputError
from core.read.formats import xes
from core.read.sources.source import Source
from tests.read.support import table
from tests.read.test_properties import damaged

VALUES = ["ann", "Zoë", "", "a &amp;lt; b", "&quot;x&apos; > y", "007"]
ODDITIES = [
    "<!-- </trace>{trace}{trace} -->",
    "<![CDATA[</trace>{trace}{trace}]]>",
    '<event><string key="user" value="loose"/></event>',
    '<trace><event><string value="&#65;\tb" key="user"/></event></trace>',
    '<trace><event><list key="l"><int key="user" value="1"/></list></event></trace>',
]


def random_log(rng):
    def attributes():
        keys = rng.choices(["user", "action", "a&amp;b", "late"], k=rng.randrange(4))
        return "".join(f'<string key="{key}" value="{rng.choice(VALUES)}"/>\n' for key in keys)

    def trace():
        events = "".join(f"<event>\r\n{attributes()}</event>" for _ in range(rng.randrange(4)))
        return f"\n<trace>{attributes()}{events}</trace>"

    parts = [trace() for _ in range(12)]
    parts.insert(rng.randrange(12), rng.choice(ODDITIES).format(trace=trace()))
    encoding = rng.choice(["UTF-8", "ISO-8859-1"])
    return f'<?xml version="1.0" encoding="{encoding}"?><log>{"".join(parts)}</log>'.encode(
        encoding
    )


def outcome(data):
    try:
        found = table(data)
    except InputError as error:
        return str(error)
    return list(found.cells.to_dict("list").items()), found.lines.tolist()


@pytest.mark.parametrize("seed", range(3))
def test_the_quick_way_agrees_with_the_parser(seed, monkeypatch):
    rng = random.Random(seed)
    logs = [random_log(rng) for _ in range(20)]
    logs += [damaged(log, rng) for log in logs]
    expected = list(map(outcome, logs))
    taken, read_plain = [], xes.read_plain

    def small_pieces(source):
        return (source.data[start : start + 150] for start in range(0, source.size, 150))

    def watched(piece, utf8):
        taken.append(read_plain(piece, utf8=utf8))
        return taken[-1]

    monkeypatch.setattr(Source, "pieces", small_pieces)
    monkeypatch.setattr(xes, "read_plain", watched)
    assert list(map(outcome, logs)) == expected
    assert sum(map(bool, taken)) > 20
