"""Newton's steps for a big table, where a Hessian costs as much as many steps.

So we make do with a guess, and correct it by what the last steps met. We buy a Hessian only when
the steps are slow and have already cost as much as it would. A wrong price costs nothing but time.
"""

from collections import deque

import numpy as np

from helpers.estimators.hessian import divide, hessian
from helpers.estimators.objective import CLOSE, Objective, Point

SLOW = 0.15  # a step is slow if it still gains this share of what the last one did
LARGEST_HESSIAN = 25_000_000  # numbers, which take 200 MB
SEED = 982_451_653  # not 0 or 42: the sample must not follow data that was made with the same seed


class ThriftySteps:
    def __init__(self, objective: Objective) -> None:
        self.objective, self.n = objective, len(objective.y)
        self.lines, self.width = objective.shape
        # A Hessian is judged on a sample of rows. With no penalty, that could sway the answer.
        enough = max(20 * self.width, 5 * self.n / (30 + self.lines * self.width))
        self.n_rows = enough if objective.l2.any() else self.n
        self.factors: list[np.ndarray] = []  # none yet, the whole Hessian's, or one for each class
        self.memory: deque = deque(maxlen=8)  # how the weights moved, and how the slope turned
        self.last: Point | None = None
        self.last_gain, self.spent, self.spent_at_parts = np.inf, 0, 0  # spent counts steps

    def next(self, point: Point) -> np.ndarray:
        if self.last:
            moved, turned = point.weights - self.last.weights, point.slope - self.last.slope
            if (bend := np.vdot(moved, turned)) > 0:
                self.memory.append((moved, turned, bend))
        step, self.spent = self._step(point.slope), self.spent + 1
        gain = -np.vdot(step, point.slope)
        if gain > SLOW * self.last_gain or (gain < CLOSE * point.loss and not self._is_sure(point)):
            if self.spent >= self._price(1):
                step = self._step_with_new_hessian(point, 1)
                self.n_rows, self.spent = 2 * self.n_rows, 0
            elif len(self.factors) != 1 and self.spent >= 2 * self.spent_at_parts + self._price(
                self.lines
            ):
                step = self._step_with_new_hessian(point, self.lines)
                self.spent_at_parts = self.spent
        self.last, self.last_gain = point, -np.vdot(step, point.slope)
        return step

    def is_close(self, point: Point, share_left: float) -> bool:
        # Before the first Hessian no sample has steered the steps, and fewer digits will do.
        return share_left < (CLOSE if self.factors else 100 * CLOSE) and self._is_sure(point)

    def _is_sure(self, point: Point) -> bool:
        """Only a whole Hessian sees each hidden way down. But a penalty limits how deep they go."""
        most_left = (point.slope[:, :-1] ** 2 / (self.objective.l2[:-1] + 1e-16)).sum()
        return len(self.factors) == 1 or most_left < 1e-5 * point.loss

    def _price(self, parts: int) -> float:
        """Roughly what a Hessian costs, counted in steps."""
        size = self.lines * self.width / parts
        share_of_rows = (min(self.n_rows, self.n) + size) / self.n
        return (4 + size / 8) * share_of_rows if parts * size**2 <= LARGEST_HESSIAN else np.inf

    def _step_with_new_hessian(self, point: Point, parts: int) -> np.ndarray:
        """One part is the whole Hessian. A part for each class leaves out what links them."""
        rows, shares = _sample(point.errors, self.n_rows)
        Z, l2 = self.objective.scaled(rows), self.objective.l2
        errors = point.errors.take(rows, axis=1).reshape(parts, -1, len(rows))
        self.factors = [np.linalg.cholesky(hessian(Z, part, shares, l2)) for part in errors]
        self.memory.clear()
        return self._step(point.slope)

    def _step(self, slope: np.ndarray) -> np.ndarray:
        """-slope / Hessian, with a correction for each remembered step. This is L-BFGS."""
        amounts = []
        for moved, turned, bend in reversed(self.memory):
            amounts.append(np.vdot(moved, slope) / bend)
            slope = slope - amounts[-1] * turned
        step = self._divide(slope)
        if self.memory and len(self.factors) != 1:  # a rough Hessian needs its size set right
            _, turned, bend = self.memory[-1]
            step *= bend / np.vdot(turned, self._divide(turned))
        for moved, turned, bend in self.memory:
            step += (amounts.pop() - np.vdot(turned, step) / bend) * moved
        return -step

    def _divide(self, slope: np.ndarray) -> np.ndarray:
        if not self.factors:
            return max(4, self.lines) * slope  # about right for scaled, unrelated columns
        parts = map(divide, slope.reshape(len(self.factors), -1), self.factors)
        step = np.concatenate(list(parts)).reshape(slope.shape)
        return step - step.mean(axis=0) if self.lines > 1 else step  # softmax ignores a shared part


def _sample(errors: np.ndarray, n_rows: float) -> tuple[np.ndarray, np.ndarray]:
    """Pick about `n_rows` rows, mostly unsure ones, and the share of the table each stands for."""
    n = errors.shape[1]
    if n_rows >= n:
        return np.arange(n), np.full(n, 1 / n)
    chance = abs(errors).sum(axis=0)
    chance += chance.mean() / 3
    chance *= n_rows / chance.sum()
    rows = np.flatnonzero(np.random.default_rng(SEED).random(n, np.float32) < chance)
    return rows, np.maximum(1 / chance[rows], 1) / n
