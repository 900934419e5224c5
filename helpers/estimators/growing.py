"""The lesson's grow_tree, with a loop over the levels in place of the recursion."""

import numpy as np

from helpers.estimators.blocks import blocks
from helpers.estimators.criteria import Criterion
from helpers.estimators.level import DONE, LEFT, RIGHT, Level
from helpers.estimators.nodes import Nodes
from helpers.estimators.search import CutSearch


def grow(
    X: np.ndarray, criterion: Criterion, max_depth: float, min_split: int, min_leaf: int
) -> Nodes:
    """Split a level's nodes together. The next level is all left children, then all right."""
    (table, source), y, n = _turned(X), criterion.y, len(X)
    # In the order of y, a node is pure if its two ends agree. "stable" is quick on labels.
    level = Level(y.argsort(kind="stable" if y.itemsize <= 2 else None), np.array([n]))
    search, side = CutSearch(table, level), np.zeros(n, dtype=np.int8)
    levels, n_nodes = [], 0
    splits: list[tuple] = []
    while len(level.sizes):
        # Record this level's nodes, and drop those that are leaves.
        levels.append((level.sizes, *criterion.summarise(level)))
        is_mixed = y[level.rows[level.starts]] != y[level.rows[level.starts + level.sizes - 1]]
        is_open = is_mixed & (level.sizes >= min_split)
        if len(levels) > max_depth or not is_open.any() or not (search.sorted or search.counted):
            break
        parents, n_nodes = n_nodes + np.flatnonzero(is_open), n_nodes + len(level.sizes)
        goes_on = level.per_row(is_open)
        side[level.rows.compress(~goes_on)] = DONE
        level = Level(level.rows.compress(goes_on), level.sizes[is_open])
        if splits:
            search.follow(side, len(level.rows))

        # Find and record each node's cut, which lies between the values `lower` and `upper`.
        gain, column, lower = search.best_cuts(level, criterion, min_leaf)
        found = gain > -np.inf
        x = table.take(level.per_row(column * n) + level.rows)  # table[column, row], but quicker
        goes_right = x > level.per_row(lower)
        upper = np.minimum.reduceat(np.where(goes_right, x, np.inf), level.starts)
        left, right = n_nodes + np.arange(2 * found.sum()).reshape(2, -1)
        facts = parents, column, lower, upper, level.sum_per_node(np.isinf(x)) > 0
        splits.append((left, right, *(fact[found] for fact in facts)))

        # Send the rows to the children.
        side[level.rows] = sent = np.where(level.per_row(found), goes_right, np.int8(DONE))
        rows = np.concatenate([level.rows.compress(sent == s) for s in (LEFT, RIGHT)])
        n_right = level.sum_per_node(goes_right)[found]
        level = Level(rows, np.concatenate([level.sizes[found] - n_right, n_right]))
    return _assemble(levels, splits, source)


def _turned(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The table as (columns, n), and the column of X that each came from.

    A column with gaps comes twice. NaN counts as +inf in the first and as -inf in the second,
    so the search tries the gaps on both sides without knowing of them.
    """
    if X.size > 10**9:
        raise ValueError("X has over a billion numbers. Fit the tree on fewer rows or columns.")
    has_gaps, table = np.isnan(X).any(axis=0), np.empty(X.shape[::-1])
    for rows in blocks(*X.shape):
        table[:, rows] = X[rows].T
    source = np.arange(X.shape[1]).repeat(1 + has_gaps)
    if has_gaps.any():
        table, stand_in = table[source], np.where(_is_second(source), -np.inf, np.inf)
        np.copyto(table, stand_in[:, None], where=np.isnan(table))
    return table, source


def _is_second(source: np.ndarray) -> np.ndarray:
    return np.diff(source, prepend=-1) == 0


def _assemble(levels: list[tuple], splits: list[tuple], source: np.ndarray) -> Nodes:
    rows, value, cost = map(np.concatenate, zip(*levels, strict=True))
    depth = np.arange(len(levels)).repeat([len(level[0]) for level in levels])
    nodes = Nodes.all_leaves(depth, rows, value, cost / rows[0])  # as a share of all rows
    if splits:
        left, right, node, column, lower, upper, gaps = map(
            np.concatenate, zip(*splits, strict=True)
        )
        nodes.children[node, 0], nodes.children[node, 1] = left, right
        nodes.column[node], nodes.saw_missing[node] = source[column], gaps
        # Halved first, because the sum could overflow. Infinity asks "is the value present?".
        middle = lower / 2 + upper / 2
        nodes.threshold[node] = np.where((middle < upper) | (upper == np.inf), middle, lower)
        left_is_larger = rows[left] > rows[right]  # decides where training saw no gap
        nodes.missing_left[node] = np.where(gaps, _is_second(source)[column], left_is_larger)
    return nodes
