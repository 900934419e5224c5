"""The lesson's best_split, for all nodes of a level at once."""

import numpy as np

from helpers.estimators.growing.class_impurity import ClassImpurity
from helpers.estimators.growing.histogram import IN_A_LEAF, Cuts, root_histograms
from helpers.estimators.growing.level import Level, Summary
from helpers.estimators.growing.squared_error import SquaredError

Criterion = SquaredError | ClassImpurity


class CutSearch:
    """Takes the histograms of `table` down the tree. Give it each level once, from the root on."""

    def __init__(self, table: np.ndarray, criterion: Criterion, min_leaf: int) -> None:
        self.histograms = list(root_histograms(table))
        self.criterion, self.min_leaf = criterion, min_leaf
        self.offsets = np.arange(table.shape[1]) * table.size
        self.offset_of_row = np.zeros(table.shape[1], dtype=np.int64)
        self.no_cut, self.no_score = np.array(table.size - 1), np.array(np.nan)

    def best_cuts(self, level: Level, summary: Summary, is_leaf: np.ndarray) -> np.ndarray:
        """For each node, a place in the table: that of the lowest value that should go right.

        A tie goes to the first column, then to the lowest value. With no cut, the value is NaN.
        """
        width = len(is_leaf)
        offset = self.offsets[:width].copy()
        offset[is_leaf] = IN_A_LEAF
        before, self.offset_of_row = self.offset_of_row, IN_A_LEAF.repeat(len(self.offsets))
        self.offset_of_row[level.rows] = level.per_row(offset)
        moves = self.offset_of_row - before

        best_score, best_key = self.no_score.repeat(width), offset + self.no_cut
        for histogram in reversed(self.histograms):  # Backwards, so the first of a tie is set last.
            if width > 1:
                histogram.follow(moves, first_right=self.offsets[width // 2, ...])
            cuts = Cuts(histogram, summary.n, self.criterion.rows.weight)
            scores = self.criterion.scores(cuts, summary)
            if self.min_leaf > 1:
                scores[np.minimum(cuts.n_left, cuts.n_right) < self.min_leaf] = np.nan
            np.fmax.at(best_score, cuts.node, scores)  # fmax passes over NaN
            tied = (scores >= (best_score - summary.tie).take(cuts.node)).nonzero()[0][::-1]
            best_key[cuts.node[tied]] = cuts.keys[tied]
        return best_key - offset
