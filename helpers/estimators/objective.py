"""What a fit makes small: the mean log-loss plus the penalty.

Each class has a score, but two classes need only one. Weights are (scores, columns + 1): the last
of each score is its bias.
"""

from typing import Any, NamedTuple

import numpy as np

from helpers.estimators.blocks import blocks

CLOSE = 1e-12  # a fit ends when about this share of the loss is left to gain
ABOVE_TOL = "The gradient is still above tol. Raise tol or iterations, or scale the columns."


class Point(NamedTuple):
    weights: np.ndarray
    loss: float
    slope: np.ndarray  # the gradient, without L1's part
    errors: np.ndarray  # probability minus truth, (scores, n)


class Fit(NamedTuple):
    """A finished fit, with its bias apart. The scores are (X - origin) @ weights.T + bias."""

    weights: np.ndarray
    bias: np.ndarray
    origin: np.ndarray
    losses: list[float]
    advice: str  # empty if all went well

    @property
    def intercept(self) -> np.ndarray:
        return self.bias - self.weights @ self.origin


def loss_and_errors(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The summed log-loss, and the errors: sigmoid(scores) - y, or softmax(scores) - one-hot y.

    They are worked out from the wrong labels' side, so that an error of 1e-20 does not round to 0.
    """
    if len(scores) == 1:
        sign = 1.0 - 2.0 * y
        wrong = scores * sign  # the score of the wrong label
        odds = np.exp(np.minimum(wrong, 40))  # above 40, log(1 + e^z) rounds to z
        p_wrong = odds / (1 + odds)  # sigmoid(wrong)
        return np.maximum(wrong, np.log1p(odds)).sum(), p_wrong * sign
    own_index = y * len(y) + np.arange(len(y))  # of each row's own class in the flat array
    scores = scores - scores.max(axis=0)  # from here on it is the softmax: powers / their total
    powers = np.exp(scores, order="C")
    own = powers.take(own_index)
    powers.ravel()[own_index] = 0
    others = powers.sum(axis=0)
    powers.ravel()[own_index] = -others  # its error is p - 1, which is -others / total
    return (np.log1p(own - 1 + others) - scores.take(own_index)).sum(), powers / (own + others)


class Objective:
    """The loss of weights on the scaled table (X - centre) / scale, worked out from X itself.

    The penalty is l1 |w| + l2 w^2 / 2 on the weights of X itself.
    """

    has_outliers = False  # standardise finds out
    is_hard = False  # true once a walk on it has taken too long

    def __init__(
        self, X: np.ndarray, y: np.ndarray, l1: Any, l2: Any, centre: np.ndarray, scale: np.ndarray
    ) -> None:
        self.X, self.y, self.centre, self.scale = X, y, centre, scale
        self.l1, self.l2 = np.append(l1 / scale, 0), np.append(l2 / scale / scale, 0)
        self.has_l1 = self.l1.any()
        self.shape = (y.max() + 1 if y.max() > 1 else 1, X.shape[1] + 1)
        self.labels = y if self.shape[0] > 1 else y.astype(float)  # saves a conversion each step

    def scaled(self, rows: np.ndarray) -> np.ndarray:
        """These rows of the scaled table, with a last column of 1s: (columns, rows)."""
        Z = np.empty((self.shape[1], len(rows)))
        for block in blocks(len(rows), min(len(Z), 256)):
            Z[:-1, block], Z[-1, block] = self.X[rows[block]].T, 1
        Z[:-1] -= self.centre[:, None]
        Z[:-1] *= 1 / self.scale[:, None]
        return Z

    def unscaled(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights and biases that give the same scores on X itself."""
        w = weights[:, :-1] / self.scale
        return w, weights[:, -1] - w @ self.centre

    def at(self, weights: np.ndarray) -> Point:
        """The loss and the slope. The slope is the lesson's: the mean of error times row."""
        (w, b), n = self.unscaled(weights), len(self.y)
        loss, slope, errors = 0.0, np.zeros(self.shape), np.empty((len(w), n))
        for rows in blocks(n, min(w.shape[1], 128) + 2 * len(w), 2**18):
            scores = w @ self.X[rows].T + b[:, None]
            part, errors[:, rows] = loss_and_errors(scores, self.labels[rows])
            loss += part
            slope[:, :-1] += (self.X[rows].T @ errors[:, rows].T).T
        slope[:, -1] = errors.sum(axis=1)
        # The same as if the loop had used the scaled table, which is never built here.
        slope[:, :-1] = (slope[:, :-1] - slope[:, -1:] * self.centre) / self.scale
        ridge = self.l2 * weights
        penalty = np.vdot(ridge, weights) / 2 + self.l1_penalty(weights)
        return Point(weights, loss / n + penalty, slope / n + ridge, errors)

    def l1_penalty(self, weights: np.ndarray) -> float:
        return (abs(weights) @ self.l1).sum() if self.has_l1 else 0.0

    def steepest(self, point: Point) -> np.ndarray:
        """The slope with L1's part. At a weight of 0, L1 cancels any slope up to its own."""
        cancelled = -np.clip(point.slope, -self.l1, self.l1)
        return point.slope + np.where(point.weights, self.l1 * np.sign(point.weights), cancelled)

    def gain(self, point: Point, step: np.ndarray) -> float:
        """What the step would gain if the slope did not change."""
        penalties = self.l1_penalty(point.weights) - self.l1_penalty(point.weights + step)
        return penalties - np.vdot(point.slope, step)

    def is_flat(self, point: Point) -> bool:
        """An outlier can make the steps tiny long before the optimum, but not the slope."""
        slope = abs(self.steepest(point))
        if not self.has_outliers:
            return slope.max() < 1e-4
        terms = abs(point.errors) @ abs(self.X - self.centre) / self.scale / len(self.y)
        return bool((slope[:, :-1] < 1e-6 * (1 + terms)).all())  # huge terms round by more
