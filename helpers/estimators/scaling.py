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

    Origin and unit are 0 and 1, except for a wild column, which is stored as (x - origin) / unit.
    """
    n, d = X.shape
    mean = np.ones(n) @ X / n
    spread = np.sqrt(np.einsum("ij,ij->j", X, X) / n - mean**2)  # X.std(axis=0), with no copy
    origin, unit, wild = np.zeros(d), np.ones(d), _wild_columns(X, mean, spread)
    X = X.copy() if len(wild) else X
    least_unit = unit / LARGEST + l1 + np.sqrt(l2)  # or dividing the penalty by it could overflow
    for column in wild:
        origin[column], unit[column] = _origin_and_unit(X[:, column], least_unit[column])
        X[:, column] = (X[:, column] - origin[column]) / unit[column]
        mean[column], spread[column] = 0, 1
    l2 = l2 / unit / unit
    scale = np.hypot(spread, 2 * np.sqrt(l2))  # a penalty bends the loss as a bigger column would
    objective = Objective(X, y, l1 / unit, l2, mean, np.where(scale, scale, 1))
    objective.has_outliers = abs(X[:, wild]).max(initial=0) > 1000
    return objective, origin, unit


def _wild_columns(X: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Those whose sums would lose their digits: far from 0, huge, tiny, or with an outlier."""
    # A spread far above the smallest jump between some rows is the sign of an outlier.
    jumps = abs(np.diff(X[:: 1 + len(X) // 16], axis=0))
    small_jump = jumps.min(axis=0, where=jumps > 0, initial=1e50)
    is_tame = (1e-50 + 1e-3 * abs(mean) < spread) & (spread < 1e7 * small_jump)
    return np.flatnonzero(~is_tame)[X[:, ~is_tame].any(axis=0)]  # all zeros do no harm


def _origin_and_unit(x: np.ndarray, least_unit: float) -> tuple[float, float]:
    """The median, and the usual distance from it. An outlier moves neither."""
    if abs(x).max() > LARGEST:
        raise ValueError(f"X holds a number of a size above {LARGEST}. Rescale its column.")
    median = float(np.median(x))
    distances = abs(x[x != median] - median)
    usual = float(np.median(distances)) if len(distances) else 1
    return median, max(usual, distances.max(initial=0) * 1e-140, least_unit)  # squares must fit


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
