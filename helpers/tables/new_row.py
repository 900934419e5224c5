"""`read_row`: read a typed example as the file's rows were read."""

import numpy as np
import pandas as pd

from helpers.tables.cells import MISSING, NO_NUMBER, fold, readings, tidy
from helpers.tables.errors import short_errors
from helpers.tables.features import find_column


@short_errors()
def read_row(row: dict[str, object], X: pd.DataFrame) -> pd.DataFrame:
    """A table of one row for `predict`, with the columns of the training rows `X`."""
    row = {find_column(X, name): value for name, value in row.items()}
    read = {}
    for name, column in X.items():
        if name not in row:
            print(f"Your row has no {name!r}, so it counts as missing.")
        value = row.get(name)
        text = "" if pd.isna(value) else tidy(str(value))
        if column.dtype.kind in "iuf":
            read[name] = [_number(text, column, typed=isinstance(value, str))]
            continue
        known = set(column.dropna())
        same = text if text in known else next((k for k in known if fold(k) == fold(text)), None)
        if same is None and text not in MISSING:
            print(f"No training row has {name} = {text!r}. Check the spelling.")
        read[name] = pd.array([same or (None if text in MISSING else text)], "str")
    return pd.DataFrame(read)


def _number(text: str, column: pd.Series, typed: bool) -> float:
    if NO_NUMBER.fullmatch(text):
        return np.nan
    if len(found := readings(text, ".," if typed else ".")) != 1:
        raise ValueError(f"Write {column.name!r} as a number with no quotes, not as {text!r}.")
    value, low, high = found[0][0], column.min(), column.max()
    if not low - (high - low) / 4 <= value <= high + (high - low) / 4 or 10 * value < low > 0:
        print(
            f"{column.name} = {value:,.10g} is far outside the training rows, which run from "
            f"{low:,.10g} to {high:,.10g}. Check its unit, and do not trust the prediction."
        )
    return value
