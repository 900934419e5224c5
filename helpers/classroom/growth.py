"""Replay how a lesson's tree grew."""

import numpy as np

from helpers.tree import majority


def growth_stages(X: np.ndarray, y: np.ndarray, tree: dict) -> list[dict]:
    """`tree` after 0, 1, 2, ... splits, in the order in which the recursion makes them."""
    leaf = {"answer": majority(y)}
    if "answer" in tree:
        return [leaf]
    goes_left = X[:, tree["column"]] <= tree["threshold"]
    lefts = growth_stages(X[goes_left], y[goes_left], tree["left"])
    rights = growth_stages(X[~goes_left], y[~goes_left], tree["right"])
    left_grows = [{**tree, "left": left, "right": rights[0]} for left in lefts]
    right_grows = [{**tree, "right": right} for right in rights[1:]]
    return [leaf, *left_grows, *right_grows]
