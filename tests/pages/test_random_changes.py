"""After any change, the screen, the report and the command line agree, and Undo takes it back."""

import html
import json
import re
from pathlib import Path
from random import Random

import pandas as pd
import pytest

from core.cli import main
from tests.logs import mix_teams

STEPS = 12
WORDS = ["refund card", "search index", "login token"]


def log(people):
    events = mix_teams(people=people, activities=8, sessions=6)
    topic = events["team"].str[1].astype(int).map(WORDS.__getitem__)
    return events.assign(message="fix " + topic + " " + events["activity"].str.replace(" ", ""))


def choose(page, where, kind, label, rng):
    box = page.open(where).widget(kind, label)
    box.select_index(rng.randrange(len(box.options)))
    page.run()


def distance(page, rng):
    box = page.open("groups").widget("selectbox", "Distance")
    page.set("selectbox", box.label, rng.choice(page.workspace.loaded.kind.distances[:2]).key)


def method(page, rng):
    page.open("groups").set("selectbox", "Method", rng.choice(["ward", "kmedoids", "hdbscan"]))


def k(page, rng):
    for slider in page.open("groups").app.main.slider:
        slider.set_value(rng.randint(2, min(5, slider.max)))
    page.run()


def name(page, rng):
    boxes = [box for box in page.open("explain").app.text_input if "Name of group" in box.label]
    for box in rng.sample(boxes, min(1, len(boxes))):
        page.set("text_input", box.label, rng.choice(["Night shift", "Q&A", ""]))


def leave_out(page, rng):
    box = page.open("data").widget("multiselect", "Leave out people")
    page.set("multiselect", box.label, rng.sample(box.options, rng.randrange(3)))


def pseudonyms(page, _):
    page.set("toggle", "Pseudonyms", not page.workspace.pseudonyms)


def kind(page, _):
    other = "texts" if page.workspace.loaded.kind.key == "people" else "people"
    page.open("data").set("button_group", "What to group", other)


def merge_labels(page, rng):
    page.workspace.change(merged_labels=[rng.sample(["t0", "t1", "t2"], 2)])
    page.run()


def upload(page, rng):
    file = Path(f"log-{rng.choice([9, 12, 15])}.csv")
    log(int(file.stem[4:])).to_csv(file, index=False)
    page.open("data").upload(file.name, file.read_bytes())


def screen(page):
    page.open("groups").settle()
    assert not page.errors
    headline = re.search("<h1.*?>(.*?)</h1>", page.text)[1]
    return headline, page.members[["id", "group", "name"]].to_csv(index=False)


@pytest.mark.parametrize("seed", range(4))
def test_every_view_agrees_and_undo_restores(empty, seed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page, rng = empty, Random(seed)
    upload(page, rng)
    changes = [distance, method, k, name, name, leave_out, pseudonyms, kind, merge_labels, upload]
    for change in rng.choices(changes, k=STEPS):
        before, shown_before = page.workspace.loaded, screen(page)
        change(page, rng)
        headline, _ = screen(page)
        members, analysis = page.members, page.workspace.loaded

        report = page.download("Report").decode().partition("<script")[0]
        assert f"<h1>{headline}</h1>" in report
        assert all(name in html.unescape(report) for name in members["name"].dropna().unique())

        Path("r.toml").write_bytes(page.download("Recipe"))
        assert main(["cluster", analysis.dataset.data[0].name, "--recipe", "r.toml", "--json"]) == 0
        printed = json.loads(capsys.readouterr().out)
        assert printed["sentence"].startswith(html.unescape(headline)), change
        items = pd.DataFrame(printed["items"])
        if analysis.kind.key == "people":
            columns = ["id", "name", "team"]
            assert sorted(items[columns].values.tolist()) == sorted(
                members[columns].values.tolist()
            )
        else:
            assert set(members["name"]) == set(items["topic"])

        if analysis != before and rng.random() < 0.4:
            assert screen(page.click("Undo")) == shown_before, change
            assert page.workspace.loaded is before
