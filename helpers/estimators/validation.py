"""Checks of the input. Each error names the cause and the cure."""

from math import inf, isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import check_array, column_or_1d, validate_data

MAX_CLASSES = 1000
LARGEST = 1e300  # a float ends at 1.8e308, so this leaves room for sums
DATES = "{} holds dates or durations. Turn a date into a number, such as the year."
NUMBERS_ONLY = (
    "X must be a table of numbers. Turn text into columns with pandas.get_dummies. "
    "Turn a date into a number, such as the year. For pandas' NA, call convert_dtypes()."
)


def require(model: Any, name: str, allowed: bool, wanted: str) -> None:
    """Refuse a setting by its name."""
    if not allowed:
        raise ValueError(f"{name} must be {wanted}, but it is {getattr(model, name)!r}.")


def is_whole(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and int(value) >= least


def is_between(value: Any, low: float, high: float) -> bool:
    return isinstance(value, Real) and low <= float(value) <= high


def validate_query(model: Any, X: Any, *, allow_nan: bool = False) -> np.ndarray:
    """`X` as an array with the columns of the fit."""
    fitted, given = getattr(model, "_columns", None), getattr(X, "columns", None)
    if fitted is not None and given is not None and list(given) != list(fitted):
        if not set(given).isdisjoint(fitted):  # scikit-learn checks only names that are text
            raise ValueError(f"Use the columns of fit, in this order: {list(fitted)}.")
    table = _as_table(X, allow_nan, [np.float64, np.float32])
    try:  # compares the number of columns, and their names if X has any
        validate_data(model, table if given is None else X, reset=False, skip_check_array=True)
    except ValueError as error:
        raise ValueError(f"{error}\nUse the same columns as in fit.") from None
    return table


def validate_fit(model: Any, X: Any, y: Any, *, allow_nan: bool = False) -> tuple:
    """`X` as an array in float64, and `y` as one with an entry for each row."""
    table, model._columns = _as_table(X, allow_nan, np.float64), getattr(X, "columns", None)
    if model._columns is None and y is not None:  # all that validate_data would do, but quicker
        model.n_features_in_ = table.shape[1]
        vars(model).pop("feature_names_in_", None)
    else:
        validate_data(model, X, y, skip_check_array=True)
    if isinstance(y, list | tuple) and len({isinstance(label, str) for label in y}) == 2:
        y = np.array(y, dtype=object)  # or NumPy would turn 1 and NaN into the labels "1" and "nan"
    y = np.asarray(y)
    if y.ndim != 1 or y.dtype.kind == "c":  # flatten a column, and refuse complex numbers
        y = column_or_1d(y, warn=True)
    if len(y) != len(table):
        raise ValueError(f"X has {len(table)} rows and y {len(y)}. They must be the same length.")
    if _has_missing(y):
        raise ValueError("Remove the rows whose answer in y is missing (NaN) or infinite.")
    return table, y


def _as_table(X: Any, allow_nan: bool, dtype: Any) -> np.ndarray:
    # As floats, times would depend on their stored unit, and a missing one would be a huge number.
    types = getattr(X, "dtypes", ()) if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    if any(getattr(kind, "kind", "") in ("M", "m") for kind in types):  # dates, durations
        raise ValueError(DATES.format("X"))
    # A clean array skips the conversion, which takes as long as a small fit.
    if not (type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size):
        try:
            X = check_array(X, dtype=dtype, ensure_all_finite=False, ensure_min_samples=0)
        except (ValueError, TypeError) as error:
            raise type(error)(f"{error}\n{NUMBERS_ONLY}") from None
    if not len(X):
        raise ValueError("X has no rows. Check the step that loaded or filtered it.")
    if not isfinite(np.vdot(numbers := X.ravel("K"), numbers)):  # NaN or inf spoils a sum
        if np.isinf(X).any():
            raise ValueError("X holds infinity. Look for a division by zero, and mend those rows.")
        if not allow_nan and np.isnan(X).any():
            raise ValueError("X has missing values (NaN). Fill them in, or use a decision tree.")
    return X


def _has_missing(y: np.ndarray) -> bool:
    if y.dtype != object:
        return y.dtype.kind in "fMm" and not np.isfinite(y).all()  # floats, dates, durations
    # NaN does not equal itself, and pandas' NA cannot say whether it does.
    return any(x is None or str(x == x) != "True" or x in (inf, -inf) for x in set(y))


def number_the_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Label encoding: the sorted labels, and for each row the place of its label among them."""
    try:
        if y.dtype == object:
            classes = np.array(sorted(set(y)), dtype=object)
        else:
            classes = np.unique(y, return_counts=True)[0]  # asking for counts makes it quicker
    except TypeError:
        raise ValueError("y mixes text with numbers. Give every row one kind of label.") from None
    if classes.dtype == object and not isinstance(classes[0], str):
        classes = np.array(classes.tolist())  # Python's numbers become NumPy's, for the next check
    cure = "To predict an amount, use DecisionTreeRegressor."
    if classes.dtype.kind == "f" and np.any(classes != np.round(classes)):
        raise ValueError(f"Unknown label type: continuous. y holds amounts, not classes. {cure}")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {MAX_CLASSES:,}. {cure}")
    if len(classes) == 2:  # one comparison is much quicker than a search
        return classes, (y == classes[1]).astype(np.intp)
    return classes, np.searchsorted(classes, y)


def as_amounts(y: np.ndarray) -> np.ndarray:
    """The regressor's target in float64."""
    if y.dtype.kind in "Mm":
        raise ValueError(DATES.format("y"))
    try:
        y = y.astype(np.float64)
    except (ValueError, TypeError) as error:
        cure = "y must hold numbers. To predict a label, use DecisionTreeClassifier."
        raise ValueError(f"{error}\n{cure}") from None
    if not abs(y).max() <= LARGEST:
        raise ValueError(f"y holds a number of a size above {LARGEST}. Rescale it.")
    return y
