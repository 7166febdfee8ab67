import json

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist

from core import api
from core.base.errors import InputError
from core.cli import main
from core.findings.explain.cards import cards
from core.findings.explain.neighbours import neighbours
from core.kinds.modules import parts
from core.kinds.modules.items import Modules
from core.methods.clustering.sparse import sparse_groups
from core.methods.evidence.stability import adjusted_rand
from core.present.downloads import csv_bytes, pairs_csv
from tests.kinds.modules.tables import chains, cohorts, grades, long_table, modules, outcomes

COLUMNS = {"module": "course", "token": "student", "outcome": "grade", "max_k": 6}


def known_table(pairs):
    return pd.DataFrame(pairs, columns=["a", "b"]).map("m{:03}".format)


@pytest.mark.parametrize("distance", ["l1", "correlation", "learned"])
def test_subjects_are_clear_groups(distance):
    table, known = long_table(grades(3, 6)), known_table(chains(3, 6))
    result = api.cluster(table, similar=known, distance=distance, **COLUMNS)
    assert result.verdict == "clear"
    assert adjusted_rand(result.groups, np.arange(18) // 6) == 1


@pytest.mark.parametrize("distance", ["l1", "correlation"])
@pytest.mark.parametrize("method", ["average", "spectral"])
def test_cohorts_alone_are_no_groups(distance, method):
    grid = cohorts([grades(1, 5 + seed, talent=seed, seed=seed) for seed in range(3)])
    result = api.cluster(long_table(grid), distance=distance, method=method, **COLUMNS)
    assert set(result.evidence.levels.values()) == {"none"}


def test_incomparable_pairs_are_never_close_or_listed():
    grid = cohorts([grades(1, 3), grades(1, 3), grades(1, 1)])
    result = api.cluster(long_table(grid), distance="l1", quick=True, **COLUMNS)
    assert len(result.distances) == 6
    assert result.sweep.space.matrix[:3, 3:].min() > result.distances["distance"].max()
    assert result.everyone["group"].isna().tolist() == [False] * 6 + [True]
    assert any("9 of 15 pairs" in note for note in result.notes)
    notes = " ".join(modules(grid, [(0, 1), (0, 4)]).notes)
    assert "1 of 2 known pairs (m000 with m004)" in notes and "1 module (m006)" in notes


def test_the_learned_distance_asks_for_known_pairs():
    with pytest.raises(InputError, match="needs known-similar pairs"):
        api.cluster(long_table(grades()), distance="learned", **COLUMNS)


def test_cards_compare_and_the_report():
    grid = grades(2, 6, talent=0.5) + np.repeat([[2], [-2]], 6, axis=0)
    result = api.cluster(long_table(grid), distance="l1", k=2, quick=True, **COLUMNS)
    names = [cards(result)[group].title for group in result.groups[[0, -1]]]
    assert "easy" in names[0] and "hard" in names[1]
    assert "m011" in result.report()
    ranking = api.compare(long_table(grid), **COLUMNS).ranking
    assert set(ranking["distance"]) == {"l1", "correlation"}


def test_known_labels_are_not_traits():
    table = outcomes(grades(2, 2), {"dept": [*"aabb"], "term": [*"xyxy"]}, labels=("dept",))
    traits = Modules.of(table, 10).traits.traits
    words = " ".join(trait.label for trait in traits)
    assert "term: x" in words and "dept" not in words


@pytest.mark.parametrize("k", [2, 7])
def test_sparse_linkage_is_average_linkage_where_no_pair_is_missing(k):
    distances = pdist(np.random.default_rng(0).normal(size=(40, 3)))
    groups = sparse_groups(40, *np.triu_indices(40, 1), distances, k)
    assert adjusted_rand(groups, cut_tree(linkage(distances, "average"), k).ravel()) == 1


def test_a_large_table_is_drawn_by_part_and_grouped_whole(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(parts, "MAX_DRAWN", 12)
    grid = cohorts([grades(2, 5), grades(3, 4, seed=1), grades(1, 1)])
    largest = modules(grid).in_part(None)
    assert largest.parts == ("Connected part 1", "Connected part 2")
    assert (len(largest.ids), len(largest.in_part(largest.parts[1]).ids)) == (12, 10)
    with pytest.raises(InputError, match="no part"):
        largest.in_part("Physics")

    file, pairs = tmp_path / "grades.csv", tmp_path / "pairs.csv"
    long_table(grid).to_csv(file, index=False)
    command = ["cluster", str(file), "--distance", "correlation", "--json", "--quick"]
    assert main([*command, "--distances", str(pairs)]) == 0
    *groups, alone = (item["group"] for item in json.loads(capsys.readouterr().out)["items"])
    assert alone is None and len(pd.read_csv(pairs)) == 45 + 66
    assert adjusted_rand(np.array(groups), np.repeat(range(5), [5, 5, 4, 4, 4])) == 1


def test_the_file_of_pairs_is_written_like_any_other():
    ids = ["=1+1", 'a "b", c', "two\nlines", "-3", "é"]
    pairs = pd.DataFrame({"a": ids, "b": ids[::-1], "distance": [0, 1 / 3, 0.001, 2, 5.5]})
    assert pairs_csv(pairs) == csv_bytes(pairs)


def test_filled_in_distances_make_no_neighbours_and_no_agreement():
    table = long_table(cohorts([grades(1, 3), grades(2, 5, seed=1)]))
    result = api.cluster(table, quick=True, **COLUMNS)
    assert set(neighbours(result, 0)["id"]) == {"m001", "m002"}
    l1 = api.cluster(table, quick=True, distance="l1", **COLUMNS).distances["distance"]
    agreement = api.compare(table, **COLUMNS).agreement
    expected = l1.corr(result.distances["distance"], method="spearman")
    assert agreement.loc["l1", "correlation"] == pytest.approx(expected)


def test_a_picked_pair_that_is_not_comparable_leaves_the_groups():
    table = long_table(cohorts([grades(1, 3), grades(2, 5, seed=1)]))
    result = api.cluster(table, quick=True, similar_pairs=[("m000", "m005")], **COLUMNS)
    assert result.distance.key == "correlation" and any("Not used" in n for n in result.notes)


def test_a_distance_learned_from_the_label_cannot_win_on_it():
    table = long_table(grades())
    table["subject"] = "s" + (table["course"].str[1:].astype(int) // 5).astype(str)
    found = api.compare(table, similar_by="Subject", label="subject", **COLUMNS)
    unfair = found.ranking["learned from the label"]
    assert unfair.equals(found.ranking["distance"] == "learned") and unfair.is_monotonic_increasing
    assert "Learned" not in found.sentence
