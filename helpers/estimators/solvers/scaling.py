"""Move and rescale the columns whose sums would lose their digits. The optimum stays the same."""

from typing import NamedTuple

import numpy as np

from helpers.estimators.validation import LARGEST


class ScaledTable(NamedTuple):
    X: np.ndarray  # (the X that was given - origin) / unit
    origin: np.ndarray
    unit: np.ndarray
    spread: np.ndarray  # how far apart the usual values of each column now are


@np.errstate(over="ignore", invalid="ignore")  # a column whose squares overflow counts as extreme
def scale_table(X: np.ndarray, l1: float, l2: float) -> ScaledTable:
    """Newton's method needs no common unit, so most columns are only centred, or left alone."""
    n, d = X.shape
    mean = np.ones(n) @ X / n
    spread = np.sqrt(np.einsum("ij,ij->j", X, X) / n - mean**2)  # X.std(axis=0), with no copy
    # An outlier inflates the spread, but not the smallest jump in a sample of about 16 rows.
    jumps = abs(np.diff(X[:: 1 + n // 16], axis=0))
    small_jump = np.where(jumps, jumps, 1).min(axis=0, initial=100)  # equal values count as 1
    keeps_digits = spread > 1e-50 + 1e-3 * abs(mean)  # not tiny, and not far from 0
    is_extreme = ~(keeps_digits & (spread < 1e4 * small_jump))  # an outlier, or over a million
    extreme = is_extreme.nonzero()[0][X[:, is_extreme].any(axis=0)]  # all zeros do no harm
    origin, unit = np.where(abs(mean) > spread, mean, 0), np.ones(d)
    least_unit = 1 / LARGEST + l1 + np.sqrt(l2)  # or the penalty divided by it could overflow
    for column in extreme:
        origin[column], unit[column] = _median_and_mad(X[:, column], least_unit)
    if len(extreme) or origin.any():
        X = X - origin
        X[:, extreme] /= unit[extreme]
    return ScaledTable(X, origin, unit, np.where(is_extreme, 1, spread))


def _median_and_mad(x: np.ndarray, least: float) -> tuple[float, float]:
    """The median, and the median absolute deviation (MAD) from it. An outlier moves neither."""
    if abs(x).max() > LARGEST:
        raise ValueError(f"X holds a number of a size above {LARGEST}. Rescale its column.")
    median = float(np.median(x))
    distances = abs(x[x != median] - median)  # or a column of mostly zeros would get the unit 0
    usual = float(np.median(distances)) if len(distances) else 1
    return median, max(usual, distances.max(initial=0) * 1e-140, least)  # squares must fit a float
