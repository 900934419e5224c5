"""Restate a problem so that it is easy to solve. The optimum stays the same."""

from typing import Any

import numpy as np

from helpers.estimators.objective import Objective
from helpers.estimators.validation import LARGEST


@np.errstate(over="ignore", invalid="ignore")  # squares that overflow are noticed below
def standardise(
    X: np.ndarray, y: np.ndarray, l1: Any, l2: Any
) -> tuple[Objective, np.ndarray, np.ndarray, bool]:
    """The objective on columns of mean 0 and size 1, made from (X - origin) / unit.

    Also returns the origin, the unit, and whether X has wild outliers. Origin and unit are 0 and 1,
    and X is not copied, unless a column is so extreme that sums over it would lose their digits.
    """
    n, d = X.shape
    sample = np.sort(X[:: 1 + n // 32], axis=0)
    median, origin, unit = sample[len(sample) // 2], np.zeros(d), np.ones(d)
    distances = abs(sample - median)
    typical = distances.min(axis=0, where=distances > 0, initial=np.inf)
    (mean, size), has_outliers = _mean_and_size(X), False
    is_tame = (1e-50 < size) & (size < 1e50) & (size > 1e-3 * abs(mean)) & (size < 1e7 * typical)
    if not is_tame.all() and X[:, ~is_tame].any():
        origin, X = median, X - median
        unit = np.maximum(np.maximum(X.max(axis=0), -X.min(axis=0)), np.sqrt(l2) + l1)
        unit[unit == 0] = 1
        if not 1 / LARGEST <= unit.min() <= unit.max() <= LARGEST:
            raise ValueError(f"A column's size is beyond {1 / LARGEST} to {LARGEST}. Rescale it.")
        X /= unit
        mean, size = _mean_and_size(X)
        wild = size > 1e7 * (typical / unit)  # an outlier must not set the centre and the scale
        mean[wild], size[wild], has_outliers = 0, (typical / unit + 1e-140)[wild], wild.any()
    l1, l2 = l1 / unit, l2 / unit / unit
    scale = np.hypot(size, 2 * np.sqrt(l2))
    scale[scale == 0] = 1
    return Objective(X, y, l1, l2, mean, scale), origin, unit, has_outliers


def _mean_and_size(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean = np.ones(len(X)) @ X / len(X)
    return mean, np.sqrt(np.einsum("ij,ij->j", X, X) / len(X) - mean**2)


def easier_basis(objective: Objective) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """New columns that are mixtures of the old, for when the old ones hide the way down.

    Returns the new table, the mixtures, and the L2 strength of each new column.
    """
    Z, root = objective.scaled(slice(None))[:-1], np.sqrt(objective.l2[:-1])
    d, n = Z.shape
    if d > n and root.any():  # the best weights are a mixture of the rows, so n columns are enough
        root = np.maximum(root, 1e-140)
        order = root.argsort()  # QR keeps the small columns' digits if the large ones come first
        mixtures = np.empty((d, n))
        mixtures[order], table = np.linalg.qr(Z[order] / root[order, None])
        return table.T, mixtures / root[:, None], np.ones(n)
    # Columns that are near copies of each other become columns that have nothing in common.
    stack = [(Z.T - Z.mean(axis=1)) / np.sqrt(n), *([np.diag(root)] if root.any() else [])]
    _, sizes, turn = np.linalg.svd(np.linalg.qr(np.vstack(stack), "r"), full_matrices=False)
    real = sizes > 1e-11 * sizes[0]  # a smaller difference between columns is rounding
    mixtures = turn[real].T / sizes[real]
    _, root, turn = np.linalg.svd(root[:, None] * mixtures, full_matrices=False)
    mixtures = mixtures @ turn.T  # so that the penalty again takes each weight by itself
    return Z.T @ mixtures, mixtures, root**2
