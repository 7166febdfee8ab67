import pandas as pd
import pytest

from core import InputError, cluster, compare, models
from core.cli import main
from core.model.settings import Settings
from core.pipeline.dataset import Dataset
from core.pipeline.recipes.opening import open_recipe
from core.read.sources.source import Source
from tests.logs import SECRET, log_of, quickly, with_real_names


@pytest.fixture
def named(teams, tmp_path):
    path = tmp_path / f"{SECRET} 0000 export.csv"
    with_real_names(teams).to_csv(path, index=False)
    return path


def test_the_groups_are_the_same_and_a_filter_changes_no_pseudonym(named):
    plain, masked = cluster(named, quick=True), cluster(named, pseudonyms=True, quick=True)
    assert (plain.groups == masked.groups).all() and len(set(masked.items.ids)) == 36
    for name in (plain.items.ids[0], masked.items.ids[0]):
        fewer = cluster(named, pseudonyms=True, skip_people=[name], quick=True)
        assert fewer.items.ids == masked.items.ids[1:]


def test_a_masked_recipe_filters_the_same_person(named, tmp_path):
    masked = cluster(named, pseudonyms=True, skip_people=[f"{SECRET} 0002"], quick=True)
    (tmp_path / "r.toml").write_text(masked.recipe())
    again = cluster(named, recipe=tmp_path / "r.toml", pseudonyms=False, quick=True)
    assert len(again.items.ids) == 35 and f"{SECRET} 0002" not in again.items.ids


def test_the_order_of_people_does_not_follow_their_names():
    result = cluster(log_of(ann=["ab"], bob=["abab"], cy=["abc"]), pseudonyms=True, quick=True)
    assert result.members["events"].tolist() == [4, 3, 2]


def test_other_data_gives_other_pseudonyms(teams):
    first, second = (cluster(log, pseudonyms=True, quick=True) for log in (teams, teams[1:]))
    assert len(set(first.items.ids) & set(second.items.ids)) < 2


def test_names_that_are_words_or_numbers_leave_other_text_alone(teams):
    renamed = teams.replace({"user": {"p0000": "1", "p0001": "Session"}})
    result = cluster(renamed, pseudonyms=True, quick=True)
    assert "step 1" in result.items.log.activities and "A session is" in " ".join(result.notes)
    assert pd.Series(result.items.ids).str.startswith("person-").all()


def hidden(log, **options):
    return quickly(log, pseudonyms=True, **options)


def test_people_with_equal_counts_are_not_in_order_of_name(teams):
    for log in (teams, teams.drop(columns="time").assign(session=teams["time"].dt.day)):
        ids = quickly(log).items.ids
        assert abs(pd.Series(ids).rank().corr(pd.Series(range(len(ids))))) < 0.5


def test_they_depend_on_the_secret(teams, tmp_path, monkeypatch):
    here = hidden(teams)
    assert hidden(teams.sample(frac=1, random_state=0)).items.ids == here.items.ids
    monkeypatch.setenv("LOGKIN_SECRET_FILE", str(tmp_path / "other" / "secret"))
    (tmp_path / "r.toml").write_text(here.recipe())
    for elsewhere in (hidden(teams), hidden(teams, recipe=tmp_path / "r.toml")):
        assert len(set(elsewhere.items.ids) & set(here.items.ids)) < 2
    secret = tmp_path / "other" / "secret"
    assert secret.stat().st_mode & 0o077 == 0 and [*secret.parent.iterdir()] == [secret]
    assert secret.read_bytes().hex() not in elsewhere.report()


def test_another_visitor_gets_other_pseudonyms_even_with_the_recipe(teams):
    first, second = (Dataset(teams, visitor=name) for name in ("aaaa", "bbbb"))
    result = first.result(Settings(pseudonyms=True))
    recipe = Source("r.toml", result.recipe().encode())
    assert first.items(open_recipe(recipe, first)).ids == result.items.ids
    assert len(set(second.items(open_recipe(recipe, second)).ids) & set(result.items.ids)) < 2

    filtered = first.result(Settings(pseudonyms=True, skip_people=["p0001"])).recipe()
    recipe = Source("r.toml", filtered.encode())
    with pytest.raises(InputError, match="nobody here"):
        second.items(open_recipe(recipe, second))
    command_line = Dataset(teams)
    assert len(command_line.items(open_recipe(recipe, command_line)).ids) == 35


def test_a_recipe_still_applies_once_the_log_grows(teams, tmp_path, monkeypatch):
    log, recipe = with_real_names(teams), tmp_path / "r.toml"
    options = {
        "skip_people": [f"{SECRET} 0002", "Never There"],
        "merge_people": [("New Name", f"{SECRET} 0003", f"{SECRET} 0006")],
        "skip_activities": [f"mail to {SECRET.lower()} 0004"],
    }
    before = hidden(log, **options)
    recipe.write_text(before.recipe())
    grown = pd.concat([log, log[:1].assign(user="Someone Else")])
    after = quickly(grown, recipe=recipe)
    assert set(after.items.ids) == set(before.items.ids) and len(after.items.ids) == 34
    assert after.items.log.activities == before.items.log.activities
    assert len(quickly(log[log["user"] != f"{SECRET} 0002"], recipe=recipe).items.ids) == 34

    monkeypatch.setenv("LOGKIN_SECRET_FILE", str(tmp_path / "another"))
    with pytest.raises(InputError, match="nobody here"):
        quickly(grown, recipe=recipe)


