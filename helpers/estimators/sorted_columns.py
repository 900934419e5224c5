"""The lesson's best_split for columns with many values: sort once, then scan every cut."""

import numpy as np

from helpers.estimators.criteria import Criterion
from helpers.estimators.level import LEFT, RIGHT, Cuts, Level


class SortedColumns:
    """`rows` and `values` are (columns, places), in the order of node and then of value."""

    def __init__(self, table: np.ndarray, columns: np.ndarray, level: Level) -> None:
        values = table[columns].take(level.rows, axis=1)
        order = values.argsort(axis=1)
        if len(level.sizes) > 1:  # a stable sort by node keeps each node's values in order
            node = level.node.astype(np.min_scalar_type(len(level.sizes)))  # small is quick to sort
            order = np.take_along_axis(order, node[order].argsort(axis=1, kind="stable"), axis=1)
        self.columns, self.rows = columns, level.rows.take(order)
        self.values = np.take_along_axis(values, order, axis=1)

    def follow(self, side: np.ndarray) -> None:
        """Go down a level. Taking some rows out leaves the others in order."""
        sent = side.take(self.rows)
        children = [np.flatnonzero(sent == s).reshape(len(sent), -1) for s in (LEFT, RIGHT)]
        kept = np.concatenate(children, axis=1)
        self.rows, self.values = self.rows.take(kept), self.values.take(kept)

    def best_cuts(self, level: Level, criterion: Criterion, allowed: np.ndarray) -> Cuts:
        """`allowed` marks the places after which a cut leaves enough rows on both sides."""
        valid = np.zeros(self.rows.shape, dtype=bool)
        valid[:, :-1] = self.values[:, :-1] < self.values[:, 1:]  # no cut can part equal values
        valid &= allowed
        gains = criterion.scan(self.rows) * valid
        best = np.maximum.reduceat(gains.max(axis=0), level.starts)  # the largest of each node
        # A cut's number is column * len(level.rows) + place, so // and % take it apart again.
        # Each node keeps the lowest number that ties with its best.
        tied = np.flatnonzero(valid & (gains >= level.per_row(best - criterion.tie)))
        first = np.full(len(best), gains.size - 1)  # the very last cut is never valid
        np.minimum.at(first, level.node.take(tied % len(level.rows)), tied)
        gain = np.where(valid.take(first), best, -np.inf)
        return Cuts(gain, self.columns[first // len(level.rows)], self.values.take(first))
