"""Turn a column of cells into numbers or text, and say what was decided."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import islice

import numpy as np
import pandas as pd

from helpers.tables.cells import MISSING, NO_NUMBER, POINT, number, tidy, unit_and_strays

_NOT_PLAIN = r"\0(?!-?+(?:0|[1-9][0-9]{0,14}+)(?:[%s][0-9]++)?+(?:\0|\Z))([^\0]*)"
_CODE = re.compile(r"0\d+|-?\d{16,}")  # A float would lose the first zero, or the last digits.


class Column:
    """`values` has each row's number or NaN. `words` has the cells that are not plain numbers."""

    def __init__(self, name: str, packed: str, decimal: str | None) -> None:
        shown, unclear = _decimal_mark(packed)
        self.name, self.packed, self.unclear = name, packed, [] if decimal else unclear
        self.mark = "." if decimal == "." else shown or decimal or "."
        # For speed, NumPy reads all the plain numbers at once, with "nan" in place of each word.
        parts = re.split(_NOT_PLAIN % (self.mark + POINT), packed)
        plain = "\0nan".join(parts[::2]).replace(",", ".").replace(POINT, ".")
        self.values = np.loadtxt([plain[1:]], delimiter="\0", ndmin=1)
        words, places = list(map(cache(tidy), parts[1::2])), np.flatnonzero(np.isnan(self.values))
        value_of = cache(lambda word: (number(word, self.mark) or [np.nan])[0])
        self.values[places] = list(map(value_of, words))
        self.words = pd.Series(words, places, object)

    def texts(self, kept: np.ndarray, missing: Collection[str] = ("",)) -> pd.Series:
        """The `kept` cells, as they were typed."""
        cells = np.array(self.packed.split("\0")[1:], object)
        cells[self.words.index] = self.words
        texts = pd.Series(cells[kept], dtype="str").mask(lambda texts: texts.isin(missing))
        return texts.str.replace(POINT, ".") if POINT in self.packed else texts

    def typed(self, kept: np.ndarray, rows: np.ndarray, sep: str | None) -> pd.Series:
        """The `kept` cells as numbers if they all fit, or else as text. `rows` has row numbers."""
        here, keep = f"In {self.name!r},", f"pass as_text=[{self.name!r}]."
        values, words = self.values[kept], self.words[kept[self.words.index]].tolist()
        counts = Counter({"0": len(values) - len(words)}) + Counter(words)  # "0": plain numbers.
        has_codes = any(map(_CODE.fullmatch, counts)) and not (values % 1 > 0).any()
        no_amounts = has_codes or np.isnan(values).all()
        unit, strays = (None, []) if no_amounts else unit_and_strays(counts, self.mark)
        if strays:  # A few are slips to correct. Many may be meant, as in 1, 2 and 3+.
            texts = self.texts(kept, missing=())
            is_stray = texts.where(texts.isin(counts), "0").isin(strays)
            bad, good = is_stray.idxmax(), (~is_stray & ~np.isnan(values)).idxmax()
            problem = (
                f"Row {rows[kept][bad]}, column {self.name!r}: {texts[bad][:60]!r} is not a number "
                f"like {texts[good]!r}."
            )
            if is_stray.sum() <= max(1, (is_stray | ~np.isnan(values)).sum() / 10):
                cure = f"Correct or empty the {is_stray.sum()} such cell(s), or delete their rows."
                raise ValueError(f"{problem} {cure} If these are labels, {keep}")
            print(
                f"{problem} So the column stays text, which suits labels and dates. For amounts, "
                f"write the {is_stray.sum()} such cells like the rest, or empty them if unknown."
            )

        is_text = (unit is None or bool(strays)) and not counts.keys() <= MISSING
        marks = set(filter(NO_NUMBER.fullmatch, counts))  # Among numbers, NA needs no remark.
        missing = MISSING & counts.keys() if is_text else marks - MISSING
        if all(re.fullmatch("([A-Z]{2})?", cell) for cell in counts):
            missing.discard("NA")  # Beside EU and AS, it is North America.
        if listed := " or ".join(sorted(map(repr, missing - {""}))):
            print(f"{here} {listed} counts as missing. If it is a real value, {keep}")
        if is_text:
            texts = self.texts(kept, missing)
            if pd.notna(texts[0]) and texts.count() <= len(texts) / 2:
                print(f"{here} many cells are empty. If they were merged cells, fill in each one.")
            is_truth = all(cell.lower() in ("true", "false") for cell in counts.keys() - missing)
            return texts.str.capitalize() if is_truth else texts

        whole = (values.round() == values) & (abs(values) < 1e15)
        if unclear := next((cell for cell in self.unclear if cell in set(self.texts(kept))), None):
            ask = "Pass decimal='.' if this file writes one half as 0.5, or decimal=',' for 0,5."
            # Between commas, 1.234 is a fraction, unless it ends in 0 or has whole neighbours.
            if sep != "," or re.search(r",|0\D*$", unclear) or whole.any():
                raise ValueError(f"{here} {unclear} may hold a thousands mark. {ask}")
            print(f"{here} {unclear} is read as a fraction. If it is not, pass decimal=','.")
        if self.mark == "," and "," in self.packed and not whole.all():
            print(f"{here} commas are read as decimal marks. If they list answers, {keep}")
        if unit:
            change = "makes 12% into 0.12" if unit == "%" else "is taken off"
            print(f"{here} the unit {unit} {change}. If these are labels, {keep}")
        return pd.Series(values, dtype=int if whole.all() else float)


def _decimal_mark(packed: str) -> tuple[str | None, list[str]]:
    """The mark of the first cell that reads only one way, or else the cells that read both."""
    unclear, text = [], packed if "." in packed or "," in packed else ""
    for found in islice(re.finditer(r"\0([^\0.,]*+[.,][^\0]*)", text), 1000):
        point, comma = (number(tidy(found[1]), mark) for mark in ".,")
        if bool(point) != bool(comma):
            return "." if point else ",", []
        unclear += [tidy(found[1])] if point != comma else []
    return None, unclear
