"""A grown tree, kept as one array per fact. No depth is too deep, because nothing recurses."""

import heapq
from dataclasses import dataclass, replace
from math import isnan

import numpy as np

from helpers.estimators.blocks import blocks
from helpers.estimators.level import ROUNDING


@dataclass
class Nodes:
    """Entry i of each array describes node i. Node 0 is the root, then come the levels in turn."""

    children: np.ndarray  # (left, right). A leaf names itself twice, so a row that arrives stays.
    column: np.ndarray
    threshold: np.ndarray
    saw_missing: np.ndarray  # did training rows with NaN in `column` come here?
    missing_left: np.ndarray
    depth: np.ndarray
    rows: np.ndarray  # how many
    value: np.ndarray  # the mean, or each class's share
    cost: np.ndarray  # as in criteria.py, divided by the number of all rows

    @classmethod
    def all_leaves(cls, depth: np.ndarray, *facts: np.ndarray) -> "Nodes":
        n = len(depth)
        itself, (saw_missing, missing_left) = np.arange(n).repeat(2), np.zeros((2, n), dtype=bool)
        question = np.zeros(n, dtype=np.intp), np.full(n, np.inf), saw_missing, missing_left
        return cls(itself.reshape(n, 2), *question, depth, *facts)

    @property
    def is_leaf(self) -> np.ndarray:
        return self.children[:, 0] == self.children[:, 1]

    def gains(self) -> np.ndarray:
        """How much each split lowers the cost."""
        gains = self.cost - self.cost[self.children].sum(axis=1)
        return np.where(gains > ROUNDING * self.cost, gains, 0.0)

    def leaves_of(self, X: np.ndarray) -> np.ndarray:
        """The leaf in which each row ends."""
        if len(X) <= 32:  # for a few rows, NumPy's calls cost more than they save
            return np.array([self._walk(row) for row in X])
        # X[r, c] is table[r * row_step + c * column_step]. "fnc" means stored by column.
        table = X.ravel("A")
        row_step, column_step = (1, len(X)) if X.flags.fnc else (X.shape[1], 1)
        # Each node gets two places, so that its place plus "goes right" finds the child's place.
        children, is_split = 2 * self.children.ravel(), ~self.is_leaf.repeat(2)
        offset, threshold = (self.column * column_step).repeat(2), self.threshold.repeat(2)
        gap_goes_right, leaves = ~self.missing_left.repeat(2), np.empty(len(X), dtype=np.intp)
        for block in blocks(len(X), 1, 2**15):
            rows = np.arange(*block.indices(len(X)))  # those that are still on their way
            place, levels_left = np.zeros(len(rows), dtype=np.intp), self.depth[-1]
            while len(rows):
                starts = rows * row_step
                for _ in range(min(levels_left, 6)):  # "wrap" is the quickest mode; nothing wraps
                    x = table.take(offset.take(place, mode="wrap") + starts, mode="wrap")
                    goes_right = x > threshold.take(place, mode="wrap")
                    if isnan(x.min()):
                        goes_right |= np.isnan(x) & gap_goes_right.take(place)
                    place += goes_right
                    place, levels_left = children.take(place, mode="wrap"), levels_left - 1
                leaves[rows] = place >> 1
                going_on = is_split.take(place).nonzero()[0]
                rows, place = rows.take(going_on), place.take(going_on)
        return leaves

    def _walk(self, row: np.ndarray) -> int:
        """The lesson's predict_one. `leaves_of` does the same for many rows at once."""
        node = 0
        while (left := self.children.item(node, 0)) != node:
            x = row.item(self.column.item(node))
            goes_left = self.missing_left[node] if isnan(x) else x <= self.threshold.item(node)
            node = left if goes_left else self.children.item(node, 1)
        return node

    def weakest_links(self) -> tuple[np.ndarray, np.ndarray]:
        """The alpha at which each split stops paying, and the (alpha, gain) of each pruning step.

        A split's alpha is its gain per leaf that it adds. Stronger splits below it can only go
        when it goes, so they join it and raise its alpha. Step 0 is (0, the leaves' cost).
        """
        alphas, gains = np.zeros(len(self.cost)), self.gains().tolist()
        steps: dict[int, list] = {}  # for each subtree, a heap with its strongest step on top
        for node in np.flatnonzero(~self.is_leaf)[::-1].tolist():
            few, heap = sorted((steps.pop(c, []) for c in self.children[node].tolist()), key=len)
            for step in few:
                heapq.heappush(heap, step)
            gain, leaves = gains[node], 1
            while heap and -heap[0][0] >= gain / leaves * (1 - ROUNDING):
                _, more_gain, more_leaves = heapq.heappop(heap)
                gain, leaves = gain + more_gain, leaves + more_leaves
            heapq.heappush(heap, (-gain / leaves, gain, leaves))
            alphas[node], steps[node] = gain / leaves, heap
        path = sorted((-alpha, gain) for alpha, gain, _ in steps.get(0, []))
        return alphas, np.array([(0.0, self.cost[self.is_leaf].sum()), *path])

    def pruned(self, alpha: float) -> "Nodes":
        """This tree without the splits that gain `alpha` or less per leaf."""
        stays = self.weakest_links()[0] > alpha * (1 + ROUNDING)
        kept = np.arange(len(stays)) == 0
        for node in np.flatnonzero(stays):
            kept[self.children[node]] = kept[node]
        children = np.where(stays[:, None], self.children, np.arange(len(stays))[:, None])
        renumbered = replace(self, children=(kept.cumsum() - 1)[children])
        return Nodes(*(array[kept] for array in vars(renumbered).values()))

    def to_dict(self, answers: list, max_depth: float) -> dict:
        """The nested form of the lessons, built from the leaves up."""
        built: dict[int, dict] = {}
        n_leaves = [1] * len(answers)
        for node, (left, right) in reversed(list(enumerate(self.children.tolist()))):
            entry = {"answer": answers[node]}
            if left != right:
                n_leaves[node] = n_leaves[left] + n_leaves[right]
                if self.depth[node] >= max_depth:
                    entry["hidden_leaves"] = n_leaves[node]
                else:
                    entry = {
                        "column": self.column.item(node),
                        "threshold": self.threshold.item(node),
                    }
                    entry |= {"left": built[left], "right": built[right]}
                    if self.saw_missing[node]:
                        entry["missing"] = "left" if self.missing_left[node] else "right"
            built[node] = entry | {"rows": self.rows.item(node)}
        return built[0]
