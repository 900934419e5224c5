"""The lesson's best_split for columns with few values: count each value, then try every cut."""

import numpy as np

from helpers.estimators.criteria import Criterion
from helpers.estimators.level import DONE, Cuts, Level


class CountedColumns:
    """A histogram with one cell for each node and value.

    A column's usual value is never counted: of a cut's two sides, the one without it is enough.
    That leaves out all the zeros of a one-hot column.

    Say the values are 5, 6, 7, 8, and 6 is usual. Cells 1, 2, 3 count 5, 7, 8, and cell 0 is empty.
    The cut at 5 counts its left side, cell 1. The cut at 6 counts its right side, cells 2 and 3.
    So the cuts at 5, 6, 7 have `after` = 0, 1, 2 and `upto` = 1, 3, 3.
    """

    def __init__(self, table: np.ndarray, columns: np.ndarray, values: dict) -> None:
        n_cuts = np.array([len(values[column]) - 1 for column in columns])
        first = n_cuts.cumsum() - n_cuts  # the number of each column's first cut
        self.columns, self.cut_column = columns, columns.repeat(n_cuts)
        self.cut_value = np.concatenate([values[column][:-1] for column in columns])
        # Any value would do as the usual one. The commoner it is, the less there is to count.
        sample = np.sort(table[columns, :: 1 + table.shape[1] // 32])
        usuals, rows, cells = sample[:, sample.shape[1] // 2], [], []
        for column, usual, before in zip(columns, usuals, first, strict=True):
            others = values[column][values[column] != usual]
            rows.append(np.flatnonzero(table[column] != usual))
            cells.append(_places(table[column].take(rows[-1]), others) + (before + 1))
        self.rows, self.cells = np.concatenate(rows), np.concatenate(cells)
        # A cut's counted side is the cells that come after `after`, up to `upto`.
        cut, counts_left = np.arange(len(self.cut_value)), self.cut_value < usuals.repeat(n_cuts)
        self.after = np.where(counts_left, first.repeat(n_cuts), cut)
        self.upto = np.where(counts_left, cut + 1, n_cuts.cumsum().repeat(n_cuts))
        self.n_rows = self.all_rows = table.shape[1]

    def follow(self, side: np.ndarray, n_rows: int) -> None:
        """Now and then, forget the rows that have reached a leaf."""
        if n_rows < 0.6 * self.n_rows:
            kept, self.n_rows = side.take(self.rows) < DONE, n_rows
            self.rows, self.cells = self.rows.compress(kept), self.cells.compress(kept)

    def best_cuts(self, level: Level, criterion: Criterion, min_leaf: int) -> Cuts:
        gains, n = criterion.tally(self.totals)
        valid = (n >= min_leaf) & (n <= level.sizes[:, None] - min_leaf)
        best = (gains * valid).max(axis=1)
        first = (valid & (gains >= (best - criterion.tie)[:, None])).argmax(axis=1)
        gain = np.where(valid.any(axis=1), best, -np.inf)
        return Cuts(gain, self.cut_column[first], self.cut_value[first])

    def totals(self, groups: Level, *targets: np.ndarray) -> list[np.ndarray]:
        """For each group and cut: how many rows the counted side has, and their targets' sum."""
        n_groups, width, totals = len(groups.sizes), len(self.cut_value) + 1, []
        start = np.full(self.all_rows, n_groups * width)  # a spare group takes the finished rows
        start[groups.rows] = groups.node * width
        cells = start.take(self.rows) + self.cells
        amounts: list = [1, *(target.take(self.rows) for target in targets)]
        for amount in amounts:
            histogram = np.zeros((n_groups + 1, width), dtype=np.int64)
            np.add.at(histogram.ravel(), cells, amount)
            running = histogram[:-1].cumsum(axis=1)
            totals.append(running.take(self.upto, axis=1) - running.take(self.after, axis=1))
        return totals


def _places(x: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each x is among the sorted `values`. Small whole numbers are quicker to look up."""
    if len(x) > 2000 and 0 <= values[0] <= values[-1] < 2000 and (values % 1 == 0).all():
        return values.searchsorted(np.arange(values[-1] + 1)).take(x.astype(np.intp))
    return values.searchsorted(x)
