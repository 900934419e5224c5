import numpy as np
from sklearn.datasets import load_iris

from helpers.classroom.exercise import Exercise, Mistake
from helpers.logistic import sigmoid

BROADCAST = "A column-shaped y broadcasts: every prediction meets every label. Flatten y first."


def accuracy(predictions: np.ndarray, y: np.ndarray) -> float:
    return np.sum(predictions == y) / len(y)


def make_labels(target: np.ndarray) -> np.ndarray:
    return np.where(target == 0, -1, 1)


def least_sure(X: np.ndarray, w: np.ndarray, b: float) -> int:
    return int(np.argmin(np.abs(X @ w + b)))


def is_tied(row: int, X: np.ndarray, w: np.ndarray, b: float) -> bool:
    distances = np.abs(X @ w + b)
    return np.ndim(row) == 0 and row >= 0 and bool(distances[row] < np.min(distances) + 1e-9)


def draw_labels(rng: np.random.Generator) -> tuple:
    predictions, y = rng.integers(0, 2, (2, rng.integers(5, 13)))
    return predictions, y[:, None] if rng.random() < 0.5 else y


def draw_emails(rng: np.random.Generator) -> tuple:
    X = rng.integers(0, 5, (rng.integers(5, 13), rng.integers(2, 6)))
    return X, np.round(rng.uniform(-1, 1, X.shape[1]), 2), round(rng.uniform(-2, 2), 2)


def by_sepal_length() -> list[tuple]:
    X, target = load_iris(return_X_y=True)
    predictions, y = np.where(X[:, 0] > 5.5, 1, 0), np.where(target != 0, 1, 0)
    return [(predictions, y), (predictions, y[:, None])]


EXERCISES = {
    "4.1": Exercise(
        right=5.5,
        praise="There the score is 0, and the probability is 0.5.",
        mistakes=[
            Mistake(
                "sign_lost",
                "A sign is lost. A term changes its sign when it crosses the equals sign.",
                -5.5,
            ),
            Mistake("bias_lost", "The bias is missing.", 6),
            Mistake("bias_sign_lost", "The bias has the wrong sign.", 6.5),
            Mistake(
                "wrong_unknown", "That is the width for a length of 3. Solve for the length.", 1.75
            ),
            Mistake("weight_lost", "That is 2 times the length. Divide by its weight.", 11),
            Mistake(
                "lesson_names_used",
                "w still holds the weights from earlier in the lesson. Use those in the question.",
                4,
            ),
        ],
    ),
    "4.2": Exercise(
        right=lambda predictions, y: np.mean(predictions == np.ravel(y)),
        cases=[
            (np.array([0, 1, 1, 1]), np.array([[0], [1], [1], [0]])),
            (np.array([0, 1, 1]), np.array([1, 1, 1])),
            (np.array([0, 1, 1]), np.array([0, 1, 0])),
        ],
        draw_case=draw_labels,
        lesson_cases=by_sepal_length,
        planted=accuracy,
        praise="When a number looks impossible, print the shapes.",
        mistakes=[
            Mistake("broadcast", BROADCAST, accuracy),
            Mistake(
                "broadcast_hidden",
                f"The mean only hides the bug. {BROADCAST}",
                lambda p, y: np.mean(p == y),
            ),
            Mistake(
                "column_only",
                "That works for a column, but not for flat labels. np.ravel takes both.",
                lambda p, y: np.mean(p == y[:, 0]),
            ),
            Mistake(
                "broadcast_moved",
                "Now the predictions are a column, and they broadcast when y is flat.",
                lambda p, y: np.mean(p[:, None] == y),
            ),
        ],
    ),
    "4.3": Exercise(
        right=lambda target: np.where(target != 0, 1, 0),
        cases=[(np.array([0, 1, 2, 0]),)],
        draw_case=lambda rng: (rng.integers(0, 3, rng.integers(5, 13)),),
        lesson_cases=lambda: [(load_iris().target,)],
        planted=make_labels,
        praise="The error compares a probability with the label, so labels must be 0 or 1.",
        mistakes=[
            Mistake(
                "labels_minus_one",
                "The labels are -1 and 1. The error p - y needs 0 and 1.",
                make_labels,
            ),
            Mistake(
                "labels_swapped",
                "Those are 0 and 1, but swapped. In this lesson setosa is 0.",
                lambda t: np.where(t == 0, 1, 0),
            ),
            Mistake(
                "three_labels",
                "There are still three labels. Both other species must be 1.",
                lambda t: t,
            ),
        ],
    ),
    "4.4": Exercise(
        right=least_sure,
        accepts=is_tied,
        cases=[
            (np.array([[0, 3], [4, 0], [2, 1]]), np.array([1, -2]), 1),
            (np.array([[1, 0], [3, 0], [3, 1]]), np.array([1, 2]), -2),
            (np.array([[2, 0, 1], [0, 0, 0], [1, 1, 1]]), np.array([1, 2, -3]), 2),
        ],
        draw_case=draw_emails,
        lesson_cases=lambda: [(load_iris().data[:, :2], np.array([1.7818, -2.8709]), -0.382)],
        advice="Find how far each row's probability is from 0.5, and then the row that is nearest.",
        praise="A model that says how sure it is can also tell you when to check its work.",
        mistakes=[
            Mistake(
                "abs_lost",
                "That row has the lowest probability. A distance has no minus sign: use np.abs.",
                lambda X, w, b: np.argmin(X @ w + b),
            ),
            Mistake(
                "highest_for_lowest",
                "That row is the farthest from 0.5. You want the nearest.",
                lambda X, w, b: np.argmax(np.abs(X @ w + b)),
            ),
            Mistake(
                "star_for_at",
                "X * w multiplies, but does not add up each row. X @ w does both.",
                lambda X, w, b: np.argmin(np.abs(X * w + b)),
            ),
            Mistake("bias_lost", "The bias is missing.", lambda X, w, b: least_sure(X, w, 0)),
            Mistake(
                "score_for_probability",
                "That row's score is nearest to 0.5. Make the scores probabilities first.",
                lambda X, w, b: least_sure(X, w, b - 0.5),
            ),
            Mistake(
                "value_for_position",
                "That is the smallest distance. np.argmin says which row has it.",
                lambda X, w, b: np.min(np.abs(sigmoid(X @ w + b) - 0.5)),
            ),
        ],
    ),
}
