"""Read a column of cells as numbers, with their unit, or as text, and say what was decided."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from itertools import islice

import numpy as np
import pandas as pd

from helpers.tables.errors import TableError

POINT = "\u066b"  # The decimal mark of a workbook's numbers, which is never a thousands mark.
MISSING = {"", *"NA N/A n/a N/a ? ？ NaN nan NULL null #N/A".split(), *'" 〃 ditto 同上'.split()}
# Among words, "None" or "-" can be a real answer. Among numbers it cannot.
NO_NUMBER = re.compile(r"(?i)\W*+(n\W?[ad]|nan|none|null|missing)?\W*|#.*[!?]")
_ASCII = str.maketrans("０１２３４５６７８９．，％－−–￥\u202f’", "0123456789.,%---¥ '")
_NUMBER = {
    mark: re.compile(
        r"(?P<sign>[-+]?)(?P<before>(?:[^\d.,+<>≤≥~#[-]{1,6}?(?:(?<=\w)\. ?)?)??)"  # $, Rs.
        r"(?P<minus>(?<!\w)-)?"  # $-2, but not A-2
        rf"(?P<whole>[1-9]\d{{0,2}}(?:(?:,\d\d)*[{thousands} ']\d{{3}})+|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}{POINT}](?P<fraction>\d*)-*)?(?P<power>[eE](?:-\d+|\+?[12]?\d\d?))?"
        r"(?P<after>[^\d.,_@-](?:[^\d,@]|(?<=[mst^])[23]|(?<=[^\W\d]/)\d+){0,20})?"  # m2, l/100km
    )
    for mark, thousands in (".,", ",.")
}
_NOT_PLAIN = r"\0(?!-?+(?:0|[1-9][0-9]{0,14}+)(?:[%s][0-9]++)?+(?:\0|\Z))([^\0]*)"
_CODE = re.compile(r"0\d+|-?\d{16,}")  # A float would lose the first zero, or the last digits.


def tidy(cell: str) -> str:
    """The cell's text, without the differences that nobody can see."""
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\u200b", "").strip()


