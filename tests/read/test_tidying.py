import pandas as pd
import pytest

from core import Settings, inspect, models
from core.kinds.people.aliases import likely_aliases, suggested_merges
from core.pipeline.dataset import Dataset
from core.pipeline.examples.team import simulate_team
from core.read.rows.tidying import named_like_bots
from tests.logs import log_of, quickly


def trees(log, **options):
    return {m.actor: str(m.tree) for m in models(log, min_events=1, **options).models}


def test_merged_people_share_their_days_and_are_filtered_by_the_new_name():
    log = log_of(ann=["a"], a_lee=["b"], bob=["c"])
    merge = {"merge_people": [("Ann Lee", "ann", "a_lee")]}
    assert trees(log, **merge) == {"Ann Lee": "->( 'a', 'b' )", "bob": "'c'"}
    assert trees(log, skip_people="Ann Lee", **merge) == {"bob": "'c'"}


def test_later_merges_see_earlier_ones_and_misses_are_noted():
    merges = [("x", "a", "b"), ("y", "x", "gone")]
    assert trees(log_of(ann=["ac", "bc"]), merge_activities=merges) == {"ann": "->( 'y', 'c' )"}
    assert any(
        "'gone'" in note for note in inspect(log_of(ann=["ab"]), merge_activities=merges).notes
    )


def test_repeats_collapse_within_a_session_after_merging():
    read = inspect(log_of(ann=["aab", "bbc"]), merge_activities=[("b", "c")], collapse_repeats=True)
    assert (read.events, read.sessions, read.dropped) == (3, 2, {"repeats": 3})


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_bots_are_left_out_by_name_or_by_behaviour(pseudonyms):
    team = simulate_team().replace({"user": {"ci-bot": "nightly", "dev-01": "renovate[bot]"}})
    result = quickly(team, skip_bots=True, pseudonyms=pseudonyms)
    assert len(result.items.ids) == 81 and any("2 likely bots" in note for note in result.notes)


def test_names_of_bots():
    bots = ["dependabot[bot]", "ci-bot", "github-actions", "Jenkins", "Release Bot", "build_bot"]
    assert named_like_bots([*bots, "GitHub Action"]).all()
    assert not named_like_bots(
        ["Abbot", "Talbot", "Botha", "Ann Jenkins", "Ann de Bot", "Cronin"]
    ).any()


def test_likely_aliases():
    names = ["Ann Lée", "lee, ann", "CORP\\AnnLee", "ann.lee@example.org", "al", "bob@a.example"]
    names += ["bob@b.example", "007", "7", "dev-01", "dev-10", "x", "y"]
    addresses = [("al", "ann.lee@example.org"), ("x", "root@localhost"), ("y", "root@localhost")]
    assert likely_aliases(names, addresses) == (tuple(names[:5]),)


def test_suggestions_and_merges_work_under_pseudonyms():
    log = log_of(**{"Ann Lee": ["abc"], "ann.lee": ["a"], "bob": ["b"], "cy": ["c"]})
    dataset = Dataset(log)
    assert suggested_merges(dataset, Settings()) == (("Ann Lee", "ann.lee"),)
    ((kept, other),) = suggested_merges(dataset, Settings(pseudonyms=True))
    for name in (kept, "Ann Typed"):
        result = dataset.result(Settings(pseudonyms=True, merge_people=[(name, kept, other)]))
        assert len(result.items.ids) == 3 and "Ann" not in result.recipe() + str(result.items.ids)


def test_tidying_is_kept_in_the_recipe(teams, tmp_path):
    options = {"merge_people": [("p0000", "p0003")], "collapse_repeats": True, "skip_bots": True}
    first = quickly(teams, merge_activities=[("early", "step 0", "step 1")], **options)
    (tmp_path / "r.toml").write_text(first.recipe())
    pd.testing.assert_frame_equal(quickly(teams, recipe=tmp_path / "r.toml").members, first.members)


def test_a_merge_keeps_a_known_role_and_brings_nobody_back():
    log = log_of(ann=["a"], a_lee=["b"], bob=["c"], cy=["c"], di=["a"], ed=["b"])
    staff = pd.DataFrame({"id": ["a_lee", "bob"], "role": ["lead", "tester"]})
    merges = [("ann", "a_lee"), ("Cy", "cy")]
    members = quickly(log, labels=staff, merge_people=merges, skip_people="cy").members
    roles = members.set_index("id")["role"]
    assert set(roles.index) == {"ann", "bob", "di", "ed"} and roles["ann"] == "lead"
