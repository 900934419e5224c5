"""All nodes of one depth, side by side, so that one NumPy call works on them all."""

from typing import NamedTuple

import numpy as np

ROUNDING = 1e-12  # gains that differ by less than this share of the node's cost are tied
LEFT, RIGHT, DONE = 0, 1, 2  # where a level sends a row


class Level:
    """`rows` lists one node's row numbers after another, each sorted by `y`, smallest first."""

    def __init__(self, rows: np.ndarray, sizes: np.ndarray) -> None:
        self.rows, self.sizes, self.starts = rows, sizes, sizes.cumsum() - sizes
        self.node = self.per_row(np.arange(len(sizes)))

    def per_row(self, of_nodes: np.ndarray) -> np.ndarray:
        """With sizes [2, 1], [a, b] becomes [a, a, b]."""
        return of_nodes.repeat(self.sizes)

    def sum_per_node(self, of_rows: np.ndarray) -> np.ndarray:
        """With sizes [2, 1], [a, b, c] becomes [a + b, c]."""
        return np.add.reduceat(of_rows, self.starts)

    def child_sizes(self) -> tuple[np.ndarray, np.ndarray]:
        """For a cut just after each place in `rows`, how many rows go left and how many right."""
        n_left = np.arange(1, len(self.rows) + 1) - self.per_row(self.starts)
        return n_left, self.per_row(self.sizes) - n_left


class Cuts(NamedTuple):
    """The best cut of each node. A tie goes to the first column, then to the lowest value."""

    gain: np.ndarray  # -inf if the node cannot be cut
    column: np.ndarray
    value: np.ndarray  # the highest that goes left
