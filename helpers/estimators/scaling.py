"""Restate a problem so that it is easy to solve. The optimum stays the same."""

from typing import Any

import numpy as np

from helpers.estimators.objective import Objective
from helpers.estimators.validation import LARGEST


@np.errstate(over="ignore", invalid="ignore")  # a column whose squares overflow counts as wild
def standardise(
    X: np.ndarray, y: np.ndarray, l1: float, l2: Any
) -> tuple[Objective, np.ndarray, np.ndarray]:
    """The objective on columns of about mean 0 and spread 1, and its table's origin and unit.

    Sums over a *wild* column lose their digits: it is far from 0, huge, tiny, or has an outlier.
    Only such a column is rewritten, as (x - origin) / unit. The objective does the rest.
    """
    n, d = X.shape
    origin, unit, mean = np.zeros(d), np.ones(d), np.ones(n) @ X / n
    spread = np.sqrt(np.einsum("ij,ij->j", X, X) / n - mean**2)  # X.std(axis=0), with no copy
    # A spread far above the smallest jump between some rows is the sign of an outlier.
    jumps = abs(np.diff(X[:: 1 + n // 16], axis=0))
    small_jump = jumps.min(axis=0, where=jumps > 0, initial=1e50)
    is_tame = (1e-50 + 1e-3 * abs(mean) < spread) & (spread < 1e7 * small_jump)
    wild = np.flatnonzero(~is_tame)[X[:, ~is_tame].any(axis=0)]
    X = X.copy() if len(wild) else X
    least_unit = unit / LARGEST + l1 + np.sqrt(l2)  # or dividing the penalty by it could overflow
    for column in wild:
        x = X[:, column]
        if abs(x).max() > LARGEST:
            raise ValueError(f"X holds a number of a size above {LARGEST}. Rescale its column.")
        origin[column] = np.median(x)
        x -= origin[column]
        usual = np.median(abs(x[x != 0])) if x.any() else 1
        unit[column] = max(usual, abs(x).max() * 1e-140, least_unit[column])
        x /= unit[column]
        mean[column], spread[column] = 0, 1
    l2 = l2 / unit / unit
    scale = np.hypot(spread, 2 * np.sqrt(l2))  # a penalty bends the loss as a bigger column would
    objective = Objective(X, y, l1 / unit, l2, mean, np.where(scale, scale, 1))
    objective.has_outliers = abs(X[:, wild]).max(initial=0) > 1000
    return objective, origin, unit


def easier_columns(objective: Objective) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """New columns that are mixtures of the old, for when the old ones hide the way down.

    Returns the new table, the mixtures, and the L2 strength of each new column. QR and SVD, from
    linear algebra, rewrite a table as columns that have nothing in common. You can take them on
    trust: the rest of the package does not depend on how.
    """
    Z, root = objective.scaled(np.arange(len(objective.y)))[:-1].T, np.sqrt(objective.l2[:-1])
    n, d = Z.shape  # the penalty is half the sum of (root * weight)^2
    if d > n and root.any():  # the best weights are a mixture of the rows, so n columns are enough
        root, mixtures = np.maximum(root, 1e-140), np.empty((d, n))
        order = root.argsort()  # QR keeps the small columns' digits if the large ones come first
        mixtures[order], table = np.linalg.qr((Z / root).T[order])
        return table.T, mixtures / root[:, None], np.ones(n)
    # Two near copies become their sum and their difference, each with a spread of 1.
    stack = np.vstack([(Z - Z.mean(axis=0)) / np.sqrt(n), *([np.diag(root)] if root.any() else [])])
    lengths = np.linalg.norm(stack, axis=0) + 1e-100
    _, sizes, turn = np.linalg.svd(np.linalg.qr(stack / lengths, "r"), full_matrices=False)
    is_real = sizes > 1e-11 * sizes[0]  # a smaller difference between columns is rounding
    mixtures = turn[is_real].T / sizes[is_real] / lengths[:, None]
    _, new_root, turn = np.linalg.svd(root[:, None] * mixtures, full_matrices=False)
    mixtures = mixtures @ turn.T  # so that the penalty again takes each weight by itself
    return Z @ mixtures, mixtures, new_root**2
