"""Find the best cut of every node in a level at once, by sorting or by counting. Both are exact.

The table is turned, so that each column is a *line*. A cut is a line and the highest value that
goes left. A tie goes to the first line, then to the lowest value.
"""

from typing import NamedTuple

import numpy as np

from helpers.estimators.blocks import blocks
from helpers.estimators.criteria import Criterion, Level

LEFT, RIGHT, DONE = 0, 1, 2  # where a level sends a row; 3 is done too
ROW_BITS = 2**32 - 1  # a key is a value's rank times 2^32, plus its row: key & ROW_BITS
SMALL_TABLE = 5000  # up to this many numbers, a histogram is not worth setting up
ROWS_PER_VALUE = 64  # nor is it for a line with fewer rows than this for each value


class Cuts(NamedTuple):
    """The best cut of each node."""

    gain: np.ndarray  # -inf if the node cannot be cut
    line: np.ndarray
    value: np.ndarray


class CutSearch:
    """Holds each line in the form that is quickest at the present level."""

    def __init__(self, table: np.ndarray, root: Level) -> None:
        self.table, n = table, table.shape[1]
        few = _few_values(table) if table.size > SMALL_TABLE else {}
        self.sorted = self._sort(np.delete(np.arange(len(table)), list(few)), root)
        self.counted = []
        for most in (8, 64, 512):  # lines with about as many values outgrow a histogram together
            lines = np.array([line for line in few if most / 8 < len(few[line]) <= most])
            for block in blocks(len(lines), most + n // 4096, 1024):
                self.counted.append(CountedLines(table, lines[block], few))

    def best_cuts(self, level: Level, criterion: Criterion, min_leaf: int) -> Cuts:
        criterion.prepare(level)
        for old in list(self.counted):
            n_cells = len(old.cut_value) * len(criterion.groups.sizes)
            if n_cells > 2 * len(old.lines) * len(level.rows):
                self.counted.remove(old)  # most of its cells would be empty
                self.sorted += self._sort(old.lines, level)
        found = [lines.best_cuts(level, criterion, min_leaf) for lines in self.counted]
        if self.sorted:
            n_left, n_right = level.sides()
            criterion.prepare_scan(n_left, n_right)
            allowed = np.minimum(n_left, n_right) >= min_leaf
            found += [lines.best_cuts(level, criterion, allowed) for lines in self.sorted]
        if len(found) == 1:
            return found[0]
        gains, lines, values = map(np.array, zip(*found, strict=True))
        is_tied = gains >= gains.max(axis=0) - criterion.tie
        winner = np.where(is_tied, lines, np.inf).argmin(axis=0), np.arange(len(level.sizes))
        return Cuts(gains[winner], lines[winner], values[winner])

    def follow(self, side: np.ndarray, n_rows: int) -> None:
        """Go down a level, which has `n_rows` rows. `side` tells where each row was sent."""
        for sorted_lines in self.sorted:
            sorted_lines.follow(side)
        for counted_lines in self.counted:
            counted_lines.follow(side, n_rows)

    def _sort(self, lines: np.ndarray, level: Level) -> list["SortedLines"]:
        parts = blocks(len(lines), len(level.rows))
        return [SortedLines(self.table, lines[block], level) for block in parts]


def _few_values(table: np.ndarray) -> dict[int, np.ndarray]:
    """The sorted values of each line that has few. A sample rules out the other lines quickly."""
    n = table.shape[1]
    most, sample = min(n / ROWS_PER_VALUE, 512), np.sort(table[:, :: 1 + n // 2000])
    likely = np.flatnonzero((sample[:, 1:] > sample[:, :-1]).sum(axis=1) < most).tolist()
    return {line: values for line in likely if len(values := np.unique(table[line])) <= most}


class SortedLines:
    """Lines with many values. Each keeps its rows in the order of node, and then of value."""

    def __init__(self, table: np.ndarray, lines: np.ndarray, level: Level) -> None:
        self.table, self.lines, x = table, lines, table[lines].take(level.rows, axis=1)
        places, x = x.argsort(axis=1), np.sort(x, axis=1)
        self.keys = level.rows.take(places)
        self.keys[:, 1:] += (x[:, 1:] > x[:, :-1]).cumsum(axis=1) << 32
        if len(level.sizes) > 1:
            node = level.node.astype(np.min_scalar_type(len(level.sizes)))  # small is quick to sort
            self.keys = np.take_along_axis(self.keys, node[places].argsort(1, kind="stable"), 1)

    def follow(self, side: np.ndarray) -> None:
        """Taking some rows out leaves the others in order, so no value is sorted again."""
        sides, n = side.take(self.keys & ROW_BITS).ravel(), len(self.lines)
        children = [self.keys.compress(sides == s).reshape(n, -1) for s in (LEFT, RIGHT)]
        self.keys = np.concatenate(children, axis=1)

    def best_cuts(self, level: Level, criterion: Criterion, allowed: np.ndarray) -> Cuts:
        order, keys = self.keys & ROW_BITS, self.keys.ravel()
        valid = np.zeros(order.shape, dtype=bool)
        valid.ravel()[:-1] = keys[1:] >> 32 != keys[:-1] >> 32  # no cut can part equal values
        valid &= allowed
        gains = criterion.scan(order) * valid
        best = np.maximum.reduceat(gains.max(axis=0), level.starts)
        tied = np.flatnonzero(valid & (gains >= level.spread(best - criterion.tie)))
        # A flat index is line * rows + place, so the smallest one wins a tie.
        first = np.full(len(best), order.size - 1)  # the last place is never valid
        np.minimum.at(first, level.node.take(tied % len(level.rows)), tied)
        line, row = self.lines[first // len(level.rows)], order.take(first)
        return Cuts(np.where(valid.take(first), best, -np.inf), line, self.table[line, row])


class CountedLines:
    """Lines with few values, counted in a histogram with one cell for each node and value.

    A line's usual value is never counted: of a cut's two sides, the one without it is enough.
    That leaves out all the zeros of a one-hot column.

    Say the values are 5, 6, 7, 8, and 6 is usual. Cells 1, 2, 3 count 5, 7, 8, and cell 0 is empty.
    The cut at 5 counts its left side, cell 1. The cut at 6 counts its right side, cells 2 and 3.
    """

    def __init__(self, table: np.ndarray, lines: np.ndarray, values: dict) -> None:
        n_cuts = np.array([len(values[line]) - 1 for line in lines])
        self.lines, self.cut_line, first = lines, lines.repeat(n_cuts), n_cuts.cumsum() - n_cuts
        self.cut_value = np.concatenate([values[line][:-1] for line in lines])
        # Any value would do as the usual one. The commoner it is, the less there is to count.
        sample = np.sort(table[lines, :: 1 + table.shape[1] // 32])
        usuals, rows, cells = sample[:, sample.shape[1] // 2], [], []
        for line, usual, before in zip(lines, usuals, first, strict=True):
            others = values[line][values[line] != usual]
            rows.append(np.flatnonzero(table[line] != usual))
            cells.append(_places(table[line].take(rows[-1]), others) + (before + 1))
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
        return Cuts(gain, self.cut_line[first], self.cut_value[first])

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
