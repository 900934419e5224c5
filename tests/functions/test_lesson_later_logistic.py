import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from helpers import (
    gradient,
    gradient_with_penalty,
    mean_and_spread,
    shrink,
    sigmoid,
    softmax,
    softmax_gradient,
)

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(derandomize=True, deadline=None, max_examples=25)
generators = st.integers(0, 10**6).map(np.random.default_rng)


def scikit_learns(C, **settings):
    strength = {"alpha": 1 / C} if hasattr(LogisticRegression(), "alpha") else {"C": C}  # 1.10 on
    return LogisticRegression(tol=1e-10, **strength, **settings)


@seeded
@given(generators)
def test_scaling_is_scikit_learns(rng):
    X = rng.normal(size=(12, 4)) * 10.0 ** rng.integers(-4, 6, 4) + rng.normal(size=4)
    mean, spread = mean_and_spread(X[:8])
    assert (X - mean) / spread == pytest.approx(StandardScaler().fit(X[:8]).transform(X))


@seeded
@given(st.floats(-1e6, 1e6), st.integers(1, 50))
def test_a_constant_column_is_not_stretched(value, rows):
    # np.std of a repeated 0.1 is about 1e-17, not 0, so testing the spread itself would not do.
    _, spread = mean_and_spread(np.full((rows, 2), [value, 0.1]))
    assert spread.tolist() == [1, 1]


@seeded
@given(generators, st.floats(0.01, 100))
def test_the_penalised_ground_is_flat_at_scikit_learns_answer(rng, C):
    X, y = rng.normal(1, 1, size=(20, 3)), np.arange(20) % 3 == 0
    theirs = scikit_learns(C).fit(X, y)
    slopes = gradient_with_penalty(X, y, theirs.coef_[0], theirs.intercept_[0], C)
    assert np.hstack(slopes) == pytest.approx(0, abs=1e-6)


def test_the_penalty_gives_setosa_a_bottom():
    X, target = load_iris(return_X_y=True)
    X, _, y, _ = train_test_split(X[:, :2], target != 0, test_size=0.15, random_state=2023)
    mean, w, b = X.mean(axis=0), np.zeros(2), 0.0
    for _ in range(1000):
        slope_w, slope_b = gradient_with_penalty(X - mean, y, w, b, C=1)
        w, b = w - slope_w, b - slope_b
    assert [*w, b - w @ mean] == pytest.approx([3.187, -3.049, -7.602], abs=0.0005)


@seeded
@given(st.floats(-100, 100), st.floats(0, 100))
def test_shrinking_stops_at_exactly_zero(w, amount):
    assert shrink(np.array([w]), amount)[0] == np.sign(w) * max(abs(w) - amount, 0)


@seeded
@given(generators, st.floats(0.1, 2))
def test_an_l1_step_stays_at_scikit_learns_answer(rng, C):
    X = rng.normal(size=(40, 4))
    y = X[:, 0] + rng.normal(size=40) > 0
    theirs = scikit_learns(C, l1_ratio=1, solver="saga", max_iter=10_000, random_state=0).fit(X, y)
    w = theirs.coef_[0]
    slope_w, _ = gradient(X, y, w, theirs.intercept_[0])
    assert shrink(w - slope_w, 1 / (C * len(y))) == pytest.approx(w, abs=1e-6)


@seeded
@given(generators, st.integers(1, 5), st.integers(2, 5), st.sampled_from([1, 1000]))
def test_softmax_is_scipys_however_large_the_scores(rng, rows, classes, size):
    Z = size * rng.normal(size=(rows, classes))
    assert softmax(Z) == pytest.approx(special.softmax(Z, axis=1))


@seeded
@given(st.floats(-800, 800))
def test_softmax_of_two_classes_is_the_sigmoid(z):
    assert softmax([[0, z]])[0] == pytest.approx(sigmoid([-z, z]))


@seeded
@given(generators)
def test_softmax_gradient_agrees_with_nudging(rng):
    X, y, place = rng.normal(size=(9, 2)), np.arange(9) % 4, rng.normal(size=(3, 4))
    nudge = 1e-6 * rng.normal(size=place.shape)

    def loss(at):
        return metrics.log_loss(y, special.softmax(X @ at[:2] + at[2], axis=1))

    slopes = np.vstack(softmax_gradient(X, np.eye(4)[y], place[:2], place[2]))
    change = (loss(place + nudge) - loss(place - nudge)) / 2
    assert np.sum(slopes * nudge) == pytest.approx(change, abs=1e-13)
