"""Each shortcut of the solvers is taken, and each guard holds. Work is counted, never timed."""

from math import inf
from unittest.mock import patch

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from test_logistic_optimum import assert_optimal, fit_unless_it_warns, fitted_probabilities, problem

from helpers import LogisticRegression
from helpers.estimators.solvers import newton
from helpers.estimators.solvers.objective import Objective, hessian
from helpers.estimators.solvers.scaling import scale_table

pytestmark = pytest.mark.filterwarnings("error")


def work(X, y, **options):
    """The model, its number of passes over all rows, and the share of the rows in each Hessian."""
    with (
        patch.object(Objective, "at", autospec=True, side_effect=Objective.at) as at,
        patch.object(newton, "hessian", wraps=hessian) as made,
    ):
        model = LogisticRegression(**options).fit(X, y)
    passes = sum(len(call.args[0].y) == len(y) for call in at.call_args_list)
    calls = [(*call.args, 1) for call in made.call_args_list if len(call.args[0].y) == len(y)]
    return model, passes, [1 / call[2] for call in calls]


def test_a_long_table_takes_few_passes_and_no_full_hessian():
    X, y = problem(40_000, 20, 2)
    model, passes, hessians = work(X, y)
    assert passes <= 6 and len(hessians) < passes and sum(hessians) < 1
    assert_optimal(model, X, y)


def test_a_long_table_starts_from_a_sample_without_a_penalty_too():
    X, y = problem(40_000, 20, 2)
    model, passes, _ = work(X, y, C=inf)
    assert passes <= 4
    assert_optimal(model, X, y, inf)


def test_the_penalty_that_a_sample_borrows_suits_any_units():
    X, y = problem(20_000, 3, 2)
    moved = fitted_probabilities(X * [1e-250, 1, 1e250], y, C=inf)
    assert_allclose(moved, fitted_probabilities(X, y, C=inf), atol=1e-6)


def test_the_last_step_is_foreseen():
    X, y = problem(300, 4, 2)
    model, passes, _ = work(X, y)
    assert passes == model.n_iter_ <= 5


@pytest.mark.parametrize("C", [1, inf])
def test_a_column_that_the_sample_misses(C):
    X, y = problem(20_000, 3, 2)
    X[:, 0] = 1000 * (np.arange(20_000) % 32 == 1)
    model = LogisticRegression(C=C, iterations=30).fit(X, y)
    assert_optimal(model, X, y, C)


def test_a_class_that_the_sample_misses():
    X, y = problem(20_000, 3, 2)
    y[1::32] = 2
    assert_optimal(LogisticRegression().fit(X, y), X, y)


def test_a_sample_that_misleads_is_not_the_start():
    X, y = problem(20_000, 3, 2)
    y[::16] = X[::16, 0] > 0
    assert LogisticRegression(iterations=1, tol=10).fit(X, y).loss_history_[0] < np.log(2)


def test_a_wide_table_needs_no_hessian():
    X, y = problem(2000, 200, 2)
    model, _, hessians = work(X, y)
    assert not hessians
    assert_optimal(model, X, y)


def test_l_bfgs_finds_the_loss_to_ten_digits():
    X, y = problem(400, 160, 2)
    loss = LogisticRegression(C=0.1).fit(X, y).loss_history_[-1]
    assert_allclose(loss, LogisticRegression(C=0.1, tol=1e-8).fit(X, y).loss_history_[-1], 1e-10)


def test_l_bfgs_does_not_overlook_a_narrow_valley():
    X, y = problem(2000, 200, 2)
    expected = fitted_probabilities(X, y, C=inf)
    X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]
    assert_allclose(fitted_probabilities(X, y, C=inf), expected, atol=1e-4)


def test_l_bfgs_copes_with_columns_that_the_penalty_rules():
    X, y = problem(2000, 200, 2)
    X[:, :100] *= np.logspace(-6, -2, 100)
    assert not work(X, y)[2]


def test_a_wide_table_of_absurd_units_keeps_its_best_fit():
    X, y = problem(40, 200, 2)
    X *= np.logspace(-100, 200, 200)
    with pytest.warns(ConvergenceWarning):
        assert LogisticRegression().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("columns", [2, 200])
