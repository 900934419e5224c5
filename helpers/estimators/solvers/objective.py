"""What a fit makes small: the mean log-loss plus the penalty l1 |w| + l2 w^2 / 2.

Each class has a score, but two classes need only one. Weights are (scores, columns + 1): the last
of each score is its bias.
"""

from typing import Any, NamedTuple

import numpy as np

from helpers.estimators.solvers.scaling import ScaledTable


class Point(NamedTuple):
    weights: np.ndarray
    loss: float
    gradient: np.ndarray  # without L1's part
    errors: np.ndarray  # probability minus truth, (scores, n)


class Fit(NamedTuple):
    weights: np.ndarray
    losses: list[float]  # after each step
    converged: bool


class Objective:
    """The loss of weights for a scaled table. The penalty is on those for the table as given."""

    def __init__(self, table: ScaledTable, y: np.ndarray, l1: float, l2: float) -> None:
        self.table, self.y, self.penalties, self.has_l1 = table, y, (l1, l2), l1 > 0
        n_classes, self.sign = int(y.max()) + 1, 1.0 - 2.0 * y  # of two: 1 for 0, and -1 for 1
        self.shape = (n_classes if n_classes > 2 else 1, len(table.unit) + 1)
        self.l1, self.l2 = np.append(l1 / table.unit, 0), np.append(l2 / table.unit / table.unit, 0)
        # Twice the root of each weight's curvature at p = 1/2, which is spread^2 / 4 + l2.
        self.scale = np.hypot(np.append(table.spread, 1), 2 * np.sqrt(self.l2))

    def at(self, weights: np.ndarray) -> Point:
        """The loss and the gradient, which is the lesson's: the mean of error times row."""
        X, n, w, b = self.table.X, len(self.y), weights[:, :-1], weights[:, -1:]
        loss, gradient, errors = 0.0, np.zeros(self.shape), np.empty((len(w), n))
        loss_of, labels = (_sigmoid_loss, self.sign) if len(w) == 1 else (_softmax_loss, self.y)
        for rows in _blocks(n, min(w.shape[1], 128) + 2 * len(w)):  # a row, its scores and errors
            part, errors[:, rows] = loss_of(w @ X[rows].T + b, labels[rows])
            loss += part
            gradient[:, :-1] += (X[rows].T @ errors[:, rows].T).T
        gradient[:, -1] = errors.sum(axis=1)
        penalty = np.vdot(self.l2 * weights, weights) / 2 + self.l1_penalty(weights)
        return Point(weights, loss / n + penalty, gradient / n + self.l2 * weights, errors)

    def l1_penalty(self, weights: np.ndarray) -> float:
        return (abs(weights) @ self.l1).sum() if self.has_l1 else 0.0

    def subgradient(self, point: Point) -> np.ndarray:
        """The gradient with L1's part. At a weight of 0, L1 cancels any slope up to its own."""
        cancelled = -np.clip(point.gradient, -self.l1, self.l1)
        return point.gradient + np.where(point.weights, self.l1 * np.sign(point.weights), cancelled)


def has_converged(objective: Objective, point: Point, gain_left: float, tol: float | None) -> bool:
    """When to stop, for all solvers. `gain_left` estimates the gain of the next step."""
    if tol:  # the user's rule, for the scaled columns and for the columns as given
        slope, table = objective.subgradient(point), objective.table
        as_given = slope[:, :-1] * table.unit + slope[:, -1:] * table.origin  # the chain rule
        return max(abs(slope / objective.scale).max(), abs(as_given).max()) <= tol
    # With separable classes and no penalty, the loss falls for ever. This is as good as 0.
    if point.loss < (1e-30 if any(objective.penalties) else 1e-10):
        return True
    if gain_left > 1e-12 * point.loss:
        return False
    # Beside an outlier the gain is tiny long before the optimum, but the gradient is not.
    return bool(np.all(abs(objective.subgradient(point)) < 1e-4 * objective.scale))


def _sigmoid_loss(scores: np.ndarray, sign: np.ndarray) -> tuple[float, np.ndarray]:
    """The summed log-loss, and the errors. Both come from the wrong label: 1 - p would round."""
    wrong = scores * sign  # the score of the wrong label
    odds = np.exp(np.minimum(wrong, 40))  # above 40, log(1 + e^z) rounds to z
    p_wrong = odds / (1 + odds)  # sigmoid(wrong)
    return np.maximum(wrong, np.log1p(odds)).sum(), p_wrong * sign  # log1p(x) is log(1 + x)


def _softmax_loss(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The same for more classes, where the errors are softmax(scores) - one-hot y."""
    own_index = y * len(y) + np.arange(len(y))  # of each row's own class in the flat array
    scores = scores - scores.max(axis=0)  # from here on it is the softmax: powers / their total
    powers = np.exp(scores, order="C")
    own = powers.take(own_index)
    powers.ravel()[own_index] = 0
    others = powers.sum(axis=0)
    powers.ravel()[own_index] = -others  # its error is p - 1, which is -others / total
    log_total = np.log1p(own - 1 + others)  # log(own + others), even if others is tiny
    return (log_total - scores.take(own_index)).sum(), powers / (own + others)


def hessian(objective: Objective, point: Point, stride: int = 1, active: Any = None) -> np.ndarray:
    """The Hessian from every `stride`-th row, for all weights or those in the mask `active`."""
    X, errors = objective.table.X[::stride], point.errors[:, ::stride]
    active = [slice(None)] * len(errors) if active is None else active
    penalty = np.concatenate([objective.l2[columns] for columns in active])
    matrix = np.zeros((len(penalty), len(penalty)))
    for rows in _blocks(len(X), 8 * min(len(matrix), 64)):
        XT = np.empty((X.shape[1] + 1, len(X[rows])))  # X.T, and 1s for the bias
        XT[:-1], XT[-1] = X[rows].T, 1
        if len(errors) == 1:
            matrix += _sigmoid_hessian(XT[active[0]], errors[0, rows])
        else:
            matrix += _softmax_hessian([XT[columns] for columns in active], errors[:, rows])
    matrix /= len(X)
    # Damping: a little more than rounding, so that a copied or empty column is no division by 0.
    diagonal = matrix.ravel()[:: len(matrix) + 1]  # a view: changing it changes the matrix
    diagonal += penalty + 1e-15 * (30 + len(matrix)) * diagonal + 1e-100
    return matrix


def _sigmoid_hessian(XT: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """(XT * p * (1 - p)) @ XT.T. Written as A @ A.T, it is half the work."""
    p = abs(errors)  # or 1 - p, which gives the same product
    weighted = XT * np.sqrt(p * (1 + 1e-15 - p))  # 1e-15, because p can round to 1
    return weighted @ weighted.T


def _softmax_hessian(parts: list[np.ndarray], errors: np.ndarray) -> np.ndarray:
    """One block for each pair of classes a and b, with -p_a p_b in the place of p (1 - p)."""
    p = errors + (errors < 0)  # the true class has the error p - 1
    weighted = np.concatenate([XT * class_p for XT, class_p in zip(parts, p, strict=True)])
    matrix, end = -(weighted @ weighted.T), 0
    for XT, class_errors in zip(parts, errors, strict=True):  # a = b keeps p (1 - p)
        start, end = end, end + len(XT)
        matrix[start:end, start:end] = _sigmoid_hessian(XT, class_errors)
    return matrix


def _blocks(n: int, width: int) -> list[slice]:
    """Share out n rows of `width` numbers among blocks that fit the processor's fast cache."""
    step = 2**18 // width  # 2 MB of floats
    return [slice(start, start + step) for start in range(0, n, step)]
