"""The finished models, for real work. They follow scikit-learn's conventions."""

from helpers.estimators.decision_tree import DecisionTreeClassifier, DecisionTreeRegressor
from helpers.estimators.logistic_regression import LogisticRegression

__all__ = ["DecisionTreeClassifier", "DecisionTreeRegressor", "LogisticRegression"]
