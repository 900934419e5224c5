"""scikit-learn's checks of the input, with the cure added to each complaint."""

from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import validate_data

MAX_CLASSES = 1000
LARGEST = 1e300
NO_ANSWER = "Remove the rows whose answer in y is missing or infinite."
IN_ORDER = "Use the columns of fit, in this order: {names}."
DATES = "X holds dates or durations. Turn a date into a number, such as the year."
CURES = {  # the first complaint that matches wins
    "Input y contains": NO_ANSWER,
    "Input contains NaN": NO_ANSWER,
    "value of NA is ambiguous": NO_ANSWER,
    "NaN": "Remove the rows that have gaps, or fill the gaps. A decision tree accepts them.",
    "infinity": "Look for a division by zero in the making of X, and mend or remove those rows.",
    "could not convert": "X must hold numbers. Turn text into columns with pandas.get_dummies.",
    "not 'datetime.": DATES,
    "NAType": "Call convert_dtypes() on the table, so that its columns hold numbers.",
    "0 sample(s)": "X has no rows. Check the step that loaded or filtered it.",
    "inconsistent numbers": "X and y must have the same length: one answer for each row.",
    "feature names should match": IN_ORDER,
    "is expecting": "Use the same columns as in fit.",
}


def require(model: Any, name: str, allowed: bool, wanted: str) -> None:
    """Refuse a setting by its name."""
    if not allowed:
        raise ValueError(f"{name} must be {wanted}, but it is {getattr(model, name)!r}.")


def is_whole(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and int(value) >= least


def is_between(value: Any, low: float, high: float) -> bool:
    return isinstance(value, Real) and low <= float(value) <= high


def validate_query(model: Any, X: Any, *, gaps: bool = False) -> np.ndarray:
    """`X` as an array with the columns of the fit. `gaps` lets it hold NaN."""
    fitted, given = getattr(model, "_columns", None), getattr(X, "columns", None)
    if fitted is not None and given is not None and not hasattr(model, "feature_names_in_"):
        if list(given) != list(fitted) and set(given) == set(fitted):  # numbers as names, say
            raise ValueError(IN_ORDER.format(names=list(fitted)))
    return _validate(model, X, gaps, reset=False, dtype=[np.float64, np.float32])


def validate_fit(
    model: Any, X: Any, y: Any, *, gaps: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """`X` as an array in float64, and `y` as one with an entry for each row."""
    if hasattr(y, "to_numpy"):
        y = y.to_numpy()  # scikit-learn would turn pandas' own integers and booleans into floats
    elif isinstance(y, list | tuple) and len({isinstance(label, str) for label in y}) == 2:
        y = np.array(y, dtype=object)  # or NumPy would turn 1 and NaN into the labels "1" and "nan"
    model._columns = getattr(X, "columns", None)
    is_plain = type(y) is np.ndarray and y.dtype.kind in "biu"
    is_plain = is_plain and y.shape == getattr(X, "shape", ())[:1]
    return _validate(model, X, gaps, is_plain, y=y, dtype=np.float64)


def _validate(model: Any, X: Any, gaps: bool, y_is_plain: bool = True, **options: Any) -> Any:
    # As floats, times would depend on their stored unit, and a missing one would be a huge number.
    types = getattr(X, "dtypes", ()) if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    if any(getattr(kind, "kind", "") in ("M", "m") for kind in types):
        raise ValueError(DATES)
    # Clean arrays skip the conversions, which take as long as a small fit.
    skip = y_is_plain and type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2
    skip = skip and X.size > 0 and isfinite(np.vdot(numbers := X.ravel("K"), numbers))
    finite = "allow-nan" if gaps else True
    try:
        return validate_data(model, X, skip_check_array=skip, ensure_all_finite=finite, **options)
    except (ValueError, TypeError) as error:
        for complaint, cure in CURES.items():
            if complaint in str(error):
                names = list(getattr(model, "feature_names_in_", []))
                raise type(error)(f"{error}\n{cure.format(names=names)}") from None
        raise


def number_the_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted labels, and for each row the place of its label among them."""
    try:
        if y.dtype == object:
            classes = np.array(sorted(set(y)), dtype=object)
        else:
            classes = np.unique(y, return_counts=True)[0]  # asking for counts makes it quicker
    except TypeError:
        raise ValueError(
            "y mixes text with numbers or missing values. Give every row one kind of label."
        ) from None
    if classes.dtype == object and not isinstance(classes[0], str):
        classes = np.array(classes.tolist())
    cure = "To predict an amount, use DecisionTreeRegressor."
    if classes.dtype.kind == "f" and np.any(classes != np.round(classes)):
        raise ValueError(f"Unknown label type: continuous. y holds amounts, not classes. {cure}")
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(classes):,} different values; the limit is {MAX_CLASSES:,} classes. {cure}"
        )
    if len(classes) > 8:
        return classes, np.searchsorted(classes, y)
    # For a few classes, comparing with each is quicker than searching.
    return classes, sum((y >= label for label in classes[1:]), np.zeros(len(y), dtype=np.intp))


def as_amounts(y: np.ndarray) -> np.ndarray:
    """The regressor's target in float64."""
    try:
        y = y.astype(np.float64)
    except (ValueError, TypeError) as error:
        cure = "y must hold numbers. To predict a label, use DecisionTreeClassifier."
        raise ValueError(f"{error}\n{cure}") from None
    if not abs(y).max() <= LARGEST:
        raise ValueError(f"y must have no gaps and no size above {LARGEST}. Mend or rescale it.")
    return y
