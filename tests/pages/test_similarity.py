import json

import pytest

from core.cli import main
from core.model.recipe import read_recipe
from core.pipeline.examples.college import ODD_COURSE, college_source
from core.present.report import write_report

COLLEGE = college_source().data


def settled(dashboard):
    """One job can be waiting for another."""
    return dashboard.settle().settle()


@pytest.fixture
def college(empty):
    return settled(empty.click("Try a simulated college").open("similarity"))


@pytest.fixture
def unpaired(empty):
    return settled(empty.upload("grades.csv", COLLEGE).open("similarity"))


def test_the_example_is_judged_and_its_odd_course_comes_first(college):
    assert "recognises similar modules well" in college.text
    assert f"“{ODD_COURSE}” is the least like" in college.text
    assert college.widget("selectbox", "Unusual module").value == ODD_COURSE
    assert any(ODD_COURSE in chart["title"] for chart in college.charts.values())
    assert f"<h1>“{ODD_COURSE}” is the least like" in write_report(
        college.workspace.loaded.result()
    )
    assert "what-it-goes-by" in settled(college.tab("similarity", "How good it is")).charts


def test_one_click_makes_a_likely_pair_known(unpaired):
    assert "no known pairs" in unpaired.text
    assert "shared-outcomes" in settled(unpaired.tab("similarity", "Nearest modules")).charts
    settled(unpaired.tab("similarity", "Likely pairs"))
    next(button for button in unpaired.app.button if button.label == "Mark as similar").click()
    settled(unpaired.run())
    settings = unpaired.workspace.loaded.settings
    assert (len(settings.similar_pairs), settings.distance) == (1, "learned")
    assert "too early to trust" in unpaired.text


def test_a_rule_is_taken_up_and_a_bad_file_is_not(unpaired):
    unpaired.tab("similarity", "Known pairs")
    settled(unpaired.upload("pairs.csv", b"a,b\nx,y\n"))
    assert unpaired.workspace.loaded.dataset.similar is None
    assert unpaired.workspace.draft is None
    settled(unpaired.set("multiselect", "Modules are similar if they have the same", ["subject"]))
    assert "60 are known" in unpaired.text


def test_the_data_page_asks_for_the_module(empty):
    empty.upload("grades.csv", b"offering,student,grade,x,y,z" + COLLEGE[COLLEGE.index(b"\n") :])
    assert "Which columns name the module" in empty.errors
    empty.set("multiselect", "Module", ["offering"])
    assert empty.widget("metric", "Modules").value == "60"


def test_pseudonyms_hide_the_students_of_a_matrix_and_who_teaches(empty):
    header = "course,teacher," + ",".join(f"Pupil{n}" for n in range(12))
    rows = [
        f"C{c},Teacher{c % 2}," + ",".join(str((n * (c + 1)) % 7) for n in range(12))
        for c in range(6)
    ]
    empty.upload("grades.csv", "\n".join([header, *rows]).encode())
    assert b"Pupil1" in empty.sent
    assert b"Teacher1" in empty.open("groups").settle().sent
    empty.set("toggle", "Pseudonyms", True)
    for page in ("data", "groups", "similarity"):
        sent = settled(empty.open(page)).sent
        assert b"Pupil" not in sent and b"Teacher1" not in sent


def test_the_command_line_reports_on_similarity_and_names_no_student(tmp_path, capsys):
    grades, report, recipe = (tmp_path / name for name in ("grades.csv", "r.html", "r.toml"))
    grades.write_bytes(COLLEGE)
    files = ["--report", str(report), "--save-recipe", str(recipe)]
    main(["cluster", str(grades), "--similar-by", "subject", "--quick", "--json", *files])
    printed, page = capsys.readouterr().out, report.read_text(encoding="utf-8")
    assert json.loads(printed)["distance"] == "learned"
    assert f"{ODD_COURSE}” is the least like" in page
    assert "S0001" not in printed + page
    assert read_recipe(recipe.name, recipe.read_bytes())[0].module == ("course",)


def test_explain_speaks_of_modules(college):
    college.open("explain")
    assert "</b>”: 11 of 12 members, against none of the others." in college.text
    mix = college.tab("explain", "Side by side").charts["mix"]
    assert "modules" in mix["hint"] and "activity" not in mix["hint"] + college.text


def test_the_data_page_leads_on_to_similarity(unpaired):
    assert "no known pairs" in unpaired.open("data").click("See what is alike").text
