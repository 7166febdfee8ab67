import io
from collections import defaultdict
from statistics import median

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from core import InputError, cluster, work
from core.findings.work.network import graphml
from tests.shared import public

START = pd.Timestamp("2024-01-01")


def messy(seed):
    """With ties, blank people and cases, and ends that are partly known, in no order."""
    rng, size = np.random.default_rng(seed), 400
    start = START + pd.to_timedelta(rng.integers(40, size=size) * 7, "h")
    end = pd.Series(start + pd.to_timedelta(rng.integers(90, size=size), "min"))
    return pd.DataFrame(
        {
            "case": rng.choice(["", *map(str, range(25))], size),
            "user": rng.choice(["", *"abcdef"], size),
            "activity": rng.choice([*"xyz"], size),
            "start time": start,
            "end time": end.where(rng.random(size) < 0.7),
        }
    )


def by_hand(log):
    waits, back = defaultdict(list), defaultdict(int)
    for case, events in log.sort_values("start time", kind="stable").groupby("case"):
        rows, last = events.to_numpy().tolist(), None
        for (_, giver, _, start, end), (_, taker, _, then, _) in zip(rows, rows[1:], strict=False):  # noqa: RUF007
            if not (case and giver and taker):
                last = None
            elif giver != taker:
                waits[giver, taker].append(
                    (then - (start if pd.isna(end) else end)).total_seconds()
                )
                back[last] += last == (taker, giver)
                last = giver, taker
    return {pair: [len(own), median(own), back[pair]] for pair, own in waits.items()}


def found(log, **options):
    table = work(log, quick=True, **options).handovers
    return {(giver, taker): figures for giver, taker, *figures in table.to_numpy().tolist()}


@pytest.mark.parametrize("seed", range(8))
def test_counts_waits_and_returns_equal_a_plain_loop(seed):
    assert found(messy(seed), min_events=55) == by_hand(messy(seed))


def test_someone_who_is_left_out_still_stands_between_two_others():
    log = messy(0)
    assert found(log, skip_people="a") == by_hand(log.replace({"user": {"a": ""}}))


def test_the_network_opens_elsewhere_and_names_stay_text():
    answer = work(messy(0).replace({"user": {"a": "<a & \x01>"}}), quick=True)
    graph = nx.read_graphml(io.BytesIO(graphml(answer.handovers, answer.group_of)))
    assert graph.size("weight") == answer.handovers["count"].sum()
    assert "<a & \\x01>" in graph and all("group" in graph.nodes[node] for node in graph)


def flow(pools, seed=0, cases=600):
    """Each case goes to one of the `pools`, where every step is taken by anyone who does it."""
    rng, rows = np.random.default_rng(seed), []
    for case in range(cases):
        for step, people in enumerate(pools[case % len(pools)]):
            odds = 1 / np.arange(1, len(people) + 1) ** 0.7
            time = START + pd.Timedelta(hours=3 * case + step)
            rows.append((case, rng.choice(people, p=odds / odds.sum()), f"step {step}", time))
    return pd.DataFrame(rows, columns=["case", "user", "activity", "time"])


def staff(name, number):
    return [f"{name}{n}" for n in range(number)]


def test_teams_are_found_across_roles():
    pools = [[staff(f"{team}-{role}", 3) for role in "abba"] for team in "xyz"]
    result = cluster(flow(pools), distance="together", max_k=8)
    assert result.sentence.startswith("Three clear teams") and result.names[0] == "Team 1"
    assert result.members.groupby("group")["id"].agg(lambda ids: ids.str[0].nunique()).max() == 1


@pytest.mark.parametrize("steps", ["aaaa", "abc", "aabbc"])
@pytest.mark.parametrize("seed", range(2))
def test_one_queue_gives_no_teams_with_or_without_roles(steps, seed):
    log = flow([[staff(role, 9) for role in steps]], seed)
    assert cluster(log, distance="together", max_k=6).verdict == "none"


def test_teams_take_cases(teams):
    with pytest.raises(InputError, match="column of cases"):
        cluster(teams, distance="together")


def test_the_permits_teams_are_the_municipalities():
    result = cluster(public("roles/permits.csv.gz"), distance="together", label="municipality")
    assert result.verdict == "clear" and result.ami("municipality") >= 0.9
