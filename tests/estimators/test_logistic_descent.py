"""With a learning rate, the fit is the descent that the lessons build."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

from helpers import LogisticRegression, gradient_descent

pytestmark = pytest.mark.filterwarnings("error")
IRIS, SPECIES = load_iris(return_X_y=True)
SCALED = scale(IRIS)
UNSCALED = np.repeat([[2e4], [6e4]], 4, axis=0), [0, 0, 0, 1, 0, 1, 1, 1]


def test_it_gives_the_lessons_weights_and_losses():
    X, X_test, y, y_test = train_test_split(
        IRIS[:, :2], SPECIES != 0, test_size=0.15, random_state=2023
    )
    model, (w, b, losses) = LogisticRegression(0.03).fit(X, y), gradient_descent(X, y, 0.03, 1000)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([w.tolist()], [b])
    assert_allclose(model.loss_history_, losses, rtol=1e-13)
    assert_allclose([*w, b, losses[-1]], [1.781818, -2.870863, -0.382003, 0.163834], atol=1e-6)
    assert (model.n_iter_, model.score(X, y), model.score(X_test, y_test)) == (1000, 1, 22 / 23)


@pytest.mark.parametrize("y", [SPECIES, SPECIES == 1], ids=["three classes", "two"])
class TestEverySolver:
    @pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
    def test_descent_ends_at_the_optimum(self, y, l1_ratio):
        penalty = {"C": 0.1, "l1_ratio": l1_ratio}
        walked = LogisticRegression(0.6, 20_000, tol=1e-8, **penalty).fit(SCALED, y)
        best = LogisticRegression(**penalty).fit(SCALED, y)
        assert walked.n_iter_ < 20_000
        assert_allclose(walked.coef_, best.coef_, atol=1e-4)
        assert_array_equal(walked.coef_ == 0, best.coef_ == 0)

    @pytest.mark.parametrize(("solver", "rate"), [("sgd", 0.1), ("adam", 0.02)])
    def test_batches_come_close_and_follow_their_seed(self, y, solver, rate):
        first, again, other = (
            LogisticRegression(rate, 100, solver=solver, C=0.1, random_state=seed).fit(SCALED, y)
            for seed in (0, 0, 1)
        )
        best = LogisticRegression(C=0.1).fit(SCALED, y).loss_history_[-1]
        assert best <= first.loss_history_[-1] < 1.005 * best
        assert first.coef_.tolist() == again.coef_.tolist() != other.coef_.tolist()

    def test_one_batch_of_all_rows_is_plain_descent(self, y):
        whole = LogisticRegression(0.1, 20, solver="sgd", batch_size=1000).fit(SCALED, y)
        assert_allclose(whole.coef_, LogisticRegression(0.1, 20).fit(SCALED, y).coef_)

    def test_adams_first_step_moves_each_weight_by_the_rate(self, y):
        model = LogisticRegression(0.01, 1, solver="adam", batch_size=150).fit(SCALED, y)
        assert_allclose(abs(model.coef_), 0.01, rtol=1e-5)


@pytest.mark.parametrize(
    "options",
    [
        {"learning_rate": 0.1},
        {"learning_rate": 1e305},
        {"learning_rate": 0.1, "C": 1e-5},
        {"learning_rate": 0.1, "solver": "sgd", "batch_size": 2},
        {"learning_rate": 10, "solver": "adam", "batch_size": 2},
    ],
)
def test_a_rising_loss_is_reported_and_the_weights_stay_finite(options):
    with pytest.warns(ConvergenceWarning, match="loss rose.*Lower the learning_rate, or scale"):
        model = LogisticRegression(iterations=200, **options).fit(*UNSCALED)
    assert np.isfinite([*model.coef_[0], *model.intercept_, *model.loss_history_]).all()


def test_a_tol_that_is_not_met_is_reported():
    with pytest.warns(ConvergenceWarning, match="above tol"):
        LogisticRegression(0.1, 5, tol=1e-6).fit(SCALED, SPECIES)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learning_rate": 0}, "learning_rate must"),
        ({"learning_rate": np.inf}, "learning_rate must"),
        ({"learning_rate": "0.1"}, "learning_rate must"),
        ({"iterations": 0}, "iterations must"),
        ({"C": 0}, "C must"),
        ({"C": np.nan}, "C must"),
        ({"tol": -1}, "tol must"),
        ({"l1_ratio": 2}, "l1_ratio must"),
        ({"batch_size": 0.5}, "batch_size must"),
        ({"solver": "lbfgs"}, "solver must"),
        ({"solver": "sgd"}, "'sgd' needs a learning_rate"),
        ({"solver": "newton", "learning_rate": 1}, "'newton'.*learning_rate"),
        ({"solver": "adam", "learning_rate": 1, "C": 1, "l1_ratio": 1}, "'adam'.*l1_ratio"),
        ({"learning_rate": 1, "l1_ratio": 1}, "l1_ratio.*give C"),
    ],
)
def test_settings_that_cannot_work_are_refused_by_name(options, message):
    with pytest.raises(ValueError, match=message):
        LogisticRegression(**options).fit(IRIS, SPECIES)
