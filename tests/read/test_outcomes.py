import numpy as np
import pandas as pd
import pytest

from core.base.errors import InputError
from core.model.settings import Settings
from core.pipeline.examples.college import college_source
from core.pipeline.examples.team import team_source
from core.read.files.paths import sources_at
from core.read.files.readers import read_table
from core.read.outcomes.columns import is_outcome_table
from core.read.outcomes.reader import read_outcomes
from core.read.sources.source import Source
from core.read.tables.frames import table_from_frame
from tests.shared import public


def table(text):
    return read_table([Source("marks.csv", text.encode())], Settings())


def read(text, attributes=None, **options):
    return read_outcomes(table(text), Settings(**options), attributes and table(attributes))


def column(*cells):
    return read("course;student;grade\n" + "".join(f"M;s{i};{c}\n" for i, c in enumerate(cells)))


def entries(outcomes):
    names = np.array(outcomes.modules)[outcomes.module]
    return list(zip(names, outcomes.token, outcomes.value, strict=True))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["7,5", "8", "\u22121"], [7.5, 8, -1]),
        (["85%", "7,5 %", "100"], [85, 7.5, 100]),
        (["1.234,5", "1.234", "2"], [1234.5, 1234, 2]),
        (["1,234.5", "1,234", "2"], [1234.5, 1234, 2]),
        (["1 234,5", "0,125"], [1234.5, 0.125]),
        (["A", "a\u2212", "B+", "B-"], [4, 3, 2, 0]),
        (["A", "C", "F"], [4, 2, 0]),
        (["PASSED", "failed", "error", "ok"], [1, 0, 0, 1]),
        (["P", "F", "P"], [1, 0, 1]),
        (["Distinction", "Fail", "Pass"], [2, 0, 1]),
    ],
)
def test_outcomes_keep_their_order(cells, values):
    assert column(*cells).value.tolist() == values


def test_marks_are_undefined_and_counted():
    outcomes = column("A", "B", "B", "C", "S", "S", "AU", "W", "")
    assert outcomes.value.tolist() == [2, 1, 1, 0]
    assert outcomes.dropped == {"no outcome": 1, "a mark that is not on the scale": 4}
    assert "1 of 'AU', 2 of 'S' and 1 of 'W'" in " ".join(outcomes.notes)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1,234", "987"], "decimals or thousands"),
        (["85%", "0.9"], "percentages"),
        (["A", "B", "70", "80", "90"], "not on one scale"),
    ],
)
def test_doubtful_outcomes_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        column(*cells)


def test_repeats_are_averaged_and_counted():
    outcomes = read("course,student,grade\nM,a,2\nM,b,5\nM,a,8\nM,a,2\n")
    assert outcomes.value.tolist() == [4, 5]
    assert outcomes.dropped == {"averaged with a repeat": 2}
    assert "In 1 case," in " ".join(outcomes.notes)


def test_a_row_of_totals_is_no_module():
    outcomes = read("course,student,grade\nsum,Max,\uff12\nsum,b,5\nTotal,2,7\n")
    assert entries(outcomes) == [("sum", 0, 2), ("sum", 1, 5)]
    assert outcomes.dropped == {"totals": 1}


def test_a_matrix_may_have_its_ids_last():
    outcomes = read("X,Y,Z,student\n1,2,3,101\n4,5,,102\n")
    assert (outcomes.modules, outcomes.value.tolist()) == (("X", "Y", "Z"), [1, 4, 2, 5, 3])


def test_notes_name_no_token():
    rows = "".join(f"M,s{i},{i}\n" for i in range(9))
    outcomes = read(f"course,student,grade\n{rows}M,7,Annabel\n,Annabel,3\n")
    assert outcomes.dropped == {"no module": 1, "an unreadable outcome": 1}
    assert "Annabel" not in repr(outcomes)


def test_a_number_that_recurs_across_departments_is_joined_with_them():
    text = "dept,course_no,student,grade\nM,101,a,1\nm,101,a,2\nm,102,b,3\n"
    assert read(text).modules == ("M: 101", "m: 101", "m: 102")


def test_an_exam_is_joined_with_its_course_only_if_its_name_recurs():
    text = "course,exam,student,grade\nM,mid,a,1\nM,end,a,2\nN,{},a,3\n"
    assert read(text.format("end")).modules == ("M: end", "M: mid", "N: end")
    assert read(text.format("oral")).modules == ("end", "mid", "oral")


def test_a_gradebook_with_an_exam_and_a_grade_is_a_matrix():
    text = "student,Essay,Lab,Talk,Exam,Grade\na,1,2,3,4,3\nb,2,3,4,5,4\n"
    assert {"Essay", "Exam"} <= set(read(text).modules)


def test_a_students_programme_is_no_part_of_the_module():
    text = "programme,course,student,grade\nX,M,a,1\nY,M,b,2\nX,N,a,3\n"
    assert read(text).modules == ("M", "N")


def test_terms_part_a_course_that_everyone_takes_twice():
    text = "course,term,student,grade\nM,1,a,1\nM,2,a,2\nM,1,b,3\nM,2,b,4\n"
    assert read(text).modules == ("M: 1", "M: 2")


