"""No command writes over what it reads, or leaves half of its files."""

import os
from pathlib import Path

import pytest

from core.cli import main


@pytest.fixture(autouse=True)
def folder(teams, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("logs").mkdir()
    teams.to_csv("logs/jan.csv", index=False)
    teams[["user", "team"]].drop_duplicates().to_csv("staff.csv", index=False)
    Path("r.toml").write_text("recipe_version = 2\nk = 3\n")
    Path("old.csv").write_text("earlier groups")
    Path("link.csv").symlink_to("logs/jan.csv")
    os.link("staff.csv", "twin.csv")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "cluster logs --out logs/jan.csv",
        "cluster logs/jan.csv --distances ./logs/../logs/jan.csv",
        "cluster logs --report link.csv",
        "cluster logs --labels staff.csv --out twin.csv",
        "cluster logs --recipe r.toml --out r.toml",
        "cluster logs --recipe r.toml --save-recipe r.toml",
        "cluster logs --out x --report x",
        "cluster logs --out x --report x/r.html",
        "cluster logs --out old.csv --save-recipe logs/../old.csv",
        "cluster logs --out old.csv --report logs",
        "cluster logs --out old.csv --report staff.csv/r.html",
        "identify logs --unknown old.csv --out old.csv",
        "models logs --out old.csv",
    ],
)
def test_harm_is_refused_before_any_work(command, monkeypatch, capsys):
    monkeypatch.setattr("core.cli.files.prepare", lambda *_: pytest.fail("the work began"))
    before = contents()
    assert main(command.split()) == 2 and capsys.readouterr().err.count("\n") == 1
    assert contents() == before


@pytest.mark.parametrize("step", ["jinja2.Template.render", "pathlib.Path.write_bytes"])
def test_a_failed_run_leaves_the_earlier_output_whole(step, monkeypatch):
    def fail(*_, **__):
        raise KeyboardInterrupt

    before = contents()
    monkeypatch.setattr(step, fail)
    assert main(["cluster", "logs", "--quick", "--out", "old.csv", "--report", "r.html"]) == 130
    assert contents() == before


def test_an_earlier_output_is_replaced_and_stays_private():
    Path("old.csv").chmod(0o600)
    assert main(["cluster", "logs", "--quick", "--out", "old.csv", "--report", os.devnull]) == 0
    assert Path("old.csv").read_text().startswith("id,group")
    assert Path("old.csv").stat().st_mode & 0o777 == 0o600
