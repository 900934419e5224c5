"""All nodes of one depth, side by side, so that one NumPy call works on them all."""

from typing import NamedTuple

import numpy as np


class Level:
    """`rows` lists the row numbers of one node after another. Node i has `sizes[i]` of them."""

    def __init__(self, rows: np.ndarray, sizes: np.ndarray) -> None:
        self.rows, self.sizes = rows, sizes
        self.starts = np.add.accumulate(sizes) - sizes  # cumsum, but quicker to call

    def per_row(self, of_nodes: np.ndarray) -> np.ndarray:
        """With sizes [2, 1], [a, b] becomes [a, a, b]."""
        return of_nodes.repeat(self.sizes)

    def sum_per_node(self, of_rows: np.ndarray) -> np.ndarray:
        """With sizes [2, 1], [a, b, c] becomes [a + b, c]. A table is summed along its rows."""
        return np.add.reduceat(of_rows, self.starts, -1)


class Summary(NamedTuple):
    """What a criterion has found out about the nodes of a level."""

    n: np.ndarray  # rows in each node, duplicates included
    is_pure: np.ndarray
    tie: np.ndarray  # a node's cuts are tied if their scores differ by less
    notes: tuple  # arrays from which the criterion can work out each node's value and cost
    prepared: np.ndarray  # whatever else the criterion needs in order to score the cuts


def run_edges(values: np.ndarray) -> np.ndarray:
    """Where each run of equal values starts, and the last ends: [7, 7, 4] gives [0, 2, 3]."""
    is_edge = np.empty(len(values) + 1, dtype=bool)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(values[1:], values[:-1], is_edge[1:-1])
    return is_edge.nonzero()[0]
