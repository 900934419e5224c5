"""Find the table in a grid of cells: its names, and its rows between the titles and the notes."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress, islice, pairwise, zip_longest
from statistics import mode

from helpers.tables.columns import MISSING, POINT, readings, tidy, unit_and_strays
from helpers.tables.errors import TableError, check_size

Row = list[str]
TOP_ROWS = 100
_YEAR = re.compile(r"(19|20)\d\d").fullmatch


def find_table(grid: Iterable[Row], header: int | str | None) -> tuple[list[int], dict[str, str]]:
    """The row numbers of the data, and each column packed into one text, "\\0" before each cell."""
    rows = ((at, row) for at, row in enumerate(grid, start=1) if any(map(str.strip, row)))
    top = {at: list(map(tidy, row)) for at, row in islice(rows, TOP_ROWS)}
    check_size(columns=max(map(len, top.values()), default=0))
    last, names = _find_names(top, header) if top and header is not None else (0, [])
    if not (batch := {at: row for at, row in top.items() if at > last}):
        raise TableError("The file is empty, or has no rows of data. Check it, and save it again.")
    width = mode(map(len, batch.values()))  # Every line may end in a separator that the names lack.
    if names and (any(names[width:]) or any(any(row[len(names) :]) for row in batch.values())):
        width = len(names)
    numbers, batches, columns = list[int](), [], dict[str, str]()
    while batch:  # A string for each cell would fill the memory, so rows are packed in batches.
        if len(ahead := dict(islice(rows, TOP_ROWS))) < TOP_ROWS:
            batch, ahead = _without_notes(batch | ahead, width), {}
        if at := next((at for at, row in batch.items() if len(row) != width), None):
            cure = "Look for a comma too many or too few. If none is, pass a separator: sep=';'."
            raise TableError(f"Row {at} has {len(batch[at])} cell(s), not {width}. {cure}")
        numbers += batch
        check_size(cells=len(numbers) * width)
        batches.append(list(map("\0".join, zip([""] * width, *batch.values(), strict=True))))
        batch = ahead
    for at, (typed, *parts) in enumerate(zip(names + [""] * width, *batches, strict=False), 1):
        name, cells = " ".join(typed.replace(POINT, ".").split()) or f"column {at}", "".join(parts)
        while name in columns:
            print(f"Two columns are named {name!r}. If one continues the other, move it below.")
            name += f" ({at})"
        if typed or (filled := len(re.findall("\0[^\0]", cells))) > len(numbers) / 2 * bool(names):
            columns[name] = cells
        elif filled:
            print(f"Left out {name}, which is mostly empty, as notes. If it is data, name it.")
    return numbers, columns


def _find_names(top: dict[int, Row], header: int | str) -> tuple[int, Row]:
    """The number of the last row above the data, and the names."""
    filled = {at: sum(map(bool, row)) for at, row in top.items()}
    usual = max(sorted(filled.values())[len(top) * 3 // 4], min(2, max(filled.values())))
    wide = [at for at in top if 2 * filled[at] > usual]  # A title or a note fills few cells.
    columns = list(zip_longest(*(top[at] for at in wide[len(wide) // 2 :][:20]), fillvalue=""))
    cure = "For names in row {}, pass header={}, and so on. For no names, pass header=None.".format
    if header == "auto":  # The names are the last row of words, down to the first full row.
        full = next(at for at in top if filled[at] >= usual)
        votes = {at: _over_numbers(top[at], columns) for at in wide if at <= full}
        named = [at for at, (words, numbers) in votes.items() if len(words) > numbers]
        if not named and votes[full][1]:
            raise TableError(f"Row {full} looks like data, not names. {cure(full, full - 1)}")
        first = max(named, default=wide[0])
        if filled.get(first - 1, 0) > 1 and "" in compress(top[first], top[first - 1]):
            first -= 1  # The names take two rows: a name above has none under it.
    elif not isinstance(header, int) or (first := header + 1) not in top:
        raise TableError(f"header={header!r} is no row of names. {cure(3, 2)}")

    names, last = top[first], first
    for at in [at for at in top if at > first]:  # Rows of units, questions or more names.
        words, numbers = _over_numbers(top[at], columns)
        pairs = list(zip_longest(names, top[at], fillvalue=""))
        merged = all(any(a == b != "" for a, b in way) for way in (pairwise(names), pairs))
        has_labels = len(set(words)) > 1 or len(words) == filled[at] < usual
        if not (merged or (has_labels and not numbers)):
            break
        joined = [" ".join(dict.fromkeys(pair)).strip() for pair in pairs]
        names, last = joined if len({*joined, ""}) > len({*names, ""}) else names, at
    if last > min(top) or not _over_numbers(names, columns)[0]:
        print(f"Names, down to row {last}: {names[:8]}. Wrong? {cure(first + 1, first)}")
    return last, names


def _over_numbers(row: Row, columns: list[tuple[str, ...]]) -> tuple[Row, int]:
    """In the columns of numbers: this row's words, and its count of numbers. Years can be words."""
    fits = []
    for cell, column in zip(row, columns, strict=False):
        if cell not in MISSING and (unit := unit_and_strays(Counter(column))[0]) is not None:
            is_name = _YEAR(cell) and (str(int(cell) + 1) in row or not any(map(_YEAR, column)))
            fits.append((cell, not is_name and any(u in (unit, "") for _, u in readings(cell))))
    return [cell for cell, fit in fits if not fit], sum(fit for _, fit in fits)


def _without_notes(rows: dict[int, Row], width: int) -> dict[int, Row]:
    """A note is a last row of a few words, none of which the table uses."""
    used = Counter(cell for row in rows.values() for cell in row if cell)
    for at, row in reversed(list(rows.items())[1:]):
        cells = [cell for cell in row if cell.strip()]
        has_data = any(used[c] > 1 or any(not unit for _, unit in readings(c)) for c in cells)
        if has_data or (len(row) == width and len(cells) >= min(3, width)):
            break
        print(f"Left out row {at} as a note: {' '.join(rows.pop(at)).strip()[:30]!r}.")
    return rows
