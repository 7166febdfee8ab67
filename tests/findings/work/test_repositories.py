import json
import shutil

import pytest

from core import InputError, cluster, inspect, work
from core.cli import main
from core.findings.topics.topics import Topics
from core.read.formats.git import GIT_LOG_COMMAND
from core.read.texts.purposes import purpose_of
from tests.repositories import git, put, repository

ANN, BOB, CY, OLD = (
    f"{n} <{n.split()[0].lower()}@example.org>" for n in ("Ann Lee", "Bob Ray", "Cy", "Old Hand")
)
FIRST_DAY, DAYS = 18_000, 1200


def on(day, who, changes, message="Work"):
    return who, f"{86_400 * (FIRST_DAY + day)} +0000", message, changes


def steady(who, path, first, last, message="Work"):
    return [on(day, who, put(path, f"{day}\n"), message) for day in range(first, last, 20)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    commits = [
        *steady(OLD, "legacy/core.c", 0, 500),
        *steady(ANN, "app/db.py", 1, 700, "Fix the query"),
        on(705, BOB, "R app/db.py src/db/db.py\n", "Move"),
        *steady("annlee <ANN@example.org>", "src/db/db.py", 710, DAYS, "Fixed a query"),
        *steady(BOB, "src/ui/page.js", 2, DAYS, f"Add a page\n\nCo-authored-by: {CY}\n"),
        *steady(CY, "docs/guide.md", 3, DAYS, "Explain"),
        *steady(BOB, "gone/a.py", 4, 300),
        on(310, BOB, "D gone/a.py\n"),
        *steady(BOB, "vendor/lib/a.js", 5, DAYS),
        *steady("dependabot[bot] <bot@example.org>", "src/ui/package.json", 6, DAYS),
        on(800, "Passer By <root@localhost>", put("docs/big.md", "x\n" * 9000), "Reformat all"),
        on(801, "Some One <root@localhost>", put("docs/guide.md", "y")),
    ]
    folder = tmp_path_factory.mktemp("history") / "shop"
    repository(folder, sorted(commits, key=lambda commit: commit[1]))
    return folder


def test_areas_follow_renames_and_leave_out_what_is_not_theirs(folder):
    found = work(folder, quick=True)
    assert found.dependence.set_index("name")["state"].to_dict() == {
        "src/db/": "Rests on one person",
        "docs/": "Rests on one person",
        "legacy/": "Its people have left",
        "src/ui/": "Shared",
    }
    people = found.people.groupby("name")["id"].agg(sorted)
    assert people["src/db/"] == ["Ann Lee"] and people["src/ui/"] == ["Bob Ray", "Cy"]
    assert found.people.set_index("name")["count"]["src/db/"] == 60
    assert found.bus_factor and found.crowd["number"].size == 6


def test_an_area_has_its_name_as_of_the_last_day_kept(folder):
    names = set(work(folder, quick=True, until="2020-01-01").dependence["name"])
    assert {"app/", "gone/"} <= names and "src/db/" not in names


def test_an_area_opens_down_to_its_files(folder):
    assert set(work(folder, quick=True, folder="docs").people["name"]) == {
        "docs/guide.md",
        "docs/big.md",
    }
    with pytest.raises(InputError, match="No file is in"):
        work(folder, quick=True, folder="nowhere")


def test_bots_aliases_and_coauthors_can_each_be_taken_as_written(folder):
    found = inspect(folder)
    assert found.actors == 6 and any("'Ann Lee' ('annlee')" in note for note in found.notes)
    assert inspect(folder, keep_bots=True).actors == 7
    assert (
        inspect(folder, keep_apart="annlee").actors
        == inspect(folder, keep_aliases=True).actors
        == 7
    )
    assert inspect(folder, skip_coauthors=True).events == found.events - 60
    assert inspect(folder, skip_people="annlee").actors == 5


def test_a_recipe_of_version_1_reads_a_history_as_it_did(folder, tmp_path):
    (recipe := tmp_path / "r.toml").write_text('recipe_version = 1\nkind = "people"\n')
    as_written = inspect(folder, keep_bots=True, keep_aliases=True, skip_coauthors=True)
    assert (inspect(folder, recipe=recipe).events, as_written.actors) == (as_written.events, 8)


@pytest.mark.parametrize("command", ["work", "topics"])
def test_pseudonyms_hide_aliases_and_coauthors(folder, command, capsys):
    assert main([command, str(folder), "--pseudonyms", "--json", "--quick"]) == 0
    shown = " ".join(capsys.readouterr())
    assert "person-" in shown and not [
        n for n in ("Ann", "annlee", "Bob", "Old Hand") if n in shown
    ]


def test_a_bulk_change_makes_no_headline_and_is_listed_apart(folder):
    topics = Topics(cluster(folder, kind="texts", k=3, quick=True))
    assert topics.bulk()["text"].tolist() == ["Reformat all"] and topics.purposes.max() < 0.4
    assert topics.by_area.loc["src/db/"].idxmax() == "Fixes"
    assert topics.messages["key"].str.len().eq(40).all()
    fixes = topics.messages.query("text.str.contains('query')")["topic"]
    assert fixes.nunique() == 1 and fixes.iloc[0].startswith("Fixes")


def test_a_clone_with_no_checkout_uses_its_mailmap_and_lost_contents_are_passed_over(tmp_path):
    mailmap = put(".mailmap", "Ann Lee <ann@example.org> <a@old.example.org>\n")
    helped = "Work\n\nCo-authored-by: al <a@old.example.org>\n"
    commits = [on(0, "al <a@old.example.org>", put("a.py", "1")), on(1, BOB, mailmap, helped)]
    repository(tmp_path / "r", commits)
    assert set(work(tmp_path / "r").people["id"]) == {"Ann Lee", "Bob Ray"}
    blob = git(tmp_path / "r", "rev-parse", "HEAD:a.py").decode().strip()
    (tmp_path / "r/.git/objects" / blob[:2] / blob[2:]).unlink()
    assert any("no line counts" in note for note in inspect(tmp_path / "r", kind="texts").notes)


def test_the_saved_log_is_the_same_under_a_config_of_colours(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    git(copy, "config", "color.ui", "always")
    (saved := tmp_path / "history.txt").write_bytes(git(copy, *GIT_LOG_COMMAND.split()[1:-2]))
    assert work(saved, quick=True).people.equals(work(folder, quick=True).people)


@pytest.mark.parametrize(
    "text",
    [
        "--a1b2c3d--2024-05-02--Ann\n3\t1\tx.rb\n\n--b1b2c3d--2024-05-01--Bob\n1\t0\tx.rb\n",
        "[a1b2c3d] Ann 2024-05-02 Fix\n3\t1\tx.rb\n\n[b1b2c3d] Bob 2024-05-01 Go\n1\t0\tx.rb\n",
        "commit a1b2c3d\nMerge: b1b2c3d c1b2c3d\nAuthor: Ann Lee <a@example.org>\n"
        "Date: 2024-05-02 10:00:00 +0100\n\n    Join\n\n"
        "::100644 100644 100644 1111111 2222222 3333333 MM\tlib/x.rb\n\n"
        "commit b1b2c3d\nAuthor: Bob <b@example.org>\nDate: 2024-05-01 10:00:00 +0100\n\n    Go\n\n"
        "1\t0\tlib/x.rb\n",
    ],
)
def test_code_maat_logs_and_combined_merges_are_read(text, tmp_path):
    (path := tmp_path / "log.txt").write_text(text)
    found = inspect(path)
    assert (found.actors, found.events, found.first[:10]) == (2, 2, "2024-05-01")


def test_subversion_follows_a_moved_folder(tmp_path, capsys):
    def entry(number, *paths):
        date = f"<date>2024-01-{number:02}T10:00:00.000000Z</date>"
        changes = f"<paths>{''.join(paths)}</paths>"
        return f'<logentry revision="{number}"><author>ann</author>{date}{changes}</logentry>'

    edits = [
        entry(
            n, *(f'<path action="M" kind="file">/trunk/{f}/a.c</path>' for f in ("old", "b", "c"))
        )
        for n in range(1, 8)
    ]
    move = entry(
        8,
        '<path action="D" kind="dir">/trunk/old</path>',
        '<path action="A" kind="dir" copyfrom-path="/trunk/old">/trunk/new</path>',
    )
    (path := tmp_path / "log.xml").write_text(f"<log>{''.join([*edits, move])}</log>")
    assert main(["work", str(path), "--json"]) == 0
    names = {row["name"] for row in json.loads(capsys.readouterr().out)["work"]}
    assert names == {"trunk/new/", "trunk/b/", "trunk/c/"}


def test_any_column_can_be_the_area(teams):
    found = work(teams.assign(desk="desk " + teams["team"]), area="desk", quick=True)
    assert sorted(found.dependence["name"]) == ["desk t0", "desk t1", "desk t2"]


@pytest.mark.parametrize(
    ("message", "kinds", "purpose"),
    [
        ("feat(api): fix nothing", ["docs"], "Features"),
        ("Rework it all", ["test"], "Tests"),
        ("Fixed the docs", [], "Docs"),
        ("Fix the crash in docs mode", ["code"], "Fixes"),
        ("Add a cache, and later on also fix the tests", [], "Features"),
        ("Address book", [], "Other"),
    ],
)
def test_kinds_of_work(message, kinds, purpose):
    assert purpose_of(message, kinds) == purpose
