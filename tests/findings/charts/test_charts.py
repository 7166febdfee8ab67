import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest
from plotly.io.json import to_json_plotly

from core.charts.style import group_colour, text
from core.findings.groups import curves, grids, scatter
from core.findings.groups.dendrogram import dendrogram
from core.methods.clustering.registry import METHODS
from tests.logs import log_of, mix_teams, quickly


def all_charts(result, label):
    selected = result.items.ids[:2]
    return [
        dendrogram(result, label, selected),
        dendrogram(result),
        curves.silhouette_curve(result),
        curves.purity_curve(result, label),
        curves.k_distance_curve(result),
        scatter.member_map(result),
        scatter.member_map(result, label, selected),
        scatter.member_silhouettes(result, selected),
        grids.distance_grid(result),
        grids.label_grid(result, label),
    ]


@pytest.mark.parametrize("method", METHODS)
def test_every_chart_is_valid_plotly_with_numbers(teams, method):
    for chart in all_charts(quickly(teams, method=method), "team"):
        assert go.Figure(chart.figure).data and len(chart.numbers)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("third", ["ab", "cd"])
def test_three_people_can_be_drawn(method, third):
    log = log_of(ann=["ab"], bob=["ab"], cy=[third]).assign(team="x")
    for chart in all_charts(quickly(log, label="team", method=method), "team"):
        assert go.Figure(chart.figure).data and "nan" not in chart.hint


def test_users_text_is_never_markup(teams):
    marked = teams.assign(user="<a href='x'>" + teams["user"], team="<i>" + teams["team"])
    for chart in all_charts(quickly(marked), "team"):
        drawn = json.dumps(json.loads(to_json_plotly(chart.figure)))
        assert "<a " not in drawn and "<i>" not in drawn


def test_only_a_hierarchical_method_has_a_cut(teams):
    def cuts(result):
        return [shape for shape in dendrogram(result).layout["shapes"] if shape["type"] == "line"]

    assert not cuts(quickly(teams))
    result = quickly(teams, method="average", k=4)
    (cut,) = cuts(result)
    assert (result.sweep.hierarchy.height > cut["y0"]).sum() == 3


def test_a_member_has_one_colour_everywhere(teams):
    result = quickly(teams, k=5)
    colours = np.array([group_colour(group) for group in result.groups])
    for trace in scatter.member_silhouettes(result).traces + scatter.member_map(result).traces:
        assert (colours[trace["customdata"]] == trace["marker"]["color"]).all()
    for strip in (shape for shape in dendrogram(result).layout["shapes"] if "fillcolor" in shape):
        leaves = [round(float(x)) for x in re.findall(r"M([^,]+)", strip["path"])]
        assert set(colours[result.sweep.hierarchy.order[leaves]]) == {strip["fillcolor"]}


@pytest.fixture(scope="module")
def crowd():
    return quickly(mix_teams(people=500, sessions=3), k=3)


def test_a_crowded_map_draws_everyone_where_they_can_be_pointed_at(crowd):
    chart = scatter.member_map(crowd, selected=crowd.items.ids[:5])
    assert go.Figure(chart.figure).data
    for trace in chart.traces:
        own = [s for s in chart.layout["shapes"] if s["legendgroup"] == trace["legendgroup"]]
        dots = np.array(re.findall(r"M(.*?),(.*?)H([^M]*)", "".join(s["path"] for s in own)), float)
        assert np.allclose(np.sort(dots[:, [0, 2]].mean(axis=1)), np.sort(trace["x"]), atol=1e-3)
        assert np.allclose(np.sort(dots[:, 1]), np.sort(trace["y"]), atol=1e-3)
    assert sum(s["path"].count("M") for s in chart.layout["shapes"] if s["opacity"] > 0.5) == 5


def test_a_selection_leaves_the_legend_of_the_map_unfaded():
    result = quickly(mix_teams(people=30), k=3)
    traces = scatter.member_map(result, selected=result.items.ids[:5]).traces
    assert {int(i) for t in traces for i in t["customdata"][t["selectedpoints"]]} == {*range(5)}
    assert {trace["marker"]["opacity"] for trace in traces} == {0.85}


def test_captions_count_a_heap_but_not_a_long_chain():
    result = quickly(mix_teams(people=30), k=3)
    points = np.array([*((x, 0) for x in range(26)), (0, 9), (0, 9), (0, 9), (25, 9)], float)
    captions = scatter.member_map(result, umap=points).layout["annotations"]
    assert [caption["text"] for caption in captions] == ["3 people", result.items.ids[-1]]


def test_thinned_silhouettes_keep_the_extremes_and_the_selected(crowd):
    chart = scatter.member_silhouettes(crowd, crowd.items.ids[:10])
    drawn, by_group = set(chart.traces[0]["customdata"]), crowd.members.groupby("group")
    assert len(drawn) < len(chart.numbers) == 500
    assert drawn >= {*range(10), *by_group["silhouette"].idxmin(), *by_group["silhouette"].idxmax()}


def test_a_large_heat_map_shows_block_means(crowd):
    result = crowd
    first_two = result.sweep.hierarchy.order[:4]
    cells = grids.distance_grid(result).traces[0]["z"]
    assert cells.shape == (250, 250)
    expected = result.sweep.space.matrix[np.ix_(first_two[:2], first_two[2:])].mean()
    assert cells[0, 1] == pytest.approx(expected)


def test_long_names_that_differ_at_the_end_stay_distinct():
    first, second = (text(f"{'long/path/' * 9}{name}", 24) for name in ("a.py", "b.py"))
    assert first != second and len(first) == 24


def test_a_short_axis_of_k_has_whole_ticks():
    assert curves.silhouette_curve(quickly(mix_teams(people=4))).layout["xaxis"]["dtick"] == 1
