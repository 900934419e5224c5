"""`features_and_target`: choose what a model may learn from, and say what was left out."""

import re
import unicodedata
from collections.abc import Iterable

import pandas as pd

MAX_CLASSES = 50
MAX_NUMBERED_CLASSES = 10
MIN_ROWS_PER_CLASS = 4  # One to test on, and three to share between the folds.
MIN_ROWS = 2 * MIN_ROWS_PER_CLASS
_ID_NAME = re.compile(r"(?i:(^|[\W_])id$|^id[\W_]|^(no\.?|nr\.?|index|#)$)|[a-z]I[dD]$|号$")
_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/. ](\d\d?|[A-Za-z]{3,9})[-/. ]\d{2,4})([ T].*)?"
)


def features_and_target(
    table: pd.DataFrame, target: str, *, keep: Iterable[str] = ()
) -> tuple[pd.DataFrame, pd.Series]:
    """Split a table into the features `X` and the column to predict, `y`.

    Each column of `X` is numbers or text, and may have blanks. `y` has no blanks, and holds floats
    exactly when it is a number to predict, not classes. The columns in `keep` are never left out.
    """
    table = table.rename(columns=str)
    target = _find_column(table, target)
    keep = [_find_column(table, name) for name in ([keep] if isinstance(keep, str) else keep)]
    known = table[target].notna().to_numpy()
    if not known.all():
        print(f"Left out {(~known).sum()} row(s) in which {target!r} is blank.")
    y = _target(_numbers_or_text(table[target][known]))

    features = {}
    for name, column in table.drop(columns=target).items():
        if name not in keep and (reason := _reason_to_leave_out(column.dropna())):
            cure = f" To use it, pass keep=[{name!r}]." if column.nunique() > 1 else ""
            print(f"Left out {name!r}: {reason}.{cure}")
        else:
            features[name] = _numbers_or_text(column[known])
    if not features:
        raise ValueError(f"No column is left to predict {target!r} from. Add or keep one.")
    return pd.DataFrame(features), y


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")


def _find_column(table: pd.DataFrame, name: str) -> str:
    if name in table:
        return name
    matches = [column for column in table if _fold(column) == _fold(str(name))]
    if len(matches) != 1:
        raise ValueError(f"No column is named {name!r}. Choose one of {list(table)}.")
    return matches[0]


def _numbers_or_text(column: pd.Series) -> pd.Series:
    """Numbers stay. In text, spellings such as "cat" and "Cat " become the commonest of them."""
    if column.dtype.kind in "iuf":
        return column
    text = column.astype(object).map(str, na_action="ignore").where(column.notna())
    spellings: dict[str, list[str]] = {}
    for spelling in text.value_counts().index:
        spellings.setdefault(_fold(spelling), []).append(spelling)
    mixed = [group for group in spellings.values() if len(group) > 1]
    if mixed and len(spellings) == 1:  # Then the case is all that there is: AA, Aa and aa.
        print(f"In {column.name!r}, {mixed[0]} differ only in spelling. They are kept apart.")
    elif mixed:
        print(f"In {column.name!r}, these spellings now count as one: {str(mixed[:5])[1:-1]}.")
        return text.map({other: group[0] for group in spellings.values() for other in group})
    return text


def _target(y: pd.Series) -> pd.Series:
    counts = y.value_counts()
    if len(counts) < 2:
        raise ValueError(
            f"{y.name!r} has {'only one class' if len(counts) else 'no values'}, so there is "
            "nothing to tell apart. Choose another column, or add rows with other values."
        )
    rare = counts[counts < MIN_ROWS_PER_CLASS]
    if y.dtype.kind in "iuf":
        numbered = (y % 1 == 0).all() and len(counts) <= MAX_NUMBERED_CLASSES
        if not numbered or (len(counts) > 2 and len(rare)):
            if len(y) < MIN_ROWS:
                raise ValueError(f"{len(y)} rows are too few to split. Bring at least {MIN_ROWS}.")
            print(f"{y.name!r} is a number to predict, from {y.min():g} to {y.max():g}.")
            return y.astype(float)
        y = y.astype("int64")
    if len(counts) > MAX_CLASSES:
        raise ValueError(
            f"{y.name!r} holds {len(counts):,} different texts, such as {counts.index[0][:40]!r}. "
            f"Choose a column of numbers, or one with at most {MAX_CLASSES} classes."
        )
    if len(rare):
        raise ValueError(
            f"In {y.name!r}, these classes have too few rows to split into training and test rows: "
            f"{rare.to_dict()}. Each needs {MIN_ROWS_PER_CLASS}. Correct a misspelling, join them "
            "to another class, add rows, or delete these rows."
        )
    print(f"{y.name!r} has {len(counts)} classes to predict.")
    return y


def _reason_to_leave_out(values: pd.Series) -> str | None:
    n_rows, n_different = len(values), values.nunique()
    mostly_different = n_different > max(2, n_rows / 2)
    if n_different < 2:
        return "it never changes" if n_rows else "it is empty"
    if values.dtype.kind in "iuf":
        # All different and tightly packed is no accident, even with a few rows deleted.
        span = values.max() - values.min()
        counts_rows = n_different == n_rows and span < n_rows * (2 if n_rows >= 20 else 1)
        named = mostly_different and _ID_NAME.search(str(values.name))
        return "it looks like an ID" if (counts_rows or named) and (values % 1 == 0).all() else None
    if all(_DATE.fullmatch(str(value)) for value in values.head(100)):
        return "it holds dates (a column with the year or the month would serve better)"
    if mostly_different:
        return "most rows have a text of their own, like a name or '5.2 kg'"
    return None