def test_attributes_come_from_constant_columns_and_a_second_file():
    text = "course,student,grade,field,seat\n1,a,1,x,1\n1,b,2,,2\n2,a,3,y,1\n3,a,3,y,1\n"
    outcomes = read(text, "year,id\n2020,2.0\n2021,1\n2021,9\n")
    assert outcomes.attributes.fillna("").to_dict("list") == {
        "year": ["2021", "2020", ""],
        "field": ["x", "y", "y"],
    }
    assert "no row for 1 module" in " ".join(outcomes.notes)


def test_a_matrix_leaves_out_totals_and_can_be_turned():
    text = ",X,Y,Z,Total\na,1,2,,3\nb,,3,4,7\nc,5,W,6,11\nd,1,1,1,3\nAverage,2,2,4,6\n"
    outcomes = read(text)
    assert (outcomes.modules, outcomes.tokens, len(outcomes.value)) == (("X", "Y", "Z"), 4, 9)
    assert "a row per participant" in outcomes.notes[0]
    assert read(text, rows="modules").modules == ("a", "b", "c", "d")


@pytest.mark.parametrize("seed", range(12))
def test_every_layout_and_spelling_reads_the_same(seed):
    rng = np.random.default_rng(seed)
    height, width = rng.integers(4, 25, 2)
    truth = rng.integers(0, 21, (height, width)) / 2
    truth[1:, 1:][rng.random((height - 1, width - 1)) < rng.uniform(0, 0.8)] = np.nan
    modules = pd.Index([f"M{i:02}" for i in range(height)], name="course")
    matrix = pd.DataFrame(truth, modules, pd.Index([f"s{i:02}" for i in range(width)]))
    matrix = matrix.rename_axis(columns="student").sample(frac=1, random_state=seed)
    long = matrix.stack().rename("grade").sample(frac=1, random_state=seed)
    rows, columns = np.nonzero(~np.isnan(truth))
    expected = list(zip(modules[rows], columns, truth[rows, columns], strict=True))
    style = [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "na_rep": "NA"}][seed % 3]
    for layout in (matrix, matrix.T, long):
        assert entries(read(layout.to_csv(**style))) == expected


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("student,course,grade,date", "s{a},c{b},{n},2024-01-0{d}", True),
        ("student,task,score,date", "s{a},t{b},{n},2024-01-0{d}", True),
        ("build,test,status,time", "{a},t{b},{word},2024-01-0{d}", True),
        ("user,action,course,score,time", "s{a},view{n},c{b},{n},2024-01-0{d}", False),
        ("user,task,result,time", "s{a},t{b},{word},2024-01-0{d}", False),
        ("user,module,grade,time", "s{a},m{b},{a},2024-01-0{d}", False),
        ("user,module,status,time", "s{a},m{b},20{d},2024-01-0{d}", False),
        ("key,action,x,y,z", "e{i},view{n},{a},{b},{d}", False),
        ("id,user,action,session", "{i},{a},{b},{d}", False),
    ],
)
def test_event_logs_and_outcome_tables_are_told_apart(header, row, expected):
    rows = [
        row.format(i=i, a=i // 6, b=i % 6, n=i % 7, d=i % 4 + 1, word=("pass", "fail")[i % 5 > 2])
        for i in range(60)
    ]
    assert is_outcome_table(table("\n".join([header, *rows]))) == expected


def test_the_examples_are_told_apart():
    assert is_outcome_table(read_table([college_source()], Settings()))
    assert not is_outcome_table(read_table([team_source()], Settings()))


def test_a_data_frame_is_read():
    frame = pd.DataFrame({"test": ["t", "t"], "build": [1, 2], "passed": [True, False]})
    assert read_outcomes(table_from_frame(frame), Settings()).value.tolist() == [1, 0]


def test_oulad_needs_no_option():
    scores = read_table(sources_at(public("modules/oulad-scores.csv.gz")), Settings())
    outcomes = read_outcomes(scores, Settings())
    assert (len(outcomes.modules), len(outcomes.value)) == (188, 173_912 - 173)


def test_college_grades_asks_what_names_a_module():
    grades = read_table(sources_at(public("modules/college-grades.csv")), Settings())
    with pytest.raises(InputError) as error:
        read_outcomes(grades, Settings())
    assert error.value.setting == "module"
    outcomes = read_outcomes(grades, Settings(module=("dept", "level")))
    assert {"M: 100", "m: 100"} <= set(outcomes.modules)
    assert outcomes.dropped["a mark that is not on the scale"] == 452


@pytest.mark.parametrize("corner", ["student", ""])
@pytest.mark.parametrize("grades", ["56789", "ABCDF"])
@pytest.mark.parametrize("student", ["s{}", "2023000{}"])
@pytest.mark.parametrize(
    "modules",
    [
        ("2024-01-08", "2024-01-15", "2024-01-22"),
        ("20240001", "20240002", "20240003"),
        ("Algebra", "Biology", "Quiz 8.1.2024"),
    ],
)
def test_a_matrix_may_have_dates_or_long_numbers_for_headers(corner, grades, student, modules):
    rows = [[student.format(n), *(grades[n * step % 5] for step in (1, 2, 3))] for n in range(9)]
    outcomes = read("\n".join(map(",".join, [["Marks"], [corner, *modules], *rows])))
    assert (outcomes.modules, outcomes.tokens, len(outcomes.value)) == (modules, 9, 27)


def test_a_dated_title_as_wide_as_the_table_is_no_header():
    text = "Period,2024-01-01,2024-03-31\ncourse,student,grade\nM,s1,5\nM,s2,6\nN,s1,7\n"
    assert list(table(text).cells) == ["course", "student", "grade"]
