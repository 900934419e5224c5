from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from helpers.classroom.answers import SHOWN_ITEMS, Marker, describe
from helpers.classroom.exercise import Exercise, Mistake
from helpers.classroom.exercises.data import petal_widths
from helpers.logistic import gradient, gradient_descent, sigmoid

UPHILL = "The step goes up the gradient. The error is p - y, and the slope is subtracted."
ONE_LABEL = "It always predicts one label: the rate is too small, or the steps are too few."
TOO_SHORT = "The walk ends too soon: the rate is too small, or the steps are too few."
FLOWERS = np.array([1.0, 1.3, 1.9, 2.2]), np.array([0, 0, 1, 1])
# On the irises a rate up to 50 ends well at about 9 step counts in 10 or more, and one of 60 or
# more at half of them, by luck. On these centred widths the first kind settles, the second never.
OVERLAP = np.array([-50, -50, -50, -14, -5, -3, -2, 4, 13, 50, 50, 50, *[-50, 50] * 12]) / 100
CENTRED = OVERLAP, np.where((OVERLAP > 0) | (OVERLAP == -0.14), 1, 0)
BOUNCING, POOR_FIT = Marker("the walk never settles"), Marker("the irises are not told apart")


def take_step(x: np.ndarray, y: np.ndarray, w: float, b: float, learning_rate: float) -> tuple:
    error = y - sigmoid(w * x + b)
    w = w - learning_rate * np.mean(error * x)
    b = b - learning_rate * np.mean(error)
    return w, b


def step(
    signs: tuple, x: np.ndarray, y: np.ndarray, w: float, b: float, learning_rate: float
) -> np.ndarray:
    slopes = np.hstack(gradient(x[:, None], y, np.array([w]), b))
    return np.array([w, b]) + learning_rate * slopes * signs


def descend(x: np.ndarray, y: np.ndarray, learning_rate: float, steps: int) -> tuple:
    w, b, losses = gradient_descent(x[:, None], y, learning_rate, steps)
    return [(w, b)], losses