@pytest.mark.parametrize("tol", [None, 0.1])
def test_a_start_that_is_the_optimum(columns, tol):
    model = LogisticRegression(tol=tol).fit(np.zeros((400, columns)), [0, 1] * 200)
    assert_allclose(model.loss_history_, [np.log(2)])


def test_a_faint_gain_is_not_lost_behind_gains_that_shrink_fast():
    X, y = problem(300, 4, 2, seed=3)
    expected = fitted_probabilities(X, y, C=inf)
    X[:, 1] = X[:, 0] + 3e-9 * X[:, 1]
    if model := fit_unless_it_warns(X, y, may_warn=True, C=inf):
        assert_allclose(model.predict_proba(X), expected, atol=1e-4)


def test_the_penalty_on_a_tiny_column_does_not_overflow():
    X, y = problem(300, 4, 2)
    assert_allclose(
        fitted_probabilities(X * [1, 1, 1, 1e-200], y), fitted_probabilities(X[:, :3], y), atol=1e-7
    )


def test_a_tol_that_the_last_iteration_meets():
    X, y = problem(300, 4, 2)
    needed = LogisticRegression(tol=1e-6).fit(X, y).n_iter_
    assert LogisticRegression(tol=1e-6, iterations=needed).fit(X, y).n_iter_ == needed


def test_a_tol_below_the_rounding_of_the_loss():
    for seed in range(20):
        assert LogisticRegression(tol=1e-14).fit(*problem(300, 4, 2, seed)).n_iter_ < 12


def test_a_fit_that_parts_the_classes_ends_on_a_checked_step():
    X, y = np.array([[-1.0], [1.0]]), np.array([0, 1])
    model = LogisticRegression(C=inf).fit(X, y)
    assert_allclose(model.loss_history_[-1], model.predict_proba(X)[0, 1], rtol=1e-6)


def test_a_tiny_penalty_still_has_an_optimum():
    X, y = np.array([[-1.0], [1.0]]), np.array([0, 1])
    assert_optimal(LogisticRegression(C=1e14).fit(X, y), X, y, C=1e14)


def test_l1_lets_weights_in_and_out_many_at_a_time():
    X, y = load_digits(return_X_y=True)
    with patch.object(np.linalg, "cholesky", wraps=np.linalg.cholesky) as cholesky:
        LogisticRegression(l1_ratio=1).fit(X, y)
    sizes = [len(call.args[0]) for call in cholesky.call_args_list]
    assert sizes[0] < 50 and len(sizes) < 120


def test_the_hessian_can_be_factored_where_a_wrong_class_is_sure():
    objective = Objective(scale_table(np.ones((3, 1)), 0, 0), np.arange(3), 0, 0)
    point = objective.at(np.array([[0, 40.0], [0, 0], [0, 0]]))
    assert np.isfinite(np.linalg.cholesky(hessian(objective, point))).all()


def test_an_ordinary_table_is_not_copied():
    X = problem(100, 3, 2)[0] * [1, 1000, 0]
    assert scale_table(X, 0, 0.01).X is X


def test_columns_far_from_zero_are_centred():
    X = problem(100, 3, 2)[0] + 100
    assert_allclose(scale_table(X, 0, 0.01).X, X - X.mean(axis=0), atol=1e-12)


@pytest.mark.parametrize("outlier", [1e20, 1e250])
@pytest.mark.parametrize("C", [1, inf])
def test_an_outlier_in_a_column_that_is_mostly_zero(outlier, C):
    X, y = problem(300, 3, 2)
    X[:, 0] = (y == 1) & (np.arange(300) % 19 == 1)
    X[np.argmin(y), 0], X[y.argmax(), 0] = 1, outlier
    if model := fit_unless_it_warns(X, y, may_warn=True, C=C):
        assert_optimal(model, X, y, C)


def test_a_milder_outlier_among_zeros_and_ones_does_not_end_the_fit_early():
    for seed in range(60):
        X, y = problem(300, 4, 3, seed)
        X[:, 0] = X[:, 0] > 1.5
        X[1, 0] = 1e7
        best = LogisticRegression(tol=1e-7).fit(X, y).loss_history_[-1]
        assert LogisticRegression().fit(X, y).loss_history_[-1] < best * (1 + 1e-9)
