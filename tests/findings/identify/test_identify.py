import json

import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge

from core import InputError, Settings, identify
from core.cli import main
from core.findings.identify.classifier import RIDGE, SessionClassifier, session_weights
from core.findings.identify.identification import Unusual
from core.findings.identify.sessions import fifth
from core.findings.identify.study import run_study
from core.findings.identify.suggestions import suggestions
from core.pipeline.dataset import Dataset
from tests.logs import SECRET, individuals, log_of, quickly, with_real_names


@pytest.fixture(scope="module")
def log():
    return individuals()


def day(log):
    return log["time"].dt.day


def test_later_sessions_of_distinct_people_are_identified(log):
    found = identify(log)
    assert found.evaluation.accuracy > 0.9 and found.evaluation.chance == 1 / 10
    assert found.evaluation.by_person["sessions tested"].tolist() == [4] * 10
    assert found.strangers_caught > 0.7 and found.evaluation.turned_away < 0.15


@pytest.mark.parametrize("size", range(1, 30))
def test_the_last_fifth_is_the_latest_and_leaves_some_to_train_on(size):
    later = fifth(np.zeros(size, int)) == 4
    assert later.sum() == max(1, round(size / 5)) and later[-later.sum() :].all()


def test_shuffled_owners_fall_to_chance(log):
    rng, scores = np.random.default_rng(0), []
    for _ in range(5):
        shuffled = log.copy()
        for _, rows in log.groupby(day(log)):
            users = rows["user"].unique()
            shuffled.loc[rows.index, "user"] = rows["user"].map(
                dict(zip(users, rng.permutation(users), strict=True))
            )
        found = identify(shuffled)
        scores.append(found.evaluation.accuracy)
        assert "do not reliably" in found.headline
    assert np.mean(scores) == pytest.approx(0.1, abs=0.06)


def test_nothing_from_one_test_session_reaches_the_answer_for_another(log):
    changed = log.copy()
    changed.loc[(day(log) > 16) & (log["user"] != "p0000"), "activity"] = "a new activity"

    def answers(frame):
        found = identify(frame).evaluation
        own = found.probabilities[found.truth == found.ids.index("p0000")]
        return own[:, [*np.argsort(found.ids), -1]]

    before, after = answers(log), answers(changed)
    assert len(before) == 4
    assert after == pytest.approx(before, abs=1e-6)


def test_held_out_scores_are_those_of_scikit_learn_trained_without_them(log):
    found = identify(log[(day(log) > 8) | (log["user"] > "p0003")])
    owner = found.sample.owner
    model = SessionClassifier.fit(found.features, owner)
    cosine = (model.vectors @ model.vectors.T).toarray()
    kernel, out, weights = (cosine + cosine**2) / 2, fifth(owner) == 2, session_weights(owner)
    ridge = KernelRidge(RIDGE, kernel="precomputed")
    ridge.fit(kernel[np.ix_(~out, ~out)], np.eye(10)[owner[~out]], sample_weight=weights[~out])
    expected = ridge.predict(kernel[np.ix_(out, ~out)])
    assert model.scores_by_fifths[out] == pytest.approx(expected, abs=1e-5)


def test_probabilities_are_calibrated_where_people_are_hard_to_tell_apart():
    evaluation = identify(individuals(20, sessions=60, likeness=3)).evaluation
    table = evaluation.calibration
    assert 0.2 < evaluation.accuracy < 0.85
    assert np.average((table["claimed"] - table["right"]).abs(), weights=table["sessions"]) < 0.15


def test_sessions_with_no_owner_get_candidates_and_a_stranger_gets_nobody(log):
    known = log[(day(log) <= 17) & (log["user"] != "p0009")]
    late = log[day(log) == 20]
    alien = log_of(alien=["xyz" * 6])
    unknown = pd.concat([late, alien]).rename(columns={"user": "session"})
    answers = {answer.session: answer for answer in identify(known, unknown=unknown).answers}
    assert answers["alien"].actor is None and answers["p0009"].actor is None
    assert sum(answer.actor == session for session, answer in answers.items()) >= 8
    first = answers["p0000"]
    probabilities = [candidate.probability for candidate in first.candidates]
    assert (
        probabilities == sorted(probabilities, reverse=True)
        and sum(probabilities) + first.nobody <= 1
    )
    assert len(first.candidates[0].habits) == 3


@pytest.mark.parametrize("blank", ["", " ", "-", "NULL"])
def test_an_unknown_session_may_have_any_blank_for_its_owner(log, blank):
    (answer,) = identify(log, unknown=log[:20].assign(user=blank)).answers
    assert answer.actor == "p0000"


