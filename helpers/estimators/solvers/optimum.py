"""Fitting without a learning rate: scale the table, choose a solver and a start, and scale back."""

import numpy as np

from helpers.estimators.solvers.lbfgs import lbfgs
from helpers.estimators.solvers.newton import newton
from helpers.estimators.solvers.objective import Fit, Objective
from helpers.estimators.solvers.scaling import scale_table

WIDE = 150  # with more weights than this, L-BFGS has the first try
MOST_WEIGHTS = 5000  # for a Hessian, which then takes 200 MB


def find_optimum(
    X: np.ndarray, y: np.ndarray, l1: float, l2: float, iterations: int, tol: float | None
) -> tuple[Fit, np.ndarray]:
    """The best weights for X - origin, and that origin."""
    objective = Objective(scale_table(X, l1, l2), y, l1, l2)
    if objective.shape[0] * X.shape[1] <= WIDE or l1:
        fit = _by_newton(objective, iterations, tol)
    else:
        in_row_space = X.shape[1] > len(X) and l2 > 0
        size = objective.shape[0] * (len(X) if in_row_space else X.shape[1])
        budget = min(iterations, 50 + size // 4) if size <= MOST_WEIGHTS else iterations
        fit = lbfgs(objective, objective.at(_bias_only(objective)), budget, tol)
        if not fit.converged and size <= MOST_WEIGHTS:  # dearer steps, but surer ones
            second_try = _in_row_space if in_row_space else _by_newton
            fit = second_try(objective, iterations, tol) or fit
    weights = _without_shared(fit.weights, objective) / np.append(objective.table.unit, 1)
    return fit._replace(weights=weights), objective.table.origin


def _bias_only(objective: Objective) -> np.ndarray:
    """The best weights that ignore X: each bias is the log-odds of its class against class 0."""
    weights, counts = np.zeros(objective.shape), np.bincount(objective.y)
    weights[:, -1] = np.log(counts / counts[0])[-len(weights) :]  # two classes need only one
    return weights


def _by_newton(objective: Objective, iterations: int, tol: float | None) -> Fit:
    """On a long table, every k-th row is enough for a start and for the first Hessians."""
    table, y, (l1, l2) = objective.table, objective.y, objective.penalties
    start, k = _bias_only(objective), min(32, len(y) // max(400, 20 * objective.shape[1]))
    if k < 4 or l1 or y[::k].max() < y.max():  # The sample must have the last class.
        return newton(objective, objective.at(start), iterations, tol)
    # l2 is 1 / (C n), and the sample has n / k rows. With no penalty it borrows C = 1 for the
    # scaled columns, since only a penalty holds back the weight of a column that it misses.
    few = table._replace(X=table.X[::k].copy(), unit=table.unit if l2 else np.ones_like(table.unit))
    sample = Objective(few, y[::k], 0, k * (l2 or 1 / len(y)))
    warm_start = objective.at(newton(sample, sample.at(start), iterations=6, tol=2e-3).weights)
    shares = np.bincount(y) / len(y)  # their entropy is the loss at `start`, without the work
    point = warm_start if warm_start.loss < -shares @ np.log(shares) else objective.at(start)
    fit = newton(objective, point, iterations, tol, stride=k // 2 if l2 else 1)
    is_separable = not l2 and min(fit.losses, default=1) < 1e-10  # The end depends on the start.
    return newton(objective, objective.at(start), iterations, tol) if is_separable else fit


def _in_row_space(objective: Objective, iterations: int, tol: float | None) -> Fit | None:
    """With L2, the best weights are a mixture of the n rows, so n new columns can stand for all."""
    table, y, (_, l2) = objective.table, objective.y, objective.penalties
    basis, narrow = np.linalg.qr((table.X * table.unit).T)  # X = narrow.T @ basis.T
    small = Objective(scale_table(narrow.T, 0, l2), y, 0, l2)
    fit = _by_newton(small, iterations, tol and tol / len(y))  # a slope in X mixes n of these
    w = fit.weights[:, :-1] / small.table.unit
    bias = fit.weights[:, -1] - w @ small.table.origin
    weights = np.column_stack([w @ basis.T * table.unit, bias])
    # Beside a huge column, QR loses the digits of the others. The loss then gives it away.
    same_loss = np.isclose(objective.at(weights).loss, small.at(fit.weights).loss, 1e-6, atol=0)
    return fit._replace(weights=weights) if same_loss else None


def _without_shared(weights: np.ndarray, objective: Objective) -> np.ndarray:
    """Softmax ignores what all classes share. Remove it, so that there is only one answer."""
    if len(weights) == 1:
        return weights
    lower_median = np.sort(weights, axis=0)[(len(weights) - 1) // 2]  # makes sum(|w|) smallest
    under_l1 = 0 if objective.l2.any() else lower_median  # L1 with L2 has only one answer already
    return weights - np.where(objective.l1, under_l1, weights.mean(axis=0))
