"""Lesson 03: the verdict on each learning rate, and a replay that nothing covers."""

import numpy as np
import pytest
from lesson_files import LESSONS, code_of
from matplotlib.figure import Figure
from quick_run import quick_kernel
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from helpers import verdict
from helpers.classroom.exercise import find
from helpers.classroom.exercises.data import petal_widths
from helpers.classroom.exercises.lesson_03 import CENTRED, best_cut


def predictions(x, y, rate, steps):
    """One row for each step of the walk."""
    w, b, rows = 0.0, 0.0, []
    for _ in range(steps):
        error = expit(w * x + b) - y
        w, b = w - rate * np.mean(error * x), b - rate * np.mean(error)
        rows.append(w * x + b >= 0)
    return np.array(rows)


def said_of(rate, steps, seed=0):
    return verdict("3.4", lambda x, y: predictions(x, y, rate, steps)[-1], seed)


@pytest.mark.parametrize("rate", [0.003, 0.03, 0.3, 3, 10, 20, 30, 50, 60, 100, 1000, 1e6])
@pytest.mark.parametrize("steps", [100, 101, 500, 1000])
def test_a_walk_is_right_if_it_gets_94_irises_and_not_by_luck(rate, steps):
    x, y = petal_widths()
    fits = np.sum(predictions(x, y, rate, steps)[-1] == y) == 94
    said = said_of(rate, steps)
    assert (said.status == "right") == (fits and rate <= 50)
    assert (said.mistake == "rate_too_large") == (rate >= 60)
    assert ("\n  result:   [" in said.message) == (said.status == "wrong")


@pytest.mark.parametrize("seed", range(10))
def test_the_shortest_walk_that_gets_94_irises_is_right_on_any_seed(seed):
    assert said_of(1, 83, seed).status == "right"
    assert "92 of the 100 irises" in said_of(1, 82, seed).message


def test_the_lessons_too_small_run_is_told_its_score():
    message = said_of(0.03, 1000).message
    assert "84 of the 100 irises right, where the bottom of the valley gets 94." in message


@pytest.mark.parametrize(("x", "y"), find("3.4").all_cases(seed=0))
def test_the_best_cut_is_what_the_bottom_of_the_valley_gets(x, y):
    bottom = LogisticRegression(C=np.inf).fit(x[:, None], y)
    assert np.sum(bottom.predict(x[:, None]) == y) == np.sum(best_cut(x, y) == y)
    assert bottom.coef_ > 0  # as in the lesson, the wide flowers have label 1


@pytest.mark.parametrize("rate", [1, 10, 20, 35, 50, 60, 70, 100, 150, 200, 500, 1e3, 1e4, 1e6])
def test_the_centred_widths_sort_the_rates_at_every_step_count(rate):
    x, y = CENTRED
    is_at_rest = np.all(predictions(x, y, rate, 2000) == (x > 0), axis=1)
    assert set(is_at_rest[30:]) == {rate <= 50}


def test_the_legend_of_the_replay_is_outside_the_plot():
    with quick_kernel() as (run, names):
        for source, solution in code_of(LESSONS[3]):
            if solution is None and "draw_stage" not in names:
                run(source)
        left, right = (figure := Figure((8.4, 3.4), layout="constrained")).subplots(1, 2)
        names["draw_stage"](left, right)
        figure.draw_without_rendering()
        assert not left.get_legend().get_window_extent().overlaps(left.bbox)
