"""What a cell means: a blank, a number or text."""

import math
import re
import unicodedata
from collections.abc import Iterable

Cell = str | float  # A workbook stores numbers as numbers. Everything else arrives as text.

BLANKS = {"", "NA", "N/A", "n/a", "N/a", "?", "？", "NaN", "nan", "NULL", "null", "#N/A"}
# Among words, "None" or "-" can be a real answer. Among numbers it cannot.
BLANKS_AMONG_NUMBERS = {blank.lower() for blank in BLANKS} | set(
    "none - -- – — . #div/0! #value! #ref! #name? #num! #null!".split()
)
_TO_ASCII = str.maketrans("０１２３４５６７８９．，％－−￥\u202f’", "0123456789.,%--¥ '")
_NUMBER = {
    mark: re.compile(
        r"(?P<sign>[-+]?)(?P<before>[$€£¥₹]?) ?"
        rf"(?P<whole>[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}](?P<fraction>\d*))?(?P<power>[eE][-+]?\d+)? ?(?P<after>[%$€£¥₹元]?)"
    )
    for mark, thousands in (".,", ",.")
}


def tidy(cell: Cell) -> str:
    """The cell's text, without the differences that nobody can see."""
    text = str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u200b", "")
    return text.strip()


def number(cell: Cell, mark: str) -> tuple[float, str] | None:
    """The value and unit of a cell such as "1,234.5", "$3" or "12%". None if it is no number."""
    if not isinstance(cell, str):
        return cell, ""
    parts = _NUMBER[mark].fullmatch(cell if cell.isascii() else cell.translate(_TO_ASCII))
    if not parts:
        return None
    sign, before, whole, fraction, power, after = parts.groups("")
    digits = whole if whole.isdigit() else re.sub(r"\D", "", whole)
    value = float(f"{sign}{digits}.{fraction}{power}") / (100 if after == "%" else 1)
    return (value, before + after) if math.isfinite(value) else None


def is_number(cell: Cell) -> bool:
    is_word = isinstance(cell, str) and cell[:1].isalpha()  # Spares free text the patterns.
    return not is_word and bool(number(cell, ".") or number(cell, ","))


def decimal_mark(cells: Iterable[Cell], *, trust_points: bool = False) -> str | None:
    """The decimal mark that most cells show. None if they could all be read either way."""
    points = 0
    for cell in cells:
        if isinstance(cell, str) and not cell.isdigit():
            point, comma = number(cell, "."), number(cell, ",")
            points += bool(point) - bool(comma and not (trust_points and point and "." in cell))
    return "." if points > 0 else "," if points < 0 else None
