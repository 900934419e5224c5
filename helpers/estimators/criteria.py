"""How mixed a node is, and what every cut of a whole level would leave.

A node's *cost* is its impurity times its number of rows. All running totals are whole numbers:
they add up without rounding, so the order of the rows cannot change a tree.
"""

import numpy as np

ROUNDING = 1e-12  # costs that differ by less than this share of the node's cost are tied


class Level:
    """Nodes side by side: `rows` lists the first node's rows, then the second's, and so on."""

    def __init__(self, rows: np.ndarray, sizes: np.ndarray) -> None:
        self.rows, self.sizes = rows, sizes
        self.ends = sizes.cumsum()
        self.starts = self.ends - sizes
        self.node = np.arange(len(sizes)).repeat(sizes)
        # The children's sizes, for a cut just after each place in `rows`.
        self.n_left = np.arange(1, len(rows) + 1) - self.starts.repeat(sizes)
        self.n_right = sizes.repeat(sizes) - self.n_left

    def total(self, per_row: np.ndarray) -> np.ndarray:
        return np.add.reduceat(per_row, self.starts)


class SquaredError:
    """Cost: the sum of (y - the node's mean)^2, in units of `unit` squared."""

    def __init__(self, y: np.ndarray) -> None:
        self.y, self.unit = y, float(np.ptp(y)) or 1.0
        self.target = np.zeros(len(y), dtype=np.int64)

    def _centre(self, rows: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        y, starts = self.y[rows], sizes.cumsum() - sizes
        above = y - y[starts].repeat(sizes)  # removes an offset before any sum can round
        mean = np.add.reduceat(above, starts) / sizes
        return y[starts] + mean, above - mean.repeat(sizes)

    def summarise(self, rows: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's mean and cost."""
        mean, centred = self._centre(rows, sizes)
        return mean, np.add.reduceat((centred / self.unit) ** 2, sizes.cumsum() - sizes)

    def prepare(self, level: Level, cost: np.ndarray) -> np.ndarray:
        """Get ready to score this level's cuts. Returns the width of a tie in each node."""
        _, centred = self._centre(level.rows, level.sizes)
        whole = np.rint(centred / level.total(abs(centred)).repeat(level.sizes) * 2.0**52)
        self.target[level.rows] = whole
        self.drift = (level.total(whole) / level.sizes).repeat(level.sizes).cumsum()
        self.weight = -1 / level.n_left - 1 / np.maximum(level.n_right, 1)
        return ROUNDING * level.total(whole**2)

    def scan(self, order: np.ndarray) -> np.ndarray:
        """The change in cost from a cut after each place: -(left sum)^2 (1/n_left + 1/n_right)."""
        change = self.target.take(order).cumsum(axis=1) - self.drift
        change *= change
        change *= self.weight
        return change


class ClassImpurity:
    """Cost: (f(n) - the sum of f(each class's count)) / divisor."""

    unit = 1.0

    def __init__(self, y: np.ndarray, n_classes: int, entropy: bool) -> None:
        self.y, self.n_classes, self.entropy = (
            y.astype(np.min_scalar_type(n_classes)),
            n_classes,
            entropy,
        )
        count = np.arange(len(y) + 1)
        self.f, self.step = count**2, 1.0
        if entropy:
            bits = count * np.log2(np.maximum(count, 1))
            self.step = 2.0 ** (np.frexp(bits[-1])[1] - 60)
            self.f = np.rint(bits / self.step).astype(np.int64)

    def _weight(self, n):
        return self.step if self.entropy else 1 / np.maximum(n, 1)

    def summarise(self, rows: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cells = len(sizes) * self.n_classes
        cell = np.arange(0, cells, self.n_classes).repeat(sizes) + self.y[rows]
        counts = np.bincount(cell, minlength=cells).reshape(len(sizes), -1)
        return counts / sizes[:, None], (self.f[sizes] - self.f[counts].sum(axis=1)) * self._weight(
            sizes
        )

    def prepare(self, level: Level, cost: np.ndarray) -> np.ndarray:
        f, y = self.f, self.y[level.rows]
        new = level.n_left == 1
        new[1:] |= y[1:] != y[:-1]
        runs = Level(level.rows, np.diff(np.flatnonzero(new), append=len(y)))
        by_class = y.argsort(kind="stable")
        self.sides = []
        for count, size, sign in (
            (runs.n_left, level.n_left, -1),
            (runs.n_right, level.n_right, 1),
        ):
            change = f[count] - f[count + sign]
            total = level.total(change)
            before = total.cumsum() - (total if sign < 0 else 0)
            self.sides.append(
                (change[by_class], f[size] + before.repeat(level.sizes), self._weight(size))
            )
        return ROUNDING * cost + (self.step * self.n_classes if self.entropy else 0)

    def scan(self, order: np.ndarray) -> np.ndarray:
        by_class = self.y.take(order).argsort(axis=1, kind="stable")
        by_class += np.arange(0, order.size, order.shape[1])[:, None]
        changes, cost = np.empty(order.shape, dtype=np.int64), 0.0
        for change, base, weight in self.sides:
            changes.ravel()[by_class] = change
            cost = cost + (base - changes.cumsum(axis=1)) * weight
        return cost
