"""Each shortcut of the tree's search is taken, and its rounding never breaks a tie."""

import platform
import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from helpers import DecisionTreeClassifier, DecisionTreeRegressor
from helpers.estimators import nodes
from helpers.estimators.growing import histogram, search
from helpers.estimators.growing.class_impurity import ClassImpurity, ManyClasses, TwoClassGini
from helpers.estimators.growing.duplicates import Rows
from helpers.estimators.growing.grow import grow


def work(X, y):
    """For each histogram that is searched: its number of entries, and of cuts."""
    sizes = []

    def cuts(*arguments):
        found = histogram.Cuts(*arguments)
        sizes.append((len(found.rows), len(found.node)))
        return found

    with patch.object(search, "Cuts", cuts):
        DecisionTreeRegressor().fit(np.transpose(X), y)
    return sizes


def test_a_column_has_one_cut_for_each_value_and_no_entries_for_its_lowest():
    assert work([[5, 5, 5, 6, 6, 7, 7]], [0, 0, 0, 1, 1, 1, 1]) == [(4, 2)]


def test_a_yes_or_no_column_counts_its_rarer_answer_and_its_opposite_counts_nothing():
    is_male = np.array([1, 1, 1, 1, 0])
    assert work([is_male, 1 - is_male], is_male) == [(1, 1)]


def test_rows_in_a_leaf_are_forgotten():
    assert work([range(6)], [0, 0, 0, 0, 8, 9]) == [(5, 5), (2, 2)]


