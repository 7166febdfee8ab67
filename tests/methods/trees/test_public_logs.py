"""A spread of people from each public log. `python -m benchmarks.mining --all` checks everyone."""

import pytest

from core.methods.trees.models import mine_models
from tests.methods.trees.oracle import named_traces, pm4py_tree, sessions_by_person
from tests.methods.trees.public_logs import FILES, read_log, spread
from tests.shared import public


@pytest.mark.parametrize(
    ("name", "people", "most_events"),
    [
        ("bpic2012", 12, None),
        ("bpic2013", 150, None),
        ("purchasing", 27, None),
        ("unix-commands", 4, 600),
        ("kave-events", 1, None),
    ],
)
def test_real_people_get_the_tree_that_pm4py_finds(name, people, most_events):
    log = read_log(name, public(FILES[name]))
    everyone = sessions_by_person(log)
    sessions = {actor: everyone[actor] for actor in spread(log, people, most_events)}
    mined = mine_models(log, sessions)
    assert len(mined.models) == people
    for model in mined.models:
        assert model.tree == pm4py_tree(named_traces(log, sessions[model.actor], mined.alphabet))
