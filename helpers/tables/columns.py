"""Turn a column of cells into numbers or text, and say what was decided."""

import re
from collections import Counter
from itertools import compress

import numpy as np
import pandas as pd

from helpers.tables.cells import (
    BLANKS,
    BLANKS_AMONG_NUMBERS,
    Cell,
    decimal_mark,
    is_number,
    number,
    tidy,
)

# A float would lose the zero of a postcode, and the last digits of a card number.
_CODE = re.compile(r"0\d+|-?\d{16,}")


def typed_column(column: pd.Series, mark: str | None, as_text: bool) -> pd.Series:
    """Each different cell is read once, however many rows hold it."""
    positions, different = pd.factorize(column.to_numpy())
    cells = [tidy(raw) if isinstance(raw, str) else raw for raw in different]
    texts = list(map(str, cells))

    def text_column(blanks: set[str]) -> pd.Series:
        kept = pd.Series([np.nan if text in blanks else text for text in texts])
        return pd.Series(kept.array.take(positions), column.index)

    if as_text:
        return text_column({""})
    filled = np.array([text.lower() not in BLANKS_AMONG_NUMBERS for text in texts])
    numeric = np.array([is_number(cell) for cell in cells])
    n_numbers, n_filled = numeric[positions].sum(), filled[positions].sum()
    keep = f"as_text=[{column.name!r}]"

    code = next(filter(_CODE.fullmatch, compress(texts, numeric)), None)
    if code and not any(re.search("[.,]", text) for text in compress(texts, filled)):
        print(f"Column {column.name!r} holds codes such as {code!r}, so it stays text.")
    elif n_numbers and n_filled - n_numbers <= max(1, n_filled / 10):
        _report_blanks(column, set(compress(texts, ~filled)) - BLANKS, keep)
        cell_of = dict(compress(zip(different, cells, strict=True), filled))
        return _number_column(column, cell_of, mark, keep)
    elif n_numbers and n_numbers >= n_filled / 2:
        odd = _first_cell(column, set(different[filled & ~numeric]))
        print(f"{odd} is not a number, and there are more like it. The column stays text.")
    elif BLANKS.issuperset(texts):
        return pd.Series(np.nan, index=column.index)

    words = [text for text in texts if text not in BLANKS]
    if "NA" in texts and all(re.fullmatch("[A-Z]{2}", word) for word in words):
        print(f"Column {column.name!r} holds two-letter codes, so 'NA' is kept as one of them.")
        return text_column(BLANKS - {"NA"})
    _report_blanks(column, BLANKS.intersection(texts), keep)
    text = text_column(BLANKS)
    if all(word.lower() in ("true", "false") for word in words):
        return text.str.capitalize()
    return text


def _report_blanks(column: pd.Series, marks: set[str], keep: str) -> None:
    if listed := " or ".join(sorted(map(repr, marks - {""}))):
        print(f"In {column.name!r}, {listed} counts as blank. If it is a real value, pass {keep}.")


def _number_column(
    column: pd.Series, filled: dict[Cell, Cell], mark: str | None, keep: str
) -> pd.Series:
    mark = mark or decimal_mark(filled.values())
    read = {raw: number(cell, mark or ".") for raw, cell in filled.items()}
    if unread := {raw for raw in read if not read[raw]}:
        if any(is_number(filled[raw]) for raw in unread):
            cause = f"but the decimal mark of this file seems to be {mark or '.'!r}"
            cure = "Write all numbers one way, or set the mark with decimal="
        else:
            cause, cure = "but the rest of the column is numbers", "Correct or empty that cell"
            if column.iloc[0] in unread:
                cure += f", or pass header={column.index[0] - 1} if that row holds the names"
        raise ValueError(
            f"{_first_cell(column, unread)} cannot be read as a number, {cause}. {cure}. "
            f"If the column is not meant to be numbers, pass {keep}."
        )
    if not mark and (unclear := {raw for raw in read if read[raw] != number(filled[raw], ",")}):
        raise ValueError(
            f"{_first_cell(column, unclear)} could hold a decimal mark or a thousands mark. "
            "Pass decimal='.' if this file writes one half as 0.5, or decimal=',' for 0,5."
        )
    numbers = {raw: found for raw, found in read.items() if found}
    units = Counter(unit for _, unit in numbers.values())
    if len(units.keys() - {""}) > 1 or ("%" in units and "" in units):
        rarest = units.most_common()[-1][0]
        odd = _first_cell(column, {raw for raw, (_, unit) in numbers.items() if unit == rarest})
        raise ValueError(f"{odd} has another unit than the rest. Use one unit in the column.")
    if unit := max(units):
        change = "12% is read as 0.12" if unit == "%" else f"the sign {unit} is taken off"
        print(f"In {column.name!r}, {change}.")
    return column.map({raw: value for raw, (value, _) in numbers.items()}).astype(float)


def _first_cell(column: pd.Series, wanted: set[Cell]) -> str:
    row = column.isin(wanted).idxmax()
    return f"Row {row}, column {column.name!r}: {tidy(column[row])[:60]!r}"
