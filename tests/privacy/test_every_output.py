"""Plants names in every column and side file, and searches every output of every command."""

import html
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from anyascii import anyascii

from core.cli import main
from core.cli.arguments import COMMANDS
from core.findings.questions import QUESTIONS
from core.pipeline.examples.college import college_source
from core.pipeline.examples.commits import simulate_commits
from tests.logs import mix_teams

SYLLABLES = ["İl", "Zø", "Qui", "Wá", "Xe", "Yû", "Vry", "Ṡo", "Ku", "Ğa"]
FORMS = [str, str.upper, str.lower, anyascii, lambda name: name.replace(" ", "_")]
FILES = ["--out", "out/g.csv", "--report", "out/r.html"]
CLUSTER = ["cluster", *FILES, "--distances", "out/d.csv", "--save-recipe", "out/r.toml", "--quick"]


class Planter:
    def __init__(self, seed):
        self.rng, self.planted = np.random.default_rng(seed), []

    def names(self, number):
        words = ("".join(self.rng.choice(SYLLABLES, 5)).capitalize() for _ in range(2 * number))
        names = [f"{first} {last}" for first, last in zip(words, words, strict=False)]
        self.planted += [word for name in names for word in name.split()]
        return names

    def column(self, keys, number):
        """One of `number` new names for each distinct key."""
        return np.array(self.names(number))[pd.factorize(keys)[0] % number]

    def mention(self, name):
        return self.rng.choice(FORMS)(name)

    def found_in(self, text):
        plain = anyascii(html.unescape(text.encode().decode("raw_unicode_escape", "ignore")) + text)
        words = set(re.findall("[a-z]+", plain.lower()))
        return [word for word in self.planted if anyascii(word).lower() in words]


def people(plant):
    log = mix_teams(people=9, activities=6, sessions=16)
    log["user"] = plant.column(log["user"], 9)
    users = list(log["user"].unique())
    for header in ("manager", "Approver", "anything"):
        log[header] = plant.column(log["user"], 3)
    log["session"] = log["user"] + log["time"].dt.day.astype(str)
    log["case"] = plant.column(log["time"].dt.day, 5)
    log["Affected user"] = plant.column(log["time"], 4)
    staff = pd.DataFrame({"id": [*users, *plant.names(1)], "Department": ["a", "b"] * 5})
    for header in ("Employee Name", "First name", "login", "Role", "Spalte"):
        staff[header] = plant.names(10)
    mentioned = [users[0], log["Affected user"][0], staff["Spalte"][9], log["anything"][0]]
    for step, name in enumerate(mentioned):
        log.loc[log["activity"] == f"step {step}", "activity"] = f"ask {plant.mention(name)}"
    log.loc[3, "time"] = None
    log[:300].to_csv(f"{users[1]}.csv", index=False)
    log[300:].to_csv(f"of {plant.mention(users[2])}.csv", index=False)
    staff.to_csv(f"from {staff['login'][0]}.csv", index=False)
    log[:40].assign(session=plant.column(log["session"][:40], 4)).to_csv("x.csv", index=False)
    data = [
        *(path.name for path in Path().glob("*.csv") if path.name[:2] not in ("fr", "x.")),
        *("--labels", f"from {staff['login'][0]}.csv", "--label", "anything", "--label", "manager"),
        *("--skip-people", users[3], "--skip-people", *plant.names(1)),
        *("--merge-people", *plant.names(1), users[4], "--min-events", "1"),
    ]
    merge = ["--against", "manager", "--merge", *log["manager"].unique()[:2]]
    return data, [
        ["inspect"],
        [*CLUSTER, "--preset", "study"],
        ["explain"],
        ["changes", "--quick"],
        ["work", "--without", users[5], "--network", "out/n.graphml", *CLUSTER[1:]],
        ["compare", "-k", "3", *merge],
        ["models", "--out", "out/trees"],
        ["identify", *FILES, "--unknown", "x.csv"],
    ]


