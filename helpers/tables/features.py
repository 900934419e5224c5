"""What a model is given: `X` and `y` from a table, or one new row. Doubts are told."""

import re

import numpy as np
import pandas as pd

from helpers.tables.columns import MISSING, NO_NUMBER, fold, readings, tidy, unit_and_strays
from helpers.tables.errors import TableError

MAX_CLASSES, MAX_NUMBERED_CLASSES = 50, 10
MIN_ROWS = 4  # In a class: one to test on, and three to share between the folds.
_ID_NAME = re.compile(r"(?i:(^|[\W_])id$|^id[\W_]|^(no\.?|nr\.?|index|#)$)|[a-z]I[dD]$|号$").search
_CODE_NAME = r"(?i)(\b|_)(zip|plz|date|month|roll)\b|(code|digo|[\W_]n(o|r|umber)\.?)$|邮编|日期"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|\w*ber)?"
_IN_WORDS = rf"\d\W*{_MONTH}\b|\b{_MONTH}\W+\d|\d\W+(de )?[^\W\d]{{3,10}}\W+(de )?\d{{4}}"
_DATE = re.compile(rf"\b(\d{{4}}|\d\d?)([-/.])\d\d?\2(\d|$)|\d[年月]\d|{_IN_WORDS}").search


def features_and_target(
    table: pd.DataFrame, target: str, *, keep: str | list[str] | tuple[str, ...] = ()
) -> tuple[pd.DataFrame, pd.Series]:
    """The features `X`, with any in `keep`, and the target `y`: floats, unless it has classes."""
    target = _find_column(table := table.rename(columns=str), target)
    keep = [_find_column(table, name) for name in ([keep] if isinstance(keep, str) else keep)]
    if not (known := table[target].notna().to_numpy()).all():
        print(f"Left out {(~known).sum()} row(s) in which {target!r} is missing.")
    y, features = _target(_numbers_or_text(table[target][known]), target in keep), {}
    index = [] if "column 2" in table else ["column 1", "Unnamed: 0"]  # As pandas and R save it.
    for name, column in table.drop(columns=target).items():
        if name not in keep and (reason := _reason_to_leave_out(column.dropna(), name in index)):
            cure = f" To use it, pass keep=[{name!r}]." if column.nunique() > 1 else ""
            print(f"Left out {name!r}: {reason}.{cure}{_cure_for_amounts(column)}")
        else:
            features[name] = _numbers_or_text(column[known])
    if not features:
        raise TableError(f"No column is left to predict {target!r} from. Add or keep one.")
    for name, column in (features | {target: y}).items():
        _point_out(name, column.dropna())
    return pd.DataFrame(features), y


def _find_column(table: pd.DataFrame, name: str) -> str:
    matches = [name] if name in table else [each for each in table if fold(each) == fold(str(name))]
    if len(matches) != 1:
        raise TableError(f"No column is named {name!r}. Choose one of {list(table)}.")
    return matches[0]


def _numbers_or_text(column: pd.Series) -> pd.Series:
    """Numbers stay. In text, spellings such as "cat" and "Cat " become the commonest of them."""
    if column.dtype.kind in "iuf":
        return column
    text, commonest = column.astype("str"), dict[str, str]()
    usual = {each: commonest.setdefault(fold(each), each) for each in text.value_counts().index}
    if len(commonest) > 1 and (pairs := [[new, old] for old, new in usual.items() if new != old]):
        print(f"In {column.name!r}, these spellings now count as one: {str(pairs[:5])[1:-1]}.")
    return text.map(usual) if len(commonest) > 1 else text  # AA, Aa and aa stay apart.


def _target(y: pd.Series, keep: bool) -> pd.Series:
    counts, name, has_numbers = y.value_counts(), repr(y.name), y.dtype.kind in "iuf"
    rare, refusal = counts[counts < MIN_ROWS].head().to_dict(), f"{name} cannot be the target:"
    if (reason := _reason_to_leave_out(y)) and (len(counts) < 2 or not keep):
        cure = f", or pass keep=[{name}]" if len(counts) > 1 and (has_numbers or not rare) else ""
        raise TableError(f"{refusal} {reason}. Choose another column{cure}.{_cure_for_amounts(y)}")
    if has_numbers and ((y % 1).any() or len(counts) > (2 if rare else MAX_NUMBERED_CLASSES)):
        if len(y) < 2 * MIN_ROWS:
            raise TableError(f"{len(y)} rows are too few to split. Bring at least {2 * MIN_ROWS}.")
        print(f"{name} is a number to predict, from {y.min():,.10g} to {y.max():,.10g}.")
        return y.astype(float)
    if rare or len(counts) > MAX_CLASSES:
        problem = f"classes under {MIN_ROWS} rows, {rare}" if rare else f"{len(counts)} classes"
        cure = f"Correct a misspelling, or join classes into at most {MAX_CLASSES} larger ones."
        raise TableError(f"{refusal} it has {problem}. {cure}{_cure_for_amounts(y)}")
    print(f"{name} has {len(counts)} classes to predict: {counts.index.tolist()}.")
    return y.astype("int64") if has_numbers else y


