"""The two tree estimators."""

from dataclasses import KW_ONLY, dataclass, field
from math import ceil, inf, prod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.utils import Bunch, Tags
from sklearn.utils.validation import check_is_fitted

from helpers.estimators.growing.class_impurity import ClassImpurity, ManyClasses, TwoClassGini
from helpers.estimators.growing.grow import grow
from helpers.estimators.growing.squared_error import SquaredError
from helpers.estimators.nodes import Nodes
from helpers.estimators.validation import (
    as_amounts,
    is_between,
    is_whole,
    number_the_classes,
    require,
    validate_fit,
    validate_query,
)


@dataclass(eq=False, repr=False)  # writes __init__
class DecisionTree(BaseEstimator):
    """All that the classifier and the regressor share."""

    _unit = 1.0  # of the regressor's y, so that its squares can neither overflow nor vanish

    max_depth: int | None = None
    _: KW_ONLY
    criterion: str = "gini"
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    ccp_alpha: float = 0.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the tree on `X` (n, d), which may hold NaN, and `y` (n,). Then prune it."""
        max_depth = _depth_limit(self.max_depth, least=1)
        require(self, "ccp_alpha", is_between(self.ccp_alpha, 0, inf), "0 or more")
        shape = (len(X), np.size(X[:1])) if isinstance(X, list | tuple) else getattr(X, "shape", ())
        if prod(shape) > 10**9:  # measured first: converting it takes 8 GB
            raise ValueError("X has over a billion numbers. Fit the tree on fewer rows or columns.")
        table, target = validate_fit(self, X, y, allow_nan=True)
        min_leaf = min(self._row_limit("min_samples_leaf", 1, len(table)), len(table))
        min_split = max(self._row_limit("min_samples_split", 2, len(table)), 2 * min_leaf)
        self.nodes_ = grow(self._make_criterion(table, target), max_depth, min_split, min_leaf)
        if self.ccp_alpha:
            self.nodes_ = self.nodes_.pruned(float(self.ccp_alpha) / self._unit / self._unit)
        return self

    def apply(self, X: ArrayLike) -> np.ndarray:
        """The number of the leaf in which each row ends."""
        return self._fitted().leaves_of(validate_query(self, X, allow_nan=True))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The answer of each row's leaf."""
        return self._answers(self.apply(X))

    def get_depth(self) -> int:
        """The most questions that any row is asked."""
        return int(self._fitted().depth[-1])

    def get_n_leaves(self) -> int:
        """The number of leaves."""
        return int(self._fitted().is_leaf.sum())

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each column's share of the impurity that the splits remove."""
        nodes = self._fitted()
        gains = np.bincount(nodes.column, nodes.gains(), minlength=self.n_features_in_)
        return gains / (gains.sum() or 1)

    def cost_complexity_pruning_path(self, X: ArrayLike, y: ArrayLike) -> Bunch:
        """The `ccp_alphas` at which the tree shrinks, and its leaves' `impurities` at each."""
        full = clone(self).set_params(ccp_alpha=0.0).fit(X, y)
        alphas, gains = full.nodes_.weakest_links()[1].T * full._unit * full._unit
        return Bunch(ccp_alphas=alphas, impurities=gains.cumsum())

    def to_dict(self, max_depth: int | None = None) -> dict:
        """The tree as the lessons' nested dictionaries, cut off below `max_depth` questions."""
        nodes = self._fitted()
        answers = self._answers(np.arange(len(nodes.rows))).tolist()
        return nodes.to_dict(answers, _depth_limit(max_depth, least=0))

    def export_text(self, feature_names: Any = None, max_depth: int | None = 10) -> str:
        """The rules as indented text, cut off below `max_depth` questions."""
        lines, waiting = [], [(self.to_dict(max_depth), "", "")]
        if feature_names is None:
            numbered = [f"column {column}" for column in range(self.n_features_in_)]
            feature_names = getattr(self, "feature_names_in_", numbered)
        names = list(feature_names)
        if len(names) != self.n_features_in_:
            raise ValueError(f"feature_names must hold {self.n_features_in_} names, one a column.")
        while waiting:
            node, heading, indent = waiting.pop()
            lines.append(heading)
            if "answer" in node:
                hidden = node.get("hidden_leaves")
                note = f", {hidden} leaves not shown" if hidden else ""
                answer = node["answer"]
                answer = _rounded(answer, 12) if isinstance(answer, float) else answer
                lines.append(f"{indent}answer {answer} (rows: {node['rows']}{note})\n")
                continue
            name, threshold = names[node["column"]], node["threshold"]
            question = f"{name} <= {_rounded(threshold, 15)}"
            if threshold == inf:
                question = f"{name} is present"
            if node.get("missing") == "left":
                question += " or missing"
            waiting.append((node["right"], f"{indent}else:\n", indent + "    "))
            waiting.append((node["left"], f"{indent}if {question}:\n", indent + "    "))
        return "".join(lines)

    def _row_limit(self, name: str, least: int, n: int) -> int:
        limit = getattr(self, name)
        is_share = not is_whole(limit, 0) and is_between(limit, 0, 1) and limit > 0
        wanted = f"a whole number from {least} up, or a share of the rows such as 0.05"
        require(self, name, is_share or is_whole(limit, least), wanted)
        return ceil(limit * n) if is_share else int(limit)

    def _fitted(self) -> Nodes:
        check_is_fitted(self, "nodes_")
        return self.nodes_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class DecisionTreeClassifier(ClassifierMixin, DecisionTree):
    """A tree that answers with a class. `criterion` is "gini" or "entropy"."""

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Each class's share of the training rows in the row's leaf: (n, classes)."""
        return self._fitted().value.take(self.apply(X), axis=0)

    def _make_criterion(self, X: np.ndarray, y: np.ndarray) -> ClassImpurity:
        require(self, "criterion", self.criterion in ("gini", "entropy"), '"gini" or "entropy"')
        self.classes_, labels = number_the_classes(y)
        kind = ManyClasses if len(self.classes_) > 12 else ClassImpurity
        is_two_gini = len(self.classes_) == 2 and self.criterion == "gini"
        return (TwoClassGini if is_two_gini else kind)(X, labels, self.criterion == "entropy")

    def _answers(self, nodes: np.ndarray) -> np.ndarray:
        return self.classes_[self.nodes_.value.take(nodes, axis=0).argmax(axis=1)]


@dataclass(eq=False, repr=False)
class DecisionTreeRegressor(RegressorMixin, DecisionTree):
    """A tree that answers with an amount: the mean of the training rows in the leaf."""

    criterion: str = field(default="squared_error", kw_only=True)

    def _make_criterion(self, X: np.ndarray, y: np.ndarray) -> SquaredError:
        require(self, "criterion", self.criterion == "squared_error", '"squared_error"')
        criterion = SquaredError(X, as_amounts(y))
        self._unit = criterion.unit
        return criterion

    def _answers(self, nodes: np.ndarray) -> np.ndarray:
        return self.nodes_.value.take(nodes)


def _rounded(number: float, digits: int) -> str:
    """A big number, such as a timestamp, needs all its digits."""
    return f"{number:.{digits}g}" if abs(number) < 1e9 else repr(number).removesuffix(".0")


def _depth_limit(max_depth: int | None, least: int) -> float:
    if max_depth is not None and not is_whole(max_depth, least):
        wanted = f"None or a whole number from {least} up"
        raise ValueError(f"max_depth must be {wanted}, but it is {max_depth!r}.")
    return inf if max_depth is None else max_depth
