"""How a table is refused: past which size, and without a traceback."""

from IPython.display import Javascript, display

MAX_BYTES, MAX_CELLS, MAX_COLUMNS = 100_000_000, 10_000_000, 2_000
# Run All scrolls to the last cell, sooner or later. The student's own first move ends the hold.
_HOLD_IN_VIEW = """const hold = setInterval(() => element.scrollIntoView({block: "center"}), 250);
const stop = () => clearInterval(hold); setTimeout(stop, 10000);
for (const move of ["wheel", "keydown", "pointerdown"]) addEventListener(move, stop, true);"""


class TableError(ValueError):
    def _render_traceback_(self) -> list[str]:
        """A notebook shows the message alone: the fault is in the file, not the code."""
        display(Javascript(_HOLD_IN_VIEW))
        return [str(self)]


class NoFileError(TableError, FileNotFoundError): ...


def check_size(*, size: int = 0, cells: int = 0, columns: int = 0) -> None:
    if size > MAX_BYTES or cells > MAX_CELLS or columns > MAX_COLUMNS:
        most = f"{MAX_BYTES // 10**6} MB unpacked, {MAX_CELLS:,} cells and {MAX_COLUMNS:,} columns"
        raise TableError(f"This file is too large. The limits are {most}. Save a part of it.")
