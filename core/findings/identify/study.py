"""The identification study's own method and its three questions, on the user's data."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.progress import tracked
from ...kinds.people.items import People
from ...kinds.people.kind import PEOPLE
from ...model.settings import Settings
from ...pipeline.dataset import Dataset
from ...read.formats.kave import GRANULARITIES

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DRAWS = 10
CLASSIFIERS = ("Linear SVM", "k-NN")
WEIGHTINGS = ("counts", "tf-idf")
EVENT_STEPS = (500, 200, 100, 50, 20, 10, 5, 1)
STUDY_MINIMUMS = 500, 10
MOST_PEOPLE = 60


def tuned(classifier: str, weighting: str, folds: int) -> Any:
    """An estimator that tunes itself by cross-validation on what it is trained on."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.model_selection import GridSearchCV
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import Pipeline
    from sklearn.svm import SVC

    model, grid = {
        "Linear SVM": (SVC(kernel="linear", max_iter=100_000), {"model__C": [0.001, 0.1, 10]}),
        "k-NN": (
            KNeighborsClassifier(weights="distance"),
            {"model__n_neighbors": [1, 3], "model__metric": ["euclidean", "manhattan"]},
        ),
    }[classifier]
    weights = TfidfTransformer() if weighting == "tf-idf" else "passthrough"
    return GridSearchCV(Pipeline([("weights", weights), ("model", model)]), grid, cv=folds)


def predictions(estimator: Any, training: "csr_array", owners: Ints, test: "csr_array") -> Ints:
    from scipy.sparse import csr_matrix

    # Built anew, since scikit-learn's SVM takes only 32-bit indices.
    training, test = (csr_matrix((m.data, m.indices, m.indptr), m.shape) for m in (training, test))
    with warnings.catch_warnings(action="ignore"):
        guesses: Ints = estimator.fit(training, owners).predict(test)
    return guesses


def granularities(dataset: Dataset, settings: Settings) -> dict[str, People]:
    """The same sessions, counted at each granularity that the file has, the finest last."""
    if not set(GRANULARITIES) <= set(dataset.table(settings).cells.columns):
        return {"activities": PEOPLE.items(dataset, settings)}
    # Anything that depends on the activities would make the sessions differ.
    whole = replace(
        settings,
        only_activities=(),
        skip_activities=(),
        merge_activities=(),
        collapse_repeats=False,
    )
    logs = {name: PEOPLE.load(dataset, replace(whole, activity=(name,))) for name in GRANULARITIES}
    return {name: People.of(log, settings.min_events) for name, log in logs.items()}


@dataclass(frozen=True, eq=False)
class Study:
    """Each table has the mean `accuracy` over the draws, its 95% interval, and `chance`."""

    classifiers: pd.DataFrame
    by_events: pd.DataFrame
    by_sessions: pd.DataFrame
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Trial:
    question: str
    people: tuple[int, ...]
    events: int
    sessions: int
    granularity: str
    classifier: str = CLASSIFIERS[0]
    weighting: str = WEIGHTINGS[0]


def run_study(dataset: Dataset, settings: Settings, draws: int = DRAWS) -> Study:
    views = granularities(dataset, settings)
    trials = list(_plan(views))
    rows = [
        {
            **vars(trial),
            "people": len(trial.people),
            "accuracy": _accuracy(views[trial.granularity], trial, [settings.seed, draw]),
        }
        for trial, draw in tracked(
            list(product(trials, range(draws))), "Running the study's method"
        )
    ]
    runs = pd.DataFrame(rows)
    table = _with_intervals(runs.groupby(list(runs.columns[:-1]), sort=False)["accuracy"], draws)
    first = trials[0]
    notes = [
        f"As in the study, sessions are drawn at random, so the model may see the future. Each "
        f"figure is the mean of {draws} draws, where the study has one."
    ]
    if (first.events, first.sessions) != STUDY_MINIMUMS:
        notes.append(
            "Too few people reach the study's 10 sessions of 500 events, so its thresholds are "
            f"scaled down, starting from {first.sessions} sessions of {first.events}."
        )
    if len(first.people) == MOST_PEOPLE:
        notes.append(f"To stay quick, the study uses the {MOST_PEOPLE} most active people.")
    classifiers, events, sessions = (
        table[table["question"] == question].drop(columns="question").reset_index(drop=True)
        for question in ("classifiers", "events", "sessions")
    )
    return Study(classifiers, events, sessions, tuple(notes))


