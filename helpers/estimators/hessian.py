"""The Hessian: how fast each slope changes with each weight. It tells how long a step can be."""

from typing import Any

import numpy as np
from scipy.linalg.lapack import dpotrs

from helpers.estimators.blocks import blocks


def hessian(
    Z: np.ndarray, errors: np.ndarray, shares: np.ndarray, l2: np.ndarray, chosen: Any = None
) -> np.ndarray:
    """The Hessian of the scaled table `Z` (columns, n), in which each row counts by its share.

    `errors` is (scores, n). `chosen` is a mask (scores, columns) if only some weights are wanted.
    """
    chosen = [slice(None)] * len(errors) if chosen is None else chosen
    penalty = np.concatenate([l2[columns] for columns in chosen])
    matrix = np.zeros((len(penalty), len(penalty)))
    for rows in blocks(len(shares), min(len(matrix), 256), 2**17):
        if len(errors) == 1:
            matrix += _one_score(Z[chosen[0], rows], errors[0, rows], shares[rows])
        else:
            matrix += _softmax([Z[c, rows] for c in chosen], errors[:, rows], shares[rows])
    # A hair more on the diagonal, so that a column and its copy do not make us divide by 0.
    hair = 1e-15 * (30 + len(matrix)) * matrix.diagonal() + 1e-100
    np.fill_diagonal(matrix, matrix.diagonal() + penalty + hair)
    return matrix


def _one_score(Z: np.ndarray, errors: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """(Z * p * (1 - p) * shares) @ Z.T. Written as A @ A.T, it is half the work."""
    p = abs(errors)  # or 1 - p, which gives the same product
    weighted = Z * np.sqrt(p * (1 + 1e-15 - p) * shares)  # 1e-15, because p can round to 1
    return weighted @ weighted.T


def _softmax(Zs: list[np.ndarray], errors: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """A grid of squares, one for each pair of classes a and b. -p_a p_b stands for p (1 - p)."""
    p = errors + (errors < 0)  # the true class has the error p - 1
    weighted = np.concatenate([Z * root for Z, root in zip(Zs, p * np.sqrt(shares), strict=True)])
    matrix, end = -(weighted @ weighted.T), 0
    for Z, class_errors in zip(Zs, errors, strict=True):  # a class with itself keeps p (1 - p)
        start, end = end, end + len(Z)
        matrix[start:end, start:end] = _one_score(Z, class_errors, shares)
    return matrix


def divide(slope: np.ndarray, factor: np.ndarray) -> np.ndarray:
    """np.linalg.solve(H, slope), from `factor` = np.linalg.cholesky(H), which can serve again."""
    return dpotrs(factor.T, slope)[0]
