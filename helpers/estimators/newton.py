"""Fitting without a learning rate: step downhill until nothing is left to gain."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.estimators.objective import Fit, Objective, Point
from helpers.estimators.scaling import easier_basis, standardise
from helpers.estimators.steps import NewtonSteps, SparseSteps
from helpers.estimators.thrifty import ThriftySteps, price

PATIENCE = 25  # a walk is stuck if this many steps do not bring it ten times closer
STUCK = "The fit is stuck above the optimum. Lower C, or remove columns that nearly copy others."
OUT_OF_STEPS = "The fit did not reach the optimum. Raise iterations, or lower C."
ABOVE_TOL = "Rounding keeps the gradient above tol. Raise tol, or scale the columns."


def find_optimum(
    X: np.ndarray,
    y: np.ndarray,
    l1: float,
    l2: Any,
    iterations: int,
    tol: float,
    may_retry: bool = True,
) -> Fit:
    """The best weights. A `tol` of 0 means none. A stuck walk starts again on easier columns."""
    objective, origin, unit, has_outliers = standardise(X, y, l1, l2)

    def meets_tol(point: Point) -> bool:  # both for the scaled columns and for X as it came
        slope = objective.steepest(point)
        raw = (slope[:, :-1] * objective.scale + slope[:, -1:] * objective.centre) * unit
        return max(abs(slope).max(), abs(raw + slope[:, -1:] * origin).max()) <= tol

    steps = _choose_steps(objective, has_outliers)
    is_wide = X.shape[1] > len(X)
    can_retry = may_retry and not l1 and (is_wide or not has_outliers)
    weights, losses, advice = _minimise(steps, iterations, meets_tol if tol else None, can_retry)
    if advice == STUCK:
        table, mixtures, l2 = easier_basis(objective)
        w, b, shift, losses, advice = find_optimum(table, y, 0, l2, iterations, 0, is_wide)
        weights = np.column_stack([w @ mixtures.T, b - w @ shift])
        if abs(objective.at(weights).slope).max() > 1e-4:
            advice = advice or STUCK
    if tol and not advice and not meets_tol(objective.at(weights)):
        advice = ABOVE_TOL
    if len(weights) > 1:  # softmax ignores a part that all classes share, so leave none
        weights = weights - weights.mean(axis=0) * (objective.l1 == 0)
    w, b = objective.unscaled(weights)
    return Fit(w / unit, b, origin, losses, advice)


def _choose_steps(objective: Objective, has_outliers: bool = False) -> NewtonSteps:
    if objective.has_l1:
        return SparseSteps(objective)
    # Beside a wild outlier the curvature changes so fast that an old Hessian is of no use.
    affordable = 300 if has_outliers else 0 if objective.Z is None else 3
    is_cheap = price(objective, len(objective.y)) < affordable
    return NewtonSteps(objective) if is_cheap else ThriftySteps(objective)


def _minimise(
    steps: NewtonSteps, iterations: int, meets_tol: Callable | None = None, can_retry: bool = False
) -> tuple[np.ndarray, list[float], str]:
    """Returns the weights, the loss after each step, and any warning."""
    objective, point = steps.objective, _start(steps)
    losses: list[float] = []
    gaps: list[float] = []
    # If the classes can be parted cleanly, the loss falls for ever. Stop when it is as good as 0.
    floor = 1e-30 if objective.has_l1 or objective.l2.any() else 1e-10
    for _ in range(iterations):
        step = steps.next(point)
        gain = objective.l1_penalty(point.weights) - objective.l1_penalty(point.weights + step)
        gain -= np.vdot(point.slope, step)
        gap = max(gain / point.loss, 1e-100)  # the share of the loss that this step aims to gain
        gaps.append(gap)
        is_settling = abs(step).max() < 0.01 and not objective.has_l1
        left = gap * gap / max(gaps[-2:]) if is_settling else gap  # it will shrink as fast again
        if is_settling and gap < 1e-8 and not meets_tol and steps.is_done(point, left):
            # So small a step needs no pass over the table: it gains what Newton's method expects.
            return point.weights + step, [*losses, point.loss - gain / 2], ""
        point = _line_search(steps, point, step, gain)
        losses.append(point.loss)
        if point.loss < floor or (meets_tol(point) if meets_tol else steps.is_done(point, left)):
            return point.weights, losses, ""
        if len(gaps) > PATIENCE and min(gaps[-PATIENCE:]) > min(gaps[:-PATIENCE]) / 10:
            # New columns help against near copies, which only a whole Hessian shows, or width.
            if can_retry and (steps.is_whole or objective.shape[1] > len(objective.y) + 1):
                return point.weights, losses, STUCK
            if gap < (1e-10 if steps.is_whole else 1e-15):  # only rounding is left
                return point.weights, losses, ""
    return point.weights, losses, OUT_OF_STEPS


def _start(steps: NewtonSteps) -> Point:
    """The classes' shares alone or, for a long table, a rough fit to a few of its rows."""
    objective, n = steps.objective, len(steps.objective.y)
    weights, shares = np.zeros(objective.shape), objective.counts / n
    weights[:, -1] = np.log(shares if len(shares) > 2 else shares[1] / shares[0])
    every = min(25, n // max(40 * objective.shape[1], 1500))
    if every >= 6 and steps.n_rows < n:
        X, y = objective.X[::every], objective.y[::every]
        if np.bincount(y, minlength=len(shares)).min() > 10:
            l2 = (objective.l2[:-1] + 0.1 / len(y)) * objective.scale**2
            sample = Objective(X, y, 0, l2, objective.centre, objective.scale)
            rough = objective.at(_minimise(_choose_steps(sample), 4)[0])
            if rough.loss < -shares @ np.log(shares):
                return rough
    return objective.at(weights)


def _line_search(steps: NewtonSteps, point: Point, step: np.ndarray, gain: float) -> Point:
    """Take the step: a shorter one if it overshoots, a longer one if it falls far short."""
    objective, start = steps.objective, point.weights
    length = min(1, 10 * (1 + abs(start).max()) / (abs(step).max() or 1))
    for _ in range(60):
        new = objective.at(start + length * step)
        if new.loss <= point.loss * (1 + 1e-14) - 1e-4 * length * gain:
            break
        length /= 3
    else:
        return point
    # Newton's method expects to gain half of `gain`. Much more means that the way goes on.
    may_stretch = steps.may_stretch and length == 1 and gain > 1e-14 * point.loss
    while may_stretch and point.loss - new.loss > 0.6 * length * gain:
        length *= 2
        further = objective.at(start + length * step)
        if further.loss >= new.loss or objective.has_l1 and further.weights[new.weights == 0].any():
            break
        new = further
    return new
