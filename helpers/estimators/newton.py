"""Fitting without a learning rate: step downhill until nothing is left to gain. Start at `walk`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from helpers.estimators.exact_steps import ExactSteps
from helpers.estimators.objective import ABOVE_TOL, Fit, Objective, Point
from helpers.estimators.scaling import easier_columns, standardise
from helpers.estimators.thrifty_steps import ThriftySteps

SHORT_STEP = 0.01
NOT_THERE = (
    "The fit did not reach the optimum. Raise iterations, lower C, "
    "or remove extreme values and columns that nearly copy others."
)


class Walk(NamedTuple):
    weights: np.ndarray
    losses: list[float]  # after each step
    arrived: bool


def walk(
    objective: Objective, point: Point, iterations: int, meets_tol: Callable | None = None
) -> Walk:
    """Step down from `point` until it `meets_tol` or, with no tol, until the bottom."""
    steps, last_gain = _choose_steps(objective), 0.0
    # If the classes can be parted cleanly, the loss falls for ever. Stop when it is as good as 0.
    floor = 1e-30 if objective.has_l1 or objective.l2.any() else 1e-10
    losses: list[float] = []
    for _ in range(iterations):
        step = steps.next(point)
        gain, is_short = objective.gain(point, step), abs(step).max() < SHORT_STEP
        share_left = _share_left(gain / point.loss, last_gain / point.loss, is_short, losses)
        is_last = not meets_tol and steps.is_close(point, share_left) and objective.is_flat(point)
        if is_last and is_short and not objective.has_outliers:
            # So small a step needs no check: in a bowl it brings half of its gain.
            return Walk(point.weights + step, [*losses, point.loss - gain / 2], True)
        point = _line_search(objective, point, step, gain)
        last_gain = 0.0 if objective.has_l1 else gain  # a weight that joins breaks the trend
        losses.append(point.loss)
        arrived = meets_tol(point) if meets_tol else (is_last or point.loss < floor)
        if arrived:
            return Walk(point.weights, losses, True)
    return Walk(point.weights, losses, False)


def _line_search(objective: Objective, point: Point, step: np.ndarray, gain: float) -> Point:
    """Take the step, or a shorter one if it overshoots."""
    length = min(1, 10 * (1 + abs(point.weights).max()) / (abs(step).max() or 1))  # no wild leaps
    for _ in range(60):
        new = objective.at(point.weights + length * step)
        if new.loss <= point.loss * (1 + 1e-14) - 1e-4 * length * gain:  # it fell, rounding aside
            return new
        length /= 3
    return point


def _share_left(gain: float, last_gain: float, is_short: bool, losses: list[float]) -> float:
    """The share of the loss that seems left to gain. The gains are shares of the loss too."""
    if not is_short:
        gain *= 100  # a long step that gains little runs along a valley, which may go on
    elif 0 < gain < min(last_gain, 1e-8):
        gain *= gain / last_gain  # near the bottom, the gain will shrink as fast again
    # Rounding can promise a gain for ever, so believe no more than the last 20 steps brought.
    return min(gain, losses[-20] / losses[-1] - 1) if len(losses) > 20 else gain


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
            l2 = (objective.l2[:-1] + 0.1 / len(y)) * objective.scale**2  # a little more
            sample = Objective(X, y, 0, l2, objective.centre, objective.scale)
            rough = objective.at(walk(sample, sample.at(weights), 3).weights)
            if rough.loss < -shares @ np.log(shares):  # the loss of the shares alone
                return rough
    return objective.at(weights)


def find_optimum(
    X: np.ndarray,
    y: np.ndarray,
    l1: float,
    l2: Any,
    iterations: int,
    tol: float | None = None,
    tries: int = 0,
) -> Fit:
    """The best weights. A walk that takes too long starts again on easier columns."""
    objective, origin, unit = standardise(X, y, l1, l2)
    objective.is_hard = tries > 0

    def meets_tol(point: Point) -> bool:  # both for the scaled columns and for X as it came
        slope = objective.steepest(point)
        raw = (slope[:, :-1] * objective.scale + slope[:, -1:] * objective.centre) * unit
        return max(abs(slope).max(), abs(raw + slope[:, -1:] * origin).max()) <= tol

    rule = meets_tol if tol else None
    may_retry = tries < 2 and not l1
    patience = min(iterations, max(200, min(X.shape))) if may_retry else iterations
    weights, losses, arrived = walk(objective, _start(objective), patience, rule)
    unused = iterations - len(losses)
    # Huge weights cancel each other, and then rounding can fake an arrival.
    if may_retry and unused and (not arrived or abs(weights).max() > 1e5):
        table, mixtures, l2_each = easier_columns(objective)
        fit = find_optimum(table, y, 0, l2_each, unused, None, tries + 1)
        point = objective.at(np.column_stack([fit.weights @ mixtures.T, fit.intercept]))
        if point.loss < losses[-1] * (1 + 1e-6):  # mixing in an outlier can spoil the new columns
            weights, losses = point.weights, fit.losses
            arrived = meets_tol(point) if tol else not fit.advice and objective.is_flat(point)
        if not arrived:
            last = walk(objective, objective.at(weights), unused - len(fit.losses), rule)
            weights, losses, arrived = last.weights, losses + last.losses, last.arrived
    w, b = objective.unscaled(_without_shared_part(weights, objective))
    return Fit(w / unit, b, origin, losses, "" if arrived else ABOVE_TOL if tol else NOT_THERE)


def _without_shared_part(weights: np.ndarray, objective: Objective) -> np.ndarray:
    """Softmax ignores what all classes share. Remove it, so that there is only one answer."""
    if len(weights) == 1:
        return weights
    lower_median = np.sort(weights, axis=0)[(len(weights) - 1) // 2]  # L1 alone likes it at 0
    shared = np.where(objective.l1, lower_median * (not objective.l2.any()), weights.mean(axis=0))
    return weights - shared
