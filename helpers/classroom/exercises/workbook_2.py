from collections import Counter
from collections.abc import Callable
from functools import partial
from math import isclose
from typing import Any

import numpy as np

from helpers.classroom.answers import Marker, same
from helpers.classroom.exercise import Exercise, Mistake
from helpers.classroom.exercises.lesson_05 import plain_mean
from helpers.classroom.exercises.steps import (
    INPUT_CHANGED,
    TWO_COLUMNS,
    examine,
    leaving,
    method_mistakes,
    penguins,
)
from helpers.tree import (
    best_split,
    gini,
    grow_tree,
    majority,
    predict_one,
    split_impurity,
    thresholds,
)

ROUNDING = 1e-9  # a coarser impurity could make best_split pick a worse question
NOT_WHOLE = Marker("the column is not a whole number")


def letters(labels: str) -> np.ndarray:
    return np.array(list(labels))


def birds() -> tuple[np.ndarray, np.ndarray]:
    return penguins("bill_length_mm", "flipper_length_mm", label="species")


FOUR = np.array([[38, 190], [46, 190], [40, 200], [48, 220]]), letters("ACAG")
ALIKE = np.array([[40], [40], [40]]), letters("CAC")
CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), letters("ACCA")
FORK = {"column": 0, "threshold": 43, "left": {"answer": "A"}, "right": {"answer": "C"}}
CARD = {"column": 1, "threshold": 210, "left": FORK, "right": {"answer": "G"}}


def draw_labels(rng: np.random.Generator) -> np.ndarray:
    return rng.choice(letters("ACGK")[: rng.integers(2, 5)], rng.integers(4, 13))


