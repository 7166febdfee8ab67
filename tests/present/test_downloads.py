import io

import pandas as pd

from core import models
from core.present.downloads import csv_bytes, model_files
from tests.logs import log_of


def test_formulas_are_defused_and_other_text_is_kept():
    risky, plain = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\tx"], ["-", "-7", "007", "a=b"]
    table = pd.DataFrame({"=head": risky + plain, "number": -1.5})
    saved = pd.read_csv(io.BytesIO(csv_bytes(table)), dtype=str)
    assert saved["'=head"].tolist() == ["'" + text for text in risky] + plain
    assert set(saved["number"]) == {"-1.5"}


def test_model_files_have_safe_distinct_names():
    people = ["../up", "Ann", "ann", "CON", "a/b", "a\\b", "-rf"]
    names = list(model_files(models(log_of(**dict.fromkeys(people, ("ab",)))), "ptml"))
    assert len({name.casefold() for name in names}) == len(people)
    assert not any(set(name[:-5]) & set("/\\.") or name[0] == "-" for name in names)
    assert "CON.ptml" not in names
