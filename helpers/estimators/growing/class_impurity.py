"""The classifier's criteria. A node's *cost* is its impurity times its number of rows, n.

With c rows of each class, the cost is n - sum(c^2) / n for Gini, and n log2(n) - sum(c log2(c))
for entropy. So both need the sum of some f(c) over the classes, and `f` is kept as a table.
"""

from math import ceil, log2

import numpy as np

from helpers.estimators.growing.duplicates import Rows
from helpers.estimators.growing.histogram import Cuts
from helpers.estimators.growing.level import Level, Summary, run_edges
from helpers.estimators.nodes import ROUNDING


class ClassImpurity:
    """`y` numbers the classes from 0. The two subclasses grow the same tree, but more quickly."""

    def __init__(self, X: np.ndarray, y: np.ndarray, entropy: bool) -> None:
        self.y, self.n_classes, self.entropy = y, int(y.max()) + 1, entropy
        self.prepare_rows(X)
        self.root_order, c = np.arange(len(self.rows.X)), np.arange(len(y) + 1)
        self.f, self.f_unit = c * c, 0.0
        if entropy:  # In a tiny unit, so that f holds whole numbers, which add up exactly.
            self.f_unit = (len(y) * log2(len(y)) + 1) / 2**60
            self.f = np.rint(c * np.log2(np.maximum(c, 1)) / self.f_unit).astype(np.int64)

    def prepare_rows(self, X: np.ndarray) -> None:
        """Counts share a *word*, an int64, as 2 cats and 5 dogs could share the number 5002."""
        self.rows, bits = Rows(X), len(X).bit_length()  # Any count fits into so many bits.
        n_words, n_rows = ceil(self.n_classes / (63 // bits)), len(self.rows.X)
        per_word = ceil(self.n_classes / n_words)
        word, slot = divmod(np.arange(self.n_classes), per_word)  # of each class
        self.words, y = np.zeros((n_words, n_rows), np.int64), self.y
        np.add.at(self.words.ravel(), (word * n_rows)[y] + self.rows.number, (1 << bits * slot)[y])
        self.shifts, self.mask = bits * np.arange(per_word)[:, None], np.array(2**bits - 1)

    def count(self, level: Level) -> tuple[np.ndarray, np.ndarray]:
        """The counts as (classes, nodes), and still packed. Adding words adds all their counts."""
        words = level.sum_per_node(self.words.take(level.rows, axis=1))
        counts = (words[:, None] >> self.shifts) & self.mask
        return counts.reshape(-1, len(level.sizes))[: self.n_classes], words

    def sums_of_f(self, cuts: Cuts, summary: Summary) -> tuple[np.ndarray, np.ndarray]:
        """For the left side of each cut, and for the right."""
        sums = np.zeros(2 * len(cuts.node), np.int64)
        for of_rows, of_nodes in zip(self.words, summary.prepared, strict=True):
            right = cuts.sum_right(of_rows)
            c = np.concatenate([of_nodes.take(cuts.node) - right, right]) >> self.shifts
            c &= self.mask
            sums += np.add.reduce(self.f.take(c) if self.entropy else np.square(c, out=c))
        return sums[: len(cuts.node)], sums[len(cuts.node) :]

    def summarise(self, level: Level) -> Summary:
        counts, prepared = self.count(level)
        n = np.add.reduce(counts).astype(float)
        return Summary(n, np.maximum.reduce(counts) == n, self.tie(n), (counts,), prepared)

    def tie(self, n: np.ndarray) -> np.ndarray:
        return n * (ROUNDING / 10) + 2 * self.n_classes * self.f_unit

    def scores(self, cuts: Cuts, summary: Summary) -> np.ndarray:
        """Minus the cost of both sides, without Gini's n. An empty side makes it NaN."""
        (left, right), n_left, n_right = self.sums_of_f(cuts, summary), cuts.n_left, cuts.n_right
        if not self.entropy:
            return left / n_left + right / n_right
        return (left + right) * self.f_unit - n_left * np.log2(n_left) - n_right * np.log2(n_right)

    def values_and_costs(self, n: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's shares of the classes, and its cost."""
        costs = (self.f[n] - self.f[counts].sum(axis=0)) * (self.f_unit if self.entropy else 1 / n)
        return np.divide(counts.T, n[:, None], order="C"), costs


class TwoClassGini(ClassImpurity):
    """SquaredError's score for labels 0 and 1, with n S in the place of S. It needs one count."""

    def tie(self, n: np.ndarray) -> np.ndarray:
        return n * n * (ROUNDING / 10)

    def scores(self, cuts: Cuts, summary: Summary) -> np.ndarray:
        right = (cuts.sum_right(self.words[0]) & self.mask).astype(float)  # class 0 alone
        left = summary.notes[0][0].astype(float).take(cuts.node) - right  # notes[0] is the counts
        return np.square(left * cuts.n_right - right * cuts.n_left) / (cuts.n_left * cuts.n_right)


class ManyClasses(ClassImpurity):
    """A row that crosses a cut changes one count on each side, however many classes there are."""

    def prepare_rows(self, X: np.ndarray) -> None:
        self.rows = Rows(X, may_merge=False)  # Each row must have one class.

    def count(self, level: Level) -> tuple[np.ndarray, np.ndarray]:
        """It prepares, for each row, how many of its class are in its node."""
        width = len(level.sizes)
        cell = self.y * width  # each row's position in the flat table of counts
        cell[level.rows] += level.per_row(np.arange(width))
        counts = np.bincount(cell.take(level.rows), minlength=self.n_classes * width)
        return counts.reshape(self.n_classes, width), counts.take(cell)

    def sums_of_f(self, cuts: Cuts, summary: Summary) -> tuple[np.ndarray, np.ndarray]:
        """Entries cross to the right, the last one first. The third cat adds f(3) - f(2)."""
        y = self.y.take(cuts.rows)
        stretch = cuts.end.repeat(np.diff(cuts.start, append=len(y)))  # Its end names a stretch.
        by_class = y.astype(np.int16).argsort(kind="stable")  # Each class keeps its order.
        edges = run_edges((stretch * self.n_classes + y).take(by_class))  # One class, one stretch.
        right = np.empty_like(y)  # the count of an entry's class, once it has crossed
        right[by_class] = edges[1:].repeat(np.diff(edges)) - np.arange(len(y))
        left, step = summary.prepared.take(cuts.rows) - right, np.diff(self.f)
        before = self.f[summary.notes[0]].sum(axis=0).take(cuts.node)
        return before - cuts.sum_entries(step.take(left)), cuts.sum_entries(step.take(right - 1))
