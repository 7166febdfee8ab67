import os
import random
import shutil

import pytest

from core.base.errors import InputError
from core.base.progress import listening
from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.paths import sources_at
from core.read.files.readers import read_table
from core.read.formats.git import GIT_LOG_COMMAND, is_git_log, repository_root, repository_source
from tests.read.support import digest, noted, read, refusal, spelled, table
from tests.repositories import git, put, repository

ANN, BOB = "Ann Example <ann@example.org>", "Böb Example <bob@example.org>"
CODE = "".join(f"line {number}\n" for number in range(20))
IMITATION = f"commit {'a' * 40}\nAuthor: Eve <e@example.org>\nDate: x\n\n9\t9\ta.md\nA\ta.md\n"
ALIAS = "ann <old@example.org>"


HISTORY = [
    (ANN, "+0100", "Start", put("tests/test_a.py", "x\n") + put("a.py", CODE) + put("b.py", "y\n")),
    (BOB, "-0800", "", put('"döcs/é \\"q\\".md"', "z\n") + put("logo.png", "\0\1")),
    (ALIAS, "+0100", IMITATION, "R a.py src/a.py\n" + put("uv.lock", CODE.upper())),
    (BOB, "+51800", "Nothing\rat\fall", ""),
    (ANN, "+0100", "Merge", "merge :2\n"),
    (ANN, "+0100", "Tidy\n\nWhy", "D b.py\n" + put("tests/test_a.py", "w\n")),
    (BOB, "+0530", "Map", put(".mailmap", f"{ANN} {ALIAS}\n")),
]
EVENTS = [
    ["Ann Example", "add code"],
    ["Ann Example", "add test"],
    ["Böb Example", "add docs"],
    ["Böb Example", "add asset"],
    ["Ann Example", "rename code"],
    ["Ann Example", "add build"],
    ["Böb Example", "empty commit"],
    ["Ann Example", "merge"],
    ["Ann Example", "delete code"],
    ["Ann Example", "edit test"],
    ["Böb Example", "add config"],
]


def create(folder, history=HISTORY):
    commits = [
        (who, f"{1_700_000_000 + mark} {zone}", message, changes)
        for mark, (who, zone, message, changes) in enumerate(history, start=1)
    ]
    repository(folder, commits)
    if history:
        git(folder, "checkout", "--force")
    return folder


@pytest.fixture(autouse=True, scope="module")
def no_personal_config():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield


@pytest.fixture(scope="module")
def project(tmp_path_factory, no_personal_config):
    return create(tmp_path_factory.mktemp("git") / "project")


@pytest.fixture(scope="module")
def saved(project):
    return git(project, *GIT_LOG_COMMAND.split()[1:-2]).decode()


def opened(*folders):
    return read_table([repository_source(folder) for folder in folders], Settings())


def events(history):
    return history.cells[["author", "activity"]].to_numpy().tolist()


def test_a_commit_gives_one_event_per_activity(project):
    history = opened(project)
    assert events(history) == EVENTS
    assert set(history.cells.email) == {"ann@example.org", "bob@example.org"}
    assert set(history.cells.repository) == {"project"}


def test_columns_and_times_need_no_option(project):
    log = read_events(opened(project), Settings())
    assert list(log.actors) == ["Ann Example", "Böb Example"]
    assert log.labels.columns.empty and not log.dropped
    assert sorted(set(spelled(log.instant))) == [f"2023-11-14T22:13:2{n}" for n in range(1, 8)]
    assert spelled(log.local)[-3:] == [
        "2023-11-14T14:13:22",
        "2023-11-14T22:13:24",
        "2023-11-15T03:43:27",
    ]
    assert noted(log, "UTC for 1 commit") and not noted(log, "only part")


def test_texts_have_a_row_per_commit(project):
    assert opened(project).texts.cells[["message", "lines", "merge"]].to_numpy().tolist() == [
        ["Start", "22", "no"],
        ["", "1", "no"],
        [f"commit {'a' * 40}", "0", "no"],
        ["Nothing\rat\fall", "0", "no"],
        ["Merge", "", "yes"],
        ["Tidy", "3", "no"],
        ["Map", "1", "no"],
    ]


