"""`load_table`: find the file, read it, and give each column its kind."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.tables.columns import Column
from helpers.tables.errors import check_size, short_errors
from helpers.tables.layout import NO_NAME, Row, find_table, set_apart
from helpers.tables.text_file import read_text, separator, text_rows
from helpers.tables.totals import find_totals
from helpers.tables.workbook import sheet_rows

_TEXT_FILES = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data", "")


@short_errors()
def load_table(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | str | None = "auto",
    sheet: str | int | None = None,
    as_text: Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV file or a workbook, and print whatever had to be decided on the way.

    Pass the other arguments only when a message asks for them. `header` is the number of rows
    above the column names, or None if there are no names. `as_text` lists columns to keep as typed.
    """
    if decimal not in (None, ".", ","):
        raise ValueError("decimal= must be '.' or ','.")
    if sep is not None and (len(sep) != 1 or sep in '"\r\n'):
        raise ValueError("sep= must be one character, such as ',', ';', ' ' or '\\t' (a tab).")
    as_text = [as_text] if isinstance(as_text, str) else list(as_text)
    file, data = _open(path)
    if file.suffix.lower() in _TEXT_FILES:
        text = read_text(data, encoding)
        grid: Iterable[Row] = text_rows(text, sep := sep or separator(text))
    else:
        grid = sheet_rows(data, sheet)
    data, text = b"", ""  # Each is as large as the file.
    numbers, packed = find_table(grid, header)
    if unknown := [name for name in as_text if name not in packed]:
        raise ValueError(f"as_text names {unknown}, but the columns are {list(packed)}.")

    rows, columns = np.array(numbers), [Column(name, packed[name], decimal) for name in packed]
    totals, doubts = find_totals(columns)
    doubts = sorted({*doubts, *set_apart(rows)} - {*totals})
    if doubts:
        print(f"Row(s) {rows[doubts][:20].tolist()} may be totals or notes. If so, delete them.")
    if totals:
        print(f"Left out row(s) {rows[totals].tolist()}: they hold totals, means or the like.")
    kept = ~np.isin(rows, rows[totals])
    typed = [c.texts(kept) if c.name in as_text else c.typed(kept, rows, sep) for c in columns]
    table = pd.concat(typed, axis=1, keys=list(packed))
    # An empty column with no name is a margin, or a separator at the end of each line.
    table = table.loc[:, [name for name in table if not NO_NAME(name) or table[name].count()]]

    print(f"{file.name}: {len(table):,} rows and {table.shape[1]} columns.")
    if counts := {name: count for name, count in table.isna().sum().items() if count}:
        print(f"Missing values (empty cells, and marks such as NA or ?): {counts}")
    if sep and any("\n" in text for text in packed.values()):
        print('Some cells run over several lines. If none should, a quotation mark (") is astray.')
    if table.shape[1] == 1:
        print("If there should be more columns, pass what separates them, such as sep=' '.")
    return table


def _open(path: str | os.PathLike[str]) -> tuple[Path, bytes]:
    typed = os.fspath(path).strip().strip("\"'“”\u202a")  # Windows's "Copy as path" adds quotes.
    if any(char < " " for char in typed):
        raise FileNotFoundError(r'Put an r before a path with backslashes: r"C:\data\table.csv".')
    if not (file := Path(os.path.expanduser(typed)).absolute()).is_file():
        nearby = get_close_matches(file.name, [other.name for other in file.parent.glob("*")], 1)
        guess = f" Did you mean {nearby[0]!r}?" if nearby else ""
        raise FileNotFoundError(
            f"There is no file {file.name!r} in {file.parent}.{guess} Upload your file to the "
            "folder of this notebook, and give its name with the ending, such as .csv or .xlsx."
        )
    check_size(size=file.stat().st_size)
    try:
        return file, file.read_bytes()
    except PermissionError:
        raise PermissionError(f"{file} cannot be opened. If Excel has it open, close it.") from None