def _plan(views: dict[str, People]) -> Iterator[_Trial]:
    """Along each curve the people are those who qualify at its most demanding end."""
    finest = list(views)[-1]
    people = views[finest]
    lengths = np.diff(people.log.bounds)

    def demanding(
        options: list[tuple[int, int]], wanted: float
    ) -> tuple[tuple[int, ...], int, int]:
        """The first minimums of events and sessions that enough people reach, or else the last."""
        for events, sessions in options:
            who = [
                p
                for p, own in enumerate(people.sessions)
                if (lengths[own] >= events).sum() >= sessions
            ]
            if len(who) >= max(2, min(wanted, len(people.ids) / 3)):
                break
        return tuple(who[:MOST_PEOPLE]), events, sessions

    options = sorted(product(EVENT_STEPS, (10, 5)), key=lambda pair: (-pair[0] * pair[1], -pair[1]))
    who, events, sessions = demanding(options, 10)
    if len(who) < 2:
        raise InputError("The study's method needs two or more people with five sessions each.")
    for granularity, weighting, classifier in product(views, WEIGHTINGS, CLASSIFIERS):
        yield _Trial("classifiers", who, events, sessions, granularity, classifier, weighting)

    tops = [4 * events, 3 * events, 2 * events, events]
    fixed, top, _ = demanding([(top, sessions) for top in tops], 5)
    for low in sorted({max(1, top * step // 4) for step in range(5)}):
        yield _Trial("events", fixed, low, sessions, finest)

    lower = [low for low in EVENT_STEPS if events / 10 <= low <= events]
    fixed, events, top = demanding([*product(lower, (25, 20, 15, 10)), (events, 8), (events, 5)], 5)
    for number in range(5, top + 1, 5) if top > 10 else sorted({3, 5, min(top, 8), top}):
        yield _Trial("sessions", fixed, events, number, finest)


def _accuracy(people: People, trial: _Trial, seed: list[int]) -> float:
    """Draw each person's sessions, train on 80% and test on the rest."""
    rng, lengths = np.random.default_rng(seed), np.diff(people.log.bounds)
    rich = (people.sessions[p][lengths[people.sessions[p]] >= trial.events] for p in trial.people)
    drawn = np.array([rng.choice(own, trial.sessions, replace=False) for own in rich])
    test, training = np.split(drawn, [max(1, round(trial.sessions / 5))], axis=1)
    counts = people.habits.activities.matrix
    estimator = tuned(trial.classifier, trial.weighting, folds=min(3, training.shape[1]))
    if len(trial.people) * (training.shape[1] // 2) < 3:
        estimator.param_grid |= {"model__n_neighbors": [1]} if trial.classifier == "k-NN" else {}
    guesses = predictions(
        estimator, counts[training.ravel()], people.owner[training.ravel()], counts[test.ravel()]
    )
    return float(np.mean(guesses == people.owner[test.ravel()]))


def _with_intervals(accuracies: Any, draws: int) -> pd.DataFrame:
    from scipy.stats import t

    mean, margin = accuracies.mean(), accuracies.sem() * t.ppf(0.975, draws - 1)
    columns = {"accuracy": mean, "low": (mean - margin).clip(0), "high": (mean + margin).clip(0, 1)}
    table = pd.DataFrame(columns).reset_index()
    return table.assign(chance=1 / table["people"])
