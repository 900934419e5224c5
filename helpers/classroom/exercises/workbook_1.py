import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from helpers.classroom.answers import is_blank
from helpers.classroom.exercise import Exercise, Mistake
from helpers.classroom.exercises.steps import (
    INPUT_CHANGED,
    LIST_FOR_ARRAY,
    LISTED,
    TWO_COLUMNS,
    examine,
    leaving,
    method_mistakes,
    penguins,
    stopping_with,
    unfinished,
)
from helpers.logistic import gradient, gradient_descent, log_loss, sigmoid

CLIPPING = 1e-4  # the tolerance: many right answers keep p a little away from 0 and 1
X2, Y2 = np.array([[1.0, 2.0], [-1.0, 0.0]]), np.array([1, 0])
X3, Y3 = np.array([[1.0, 2.0], [-1.0, 0.0], [0.0, -2.0]]), np.array([1, 0, 0])


def birds() -> tuple[np.ndarray, np.ndarray]:
    sizes, sex = penguins("bill_depth_mm", "body_mass_g", label="sex")
    return (sizes - sizes.mean(axis=0)) / sizes.std(axis=0), np.where(sex == "male", 1, 0)


def draw_table(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The number of rows is odd, so that no score is 0 but for rounding.

    Each table is larger than the page's example, so a check shows the example first.
    """
    rows, columns = int(rng.choice([5, 7, 9])), int(rng.integers(1, 5))
    return rng.uniform(-2, 2, (rows, columns)).round(1), rng.integers(0, 2, rows)


def draw_probabilities(rng: np.random.Generator) -> tuple:
    _, y = draw_table(rng)
    return y, np.round(rng.uniform(0.01, 0.99, len(y)), 2)


def draw_place(rng: np.random.Generator) -> tuple:
    X, y = draw_table(rng)
    return X, y, np.round(rng.uniform(-2, 2, X.shape[1]), 1), round(rng.uniform(-2, 2), 1)


def draw_walk(rng: np.random.Generator) -> tuple:
    return *draw_table(rng), round(rng.uniform(0.05, 1), 2), int(rng.integers(2, 9))


def draw_exam(rng: np.random.Generator) -> tuple:
    X, y, learning_rate, steps = draw_walk(rng)
    new = rng.uniform(-2, 2, (rng.integers(2, 9), X.shape[1])).round(1)
    return learning_rate, steps, X, y, new, rng.integers(0, 2, len(new))


def use_sigmoid(answer: Callable, z: Any) -> Any:
    with suppress(Exception):  # the call below shows any error
        if isinstance(answer(np.zeros(2)), list | tuple):
            return LISTED
    return answer(z)


def use_gradient(answer: Callable, X: Any, y: Any, w: Any, b: float) -> Any:
    slopes = leaving([X, y, w], answer, X, y, w, b)
    if isinstance(slopes, tuple) and len({is_blank(slope) for slope in slopes}) == 2:
        return unfinished("gradient")
    listed = isinstance(slopes, list | tuple) and slopes and isinstance(slopes[0], list | tuple)
    return LISTED if listed else slopes


def use_model(
    answer: Callable, learning_rate: float, steps: int, X: Any, y: Any, X_test: Any, y_test: Any
) -> Any:
    return examine(answer(learning_rate, steps), ["w", "b"], X, y, X_test, y_test)


def slopes_from(error: np.ndarray, X: np.ndarray) -> tuple:
    return X.T @ error / len(X), np.mean(error)


def errors(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return sigmoid(X @ w + b) - y


def walk(X: np.ndarray, y: np.ndarray, learning_rate: float, steps: int, slip: str = "") -> tuple:
    """gradient_descent with one slip in its loop."""
    start = {"ones": np.ones(X.shape[1]), "two": np.zeros(2), "column": np.zeros((X.shape[1], 1))}
    w, b, losses = start.get(slip, np.zeros(X.shape[1])), 0.0, []
    slope_w, slope_b = gradient(X, y, w, b)
    for _ in range(steps):
        if slip != "stale":
            slope_w, slope_b = gradient(X, y, w, b)
        w = w - learning_rate * slope_w
        b = b - {"bias stays": 0, "bias has no rate": 1}.get(slip, learning_rate) * slope_b
        losses.append(log_loss(y, X @ w + b if slip == "scores" else sigmoid(X @ w + b)))
    return w, b, losses


def walk_reporting(report: Callable[[list], Any]) -> Callable:
    """The right walk, with something else made of its losses."""

    def descend(*case: Any) -> tuple:
        w, b, losses = gradient_descent(*case)
        return w, b, report(losses)

    return descend


class Model:
    def __init__(self, learning_rate: float, steps: int, **slips: Callable) -> None:
        self.learning_rate, self.steps = learning_rate, steps
        vars(self).update({method: partial(slip, self) for method, slip in slips.items()})

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.w, self.b, _ = gradient_descent(X, y, self.learning_rate, self.steps)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.where(sigmoid(X @ self.w + self.b) >= 0.5, 1, 0)

    def score(self, X: np.ndarray, y: np.ndarray) -> float:
        return np.mean(self.predict(X) == y)


def deciding(rule: Callable[[np.ndarray], np.ndarray]) -> Callable:
    """A model that turns its scores into predictions by this rule."""
    return partial(Model, predict=lambda self, X: rule(X @ self.w + self.b))


EXERCISES = {
    "W1.1": Exercise(
        step="sigmoid",
        right=sigmoid,
        trial=use_sigmoid,
        cases=[(np.array([-2.0, 0.0, 2.0]),), (2.0,), (np.array([-30.0, 0.0, 30.0]),)],
        draw_case=lambda rng: (rng.uniform(-9, 9, rng.integers(2, 9)).round(1),),
        lesson_cases=lambda: [(birds()[0] @ [4.5, 4.3],)],
        praise="Any score can now become a probability.",
        advice="Compare your line with the formula. Use np.exp for e, and round nothing.",
        mistakes=[
            Mistake(
                "minus_lost",
                "High scores come out near 0, and low ones near 1. A minus sign is lost.",
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "brackets_lost",
                "Python divides before it adds. Put brackets around all that is under the line.",
                lambda z: 1 + np.exp(-z),
            ),
            Mistake(
                "minus_outside",
                "The minus sign belongs to z, inside np.exp( ). Under the line is a sum.",
                lambda z: 1 / (1 - np.exp(z)),
            ),
            Mistake(
                "minus_for_plus",
                "Under the line is a sum, so that the result can never pass 1.",
                lambda z: 1 / (1 - np.exp(-z)),
            ),
            Mistake(
                "one_number_only",
                "math.exp takes one number at a time. np.exp takes a whole array too.",
                lambda z: 1 / (1 + math.exp(-z)),
            ),
            Mistake(
                "if_on_array",
                "An `if` can test one number, but not a whole array. The formula needs no `if`.",
                lambda z: sigmoid(z) if z >= 0 else 1 - sigmoid(-z),
            ),
            Mistake(
                "arrays_only",
                "z may be a single number, which a loop cannot go through. np.exp takes both.",
                lambda z: np.array([sigmoid(score) for score in z]),
            ),
            LIST_FOR_ARRAY,
            Mistake(
                "unknown_name",
                "Python does not know one of your names. For e to the power a, write np.exp(a).",
                stopping_with(NameError),
            ),
        ],
    ),
    "W1.2": Exercise(
        step="log_loss",
        right=log_loss,
        trial=lambda answer, y, p: leaving([y], answer, y, p),
        cases=[
            (np.array([1, 0]), np.array([0.8, 0.4])),
            (np.array([0, 0]), np.array([0.5, 0.99])),
            (np.array([1, 1, 1]), np.array([0.01, 0.5, 0.9])),
        ],
        draw_case=draw_probabilities,
        lesson_cases=lambda: [(birds()[1], sigmoid(birds()[0] @ [2, 2]))],
        tolerance=CLIPPING,
        praise="Your program can now tell a better model from a worse one.",
        advice="Work out the probability given to the truth for each bird below, and print yours.",
        mistakes=[
            Mistake(
                "minus_lost",
                "The log of a probability is negative, and a cost is positive. Flip the sign.",
                lambda y, p: -log_loss(y, p),
            ),
            Mistake(
                "sum_for_mean",
                "That is the sum of the costs, which grows with every bird. Take their mean.",
                lambda y, p: log_loss(y, p) * len(y),
            ),
            Mistake(
                "brackets_lost",
                "The minus sign covers only the first part. It must cover both labels' costs.",
                lambda y, p: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)),
            ),
            Mistake(
                "brackets_lost_and_sum",
                "Two things: the minus sign must cover both parts, and the sum must be a mean.",
                lambda y, p: np.sum(-y * np.log(p) + (1 - y) * np.log(1 - p)),
            ),
            Mistake(
                "labels_ignored",
                "p is the probability of label 1. Where y is 0, the truth was given 1 - p.",
                lambda y, p: np.mean(-np.log(p)),
            ),
            Mistake(
                "zeros_left_out",
                "The birds with label 0 cost nothing here. Their cost comes from 1 - p.",
                lambda y, p: np.mean(-y * np.log(p)),
            ),
            Mistake(
                "labels_swapped",
                "That uses the probability given to the wrong label. Swap p and 1 - p.",
                lambda y, p: log_loss(y, 1 - p),
            ),
            Mistake(
                "likelihood_for_loss",
                "That is the likelihood. Take each log, flip the sign, and take the mean.",
                lambda y, p: np.prod(np.where(y == 1, p, 1 - p)),
            ),
            Mistake(
                "log_of_mean",
                "Take each bird's log first, and the mean last.",
                lambda y, p: -np.log(np.mean(np.where(y == 1, p, 1 - p))),
            ),
            Mistake(
                "mean_left_out",
                "Those are the costs of the single birds. The loss is their mean.",
                lambda y, p: -np.log(np.where(y == 1, p, 1 - p)),
            ),
            Mistake(
                "sigmoid_twice",
                "p holds probabilities already, so it needs no sigmoid.",
                lambda y, p: log_loss(y, sigmoid(p)),
            ),
            Mistake(
                "if_on_array",
                "An `if` can test one number, but not a whole array. np.where tests each bird.",
                lambda y, p: log_loss(y, p) if y == 1 else 0,
            ),
            *(
                Mistake(
                    f"log_base_{base}",
                    f"Use np.log, the log that undoes np.exp. np.log{base} is another one.",
                    lambda y, p, base=base: log_loss(y, p) / np.log(base),
                )
                for base in [2, 10]
            ),
            INPUT_CHANGED,
        ],
    ),
    "W1.3": Exercise(
        step="gradient",
        right=gradient,
        trial=use_gradient,
        cases=[(X3, Y3, np.array([1.0, -1.0]), 1.0), (X2, Y2, np.zeros(2), 0.0)],
        draw_case=draw_place,
        lesson_cases=lambda: [(*birds(), np.array([1.0, 3.0]), -0.5)],
        praise="Wherever it stands, your program now knows which way is down.",
        advice="Print the scores, the errors and their shapes, and compare them with the example.",
        mistakes=[
            Mistake(
                "uphill",
                "Every slope has the wrong sign. The error is the probability minus the label.",
                lambda X, y, w, b: slopes_from(-errors(X, y, w, b), X),
            ),
            Mistake(
                "sum_for_mean",
                "The slopes for w are sums. Divide them by the number of birds.",
                lambda X, y, w, b: (X.T @ errors(X, y, w, b), np.mean(errors(X, y, w, b))),
            ),
            Mistake(
                "bias_sum_for_mean",
                "The slope for b is a sum. It should be the mean of the errors.",
                lambda X, y, w, b: (gradient(X, y, w, b)[0], np.sum(errors(X, y, w, b))),
            ),
            Mistake(
                "sums_for_means",
                "All the slopes are sums. Divide them by the number of birds.",
                lambda X, y, w, b: (X.T @ errors(X, y, w, b), np.sum(errors(X, y, w, b))),
            ),
            Mistake(
                "divided_by_columns",
                "That divides by the number of columns. A mean divides by the number of birds.",
                lambda X, y, w, b: (X.T @ errors(X, y, w, b) / len(w), gradient(X, y, w, b)[1]),
            ),
            Mistake(
                "sigmoid_left_out",
                "The error starts from the probability. Put the scores through your sigmoid.",
                lambda X, y, w, b: slopes_from(X @ w + b - y, X),
            ),
            Mistake(
                "bias_left_out",
                "b is missing from the score.",
                lambda X, y, w, b: gradient(X, y, w, 0),
            ),
            Mistake(
                "bias_outside",
                "b is part of the score, so it goes inside the sigmoid.",
                lambda X, y, w, b: slopes_from(errors(X, y, w, 0) + b, X),
            ),
            Mistake(
                "transpose_lost",
                "@ runs along rows, and each slope runs down a column. Turn the table with .T.",
                lambda X, y, w, b: (X @ errors(X, y, w, b) / len(y), gradient(X, y, w, b)[1]),
            ),
            Mistake(
                "one_slope_for_all",
                "Each weight needs its own slope. @ has added up already: divide by len(y).",
                lambda X, y, w, b: (np.mean(X.T @ errors(X, y, w, b)), gradient(X, y, w, b)[1]),
            ),
            Mistake(
                "order_swapped",
                "Give back the slopes for w first, and the slope for b second.",
                lambda *case: gradient(*case)[::-1],
            ),
            Mistake(
                "bias_slope_left_out",
                "Those are the slopes for w. Give back the slope for b too, after a comma.",
                lambda *case: gradient(*case)[0],
            ),
            LIST_FOR_ARRAY,
            INPUT_CHANGED,
            Mistake(
                "half_finished",
                "You have made a start. One of the two results is still a ... to fill in.",
                lambda *case: (..., 0),
            ),
            Mistake(
                "times_for_at",
                "error * X pairs the errors with each row. Each column needs them: use .T and @.",
                lambda X, y, w, b: (np.mean(errors(X, y, w, b) * X), gradient(X, y, w, b)[1]),
            ),
            Mistake(
                "times_for_at_with_axis",
                "error * X pairs the errors with each row. Each column needs them: use .T and @.",
                lambda X, y, w, b: (np.mean(errors(X, y, w, b) * X, 0), gradient(X, y, w, b)[1]),
            ),
            Mistake(
                "two_columns_only",
                TWO_COLUMNS,
                lambda X, y, w, b: slopes_from(errors(X, y, w, b), X[:, [0, 1]]),
            ),
        ],
    ),
    "W1.4": Exercise(
        step="gradient_descent",
        right=gradient_descent,
        trial=lambda answer, X, y, learning_rate, steps: leaving(
            [X, y], answer, X, y, learning_rate, steps
        ),
        cases=[(X3, Y3, 0.5, 2), (X2, Y2, 1.0, 1)],
        draw_case=draw_walk,
        lesson_cases=lambda: [(*birds(), 1.0, 20)],
        tolerance=2 * CLIPPING,
        praise="That loop is learning. Run the next cell, and watch it happen.",
        advice="Start from zeros. At each step: find the slopes, move w and b, then note the loss.",
        mistakes=[
            Mistake(
                "uphill",
                "The loss goes up. Move against the slopes: subtract.",
                lambda X, y, rate, steps: walk(X, y, -rate, steps),
            ),
            Mistake(
                "rate_left_out",
                "Multiply each slope by learning_rate before you subtract it.",
                lambda X, y, rate, steps: walk(X, y, 1, steps),
            ),
            Mistake(
                "bias_never_moves",
                "b stays at 0. It needs its own step, like w.",
                partial(walk, slip="bias stays"),
            ),
            Mistake(
                "bias_rate_left_out",
                "The slope for b must be multiplied by learning_rate too.",
                partial(walk, slip="bias has no rate"),
            ),
            Mistake(
                "slopes_found_once",
                "The slopes change as you walk. Call gradient inside the loop.",
                partial(walk, slip="stale"),
            ),
            Mistake(
                "return_inside_loop",
                "It stops after one step. Is `return` inside the loop? Move it to the left.",
                lambda X, y, rate, steps: walk(X, y, rate, 1),
            ),
            Mistake(
                "one_step_short",
                "It takes one step too few. range(steps) goes round `steps` times.",
                lambda X, y, rate, steps: walk(X, y, rate, steps - 1),
            ),
            Mistake(
                "one_step_more",
                "It takes one step too many. range(steps) goes round `steps` times.",
                lambda X, y, rate, steps: walk(X, y, rate, steps + 1),
            ),
            Mistake(
                "start_not_zero",
                "Start every weight from 0: np.zeros.",
                partial(walk, slip="ones"),
            ),
            Mistake("two_columns_only", TWO_COLUMNS, partial(walk, slip="two")),
            Mistake(
                "column_shaped",
                "w is made as a column, of shape (d, 1). Make it flat, of shape (d,).",
                partial(walk, slip="column"),
            ),
            Mistake(
                "scores_for_probabilities",
                "log_loss wants probabilities. Put the scores through your sigmoid first.",
                partial(walk, slip="scores"),
            ),
            Mistake(
                "arguments_swapped",
                "Check the order in each call. log_loss takes the labels first, and then p.",
                lambda X, y, rate, steps: log_loss(np.full(len(y), 0.5), y),
            ),
            Mistake(
                "loss_before_step",
                "w and b are right. Note each loss after the step, with the new w and b.",
                walk_reporting(lambda losses: [np.log(2), *losses[:-1]]),
            ),
            Mistake(
                "loss_at_start",
                "w and b are right. Leave out the loss at the start: one loss for each step.",
                walk_reporting(lambda losses: [np.log(2), *losses]),
            ),
            Mistake(
                "last_loss_only",
                "w and b are right. Append a loss to the list at every step, inside the loop.",
                walk_reporting(lambda losses: losses[-1:]),
            ),
            Mistake(
                "loss_not_in_list",
                "w and b are right. Give back the list of all the losses, not only the last one.",
                walk_reporting(lambda losses: losses[-1]),
            ),
            Mistake(
                "losses_left_out",
                "w and b are right. Give back the list of losses too, as the third thing.",
                lambda *case: gradient_descent(*case)[:2],
            ),
            INPUT_CHANGED,
        ],
    ),
    "W1.5": Exercise(
        step="MyLogisticRegression",
        right=Model,
        trial=use_model,
        cases=[
            (0.5, 2, X3, Y3, np.array([[2.0, 1.0], [0.5, 0.5], [-2.0, 1.0]]), np.array([1, 0, 0])),
            (1.0, 1, X2, Y2, np.array([[1.0, 0.0], [0.0, 0.0], [-1.0, 0.0]]), np.array([1, 1, 1])),
        ],
        draw_case=draw_exam,
        lesson_cases=lambda: [(1.0, 20, *birds(), *birds())],
        praise="Every line of this model is yours.",
        advice="Compare the four parts below. w and b come from fit; the rest use the test rows.",
        mistakes=[
            *method_mistakes(Model),
            Mistake(
                "not_stored",
                "fit must keep what it learned under these two names: self.w and self.b.",
                partial(Model, fit=lambda self, X, y: None),
            ),
            Mistake(
                "settings_ignored",
                "Train with the settings that __init__ was given, not with 0.003 and 100.",
                lambda learning_rate, steps: Model(0.003, 100),
            ),
            Mistake(
                "probabilities_for_labels",
                "predict gives probabilities. Turn each one into a label, 1 or 0.",
                deciding(sigmoid),
            ),
            Mistake(
                "sigmoid_left_out",
                "predict compares the score with 0.5. It is the probability that must reach 0.5.",
                deciding(lambda z: np.where(z >= 0.5, 1, 0)),
            ),
            Mistake(
                "tie_goes_to_zero",
                "Nearly. A probability of exactly 0.5 should give the label 1.",
                deciding(lambda z: np.where(z > 0, 1, 0)),
            ),
            Mistake(
                "labels_swapped",
                "predict has the labels the wrong way round. A high probability means 1.",
                deciding(lambda z: np.where(z >= 0, 0, 1)),
            ),
            Mistake(
                "minus_one_labels",
                "Our labels are 0 and 1, so a prediction of -1 can never be right.",
                deciding(lambda z: np.where(z >= 0, 1, -1)),
            ),
            Mistake(
                "column_shaped",
                "predict gives a column, which == compares with every label. Keep it flat.",
                deciding(lambda z: np.where(z >= 0, 1, 0)[:, None]),
            ),
            Mistake(
                "bias_left_out",
                "predict leaves self.b out of the score.",
                partial(Model, predict=lambda self, X: np.where(X @ self.w >= 0, 1, 0)),
            ),
            Mistake(
                "scores_for_accuracy",
                "The method score gives the accuracy, not the scores z.",
                partial(Model, score=lambda self, X, y: X @ self.w + self.b),
            ),
            Mistake(
                "unknown_name",
                "Python does not know one of your names. Is self. missing, as in self.w?",
                stopping_with(NameError),
            ),
        ],
    ),
}