def draw_table(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Few different values, so that ties and equal rows are common."""
    y = draw_labels(rng)
    return rng.integers(-2, 5, (len(y), int(rng.integers(1, 4)))) / 2, y


def draw_split(rng: np.random.Generator) -> tuple:
    y = draw_labels(rng)
    return y, rng.permutation(len(y)) < rng.integers(1, len(y))


def draw_growth(rng: np.random.Generator) -> tuple:
    return *draw_table(rng), [None, 1, 2, 3][rng.integers(4)]


def draw_walk(rng: np.random.Generator) -> tuple:
    X, y = draw_table(rng)
    return grow_tree(X, y), rng.integers(-4, 9, X.shape[1]) / 4


def draw_exam(rng: np.random.Generator) -> tuple:
    X, y, max_depth = draw_growth(rng)
    y_test = draw_labels(rng)
    return max_depth, X, y, rng.integers(-4, 9, (len(y_test), X.shape[1])) / 4, y_test


def shares(y: np.ndarray) -> np.ndarray:
    return np.unique(y, return_counts=True)[1] / len(y)


def middles(values: np.ndarray) -> np.ndarray:
    return (values[:-1] + values[1:]) / 2


def questions(X: np.ndarray, y: np.ndarray, judge: Callable = split_impurity) -> dict:
    """The impurity of each (column, threshold)."""
    every = [(column, cut) for column in range(X.shape[1]) for cut in thresholds(X[:, column])]
    return {(column, cut): judge(y, X[:, column] <= cut) for column, cut in every}


def lowest(impurities: dict) -> tuple | None:
    return min(impurities, key=impurities.__getitem__, default=None)


def split_at_a_value(X: np.ndarray, y: np.ndarray) -> tuple | None:
    if split := lowest(questions(X, y)):
        return split[0], max(value for value in X[:, split[0]] if value <= split[1])
    return None


def split_that_gains(X: np.ndarray, y: np.ndarray) -> tuple | None:
    return lowest({at: value for at, value in questions(X, y).items() if value < gini(y)})


def is_a_best_split(split: Any, X: np.ndarray, y: np.ndarray) -> bool:
    """Any of the equally good questions will do, and a pure group needs none."""
    if split is None:
        return gini(y) == 0
    impurities = questions(X, y)
    return any(
        same(split, question, ROUNDING) and isclose(value, min(impurities.values()), abs_tol=1e-12)
        for question, value in impurities.items()
    )


def is_a_greedy_tree(tree: dict, X: np.ndarray, y: np.ndarray, max_depth: int | None) -> bool:
    if max_depth == 0 or gini(y) == 0 or (X == X[0]).all():
        return same(tree, {"answer": majority(y)}, 0)
    goes_left = X[:, tree["column"]] <= tree["threshold"]
    return (
        tree.keys() == FORK.keys()
        and is_a_best_split((tree["column"], tree["threshold"]), X, y)
        and all(
            is_a_greedy_tree(tree[side], X[rows], y[rows], max_depth and max_depth - 1)
            for side, rows in [("left", goes_left), ("right", ~goes_left)]
        )
    )


def is_true_to_its_tree(
    result: dict, max_depth: int | None, X: Any, y: Any, X_test: Any, y_test: Any
) -> bool:
    said = np.array([predict_one(result["tree"], row) for row in X_test])
    wanted = {"tree": result["tree"], "predict": said, "score": np.mean(said == y_test)}
    return is_a_greedy_tree(result["tree"], X, y, max_depth) and same(result, wanted, ROUNDING)


def use_best_split(answer: Callable, X: np.ndarray, y: np.ndarray) -> Any:
    split = leaving([X, y], answer, X, y)
    is_pair = isinstance(split, tuple | list | np.ndarray) and len(split) == 2
    return NOT_WHOLE if is_pair and all(isinstance(part, float) for part in split) else split


def use_model(answer: Callable, max_depth: Any, X: Any, y: Any, X_test: Any, y_test: Any) -> Any:
    return examine(answer(max_depth), ["tree"], X, y, X_test, y_test)


def grow(X: np.ndarray, y: np.ndarray, max_depth: Any, slip: str) -> Any:
    """grow_tree with one slip."""
    stops = max_depth == 0 or (gini(y) == 0 and slip != "pure")
    split: Any = None if stops else (split_that_gains if slip == "gain" else best_split)(X, y)
    if stops or (split is None and slip != "alike"):
        label = y[0] if slip == "first" else majority(y)
        return label if slip == "bare" else {"answer": label}
    column, threshold = split
    goes_left = X[:, column] <= threshold
    sides = [~goes_left, goes_left] if slip == "swap" else [goes_left, ~goes_left]
    left, right = (grow(X[rows], y[rows], max_depth and max_depth - 1, slip) for rows in sides)
    return {"column": column, "threshold": threshold, "left": left, "right": right}


def walk(tree: dict, row: np.ndarray, is_yes: Callable) -> dict:
    """The leaf that the row reaches."""
    while "answer" not in tree:
        tree = tree["left" if is_yes(row, tree["column"], tree["threshold"]) else "right"]
    return tree


def at_most(row: np.ndarray, column: int, threshold: float) -> bool:
    return row[column] <= threshold


def walking(is_yes: Callable) -> Callable:
    return lambda tree, row: walk(tree, row, is_yes)["answer"]


def first_child(tree: dict, row: np.ndarray) -> dict:
    return tree["left" if at_most(row, tree["column"], tree["threshold"]) else "right"]


class Model:
    def __init__(self, max_depth: int | None, **slips: Callable) -> None:
        self.max_depth = max_depth
        vars(self).update({method: partial(slip, self) for method, slip in slips.items()})

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.tree = grow_tree(X, y, self.max_depth)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.array([predict_one(self.tree, row) for row in X])

    def score(self, X: np.ndarray, y: np.ndarray) -> float:
        return np.mean(self.predict(X) == y)


EXERCISES = {
    "W2.1": Exercise(
        step="gini",
        right=gini,
        trial=lambda answer, y: leaving([y], answer, y),
        cases=[(letters("AAAG"),), (letters("A"),), (letters("CC"),), (letters("GAC"),)],
        draw_case=lambda rng: (draw_labels(rng),),
        lesson_cases=lambda: [(birds()[1],)],
        tolerance=ROUNDING,
        praise="Your program can now measure a muddle.",
        advice="Print the shares for the labels below. Any labels may come, and do not round.",
        mistakes=[
            Mistake(
                "one_minus_lost",
                "That is the chance of a right guess. The impurity is the chance of a wrong one.",
                lambda y: 1 - gini(y),
            ),
            Mistake(
                "counts_for_shares",
                "Those are counts. Divide them by the number of birds, to get shares.",
                lambda y: 1 - np.sum((shares(y) * len(y)) ** 2),
            ),
            Mistake(
                "square_lost",
                "The shares always add up to 1. Square each one first, and add afterwards.",
                lambda y: 0,
            ),
            Mistake(
                "doubled_for_squared",
                "* 2 doubles a number. Squaring is written ** 2.",
                lambda y: -1,
            ),
            Mistake(
                "divided_by_kinds",
                "A share is a count divided by the number of birds, not the number of species.",
                lambda y: 1 - np.sum((shares(y) * len(y) / len(shares(y))) ** 2),
            ),
            Mistake(
                "mean_for_sum",
                "Add the squared shares up. Their mean is something else.",
                lambda y: 1 - np.mean(shares(y) ** 2),
            ),
            Mistake(
                "sum_left_out",
                "That is one number for each species. Add up the squared shares first.",
                lambda y: 1 - shares(y) ** 2,
            ),
            Mistake(
                "two_labels_only",
                "That formula is right for two species. There may be three, or more.",
                lambda y: 2 * shares(y)[0] * (1 - shares(y)[0]),
            ),
            INPUT_CHANGED,
        ],
    ),
    "W2.2": Exercise(
        step="split_impurity",
        right=split_impurity,
        trial=lambda answer, y, goes_left: leaving([y], answer, y, goes_left),
        cases=[
            (letters("AAAG"), np.array([True, False, False, False])),
            (letters("AGA"), np.array([True, True, False])),
        ],
        draw_case=draw_split,
        lesson_cases=lambda: [(birds()[1], birds()[0][:, 0] <= 45)],
        tolerance=ROUNDING,
        praise="Now any question can be given a mark.",
        advice="Print the two children, their sizes and their impurities. Do not round.",
        mistakes=[
            Mistake(
                "children_not_weighted",
                "Both children count the same here. Weight each by its own number of birds.",
                plain_mean,
            ),
            Mistake(
                "children_added",
                "Both children get the full weight. Is it len of the mask? That counts every bird.",
                lambda y, goes_left: 2 * plain_mean(y, goes_left),
            ),
            Mistake(
                "sum_for_mean",
                "The weights are right. Now divide by the number of birds in all.",
                lambda y, goes_left: split_impurity(y, goes_left) * len(y),
            ),
            Mistake(
                "brackets_lost",
                "Only the second part is divided. Put brackets around the whole sum.",
                lambda y, left: left.sum() * gini(y[left]) + np.mean(~left) * gini(y[~left]),
            ),
            Mistake(
                "weights_swapped",
                "Each child is weighted by the size of the other one.",
                lambda y, left: np.mean(~left) * gini(y[left]) + np.mean(left) * gini(y[~left]),
            ),
            Mistake(
                "same_child_twice",
                "Both children hold the same birds. The right child needs the opposite mask: ~.",
                lambda y, goes_left: 2 * np.mean(goes_left) * gini(y[goes_left]),
            ),
            Mistake(
                "gain_for_impurity",
                "That is how much the impurity falls. Give back the impurity that is left.",
                lambda y, goes_left: gini(y) - split_impurity(y, goes_left),
            ),
            INPUT_CHANGED,
        ],
    ),
    "W2.3": Exercise(
        step="thresholds",
        right=thresholds,
        trial=lambda answer, x: leaving([x], answer, x),
        cases=[(np.array([45, 38, 40, 40]),), (np.array([40, 40]),), (np.array([41, 38]),)],
        draw_case=lambda rng: (rng.integers(-20, 20, rng.integers(4, 10)) / 20,),
        lesson_cases=lambda: [(birds()[0][:, 0],)],
        tolerance=ROUNDING,
        praise="Of all the numbers in the world, only these need to be tried.",
        advice="Sort the values and drop the repeats. Then take the middle of each gap.",
        mistakes=[
            Mistake(
                "values_for_middles",
                "Those are the values themselves. A threshold lies halfway between two of them.",
                np.unique,
            ),
            Mistake(
                "repeats_kept",
                "Two equal values have no gap between them. Drop the repeats first.",
                lambda x: middles(np.sort(x)),
            ),
            Mistake(
                "not_sorted",
                "Neighbours in the column are not neighbours in size. Sort it, and drop repeats.",
                middles,
            ),
            Mistake(
                "brackets_lost",
                "Python divides before it adds. Put brackets around the sum.",
                lambda x: np.unique(x)[:-1] + np.unique(x)[1:] / 2,
            ),
            Mistake(
                "half_the_gap",
                "That is half the width of each gap. The middle is the mean of its two ends.",
                lambda x: np.diff(np.unique(x)) / 2,
            ),
            Mistake(
                "rounded_down",
                "// rounds down. Divide with a single /.",
                lambda x: np.floor(thresholds(x)),
            ),
            Mistake(
                "last_gap_missed",
                "The last gap is missing. Five different values have four gaps.",
                lambda x: thresholds(x)[:-1],
            ),
            INPUT_CHANGED,
        ],
    ),
    "W2.4": Exercise(
        step="best_split",
        right=best_split,
        trial=use_best_split,
        accepts=is_a_best_split,
        cases=[FOUR, ALIKE, CORNERS, (np.array([[38, 220], [38, 190]]), letters("GA"))],
        draw_case=draw_table,
        lesson_cases=lambda: [birds()],
        tolerance=ROUNDING,
        praise="Your program has learned to ask a good question.",
        advice="Try every threshold of every column, and remember the one of lowest impurity.",
        mistakes=[
            Mistake(
                "highest_impurity",
                "That is the worst question. The best one has the lowest impurity.",
                lambda X, y: lowest({at: -value for at, value in questions(X, y).items()}),
            ),
            Mistake(
                "children_not_weighted",
                "That question wins on the plain mean of its children. Use your split_impurity.",
                lambda X, y: lowest(questions(X, y, plain_mean)),
            ),
            Mistake(
                "arguments_swapped",
                "Give split_impurity all the labels first, and then a mask of True and False.",
                lambda X, y: lowest(questions(X, y, lambda y, mask: split_impurity(mask, y))),
            ),
            Mistake(
                "never_improves",
                "No question is ever kept. Start from np.inf, keep what is lower, and return it.",
                lambda X, y: None,
            ),
            Mistake(
                "lowest_not_updated",
                "That is the last question tried. When one wins, remember its impurity too.",
                lambda X, y: max(questions(X, y), default=None),
            ),
            Mistake(
                "first_question",
                "That is the first question tried. Return only after both loops have ended.",
                lambda X, y: min(questions(X, y), default=None),
            ),
            Mistake(
                "first_column_only",
                "Only column 0 is searched. Is `return` inside the loop over the columns?",
                lambda X, y: lowest(questions(X[:, :1], y)),
            ),
            Mistake(
                "two_columns_only", TWO_COLUMNS, lambda X, y: lowest(questions(X[:, [0, 1]], y))
            ),
            Mistake(
                "stops_without_gain",
                "Give back the best question even if it gains nothing. Start from np.inf.",
                split_that_gains,
            ),
            Mistake(
                "values_for_middles",
                "That threshold is a bird's own value. Try those that your thresholds gives.",
                split_at_a_value,
            ),
            Mistake(
                "order_swapped",
                "Give back the column first, and the threshold second.",
                lambda X, y: (split := lowest(questions(X, y))) and split[::-1],
            ),
            Mistake(
                "pair_of_nones",
                "When there is no question to ask, give back one None, not a pair of them.",
                lambda X, y: lowest(questions(X, y)) or (None, None),
            ),
            Mistake(
                "column_not_whole",
                "X[:, 1.0] is an error, so the column must be a whole number: 1, not 1.0.",
                lambda X, y: lowest(questions(X, y)) and (0.0, 0.0),
            ),
            INPUT_CHANGED,
        ],
    ),
    "W2.5": Exercise(
        step="majority",
        right=majority,
        trial=lambda answer, y: leaving([y], answer, y),
        cases=[(letters("GAG"),), (letters("GA"),), (letters("C"),), (letters("CGACG"),)],
        draw_case=lambda rng: (draw_labels(rng),),
        lesson_cases=lambda: [(birds()[1][100:],)],
        praise="Every leaf now knows what to say.",
        advice="Give back the commonest label. In a tie, take the first in the alphabet.",
        mistakes=[
            Mistake(
                "count_for_label",
                "That is how often the commonest label comes. Give back the label itself.",
                lambda y: max(Counter(y).values()),
            ),
            Mistake(
                "position_for_label",
                "That is a position in the list of labels. Use it to pick the label.",
                lambda y: np.argmax(shares(y)),
            ),
            Mistake(
                "position_in_wrong_array",
                "The position belongs to the labels from np.unique, not to y.",
                lambda y: y[np.argmax(shares(y))],
            ),
            Mistake(
                "rarest_label",
                "That is the rarest label.",
                lambda y: np.unique(y)[np.argmin(shares(y))],
            ),
            Mistake(
                "last_in_alphabet",
                "max of the labels is the last one in the alphabet. Compare their counts.",
                max,
            ),
            Mistake(
                "tie_goes_to_first_seen",
                "Nearly. A tie goes to the first label in the alphabet, wherever it stands in y.",
                lambda y: Counter(y).most_common(1)[0][0],
            ),
            Mistake(
                "tie_goes_to_last",
                "Nearly. A tie goes to the first label in the alphabet, not the last.",
                lambda y: max(zip(shares(y), np.unique(y), strict=True))[1],
            ),
            INPUT_CHANGED,
        ],
    ),
    "W2.6": Exercise(
        step="grow_tree",
        right=grow_tree,
        trial=lambda answer, X, y, max_depth: leaving([X, y], answer, X, y, max_depth),
        accepts=is_a_greedy_tree,
        cases=[
            (*FOUR, 1),
            (*FOUR, 0),
            (*ALIKE, None),
            (*CORNERS, None),
            (np.array([[38], [46]]), letters("AC"), None),
            (np.array([[38], [40]]), letters("AA"), 1),
        ],
        draw_case=draw_growth,
        draws=20,
        lesson_cases=lambda: [(*birds(), 3)],
        tolerance=ROUNDING,
        praise="That was the hardest step. A tree grows out of your code.",
        advice="Check the three reasons to stop, and the names in your dictionaries.",
        mistakes=[
            Mistake(
                "no_stop_for_equal_rows",
                "Equal rows may have different labels. Then best_split gives None: make a leaf.",
                partial(grow, slip="alike"),
            ),
            Mistake(
                "no_stop_when_pure",
                "It goes on splitting groups that are pure. Make a leaf of them.",
                partial(grow, slip="pure"),
            ),
            Mistake(
                "stops_without_gain",
                "A split that gains nothing can open the way for one that does. Do not stop there.",
                partial(grow, slip="gain"),
            ),
            Mistake(
                "limit_ignored",
                "It never stops at max_depth. Make a leaf when depth has reached it.",
                lambda X, y, limit: grow_tree(X, y),
            ),
            Mistake(
                "limit_not_passed_on",
                "The children do not know how deep they are. Give each max_depth and depth + 1.",
                lambda X, y, limit: grow_tree(X, y, 0 if limit == 0 else None),
            ),
            Mistake(
                "one_too_deep",
                "It goes one question too deep. Stop as soon as depth equals max_depth.",
                lambda X, y, limit: grow_tree(X, y, None if limit is None else limit + 1),
            ),
            Mistake(
                "zero_means_no_limit",
                "Nearly. max_depth=0 is a limit too, but `if max_depth` treats it like None.",
                lambda X, y, limit: grow_tree(X, y, limit or None),
            ),
            Mistake(
                "none_compared",
                "max_depth may be None, which < and > cannot compare. == can.",
                lambda X, y, limit: grow_tree(X, y, max(limit, 0)),
            ),
            Mistake(
                "sides_swapped",
                "The children have changed places. Yes goes left.",
                partial(grow, slip="swap"),
            ),
            Mistake(
                "leaf_not_a_dictionary",
                'A leaf is a dictionary too: {"answer": the label}.',
                partial(grow, slip="bare"),
            ),
            Mistake(
                "first_label_for_majority",
                "A leaf may be mixed, so its first label will not do. Use your majority.",
                partial(grow, slip="first"),
            ),
            INPUT_CHANGED,
        ],
    ),
    "W2.7": Exercise(
        step="predict_one",
        right=predict_one,
        cases=[
            (CARD, np.array([46, 190])),
            (CARD, np.array([43, 210])),
            (FORK, np.array([38, 220])),
            (FORK, np.array([43, 190])),
            ({"answer": "G"}, np.array([48, 220])),
        ],
        draw_case=draw_walk,
        lesson_cases=lambda: [(grow_tree(*birds(), 2), birds()[0][-1])],
        praise="Your tree can now name a bird that it has never met.",
        advice="At a question, look at the row's value in that column, and go on to one child.",
        mistakes=[
            Mistake(
                "sides_swapped",
                "It takes the wrong child. Yes goes left.",
                walking(lambda row, column, threshold: row[column] > threshold),
            ),
            Mistake(
                "tie_goes_right",
                "Nearly. A value that equals the threshold goes left.",
                walking(lambda row, column, threshold: row[column] < threshold),
            ),
            Mistake(
                "first_column_only",
                "It always looks at column 0. Each question says which column it asks about.",
                walking(lambda row, column, threshold: row[0] <= threshold),
            ),
            Mistake(
                "leaf_for_label",
                "That is the whole leaf. Give back the label that it holds.",
                partial(walk, is_yes=at_most),
            ),
            Mistake(
                "result_not_returned",
                "The child finds the answer, and then it is lost. Put `return` before the call.",
                lambda tree, row: tree.get("answer"),
            ),
            Mistake(
                "child_for_label",
                "That is a child of the root. Keep walking until you reach a leaf's answer.",
                lambda tree, row: tree.get("answer") or first_child(tree, row),
            ),
            Mistake(
                "answer_looked_up",
                'A question has no "answer" to look up. Test with: "answer" in tree.',
                lambda tree, row: tree["answer"],
            ),
        ],
    ),
    "W2.8": Exercise(
        step="MyDecisionTree",
        right=Model,
        trial=use_model,
        accepts=is_true_to_its_tree,
        cases=[(1, *FOUR, np.array([[39, 185], [50, 225]]), letters("AG"))],
        draw_case=draw_exam,
        draws=15,
        lesson_cases=lambda: [(2, *birds(), *birds())],
        praise="Every line of this model is yours.",
        advice="Compare the three parts below. fit makes the tree; the rest use the test rows.",
        mistakes=[
            *method_mistakes(Model),
            Mistake(
                "not_stored",
                "fit must keep the tree under this name: self.tree.",
                partial(Model, fit=lambda self, X, y: None),
            ),
            Mistake(
                "settings_ignored",
                "The tree has no limit. Give grow_tree the max_depth that __init__ stored.",
                lambda max_depth: Model(None),
            ),
            Mistake(
                "return_inside_loop",
                "predict gives one label only. It needs one for each row.",
                partial(Model, predict=lambda self, X: predict_one(self.tree, X[0])),
            ),
        ],
    ),
}