def test_a_pseudonym_from_other_data_is_refused(teams):
    with pytest.raises(InputError, match="nobody here"):
        hidden(teams[1:], skip_people=hidden(teams).items.ids[0])


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("İpek Yıldız", ["İpek Yıldız", "İPEK YILDIZ", "ipek yildiz", "Yıldız, İpek", "İpek"]),
        ("Jürgen Weiß", ["JÜRGEN WEISS", "Ju\u0308rgen Weiß", "juergen.weiss", "JürgenWeiß"]),
        ("Jürgen Weiß", ["Juergen", "Jürgens"]),
        ("Οδυσσεύς", ["ΟΔΥΣΣΕΥΣ", "οδυσσεύσ", "Odysseys"]),
        ("ann.lee@example.org", ["Ann Lee", "ann.lee@example.org", "\uff21nn_Lee"]),
        ("王小明", ["给王小明看"]),
        ("Li Wu", ["Wu, Li"]),
        ("Сергей Иванов", ["Сергею Иванову"]),
        ("10188", ["10188", "no10188"]),
        ("Bo", ["Bo", "BO"]),
    ],
)  # fmt: skip
def test_a_name_is_masked_in_any_form(name, written):
    steps = [f"assign to {form}" for form in written]
    log = log_of(**{name: [steps], "other": [steps], "third": [["close"]]})
    activities = hidden(log).items.log.activities
    assert len(activities) == len(steps) + 1
    rest = pd.Series(activities).str.replace(r"(person|hidden)-\w{4}|\(\d\)", "", regex=True)
    assert set(" ".join(rest).split()) <= {"assign", "to", "close", "给看", "no", ","}


def test_only_plain_categories_show(teams):
    people = sorted(set(teams["user"]))
    staff = pd.DataFrame({"id": people, "Department": ["Sales", "Claims"] * 18})
    staff = staff.assign(Remote=["yes", "no"] * 18, Approver=["Zed", "Yan"] * 18, Unit=people[::-1])
    result = hidden(teams, labels=staff.assign(Unit="Of " + staff["Unit"]))
    shown = {label for label in result.labels if "hidden-" not in result.members[label][0]}
    assert shown == {"team", "Department", "Remote"}
    assert result.ami("Approver") == quickly(teams, labels=staff).ami("Approver")
    assert any("'Approver' and 'Unit'" in note for note in result.notes)
    vouched = hidden(teams, labels=staff, safe_columns="approver")
    assert set(vouched.members["Approver"]) == {"Zed", "Yan"}


def test_merged_labels_work_masked(teams):
    log = teams.rename(columns={"team": "approver"})
    merged = {"label": "approver", "merged_labels": [("t0", "t1")], "max_k": 4}
    found = compare(log[log["user"] < "p0012"], pseudonyms=True, **merged)
    assert len(found.per_label(merged=True)) == 2 and "t0" not in " ".join(found.notes)


def test_models_are_not_added_to_a_folder_with_real_names(named, tmp_path, capsys):
    command = ["models", str(named), "--out", str(tmp_path / "trees")]
    assert main(command) == 0
    before = sorted((tmp_path / "trees").iterdir())
    assert main([*command, "--pseudonyms"]) == 2 and "real names" in capsys.readouterr().err
    assert sorted((tmp_path / "trees").iterdir()) == before
    again = ["models", str(named), "--pseudonyms", "--out", str(tmp_path / "new")]
    assert [main(again), main(again)] == [0, 0]


def test_activities_that_name_people_are_not_in_order_of_name():
    names = [f"{letter}name" for letter in "abcdefghijkl"]
    log = log_of(**{name: [[f"to {other}"] for other in names] for name in names})
    activities = hidden(log).items.log.activities
    assert list(activities) == sorted(activities)
    assert "name" not in str(models(log, pseudonyms=True).models[0].tree)


@pytest.mark.parametrize("header", ["Head of Department", "Supervisor (Shift)", "Reports to team"])
def test_a_category_in_a_header_does_not_make_its_people_one(teams, header):
    staff = pd.DataFrame({"id": teams["user"].unique(), header: ["Zed Quill", "Yan Orr"] * 18})
    assert hidden(teams, labels=staff).members[header].str.startswith("hidden-").all()


def test_ordinary_words_in_labels_and_accounts_leave_activities_alone():
    steps = [["Send invoice", "review", "Open"]]
    log = log_of(invoice_team=steps, ann=steps, bob=steps, cy=steps)
    staff = pd.DataFrame({"id": ["ann", "bob", "cy", "x"], "Skill": ["review", "Open"] * 2})
    assert set(hidden(log, labels=staff).items.log.activities) == set(steps[0])


@pytest.mark.parametrize("account", ["Dev Patel", "patel-admin", "Ravi Patel (Support)"])
def test_a_name_beside_a_function_is_still_a_name(account):
    steps = [["ask Patel", "open"]]
    log = log_of(**{account: steps}, ann=steps, bob=steps)
    assert "Patel" not in " ".join(hidden(log).items.log.activities)
