"""What a cell means: a missing value, a number with its unit, or text."""

import math
import re
import unicodedata
from collections import Counter, defaultdict

POINT = "\u066b"  # The decimal mark of a workbook's numbers, which is never a thousands mark.
MISSING = {"", "NA", "N/A", "n/a", "N/a", "?", "？", "NaN", "nan", "NULL", "null", "#N/A"}
# Among words, "None" or "-" can be a real answer. Among numbers it cannot.
NO_NUMBER = re.compile(r"(?i)\W*+(n\W?[ad]|nan|none|null|missing)?\W*|#.*[!?]")
_MONEY = re.compile("[$¢-¥₠-₿฿元]")
_TO_ASCII = str.maketrans("０１２３４５６７８９．，％－−–￥\u202f’", "0123456789.,%---¥ '")
_NUMBER = {
    mark: re.compile(
        r"(?P<sign>[-+]?)(?P<before>(?:[^\d.,+<>≤≥~#[-]{1,6}?(?:(?<=\w)\. ?)?)??)"  # $, Rs.
        r"(?P<minus>(?<!\w)-)?"  # $-2, but not A-2
        rf"(?P<whole>[1-9]\d{{0,2}}(?:(?:,\d\d)*[{thousands} ']\d{{3}})+|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}{POINT}](?P<fraction>\d*))?(?P<power>[eE][-+]?\d+)?"
        r"(?P<after>[^\d.,_-](?:[^\d,]|(?<=[mst^])[23]|(?<=[^\W\d]/)\d+){0,20})?"  # m2, l/100km
    )
    for mark, thousands in (".,", ",.")
}


def tidy(cell: str) -> str:
    """The cell's text, without the differences that nobody can see."""
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\u200b", "").strip()


def fold(text: str) -> str:
    """What different spellings of one word have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")


def number(text: str, mark: str) -> tuple[float, str] | None:
    """The value and unit of a cell such as "1,234.5", "($3)" or "25℃". None if it is no number."""
    if "(" in text:  # Accountants write a negative amount in brackets.
        text = re.sub(r"^(\D{0,4})\((\D{0,4}\d[^()]*)\)(\D{0,4})$", r"-\1\2\3", text)
    if not (parts := _NUMBER[mark].fullmatch(text.translate(_TO_ASCII))):
        return None
    sign, before, minus, whole, fraction, power, after = parts.groups("")
    unit = before.strip() + (after.strip() if len(after) < 5 else after.strip().removesuffix("s"))
    digits = "".join(filter(str.isdigit, whole))
    value = float(f"{sign or minus}{digits}.{fraction}{power}") / (100 if unit == "%" else 1)
    return (value, unit) if math.isfinite(value) else None


def readings(text: str, marks: str = ".,") -> list[tuple[float, str]]:
    """The different numbers that a cell may be: none for a word, and two for "1,200"."""
    return list({found for mark in marks if (found := number(text, mark))})


def unit_and_strays(counts: dict[str, int], marks: str = ".,") -> tuple[str | None, list[str]]:
    """The unit that most of these cells share, and those that do not fit. None if they are text."""
    cells = [cell for cell in counts if not NO_NUMBER.fullmatch(cell)]
    units = {cell: found[0][1] for cell in cells if (found := readings(cell, marks))}
    money = next(filter(_MONEY.search, units.values()), "")  # It may be left off some amounts.
    groups = defaultdict[str, Counter[str]](Counter)
    for cell, unit in units.items():
        groups[unit or money][cell] = counts[cell]
    unit = max(groups, key=lambda unit: groups[unit].total(), default="")
    strays = [cell for cell in cells if cell not in groups[unit]]
    is_most = groups[unit].total() >= max(1, sum(counts[cell] for cell in strays))
    is_labels = unit not in ("", "%", money) and _are_labels(groups[unit])
    return (unit, strays) if is_most and not is_labels else (None, [])


def _are_labels(cells: Counter[str]) -> bool:
    """Whether the numbers only tell things apart, as in A1234, 1st, or Group 1 beside Group 2."""
    values = [readings(cell)[0][0] for cell in cells]
    in_a_row = max(values) - min(values) < 2 * len(values)
    label = r"[^\W\d]\D*\d+" if in_a_row else rf"(?=.{{{len(min(cells))}}}$)[A-Z]+\d+"
    return len(cells) == 1 < cells.total() or all(re.fullmatch(label, cell) for cell in cells)
