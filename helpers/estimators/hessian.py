"""The Hessian: how fast each slope changes with each weight. It tells how long a step can be."""

from typing import Any

import numpy as np
from scipy.linalg.lapack import dpotrs

from helpers.estimators.blocks import blocks


def hessian(
    Z: np.ndarray, errors: np.ndarray, shares: np.ndarray, l2: np.ndarray, chosen: Any = None
) -> np.ndarray:
    """The sum of share * p (1 - p) * z z^T over the rows z of the scaled table, plus L2's part.

    For two classes, that sum is (Z * shares * p * (1 - p)) @ Z.T. Here each of the two Zs carries
    a square root, because NumPy multiplies a table by itself twice as fast.

    `Z` is (columns, n) and `errors` is (lines, n). `chosen` marks the wanted weights, if not all.
    """
    chosen = [slice(None)] * len(errors) if chosen is None else chosen
    ridge = np.concatenate([l2[columns] for columns in chosen])
    matrix = np.zeros((len(ridge), len(ridge)))
    for rows in blocks(len(shares), min(len(ridge), 256), 2**17):
        z, error, share = Z[:, rows], errors[:, rows], shares[rows]
        part = np.empty(matrix.shape)
        if len(errors) > 1:  # between the classes a and b, -p_a p_b takes the place of p (1 - p)
            p = (error + (error < 0)) * np.sqrt(share)  # the true class has the error p - 1
            weighted = np.concatenate([z[columns] * p[k] for k, columns in enumerate(chosen)])
            part = -(weighted @ weighted.T)
        miss, end = abs(error), 0  # this is p or 1 - p; the 1e-15 keeps 1 - miss above 0
        for columns, root in zip(chosen, np.sqrt(miss * (1 + 1e-15 - miss) * share), strict=True):
            weighted = z[columns] * root
            start, end = end, end + len(weighted)
            part[start:end, start:end] = weighted @ weighted.T  # this class with itself
        matrix += part
    # A hair more on the diagonal, so that a column and its copy do not make us divide by 0.
    hair = 1e-15 * (30 + len(ridge)) * matrix.diagonal() + 1e-100
    matrix.ravel()[:: len(ridge) + 1] += ridge + hair
    return matrix


def divide(slope: np.ndarray, factor: np.ndarray) -> np.ndarray:
    """Solve H x = slope for x. `factor` is np.linalg.cholesky(H), which can serve many times."""
    return dpotrs(factor.T, slope)[0]
