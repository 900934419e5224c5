"""Newton's step: treat the loss as a bowl, and go to its bottom. That is -slope / Hessian."""

import numpy as np

from helpers.estimators.hessian import divide, hessian
from helpers.estimators.objective import CLOSE, Objective, Point


class ExactSteps:
    """A new Hessian of all rows at every step."""

    def __init__(self, objective: Objective) -> None:
        n = len(objective.y)
        self.objective = objective
        self.Z, self.shares = objective.scaled(np.arange(n)), np.full(n, 1 / n)

    def next(self, point: Point) -> np.ndarray:
        if self.objective.has_l1:
            return self._with_l1(point)
        bowl = hessian(self.Z, point.errors, self.shares, self.objective.l2)
        return -divide(point.slope.ravel(), np.linalg.cholesky(bowl)).reshape(point.slope.shape)

    def is_close(self, point: Point, share_left: float) -> bool:
        return share_left < CLOSE

    def _with_l1(self, point: Point) -> np.ndarray:
        """The weights in use may move, and so may the unused ones with the steepest slopes."""
        steepest, is_penalised = self.objective.steepest(point), self.objective.l1 > 0
        chosen = (point.weights != 0) | ~is_penalised
        # Letting in a few at a time keeps the Hessian small.
        pull = np.where(chosen, 0, abs(steepest)).ravel()
        joining = pull.argsort()[-(20 + chosen.sum() // 2) :]
        chosen.flat[joining[pull[joining] > 0]] = True
        # While a weight keeps its sign, its penalty is a straight slope. A new one heads downhill.
        sign = np.sign(np.where(point.weights, point.weights, -steepest)) * is_penalised
        bowl = hessian(self.Z, point.errors, self.shares, self.objective.l2, chosen)
        weights = point.weights.copy()
        weights[chosen] = _slide(bowl, weights[chosen], steepest[chosen], sign[chosen])
        return weights - point.weights


def _slide(
    bowl: np.ndarray, weights: np.ndarray, slope: np.ndarray, sign: np.ndarray
) -> np.ndarray:
    """Go down the bowl while every weight keeps its `sign`. One that reaches 0 stays there."""
    moving = np.ones(len(weights), dtype=bool)
    while True:
        step = np.zeros(len(weights))
        step[moving] = -divide(slope[moving], np.linalg.cholesky(bowl[moving][:, moving]))
        # The share of the step after which each weight would hit 0.
        zero_at = np.divide(-weights, step, out=np.full(len(step), np.inf), where=step * sign < 0)
        stops = np.sort(zero_at[zero_at < 1])
        if not len(stops):
            return weights + step
        # The first stop is sure to be downhill. A later one that is lower still saves rounds.
        stops = np.append(stops[:: 1 + len(stops) // 8], 1)[:, None]
        moves = np.where(zero_at <= stops, -weights, stops * step)  # (stops, weights)
        turns = moves @ bowl  # how each move would change the slope
        best = ((slope + turns / 2) * moves).sum(axis=1).argmin()  # mean slope times distance
        weights, slope = weights + moves[best], slope + turns[best]
        moving &= zero_at > stops[best]
