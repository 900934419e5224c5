"""How mixed a node is, and how much each possible cut would gain.

A node's *cost* is its impurity times its number of rows, and a cut's *gain* is the cost that it
removes. Running totals are kept in whole numbers, which add up without rounding, so the order of
the rows cannot change a tree.
"""

from collections.abc import Callable

import numpy as np

ROUNDING = 1e-12  # gains that differ by less than this share of the node's cost are tied
Totals = Callable[..., list[np.ndarray]]  # see Histogram.totals


class Level:
    """Nodes side by side. `rows` lists one node's rows after another, each in the order of `y`."""

    def __init__(self, rows: np.ndarray, sizes: np.ndarray) -> None:
        self.rows, self.sizes, self.starts = rows, sizes, sizes.cumsum() - sizes
        self.node = self.spread(np.arange(len(sizes)))

    def sides(self) -> tuple[np.ndarray, np.ndarray]:
        """The sizes of the two children, for a cut just after each place in `rows`."""
        n_left = np.arange(1, len(self.rows) + 1) - self.spread(self.starts)
        return n_left, self.spread(self.sizes) - n_left

    def spread(self, per_node: np.ndarray) -> np.ndarray:
        return per_node.repeat(self.sizes)

    def total(self, per_row: np.ndarray) -> np.ndarray:
        return np.add.reduceat(per_row, self.starts)


