import json
import os
import re
import subprocess
import sys

import pandas as pd
import pytest

from core import cluster
from core.cli import main
from core.cli.arguments import COMMANDS
from core.methods.clustering.registry import METHODS
from core.model.choices import DISTANCE_NAMES, METHOD_NAMES
from core.pipeline.examples.college import college_source
from core.pipeline.examples.commits import simulate_commits
from tests.logs import log_of
from tests.registries import ALL_DISTANCES, DISTANCES
from tests.shared import ROOT


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


def test_inspect(run, teams_csv):
    read = json.loads(run("inspect", teams_csv, "--json", "--skip-people", "p0000")[1])
    assert (read["rows_read"], read["events"], read["actors"]) == (8640, 8400, 35)
    assert read["sessions"] == 700 and sum(read["dropped"].values()) == 240
    assert read["first"].startswith("2024-01-01T09") and read["last"].startswith("2024-01-20")


def test_cluster_agrees_with_python(run, teams, teams_csv, tmp_path):
    groups, pairs = tmp_path / "groups.csv", tmp_path / "pairs.csv"
    options = ["-k", 4, "--method", "ward", "--quick", "--out", groups, "--distances", pairs]
    status, out, err = run("cluster", teams_csv, "--json", *options)
    found, expected = json.loads(out), cluster(teams, k=4, method="ward")
    assert (status, found["k"], found["verdict"]) == (0, 4, "unchecked")
    assert [item["group"] for item in found["items"]] == expected.members["group"].tolist()
    assert pd.read_csv(groups)["group"].tolist() == expected.members["group"].tolist()
    pd.testing.assert_frame_equal(pd.read_csv(pairs), expected.distances)
    assert all(note in err for note in found["notes"]) and found["notes"]


def test_an_item_in_no_group_is_null(run, teams_csv):
    out = run("cluster", teams_csv, "--json", "--method", "dbscan", "--eps", 0.01)[1]
    assert {item["group"] for item in json.loads(out)["items"]} == {None}


@pytest.mark.parametrize("form", ["ptml", "pnml"])
def test_models_writes_a_file_per_person(run, teams_csv, tmp_path, form):
    out = run("models", teams_csv, "--json", "--out", tmp_path / "m", "--format", form)[1]
    assert len(json.loads(out)["models"]) == len(list(tmp_path.glob(f"m/*.{form}"))) == 36


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--actor", "nobody"], "--actor"), (["-k", 99], "-k"), (["--out", "."], "Cannot write")],
)
def test_bad_input_exits_with_one_message(run, teams_csv, arguments, message):
    status, out, err = run("cluster", teams_csv, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


def test_a_misspelt_command_is_not_taken_for_a_file(run):
    status, _, err = run("clutser")
    assert status == 2 and "cluster" in err


def test_control_characters_do_not_reach_the_terminal(run, tmp_path):
    log_of(**{"a\x1b[2J": ["ab"], "b": ["abc"] * 20}).to_csv(tmp_path / "log.csv", index=False)
    out = run("models", tmp_path / "log.csv", "--min-events", 1)[1]
    assert "\x1b" not in out and "a\\x1b[2J" in out


def test_a_narrow_output_encoding_shows_escapes_and_does_not_crash(tmp_path):
    log_of(**{"Zoë 王": ["abc"] * 20}).to_csv(tmp_path / "log.csv", index=False)
    command = [sys.executable, "-m", "core.cli", "models", tmp_path / "log.csv"]
    out = subprocess.check_output(
        command, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "Zoë \\u738b" in out.decode("cp1252")


def test_models_loads_no_heavy_library(teams_csv):
    script = f"from core.cli import main; import sys; main(['models', {str(teams_csv)!r}]); "
    script += "print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"pm4py", "scipy", "sklearn", "streamlit", "umap", "plotly"} & set(loaded)


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help_lists_the_registries_without_loading_numpy(command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "core.cli", *command, "--help"],
        cwd=ROOT,
        env={**os.environ, "COLUMNS": "999"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert not {"numpy", "pandas", "pyarrow"} & set(done.stderr.split())
    if command in ([], ["cluster"]):
        assert {*METHODS, *ALL_DISTANCES} <= set(re.findall(r"[\w-]+", done.stdout))


@pytest.mark.parametrize("command", ["models", "identify"])
def test_commands_for_people_refuse_other_kinds(run, capsys, teams_csv, tmp_path, command):
    (tmp_path / "grades.csv").write_text("course,student,grade\nM,s1,5\nM,s2,6\nN,s1,7\n")
    status, out, err = run(command, tmp_path / "grades.csv", "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    with pytest.raises(SystemExit, match="2"):
        run(command, teams_csv, "--kind", "texts")
    assert "takes people" in capsys.readouterr().err


def test_known_pairs_are_not_ignored_beside_an_event_log(run, teams_csv):
    status, _, err = run("cluster", teams_csv, "--similar", teams_csv)
    assert status == 2 and "for modules" in err


@pytest.mark.parametrize(
    ("file", "option"),
    [
        ("log", "--min-shared=3"),
        ("log", "--prefix-label"),
        ("log", "--sheet=Log"),
        ("parquet", "--delimiter=;"),
        ("parquet", "--encoding=cp1252"),
        ("grades", "--since=2024-01-01"),
        ("grades", "--skip-people=s1"),
        ("grades", "--part=1"),
        ("texts", "--only-activities=fix"),
        ("texts", "--min-events=3"),
        ("texts", "--until=2024-01-01"),
        ("texts", "--skip-people=ann"),
        ("texts", "--time-format=day-first"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(run, teams, tmp_path, file, option):
    teams.to_csv(tmp_path / "log", index=False)
    teams.to_parquet(tmp_path / "parquet")
    (tmp_path / "grades").write_bytes(college_source().data)
    simulate_commits()[["message"]][:60].to_csv(tmp_path / "texts", index=False)
    assert run("cluster", tmp_path / file, "--quick")[0] == 0
    status, _, err = run("cluster", tmp_path / file, "--quick", option)
    assert status == 2 and f"(option {option.partition('=')[0]})" in err


@pytest.mark.parametrize("option", ["--since=2024-01-01", "--labels=README.md"])
def test_the_dashboard_refuses_an_option_with_no_file(run, option):
    status, _, err = run(option)
    assert status == 2 and option.partition("=")[0] in err


def test_the_help_lists_exactly_what_the_registries_hold():
    assert {kind: names.split(", ") for kind, names in DISTANCE_NAMES.items()} == DISTANCES
    assert METHOD_NAMES.split(", ") == [*METHODS]
