"""The tuned tree against slow references, and what must not change it."""

from collections import Counter
from fractions import Fraction
from math import inf, log2
from unittest.mock import patch

import numpy as np
import pytest
import sklearn.tree
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from helpers import DecisionTreeClassifier, DecisionTreeRegressor, grow_tree, predict_one
from helpers.estimators import decision_tree
from helpers.estimators.growing import class_impurity, duplicates, histogram

seeded = settings(max_examples=50, derandomize=True, deadline=None, database=None)
KINDS = ["ClassImpurity", "TwoClassGini", "ManyClasses"]
CRITERIA = ["gini", "entropy", "squared_error"]


def make(criterion, library=None, **limits):
    if library is None:
        kinds = DecisionTreeClassifier, DecisionTreeRegressor
    else:
        kinds = library.DecisionTreeClassifier, library.DecisionTreeRegressor
    return kinds[criterion == "squared_error"](criterion=criterion, **limits)


@st.composite
def tables(draw, with_nan=False):
    """Small tables that are full of ties, with few-valued and many-valued columns."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, n_classes = draw(st.integers(1, 40)), draw(st.integers(2, 5))
    sizes = draw(st.lists(st.sampled_from([1, 2, 3, 6, 1000]), min_size=1, max_size=4))
    X = random.integers(0, sizes, (n, len(sizes))) * draw(st.sampled_from([1.0, -0.25]))
    if with_nan:
        X[random.random(X.shape) < random.choice([0, 0.2, 0.8, 1], len(sizes))] = np.nan
    return X, random.integers(0, n_classes, n)


def every_way(model, X, y):
    """The tree, checked against those from each shortcut that only big tables would take."""
    tree = model.fit(X, y).to_dict()
    for shortcut in (
        patch.object(histogram, "BLOCK", 0),
        patch.object(duplicates, "FEW_ROWS", 0),
        patch.multiple(decision_tree, **dict.fromkeys(KINDS, class_impurity.ClassImpurity)),
        patch.multiple(decision_tree, **dict.fromkeys(KINDS, class_impurity.ManyClasses)),
    ):
        with shortcut:
            assert model.fit(X, y).to_dict() == tree
    return tree


def without(tree, *keys):
    return {
        key: without(value, *keys) if isinstance(value, dict) else value
        for key, value in tree.items()
        if key not in keys
    }


def cost(y, criterion):
    y, n = y.tolist(), len(y)
    if criterion == "squared_error":
        return sum(value**2 for value in y) - Fraction(sum(y) ** 2, n)
    if criterion == "gini":
        return n - Fraction(sum(count**2 for count in Counter(y).values()), n)
    return -sum(count * log2(count / n) for count in Counter(y).values())


def every_cut(X):
    for column, x in enumerate(X.T):
        is_nan, values = np.isnan(x), np.unique(x[~np.isnan(x)])
        middles = ((values[1:] + values[:-1]) / 2).tolist()
        for missing in ["right", "left"] if is_nan.any() else [None]:
            for threshold in middles + [inf] * (missing == "right"):
                split = {"column": column, "threshold": threshold}
                split |= {"missing": missing} if missing else {}
                yield split, np.where(is_nan, missing == "left", x <= threshold)


def slow_tree(X, y, criterion, min_split, min_leaf):
    best, lowest = None, inf
    if len(set(y)) > 1 and len(y) >= min_split:
        for split, left in every_cut(X):
            if min(left.sum(), (~left).sum()) >= min_leaf:
                total = cost(y[left], criterion) + cost(y[~left], criterion)
                if total < lowest - 1e-10:
                    best, lowest = (split, left), total
    if best is None:
        return {"rows": len(y)}
    split, left = best
    for side, rows in (("left", left), ("right", ~left)):
        split[side] = slow_tree(X[rows], y[rows], criterion, min_split, min_leaf)
    return split | {"rows": len(y)}


@seeded
@given(tables(), st.sampled_from([None, 1, 3]))
def test_it_is_the_lessons_tree(table, max_depth):
    X, y = table
    model, lesson = DecisionTreeClassifier(max_depth), grow_tree(X, y, max_depth)
    assert without(every_way(model, X, y), "rows") == lesson
    queries = np.tile(np.vstack([X, X + 0.5, X - 0.125]), (11, 1))
    assert model.predict(queries).tolist() == [predict_one(lesson, row) for row in queries]


@pytest.mark.parametrize("criterion", CRITERIA)
@seeded
@given(tables(with_nan=True), st.integers(2, 7), st.integers(1, 3))
def test_it_is_the_exhaustive_tree_with_missing_values_and_limits(
    criterion, table, min_split, min_leaf
):
    model = make(criterion, min_samples_split=min_split, min_samples_leaf=min_leaf)
    tree = without(every_way(model, *table), "answer")
    assert tree == slow_tree(*table, criterion, min_split, min_leaf)
    leaves = model.apply(table[0])
    assert_array_equal(np.bincount(leaves)[leaves], model.nodes_.rows[leaves])


@pytest.mark.parametrize("criterion", CRITERIA)
@seeded
@given(tables(with_nan=True), st.sampled_from([(1e-150, 0), (1e150, 0), (1, 1e14), (0.1, 0.7)]))
def test_row_order_units_and_offsets_change_nothing(criterion, table, change):
    (X, y), (unit, offset) = table, change
    moved_y = y * unit + offset if criterion == "squared_error" else y
    order = np.random.default_rng(0).permutation(len(y))
    plain, moved = make(criterion).fit(X, y), make(criterion).fit(X * unit + offset, moved_y)
    assert without(moved.to_dict(), "threshold", "answer") == without(
        plain.to_dict(), "threshold", "answer"
    )
    assert_allclose(moved.feature_importances_, plain.feature_importances_, atol=1e-9)
    shuffled = make(criterion).fit(X[order] * unit + offset, moved_y[order])
    assert shuffled.to_dict() == moved.to_dict()


@pytest.mark.parametrize("criterion", CRITERIA)
@seeded
@given(
    tables(), st.sampled_from([(1e-150, 0), (1e150, 0), (1, 1e14), (0.1, 0.7)]), st.integers(1, 9)
)
def test_merging_equal_rows_changes_nothing(criterion, table, change, min_leaf):
    random, (unit, offset) = np.random.default_rng(0), change
    picks = random.integers(0, len(table[1]), 200)
    X, y = table[0][picks], table[1][picks] + (random.random(200) < 0.2)
    y = y * unit + offset if criterion == "squared_error" else y
    plain = make(criterion, min_samples_leaf=min_leaf).fit(X, y)
    with patch.object(duplicates, "FEW_ROWS", 0):
        merged = make(criterion, min_samples_leaf=min_leaf).fit(X, y)
        backwards = make(criterion, min_samples_leaf=min_leaf).fit(X[::-1], y[::-1])
    assert backwards.to_dict() == merged.to_dict()
    for name, expected in vars(plain.nodes_).items():
        assert_allclose(getattr(merged.nodes_, name), expected, rtol=1e-12, err_msg=name)


@pytest.mark.parametrize(("criterion", "n_classes"), [*((c, 7) for c in CRITERIA), ("gini", 2)])
def test_a_table_of_many_blocks_gives_one_tree_however_it_is_searched(criterion, n_classes):
    random = np.random.default_rng(1)
    X = random.integers(0, [2, 2, 3, 5, 12, 40, 300, 10**6] * 3, (9000, 24)) * 1.0
    X[:, 4:7][random.random((9000, 3)) < 0.3] = np.nan
    y = (X[:, 0] + X[:, 3] + random.integers(0, 3, 9000) * X[:, 2]).astype(int) % n_classes
    mixed = make(criterion).fit(X, y)
    with patch.object(histogram, "BLOCK", 10_000):
        assert make(criterion).fit(X[::-1], y[::-1]).to_dict() == mixed.to_dict()
    assert_array_equal(mixed.predict(X), y)
    X[random.random(X.shape) < 0.2] = np.nan
    assert mixed.apply(X)[:200].tolist() == [mixed.apply([row])[0] for row in X[:200]]


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("share_missing", [0, 0.15])
def test_it_agrees_with_scikit_learn_where_there_are_no_ties(criterion, share_missing):
    random = np.random.default_rng(2)
    X, fresh = random.normal(size=(2, 3000, 4)).astype(np.float32)
    y = X[:, 0] + X[:, 1] * X[:, 2] + random.normal(size=3000)
    y = y if criterion == "squared_error" else np.digitize(y, [-1, 1])
    X[:, :2][random.random((3000, 2)) < share_missing] = np.nan
    fresh[random.random(fresh.shape) < 0.2] = np.nan
    ours, theirs = (make(criterion, library, max_depth=3) for library in (None, sklearn.tree))
    for name, values in theirs.cost_complexity_pruning_path(X, y).items():
        assert_allclose(ours.cost_complexity_pruning_path(X, y)[name], values, atol=1e-12)
    ours.fit(X, y), theirs.fit(X, y)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    assert_allclose(ours.predict(fresh), theirs.predict(fresh))


def cheapest(tree, X, y, criterion, price):
    """The lowest cost + price * leaves among all ways to prune the tree."""
    as_leaf = cost(y, criterion) + price
    if "answer" in tree:
        return as_leaf
    left = X[:, tree["column"]] <= tree["threshold"]
    sides = (("left", left), ("right", ~left))
    return min(as_leaf, sum(cheapest(tree[s], X[r], y[r], criterion, price) for s, r in sides))


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(seeded, max_examples=20)
@given(tables())
def test_each_alpha_of_the_path_gives_the_best_pruned_tree(criterion, table):
    X, y = table
    full, path = make(criterion).fit(X, y), make(criterion).cost_complexity_pruning_path(X, y)
    assert path.ccp_alphas[0] == 0 and np.all(np.diff(path.ccp_alphas) >= 0)
    for alpha, impurity in zip(path.ccp_alphas, path.impurities, strict=True):
        pruned, price = make(criterion, ccp_alpha=alpha).fit(X, y), alpha * len(y)
        leaves = pruned.apply(X)
        total = float(sum(cost(y[leaves == leaf], criterion) for leaf in set(leaves)))
        best = cheapest(full.to_dict(), X, y, criterion, price)
        assert total + price * pruned.get_n_leaves() == pytest.approx(best)
        if np.isclose(path.ccp_alphas, alpha).sum() == 1:
            assert total / len(y) == pytest.approx(impurity)
    assert alpha == 0 or pruned.get_n_leaves() == 1