def fold(text: str) -> str:
    """What different spellings of one word have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")


def readings(text: str, marks: str = ".,") -> list[tuple[float, str]]:
    """Each value and unit that a cell may mean: none for a word, one for "25℃", two for "1,200"."""
    if "(" in text:  # Accountants write a negative amount in brackets.
        text = re.sub(r"^(\D{0,4})\((\D{0,4}\d[^()]*)\)(\D{0,4})$", r"-\1\2\3", text)
    found, text = set(), text if text.isascii() else text.translate(_ASCII)
    for parts in filter(None, [_NUMBER[mark].fullmatch(text) for mark in marks]):
        sign, before, minus, whole, fraction, power, after = map(str.strip, parts.groups(""))
        unit = before + re.sub("(?<=[a-z]{2})s$", "", after)  # 1 day, 2 days
        value = float(f"{sign or minus}{''.join(filter(str.isdigit, whole))}.{fraction}{power}")
        found.add((value / 100 if unit == "%" else value, unit))
    return [(value, unit) for value, unit in found if abs(value) < np.inf]


def unit_and_strays(counts: dict[str, int], marks: str = ".,") -> tuple[str | None, list[str]]:
    """The unit that most of these cells share, and those that do not fit. None if they are text."""
    cells = [cell for cell in counts if not NO_NUMBER.fullmatch(cell)]
    found = {cell: numbers[0] for cell in cells if (numbers := readings(cell, marks))}
    money = next((unit for _, unit in found.values() if re.search("[$¢-¥₠-₿฿元]", unit)), "")
    groups = defaultdict[str, Counter[str]](Counter)
    for cell, (_, unit) in found.items():
        groups[unit or money][cell] = counts[cell]  # Only a currency may be left off some amounts.
    fit = groups[unit := max(groups, key=lambda unit: groups[unit].total(), default="")]
    strays = [cell for cell in cells if cell not in fit]
    if unit not in ("", "%", money):  # Numbers may only tell things apart: A1234, or Group 1 and 2.
        in_a_row = np.ptp([found[cell][0] for cell in fit]) < 2 * len(fit)
        label = r"[^\W\d]\D*\d+" if in_a_row else rf"(?=.{{{len(min(fit))}}}$)[A-Z]+\d+"
        if len(fit) == 1 < fit.total() or all(re.fullmatch(label, cell) for cell in fit):
            return None, []
    return (unit, strays) if 0 < fit.total() >= sum(counts[c] for c in strays) else (None, [])


class Column:
    """`values` has each row's number or NaN. `words` has the cells that are not plain numbers."""

    def __init__(self, name: str, packed: str, decimal: str | None) -> None:
        text = packed if "." in packed or "," in packed else ""  # Quicker than a search in vain.
        marked = [tidy(c[1]) for c in islice(re.finditer(r"\0([^\0.,]*+[.,][^\0]*)", text), 1000)]
        fits = ([mark for mark in ".," if readings(cell, mark)] for cell in marked)
        shown = next((marks[0] for marks in fits if len(marks) == 1), None)
        self.unclear = set() if decimal or shown else {c for c in marked if len(readings(c)) > 1}
        self.name, self.packed = name, packed
        self.mark = "." if decimal == "." else shown or decimal or "."
        # For speed, NumPy reads all the plain numbers at once, with "nan" in place of each word.
        parts = re.split(_NOT_PLAIN % (self.mark + POINT), packed)
        plain = "\0nan".join(parts[::2]).replace(",", ".").replace(POINT, ".")
        self.values = np.loadtxt([plain[1:]], delimiter="\0", ndmin=1)
        words, places = list(map(cache(tidy), parts[1::2])), np.flatnonzero(np.isnan(self.values))
        value_of = cache(lambda word: (readings(word, self.mark) or [(np.nan, "")])[0][0])
        self.values[places] = list(map(value_of, words))
        self.words = pd.Series(words, places, object)

    def texts(self, kept: np.ndarray, missing: set[str] | tuple = ("",)) -> pd.Series:
        cells = np.array(self.packed.split("\0")[1:], object)
        cells[self.words.index] = self.words
        texts = pd.Series(cells[kept], dtype="str").mask(lambda texts: texts.isin(missing))
        return texts.str.replace(POINT, ".") if POINT in self.packed else texts

    def typed(self, kept: np.ndarray, rows: list[int], sep: str | None) -> pd.Series:
        """The `kept` cells as numbers if they all fit, or else as text. `rows` has row numbers."""
        here, keep = f"In {self.name!r},", f"pass as_text={[self.name]}."
        values, words = self.values[kept], self.words[kept[self.words.index]].tolist()
        counts = Counter({"0": len(values) - len(words)}) + Counter(words)  # "0": plain numbers.
        has_codes = any(map(_CODE.fullmatch, counts)) and not (values % 1 > 0).any()
        no_amounts = has_codes or np.isnan(values).all()
        unit, strays = (None, []) if no_amounts else unit_and_strays(counts, self.mark)
        if strays:  # A few are slips to correct. Many may be meant, as in 1, 2 and 3+.
            texts = self.texts(kept, ())
            is_stray = texts.where(texts.isin(counts), "0").isin(strays)
            bad, good = is_stray.idxmax(), (~is_stray & ~np.isnan(values)).idxmax()
            place = f"Row {np.array(rows)[kept][bad]}, column {self.name!r}: {texts[bad][:60]!r}"
            cure = f"Correct or empty such cells ({is_stray.sum()} in all), or delete their rows."
            if is_stray.sum() <= max(1, (is_stray | ~np.isnan(values)).sum() / 10):
                raise TableError(f"{place} is not a number like {texts[good]!r}. {cure} Or {keep}")
            print(f"{place} is not a number like {texts[good]!r}, so the column stays text.")
        is_text = (unit is None or bool(strays)) and not counts.keys() <= MISSING
        missing = MISSING & counts.keys() if is_text else set(filter(NO_NUMBER.fullmatch, counts))
        if not is_text or all(re.fullmatch("([A-Z]{2})?", cell) for cell in counts):
            missing.discard("NA")  # Among numbers it needs no remark. Beside EU it is a continent.
        if listed := " or ".join(sorted(map(repr, missing - {""}))):
            print(f"{here} {listed} counts as missing. If it is not, type what it means, or {keep}")
        if is_text:
            texts = self.texts(kept, missing)
            if pd.notna(texts[0]) and texts.count() <= len(texts) / 2:
                print(f"{here} many cells are empty. If they were merged cells, fill in each one.")
            is_truth = all(cell.lower() in ("true", "false") for cell in counts.keys() - missing)
            return texts.str.capitalize() if is_truth else texts
        whole = (values.round() == values) & (abs(values) < 1e15)
        if self.unclear and (cell := next((c for c in self.texts(kept) if c in self.unclear), "")):
            ask = [f"decimal={mark!r} if it is {readings(cell, mark)[0][0]:g}" for mark in ".,"]
            # Between commas, 1.234 is a fraction, unless it ends in 0 or has whole neighbours.
            if sep != "," or re.search(r",|0\D*$", cell) or whole.any():
                raise TableError(f"{here} {cell} can mean two things. Pass {', or '.join(ask)}.")
            print(f"{here} {cell} is read as a fraction. If it is not, pass decimal=','.")
        if self.mark == "," and "," in self.packed and not whole.all():
            print(f"{here} commas are read as decimal marks. If they list answers, {keep}")
        if unit:
            change = "makes 12% into 0.12" if unit == "%" else "is taken off"
            print(f"{here} the unit {unit} {change}. If these are labels, {keep}")
        return pd.Series(values, dtype=int if whole.all() else float)
