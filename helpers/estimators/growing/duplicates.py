"""Equal rows always end in the same leaf, so one merged row can stand for them all."""

import numpy as np

from helpers.estimators.growing.level import run_edges

FEW_ROWS = 500  # a shorter table does not repay the search


class Rows:
    """Given row i is `X[number[i]]`. Each row of X stands for `weight` rows, or for 1 if None."""

    def __init__(self, X: np.ndarray, may_merge: bool = True) -> None:
        self.X, self.number, self.weight = X, np.arange(len(X)), None
        if len(X) < FEW_ROWS or not may_merge:
            return
        # A hash is one number that stands for a row. Sorting the hashes brings equal rows together.
        hashes = np.einsum("ij,j", X, np.sqrt(np.pi + np.arange(X.shape[1])))
        edges = run_edges(np.sort(hashes))
        if len(edges) < 0.8 * len(X):  # Weights are extra work, so a fifth of the rows must go.
            order, weight, number = hashes.argsort(), np.diff(edges), np.empty_like(self.number)
            number[order] = np.arange(len(weight)).repeat(weight)
            merged = X.take(order[edges[:-1]], axis=0)
            if (merged.take(number, axis=0) == X).all():  # Different rows can share a hash.
                self.X, self.number, self.weight = merged, number, weight