def modules(plant):
    grades = pd.read_csv(college_source().open())
    grades = grades[grades["field"].isin(["Science", "Computing"])]
    grades["student"] = plant.column(grades["student"], 600)
    grades["teacher"] = plant.column(grades["subject"], 8)
    grades["course"] += " with " + grades["teacher"].map({t: t.upper() for t in grades["teacher"]})
    courses = grades["course"].unique()
    grades.to_csv("grades.csv", index=False)
    about = {
        "course": courses,
        "examiner": plant.column(courses, 3),
        "wer": plant.column(courses, 4),
    }
    pd.DataFrame(about).to_csv("about.csv", index=False)
    pairs = {"a": [*courses[:-1:3], *plant.names(1)], "b": [*courses[1::3], courses[0]]}
    pd.DataFrame(pairs).to_csv("pairs.csv", index=False)
    data = ["grades.csv", "--labels", "about.csv", "--similar", "pairs.csv"]
    return data, [["inspect"], CLUSTER, ["compare", "--against", "wer"], ["similarity"]]


def texts(plant):
    commits = simulate_commits()[:150]
    commits["author"] = plant.column(commits["author"], 12)
    commits["Reviewer"] = plant.column(commits["lines"], 3)
    commits["other"] = plant.column(commits["component"], 3)
    asides = [
        f" for {plant.mention(commits['author'][0])}",
        f" with {commits['Reviewer'][0].split()[0]}",
        f", thanks to {plant.names(1)[0]}",
        f" cc @{anyascii(plant.names(1)[0].split()[0])}",
        "",
    ]
    commits["message"] += [asides[code % 5] for code in pd.factorize(commits["component"])[0]]
    commits.to_csv("commits.csv", index=False)
    data = ["commits.csv", "--text", "message", "--label", "other"]
    return [*data, "--skip-people", commits["author"][1]], [
        ["inspect"],
        CLUSTER,
        ["compare"],
        ["topics"],
    ]


@pytest.mark.parametrize(("kind", "seed"), [(people, 0), (people, 1), (modules, 2), (texts, 3)])
def test_no_output_holds_a_name(kind, seed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    plant = Planter(seed)
    data, commands = kind(plant)
    others = {q.command for q in QUESTIONS if q.kind not in (None, kind.__name__)}
    assert kind is not people or {command for command, *_ in commands} == set(COMMANDS) - others

    def output(command, *options):
        status = main([*command, "--seed=0", *data, *options])
        files = [path for path in Path("out").rglob("*") if path.is_file()]
        # The report ends with Plotly's own script.
        written = [f"{path.name} {path.read_text().partition('<script')[0]}" for path in files]
        for path in files:
            path.unlink()
        return status, " ".join([*capsys.readouterr(), *written])

    assert plant.found_in(output(commands[1])[1]), "the search must be able to find a name"
    for command in commands:
        for form in ([], ["--json"]):
            status, text = output(command, "--pseudonyms", *form)
            assert (status, plant.found_in(text)) == (0, []), command


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("user,action,time\nann,a,{0}\nann,b,{0}\n", []),
        ("user,action,time\n{0},a,2024-01-01\n", ["--only-people", "{1}"]),
        ('"user,action,time,{0}"\n"a,b,c,d"\n', []),
        ("course,{0},{1},a,b\nx,1,2,3,4\ny,2,3,4,5\nz,4,3,2,1\n", ["--kind", "people"]),
        ("", []),
    ],
)
def test_no_error_holds_a_name(content, options, tmp_path, capsys):
    plant = Planter(0)
    names = plant.names(2)
    (path := tmp_path / f"{names[1]}.csv").write_text(content.format(*names))
    command = ["cluster", str(path), *(option.format(*names) for option in options)]
    assert main(command) == 2 and plant.found_in(capsys.readouterr().err)
    assert main([*command, "--pseudonyms"]) == 2 and not plant.found_in(capsys.readouterr().err)
