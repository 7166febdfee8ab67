import numpy as np
import pytest

from core.findings.work.matrix import block_chart


@pytest.mark.parametrize(("columns", "upright"), [(4, True), (9, False)])
def test_headings_stand_upright_only_if_they_fit_the_printed_page(columns, upright):
    names = [f"Checks the application {n}" for n in range(columns)]
    chart = block_chart(np.eye(columns), names, names, np.arange(columns), "", "activities")
    assert (chart.layout["xaxis"].get("tickangle") == 0) == upright
