from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris

from helpers import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    LogisticRegression,
    grow_tree,
    plot_boundary,
    plot_regions,
    plot_tree,
)
from helpers.classroom.style import SPECIES

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def no_window():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def words():
    plt.gcf().canvas.draw()
    return [text.get_text().replace("\n", " ") for text in plt.gca().texts]


def test_the_lessons_tree_and_the_finished_one_ask_the_same():
    iris = load_iris()
    for tree in [
        grow_tree(iris.data, iris.target, 2),
        DecisionTreeClassifier(2).fit(iris.data, iris.target),
    ]:
        plot_tree(tree, iris.feature_names, iris.target_names)
        assert "petal length (cm) ≤ 2.45?" in words()
        assert [text.split()[0] for text in words() if text.startswith(("set", "v"))] == list(
            iris.target_names
        )


@pytest.mark.parametrize(
    ("model", "load"),
    [(DecisionTreeClassifier(), load_breast_cancer), (DecisionTreeRegressor(), load_diabetes)],
)
def test_no_two_boxes_of_a_big_tree_overlap(model, load):
    plot_tree(model.fit(*load(return_X_y=True, as_frame=True)))
    assert any(text.startswith("more questions") for text in words())
    boxes = [text.get_bbox_patch().get_window_extent() for text in plt.gca().texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_very_deep_tree_shows_its_top_levels():
    plot_tree(DecisionTreeClassifier().fit(np.arange(1500).reshape(-1, 1), np.arange(1500) % 2))
    assert sum("≤" in text for text in words()) == 3


@pytest.mark.parametrize(
    ("values", "question"),
    [
        ([1700000000, 1700000030], "≤ 1700000015?"),
        ([1, np.nan], "is not blank?"),
        ([1e-9, 3e-9], "≤ 2e-09?"),
    ],
)
def test_a_question_keeps_its_meaning(values, question):
    plot_tree(DecisionTreeClassifier().fit(np.reshape(values, (-1, 1)), [0, 1]))
    assert f"column 0 {question}" in words()


def test_a_users_names_stay_text():
    X = pd.DataFrame({r"cost $\oops$": [0, 1, 2, 3], "<b>x</b>": [0, 0, 1, 1]})
    y = [r"$\no$", r"$\no$", "_yes", "_yes"]
    plot_tree(DecisionTreeClassifier().fit(X, y))
    assert r"cost $\oops$ ≤ 1.5?" in words()
    plt.figure()
    plot_boundary(LogisticRegression().fit(X, y), X, y)
    plt.gcf().canvas.draw()
    assert (plt.gca().get_xlabel(), plt.gca().get_ylabel()) == tuple(X)
    assert [text.get_text() for text in plt.gca().get_legend().get_texts()] == [r"$\no$", "_yes"]


def test_a_region_has_the_colour_of_its_rows():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [5, 5, 7, 7]
    plot_boundary(DecisionTreeClassifier().fit(X, y), X, y, class_names=["z", "a"])
    pixels = plt.gca().images[0].get_array()
    colours = {dots.get_label(): dots.get_facecolor()[0, :3] for dots in plt.gca().collections}
    assert np.allclose(pixels[0, 0, :3], colours["z"])
    assert np.allclose(pixels[0, -1, :3], colours["a"])


@pytest.mark.parametrize("leaves", [1, 2, 3])
def test_each_leaf_is_shaded_in_the_colour_of_its_species(leaves):
    names = ["setosa", "versicolor", "virginica"][:leaves]
    plot_regions(grow_tree(np.array([[0.2, 0], [0.4, 0], [0.6, 0]])[:leaves], np.array(names)))
    shades = plt.gca().collections[0].get_facecolor()
    assert [to_hex(shade) for shade in shades] == [SPECIES[name][0].lower() for name in names]


def test_what_cannot_be_drawn_is_explained():
    X, y = load_iris(return_X_y=True)
    with pytest.raises(ValueError, match="two columns"):
        plot_boundary(LogisticRegression().fit(X, y), X, y)
    with pytest.raises(TypeError, match="trees"):
        plot_tree(LogisticRegression())
