"""How large a table may be."""

MAX_BYTES = 100_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 2_000


def check_size(*, size: int = 0, cells: int = 0, columns: int = 0) -> None:
    if size > MAX_BYTES or cells > MAX_CELLS or columns > MAX_COLUMNS:
        raise ValueError(
            f"This file is too large. The limits are {MAX_BYTES // 10**6} MB (for a workbook, "
            f"once unpacked), {MAX_CELLS:,} cells and {MAX_COLUMNS:,} columns. Copy some of its "
            "rows and columns into a new file."
        )
