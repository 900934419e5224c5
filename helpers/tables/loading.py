"""`load_table`: find the file, read it, and give each column its kind."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from helpers.tables.columns import typed_column
from helpers.tables.layout import Header, without_summary_rows
from helpers.tables.limits import check_size
from helpers.tables.text_file import read_text_file
from helpers.tables.workbook import read_workbook

_WORKBOOKS = (".xlsx", ".xlsm")
_TEXT_FILES = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data", "")


def load_table(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: Header = "auto",
    sheet: str | int | None = None,
    as_text: Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, TXT or XLSX file, and print whatever had to be decided on the way.

    Pass the other arguments only when a message asks for them. `header` is the number of rows
    above the column names, or None if there are no names. `as_text` lists columns to keep as typed.
    """
    if decimal not in (None, ".", ","):
        raise ValueError("decimal= must be '.' or ','.")
    if sep is not None and (len(sep) != 1 or sep in '"\r\n'):
        raise ValueError("sep= must be one character, such as ',', ';', ' ' or '\\t' (a tab).")
    as_text = [as_text] if isinstance(as_text, str) else list(as_text)
    file = _find_file(path)
    try:
        if file.suffix.lower() in _WORKBOOKS:
            table, mark = read_workbook(file, sheet, decimal, header, as_text)
        else:
            table, mark = read_text_file(file, encoding, sep, decimal, header, as_text)
    except PermissionError:
        raise PermissionError(f"{file} cannot be opened. If Excel has it open, close it.") from None
    if table.empty:
        raise ValueError("The file has no rows of data. Check it, and save it again.")
    if unknown := [name for name in as_text if name not in table]:
        raise ValueError(f"as_text names {unknown}, but the columns are {list(table)}.")
    if mark == "," and not decimal:
        print("Commas are read as decimal marks: 1,5 is one and a half. If not, pass decimal='.'.")

    columns = {}
    for name, column in without_summary_rows(table, mark or ".").items():
        if column.dtype == object:
            column = typed_column(column, mark, name in as_text)
        if column.dtype == float and column.round().equals(column) and column.abs().max() < 1e15:
            column = column if column.hasnans else column.astype("int64")
        # An empty column with no name is a margin, or a separator at the end of each line.
        if not name.startswith("column ") or column.notna().any():
            columns[name] = column
    table = pd.DataFrame(columns).reset_index(drop=True)

    blanks = {name: int(count) for name, count in table.isna().sum().items() if count}
    print(f"{file.name}: {len(table):,} rows and {table.shape[1]} columns.")
    if blanks:
        print(f"Blanks (empty cells, and marks such as NA or ?): {blanks}")
    if table.shape[1] == 1 and not sep:
        print("If there should be more columns, pass what separates them, such as sep=' '.")
    return table


def _find_file(path: str | os.PathLike[str]) -> Path:
    typed = os.fspath(path).strip().strip("\"'“”\u202a")  # Windows's "Copy as path" adds quotes.
    if any(char < " " for char in typed):
        raise FileNotFoundError(
            f"Python took a backslash in {typed!r} for a special character. Put an r before the "
            'path, as in r"C:\\data\\table.csv".'
        )
    file = Path(os.path.expanduser(typed)).absolute()
    if not file.is_file():
        nearby = [other.name for other in file.parent.glob("*") if other.is_file()]
        guess = "".join(
            f" Did you mean {name!r}?" for name in get_close_matches(file.name, nearby, 1)
        )
        raise FileNotFoundError(
            f"There is no file {file.name!r} in {file.parent}.{guess} Upload your file to the "
            "folder of this notebook, and give its name with the ending, such as .csv or .xlsx."
        )
    if file.suffix.lower() not in _WORKBOOKS + _TEXT_FILES:
        raise ValueError(
            f"A {file.suffix} file cannot be read. Open it in your spreadsheet program, and save "
            "a copy as .xlsx or as CSV UTF-8."
        )
    check_size(size=file.stat().st_size)
    return file
