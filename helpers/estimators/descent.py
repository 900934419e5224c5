"""Fitting with a learning rate: plain descent, mini-batch descent (SGD) and Adam."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from helpers.estimators.losses import loss_and_errors
from helpers.estimators.objective import Penalty
from helpers.logistic import gradient


def slopes(X: np.ndarray, y: np.ndarray, weights: np.ndarray, penalty: Penalty) -> np.ndarray:
    """The gradient of the loss and the L2 penalty. Each line of `weights` ends in its bias."""
    if len(weights) == 1:
        slope = np.append(*gradient(X, y, weights[0, :-1], weights[0, -1]))
    else:
        _, errors = loss_and_errors(weights[:, :-1] @ X.T + weights[:, -1:], y)
        slope = np.column_stack([errors @ X, errors.sum(axis=1)]) / len(y)
    return slope + penalty.l2 * weights


@np.errstate(over="ignore", invalid="ignore")  # a walk that flies off is stopped and reported
def descend(
    model: Any, X: np.ndarray, y: np.ndarray, lines: int, l1: float, l2: float
) -> tuple[np.ndarray, list[float], str]:
    """Walk downhill from zero. Returns the weights, the loss after each pass, and any warning."""
    is_weight = np.append(np.ones(X.shape[1]), 0)
    penalty, rate = Penalty(l1 * is_weight, l2 * is_weight), model.learning_rate
    weights = mean = square = np.zeros((lines, X.shape[1] + 1))
    random, steps = check_random_state(model.random_state), 0
    in_batches = model.solver in ("sgd", "adam")
    losses, advice = [float(np.log(max(lines, 2)))], ""
    for _ in range(model.iterations):
        moved, batches = weights, [slice(None)]
        if in_batches:
            batches = np.split(random.permutation(len(y)), range(0, len(y), model.batch_size)[1:])
        for batch in batches:
            slope = slopes(X[batch], y[batch], moved, penalty)
            if model.solver == "adam":  # a running mean of the slope, over its running size
                steps += 1
                mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
                slope = mean / (1 - 0.9**steps) / (np.sqrt(square / (1 - 0.999**steps)) + 1e-8)
            moved = moved - rate * slope
            if l1:
                moved = shrink(moved, rate * penalty.l1)
        loss = loss_and_errors(moved[:, :-1] @ X.T + moved[:, -1:], y)[0] + penalty.of(moved)
        if not np.isfinite(loss + moved.sum()):
            return weights, losses[1:], LOSS_ROSE
        weights = moved
        losses.append(loss)
        if model.tol is not None:
            if abs(penalty.steepest(weights, slopes(X, y, weights, penalty))).max() <= model.tol:
                break
    else:
        if model.tol is not None:
            advice = f"The gradient is still above tol={model.tol}. Raise iterations or tol."
    # Batches make the loss jitter, so there only the end is compared with the start.
    rise = losses[-1] - losses[0] if in_batches else np.diff(losses).max()
    return weights, losses[1:], LOSS_ROSE if rise > 1e-12 else advice


LOSS_ROSE = "The loss rose during the fit. Lower the learning_rate, or scale the columns."


def shrink(values, amount):
    return values - np.clip(values, -amount, amount)
