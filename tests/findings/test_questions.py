"""A finding is written once, and every interface shows it."""

import json
from importlib import reload

import pandas as pd
import pytest

from core.cli import arguments, main
from core.findings.questions import QUESTIONS, Question
from core.model.finding import Finding, Listing
from tests.logs import quickly
from tests.pages.driver import Dashboard


def head_count(result):
    table = pd.DataFrame({"heads": [len(result.items.ids)]})
    sections = {"Heads": lambda: [Listing(table)]}
    return Finding("So many heads", "Counted.", sections, data=lambda: {"count": table})


@pytest.fixture
def question():
    QUESTIONS.append(Question("heads", "Heads", "tag", "heads", "count heads", head_count))
    reload(arguments)
    yield
    QUESTIONS.pop()
    reload(arguments)


def test_one_entry_gives_a_page_a_command_and_a_part_of_the_report(question, teams_csv, capsys):
    assert "<h1>So many heads</h1>" in quickly(teams_csv).report()
    assert main(["heads", str(teams_csv), "--quick", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["count"] == [{"heads": 36}]

    page = Dashboard().upload("teams.csv", teams_csv.read_bytes())
    page.workspace.wanted_page = "heads"
    assert "So many heads" in page.run().text and page.members["heads"].tolist() == [36]
