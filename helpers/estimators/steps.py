"""Which way is down? Newton's step divides the slope by the curvature, the Hessian."""

import numpy as np

from helpers.estimators.objective import Objective, Point

CLOSE = 1e-13  # a fit ends when about this share of the loss is left to gain


def balanced(hessians: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Scale to a diagonal of 1, and add a hair so that twin columns do not divide by 0."""
    size = hessians.shape[-1]
    scale = np.sqrt(hessians.diagonal(0, -2, -1) + 1e-100)
    hessians /= scale[..., None] * scale[..., None, :]
    hessians.reshape(-1, size * size)[:, :: size + 1] = 1 + 1e-14 * (100 + size)
    return hessians, scale


class NewtonSteps:
    """A new Hessian of all rows at every step."""

    is_whole = may_stretch = True

    def __init__(self, objective: Objective) -> None:
        self.objective, self.n_rows = objective, len(objective.y)

    def next(self, point: Point) -> np.ndarray:
        hessian, scale = balanced(self.objective.hessian(point, self.n_rows)[0])
        step = np.linalg.solve(hessian, point.slope.ravel() / -scale) / scale
        return step.reshape(point.slope.shape)

    def is_done(self, point: Point, left: float) -> bool:
        """`left` is the share of the loss that seems left to gain."""
        return left < CLOSE and abs(self.objective.steepest(point)).max() < 1e-4


class SparseSteps(NewtonSteps):
    """Newton's steps with L1: a weight that reaches 0 stops there."""

    def next(self, point: Point) -> np.ndarray:
        """The weights in use may move, and so may the unused ones with the steepest slopes."""
        objective = self.objective
        steepest, free = objective.steepest(point), (point.weights != 0) | (objective.l1 == 0)
        pull = np.where(free, 0, abs(steepest)).ravel()
        joining = pull.argsort()[-(20 + free.sum() // 2) :]
        free.flat[joining[pull[joining] > 0]] = True
        hessian, scale = balanced(objective.hessian(point, self.n_rows, free)[0])
        weights, slope = point.weights[free] * scale, steepest[free] / scale
        sign = (
            np.where(weights, np.sign(weights), -np.sign(slope)) * (free * objective.l1 > 0)[free]
        )
        step = np.zeros(free.shape)
        step[free] = _slide(hessian, weights, slope, sign) / scale - point.weights[free]
        return step


def _slide(
    hessian: np.ndarray, weights: np.ndarray, slope: np.ndarray, sign: np.ndarray
) -> np.ndarray:
    """Go down Newton's bowl as far as possible while every weight keeps its `sign` or is 0."""
    moving = np.ones(len(weights), dtype=bool)
    while True:
        step = np.zeros(len(weights))
        step[moving] = -np.linalg.solve(hessian[np.ix_(moving, moving)], slope[moving])
        zero_at = np.divide(-weights, step, out=np.full(len(step), np.inf), where=step * sign < 0)
        stops = np.sort(zero_at[zero_at < 1])
        if not len(stops):
            return weights + step
        # The first stop is sure to be downhill. A later one that is lower still saves rounds.
        stops = np.append(stops[:: 1 + len(stops) // 8], 1)[:, None]
        moves = np.where(zero_at <= stops, -weights, stops * step)
        turns = moves @ hessian
        best = ((slope + turns / 2) * moves).sum(axis=1).argmin()
        weights, slope = weights + moves[best], slope + turns[best]
        moving &= zero_at > stops[best]