def test_unknown_sessions_need_no_times_or_accounts(log):
    late = log[day(log) == 20].rename(columns={"user": "session"}).drop(columns="time")
    answers = identify(log[day(log) < 20], unknown=late).answers
    assert sum(answer.candidates[0].actor == answer.session for answer in answers) >= 8
    (answer,) = identify(log, unknown=log[:20].drop(columns="user")).answers
    assert (answer.session, answer.actor) == ("2024-01-01", "p0000")


def test_a_borrowed_account_is_the_most_unusual_session(log):
    borrowed = log.copy()
    swap = {"p0002": "p0005", "p0005": "p0002"}
    borrowed.loc[day(log) == 9, "user"] = log["user"].replace(swap)
    unusual = identify(borrowed).unusual
    assert dict(unusual.table[["owner", "looks like"]][:2].to_numpy()) == swap
    assert len(unusual.table) <= 4 and unusual.expected < 4


def test_too_few_sessions_says_what_is_needed():
    with pytest.raises(InputError, match="two or more who each have 3 sessions"):
        identify(log_of(ann=["ab"] * 9, bob=["ab", "ba"]))


def test_suggestions_are_what_neighbours_use_and_the_person_does_not():
    result = quickly(log_of(ann=["ab"], bob=["abcx"], cy=["abc"], di=["abcy"]))
    _, table = suggestions(result.items, result.sweep.space.matrix, result.items.ids.index("ann"))
    assert table[["activity", "neighbours who use it"]].to_numpy().tolist() == [["c", 3]]


def test_the_study_keeps_its_people_fixed_and_says_that_it_scaled_down():
    study = run_study(Dataset(individuals(4, sessions=12)), Settings(), draws=2)
    assert len(study.classifiers) == 4 and any("scaled down" in note for note in study.notes)
    for table in (study.classifiers, study.by_events, study.by_sessions):
        assert len(table) > 1 and set(table["people"]) == {4} and set(table["chance"]) == {0.25}
        assert (table["low"] <= table["accuracy"]).all() and table["accuracy"].mean() > 0.5


@pytest.mark.parametrize("switch", [[], ["--pseudonyms"]])
def test_the_command_and_its_report(log, tmp_path, capsys, switch):
    named = with_real_names(log.assign(team="t"))
    named[day(log) < 20].to_csv(tmp_path / "log.csv", index=False)
    named[day(log) == 20].rename(columns={"user": "session"}).to_csv(
        tmp_path / "new.csv", index=False
    )
    files = [
        tmp_path / "log.csv",
        "--unknown",
        tmp_path / "new.csv",
        "--report",
        tmp_path / "r.html",
    ]
    assert main(["identify", *map(str, files), "--json", *switch]) == 0
    out, err = capsys.readouterr()
    sessions, report = json.loads(out)["sessions"], (tmp_path / "r.html").read_text()
    assert sum(session["actor"] == session["session"] for session in sessions) >= 8
    assert "point to the right person" in report
    assert (SECRET.lower() in (out + err + report).lower()) == (not switch)


def test_a_session_of_a_few_events_names_nobody(log):
    own = log[(log["user"] == "p0003") & (day(log) == 20)].drop(columns="user")
    (whole,), (start,) = (identify(log[day(log) < 20], unknown=s).answers for s in (own, own[:3]))
    assert (whole.actor, whole.too_short) == ("p0003", False)
    assert (start.actor, start.too_short) == (None, True) and start.candidates


def test_a_small_test_is_not_told_as_a_percentage(log):
    headline = identify(log[day(log) <= 6]).headline
    assert "of 10 sessions" in headline and "%" not in headline


def test_fewer_unusual_sessions_than_chance_gives_are_no_leads():
    table = pd.DataFrame({"owner": ["a", "b"]})
    assert "false alarms" in Unusual(table, 100, 4.2).sentence
    assert "leads" in Unusual(table, 100, 0.3).sentence
    assert "leads" not in Unusual(table[:0], 100, 0.3).sentence


def test_identical_sessions_at_very_unequal_volumes_can_be_learned():
    found = identify(log_of(ann=["abcab"] * 900, bob=["cbdcb"] * 3), min_events=1)
    assert found.evaluation.accuracy == 1 and found.unusual.table.empty


def test_nobody_known_is_said_only_when_it_is_likelier_than_not():
    crowd = individuals(people=30, sessions=8, likeness=20)
    answers = identify(crowd[day(crowd) < 8], unknown=crowd[day(crowd) == 8]).answers
    unnamed = [answer for answer in answers if answer.actor is None]
    assert {answer.words for answer in unnamed if answer.nobody < 0.5} == {"Cannot tell"}


def test_no_candidates_are_ranked_without_a_shared_activity(log):
    strange = log[:40].assign(activity=["juggle"] * 20 + ["step 1"] * 20)
    first, second = identify(log, unknown=strange).answers
    assert (first.words, first.candidates) == ("Nobody known", ()) and second.candidates
    with pytest.raises(InputError, match="share no activity"):
        assert identify(log, unknown=strange[:20]).answers
