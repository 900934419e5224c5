"""The lesson's grow_tree, with a loop over the levels in place of the recursion."""

import numpy as np

from helpers.estimators.growing.level import Level
from helpers.estimators.growing.search import Criterion, CutSearch
from helpers.estimators.nodes import Nodes


@np.errstate(invalid="ignore", divide="ignore")  # An empty side or a pure node gives NaN.
def grow(criterion: Criterion, max_depth: float, min_split: int, min_leaf: int) -> Nodes:
    """Each level is all the left children of the last one, then all the right children."""
    table, source = _by_column(criterion.rows.X)
    # Once it has seen a big array freed, Linux's malloc reuses memory. That can halve the time.
    np.empty(min(16 * table.size, 2**21))
    n = np.array(table.shape[1])
    level, search = Level(criterion.root_order, n.repeat(1)), CutSearch(table, criterion, min_leaf)
    summaries: list[tuple] = []  # for each level, notes on its nodes
    splits: list[tuple] = []  # and on their cuts
    while len(level.rows):
        # 1. Which nodes are leaves?
        summary = criterion.summarise(level)
        summaries.append((summary.n, *summary.notes))
        is_leaf = summary.is_pure | (summary.n < min_split) if min_split > 2 else summary.is_pure
        if len(splits) == max_depth or np.count_nonzero(is_leaf) == len(is_leaf):
            break

        # 2. Find the best cut of the others: the place in `table` of the lowest value to go right.
        place = search.best_cuts(level, summary, is_leaf)

        # 3. Send the rows on. Where there is no cut they go nowhere, as NaN compares as False.
        x = table.take(level.per_row(place - place % n) + level.rows)  # table[column, row]
        lowest_right = level.per_row(table.take(place))
        goes = np.concatenate([x < lowest_right, x >= lowest_right])
        sizes = level.sum_per_node(goes.reshape(2, -1)).ravel()
        order = goes.nonzero()[0]  # The right rows' are len(x) too high. "wrap" takes that off.
        level = Level(level.rows.take(order, mode="wrap"), sizes[sizes.nonzero()])
        splits.append((place, np.maximum.reduceat(x.take(order, mode="wrap"), level.starts)))
    nodes = _as_leaves(summaries, criterion)
    return _add_splits(nodes, splits, table, source) if splits else nodes


def _by_column(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The table as (columns, n), and the column of X that each came from.

    A column with missing values comes twice. NaN counts as +inf in the first copy and as -inf in
    the second, so the search tries them on both sides without knowing of them. A spare column of
    NaN comes last, for the nodes that have no cut.
    """
    columns, source = X.T, np.arange(X.shape[1])
    if np.isnan(X.min()):
        source = source.repeat(1 + np.isnan(X).any(axis=0))
        columns, is_second = columns[source], np.diff(source, prepend=-1) == 0
        np.copyto(columns, np.where(is_second, -np.inf, np.inf)[:, None], where=np.isnan(columns))
    table = np.empty((len(source) + 1, len(X)))
    table[:-1], table[-1] = columns, np.nan
    return table, source


def _as_leaves(summaries: list[tuple], criterion: Criterion) -> Nodes:
    """Joined end to end, the levels list the nodes in the order of their numbers."""
    n, *notes = (np.concatenate(part, axis=-1) for part in zip(*summaries, strict=True))
    n, depth = n.astype(np.intp), np.arange(len(summaries)).repeat([len(s[0]) for s in summaries])
    value, cost = criterion.values_and_costs(n, *notes)
    itself, column = np.arange(len(n)).repeat(2).reshape(-1, 2), np.zeros(len(n), dtype=np.intp)
    threshold, no = np.full(len(n), np.inf), np.zeros(len(n), dtype=bool)
    return Nodes(itself, column, threshold, no, no.copy(), depth, n, value, cost / n[0])


def _add_splits(nodes: Nodes, splits: list[tuple], table: np.ndarray, source: np.ndarray) -> Nodes:
    # Each node that was searched has a `place`. Each but the root has the `highest` of its `x`.
    place, highest = map(np.concatenate, zip(*splits, strict=True))
    parents = (place < table.size - 1).nonzero()[0]  # The others point at the spare column.
    column, upper = place[parents] // table.shape[1], table.take(place[parents])
    # A level's first half is left children, in the order of their parents. Then come the right.
    depth = nodes.depth[parents]
    in_level = np.bincount(depth)  # how many parents
    in_earlier_levels = in_level.cumsum() - in_level
    left = 1 + np.arange(len(parents)) + in_earlier_levels[depth]
    right = left + in_level[depth]
    nodes.column[parents] = source[column]
    nodes.children[parents, 0], nodes.children[parents, 1] = left, right

    lower = highest[left - 1]  # With `upper`, the values on either side of the cut.
    middle = lower / 2 + upper / 2  # Their sum could overflow. Infinity asks "is it present?".
    nodes.threshold[parents] = np.where((middle < upper) | (upper == np.inf), middle, lower)
    # A column's second copy sends missing values left. Without any, it would have lost the tie.
    is_second = column > source.searchsorted(source[column])
    nodes.saw_missing[parents] = saw = is_second | (highest[right - 1] == np.inf)
    nodes.missing_left[parents] = np.where(saw, is_second, nodes.rows[left] > nodes.rows[right])
    return nodes
