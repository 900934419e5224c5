"""Fitting without a learning rate: scale the columns, walk to the bottom, and scale back."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.estimators.newton import Walk, walk
from helpers.estimators.objective import ABOVE_TOL, Fit, Objective, Point
from helpers.estimators.scaling import easier_columns, standardise

NOT_THERE = (
    "The fit did not reach the optimum. Raise iterations, lower C, "
    "or remove extreme values and columns that nearly copy others."
)


def find_optimum(
    X: np.ndarray,
    y: np.ndarray,
    l1: float,
    l2: Any,
    iterations: int,
    tol: float | None = None,
    tries: int = 0,
) -> Fit:
    """The best weights. `tries` counts the earlier walks that went wrong."""
    objective, origin, unit = standardise(X, y, l1, l2)
    objective.is_hard = tries > 0

    def meets_tol(point: Point) -> bool:  # both for the scaled columns and for X as it came
        slope = objective.steepest(point)
        raw = (slope[:, :-1] * objective.scale + slope[:, -1:] * objective.centre) * unit
        return max(abs(slope).max(), abs(raw + slope[:, -1:] * origin).max()) <= tol

    rule, may_retry = meets_tol if tol else None, tries < 2 and not l1
    patience = min(iterations, max(200, min(X.shape))) if may_retry else iterations
    result = walk(objective, _start(objective), patience, rule)
    # Huge weights cancel each other, and then rounding can fake an arrival.
    went_wrong = not result.arrived or abs(result.weights).max() > 1e5
    if went_wrong and may_retry and len(result.losses) < iterations:
        result = _retry(objective, result, iterations - len(result.losses), rule, tries + 1)
    w, b = objective.unscaled(_without_shared_part(result.weights, objective))
    advice = ABOVE_TOL if tol else NOT_THERE
    return Fit(w / unit, b, origin, result.losses, "" if result.arrived else advice)


def _start(objective: Objective) -> Point:
    """The classes' shares alone or, for a long table, a rough fit to a few of its rows."""
    weights, shares = np.zeros(objective.shape), np.bincount(objective.y) / len(objective.y)
    weights[:, -1] = np.log(shares if len(shares) > 2 else shares[1] / shares[0])
    every = min(25, len(objective.y) // max(40 * objective.shape[1], 1500))
    if every >= 10 and objective.l2.any() and not objective.has_l1:
        X, y = objective.X[::every], objective.y[::every]
        if np.bincount(y, minlength=len(shares)).min() > 10:
            l2 = (objective.l2[:-1] + 0.1 / len(y)) * objective.scale**2  # a little more
            sample = Objective(X, y, 0, l2, objective.centre, objective.scale)
            rough = objective.at(walk(sample, sample.at(weights), 3).weights)
            if rough.loss < -shares @ np.log(shares):  # the loss of the shares alone
                return rough
    return objective.at(weights)


def _retry(
    objective: Objective, result: Walk, iterations: int, meets_tol: Callable | None, tries: int
) -> Walk:
    """Start again on easier columns. If that does not settle it, walk on from the better end."""
    table, mixtures, l2 = easier_columns(objective)
    fit = find_optimum(table, objective.y, 0, l2, iterations, None, tries)
    point = objective.at(np.column_stack([fit.weights @ mixtures.T, fit.intercept]))
    if point.loss < result.losses[-1] * (1 + 1e-6):  # an outlier can spoil the mixtures
        arrived = meets_tol(point) if meets_tol else not fit.advice and objective.is_flat(point)
        result = Walk(point.weights, fit.losses, arrived)
    if result.arrived:
        return result
    rest = walk(objective, objective.at(result.weights), iterations - len(fit.losses), meets_tol)
    return Walk(rest.weights, result.losses + rest.losses, rest.arrived)


def _without_shared_part(weights: np.ndarray, objective: Objective) -> np.ndarray:
    """Softmax ignores what all classes share. Remove it, so that there is only one answer."""
    if len(weights) == 1:
        return weights
    lower_median = np.sort(weights, axis=0)[(len(weights) - 1) // 2]  # L1 alone likes it at 0
    shared = np.where(objective.l1, lower_median * (not objective.l2.any()), weights.mean(axis=0))
    return weights - shared
