from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers import DecisionTreeClassifier, DecisionTreeRegressor, LogisticRegression


@parametrize_with_checks([LogisticRegression(), DecisionTreeClassifier(), DecisionTreeRegressor()])
def test_scikit_learn_check(estimator, check):
    check(estimator)
