"""Runs the manual's commands and programs, on simulated files of the names that they use."""

import re
import shlex
import sys
from dataclasses import fields

import pytest

import core
from core.cli import main
from core.cli.arguments import COMMANDS
from core.methods.clustering.registry import METHODS
from core.pipeline.examples.college import college_source
from core.pipeline.examples.commits import simulate_commits
from tests.logs import mix_teams
from tests.registries import ALL_DISTANCES
from tests.repositories import put, repository
from tests.shared import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
        if re.search(r"^(logkin|from logkin)", block, re.MULTILINE)
    ]


def commit(n, first_day):
    who, when = f"dev-{n % 4} <dev-{n % 4}@example.org>", f"{86_400 * (first_day + n)} +0000"
    return (
        who,
        when,
        f"{('Fix', 'Add')[n % 2]} the {('cache', 'parser', 'menu')[n % 3]}",
        put(f"{n}.{('py', 'md')[n % 2]}", ""),
    )


@pytest.fixture
def files(tmp_path, monkeypatch):
    for day, name in enumerate(["work", "server", "client"], start=19_000):
        repository(tmp_path / name, [commit(n, day) for n in range(40)])
    monkeypatch.chdir(folder := tmp_path / "work")
    log = mix_teams(people=12, sessions=6, activities=6)
    log.assign(role=log["team"]).to_csv("log.csv", index=False)
    log[:24].drop(columns="user").to_csv("unknown.csv", index=False)
    simulate_commits()[:120].to_csv("commits.csv", index=False)
    (folder / "grades.csv").write_bytes(college_source().data)
    (folder / "pairs.csv").write_text("a,b\nAlgebra 1,Algebra 2\nAlgebra 2,Algebra 3\n")


@pytest.mark.parametrize("block", blocks("sh"))
def test_commands(files, block):
    commands = [shlex.split(line, comments=True) for line in block.replace("\\\n", "").splitlines()]
    runnable = [words[1:] for words in commands if words[:1] == ["logkin"] and words[1] in COMMANDS]
    assert runnable and [main(arguments) for arguments in runnable] == [0] * len(runnable)


@pytest.mark.parametrize("block", blocks("python"))
def test_programs(files, block, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "logkin", core)
    monkeypatch.setitem(sys.modules, "logkin.core", core)
    exec(block, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_reference_names_everything(capsys):
    text = (ROOT / "docs/reference.md").read_text("utf-8")
    named = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", text))))
    settings = {field.name for field in fields(core.Settings)}
    assert not {*settings, *COMMANDS, *METHODS, *ALL_DISTANCES, *core.__all__} - named
    for command in ([], *([name] for name in COMMANDS)):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
        flags = re.findall(r"^  --([\w-]+)", capsys.readouterr().out, re.MULTILINE)
        assert flags and not [f for f in flags if not {f"--{f}", f.replace("-", "_")} & named]