class SquaredError:
    """The cost is the sum of (y - the node's mean)^2, with y measured in `unit`."""

    def __init__(self, y: np.ndarray) -> None:
        self.y, self.unit = y, float(np.ptp(y)) or 1.0
        self.centred, self.target = np.empty(len(y)), np.empty(len(y), dtype=np.int64)

    def summarise(self, rows: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's mean and cost."""
        y, starts = self.y.take(rows), sizes.cumsum() - sizes
        lowest = y[starts]
        y -= lowest.repeat(sizes)  # an offset goes before any sum can round
        mean = np.add.reduceat(y, starts) / sizes
        self.centred[rows] = y = y - mean.repeat(sizes)
        return lowest + mean, np.add.reduceat((y / self.unit) ** 2, starts)

    def prepare(self, level: Level, cost: np.ndarray) -> np.ndarray:
        """Get ready to score this level's cuts. Returns the width of a tie in each node."""
        centred = self.centred.take(level.rows)
        # Scaled so that each node's sizes add up to 2^52, and rounded: all the digits of a float.
        whole = np.rint(centred / level.spread(level.total(abs(centred))) * 2.0**52)
        self.groups, self.target[level.rows] = level, whole
        self.mean = level.total(whole) / level.sizes  # what rounding has left of it
        return ROUNDING * level.total(whole * whole)

    def prepare_scan(self, n_left: np.ndarray, n_right: np.ndarray) -> None:
        """The part of a scan that all columns share."""
        self.drift = self.groups.spread(self.mean).cumsum()
        self.weight = _inverse(n_left) + _inverse(n_right)

    def scan(self, order: np.ndarray) -> np.ndarray:
        """The gain of a cut after each place: (one side's sum)^2 (1/n_left + 1/n_right)."""
        gains = self.target.take(order).cumsum(axis=1) - self.drift
        gains *= gains
        gains *= self.weight
        return gains

    def tally(self, totals: Totals) -> tuple[np.ndarray, np.ndarray]:
        """The same gains from a histogram, and the size of each cut's counted side."""
        level = self.groups
        n, sums = totals(level, self.target)
        weight = _inverse(n) + _inverse(level.sizes[:, None] - n)
        return (sums - n * self.mean[:, None]) ** 2 * weight, n


class ClassImpurity:
    """The cost is (f(n) - the sum of f(count) over the classes) * weight(n), for n rows.

    For Gini, f(c) = c^2 and weight(n) = 1/n. For entropy, f(c) = c log2(c) and there is no weight.
    """

    def __init__(self, y: np.ndarray, n_classes: int, entropy: bool) -> None:
        self.y, self.n_classes = y.astype(np.min_scalar_type(n_classes)), n_classes
        count = np.arange(len(y) + 1)
        self.f, self.weight, self.grain = count**2, _inverse(count), 0.0
        if entropy:
            bits = count * np.log2(np.maximum(count, 1))
            self.grain = (bits[-1] + 1) / 2**60
            self.f = np.rint(bits / self.grain).astype(np.int64)
            self.weight = np.full(len(count), self.grain)

    def _cost(self, n: np.ndarray, sum_of_f: np.ndarray) -> np.ndarray:
        return (self.f.take(n) - sum_of_f) * self.weight.take(n)

    def summarise(self, rows: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's class shares and cost."""
        cells = len(sizes) * self.n_classes
        cell = np.arange(0, cells, self.n_classes).repeat(sizes) + self.y.take(rows)
        counts = np.bincount(cell, minlength=cells).reshape(len(sizes), -1)
        return counts / sizes[:, None], self._cost(sizes, self.f.take(counts).sum(axis=1))

    def prepare(self, level: Level, cost: np.ndarray) -> np.ndarray:
        """Get ready to score this level's cuts. Returns the width of a tie in each node."""
        y = self.y.take(level.rows)
        is_edge = np.ones(len(y) + 1, dtype=bool)
        is_edge[1:-1] = y[1:] != y[:-1]
        is_edge[level.starts] = True
        edges = is_edge.nonzero()[0]
        self.groups = Level(level.rows, edges[1:] - edges[:-1])  # one for each node and class
        self.level, self.cost = level, cost
        return ROUNDING * cost + 2 * self.grain * self.n_classes

    def prepare_scan(self, n_left: np.ndarray, n_right: np.ndarray) -> None:
        """A row that crosses the cut changes one class's count, and so one term of each sum.

        The change depends only on how many rows of its class and node have crossed before it.
        """
        f, level, (crossed, waiting) = self.f, self.level, self.groups.sides()
        by_class = self.y.take(level.rows).argsort(kind="stable")
        joins, leaves = f[crossed] - f[crossed - 1], f[waiting] - f[waiting + 1]
        own = level.total(joins)
        so_far = own.cumsum()  # the running totals pass on from node to node
        self.sides = [
            (change[by_class], f[n] + level.spread(start), self.weight[n])
            for change, n, start in ((joins, n_left, so_far - own), (leaves, n_right, -so_far))
        ]

    def scan(self, order: np.ndarray) -> np.ndarray:
        """The gain of a cut after each place. The work does not grow with the number of classes."""
        by_class = self.y.take(order).argsort(axis=1, kind="stable")
        by_class += np.arange(0, order.size, order.shape[1])[:, None]
        place, gains = np.empty(order.size, dtype=np.intp), self.level.spread(self.cost)
        place[by_class.ravel()] = np.tile(np.arange(order.shape[1]), len(order))
        for change, start, weight in self.sides:
            total = change.take(place.reshape(order.shape)).cumsum(axis=1)
            cost = np.subtract(start, total, out=total) * weight
            gains = np.subtract(gains, cost, out=cost)
        return gains

    def tally(self, totals: Totals) -> tuple[np.ndarray, np.ndarray]:
        """The same gains from a histogram, and the size of each cut's counted side."""
        (counted,), first = totals(self.groups), self.groups.node[self.level.starts]
        n, gains = np.add.reduceat(counted, first), self.cost[:, None]
        others = self.groups.sizes[:, None] - counted
        for counts, size in ((counted, n), (others, self.level.sizes[:, None] - n)):
            gains = gains - self._cost(size, np.add.reduceat(self.f.take(counts), first))
        return gains, n


def _inverse(n: np.ndarray) -> np.ndarray:
    return 1 / np.maximum(n, 1)  # an empty side is ruled out later


Criterion = SquaredError | ClassImpurity
