"""Fitting without a learning rate: Newton's method."""

import numpy as np

from helpers.estimators.losses import loss_and_errors, probabilities
from helpers.estimators.objective import Penalty


def find_optimum(model, X, y, lines, l1, l2):
    centre, scale = X.mean(axis=0), np.hypot(X.std(axis=0), np.sqrt(l2))
    scale[np.ptp(X, axis=0) == 0] = np.inf
    Z = np.column_stack([(X - centre) / scale, np.ones(len(X))])
    penalty = Penalty(np.append(l1 / scale, 0), np.append(l2 / scale**2, 0))

    def evaluate(w):
        loss, errors = loss_and_errors(w @ Z.T, y)
        return loss + penalty.of(w), penalty.steepest(w, errors @ Z / len(y) + penalty.l2 * w)

    w, losses = np.zeros((lines, Z.shape[1])), []
    loss, slope = evaluate(w)
    advice = "The fit did not reach the optimum. Raise iterations."
    for _ in range(model.iterations):
        p = probabilities(w @ Z.T)[-lines:]
        H = np.block(
            [[Z.T * (p[a] * ((a == b) - p[b])) @ Z for b in range(lines)] for a in range(lines)]
        )
        H = H / len(y) + np.diag(np.tile(penalty.l2, lines) + 1e-10)
        free = np.flatnonzero((w != 0) | (slope != 0))
        step = np.zeros(w.shape)
        step.flat[free] = -np.linalg.solve(H[np.ix_(free, free)], slope.flat[free])
        signs = np.where(w, np.sign(w), -np.sign(slope)) * (penalty.l1 > 0)
        for t in 0.5 ** np.arange(40):
            new = np.where((w + t * step) * signs < 0, 0, w + t * step)
            new_loss, new_slope = evaluate(new)
            if new_loss <= loss + 1e-15:
                break
        w, loss, slope = new, new_loss, new_slope
        losses.append(loss)
        if abs(slope).max() <= (model.tol or 1e-9):
            advice = ""
            break
    coef = w[:, :-1] / scale
    return np.column_stack([coef, w[:, -1] - coef @ centre]), losses, advice
