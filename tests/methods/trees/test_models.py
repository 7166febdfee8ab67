import numpy as np
import pytest

from core.base.progress import listening
from core.methods.trees.models import fold_activities, mine_models
from core.methods.trees.tree import SILENT
from tests.methods.trees.oracle import sessions_by_person
from tests.methods.trees.samples import SEQ, XOR, log_of


def test_models_follow_the_given_names_and_sessions():
    log = log_of({"ann": ["ab", "c"], "bob": ["de"]})
    sessions = {"z": np.array([2]), "both": np.array([2, 0, 0]), "none": np.array([], dtype=int)}
    shares = []
    with listening(lambda _, share: shares.append(share)):
        mined = mine_models(log, sessions)
    assert [model.actor for model in mined.models] == ["z", "both", "none"]
    assert mined.trees == (SEQ("d", "e"), XOR(SEQ("a", "b"), SEQ("d", "e")), SILENT)
    assert [model.events for model in mined.models] == [2, 6, 0]
    assert mined.notes == ("The trees cover every event.",)
    assert shares == [0, 1 / 3, 2 / 3]


def test_what_a_tree_omits_is_counted():
    log = log_of({"ann": ["ab"] * 20 + ["axyyyyyyabababab"], "bob": ["ab"]})
    mined = mine_models(log, sessions_by_person(log))
    ann, bob = mined.models
    assert set(ann.tree.activities()) == {"a", "b"}
    assert (ann.omitted, bob.omitted) == (("y", "x"), ())
    assert (ann.coverage, bob.coverage) == (pytest.approx(49 / 56), 1)
    assert mined.notes == (
        "The trees cover 88% of the events. Coverage is lowest for ann, at 88%.",
        "Most often omitted: y (1 tree) and x (1 tree).",
    )


def test_folding_keeps_what_most_people_share():
    log = log_of({"ann": ["xxxxxab"], "bob": ["abb", "y"], "cy": ["b"]})
    mined = mine_models(log, sessions_by_person(log), max_activities=2)
    assert mined.alphabet.names == ("(other activities)", "a", "b")
    assert mined.alphabet.codes.tolist() == [1, 2, 0, 0]
    assert mined.trees[0].activities() == ("(other activities)", "a", "b")
    assert mined.notes[0] == (
        "Trees use the 2 activities that most people share. "
        "The rest (2, with 50% of the events) appear as (other activities)."
    )
    assert fold_activities(log, 3).names == ("(other activities)", "a", "b", "x")
    assert fold_activities(log, 4).other is None


def test_the_folded_name_is_no_real_name():
    log = log_of(
        {"ann": [["(other activities)", "(other activities)", "((other activities))", "a"]]}
    )
    alphabet = fold_activities(log, 1)
    assert alphabet.other not in log.activities
    assert set(alphabet.names) == {"(other activities)", alphabet.other}
