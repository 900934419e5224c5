"""The lesson's grow_tree, with a loop over the levels in place of the recursion."""

from typing import NamedTuple

import numpy as np

from helpers.estimators.blocks import blocks
from helpers.estimators.criteria import Criterion
from helpers.estimators.level import DONE, LEFT, RIGHT, Level
from helpers.estimators.nodes import Nodes
from helpers.estimators.search import CutSearch


class Splits(NamedTuple):
    """One entry for each node that was cut. The first three are numbers of nodes."""

    left: np.ndarray
    right: np.ndarray
    node: np.ndarray
    column: np.ndarray
    lower: np.ndarray  # the highest value that went left
    upper: np.ndarray  # the lowest value that went right
    saw_gaps: np.ndarray


def grow(
    X: np.ndarray, criterion: Criterion, max_depth: float, min_split: int, min_leaf: int
) -> Nodes:
    """Split a level's nodes together. The next level is all left children, then all right."""
    (table, source), y, n = _turned(X), criterion.y, len(X)
    # Sorted by y, a node is pure if its two ends agree. "stable" is quick on labels.
    level = Level(y.argsort(kind="stable" if y.itemsize <= 2 else None), np.array([n]))
    search, side = CutSearch(table, level), np.zeros(n, dtype=np.int8)
    levels, n_nodes = [], 0
    splits: list[Splits] = []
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

        # Find and record each node's cut.
        gain, column, lower = search.best_cuts(level, criterion, min_leaf)
        found = gain > -np.inf
        x = table.take(level.per_row(column * n) + level.rows)  # table[column, row], but quicker
        goes_right = x > level.per_row(lower)
        upper = np.minimum.reduceat(np.where(goes_right, x, np.inf), level.starts)
        left, right = n_nodes + np.arange(2 * found.sum()).reshape(2, -1)
        facts = parents, column, lower, upper, level.sum_per_node(np.isinf(x)) > 0
        splits.append(Splits(left, right, *(fact[found] for fact in facts)))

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


def _assemble(levels: list[tuple], splits: list[Splits], source: np.ndarray) -> Nodes:
    rows, value, cost = map(np.concatenate, zip(*levels, strict=True))
    depth = np.arange(len(levels)).repeat([len(level[0]) for level in levels])
    nodes = Nodes.all_leaves(depth, rows, value, cost / rows[0])  # as a share of all rows
    if splits:
        cut = Splits(*map(np.concatenate, zip(*splits, strict=True)))  # all levels joined
        nodes.children[cut.node] = np.column_stack([cut.left, cut.right])
        nodes.column[cut.node], nodes.saw_missing[cut.node] = source[cut.column], cut.saw_gaps
        # Halved first, because the sum could overflow. Infinity asks "is the value present?".
        middle = cut.lower / 2 + cut.upper / 2
        parts_them = (middle < cut.upper) | (cut.upper == np.inf)
        nodes.threshold[cut.node] = np.where(parts_them, middle, cut.lower)
        gaps_went_left = _is_second(source)[cut.column]
        left_is_larger = rows[cut.left] > rows[cut.right]  # decides where training saw no gap
        nodes.missing_left[cut.node] = np.where(cut.saw_gaps, gaps_went_left, left_is_larger)
    return nodes
