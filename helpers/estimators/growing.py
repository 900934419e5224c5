"""The lesson's grow_tree, with a loop over the levels in place of the recursion."""

import numpy as np

from helpers.estimators.criteria import Criterion, Level
from helpers.estimators.nodes import Nodes
from helpers.estimators.ranks import Ranks
from helpers.estimators.search import DONE, LEFT, NO_CUT, RIGHT, CutSearch


def grow(
    X: np.ndarray, criterion: Criterion, max_depth: float, min_split: int, min_leaf: int
) -> Nodes:
    """Split a level's nodes together. The next level is all left children, then all right."""
    ranks, y, n = Ranks(X), criterion.y, len(X)
    search, side = CutSearch(ranks, criterion, min_leaf), np.zeros(n, dtype=np.int8)
    rows = y.argsort(kind="stable" if y.itemsize <= 2 else None)  # "stable" is quick on labels
    sizes, n_nodes = np.array([n]), 0
    levels, splits = [], []
    while len(sizes):
        value, cost = criterion.summarise(rows, sizes)
        levels.append((sizes, value, cost))
        ends = sizes.cumsum()  # rows stay in the order of y: a node is pure if its ends agree
        is_open = (sizes >= min_split) & (y[rows[ends - sizes]] != y[rows[ends - 1]])
        parents, n_nodes = n_nodes + is_open.nonzero()[0], n_nodes + len(sizes)
        if len(levels) > max_depth or not len(parents):
            break
        goes_on = is_open.repeat(sizes)
        side[rows.compress(~goes_on)] = DONE
        level = Level(rows.compress(goes_on), sizes[is_open])

        cuts = search.best_cuts(level, cost[is_open], side)
        found = cuts != NO_CUT
        rank = ranks.lines.take(level.spread(ranks.line_of(cuts) * n) + level.rows)
        goes_right = rank > level.spread(cuts)
        side[level.rows] = sides = goes_right + level.spread(~found * np.int8(DONE))
        rows = np.concatenate([level.rows.compress(sides == s) for s in (LEFT, RIGHT)])
        n_right = level.total(goes_right)[found]
        sizes = np.concatenate([level.sizes[found] - n_right, n_right])

        next_rank = np.minimum.reduceat(np.maximum(rank, ~goes_right * NO_CUT), level.starts)
        gaps = np.zeros(len(cuts), dtype=bool)
        if ranks.has_gaps:
            gaps = level.total(np.isinf(ranks.values.take(rank))) > 0
        left, right = n_nodes + np.arange(len(sizes)).reshape(2, -1)
        splits.append((parents[found], left, right, cuts[found], next_rank[found], gaps[found]))
    return _assemble(ranks, levels, splits)


def _assemble(ranks: Ranks, levels: list[tuple], splits: list[tuple]) -> Nodes:
    size, value, cost = map(np.concatenate, zip(*levels, strict=True))
    n = len(size)
    nodes = Nodes(
        children=np.arange(n).repeat(2).reshape(n, 2),
        column=np.zeros(n, dtype=np.intp),
        threshold=np.full(n, np.inf),
        saw_missing=np.zeros(n, dtype=bool),
        missing_left=np.zeros(n, dtype=bool),
        depth=np.arange(len(levels)).repeat([len(level[0]) for level in levels]),
        rows=size,
        value=value,
        cost=cost / size[0],
    )
    if splits:
        parent, left, right, cut, next_rank, gaps = map(np.concatenate, zip(*splits, strict=True))
        line = ranks.line_of(cut)
        nodes.children[parent, 0], nodes.children[parent, 1] = left, right
        nodes.column[parent], nodes.saw_missing[parent] = ranks.column[line], gaps
        nodes.threshold[parent] = ranks.thresholds(cut, next_rank)
        left_is_larger = size[left] > size[right]  # decides where training saw no gap
        nodes.missing_left[parent] = np.where(gaps, ranks.gaps_go_left[line], left_is_larger)
    return nodes
