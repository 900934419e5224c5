"""Where the table is: the row of names at its top, and a row of totals at its bottom."""

import math
import re
from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean
from typing import Literal

import pandas as pd

from helpers.tables.cells import BLANKS, Cell, is_number, number, tidy

Header = int | Literal["auto"] | None
TOP_ROWS = 100
_SUMMARY = re.compile(r"(?i)((grand |sub)?totals?|sum|summe|gesamt|average|mean)\b|合计|总计|平均")


def find_header(top: Sequence[Sequence[Cell]], header: Header) -> tuple[int, list[str]]:
    """The position of the first row of data, and the column names as typed."""
    rows = {at: [tidy(cell) for cell in row] for at, row in enumerate(top)}
    rows = {at: row for at, row in rows.items() if any(row)}
    if not rows:
        raise ValueError(
            "The file is empty, or starts with many empty rows. Check it, and save it."
        )
    if header is None:
        return 0, []
    if header == "auto":
        header = _row_of_names(rows)
        if titles := [" ".join(row).strip()[:40] for at, row in rows.items() if at < header]:
            print(
                f"The column names are in row {header + 1}, below {titles}. If not, pass header= "
                "the number of rows above the names."
            )
    elif header not in rows:
        raise ValueError(
            f"header={header!r} points at no row of names. Give the number of rows above the "
            f"names (under {TOP_ROWS}), or header=None if the columns have no names."
        )
    return header + 1, [" ".join(name.split()) for name in rows[header]]


def _row_of_names(rows: dict[int, list[str]]) -> int:
    filled = {at: sum(map(bool, row)) for at, row in rows.items()}
    usual = sorted(filled.values())[len(filled) * 3 // 4]
    usual = max(usual, min(2, max(filled.values())))
    first_full = next(at for at in rows if filled[at] >= usual)
    no_numbers = not any(is_number(cell) for at in rows if at > first_full for cell in rows[at])
    if no_numbers and 2 * filled.get(first_full - 1, 0) > usual:
        raise ValueError(
            f"The column names could be in row {first_full} or row {first_full + 1}. Pass "
            f"header={first_full - 1} or header={first_full}: the number of rows above the names."
        )
    # A title fills few cells. So do names with gaps, so look upwards if the full row is data.
    for at in reversed([at for at in rows if at <= first_full and 2 * filled[at] > usual]):
        if _looks_like_names(rows[at], [row for later, row in rows.items() if later > at]):
            return at
    raise ValueError(
        f"Row {first_full + 1} looks like data, not like column names: {rows[first_full][:5]}. "
        f"If the columns have no names, pass header=None. If these are the names, pass "
        f"header={first_full}, the number of rows above them."
    )


def _looks_like_names(row: list[str], below: list[list[str]]) -> bool:
    numbers = words_over_numbers = repeated = 0
    for name, *column in zip_longest(row, *below[:20], fillvalue=""):
        if name not in BLANKS:
            values = [cell for cell in column if cell not in BLANKS]
            numbers += is_number(name)
            words_over_numbers += not is_number(name) and any(map(is_number, values))
            repeated += name in values
    if numbers or words_over_numbers:
        return words_over_numbers > numbers
    return 2 * repeated <= sum(map(bool, row))


def column_names(typed: list[str], width: int) -> list[str]:
    """A different name for every column, even where the file has none, or one name twice."""
    names: list[str] = []
    for position, name in enumerate((typed + [""] * width)[:width], start=1):
        new = name or f"column {position}"
        while new in names or (new != name and new in typed):
            new += f" ({position})"
        if name and new != name:
            print(f"Two columns are named {name!r}. The later one is now {new!r}.")
        names.append(new)
    return names


def without_summary_rows(table: pd.DataFrame, mark: str) -> pd.DataFrame:
    """Drop last rows that are labelled as totals or averages, if their numbers bear that out."""
    labelled = table.tail(3).map(lambda cell: bool(_SUMMARY.match(tidy(cell))))
    for row in labelled.index:
        rest = labelled.loc[row:]
        labels = [table[name] for name in rest if rest.at[row, name]]
        # A label that other rows share, such as a rating of "average", is data.
        if rest.any(axis=1).all() and any((cells == cells[row]).sum() == 1 for cells in labels):
            numbers = [cells.loc[:row] for _, cells in table.items() if _value(cells[row], mark)]
            if 2 * sum(_sums_up(cells, mark) for cells in numbers) > len(numbers):
                print(f"Left out the totals or averages from row {row} on: they are not data.")
                return table.loc[: row - 1]
    return table


def _value(cell: Cell, mark: str) -> tuple[float, str] | None:
    return number(tidy(cell), mark if isinstance(cell, str) else ".")


def _sums_up(column: pd.Series, mark: str) -> bool:
    *above, last = [found[0] for cell in column if (found := _value(cell, mark))]
    summaries = (sum(above), fmean(above)) if len(above) > 1 else ()
    return any(math.isclose(last, summary, rel_tol=0.01) for summary in summaries)
