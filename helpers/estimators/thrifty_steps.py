"""Newton's steps for a big table, where a Hessian costs as much as many steps.

So we make do with a guess, and correct it by what the last steps met. We buy a Hessian once the
steps have cost about as much as it would, if they are slow or need proof that they have arrived.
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
        self.n_scores, self.width = objective.shape
        # With no penalty there may be no one bottom, and a sample could sway where the walk ends.
        enough = max(20 * self.width, 5 * self.n / (30 + self.n_scores * self.width))
        self.sample_size = enough if objective.l2.any() else self.n
        self.factors: list[np.ndarray] = []  # none yet, the whole Hessian's, or one for each class
        self.memory: deque = deque(maxlen=8)  # how the weights moved, and how the slope turned
        self.last: Point | None = None
        self.last_gain = np.inf
        self.steps, self.bought_at = 0, 0  # counted from the last whole Hessian

    @property
    def has_whole(self) -> bool:
        return len(self.factors) == 1

    def next(self, point: Point) -> np.ndarray:
        if self.last:
            moved, turned = point.weights - self.last.weights, point.slope - self.last.slope
            if (bend := np.vdot(moved, turned)) > 0:
                self.memory.append((moved, turned, bend))
        step, self.steps = self._step(point.slope), self.steps + 1
        gain = self.objective.gain(point, step)
        needs_proof = gain < CLOSE * point.loss and not self._is_sure(point)
        if gain > SLOW * self.last_gain or needs_proof:
            is_due = self.steps >= 2 * self.bought_at + self._price(per_class=True)
            if self.steps >= self._price(per_class=False):
                step = self._step_with_new_hessian(point, per_class=False)
                self.sample_size, self.steps = 2 * self.sample_size, 0
            elif is_due and not self.has_whole:
                step = self._step_with_new_hessian(point, per_class=True)
                self.bought_at = self.steps
        self.last, self.last_gain = point, self.objective.gain(point, step)
        return step

    def is_close(self, point: Point, share_left: float) -> bool:
        # Before the first Hessian no sample has steered the steps, and fewer digits will do.
        return share_left < (CLOSE if self.factors else 100 * CLOSE) and self._is_sure(point)

    def _is_sure(self, point: Point) -> bool:
        """Only a whole Hessian sees each hidden way down. But a penalty limits how deep they go."""
        most_left = (point.slope[:, :-1] ** 2 / (self.objective.l2[:-1] + 1e-16)).sum()
        return self.has_whole or most_left < 1e-5 * point.loss

    def _price(self, per_class: bool) -> float:
        """Roughly what a Hessian costs, counted in steps."""
        parts = self.n_scores if per_class else 1
        size = self.n_scores * self.width / parts
        if parts * size**2 > LARGEST_HESSIAN:
            return np.inf
        price = (4 + size / 8) * (min(self.sample_size, self.n) + size) / self.n
        return min(price, 40 if self.objective.is_hard else 300)  # buy before the steps run out

    def _step_with_new_hessian(self, point: Point, per_class: bool) -> np.ndarray:
        """A Hessian for each class is cheaper than the whole: it leaves out what links them."""
        rows, shares = _sample(point.errors, self.sample_size)
        Z, l2 = self.objective.scaled(rows), self.objective.l2
        parts = self.n_scores if per_class else 1
        errors = point.errors.take(rows, axis=1).reshape(parts, -1, len(rows))
        self.factors = [np.linalg.cholesky(hessian(Z, part, shares, l2)) for part in errors]
        self.memory.clear()
        return self._step(point.slope)

    def _step(self, slope: np.ndarray) -> np.ndarray:
        """-slope / Hessian, with a correction for each remembered step. This is L-BFGS."""
        amounts = []  # first take out the part of the slope that each remembered turn explains
        for moved, turned, bend in reversed(self.memory):
            amounts.append(np.vdot(moved, slope) / bend)
            slope = slope - amounts[-1] * turned
        step = self._divide(slope)
        if self.memory and not self.has_whole:  # a rough Hessian needs its size set right
            _, turned, bend = self.memory[-1]
            step *= bend / np.vdot(turned, self._divide(turned))
        for moved, turned, bend in self.memory:  # then put back the move that belongs to that part
            step += (amounts.pop() - np.vdot(turned, step) / bend) * moved
        return -step

    def _divide(self, slope: np.ndarray) -> np.ndarray:
        if not self.factors:
            return max(4, self.n_scores) * slope  # about right for scaled, unrelated columns
        parts = map(divide, slope.reshape(len(self.factors), -1), self.factors)
        step = np.concatenate(list(parts)).reshape(slope.shape)
        if self.n_scores > 1:
            step -= step.mean(axis=0)  # softmax ignores a part that all classes share
        return step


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
