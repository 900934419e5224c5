"""How mixed a node is, and how much each possible cut would gain.

A node's *cost* is its impurity times its number of rows, and a cut's *gain* is the cost that it
removes. Running totals are kept in whole numbers, which add up without rounding, so the order of
the rows cannot change a tree.

Each level calls `summarise` and `prepare`. Then sorted columns need `prepare_scan` and `scan`, and
counted columns need `tally`. `groups` are the sets of rows that a histogram counts apart: the nodes
for SquaredError, and each node's classes for ClassImpurity. Read SquaredError first.
"""

from collections.abc import Callable

import numpy as np

from helpers.estimators.level import ROUNDING, Level


class SquaredError:
    """The cost is the sum of (y - the node's mean)^2, with y measured in `unit`."""

    def __init__(self, y: np.ndarray) -> None:
        self.y, self.unit, self.inverse = y, float(np.ptp(y)) or 1.0, _inverses(len(y))
        self.centred, self.whole = np.empty(len(y)), np.empty(len(y), dtype=np.int64)

    def summarise(self, level: Level) -> tuple[np.ndarray, np.ndarray]:
        """Each node's mean and cost."""
        y = self.y.take(level.rows)
        lowest = y[level.starts]
        y -= level.per_row(lowest)  # an offset goes before any sum can round
        mean = level.sum_per_node(y) / level.sizes
        self.centred[level.rows] = y = y - level.per_row(mean)
        return lowest + mean, level.sum_per_node((y / self.unit) ** 2)

    def prepare(self, level: Level) -> None:
        """Work out what all of this level's cuts share."""
        centred = self.centred.take(level.rows)
        # Blown up until a node's absolute values add up to 2^52, so that rounding loses next to
        # nothing. That blows up all gains of a node alike, and its best cut stays the best.
        whole = np.rint(centred / level.per_row(level.sum_per_node(abs(centred))) * 2.0**52)
        self.groups, self.whole[level.rows] = level, whole
        self.tie = ROUNDING * level.sum_per_node(whole * whole)
        self.leftover = level.sum_per_node(whole) / level.sizes  # the mean: 0, but for rounding

    def prepare_scan(self, n_left: np.ndarray, n_right: np.ndarray) -> None:
        self.drift = self.groups.per_row(self.leftover).cumsum()
        self.weight = self._weight(n_left, n_right)

    def scan(self, order: np.ndarray) -> np.ndarray:
        """The gain of a cut after each place: (the left sum)^2 (1/n_left + 1/n_right)."""
        # Each node should bring the running sum back to 0. `drift` is what rounding leaves over.
        left_sum = self.whole.take(order).cumsum(axis=1) - self.drift
        left_sum *= left_sum
        return left_sum * self.weight

    def tally(self, totals: Callable) -> tuple[np.ndarray, np.ndarray]:
        """The same gains from a histogram, and the size of each cut's counted side."""
        n, sums = totals(self.groups, self.whole)
        weight = self._weight(n, self.groups.sizes[:, None] - n)
        return (sums - n * self.leftover[:, None]) ** 2 * weight, n

    def _weight(self, n_left: np.ndarray, n_right: np.ndarray) -> np.ndarray:
        return self.inverse.take(n_left) + self.inverse.take(n_right)


