import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

from helpers import best_split, gini, grow_tree, growth_stages, predict_one

seeded = settings(derandomize=True, deadline=None, max_examples=50)
rows = st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=20)


def test_the_iris_tree_and_its_splits():
    X, y = load_iris(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    tree = grow_tree(X_train, y_train, max_depth=2)
    lower = {"column": 2, "threshold": 4.75, "left": {"answer": 1}, "right": {"answer": 2}}
    assert tree == {"column": 2, "threshold": 2.45, "left": {"answer": 0}, "right": lower}
    assert np.sum([predict_one(tree, row) for row in X_train] == y_train) == 114
    assert np.sum([predict_one(tree, row) for row in X_test] == y_test) == 29
    assert best_split(X_train[:, [3, 2]], y_train) == (0, 0.8)  # the tie at the root


@pytest.mark.parametrize("values", [[0.3, 0.1 + 0.2], [1700000000, 1700000030]])
def test_close_values_are_parted(values):
    X = np.array(values).reshape(-1, 1)
    tree = grow_tree(X, np.array([0, 1]))
    assert [predict_one(tree, row) for row in X] == [0, 1]


@seeded
@given(st.lists(st.sampled_from("abc"), min_size=1))
def test_gini_is_the_chance_that_two_picks_differ(labels):
    assert gini(labels) == pytest.approx(np.mean([a != b for a in labels for b in labels]))


@seeded
@given(rows)
def test_a_full_tree_gives_each_row_the_commonest_label_of_its_equals(rows):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    tree = grow_tree(X, y)
    assert tree == grow_tree(X[::-1], y[::-1])
    for row in X:
        assert predict_one(tree, row) == np.bincount(y[(X == row).all(axis=1)]).argmax()


@seeded
@given(rows)
def test_each_stage_of_growth_adds_one_split(rows):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    tree = grow_tree(X, y)
    stages = growth_stages(X, y, tree)
    assert [str(stage).count("column") for stage in stages] == list(range(len(stages)))
    assert stages[-1] == tree
