import json
from dataclasses import replace
from itertools import combinations

import kmedoids
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_mutual_info_score

from core import InputError, cluster
from core.api import prepare
from core.cli import main
from core.findings.topics.topics import Topics
from core.kinds.texts import items
from core.kinds.texts.kind import as_people
from core.methods.clustering.medoids import best_medoids
from core.methods.clustering.space import Space
from core.pipeline.examples.commits import simulate_commits
from tests.logs import SECRET, quickly
from tests.repositories import put, repository


@pytest.fixture(scope="module")
def commits():
    return simulate_commits()


@pytest.fixture(scope="module")
def topics(commits):
    return Topics(quickly(commits, k=6))


def match(result, commits):
    known = commits["component"] != ""
    return adjusted_mutual_info_score(
        commits["component"][known], result.everyone["group"].fillna(0)[known]
    )


def test_planted_topics_are_found_with_their_own_words(topics, commits):
    assert match(topics.result, commits) > 0.95
    keywords = [set(words.split(", ")) for words in topics.summary()["keywords"].dropna()]
    assert sum("docker" in own for own in keywords) == 1
    assert not any("fix" in own for own in keywords), "frequent, but particular to no topic"


def test_planted_topics_beat_chance_and_random_words_do_not(commits):
    assert cluster(commits[:300], k=6, max_k=6).verdict != "none"
    words = np.random.default_rng(0).choice(
        [f"{a}{b}o{a}" for a in "bcdfgh" for b in "aeiou"], (150, 5)
    )
    noise = pd.DataFrame({"text": [" ".join(row) for row in words]})
    assert "clear" not in cluster(noise, max_k=6).evidence.levels.values()


def test_jaccard_by_hand():
    frame = pd.DataFrame(
        {"text": ["add red box", "add blue box", "drop red cup", "Add the red box!"]}
    )
    result = quickly(frame, preset="study")
    assert sorted(result.distances["distance"]) == pytest.approx([0.5, 0.8, 1])
    assert sorted(result.members["copies"]) == [1, 1, 2]


@pytest.mark.parametrize("distance", ["lsa", "jaccard"])
def test_distances_are_sound_in_any_row_order(commits, distance):
    first, second = (quickly(rows, distance=distance, max_k=3) for rows in (commits, commits[::-1]))
    d = first.sweep.space.matrix
    assert np.isfinite(d).all() and (d >= 0).all() and (d == d.T).all() and not d.diagonal().any()
    assert first.everyone["topic"].tolist() == second.everyone["topic"].tolist()[::-1]


@pytest.mark.parametrize("seed", range(5))
def test_no_swap_improves_the_weighted_medoids_and_they_are_near_the_best(seed):
    rng = np.random.default_rng(seed)
    matrix, weights = squareform(pdist(rng.normal(size=(12, 2)))), rng.integers(1, 50, 12) * 1.0
    losses = {trio: weights @ matrix[:, trio].min(axis=1) for trio in combinations(range(12), 3)}
    found = tuple(sorted(best_medoids(Space(matrix, weights=weights), [2, 3], seed)[3]))
    assert losses[found] == min(loss for trio, loss in losses.items() if len({*trio, *found}) <= 4)
    assert losses[found] < 1.05 * min(losses.values())


def test_warm_starts_lose_little_against_fresh_ones():
    matrix = squareform(pdist(np.random.default_rng(0).normal(size=(500, 8))))
    for k, medoids in best_medoids(Space(matrix), range(2, 13), 0).items():
        fresh = [kmedoids.fasterpam(matrix, k, random_state=s, n_cpu=1).loss for s in range(5)]
        assert matrix[:, medoids].min(axis=1).sum() < 1.01 * np.median(fresh)


def test_totals_add_up_and_blank_effort_is_unknown(commits):
    gaps = commits.astype(str)
    gaps.loc[:9, "lines"], gaps.loc[5:14, "date"], gaps.loc[12:20, "author"] = "", "", ""
    gaps.loc[30, "message"], gaps.loc[31, "author"] = "", "renovate[bot]"
    for measure, total in {"texts": 850, "effort": commits["lines"][10:].sum()}.items():
        topics = Topics(quickly(gaps, k=6, measure=measure))
        summary = topics.summary()
        assert summary.get("effort", summary["texts"]).sum() == total
        assert topics.over_time().sum(axis=None) == topics.by_author().sum(axis=None) == total
    assert topics.summary()["unknown effort"].sum() == 10
    assert topics.messages["topic"][[30, 31]].tolist() == ["No topic", "Merges and bots"]


def test_groups_with_one_name_are_one_topic(topics):
    result = topics.result
    names = result.named([1, 4], "Both")
    merged = Topics(replace(result, settings=replace(result.settings, group_names=names)))
    both = merged.messages["topic"] == "Both"
    assert both.equals(topics.messages["group"].isin([2, 5]).astype(bool)) and set(
        merged.messages["group"][both]
    ) == {2}


def test_many_texts_are_sampled_and_the_rest_assigned(commits, monkeypatch):
    monkeypatch.setattr(items, "MAX_TEXTS", 150)
    result = quickly(commits, k=6, distance="lsa")
    assert len(result.items.ids) == 150 and match(result, commits) > 0.85
    assert any("random sample of 150" in note for note in result.notes)


def test_a_prefix_as_a_label_is_no_part_of_the_text():
    frame = pd.DataFrame(
        {
            "text": [
                f"{kind}: {thing} page"
                for kind in ("fix", "docs")
                for thing in ("red", "blue", "pink")
            ]
        }
    )
    assert len(quickly(frame).items.ids) == 6
    labelled = quickly(frame, prefix_label=True)
    assert len(labelled.items.ids) == 3 and labelled.labels == ["prefix"]


def test_texts_with_nothing_in_common_are_explained():
    with pytest.raises(InputError, match="word in common"):
        quickly(pd.DataFrame({"text": ["red box", "blue cup", ""]}))


def test_the_command_gives_a_group_per_row_and_hides_names(commits, topics, tmp_path, capsys):
    named = commits.assign(author=f"Ann {SECRET} " + commits["author"])
    named.to_csv(tmp_path / "log.csv", index=False)
    assert (
        main(
            [
                "cluster",
                str(tmp_path / "log.csv"),
                "--text",
                "message",
                "-k",
                "6",
                "--quick",
                "--json",
            ]
        )
        == 0
    )
    groups = [item["group"] or 0 for item in json.loads(capsys.readouterr().out)["items"]]
    assert groups == topics.messages["group"].fillna(0).tolist()

    named.loc[::3, "message"] += f" for {SECRET}, {SECRET}@example.org"
    result = quickly(named, pseudonyms=True, k=8)
    outputs = result.report() + result.everyone.to_csv() + result.distances.to_csv()
    assert "Effort by topic" in outputs and SECRET.lower() not in outputs.lower()


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_a_git_history_gives_effort_by_group_of_people(commits, tmp_path, pseudonyms):
    def commit(number, row):
        path = "docs/a.md" if row.author < "dev-07" else "src/a.py"
        who, when = f"{row.author} <{row.author}@example.org>", 1_700_000_000 + 40_000 * number
        return who, f"{when} +0000", row.message, put(path, f"{number}\n")

    repository(tmp_path, [commit(n, row) for n, row in enumerate(commits[:200].itertuples())])
    dataset, settings = prepare(tmp_path, None, {"kind": "texts", "k": 4, "pseudonyms": pseudonyms})
    people = dataset.result(as_people(settings))
    table = Topics(dataset.result(settings)).by_group_of_people(people)
    assert table.sum(axis=None) == 2 * 200 - 2 and len(table) >= people.k >= 2