def test_the_command_has_nothing_that_a_shell_would_change():
    command, _, target = GIT_LOG_COMMAND.partition(" > ")
    assert target == "history.txt" and not set(command) & set("%$\"'`^&|<>(){},;@!\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_saved_log_reads_like_its_repository(project, saved, encoding, line_end):
    log = read(saved.replace("\n", line_end).encode(encoding))
    assert digest(log) == digest(read_events(opened(project), Settings()))


@pytest.mark.parametrize(
    "options",
    [
        "--name-status",
        "--raw --stat --summary --color=always --date=rfc",
        "--name-status --pretty=fuller --date=iso-strict",
        "--name-status --abbrev-commit --date=raw",
        "--name-status --parents --reverse",
    ],
)
def test_other_forms_that_name_the_change(project, saved, options):
    history = table(git(project, "log", *options.split()))
    assert events(history) == EVENTS
    assert history.cells.time.tolist() == table(saved).cells.time.tolist()
    assert set(history.texts.cells.lines) == {""}


def test_line_counts_alone_do_not_claim_to_know_the_change(project):
    history = table(git(project, "log", "--numstat"))
    assert history.cells.activity.tolist()[:5] == [
        "change code",
        "change test",
        "change docs",
        "change asset",
        "rename code",
    ]
    assert noted(history, "each is a 'change'")


@pytest.mark.parametrize(
    "options",
    ["", "--stat", "--name-only", "-p", "--oneline", "--graph --raw", "--raw --date=relative"],
)
def test_forms_that_say_too_little_are_refused_with_the_command(project, options):
    assert GIT_LOG_COMMAND in str(refusal(git(project, "log", *options.split())))


def test_a_table_of_commits_is_not_taken_for_a_git_log():
    assert not is_git_log(b"commit abcdef1,author\nabcdef2,ann\n")


def test_a_cut_off_log_says_so(saved):
    assert "cut off" in str(refusal(saved[: saved.rindex("1\t0\t")]))
    assert "cut off" in str(refusal(saved[: saved.rindex("Date: ")]))
    assert noted(read(saved[: saved.rindex("\ncommit ")]), "only part")


def test_a_log_appended_twice_counts_once(saved):
    history = table(saved * 2)
    assert events(history) == EVENTS and history.dropped == {"repeated commit": 7}


def test_any_mutation_gives_a_log_or_a_clear_error(saved):
    rng = random.Random(0)
    outcomes = set()
    for _ in range(200):
        data = bytearray(saved.encode())
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randrange(len(data)), rng.randrange(len(data))
            patch = rng.choice([b"", b"9", b"\n", b"\t", rng.randbytes(1), data[other:][:80]])
            data[at : at + rng.choice([0, 1, 1, 60])] = patch
        try:
            outcomes.add(len(read(bytes(data)).activity) > 0)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_subfolders_worktrees_and_bare_repositories(tmp_path):
    project = create(tmp_path / "project")
    git(tmp_path, "clone", "--bare", "project", "bare.git")
    git(project, "worktree", "add", "../tree")
    for folder in ("project/src", "project/.git", "bare.git", "tree"):
        assert repository_root(tmp_path / folder)
        assert events(read_table(sources_at(tmp_path / folder), Settings())) == EVENTS
    assert not repository_root(tmp_path) and not repository_root(project / "uv.lock")


def test_a_folder_of_repositories_and_a_folder_of_logs_in_one(tmp_path):
    create(tmp_path / "a")
    logs = create(tmp_path / "b") / "exports"
    logs.mkdir()
    (logs / "may.csv").write_text("user,action,time\n")
    assert [source.name for source in sources_at(tmp_path)] == ["a", "b"]
    assert [source.name for source in sources_at(logs)] == ["may.csv"]


def test_a_commit_in_two_repositories_counts_once(project, tmp_path):
    fork = create(tmp_path / "fork", [*HISTORY[:2], (BOB, "+0000", "Own", put("Makefile", "x"))])
    both = opened(project, fork)
    assert events(both) == [*EVENTS, ["Böb Example", "add build"]]
    assert both.texts.cells.message.tolist()[-2:] == ["Map", "Own"]
    assert len(both.texts.cells) == 8 and noted(both, "once 2 commits")
    assert list(read_events(both, Settings()).actors) == ["Ann Example", "Böb Example"]
    assert events(opened(project, fork, project)) == events(both)


def test_a_shallow_clone_leaves_out_the_commit_that_seems_to_add_everything(project, tmp_path):
    for depth in "12":
        git(tmp_path, "clone", "--depth", depth, project.as_uri(), depth)
    history = opened(tmp_path / "2")
    assert events(history) == EVENTS[-1:] and noted(history, "shallow clone")
    with pytest.raises(InputError, match="--unshallow"):
        opened(tmp_path / "1")


def test_one_name_in_another_encoding_leaves_the_rest_alone(tmp_path):
    old = ("Old \udce9 <o@example.org>", "+0000", "Old", put("c.py", "x"))
    history = opened(create(tmp_path / "project", [*HISTORY, old]))
    assert events(history) == [*EVENTS, ["Old \\xe9", "add code"]]


def test_empty_repository_missing_git_and_foreign_owner(project, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no commits"):
        opened(create(tmp_path / "empty", []))
    if os.name == "posix":
        stand_in = tmp_path / "git"
        real = shutil.which("git")
        stand_in.write_text(f'#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "{real}" "$@"\n')
        stand_in.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        with pytest.raises(InputError, match="another user owns"):
            opened(project)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    with pytest.raises(InputError, match="not installed"):
        opened(project)


def test_progress_is_reported(project):
    shares = []
    with listening(lambda _, share: shares.append(share)):
        repository_source(project)
    assert shares[0] == 0 and shares[-1] > 0.8


def test_personal_config_does_not_change_the_history(project, tmp_path, monkeypatch):
    before = repository_source(project).data
    (tmp_path / "config").write_text(
        "[format]\npretty=oneline\n[color]\nui=always\n[i18n]\nlogOutputEncoding=UTF-16\n"
        "[log]\ndate=relative\nabbrevCommit\nshowRoot=false\nmailmap=false\ndecorate=no\n"
        "[diff]\nrenames=false\nrelative\norderFile=missing\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_DIR", str(tmp_path))
    assert repository_source(project).data == before


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture
def tripwire(tmp_path):
    """A program that leaves the file "ran" beside it."""
    if os.name != "posix":
        pytest.skip("needs a shell script")
    program = tmp_path / "tripwire"
    program.write_text(f'#!/bin/sh\ntouch "{tmp_path}/ran"\n')
    program.chmod(0o755)
    return program


def test_nothing_that_the_repository_configures_runs(tmp_path, tripwire):
    project = create(tmp_path / "project")
    signature = b"\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n"
    signed = git(project, "cat-file", "commit", "HEAD").replace(b"\n\n", signature, 1)
    head = git(project, "hash-object", "-w", "-t", "commit", "--stdin", data=signed)
    git(project, "update-ref", "HEAD", head.decode().strip())
    (project / ".gitattributes").write_text("* diff=x filter=x\n")
    shutil.copy(tripwire, project / ".git/hooks/post-index-change")
    git(project, "config", "log.showSignature", "true")
    programs = "core.fsmonitor core.pager pager.log gpg.program diff.external diff.x.textconv"
    for key in (*programs.split(), "diff.x.command", "filter.x.clean"):
        git(project, "config", key, str(tripwire))
    before = snapshot(tmp_path)
    assert events(opened(project)) == EVENTS
    assert snapshot(tmp_path) == before
    git(project, "log")
    assert (tmp_path / "ran").exists()


def test_a_partial_clone_fetches_nothing(tmp_path, tripwire):
    origin = create(tmp_path / "origin")
    git(origin, "config", "uploadpack.allowFilter", "true")
    for name, lacking in (("blobless", "blob:none"), ("treeless", "tree:0")):
        git(tmp_path, "clone", "--no-checkout", f"--filter={lacking}", origin.as_uri(), name)
        git(tmp_path / name, "config", "remote.origin.uploadpack", str(tripwire))
    before = snapshot(tmp_path)
    history = opened(tmp_path / "blobless")
    assert history.cells.activity.tolist() == [activity for _, activity in EVENTS]
    assert noted(history.texts, "no line counts")
    with pytest.raises(InputError, match="partial clone"):
        opened(tmp_path / "treeless")
    assert snapshot(tmp_path) == before
