import numpy as np
import pandas as pd

from core.model.formats import for_reading


def test_shares_counts_and_scores_each_have_their_form():
    table = pd.DataFrame(
        {"share": [3 / 7, 0.9995], "events": [1200.0, np.nan], "score": [-0.001, 2.346]}
    )
    assert for_reading(table).to_numpy().tolist() == [
        ["43%", "1,200", "0.00"],
        ["over 99%", "", "2.35"],
    ]
