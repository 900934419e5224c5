"""The regressor's criterion. A node's *cost* is the sum of (y - the node's mean)^2.

If those differences add up to S on one side of a cut, it removes n S^2 / (n_left n_right) of the
cost. All cuts of a node share the n, so their *scores* leave it out.
"""

import numpy as np

from helpers.estimators.growing.duplicates import Rows
from helpers.estimators.growing.histogram import Cuts
from helpers.estimators.growing.level import Level, Summary
from helpers.estimators.nodes import ROUNDING

HUGE = np.array(2.0**60)  # about the largest total that is safe in an int64
TIE = np.array(ROUNDING * HUGE**2)


class SquaredError:
    def __init__(self, X: np.ndarray, y: np.ndarray) -> None:
        self.unit = float(y.max() - y.min()) or 1.0
        self.rows, self.y = Rows(X), y
        if self.rows.weight is not None:
            self.y, self.excess, self.root_cost = _merge(y, self.rows.number, self.rows.weight)
        self.root_order = self.y.argsort()  # Then every node starts with its lowest y.

    def summarise(self, level: Level) -> Summary:
        """Measure y from each node's lowest, as a share of its total. Then no y is too large."""
        y = self.y.take(level.rows)
        lowest = y[level.starts]
        y -= level.per_row(lowest)
        if self.rows.weight is None:
            n, total = level.sizes.astype(float), level.sum_per_node(y)
            centred = y / level.per_row(total) - level.per_row(np.reciprocal(n))
            squares = level.sum_per_node(centred * centred)
        else:  # The same with weights. A merged row's y becomes the sum over its rows.
            weight = self.rows.weight.take(level.rows).astype(float)
            y = y * weight + self.excess.take(level.rows)
            n, total = level.sum_per_node(weight), level.sum_per_node(y)
            centred = y / level.per_row(total) - weight / level.per_row(n)
            within = self.root_cost.take(level.rows) / level.per_row(total)
            squares = level.sum_per_node(centred * centred / weight + within * within)
        # Whole numbers add up alike in any order, so no rounding can break a tie.
        whole, by_row = (centred * HUGE).astype(np.int64), np.empty(len(self.y), np.int64)
        whole[level.starts] -= level.sum_per_node(whole)  # Now each node's add up to exactly 0.
        by_row[level.rows] = whole
        is_pure, tie = np.logical_not(total), squares / n * TIE
        return Summary(n, is_pure, tie, (lowest, total, squares), by_row)

    def scores(self, cuts: Cuts, summary: Summary) -> np.ndarray:
        """A cut with an empty side scores 0 / 0, which is NaN."""
        S = cuts.sum_right(summary.prepared).astype(float)
        return S * S / (cuts.n_left * cuts.n_right)

    def values_and_costs(self, n: np.ndarray, *notes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's mean, and its cost with y measured in `unit`."""
        lowest, total, squares = notes
        return lowest + total / n, np.where(total, squares * (total / self.unit) ** 2, 0)


def _merge(y: np.ndarray, number: np.ndarray, weight: np.ndarray) -> tuple:
    """Of each merged row's y: the lowest, the sum of y - lowest, and the root of the cost."""
    order, lowest = y.argsort(), np.empty(len(weight))
    y, number = y.take(order), number.take(order)  # Sorted, they round alike in any order of rows.
    lowest[number[::-1]] = y[::-1]
    y -= lowest.take(number)
    excess = np.bincount(number, y)
    centred = y / np.where(excess, excess, 1).take(number) - (1 / weight).take(number)
    return lowest, excess, excess * np.sqrt(np.bincount(number, centred * centred))
