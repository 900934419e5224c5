"""`features_and_target`: choose what a model may learn from, and say what was left out."""

import re
from collections.abc import Iterable

import pandas as pd

from helpers.tables.cells import fold, unit_and_strays
from helpers.tables.doubts import ID_NAME, doubts
from helpers.tables.errors import short_errors

MAX_CLASSES = 50
MAX_NUMBERED_CLASSES = 10
MIN_ROWS_PER_CLASS = 4  # One to test on, and three to share between the folds.
MIN_ROWS = 2 * MIN_ROWS_PER_CLASS
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|\w*ber)?"
_DATE = re.compile(
    r"(\w+,? )?((\d{4}|\d\d?)([-/.])\d\d?\4\d{1,4}|\d\d?\W+[^\W\d]{3,9}\W+\d{4}"
    rf"|.*\d[年月]\d+[月日号]?|\d\d?\W*{_MONTH}(\W+\d+)?|{_MONTH}\W+\d+(\W+\d+)?)([ T].*)?"
)


@short_errors()
def features_and_target(
    table: pd.DataFrame, target: str, *, keep: Iterable[str] = ()
) -> tuple[pd.DataFrame, pd.Series]:
    """Split a table into the features `X` and the column to predict, `y`.

    Each column of `X` is numbers or text, and may have missing values. `y` has none, and holds
    floats exactly when it is a number to predict, not classes. Columns in `keep` always stay.
    """
    table = table.rename(columns=str)
    target = find_column(table, target)
    keep = [find_column(table, name) for name in ([keep] if isinstance(keep, str) else keep)]
    if not (known := table[target].notna().to_numpy()).all():
        print(f"Left out {(~known).sum()} row(s) in which {target!r} is missing.")
        if table[target].nunique() == 1:
            raise ValueError(
                f"{target!r} has one value. If an empty cell means no, type no in each."
            )
    y = _target(_numbers_or_text(table[target][known]), target in keep)
    features = {}
    # pandas and R save the index as a first column with no name.
    index = [] if "column 2" in table else ["column 1", "Unnamed: 0"]
    for name, column in table.drop(columns=target).items():
        if name not in keep and (reason := _reason_to_leave_out(column.dropna(), name in index)):
            cure = f" To use it, pass keep=[{name!r}]." if column.nunique() > 1 else ""
            print(f"Left out {name!r}: {_cure_for_strays(column) or f'{reason}.{cure}'}")
        else:
            features[name] = _numbers_or_text(column[known])
    if not features:
        raise ValueError(f"No column is left to predict {target!r} from. Add or keep one.")
    for doubt in doubts(X := pd.DataFrame(features), y):
        print(doubt)
    return X, y


def find_column(table: pd.DataFrame, name: str) -> str:
    matches = [name] if name in table else [each for each in table if fold(each) == fold(str(name))]
    if len(matches) != 1:
        raise ValueError(f"No column is named {name!r}. Choose one of {list(table)}.")
    return matches[0]


def _numbers_or_text(column: pd.Series) -> pd.Series:
    """Numbers stay. In text, spellings such as "cat" and "Cat " become the commonest of them."""
    if column.dtype.kind in "iuf":
        return column
    text, commonest = column.astype("str"), dict[str, str]()
    usual = {each: commonest.setdefault(fold(each), each) for each in text.value_counts().index}
    if pairs := [[usual[each], each] for each in usual if each != usual[each]]:
        verdict = "now count as one" if len(commonest) > 1 else "are kept apart"  # AA, Aa and aa
        print(f"In {column.name!r}, these spellings {verdict}: {str(pairs[:5])[1:-1]}.")
    return text.map(usual) if pairs and len(commonest) > 1 else text


def _target(y: pd.Series, keep: bool) -> pd.Series:
    counts, name = y.value_counts(), repr(y.name)
    rare = counts[counts < MIN_ROWS_PER_CLASS]
    if cure := _cure_for_strays(y):
        raise ValueError(f"{name} cannot be the target: {cure}")
    if (reason := _reason_to_leave_out(y)) and (len(counts) < 2 or not keep):
        may_do = len(counts) > 1 and (y.dtype.kind in "iuf" or rare.empty)
        cure = f" To predict it all the same, pass keep=[{name}]." if may_do else ""
        raise ValueError(f"{name} cannot be the target: {reason}. Choose another column.{cure}")
    if y.dtype.kind in "iuf":
        if (y % 1).any() or len(counts) > MAX_NUMBERED_CLASSES or (len(counts) > 2 and len(rare)):
            if len(y) < MIN_ROWS:
                raise ValueError(f"{len(y)} rows are too few to split. Bring at least {MIN_ROWS}.")
            print(f"{name} is a number to predict, from {y.min():,.10g} to {y.max():,.10g}.")
            return y.astype(float)
        y = y.astype("int64")
    if len(counts) > MAX_CLASSES:
        raise ValueError(f"{name} has over {MAX_CLASSES} classes. Choose another column.")
    if len(rare):
        raise ValueError(
            f"In {name}, these classes have under {MIN_ROWS_PER_CLASS} rows, too few to split: "
            f"{rare.to_dict()}. Correct a misspelling, join them to another class, or delete them."
        )
    print(f"{name} has {len(counts)} classes to predict.")
    return y


def _cure_for_strays(values: pd.Series) -> str:
    """For a column of many different numbers that a few cells have turned into text."""
    counts = values.value_counts().head(1000 if values.dtype.kind == "O" else 0).rename(str)
    strays = counts[unit_and_strays(counts.to_dict())[1]]
    cure = f"it holds numbers, but also {strays.head().to_dict()}. Empty or correct such cells."
    return cure if len(strays) and len(counts) - len(strays) > MAX_NUMBERED_CLASSES else ""


def _reason_to_leave_out(values: pd.Series, is_index: bool = False) -> str | None:
    n_rows, n_different = len(values), values.nunique()
    mostly_different = n_different > max(2, n_rows / 2)
    if n_different < 2:
        return "it never changes" if n_rows else "it is empty"
    if values.dtype.kind in "iuf":
        # All different and tightly packed is no accident, even with a few rows deleted.
        span = values.max() - values.min()
        counts_rows = n_different == n_rows and span < n_rows * (2 if n_rows >= 20 else 1)
        named = is_index or (mostly_different and ID_NAME.search(str(values.name)))
        return "it looks like an ID" if (counts_rows or named) and (values % 1 == 0).all() else None
    if all(_DATE.fullmatch(str(value)) for value in values.head(100)):
        return "it holds dates (and where rows follow each other in time, scores are too hopeful)"
    own = f"most rows have a text of their own, like a name or an ID: {str(values.iloc[0])[:30]!r}"
    if re.match(r"\W*\d", str(values.iloc[0])):
        own += " (if these are amounts, write each as one plain number)"
    return own if mostly_different else None
