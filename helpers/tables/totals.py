"""Find the rows whose numbers are the sums or means of other rows."""

import re
from functools import reduce
from statistics import mode

import numpy as np

from helpers.tables.columns import Column

ENOUGH = 12  # Numbers also add up by chance, so evidence counts in bits: 12 is 1 chance in 4,096.
REACH = 500  # The most rows that a subtotal may cover.
_TELLING = re.compile(
    r"(?i)total|\bsum\b|summe|gesamt|average|\b(avg|mean)\b|[合总小]计|平均"
    r"|median|m(ax|in)imum|highest|lowest|中位|最[高低]"
)


@np.errstate(all="ignore")
def find_totals(columns: list[Column]) -> tuple[list[int], list[int]]:
    """The rows that summarise others, and those that may, by their label or their place."""
    if not (numbers := [column.values for column in columns if not np.isnan(column.values).all()]):
        return [], []
    values, rows = np.array(numbers).T, np.arange(len(numbers[0]))
    hints = reduce(np.maximum, map(_stands_out, columns))
    labelled = set(rows[hints >= ENOUGH].tolist())
    uncovered = set[int]()
    hints[-1] += 5  # The likeliest place.
    orders = rows, rows[1:], rows[::-1], rows[-2::-1]  # Down or up, and past a grand total.
    totals = max((_subtotals(values, hints, order) for order in orders), key=len)
    # A row that covers all others stands at one end, or is the largest and was sorted in.
    filled = (column[~np.isnan(column)] for column in numbers)
    whole = np.transpose([(len(column), column.sum(), column @ column) for column in filled])
    for at in [mode(map(np.nanargmax, numbers)), *rows[-5:], *rows[:2]]:
        below = set(rows[at:][:6].tolist())
        choices = below, {int(at)}, below | labelled  # The rows that it may not cover.
        covered = np.array([whole - _moments(values[list(totals | c)]).sum(0) for c in choices])
        bits = _evidence(values[at], covered, hints[at])
        if bits[best := bits.argmax()] >= ENOUGH:
            spreads = rows[at + 1 :][: _n_spreads(values[at + 1 :][:3], covered[best])]
            totals |= {int(at), *spreads} | (choices[best] & labelled)  # Such as Maximum.
            uncovered |= choices[best]  # Such as Tax, under the sums.
    return sorted(totals), sorted((labelled | uncovered) - totals)


def _subtotals(values: np.ndarray, hints: np.ndarray, rows: np.ndarray) -> set[int]:
    """Follow groups from the first row on, each closed by its total, and weigh them together."""
    totals: dict[tuple, float] = {}  # The evidence for each total, with the rows that go with it.
    groups: list[np.ndarray] = []
    while len(near := rows[:REACH]):
        above = _moments(values[near]).cumsum(0) - _moments(values[near])
        bits = _evidence(values[near], above, hints[near]) - np.log2(4 + 2 * np.arange(len(near)))
        if groups:  # Straight after one total, another may cover the last few groups.
            bits[0] = max(_evidence(values[rows[0]], np.cumsum(groups, 0), hints[rows[0]])) - 2
        if bits[best := 0 if bits[0] > 0 else int(bits.argmax())] <= 0:
            break
        end = best + 1 + _n_spreads(values[rows[best + 1 :][:3]], above[best])
        totals[tuple(rows[best:end])], rows = bits[best] + 4 * (end - best - 1), rows[end:]
        groups.insert(0, above[best])
    fill_the_table = len(rows) <= 5 and sum(totals.values()) >= ENOUGH
    return {at for block in totals if fill_the_table or totals[block] >= ENOUGH for at in block}


def _n_spreads(block: np.ndarray, covered: np.ndarray) -> int:
    """How many of the rows under a total hold a standard deviation or error, or then a count."""
    count, total, squares = covered
    spreads = np.sqrt((squares - total**2 / count) / [count, count - 1, count * (count - 1)])
    for n, row in enumerate(block):
        fits = rounds_to(np.vstack([spreads, count]), row)
        is_telling = (row % 1 > 0).any() or (n > 0 and (row > 0).any())
        if not (is_telling and fits[:, ~np.isnan(row)].all(axis=1).any()):
            return n
    return len(block)


def _moments(block: np.ndarray) -> np.ndarray:
    """What to add up for a count, a sum and a sum of squares."""
    return np.nan_to_num(np.stack([~np.isnan(block), block, block**2], axis=1), copy=False)


def _evidence(row: np.ndarray, covered: np.ndarray, hint: np.ndarray) -> np.ndarray:
    """How unlikely it is, in bits, that chance made a row the sums or means of those it covers."""
    count, total, squares = np.moveaxis(covered, -2, 0)
    mean, digit = total / count, _last_digit(row)
    is_sum = abs(row - total) <= np.minimum(np.minimum(digit, 1) * count**0.5, abs(row) / 200)
    is_mean = rounds_to(mean, row)
    n_terms = total**2 / squares  # Near 1 when one row makes up the sum, as with a duplicate.
    odds_of_sum = (n_terms - 1) * abs(row) / (digit + 2 * abs(row - total))
    odds_of_mean = np.minimum((squares / count - mean**2) ** 0.5, abs(mean)) / digit
    odds = np.fmax(np.where(is_sum, odds_of_sum, odds_of_mean), 1)
    filled, fits = (abs(row) > 0) & (count > 0), is_sum | is_mean
    bits = np.where(fits, np.log2(odds), -4).sum(-1, where=filled)
    telling = filled & fits & ((odds > np.where(is_sum, 2, 8)) | (hint >= ENOUGH)[..., None])
    return np.where(telling.any(-1), bits + hint, -np.inf)


def rounds_to(exact: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """Whether `shown` can be `exact`, rounded to its last decimal or to a whole number."""
    return abs(exact - shown) <= np.minimum(_last_digit(shown), 1) * 0.51


def _last_digit(values: np.ndarray) -> np.ndarray:
    """What the last digit counts: 0.01 in 3.75."""
    scaled = values[..., None] * 10.0 ** np.arange(-4, 4)
    return 10.0 ** (4 - (~np.isclose(scaled, scaled.round(), 1e-6, 0)).sum(-1))


def _stands_out(column: Column) -> np.ndarray:
    """For each row, the bits from an empty cell, a rare word, or a word such as Total."""
    words = column.words[np.isnan(column.values[column.words.index])]
    (codes, different), hints = words.factorize(), np.zeros(len(column.values))
    counts = np.bincount(codes)
    rarity = np.log2(len(hints) / counts / np.where(different == "", 1, len(different))).clip(0, 6)
    says_so = np.array([len(word) < 25 and bool(_TELLING.search(word)) for word in different])
    hints[words.index] = (rarity + says_so * np.where(counts == 1, ENOUGH, 2))[codes]
    return hints
