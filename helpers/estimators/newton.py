"""Fitting without a learning rate: step downhill until nothing is left to gain."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.estimators.exact_steps import ExactSteps
from helpers.estimators.objective import ABOVE_TOL, Fit, Objective, Point
from helpers.estimators.scaling import easier_columns, standardise
from helpers.estimators.thrifty_steps import ThriftySteps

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
    may_retry: bool = True,
) -> Fit:
    """The best weights. A walk that takes too long starts again on easier columns."""
    objective, origin, unit = standardise(X, y, l1, l2)

    def meets_tol(point: Point) -> bool:  # both for the scaled columns and for X as it came
        slope = objective.steepest(point)
        raw = (slope[:, :-1] * objective.scale + slope[:, -1:] * objective.centre) * unit
        return max(abs(slope).max(), abs(raw + slope[:, -1:] * origin).max()) <= tol

    patience = min(iterations, max(200, min(X.shape))) if may_retry and not l1 else iterations
    weights, losses, arrived = _walk(objective, patience, meets_tol if tol else None)
    if not arrived and patience < iterations:
        table, mixtures, l2 = easier_columns(objective)
        fit = find_optimum(
            table, y, 0, l2, iterations - patience, None, X.shape[1] > table.shape[1]
        )
        w, b = fit.weights @ mixtures.T, fit.bias - fit.weights @ fit.origin
        point = objective.at(np.column_stack([w, b]))
        if point.loss < losses[-1] * 1.001:  # mixing in an outlier can spoil the new columns
            weights, losses = point.weights, fit.losses
            arrived = meets_tol(point) if tol else not fit.advice and objective.is_flat(point)
    if len(weights) > 1:  # softmax ignores a part that all classes share, so leave none
        weights = weights - weights.mean(axis=0) * (objective.l1 == 0)
    w, b = objective.unscaled(weights)
    return Fit(w / unit, b, origin, losses, "" if arrived else ABOVE_TOL if tol else NOT_THERE)


def _walk(
    objective: Objective, iterations: int, meets_tol: Callable | None = None
) -> tuple[np.ndarray, list[float], bool]:
    """Returns the weights, the loss after each step, and whether the walk has arrived."""
    steps = _choose_steps(objective)
    # If the classes can be parted cleanly, the loss falls for ever. Stop when it is as good as 0.
    floor = 1e-30 if objective.has_l1 or objective.l2.any() else 1e-10
    point, last_gain = _start(objective), 0.0
    losses: list[float] = []
    for _ in range(iterations):
        step = steps.next(point)
        gain, is_short = objective.gain(point, step), abs(step).max() < 0.01
        left = gain / point.loss  # the share of the loss that seems left to gain
        if not is_short:
            left *= 100  # a long step that gains little runs along a valley, which may go on
        elif left < 1e-8 and 0 < gain < last_gain and not objective.has_l1:
            left *= gain / last_gain  # near the bottom, the gain will shrink as fast again
        if len(losses) > 20:
            left = min(left, losses[-20] / point.loss - 1)  # rounding can promise gains for ever
        is_last = not meets_tol and steps.is_close(point, left) and objective.is_flat(point)
        if is_last and is_short and not objective.has_outliers:  # a bowl gives half the gain
            return point.weights + step, [*losses, point.loss - gain / 2], True
        point, last_gain = _line_search(objective, point, step, gain), gain
        losses.append(point.loss)
        if meets_tol(point) if meets_tol else is_last or point.loss < floor:
            return point.weights, losses, True
    return point.weights, losses, False


def _choose_steps(objective: Objective) -> ExactSteps | ThriftySteps:
    size = objective.shape[0] * objective.shape[1]
    work = (len(objective.y) + size) * size * (size + 30)  # for one Hessian, roughly
    # Beside an outlier the curvature changes so fast that an old Hessian is of little use.
    is_cheap = work < (3e9 if objective.has_outliers else 3e6)
    return ExactSteps(objective) if is_cheap or objective.has_l1 else ThriftySteps(objective)


def _start(objective: Objective) -> Point:
    """The classes' shares alone or, for a long table, a rough fit to a few of its rows."""
    weights, shares = np.zeros(objective.shape), np.bincount(objective.y) / len(objective.y)
    weights[:, -1] = np.log(shares if len(shares) > 2 else shares[1] / shares[0])
    every = min(25, len(objective.y) // max(40 * objective.shape[1], 1500))
    if every >= 10 and objective.l2.any() and not objective.has_l1:
        X, y = objective.X[::every], objective.y[::every]
        if np.bincount(y, minlength=len(shares)).min() > 10:
            l2 = (objective.l2[:-1] + 0.1 / len(y)) * objective.scale**2
            sample = Objective(X, y, 0, l2, objective.centre, objective.scale)
            rough = objective.at(_walk(sample, 3)[0])
            if rough.loss < -shares @ np.log(shares):  # the loss of the shares alone
                return rough
    return objective.at(weights)


def _line_search(objective: Objective, point: Point, step: np.ndarray, gain: float) -> Point:
    """Take the step, or a shorter one if it overshoots."""
    length = min(1, 10 * (1 + abs(point.weights).max()) / (abs(step).max() or 1))
    for _ in range(60):
        new = objective.at(point.weights + length * step)
        if new.loss <= point.loss * (1 + 1e-14) - 1e-4 * length * gain:
            return new
        length /= 3
    return point
