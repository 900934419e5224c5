"""Find the best cut of every node in a level at once, by sorting or by counting. Both are exact."""

import numpy as np

from helpers.estimators.blocks import blocks
from helpers.estimators.counted_columns import CountedColumns
from helpers.estimators.criteria import Criterion
from helpers.estimators.level import Cuts, Level
from helpers.estimators.sorted_columns import SortedColumns

SMALL_TABLE = 5000  # up to this many numbers, a histogram is not worth setting up
ROWS_PER_VALUE = 64  # nor is it for a column with fewer rows than this for each value


class CutSearch:
    """Holds each column in the form that is quickest at this level. `table` is (columns, n)."""

    def __init__(self, table: np.ndarray, root: Level) -> None:
        self.table, n = table, table.shape[1]
        few = _few_values(table) if table.size > SMALL_TABLE else {}
        self.sorted = self._sort(np.delete(np.arange(len(table)), list(few)), root)
        self.counted = []
        for most in (8, 64, 512):  # columns with about as many values outgrow a histogram together
            columns = np.array([column for column in few if most / 8 < len(few[column]) <= most])
            for block in blocks(len(columns), most + n // 4096, 1024):
                self.counted.append(CountedColumns(table, columns[block], few))

    def best_cuts(self, level: Level, criterion: Criterion, min_leaf: int) -> Cuts:
        criterion.prepare(level)
        for old in list(self.counted):
            n_cells = len(old.cut_value) * len(criterion.groups.sizes)
            if n_cells > 2 * len(old.columns) * len(level.rows):
                self.counted.remove(old)  # most of its cells would be empty
                self.sorted += self._sort(old.columns, level)
        found = [columns.best_cuts(level, criterion, min_leaf) for columns in self.counted]
        if self.sorted:
            n_left, n_right = level.child_sizes()
            criterion.prepare_scan(n_left, n_right)
            allowed = np.minimum(n_left, n_right) >= min_leaf
            found += [columns.best_cuts(level, criterion, allowed) for columns in self.sorted]
        if len(found) == 1:
            return found[0]
        # Each block of columns has named its best cuts. The first column wins a tie.
        gains, columns, values = map(np.array, zip(*found, strict=True))
        is_tied = gains >= gains.max(axis=0) - criterion.tie
        winner = np.where(is_tied, columns, np.inf).argmin(axis=0), np.arange(len(level.sizes))
        return Cuts(gains[winner], columns[winner], values[winner])

    def follow(self, side: np.ndarray, n_rows: int) -> None:
        """Go down a level, which has `n_rows` rows. `side` tells where each row was sent."""
        for sorted_columns in self.sorted:
            sorted_columns.follow(side)
        for counted_columns in self.counted:
            counted_columns.follow(side, n_rows)

    def _sort(self, columns: np.ndarray, level: Level) -> list[SortedColumns]:
        parts = blocks(len(columns), len(level.rows))
        return [SortedColumns(self.table, columns[block], level) for block in parts]


def _few_values(table: np.ndarray) -> dict[int, np.ndarray]:
    """The sorted values of each column that has few. A sample rules out the others quickly."""
    n = table.shape[1]
    most, sample = min(n / ROWS_PER_VALUE, 512), np.sort(table[:, :: 1 + n // 2000])
    likely = np.flatnonzero((sample[:, 1:] > sample[:, :-1]).sum(axis=1) < most).tolist()
    return {column: values for column in likely if len(values := np.unique(table[column])) <= most}
