"""Grow a tree one whole level at a time."""

import numpy as np

from helpers.estimators.criteria import Level
from helpers.estimators.nodes import Nodes


def grow(X, criterion, max_depth, min_split, min_leaf):
    n = len(X)
    gaps = np.isnan(X).any(axis=0)
    source = np.arange(X.shape[1]).repeat(1 + gaps)
    V = X.T[source]
    second = np.r_[False, source[1:] == source[:-1]]
    V = np.where(np.isnan(V), np.where(second, -np.inf, np.inf)[:, None], V)
    order = V.argsort(axis=1)
    rows, sizes = criterion.y.argsort(kind="stable"), np.array([n])
    levels, splits, count = [], [], 0
    side = np.zeros(n, dtype=np.int8)
    while True:
        value, cost = criterion.summarise(rows, sizes)
        levels.append((sizes, value, cost))
        ends = sizes.cumsum()
        is_open = (sizes >= min_split) & (
            criterion.y[rows[ends - sizes]] != criterion.y[rows[ends - 1]]
        )
        ids = count + np.flatnonzero(is_open)
        count += len(sizes)
        if len(levels) > max_depth or not len(ids):
            break
        keep = is_open.repeat(sizes)
        side[rows[~keep]] = 2
        level = Level(rows[keep], sizes[is_open])
        s = side[order]
        order = np.hstack([order[s == k].reshape(len(V), -1) for k in (0, 1)])
        tie = criterion.prepare(level, cost[is_open])
        costs = criterion.scan(order)
        v = np.take_along_axis(V, order, 1)
        costs[:, :-1][v[:, 1:] == v[:, :-1]] = np.inf
        costs[:, np.minimum(level.n_left, level.n_right) < min_leaf] = np.inf
        best = np.minimum.reduceat(costs.min(axis=0), level.starts)
        near = np.flatnonzero(costs <= (best + tie)[level.node])
        first = np.full(len(ids), costs.size)
        np.minimum.at(first, level.node[near % costs.shape[1]], near)
        found = best < np.inf
        if not found.any():
            break
        col = first // costs.shape[1]
        x = V[col[level.node], level.rows]
        right = x > v.ravel()[first][level.node]
        side[level.rows] = np.where(found[level.node], right, 2)
        s = side[level.rows]
        n_right = level.total(right.astype(int))[found]
        n_left = level.sizes[found] - n_right
        lower, upper = v.ravel()[first[found]], v.ravel()[first[found] + 1]
        middle = lower / 2 + upper / 2
        threshold = np.where(upper == np.inf, np.inf, np.where(middle < upper, middle, lower))
        saw = np.logical_or.reduceat(np.isinf(x), level.starts)[found]
        splits.append(
            (
                ids[found],
                source[col[found]],
                threshold,
                saw,
                np.where(saw, second[col[found]], n_left > n_right),
            )
        )
        rows, sizes = np.r_[level.rows[s == 0], level.rows[s == 1]], np.r_[n_left, n_right]
    size, value, cost = map(np.concatenate, zip(*levels, strict=True))
    column, threshold = np.zeros(count, dtype=np.intp), np.full(count, np.inf)
    saw, gaps_left = np.zeros((2, count), dtype=bool)
    children = np.arange(count).repeat(2).reshape(-1, 2)
    start = 1
    for ids, *fields in splits:
        column[ids], threshold[ids], saw[ids], gaps_left[ids] = fields
        children[ids] = np.arange(start, start + 2 * len(ids)).reshape(2, -1).T
        start += 2 * len(ids)
    depth = np.arange(len(levels)).repeat([len(level[0]) for level in levels])
    return Nodes(children, column, threshold, saw, gaps_left, depth, size, value, cost / n)
