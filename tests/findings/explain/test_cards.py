from dataclasses import replace

import numpy as np
import pytest

from core.findings.explain.cards import cards, sentence
from core.methods.describing.names import automatic_names
from core.methods.describing.signature import signatures
from core.model.traits import Difference, Trait, Traits
from tests.findings.explain.grouped import cluster
from tests.logs import log_of, mixing, order_teams, walk


def one_trait(shares, members, volume=1000):
    """The signature of the first `members` items."""
    shares = np.array(shares, float)[:, None]
    traits = Traits((Trait("a", "does “a”"),), shares, np.full(len(shares), volume), "events")
    return signatures(traits, (np.arange(len(shares)) >= members).astype(int), 2)[0]


def test_a_sentence_has_the_ratio_and_the_members_it_is_true_of():
    (found,) = one_trait([0.425] * 5 + [0.455] * 3 + [0.4] * 3 + [0.11] + [0.1] * 20, 12)
    assert sentence(found, 12, "events") == (
        "Does “a” 4 times as often as the others (40% of events against 10%); "
        "true of 11 of 12 members."
    )


def test_a_few_heavy_users_do_not_make_a_trait():
    assert one_trait([0.9] * 40 + [0.1] * 60 + [0.1] * 100, 100) == []
    assert one_trait([0.9] * 70 + [0.1] * 30 + [0.1] * 100, 100)


def test_a_gap_that_could_be_luck_in_a_small_volume_is_no_trait():
    shares = [0.2] * 100 + [0.1] * 100
    assert one_trait(shares, 100) and not one_trait(shares, 100, volume=20)


def test_not_doing_something_counts_only_if_most_others_do_it():
    assert one_trait([0] * 50 + [0.3] * 40 + [0] * 60, 50) == []
    (found,) = one_trait([0] * 50 + [0.3] * 100, 50)
    assert sentence(found, 50, "events").startswith("Never does “a”, which makes up 30%")


@pytest.mark.parametrize("seed", range(4))
def test_groups_cut_from_equal_behaviour_have_no_traits(seed):
    rng = np.random.default_rng(seed)
    log = walk(mixing([rng.dirichlet(np.ones(12))] * 60), rng, rng.integers(4, 40, 60))
    result = cluster(log, k=3)
    assert result.names == ["Group 1", "Group 2", "Group 3", result.names[-1]]
    assert [card.points for card in cards(result)] == [()] * 3


def test_teams_that_differ_only_in_order_are_described_by_sequences():
    for card in cards(cluster(order_teams(), k=3)):
        assert "→" in card.title
        assert all("oes from" in line for line in card.points)


def test_a_sequence_that_only_follows_from_its_activities_is_left_out():
    mixes = [[0.4, 0.4, 0.1, 0.1]] * 10 + [[0.1, 0.1, 0.4, 0.4]] * 10
    found = cards(cluster(walk(mixing(mixes), np.random.default_rng(0), 60), k=2))
    assert {frozenset(card.title.split(", ")) for card in found} == {
        frozenset({"step 0", "step 1"}),
        frozenset({"step 2", "step 3"}),
    }
    assert not any("oes from" in line for card in found for line in card.points)


def test_the_typical_member_lies_in_the_middle():
    log = log_of(a=["xxxy"], b=["xyyy"], c=["xxyy"], d=["zzzz"], e=["zzzw"])
    card = cards(cluster(log, distance="l1", method="average", k=2))[0]
    assert card.line.endswith("3 people · most typical: c")


def test_names_ignore_labels_and_give_way_to_the_users(teams):
    result = cluster(teams, k=3)
    assert result.names == cluster(teams.drop(columns="team"), k=3).names
    settings = replace(result.settings, group_names=result.named([1], "Testers"))
    assert replace(result, settings=settings).names[:2] == [result.names[0], "Testers"]


def test_groups_with_the_same_top_traits_get_distinct_names():
    def doing(labels):
        return [Difference(Trait(label, ""), 0.5, 0.1, 1) for label in labels]

    names = automatic_names([*map(doing, ["abc", "bad", "xyz", "xyz", "", "pqr"])])
    assert names == ["a, b, c", "b, a, d", "x, y (3)", "x, y (4)", "Group 5", "p, q"]
