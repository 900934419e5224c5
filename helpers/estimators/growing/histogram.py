"""The lesson's thresholds for a whole level: a bin for each value in a node, a cut below each bin.

A column with the values 5, 6 and 7 has bins for 6 and 7. A cut's right side is its own bin and the
later ones. The left side is the rest of the node, so the lowest value is never counted. That skips
the zeros of a one-hot column. A column with two values counts its rarer one, even if that is the
lower. The sides then swap names, which does not change the score.
"""

from collections.abc import Iterator

import numpy as np

from helpers.estimators.growing.level import run_edges

BLOCK = 2**17  # entries to a histogram, roughly. Smaller arrays stay in the processor's cache.
IN_A_LEAF = np.array(2**62)  # the offset of a row that goes no further


class Histogram:
    """Some columns as one list of *entries*, in the order of node, then column, then value.

    An entry is a row number and the *key* of its bin. A key is the node's *offset*, which is
    node * table.size, plus a *place* where the table holds the bin's value: column * n + a row.
    """

    def __init__(self, entries: list[tuple], table: np.ndarray) -> None:
        self.rows, self.keys = map(np.concatenate, zip(*entries, strict=True))
        self.n_columns, self.n = map(np.array, table.shape)

    def follow(self, moves: np.ndarray, first_right: np.ndarray) -> None:
        """Go down a level: each row's offset `moves`. Entries that are picked stay in order."""
        self.keys += moves.take(self.rows)
        left = self.keys < first_right
        right = (self.keys < IN_A_LEAF) ^ left
        kept = np.concatenate([left.nonzero()[0], right.nonzero()[0]])
        self.rows, self.keys = self.rows.take(kept), self.keys.take(kept)


class Cuts:
    """A histogram's cuts. Cut i of `node[i]` sends the entries `start[i]` to `end[i]` right."""

    def __init__(self, histogram: Histogram, n: np.ndarray, weight: np.ndarray | None) -> None:
        bins = run_edges(histogram.keys)
        self.rows, self.start = histogram.rows, bins[:-1]
        self.keys = histogram.keys.take(self.start)
        stretch = self.keys // histogram.n  # the same for all bins of one column in one node
        self.node, edges = stretch // histogram.n_columns, run_edges(stretch)
        self.end = bins.take(edges[1:]).repeat(edges[1:] - edges[:-1])
        n_right = self.end - self.start if weight is None else self.sum_right(weight)
        self.n_right = n_right.astype(float)
        self.n_left = n.take(self.node) - self.n_right

    def sum_right(self, of_rows: np.ndarray) -> np.ndarray:
        """Given a whole number for each row, each cut's sum over the rows that go right."""
        return self.sum_entries(of_rows.take(self.rows))

    def sum_entries(self, of_entries: np.ndarray) -> np.ndarray:
        """One running total serves all cuts. If it wraps round, differences are still correct."""
        running = np.zeros(len(of_entries) + 1, dtype=np.int64)
        np.add.accumulate(of_entries, out=running[1:])
        return running.take(self.end) - running.take(self.start)


def root_histograms(table: np.ndarray) -> Iterator[Histogram]:
    """Sort each column but the spare last one, and share them out among histograms."""
    is_above = table > table.min(axis=1, keepdims=True)
    has_one_cut = (is_above == (table == table.max(axis=1, keepdims=True))).all(axis=1)
    n, seen, entries, size = table.shape[1], dict[bytes, int](), [], 0
    for column, values in enumerate(table[:-1]):
        rows = is_above[column].nonzero()[0]
        if has_one_cut[column]:
            key = np.array(column * n + rows.item(0))
            rows = (~is_above[column]).nonzero()[0] if 2 * len(rows) > n else rows
            if seen.setdefault(rows.tobytes(), column) < column:
                rows = rows[:0]  # It would lose every tie, as "is male" does to "is female".
            entries.append((rows, key.repeat(len(rows))))
        else:
            rows = rows.take(values.take(rows).argsort())
            bins = run_edges(values.take(rows))
            entries.append((rows, (column * n + rows[bins[:-1]]).repeat(bins[1:] - bins[:-1])))
        if (size := size + len(rows)) > BLOCK or column == len(table) - 2:
            yield Histogram(entries, table)
            entries, size = [], 0
