"""A grown tree, kept as one array per fact. Nothing recurses down it, so none is too deep."""

import heapq
from dataclasses import dataclass, replace

import numpy as np

ROUNDING = 1e-12  # costs that differ by less than this share of the node's cost are tied
BLOCK = 2**14  # rows to predict at a time: few enough to stay in the processor's cache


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
    cost: np.ndarray  # the criterion's cost, divided by the number of all rows

    @property
    def is_leaf(self) -> np.ndarray:
        return self.children[:, 0] == self.children[:, 1]

    def gains(self) -> np.ndarray:
        """How much each split lowers the cost."""
        gains = self.cost - self.cost[self.children].sum(axis=1)
        return np.where(gains > ROUNDING * self.cost, gains, 0.0)

    def leaves_of(self, X: np.ndarray) -> np.ndarray:
        """The lesson's predict_one, for many rows together: the leaf in which each ends."""
        if len(X) > BLOCK:
            return np.hstack([self.leaves_of(X[i : i + BLOCK]) for i in range(0, len(X), BLOCK)])
        X, leaves = np.ascontiguousarray(X), np.zeros(len(X), dtype=np.intp)
        rows, has_missing = np.arange(len(X)), np.isnan(X.min())  # the rows still on their way
        while len(rows):
            here, starts = leaves[rows], rows * X.shape[1]
            for _ in range(min(self.depth[-1], 6)):  # then drop the rows that have arrived
                x = X.take(starts + self.column.take(here))  # X[rows, column], but quicker
                goes_right = x > self.threshold.take(here)
                if has_missing:
                    goes_right |= np.isnan(x) & ~self.missing_left.take(here)
                here = self.children.take(here + here + goes_right)  # children[here, goes_right]
            leaves[rows] = here
            rows = rows.compress(self.children.take(here + here) != here)
        return leaves

    def weakest_links(self) -> tuple[np.ndarray, np.ndarray]:
        """Each split's alpha, unless one above it goes first, and each step's (alpha, gain).

        A split's alpha is its gain per leaf that it adds. Stronger splits below it can only go
        when it goes, so they join it and raise its alpha. Step 0 is (0, the leaves' cost).
        """
        alphas, gains = np.zeros(len(self.cost)), self.gains().tolist()
        steps: dict[int, list] = {}  # for each subtree, a heap with its strongest step on top
        for node in np.flatnonzero(~self.is_leaf)[::-1].tolist():
            short, heap = sorted((steps.pop(c, []) for c in self.children[node].tolist()), key=len)
            for step in short:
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
