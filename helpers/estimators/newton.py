"""Newton's method: choose a step, check it, and stop when nothing is left to gain."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpers.estimators.exact_steps import ExactSteps
from helpers.estimators.objective import Objective, Point
from helpers.estimators.thrifty_steps import ThriftySteps


class Walk(NamedTuple):
    weights: np.ndarray
    losses: list[float]  # after each step
    arrived: bool


def walk(
    objective: Objective, point: Point, iterations: int, meets_tol: Callable | None = None
) -> Walk:
    """Step down from `point` until it `meets_tol` or, with no tol, until the bottom."""
    steps = _choose_steps(objective)
    finish = Finish(objective, steps)
    losses: list[float] = []
    for _ in range(iterations):
        step = steps.next(point)
        gain = objective.gain(point, step)
        is_last = not meets_tol and finish.is_near(point, step, gain, losses)
        if is_last and _is_short(step) and not objective.has_outliers:
            # So small a step needs no check: in a bowl it brings half of its gain.
            losses.append(point.loss - gain / 2)
            return Walk(point.weights + step, losses, True)
        point = _line_search(objective, point, step, gain)
        losses.append(point.loss)
        arrived = meets_tol(point) if meets_tol else (is_last or point.loss < finish.floor)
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


def _choose_steps(objective: Objective) -> ExactSteps | ThriftySteps:
    size = objective.shape[0] * objective.shape[1]
    work = (len(objective.y) + size) * size * (size + 30)  # for one Hessian, roughly
    # Beside an outlier the curvature changes so fast that an old Hessian is of little use.
    is_cheap = work < (3e9 if objective.has_outliers else 3e6)
    return ExactSteps(objective) if is_cheap or objective.has_l1 else ThriftySteps(objective)


class Finish:
    """Judges whether a walk is one step from the bottom."""

    def __init__(self, objective: Objective, steps: ExactSteps | ThriftySteps) -> None:
        self.objective, self.steps, self.last_gain = objective, steps, 0.0
        # If the classes can be parted cleanly, the loss falls for ever. This is as good as 0.
        self.floor = 1e-30 if objective.has_l1 or objective.l2.any() else 1e-10

    def is_near(self, point: Point, step: np.ndarray, gain: float, losses: list) -> bool:
        """Is gain / loss tiny? The three tests below correct that share where it misleads."""
        share_left = gain / point.loss
        if not _is_short(step):
            share_left *= 100  # a long step that gains little runs along a valley, which may go on
        elif share_left < 1e-8 and 0 < gain < self.last_gain and not self.objective.has_l1:
            share_left *= gain / self.last_gain  # the gain will shrink as fast again
        if len(losses) > 20:  # rounding can promise a gain for ever; trust what 20 steps brought
            share_left = min(share_left, losses[-20] / point.loss - 1)
        self.last_gain = gain
        return self.steps.is_close(point, share_left) and self.objective.is_flat(point)


def _is_short(step: np.ndarray) -> bool:
    return abs(step).max() < 0.01