def _reason_to_leave_out(values: pd.Series, is_index: bool = False) -> str | None:
    n_rows, n_different = len(values), values.nunique()
    mostly_different = n_different > max(2, n_rows / 2)
    if n_different < 2:
        return "it has one value (if an empty cell means no, type no)" if n_rows else "it is empty"
    if values.dtype.kind in "iuf":  # All different and tightly packed is no accident.
        packed = n_different == n_rows > (values.max() - values.min()) / (2 if n_rows >= 20 else 1)
        named = is_index or (mostly_different and _ID_NAME(str(values.name)))
        return "it looks like an ID" if (packed or named) and (values % 1 == 0).all() else None
    if all(_DATE(str(value)) for value in values.head(100)):
        return "it holds dates (and where rows follow each other in time, scores are too hopeful)"
    return "it is text, different in most rows, like a name or an ID" if mostly_different else None


def _point_out(name: str, values: pd.Series) -> None:
    """The safety net: tell what the reader's rules may have missed, and change nothing."""
    if _ID_NAME(name) and not values.is_unique:
        print(f"If {name!r} marks rows that belong together, scores will be too hopeful.")
    if values.dtype.kind == "O" and values.str.contains(r"\d").mean() >= 0.5:
        print(f"{name!r} holds digits, but counts as categories.{_cure_for_amounts(values)}")
    if values.dtype.kind in "iuf" and len(values):
        if len(far := values[_far_above(values) | _far_above(-values.astype(float))]):
            rows = f"{len(far)} row(s) lie far outside the rest, by index: {far.head().to_dict()}"
            print(f"In {name!r}, {rows}. If that is a total or a slip, delete or correct it.")
        one_length = values.min() >= 1e4 and np.ptp(np.log10(values) // 1) == 0  # Like day counts.
        rising = len(values) > 2 * MIN_ROWS and (np.diff(values.astype(float)) > 0).all()
        if ((one_length or rising) and not (values % 1).any()) or re.search(_CODE_NAME, name):
            print(f"If {name!r} holds IDs, codes or dates, pass as_text=[{name!r}] to load_table.")


def _cure_for_amounts(values: pd.Series) -> str:
    """Advice for a column of text that may have been meant as numbers, or else nothing."""
    counts = values.value_counts().head(1000 if values.dtype.kind == "O" else 0).rename(str)
    odd = unit_and_strays(counts.to_dict())[1] or list(counts.filter(regex=r"^\W*\d+\D").index)
    cure = f" If it holds amounts, write cells like {odd[:3]} as plain numbers (empty if unknown)."
    return cure if odd and not _DATE(odd[0]) else ""


def _far_above(values: pd.Series) -> pd.Series:
    """Under half of the values, beyond a gap three times as wide as the range of the rest."""
    ordered = np.sort(values.to_numpy(float))
    spread = ordered[:-1] - ordered[0]
    gaps = np.flatnonzero((np.diff(ordered) > 3 * spread) & (spread > 0))
    return values > ordered[gaps[gaps >= max(4, len(values) / 2)]].min(initial=np.inf)


def read_row(row: dict[str, object], X: pd.DataFrame) -> pd.DataFrame:
    """A table of one row for `predict`, with the columns of the training rows `X`."""
    row = {_find_column(X, name): value for name, value in pd.Series(row, dtype=object).items()}
    for name in X.columns.difference(list(row), sort=False):
        print(f"Your row has no {name!r}, so it counts as missing.")
    return pd.DataFrame({name: _read_cell(row.get(name), X[name].dropna()) for name in X})


def _read_cell(value: object, known: pd.Series) -> pd.Series:
    name, text = known.name, "" if pd.isna(value) else tidy(str(value))
    if known.dtype.kind not in "iuf":
        spellings = [each for each in known.unique() if fold(each) == fold(text)]
        if not spellings and text not in MISSING:
            print(f"No training row has {name} = {text!r}. Check the spelling.")
        same = min(spellings, key=text.__ne__, default=None if text in MISSING else text)
        return pd.Series([same], dtype="str")
    found = readings(text, ".," if isinstance(value, str) else ".")
    if len(found) != 1 and not NO_NUMBER.fullmatch(text):
        raise TableError(f"Write {name!r} with no quotes, like 1200 or 1.2, not as {text!r}.")
    (number, unit), low, high = found[0] if found else (np.nan, ""), known.min(), known.max()
    if re.search(r"\w", unit):  # X does not know its units, so "2 kg" may meet grams.
        print(f"{name} = {text!r} is read as {number:,.10g}. Is that in the unit of your file?")
    if abs(number - (low + high) / 2) > 0.75 * (high - low) or 10 * number < low > 0:
        span = f"the training rows' {low:,.10g} to {high:,.10g}"
        print(f"{name} = {number:,.10g} is far outside {span}. Check its unit: a model must guess.")
    return pd.Series([number])
