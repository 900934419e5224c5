"""The finished code of Cell by Cell, and the pictures, sliders and checks of its lessons."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so a lesson pays only for the libraries that it needs.
_NAMES_BY_MODULE = {
    "logistic": "sigmoid log_loss log_loss_from_scores gradient gradient_descent"
    " mean_and_spread gradient_with_penalty shrink softmax softmax_gradient",
    "tree": "gini split_impurity thresholds best_split majority grow_tree predict_one",
    "metrics": "confusion_counts precision recall f1 roc_curve roc_auc",
    "regression_tree": "predict variance split_variance best_regression_split grow_regression_tree",
    "ensembles": "vote grow_random_tree grow_forest boost predict_by_round",
    "network": "forward backward random_network train_network",
    "estimators": "LogisticRegression DecisionTreeClassifier DecisionTreeRegressor",
    "tables.loading": "load_table",
    "tables.features": "features_and_target read_row",
    "classroom.style": "course_style",
    "classroom.display": "show",
    "classroom.sliders": "slider",
    "classroom.checks": "check verdict ready progress",
    "classroom.data_pictures": "plot_points plot_regions plot_boundary",
    "classroom.tree_picture": "plot_tree",
    "classroom.growth": "growth_stages",
    "classroom.flower_picture": "draw_flower",
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    return getattr(import_module(f"helpers.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
