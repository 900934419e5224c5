"""Newton's method: gradient and Hessian, solve for the step, line search, check convergence."""

import numpy as np
from scipy.linalg.lapack import dpotrs  # scipy.linalg.cho_solve, without its slow checks

from helpers.estimators.solvers.objective import Fit, Objective, Point, has_converged, hessian


def newton(
    objective: Objective, point: Point, iterations: int, tol: float | None, stride: int = 1
) -> Fit:
    """Walk down from `point`. The first Hessian is made from every `stride`-th row."""
    losses: list[float] = []
    gain, ratio = 0.0, 1.0  # ratio is gain / last gain. At 1, the first round makes a Hessian
    for _ in range(iterations):
        if objective.has_l1:
            step = _l1_step(objective, point)
        else:
            # A new Hessian only if the gains shrink slowly. A big, costly one is kept longer.
            if ratio > min(point.weights.size / 400, 0.25):
                factor = np.linalg.cholesky(hessian(objective, point, stride))
                stride = max(stride // 2, 1)  # the next one gets twice the rows
            step = -_solve(factor, point.gradient)
        last_gain, gain = gain, _gain(objective, point, step)
        ratio = gain / last_gain if 0 <= gain < last_gain else 1.0
        gain_hidden = gain <= 1e-8 * point.loss and _is_along_near_copies(objective, step)
        # This step should shrink the gain as the last one did. We count on 1,000 times at most.
        gain_left = np.inf if gain_hidden else gain * max(ratio, 1e-3)
        if has_converged(objective, point, gain_left, tol):
            if tol or gain > 1e-8 * point.loss:  # tol is met or the loss is 0, so stay here
                return Fit(point.weights, losses or [point.loss], True)
            # So small a step needs no line search. In a bowl, the loss falls by half the gain.
            return Fit(point.weights + step, [*losses, point.loss - gain / 2], True)
        if not (lower := _line_search(objective, point, step, gain)):
            break
        point = lower
        losses.append(point.loss)
    return Fit(point.weights, losses, has_converged(objective, point, np.inf, tol))


def _gain(objective: Objective, point: Point, step: np.ndarray) -> float:
    """The squared Newton decrement: what the step would gain if the gradient did not change."""
    penalties = objective.l1_penalty(point.weights) - objective.l1_penalty(point.weights + step)
    return penalties - np.vdot(point.gradient, step)


def _is_along_near_copies(objective: Objective, step: np.ndarray) -> bool:
    """The weights move far but the scores hardly do. There, damping hides the real gain."""
    size = abs(step * objective.scale).max()
    return size > 1 and abs(objective.table.X @ step[:, :-1].T + step[:, -1]).max() < size / 10


def _line_search(objective: Objective, point: Point, step: np.ndarray, gain: float) -> Point | None:
    """Backtracking: shorten the step until it brings 1e-4 of its gain, which is Armijo's rule."""
    length = 1.0
    for _ in range(100):
        new = objective.at(point.weights + length * step)
        if new.loss <= point.loss * (1 + 1e-14) - 1e-4 * length * gain:  # 1e-14 for rounding
            return new
        length /= 3
    return None


def _l1_step(objective: Objective, point: Point) -> np.ndarray:
    """L1 has a corner at 0, so only some weights may move. This is an active-set method."""
    slope, is_penalised = objective.subgradient(point), objective.l1 > 0
    active = (point.weights != 0) | ~is_penalised
    # Those in use are joined by the steepest of the rest. A few at a time keep the Hessian small.
    pull = np.where(active, 0, abs(slope) / objective.scale).ravel()
    joining = pull.argsort()[-(20 + active.sum() // 2) :]
    active.flat[joining[pull[joining] > 0]] = True
    # While a weight keeps its sign, its penalty is a straight slope. A new one heads downhill.
    sign = np.sign(np.where(point.weights, point.weights, -slope)) * is_penalised
    H, weights = hessian(objective, point, active=active), point.weights.copy()
    weights[active] = _keep_signs(H, weights[active], slope[active], sign[active])
    return weights - point.weights


def _keep_signs(H: np.ndarray, w: np.ndarray, slope: np.ndarray, sign: np.ndarray) -> np.ndarray:
    """Go down the bowl that `H` describes, keeping each `sign`. A weight that reaches 0 stays."""
    moving = np.ones(len(w), dtype=bool)
    while True:
        step = np.zeros(len(w))
        step[moving] = -_solve(np.linalg.cholesky(H[moving][:, moving]), slope[moving])
        # The breakpoints: the share of the step after which each weight would hit 0.
        zero_at = np.divide(-w, step, out=np.full(len(step), np.inf), where=step * sign < 0)
        lengths = np.sort(zero_at[zero_at < 1])
        if not len(lengths):
            return w + step
        # The first is sure to be downhill. To save rounds, try up to 7 more and the whole step too.
        lengths = np.append(lengths[:: 1 + len(lengths) // 8], 1)[:, None]
        moves = np.where(zero_at <= lengths, -w, lengths * step)  # one row for each length
        slope_changes = moves @ H
        best = ((slope + slope_changes / 2) * moves).sum(axis=1).argmin()  # mean slope * distance
        w, slope = w + moves[best], slope + slope_changes[best]
        moving &= zero_at > lengths[best]


def _solve(factor: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """np.linalg.solve(H, gradient), from `factor` = np.linalg.cholesky(H), which can be reused."""
    return dpotrs(factor.T, gradient.ravel())[0].reshape(gradient.shape)
