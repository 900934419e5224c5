"""Newton's steps for a big problem, where a Hessian costs as much as many steps."""

import numpy as np

from helpers.estimators.objective import Objective, Point
from helpers.estimators.steps import CLOSE, NewtonSteps, balanced

LARGEST_HESSIAN = 5000  # weights; such a matrix takes 200 MB


def price(objective: Objective, n_rows: float, apart: bool = False) -> float:
    """Roughly what a Hessian costs, counted in steps. A wrong guess costs time and nothing else."""
    (lines, d), n = objective.shape, len(objective.y)
    count, size = (lines, d) if apart else (1, lines * d)
    if count * size**2 > LARGEST_HESSIAN**2:
        return np.inf
    building = n_rows * (2 * d + count * size * (1 + 0.012 * size))
    inverting = count * size**2 * (10 + 0.06 * size)
    return (building + inverting) / (60_000 + n * (d * (0.25 + 0.1 * lines) + 5 * lines))


class ThriftySteps(NewtonSteps):
    """Buys a Hessian only when it saves more than it costs, and judges it on a sample of rows.

    In between the last one serves, corrected by how the slope has changed since (L-BFGS).
    """

    is_whole = may_stretch = False

    def __init__(self, objective: Objective) -> None:
        super().__init__(objective)
        if objective.l2[:-1].min() > 1e-25:  # with no real penalty, a sample could sway the answer
            half_a_step = int(self.n_rows * 0.5 / price(objective, self.n_rows))
            self.n_rows = max(20 * objective.shape[1], half_a_step)
        self.last: Point | None = None
        self.root: np.ndarray | None = None  # root^T root is the inverse of the Hessian
        self.memory: list[tuple[np.ndarray, np.ndarray, float]] = []
        self.steps, self.age, self.gain, self.loss_when_bought = 0, 0, np.inf, np.inf

    def next(self, point: Point) -> np.ndarray:
        if self.last is not None:
            moved, turned = point.weights - self.last.weights, point.slope - self.last.slope
            if (bend := np.vdot(moved, turned)) > 0:
                self.memory = [*self.memory[-15:], (moved, turned, bend)]
        self.last, self.age, self.steps = point, self.age + 1, self.steps + 1
        step = self._step(point.slope)
        if self._buy_hessian(point, -np.vdot(step, point.slope)):
            step = self._step(point.slope)
        self.gain = max(-np.vdot(step, point.slope), 1e-100)
        return step

    def is_done(self, point: Point, left: float) -> bool:
        # Only a whole Hessian sees every hidden way down. But the penalty limits how deep they go.
        most_left = (point.slope[:, :-1] ** 2 / (self.objective.l2[:-1] + 1e-16)).sum()
        is_sure = self.is_whole or most_left < 1e-6 * point.loss
        # Before the first Hessian no sample can sway the answer, and fewer digits will do.
        return is_sure and super().is_done(point, left / 1000 if self.root is None else left)

    def _buy_hessian(self, point: Point, gain: float) -> bool:
        objective, n, (lines, d) = self.objective, len(self.objective.y), self.objective.shape
        n_rows = self.n_rows if self.root is None else self.n_rows * 3 // 2
        n_rows = n_rows if n_rows < n / 2 else n
        hurry = 1 + (self.steps / 75) ** 2  # the steps are limited, so late ones are dear
        apart = (
            lines > 1 and not self.is_whole and price(objective, n_rows) > 2 * self.steps * hurry
        )
        if apart and self.loss_when_bought < 1.02 * point.loss and self.age < 30:
            return False  # the last one is as good as new
        # Each step shrinks the gap by some factor, and that tells how many steps are left.
        gap = max(gain / point.loss, CLOSE)
        factor_now = gain / self.gain if self.steps > 1 else 0.03
        factor_after = 4 * d * (1 / n_rows - 1 / n) + min(gap, 0.05) + 0.15 * apart
        now, after = np.log(CLOSE / 10 / gap) / np.log(
            np.clip([factor_now, factor_after], 1e-4, 0.95)
        )
        if price(objective, n_rows, apart) > min(now - after, 2 * self.age) * hurry:
            return False
        hessians, scale = balanced(objective.hessian(point, n_rows, apart=apart))
        self.root = np.linalg.inv(np.linalg.cholesky(hessians)) / scale[:, None, :]
        self.n_rows, self.is_whole, self.loss_when_bought = n_rows, not apart, point.loss
        self.age, self.memory = 0, []
        return True

    def _divide(self, slope: np.ndarray) -> np.ndarray:
        if self.root is None:
            return max(4, len(slope)) * slope  # about right for scaled, unrelated columns
        step = self.root.mT @ (self.root @ slope.reshape(len(self.root), -1, 1))
        step = step.reshape(slope.shape)
        return step - step.mean(axis=0) if len(step) > 1 else step  # softmax ignores a shared part

    def _step(self, slope: np.ndarray) -> np.ndarray:
        amounts = []
        for moved, turned, bend in reversed(self.memory):
            amounts.append(np.vdot(moved, slope) / bend)
            slope = slope - amounts[-1] * turned
        step = self._divide(slope)
        if self.memory and not self.is_whole:
            _, turned, bend = self.memory[-1]
            step *= bend / np.vdot(turned, self._divide(turned))
        for moved, turned, bend in self.memory:
            step += (amounts.pop() - np.vdot(turned, step) / bend) * moved
        return -step
