"""The safety net: point out what the reader's rules may have missed. Nothing here changes data."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np
import pandas as pd

from helpers.tables.totals import rounds_to

ID_NAME = re.compile(r"(?i:(^|[\W_])id$|^id[\W_]|^(no\.?|nr\.?|index|#)$)|[a-z]I[dD]$|号$")
_CODE_NAME = re.compile(r"(?i)(\b|_)(zip|plz|date|phone)(\b|_)|(code|[ _]n(umber|o\.?))$|邮编|日期")


def doubts(X: pd.DataFrame, y: pd.Series) -> Iterator[str]:
    """What the reader should check before a model is fitted."""
    table = pd.concat([X, y], axis=1).replace([np.inf, -np.inf], np.nan)
    amounts = table.select_dtypes("number").drop(columns=[y.name] if y.dtype.kind == "i" else [])
    for name in filter(ID_NAME.search, table):
        if not table[name].dropna().is_unique:
            yield f"If {name!r} marks rows that belong together, scores will be too hopeful."
    for name, column in table.select_dtypes(exclude="number").items():
        if 2 * (digits := column[column.str.contains(r"\d")]).size > column.count():
            yield (
                f"{name!r} counts as categories, though it holds digits: {[*digits.unique()[:3]]}. "
                "If these are amounts, write each as one number, all in the same unit."
            )
        if 0 < len(signs := column[column.str.fullmatch(r"(?i)\W+|ditto|同上")]) < column.count():
            cure = "type the value in its place. If it means missing, empty those cells."
            yield f"If {signs.iloc[0]!r} in {name!r} means 'as above', {cure}"
    for name, column in amounts.items():
        if len(far := _far_outside(column.dropna())):
            yield (
                f"In {name!r}, {len(far)} row(s) lie far outside all the others, by index: "
                f"{far.head().to_dict()}. If that is a total or a slip, delete or correct it."
            )
    if codes := [name for name in amounts if _may_be_codes(name, amounts[name].dropna())]:
        cure = f"list it for load_table, as in as_text={codes[:1]}"
        yield f"These count as amounts: {codes}. If one holds codes or dates, {cure}."
    if rows := _summary_rows(table, amounts):
        yield f"If these rows hold means, full marks or the like, delete them:\n{table.iloc[rows]}"


def _far_outside(values: pd.Series) -> pd.Series:
    """Under half of the values, beyond a gap three times as wide as the range of the rest."""
    is_far = np.zeros(len(values), bool)
    for signed in (values.to_numpy(float), -values.to_numpy(float)):
        ordered = np.sort(signed)
        spread = ordered[:-1] - ordered[:1]
        gaps = np.flatnonzero((np.diff(ordered) > 3 * spread) & (spread > 0))
        is_far |= signed > ordered[gaps[gaps >= max(4, len(values) / 2)]].min(initial=np.inf)
    return values[is_far]


def _may_be_codes(name: str, values: pd.Series) -> bool:
    low, high, n_different = values.min(), values.max(), values.nunique()
    if 1900 <= low and high <= 2100:  # A year is an amount, but 2024.6 may be a month.
        return (values % 1).any()
    # Day counts, 20240301, postcodes and IDs are long, of one length, and not round unless huge.
    one_length = low >= 1e4 and np.log10(low) // 1 == np.log10(high) // 1
    is_long = one_length and ((values % 10).any() or low > 1e11)
    # Numbered towns repeat a few whole numbers, or all those from 1 up.
    few = min(50 if n_different == high else 10, len(values) / 3)
    is_short = 3 <= n_different <= few and high < 1e4
    is_named = ID_NAME.search(name) or _CODE_NAME.search(name)
    return bool(is_named or ((is_long or is_short) and not (values % 1).any()))


def _summary_rows(table: pd.DataFrame, amounts: pd.DataFrame) -> list[int]:
    """The first and last rows that hold one statistic of every column, or a category's means."""
    places = pd.Series(range(len(table)), table.index)
    amounts = amounts.loc[:, abs(amounts.corrwith(places)) < 0.9]  # A trend ends in its extremes.
    if amounts.empty:
        return []
    statistics = [amounts.agg(["max", "min", "median"]), amounts[:-1].agg(["std", "count"])]
    for groups in (amounts.groupby(table[name]) for name in table if table[name].nunique() <= 50):
        statistics.append(groups.mean()[groups.size() > 2])
    known, rows = pd.concat(statistics).to_numpy(float), amounts.to_numpy(float)

    def is_summary(at: int) -> bool:  # A row that several others repeat is an ordinary one.
        row, filled = rows[at], ~np.isnan(rows[at])
        fits = bool(rounds_to(known, row)[:, filled].all(1).any())
        return fits and (rows == row)[:, filled].all(1).sum() <= 2

    ends = [list(takewhile(is_summary, order)) for order in (places, places[::-1])]
    # A lone row is too often chance if it is the least, or has one number that is not round.
    above = amounts[amounts > amounts.min()]
    alone = ((above.count(axis=1) > 1) | (above % 10 == 0).any(axis=1)).to_numpy()
    return sorted({at for end in ends for at in end if len(end) > 1 or alone[at]})
