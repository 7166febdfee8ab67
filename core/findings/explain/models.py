"""A process model per group, judged on sessions that it was not mined from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.words import count, listing
from ...kinds.people.items import People
from ...methods.trees.footprint import count_steps, fitness, footprint, precision
from ...methods.trees.models import TreeModel, mine_models
from ...model.settings import Settings

HELD_OUT = 1 / 3
CLEAR_LEAD = 0.05
"""How far a group's own model must be ahead of every other, in the F-score."""
ANYTHING = "Anything goes"


@dataclass(frozen=True, eq=False)
class GroupModels:
    models: tuple[TreeModel, ...]
    mined: Ints
    """Per group, the number of sessions behind its model."""
    held_out: Ints
    fitness: Floats
    """A row per group and a column per model, then one for a model that allows everything."""
    precision: Floats
    notes: tuple[str, ...]

    def tables(self, names: Sequence[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Fitness and precision, for the groups that have held-out sessions."""
        groups = list(names[: len(self.models)])
        index, columns = pd.Index(groups, name="group"), [*groups, ANYTHING]
        return (
            pd.DataFrame(self.fitness, index, columns)[self.held_out > 0],
            pd.DataFrame(self.precision, index, columns)[self.held_out > 0],
        )

    @property
    def f_score(self) -> Floats:
        scores: Floats = (
            2 * self.fitness * self.precision / (self.fitness + self.precision).clip(1e-12)
        )
        return scores

    @property
    def lead(self) -> Floats:
        """Per group, its own model's F-score less the best other's. NaN if it was not tested."""
        scores = np.nan_to_num(self.f_score[:, :-1])
        others = scores - np.diag(scores.diagonal())
        lead: Floats = self.f_score.diagonal() - others.max(axis=1)
        return lead

    def sentence(self, names: Sequence[str]) -> str:
        tested = np.flatnonzero(self.held_out)
        if not len(tested):
            return "No group has a session to spare, so the models cannot be tested."
        fit, precise = self.fitness[tested, tested].mean(), self.precision[tested, tested].mean()
        figures = (
            f"Tested on sessions that it never saw, a group's model allows {fit:.0%} of its steps "
            f"on average, and the group takes {precise:.0%} of the steps that it allows."
        )
        loose = self.f_score[tested, tested] < self.f_score[tested, -1] + CLEAR_LEAD
        if loose.any():
            figures += (
                f" For {_quoted(names, tested[loose])}, a model that allows everything does about "
                "as well or better."
            )
        if len(self.models) == 1:
            return f"With one group, there is nothing to tell apart. {figures}"
        ahead = self.lead[tested] >= CLEAR_LEAD
        if ahead.all():
            answer = "The models tell the groups apart: each matches its own model best."
        elif ahead.any():
            answer = (
                f"The models tell {ahead.sum()} of {len(tested)} groups apart. Another group's "
                f"model does about as well or better for {_quoted(names, tested[~ahead])}."
            )
        else:
            answer = (
                "The models do not tell the groups apart: none matches its own model clearly best. "
                "A model says which steps can happen, and not how often."
            )
        return f"{answer} {figures}"


def _quoted(names: Sequence[str], groups: Ints) -> str:
    return listing([f"“{names[group]}”" for group in groups], 4)


def group_models(people: People, groups: Ints, settings: Settings) -> GroupModels:
    """Mine each group's tree on two thirds of its sessions, and score every tree on the rest."""
    log, rng = people.log, np.random.default_rng([settings.seed, 2])
    group_of_session = np.append(groups, -1)[people.owner]
    mined, held_out = [], []
    for group in range(groups.max() + 1):
        sessions = rng.permutation(np.flatnonzero(group_of_session == group))
        spare = round(len(sessions) * HELD_OUT)
        held_out.append(np.sort(sessions[:spare]))
        mined.append(np.sort(sessions[spare:]))
    models = mine_models(
        log,
        {f"group-{number}": sessions for number, sessions in enumerate(mined, 1)},
        noise=settings.noise,
        max_activities=settings.tree_activities,
    )
    alphabet, lengths = models.alphabet, np.diff(log.bounds)
    steps = [
        count_steps(
            alphabet.codes[log.activity[np.isin(log.session, sessions)]],
            lengths[sessions],
            len(alphabet.names),
        )
        for sessions in held_out
    ]
    anything = np.ones((len(alphabet.names) + 1,) * 2, bool)
    anything[0, 0] = False  # no session is empty
    allowed = [*(footprint(tree, alphabet.names) for tree in models.trees), anything]

    notes = []
    if alphabet.other:
        kept = count(len(alphabet.names) - 1, "activity", "activities")
        notes.append(
            f"Models use the {kept} that most people share. The rest are {alphabet.other}."
        )
    if untested := sum(not len(sessions) for sessions in held_out):
        notes.append(f"Not tested, for having a single session: {count(untested, 'group')}.")
    return GroupModels(
        models.models,
        np.array([len(sessions) for sessions in mined]),
        np.array([len(sessions) for sessions in held_out]),
        np.array([[fitness(model, taken) for model in allowed] for taken in steps]),
        np.array([[precision(model, taken) for model in allowed] for taken in steps]),
        tuple(notes),
    )