def test_a_big_table_is_searched_a_few_columns_at_a_time():
    X = np.random.default_rng(0).random((10, 40_000))
    assert [entries // 39_999 for entries, _ in work(X, X[0] > 0.5)] == [2, 4, 4]


def test_equal_rows_are_searched_once():
    x = np.arange(6000) % 3
    assert work([x], x > 0) == [(2, 2)]


@pytest.mark.parametrize("x", [np.arange(400) % 3, np.arange(1000) % 900])
def test_rows_are_not_merged_where_it_would_not_pay(x):
    assert Rows(x[:, None] * 1.0).weight is None


@pytest.mark.parametrize("huge", [1e30, 1.7e308, np.nan])
@pytest.mark.filterwarnings("error")
def test_different_rows_are_not_merged_for_sharing_a_hash(huge):
    y = np.arange(1000) % 2
    X = np.column_stack([np.full(1000, huge), y])
    assert DecisionTreeClassifier().fit(X, y).score(X, y) == 1


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="It is about glibc's malloc.")
def test_the_levels_reuse_their_memory():
    program = """
import resource, numpy as np
from helpers import DecisionTreeClassifier
X = np.random.default_rng(0).random((8000, 10))
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
DecisionTreeClassifier().fit(X, (X.sum(axis=1) * 9).astype(int) % 2)
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) < 10_000  # page faults


def test_the_root_needs_no_move():
    with patch.object(histogram.Histogram, "follow", side_effect=AssertionError):
        assert DecisionTreeClassifier().fit([[0], [1]], [0, 1]).get_depth() == 1


def test_classes_are_shared_evenly_among_the_words():
    criterion = ClassImpurity(np.arange(9000.0)[:, None], np.arange(9000) % 5, entropy=False)
    assert (len(criterion.words), len(criterion.shifts)) == (2, 3)


def test_a_missing_target_is_named():
    with pytest.raises(ValueError, match="requires y to be passed"):
        DecisionTreeClassifier().fit(np.eye(3), None)


@pytest.mark.parametrize("columns", [[0, 1], [1, 0]])
def test_two_classes_tie_however_often_the_rows_repeat(columns):
    """The cuts score 6^2 / (1 * 8) and 9^2 / (3 * 6), which round apart in a long table."""
    X, y = np.column_stack([np.arange(9) > 0, np.arange(9) < 6]), np.arange(9) < 3
    for copies in (1, 10_001, 10_003):
        model = DecisionTreeClassifier(1).fit(X[:, columns].repeat(copies, 0), y.repeat(copies))
        assert model.to_dict()["column"] == 0


def test_an_array_needs_no_check_of_its_names():
    with patch("helpers.estimators.validation.validate_data", side_effect=AssertionError):
        assert DecisionTreeClassifier().fit(np.eye(3), [0, 1, 1]).n_features_in_ == 3


def test_a_refit_on_an_array_forgets_the_names():
    X = pd.DataFrame({"a": [1.0, 2.0]})
    model = DecisionTreeClassifier().fit(X, [0, 1]).fit(X.to_numpy(), [0, 1])
    assert not hasattr(model, "feature_names_in_")


def test_a_cut_that_gains_nothing_beats_a_block_that_has_no_cut():
    X = np.tile([[7, 0, 0], [7, 0, 1], [7, 1, 0], [7, 1, 1]], (5000, 1))
    assert DecisionTreeClassifier().fit(X, X[:, 1] != X[:, 2]).get_n_leaves() == 4


@pytest.mark.parametrize(
    ("n_classes", "criterion", "kind"),
    [(2, "gini", TwoClassGini), (2, "entropy", ClassImpurity), (40, "gini", ManyClasses)],
)
def test_the_classes_choose_the_way_of_counting(n_classes, criterion, kind):
    y = np.arange(80) % n_classes
    with patch.object(kind, "summarise", autospec=True, side_effect=kind.summarise) as summarise:
        model = DecisionTreeClassifier(criterion=criterion).fit(y[:, None], y)
    assert (type(summarise.call_args.args[0]), model.get_n_leaves()) == (kind, n_classes)


@pytest.mark.parametrize(("n", "n_classes"), [(4095, 2), (4096, 5), (1000, 30), (400, 300)])
@pytest.mark.parametrize("entropy", [False, True])
def test_packed_counts_and_crossing_rows_give_one_tree(n, n_classes, entropy):
    random = np.random.default_rng(1)
    X = random.integers(0, [2, 2, 5, 10**6], (n, 4)) * 1.0
    y = np.minimum(random.permutation(n), n_classes - 1)  # One count nearly fills its bits.
    packed, crossing = (
        grow(kind(X, y, entropy), max_depth=12, min_split=4, min_leaf=2)
        for kind in (ClassImpurity, ManyClasses)
    )
    np.testing.assert_equal(vars(packed), vars(crossing))


def test_a_long_table_is_predicted_block_by_block():
    X = np.arange(10.0)[:, None]
    tree = DecisionTreeRegressor().fit(X, X[:, 0]).nodes_
    X[9] = np.nan  # in the last block only
    expected = tree.leaves_of(X).tolist()
    with (
        patch.object(nodes, "BLOCK", 4),
        patch.object(tree, "leaves_of", wraps=tree.leaves_of) as walk,
    ):
        assert tree.leaves_of(X).tolist() == expected
    assert [len(call.args[0]) for call in walk.call_args_list] == [10, 4, 4, 2]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_root_that_is_smaller_than_a_leaf_may_be_still_has_its_impurity(criterion):
    model = DecisionTreeClassifier(criterion=criterion, min_samples_leaf=10**15)
    path = model.cost_complexity_pruning_path([[0], [1]], [0, 1])
    assert path.impurities == pytest.approx([{"gini": 0.5, "entropy": 1}[criterion]])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("outlier", [-1000, 1000])
def test_a_column_and_its_mirror_image_tie_in_a_big_node(sign, outlier):
    y = 1 + np.random.default_rng(0).random(100_000) * 1e-3
    y[0], x = outlier, np.arange(100_000)
    assert DecisionTreeRegressor(1).fit(np.column_stack([x, -x]) * sign, y).to_dict()["column"] == 0


@pytest.mark.parametrize("columns", [[0, 1, 2], [0, 2, 1]])
def test_entropy_ties_in_a_small_node_of_a_big_table(columns):
    """Both cuts of the first seven rows leave 6 bits, by sums that round differently."""
    X, y = np.zeros((1_200_000, 3)), np.full(1_200_000, 2)
    y[:7], X[:7, 0], X[3, 1], X[2:6, 2] = [0, 0, 0, 1, 1, 1, 1], 1, 1, 1
    tree = DecisionTreeClassifier(2, criterion="entropy").fit(X[:, columns], y).to_dict()
    assert (tree["right"]["rows"], tree["right"]["column"]) == (7, 1)
