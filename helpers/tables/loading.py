"""`load_table`: find the file, read it, and give each column its kind."""

import os
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from helpers.tables.columns import Column
from helpers.tables.errors import NoFileError, TableError, check_size
from helpers.tables.grid import read_text, separator, sheet_rows, text_rows
from helpers.tables.layout import find_table
from helpers.tables.totals import rows_of_data


def load_table(
    path: str | Path,
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | str | None = "auto",
    sheet: str | int | None = None,
    as_text: str | list[str] | tuple[str, ...] = (),
) -> pd.DataFrame:
    """Read a CSV file or a workbook, and print what was decided. A message says what to pass."""
    if decimal not in (None, ".", ",") or (sep and (len(sep) > 1 or sep in '"\r\n')):
        raise TableError("decimal= is '.' or ','. sep= is one character, such as ';' or '\\t'.")
    file, data = _open(path)
    if file.suffix.lower() in (".csv", ".tsv", ".txt", ".tab", ".dat", ".data", ""):
        text = read_text(data, encoding)
        grid = text_rows(text, sep := sep or separator(text))
    else:
        grid = iter(sheet_rows(data, sheet))
    data, text = b"", ""  # Each is as large as the file.
    numbers, packed = find_table(grid, header)
    as_text = [as_text] if isinstance(as_text, str) else list(as_text)
    if unknown := [name for name in as_text if name not in packed]:
        raise TableError(f"as_text names {unknown}, but the columns are {list(packed)}.")
    columns = [Column(name, cells, decimal) for name, cells in packed.items()]
    kept = rows_of_data(columns, numbers)
    typed = [c.texts(kept) if c.name in as_text else c.typed(kept, numbers, sep) for c in columns]
    table = pd.concat(typed, axis=1, keys=list(packed))
    print(f"{file.name}: {len(table):,} rows and {table.shape[1]} columns.")
    if counts := {name: count for name, count in table.isna().sum().items() if count}:
        print(f"Missing values (empty cells, and marks such as NA or ?): {counts}")
    if sep and any("\n" in text for text in packed.values()):
        print('Some cells run over several lines. If none should, a quotation mark (") is astray.')
    if table.shape[1] == 1:
        print("If there should be more columns, pass what separates them, such as sep=' '.")
    return table


def _open(path: str | Path) -> tuple[Path, bytes]:
    typed = str(path).strip().strip("\"'“”\u202a")  # Windows's "Copy as path" adds quotes.
    if not (file := Path(os.path.expanduser(typed)).absolute()).is_file():
        nearby = get_close_matches(file.name, [other.name for other in file.parent.glob("*")], 1)
        guess = f"Did you mean {nearby[0]!r}?" if nearby else "Upload it there, or fix the path."
        slip = r'Put an r before a path with backslashes: r"C:\data\table.csv".'
        raise NoFileError(f"There is no file {file.name!r} in {file.parent}. {guess} {slip}")
    check_size(size=file.stat().st_size)
    try:
        return file, file.read_bytes()
    except PermissionError:
        raise NoFileError(f"{file} cannot be opened. If Excel has it open, close it.") from None
