"""Fitting with a learning rate: plain descent, mini-batch descent (SGD) and Adam."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from helpers.estimators.blocks import blocks
from helpers.estimators.objective import ABOVE_TOL, Fit, Objective
from helpers.logistic import gradient, shrink, softmax_gradient

LOSS_ROSE = "The loss rose during the fit. Lower the learning_rate, or scale the columns."


def _slope(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The gradient of the mean log-loss. Each score's weights end in its bias."""
    if len(weights) == 1:
        return np.append(*gradient(X, y, weights[0, :-1], weights[0, -1]))
    one_hot = y[:, None] == np.arange(len(weights))
    return np.vstack(softmax_gradient(X, one_hot, weights[:, :-1].T, weights[:, -1])).T


@np.errstate(over="ignore", invalid="ignore")  # a walk that flies off is stopped and reported
def descend(X: np.ndarray, y: np.ndarray, l1: float, l2: float, model: Any) -> Fit:
    """Walk downhill from zero, with the settings of `model`. An iteration visits every row once."""
    origin, rate = np.zeros(X.shape[1]), model.learning_rate
    objective = Objective(X, y, l1, l2, centre=origin, scale=origin + 1)
    point, random = objective.at(np.zeros(objective.shape)), check_random_state(model.random_state)
    in_batches, batches = model.solver in ("sgd", "adam"), [slice(None)]
    mean, square, steps = 0.0, 0.0, 0
    losses, advice = [point.loss], ABOVE_TOL if model.tol else ""
    for _ in range(model.iterations):
        weights = point.weights
        if in_batches:
            order = random.permutation(len(y))
            batches = [order[block] for block in blocks(len(y), 1, model.batch_size)]
        for batch in batches:
            slope = point.slope
            if in_batches or len(weights) == 1:  # the lesson's own sums give its very digits
                slope = _slope(X[batch], y[batch], weights) + objective.l2 * weights
            if model.solver == "adam":  # the slope's running mean, over its running size
                steps += 1
                mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
                slope = mean / (1 - 0.9**steps) / (np.sqrt(square / (1 - 0.999**steps)) + 1e-8)
            weights = weights - rate * slope
            if l1:
                weights = shrink(weights, rate * objective.l1)
        moved = objective.at(weights)
        if not np.isfinite(moved.loss + weights.sum()):
            advice = LOSS_ROSE
            break
        point = moved
        losses.append(point.loss)
        if model.tol and abs(objective.steepest(point)).max() <= model.tol:
            advice = ""
            break
    # Batches make the loss jitter, so there only the end is compared with the start.
    rise = losses[-1] - losses[0] if in_batches else np.diff(losses).max(initial=0)
    advice = LOSS_ROSE if rise > 1e-12 else advice
    return Fit(point.weights[:, :-1], point.weights[:, -1], origin, losses[1:], advice)