def train_and_predict(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    path, _ = descend(x, y, learning_rate=0.003, steps=100)
    w, b = path[-1]
    return np.where(sigmoid(w * x + b) >= 0.5, 1, 0)


def best_cut(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """On each case of 3.4, the curve at the bottom of the valley gets this many flowers right."""
    return np.where(x >= max(x, key=lambda cut: np.sum((x >= cut) == y)), 1, 0)


def use_model(answer: Callable, x: np.ndarray, y: np.ndarray) -> Any:
    """A cut is right if no other does better. A long case is counted, as it is not shown whole."""
    predictions, best = answer(x, y), best_cut(x, y)
    if not any(np.array_equal(predictions, x >= cut) for cut in [*x, np.inf]):
        return predictions
    right, most = np.sum(predictions == y), np.sum(best == y)
    if right == most or len(x) <= SHOWN_ITEMS:
        return best if right == most else predictions
    marker = Marker(BOUNCING if np.array_equal(x, OVERLAP) else POOR_FIT)
    vars(marker).update(shown=describe(predictions), right=right, most=most, total=len(x))
    return marker


def draw_one_narrow(rng: np.random.Generator) -> tuple:
    """Only the narrowest has label 0, so a cut that is typed in, or put at the mean, fails."""
    x = rng.permutation(rng.uniform([0.2, 1.4, 2.3, 2.3], [0.3, 1.5, 2.5, 2.5])).round(2)
    return x, np.where(x > 1, 1, 0)


def draw_step(rng: np.random.Generator) -> tuple:
    rows = rng.integers(5, 13)
    settings = rng.uniform([-3, -5, 0.05], [3, 5, 2]).round(2).tolist()
    return rng.uniform(1, 2.5, rows).round(1), rng.integers(0, 2, rows), *settings


def meeting_place(homes: np.ndarray, start: float, learning_rate: float, steps: int) -> float:
    """The slope is 2 (place - mean), so each step shrinks the distance by the same factor."""
    middle = float(np.mean(homes))
    return middle + (start - middle) * (1 - 2 * learning_rate) ** steps


def draw_friends(rng: np.random.Generator) -> tuple:
    homes = rng.uniform(0, 10, rng.integers(4, 9)).round(1)
    start, learning_rate = rng.uniform([0, 0.02], [10, 0.3]).round(2).tolist()
    return homes, start, learning_rate, int(rng.integers(1, 7))


EXERCISES = {
    "3.1": Exercise(
        right=6,
        tolerance=0.011,
        advice="Divide the change in the square by the nudge. Keep it tiny, such as 0.0001.",
        praise="Near 3, the square grows six times as fast as w does.",
        mistakes=[
            Mistake(
                "height_for_slope",
                "That is the height. The slope is the change in height, divided by the nudge.",
                9,
            ),
            Mistake(
                "sign_lost", "The subtraction is the wrong way round: take after minus before.", -6
            ),
            Mistake(
                "nudge_not_divided", "That looks like the change alone. Divide it by the nudge.", 0
            ),
            Mistake(
                "nudge_too_large", "That nudge is too large. Use a tiny one, such as 0.0001.", 6.1
            ),
        ],
    ),
    "3.2": Exercise(
        right=0.1,
        praise="The slope was negative, so w went up.",
        mistakes=[
            Mistake("uphill", UPHILL, -0.1),
            Mistake(
                "slope_for_step",
                "That is the slope. Multiply it by the rate, and subtract that from w.",
                -0.25,
            ),
            Mistake("rate_lost", "The learning rate is missing.", 0.25),
            Mistake("sum_for_mean", "You added up error times x. Take the mean.", 0.2),
            Mistake(
                "input_lost",
                "An error was not multiplied by its x, or only part of the sum was divided by 2.",
                0,
            ),
        ],
    ),
    "3.3": Exercise(
        right=partial(step, (-1, -1)),
        cases=[(*FLOWERS, 0.5, 0.5, 0.1), (*FLOWERS, 3.0, -9.0, 1.0)],
        draw_case=draw_step,
        lesson_cases=lambda: [(*petal_widths(), 0.0, 0.0, 1), (*petal_widths(), 9, -20, 0.03)],
        planted=take_step,
        praise="A loss that rises at every step, however small the rate, means a flipped sign.",
        mistakes=[
            Mistake("uphill", UPHILL, take_step),
            Mistake(
                "bias_uphill", "w now goes downhill, but b still goes up.", partial(step, (-1, 1))
            ),
            Mistake(
                "weight_uphill", "b now goes downhill, but w still goes up.", partial(step, (1, -1))
            ),
        ],
    ),
    "3.4": Exercise(
        right=best_cut,
        trial=use_model,
        # Only three cases, and time for each: 100,000 small steps are a right answer too.
        cases=[CENTRED],
        draw_case=draw_one_narrow,
        draws=1,
        lesson_cases=lambda: [petal_widths()],
        seconds=30,
        planted=train_and_predict,
        advice="It must return 1 where the probability is at least 0.5, and 0 elsewhere. If it "
        "does: is the walk too short, or the rate too large? Look back at the slider.",
        praise="Right formulas are not enough: the walk must be long enough. "
        "Would a longer one lower the loss still further?",
        mistakes=[
            Mistake(
                "rate_too_large",
                "It gets {right} of the {total} made-up flowers below right, where the bottom of "
                "the valley gets {most}. (Their widths are centred, and the species overlap.) Is "
                "the rate too large? Then the walk never settles, and it can end well only by "
                "luck. Try one that settled on the slider.",
                lambda x, y: BOUNCING,
            ),
            Mistake(
                "poor_fit",
                "It gets {right} of the {total} irises right, where the bottom of the valley gets "
                "{most}. In your function, write path, losses = descend(...) and "
                "print(losses[-5:]). If they still fall, walk further. If they jump about, lower "
                "the rate.",
                lambda x, y: POOR_FIT,
            ),
            Mistake("too_few_steps", TOO_SHORT, train_and_predict),
            Mistake("one_label_only", ONE_LABEL, lambda x, y: np.ones(len(y))),
            Mistake(
                "labels_returned",
                "Those are the labels themselves. Predict from x, with the trained w and b.",
                lambda x, y: y,
            ),
        ],
    ),
    "3.5": Exercise(
        right=meeting_place,
        tolerance=0.006,  # a nudge of 0.01 ends half a nudge away
        cases=[
            (np.array([1, 2, 6]), 0, 0.25, 2),
            (np.array([1, 2, 6]), 8, 0.1, 1),
        ],
        draw_case=draw_friends,
        lesson_cases=lambda: [(petal_widths()[0], 0, 0.03, 20)],
        advice="At each step, find the slope with a tiny nudge. Subtract the rate times the slope.",
        praise="A long walk ends at the mean of the homes. It got there by feel alone.",
        mistakes=[
            Mistake(
                "uphill",
                "The walk goes uphill. The slope is after minus before, and it is subtracted.",
                lambda homes, start, rate, steps: meeting_place(homes, start, -rate, steps),
            ),
            Mistake(
                "start_lost",
                "The walk begins at 0. It should begin at start.",
                lambda homes, start, rate, steps: meeting_place(homes, 0, rate, steps),
            ),
            Mistake(
                "slope_found_once",
                "The slope never changes. Feel it again at each step, where you then stand.",
                lambda homes, start, rate, steps: meeting_place(homes, start, rate * steps, 1),
            ),
            Mistake(
                "one_step_only",
                "It takes only one step. Step inside the loop, and return after the loop.",
                lambda homes, start, rate, steps: meeting_place(homes, start, rate, 1),
            ),
            Mistake(
                "rate_lost",
                "The learning rate is missing.",
                lambda homes, start, rate, steps: meeting_place(homes, start, 1, steps),
            ),
            Mistake(
                "never_moves",
                "It hardly moves. Is the change divided by the nudge, and the new place kept?",
                lambda homes, start, rate, steps: start,
            ),
            Mistake(
                "walk_skipped",
                "That is where a long walk ends. A short one stops on the way.",
                lambda homes, start, rate, steps: np.mean(homes),
            ),
        ],
    ),
}