class ClassImpurity:
    """The cost is (f(n) - the sum of f(count) over the classes) * weight(n), for n rows.

    For Gini, f(c) = c^2 and weight(n) = 1/n. For entropy, f(c) = c log2(c) and there is no weight.
    """

    def __init__(self, y: np.ndarray, n_classes: int, entropy: bool) -> None:
        self.y, self.n_classes = y.astype(np.min_scalar_type(n_classes)), n_classes
        count = np.arange(len(y) + 1)
        self.f, self.weight, self.grain = count**2, _inverses(len(y)), 0.0
        if entropy:  # counted in grains, to make whole numbers
            bits = count * np.log2(np.maximum(count, 1))
            self.grain = (bits[-1] + 1) / 2**60
            self.f = np.rint(bits / self.grain).astype(np.int64)
            self.weight = np.full(len(count), self.grain)

    def _cost(self, n: np.ndarray, sum_of_f: np.ndarray) -> np.ndarray:
        return (self.f.take(n) - sum_of_f) * self.weight.take(n)

    def _counts_and_costs(self, level: Level) -> tuple[np.ndarray, np.ndarray]:
        cells = level.node * self.n_classes + self.y.take(level.rows)
        counts = np.bincount(cells, minlength=len(level.sizes) * self.n_classes)
        counts = counts.reshape(-1, self.n_classes)
        return counts, self._cost(level.sizes, self.f[counts].sum(axis=1))

    def summarise(self, level: Level) -> tuple[np.ndarray, np.ndarray]:
        """Each node's class shares and cost."""
        counts, costs = self._counts_and_costs(level)
        return counts / level.sizes[:, None], costs

    def prepare(self, level: Level) -> None:
        """Work out what all of this level's cuts share."""
        counts, self.cost = self._counts_and_costs(level)
        self.level, self.groups = level, Level(level.rows, counts[counts > 0])  # by node and class
        self.tie = ROUNDING * self.cost + 2 * self.grain * self.n_classes

    def prepare_scan(self, n_left: np.ndarray, n_right: np.ndarray) -> None:
        """A row that crosses the cut changes one class's count, and so one term of each side's sum.

        In a node with three cats, the second cat to cross has `crossed` 2 and `waiting` 1. For Gini
        the left sum gains 2^2 - 1^2, and the right sum 1^2 - 2^2. That holds in whichever column it
        is second, so the changes are listed once: all cats in turn, then all dogs, and so on.
        """
        f, level, (crossed, waiting) = self.f, self.level, self.groups.child_sizes()
        left_change, right_change = f[crossed] - f[crossed - 1], f[waiting] - f[waiting + 1]
        by_class = self.y.take(level.rows).argsort(kind="stable")
        sum_of_f = level.sum_per_node(left_change)  # of each whole node
        upto_node = sum_of_f.cumsum()  # a running total also holds the nodes before this one
        before_node, upto_node = level.per_row(upto_node - sum_of_f), level.per_row(upto_node)
        # For each side, f(n) - the sum of f(count) is `start` - the running total of `change`.
        self.scan_terms = [
            (left_change[by_class], f[n_left] + before_node, self.weight[n_left]),
            (right_change[by_class], f[n_right] - upto_node, self.weight[n_right]),
        ]

    def scan(self, order: np.ndarray) -> np.ndarray:
        """The gain of a cut after each place. The work does not grow with the number of classes."""
        # Find each row's `turn` in that list: dog, cat, dog, cat has the turns 2, 0, 3, 1.
        by_class = self.y.take(order).argsort(axis=1, kind="stable")
        by_class += np.arange(0, order.size, order.shape[1])[:, None]
        turn, gains = np.empty_like(order), self.level.per_row(self.cost)
        turn.ravel()[by_class.ravel()] = np.tile(np.arange(order.shape[1]), len(order))
        for change, start, weight in self.scan_terms:
            gains = gains - (start - change.take(turn).cumsum(axis=1)) * weight
        return gains

    def tally(self, totals: Callable) -> tuple[np.ndarray, np.ndarray]:
        """The same gains from a histogram, and the size of each cut's counted side."""
        (counted,), first = totals(self.groups), self.groups.node[self.level.starts]
        n, gains = np.add.reduceat(counted, first), self.cost[:, None]
        others = self.groups.sizes[:, None] - counted
        for counts, size in ((counted, n), (others, self.level.sizes[:, None] - n)):
            gains = gains - self._cost(size, np.add.reduceat(self.f.take(counts), first))
        return gains, n


def _inverses(n: int) -> np.ndarray:
    return 1 / np.arange(n + 1).clip(1)  # an empty side is ruled out later


Criterion = SquaredError | ClassImpurity
