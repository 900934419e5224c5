"""Replace each value by its rank. A tree cares only for the order of the values."""

import numpy as np

from helpers.estimators.blocks import blocks

SMALL_SPAN = 256


class Ranks:
    """The table as ranks, one line per column. `values[rank]` leads back to the number.

    Ranks count on from line to line, so a single number names a cut: "this rank or lower goes
    left". The lower of two cuts is then the first column, or the lower threshold.

    A column with gaps gets two lines. NaN counts as +inf in the first and as -inf in the second,
    so the search tries the gaps on both sides without knowing of them.
    """

    def __init__(self, X: np.ndarray) -> None:
        if X.size > 10**9:  # ranks have 32 bits
            raise ValueError("X has over a billion numbers. Fit the tree on fewer rows or columns.")
        has_gaps = np.isnan(X).any(axis=0)
        self.column = np.arange(X.shape[1]).repeat(1 + has_gaps)
        self.has_gaps, self.gaps_go_left = has_gaps.any(), np.diff(self.column, prepend=-1) == 0
        self.lines = np.empty((len(self.column), len(X)), dtype=np.int32)
        self.n_values = np.empty(len(self.column), dtype=np.intp)
        stand_in = np.where(self.gaps_go_left, -np.inf, np.inf)
        values, columns = [], np.empty(X.shape[::-1])
        for block in blocks(*X.shape):  # turned a block at a time, which is quicker
            columns[:, block] = X[block].T
        for block in blocks(len(self.column), len(X)):
            x = columns.take(self.column[block], axis=0)
            if self.has_gaps:
                x = np.where(np.isnan(x), stand_in[block, None], x)
            distinct, self.n_values[block] = _rank(x, self.lines[block])
            values.append(distinct)
        self.values, self.first = np.concatenate(values), self.n_values.cumsum() - self.n_values
        self.lines += self.first[:, None].astype(np.int32)

    def line_of(self, ranks: np.ndarray) -> np.ndarray:
        return self.first.searchsorted(ranks, side="right") - 1

    def thresholds(self, lower_rank: np.ndarray, upper_rank: np.ndarray) -> np.ndarray:
        """Halfway, as in the lesson. Infinity parts the present values from the missing ones."""
        lower, upper = self.values[lower_rank], self.values[upper_rank]
        middle = lower / 2 + upper / 2  # halved first, because the sum could overflow
        return np.where((middle < upper) | (upper == np.inf), middle, lower)


def _rank(x: np.ndarray, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fill `ranks`. Returns all lines' distinct values, and how many each line has."""
    low, high = x.min(axis=1, keepdims=True), x.max(axis=1, keepdims=True)
    ranks[:] = above = x > low
    if not (above & (x < high)).any():  # yes-or-no columns need no sorting
        return np.hstack([low, high]).ravel(), np.full(len(x), 2)
    is_narrow = (high <= low + SMALL_SPAN).all() and (abs(high) < 2**31).all()
    if is_narrow and (x == np.rint(x)).all():  # nor do small whole numbers
        ranks[:], grid = x - low, low + np.arange(SMALL_SPAN + 1)
        return grid[grid <= high], (high - low + 1).ravel()
    order = x.argsort(axis=1) + np.arange(0, x.size, x.shape[1])[:, None]
    x, is_new = x.take(order), np.ones(x.shape, dtype=bool)
    is_new[:, 1:] = x[:, 1:] != x[:, :-1]
    counted = is_new.astype(np.int32).cumsum(axis=1, dtype=np.int32)
    ranks.ravel()[order] = counted - 1
    return x.compress(is_new.ravel()), counted[:, -1]
