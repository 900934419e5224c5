"""scikit-learn's checks of the input, with the cure added to each complaint."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import validate_data

MAX_CLASSES = 1000
CURES = {
    "Input y contains": "Remove the rows whose answer in y is missing or infinite.",
    "value of NA is ambiguous": "Remove the rows whose answer in y is missing.",
    "NaN": "Remove the rows that have gaps, or fill the gaps. A decision tree accepts them.",
    "infinity": "Look for a division by zero in the making of X, and mend or remove those rows.",
    "could not convert": "X must hold numbers. Turn text into columns with pandas.get_dummies.",
    "0 sample(s)": "X has no rows. Check the step that loaded or filtered it.",
    "inconsistent numbers": "X and y must have the same length: one answer for each row.",
    "feature names should match": "Use the columns of fit, in this order: {names}.",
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


def validate(model: Any, *data: Any, reset: bool, gaps: bool = False) -> Any:
    """`X`, or `X, y`, as arrays, with `X` in float64. `gaps` lets `X` hold NaN."""
    finite = "allow-nan" if gaps else True
    try:
        return validate_data(model, *data, reset=reset, dtype=np.float64, ensure_all_finite=finite)
    except (ValueError, TypeError) as error:
        for complaint, cure in CURES.items():
            if complaint in str(error):
                names = list(getattr(model, "feature_names_in_", []))
                raise type(error)(f"{error}\n{cure.format(names=names)}") from None
        raise


def number_the_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted labels, and for each row the place of its label among them."""
    try:
        classes = np.array(sorted(set(y)), dtype=object) if y.dtype == object else np.unique(y)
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
    return classes, np.searchsorted(classes, y)
