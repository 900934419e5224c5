"""Read one sheet of an Excel workbook."""

import re
import warnings
import zipfile
import zlib
from contextlib import closing
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

import pandas as pd

from helpers.tables.cells import Cell, decimal_mark, tidy
from helpers.tables.layout import TOP_ROWS, Header, column_names, find_header
from helpers.tables.limits import check_size


def read_workbook(
    file: Path, sheet: str | int | None, mark: str | None, header: Header, as_text: list[str]
) -> tuple[pd.DataFrame, str | None]:
    """The table, indexed by the row numbers that the sheet shows, and the decimal mark of text."""
    try:
        with zipfile.ZipFile(file) as archive:
            check_size(size=sum(part.file_size for part in archive.infolist()))
        # openpyxl warns about styles and charts, which do not change a value.
        with warnings.catch_warnings(action="ignore"):
            rows = _read_sheet(file, sheet)
    except (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError):
        raise ValueError(
            f"{file.name} is empty, damaged, locked with a password, or not really a workbook. "
            "Open it in your spreadsheet program, and save a copy as .xlsx with no password."
        ) from None
    start, typed_names = find_header(rows[:TOP_ROWS], header)
    width = max(map(len, rows))
    body = {at: row for at, row in enumerate(rows, start=1) if at > start and any(map(tidy, row))}
    check_size(cells=len(body) * width, columns=width)
    padded = [row + [""] * (width - len(row)) for row in body.values()]
    table = pd.DataFrame(padded, list(body), column_names(typed_names, width), dtype=object)
    votes = table.head(TOP_ROWS).drop(columns=as_text, errors="ignore").to_numpy().flat
    return table, mark or decimal_mark(votes)


def _read_sheet(file: Path, sheet: str | int | None) -> list[list[Cell]]:
    from openpyxl import load_workbook  # A reader of CSV files need not wait for this import.

    # openpyxl gives a cell's formula or its saved result, never both.
    with (
        closing(load_workbook(file, read_only=True)) as formulas,
        closing(load_workbook(file, read_only=True, data_only=True)) as results,
    ):
        for page in formulas.worksheets + results.worksheets:
            page.reset_dimensions()  # Some programs store a wrong size, which would cut rows off.
        title = _choose_sheet(results.worksheets, sheet)
        rows, n_cells = [], 0
        for row, formula_row in zip(results[title].rows, formulas[title].rows, strict=True):
            n_cells += len(row)
            check_size(cells=n_cells)
            cells = [_shown(*pair) for pair in zip(row, formula_row, strict=True)]
            while cells and cells[-1] == "":
                cells.pop()
            rows.append(cells)
    return rows


def _choose_sheet(pages: list[Any], sheet: str | int | None) -> str:
    titles = [page.title for page in pages]
    if sheet is not None:
        for position, title in enumerate(titles):
            if sheet == position or repr(sheet).lower() == repr(title).lower():
                return title
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {titles}.")
    widths = {page.title: _table_width(page) for page in pages if page.sheet_state == "visible"}
    tables = [title for title, width in widths.items() if width > 1] or list(widths)
    if len(tables) > 1:
        raise ValueError(f"The table could be in any of {tables}. Pick one: sheet={tables[0]!r}.")
    if len(titles) > 1:
        print(f"Read the sheet {tables[0]!r} of {titles}. For another, pass its name with sheet=.")
    return tables[0]


def _table_width(page: Any) -> int:
    """The most cells that two rows near the top both fill."""
    top = page.iter_rows(max_row=TOP_ROWS, values_only=True)
    return sorted([0, 0, *(len(row) - row.count(None) for row in top)])[-2]


def _shown(cell: Any, formula: Any) -> Cell:
    """A number as a number, and anything else as the text that a CSV file would hold."""
    value = cell.value
    if value is None and formula.data_type == "f" and cell.data_type != "str":
        raise ValueError(
            f"Cell {formula.coordinate} holds a formula that was never worked out. Open the "
            "workbook in your spreadsheet program, and save it again."
        )
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool | date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, int) and (abs(value) >= 1e15 or re.fullmatch("00+", cell.number_format)):
        return str(value).zfill(cell.number_format.count("0"))
    return value
