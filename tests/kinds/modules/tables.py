"""Small outcome tables with known answers."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from core.kinds.modules.items import Modules
from core.model.outcomes import Outcomes


def outcomes(grid, attributes=None, labels=()):
    """From a row per module and a column per token, with NaN for no outcome."""
    grid = np.asarray(grid, float)
    ids = tuple(f"m{number:03}" for number in range(len(grid)))
    module, token = np.nonzero(~np.isnan(grid))
    table = pd.DataFrame(attributes, index=list(ids))
    return Outcomes(ids, grid.shape[1], module, token, grid[module, token], table, labels)


def modules(grid, known=(), min_shared=10):
    similar = np.array(known, int).reshape(-1, 2)
    return Modules.of(replace(outcomes(grid), similar=similar), min_shared)


def grades(subjects=6, each=5, students=120, talent=1.5, seed=0):
    """Modules of a subject are neighbouring rows, and reward the same talent."""
    rng = np.random.default_rng(seed)
    talents = talent * rng.normal(size=(subjects, students)) + rng.normal(size=students)
    grid = np.clip(rng.normal(6 + np.repeat(talents, each, axis=0)).round(), 0, 10)
    return np.where(rng.random(grid.shape) < 0.8, grid, np.nan)


def chains(subjects=6, each=5):
    """Each module is known to resemble the next of its subject."""
    return [pair for own in np.arange(subjects * each).reshape(-1, each) for pair in pairwise(own)]


def cohorts(grids):
    """One table in which the grids have no token in common."""
    from scipy.linalg import block_diag

    inside = block_diag(*map(np.ones_like, grids))
    return np.where(inside, block_diag(*grids), np.nan)


def long_table(grid):
    found = outcomes(grid)
    courses = np.array(found.modules)[found.module]
    return pd.DataFrame({"course": courses, "student": found.token, "grade": found.value})
