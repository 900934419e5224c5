"""Find the best cut of every node in a level at once.

A column with many values is kept sorted and scanned. A column with few is counted in a histogram,
until the nodes become so small that most cells would be empty. Both ways are exact.
"""

import numpy as np

from helpers.estimators.blocks import blocks
from helpers.estimators.criteria import Criterion, Level
from helpers.estimators.ranks import Ranks

NO_CUT = 2**31 - 1
ROW = 2**32 - 1  # a key holds a rank in its upper 32 bits and a row's number in the lower 32
LEFT, RIGHT, DONE = 0, 1, 2
SMALL_TABLE = 40_000  # up to this many numbers, a histogram is not worth setting up


class Histogram:
    """Some columns with few values, counted with one cell for each value.

    A column's usual value is never counted: of a cut's two sides, the one without it is enough.
    That leaves out all the zeros of a one-hot column.
    """

    def __init__(self, ranks: Ranks, lines: np.ndarray, rows: np.ndarray) -> None:
        n_values = ranks.n_values[lines]
        first = n_values.cumsum() - n_values + 1  # each column's first cell; cell 0 stays empty
        shift = (ranks.first[lines] - first).astype(np.int32)
        table = ranks.lines[lines].take(rows, axis=1)
        table -= shift[:, None]
        # Any value would do as the usual one. The commoner it is, the less there is to count.
        sample = np.sort(table[:, :: 1 + len(rows) // 32], axis=1)
        usual = sample[:, sample.shape[1] // 2]

        line = np.arange(len(lines)).repeat(n_values - 1)
        cell = np.arange(len(line)) + line + 1  # every value but a column's highest is a cut
        self.cuts, self.width, is_below = cell + shift[line], n_values.sum() + 1, cell < usual[line]
        # A cut's counted side is the cells that come after `after`, up to `upto`.
        self.after = np.where(is_below, first[line] - 1, cell)
        self.upto = np.where(is_below, cell, (first + n_values - 1)[line])

        counted = np.flatnonzero(table != usual[:, None])
        self.cells = table.take(counted)
        counted -= counted // len(rows) * len(rows)  # quicker than %
        self.rows = rows.take(counted)
        self.start = np.empty(ranks.lines.shape[1], dtype=np.intp)

    def totals(self, groups: Level, target: np.ndarray | None = None) -> list[np.ndarray]:
        """For each group and cut: the rows on the counted side, and the sum of their `target`."""
        n_groups, width = len(groups.sizes), self.width
        self.start[:] = n_groups * width  # a spare group takes the rows that have reached a leaf
        self.start[groups.rows] = groups.node * width
        cells, totals = self.start.take(self.rows), []
        cells += self.cells
        amounts: list = [1] if target is None else [1, target.take(self.rows)]
        for amount in amounts:
            total = np.zeros((n_groups + 1, width), dtype=np.int64)
            np.add.at(total.ravel(), cells, amount)
            running = total[:-1].cumsum(axis=1)
            totals.append(running.take(self.upto, axis=1) - running.take(self.after, axis=1))
        return totals


class CutSearch:
    """Holds each column in the form that is quickest at the present level."""

    def __init__(self, ranks: Ranks, criterion: Criterion, min_leaf: int) -> None:
        self.ranks, self.criterion, self.min_leaf = ranks, criterion, min_leaf
        self.counted = np.flatnonzero(ranks.n_values > 1)
        self.histograms: list[Histogram] = []
        self.sorted: list[np.ndarray] = []  # blocks of keys, in the order of node and then rank
        self.planned_rows, self.most_cuts = np.inf, 0

    def best_cuts(self, level: Level, cost: np.ndarray, side: np.ndarray) -> np.ndarray:
        """Each node's best cut, or NO_CUT. `side` tells where the last level sent each row."""
        tie = self.criterion.prepare(level, cost)
        for block, keys in enumerate(self.sorted):  # taking rows out leaves the others in order
            sides = side.take(keys & ROW).ravel()
            children = [keys.compress(sides == s).reshape(len(keys), -1) for s in (LEFT, RIGHT)]
            self.sorted[block] = np.concatenate(children, axis=1)
        rows_per_group = len(level.rows) / len(self.criterion.groups.sizes)
        if self.most_cuts > 2 * rows_per_group or len(level.rows) < self.planned_rows / 2:
            self._plan(level, rows_per_group)
        found = [self._tally(histogram, level, tie) for histogram in self.histograms]
        if self.sorted:
            n_left, n_right = level.sides()
            self.criterion.prepare_scan(n_left, n_right)
            allowed = np.minimum(n_left, n_right) >= self.min_leaf
            found += [self._scan(keys, level, allowed, tie) for keys in self.sorted]
        if len(found) < 2:
            return found[0][1] if found else np.full(len(cost), NO_CUT)
        gains, cuts = map(np.array, zip(*found, strict=True))
        return np.where(gains >= gains.max(axis=0) - tie, cuts, NO_CUT).min(axis=0)

    def _plan(self, level: Level, rows_per_group: float) -> None:
        """Sort the columns that have outgrown their histogram, and make the blocks anew."""
        ranks, n = self.ranks, len(level.rows)
        n_cuts = ranks.n_values[self.counted] - 1
        limit = min(rows_per_group, n / 64)  # a histogram must last some levels to pay its way
        stays = (n_cuts <= limit) & (ranks.lines.size > SMALL_TABLE)
        moving, self.counted = self.counted[~stays], self.counted[stays]
        self.planned_rows, self.most_cuts = n, int(n_cuts[stays].max(initial=0))
        self.histograms = [
            Histogram(ranks, self.counted[block], level.rows)
            for block in blocks(len(self.counted), n, 2**20)
        ]
        node = np.empty(ranks.lines.shape[1], dtype=np.min_scalar_type(len(level.sizes)))
        node[level.rows] = level.node
        for block in blocks(len(moving), n):
            keys = ranks.lines[moving[block]].take(level.rows, axis=1).astype(np.int64)
            keys = np.sort(keys << 32 | level.rows, axis=1)
            if len(level.sizes) > 1:
                by_node = node.take(keys & ROW).argsort(axis=1, kind="stable")
                keys = np.take_along_axis(keys, by_node, axis=1)
            self.sorted.append(keys)
        if len(self.sorted) > 1:
            keys = np.concatenate(self.sorted)
            self.sorted = [keys[block] for block in blocks(len(keys), n)]

    def _scan(
        self, keys: np.ndarray, level: Level, allowed: np.ndarray, tie: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's best gain in this block, and the lowest cut that ties with it."""
        gains, flat = self.criterion.scan(keys & ROW), keys.ravel()
        valid = np.zeros(keys.shape, dtype=bool)
        np.greater(flat[1:] ^ flat[:-1], ROW, out=valid.ravel()[:-1])  # the next rank differs
        valid &= allowed
        gains *= valid
        best = np.maximum.reduceat(gains.max(axis=0), level.starts)
        tied = (valid & (gains >= level.spread(best - tie))).ravel().nonzero()[0]
        cuts = np.full(len(best), NO_CUT)
        np.minimum.at(cuts, level.node.take(tied % keys.shape[1]), flat.take(tied) >> 32)
        return best, cuts

    def _tally(
        self, histogram: Histogram, level: Level, tie: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The same for a histogram."""
        gains, n = self.criterion.tally(histogram.totals)
        valid = (n >= self.min_leaf) & (n <= level.sizes[:, None] - self.min_leaf)
        gains *= valid
        best = gains.max(axis=1)
        tied = valid & (gains >= (best - tie)[:, None])
        return best, np.where(tied.any(axis=1), histogram.cuts[tied.argmax(axis=1)], NO_CUT)
