import re

import pytest

from core import cluster
from tests.logs import log_of


def body(result):
    """The report without Plotly's own code."""
    return re.sub(r"<script.*?</script>", "", result.report(), flags=re.DOTALL)


def test_it_has_the_verdict_cards_figures_notes_and_settings(teams):
    result = cluster(teams, max_k=6)
    page = body(result)
    assert "<h1>Three clear groups</h1>" in page and page.count("most typical: ") == 3
    assert page.count("data-figure=") == 10 and "A session is" in page and "max_k = 6" in page
    assert all(person in page for person in result.items.ids)


def test_users_text_stays_text(teams):
    marked = teams.assign(
        **{name: "</script><u>" + teams[name] for name in ("user", "activity", "team")}
    )
    report = cluster(
        marked.rename(columns={"team": "<u>team"}), label="<u>team", quick=True
    ).report()
    assert "<u>" not in report.split("<script")[0] and "&lt;u&gt;" in report


@pytest.mark.parametrize("method", ["spectral", "dbscan"])
def test_identical_people_get_a_report(method):
    assert "all people are alike" in body(cluster(log_of(a=["x"], b=["x"], c=["x"]), method=method))
