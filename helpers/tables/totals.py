"""Find the rows whose numbers are the sums, means or standard deviations of other rows."""

import re

import numpy as np

from helpers.tables.columns import Column

ENOUGH = 12  # Numbers also add up by chance, so evidence counts in bits: 12 is 1 chance in 4,096.
REACH = 500  # The most rows that a subtotal may cover.
_WORDS = r"total|summe|gesamt|average|\b(sum|avg|mean|out of)\b|median|m(ax|in)imum|highest|lowest"
_TELLING = re.compile(rf"(?i){_WORDS}|\bst\w*\W*dev|[合总小]计|平均|中位|最[高低]|标准差|满分")


@np.errstate(all="ignore")
def rows_of_data(columns: list[Column], row_numbers: list[int]) -> np.ndarray:
    """Which rows to keep. Totals go, and a row that may be one is pointed out."""
    rows, numbers = np.arange(len(row_numbers)), np.array(row_numbers)
    amounts = [c.values for c in columns if not np.isnan(c.values).all()] or [np.zeros(len(rows))]
    values, (hints, says_so) = np.transpose(amounts), np.max([*map(_stands_out, columns)], axis=0)
    labelled, apart = set(rows[hints >= ENOUGH].tolist()), rows[numbers > numbers[0] + rows]
    is_odd = (hints > hints[1:-4].max(initial=2)) | (np.isnan(values).mean(axis=1) > 0.5)
    doubts = {*rows[says_so + is_odd.cumprod() + is_odd[::-1].cumprod()[::-1] > 0]}  # Odd ends.
    doubts.update(apart if len(apart) <= 10 else [])  # A short block under an empty row.
    hints[-1] += 5  # The likeliest place.
    orders = rows, rows[1:], rows[:-1], rows[::-1], rows[-2::-1]  # Down or up, grand total or not.
    totals = max((_subtotals(values, hints, order) for order in orders), key=len)
    # A row that covers all others stands at one end, or is the largest and was sorted in.
    whole = np.transpose([_moments(column[None])[0].sum(1) for column in amounts])
    for at in np.r_[list(map(np.nanargmax, amounts[-5:])), rows[-5:], rows[:2]]:
        blocks = {*rows[at:][:6]}, {at}, {*rows[at:][:6], *labelled}  # What it may not cover.
        covered = np.array([whole - _moments(values[list(totals | b)]).sum(0) for b in blocks])
        if (bits := _evidence(values[at], covered, hints[at])).max() >= ENOUGH:
            totals |= {at} | blocks[bits.argmax()] & labelled  # Such as Maximum.
            doubts |= blocks[bits.argmax()]  # Such as Tax.
    if told := numbers[sorted(doubts - totals)][:20].tolist():
        print(f"Look at row(s) {told}. If they are totals or notes, not examples, delete them.")
    if told := numbers[sorted(totals)].tolist():
        print(f"Left out row(s) {told}: totals or the like. If you have others, delete them.")
    return ~np.isin(rows, list(totals))


def _subtotals(values: np.ndarray, hints: np.ndarray, rows: np.ndarray) -> set[int]:
    """Follow groups from the first row on, each closed by its total, and weigh them together."""
    totals, groups = dict[int, float](), np.zeros((0, 3, values.shape[1]))
    while len(near := rows[:REACH]):
        above = (own := _moments(values[near])).cumsum(0) - own
        bits = _evidence(values[near], above, hints[near]) - np.log2(4 + 2 * np.arange(len(near)))
        if totals:  # Straight after one total, another may cover the last few groups.
            bits[0] = max(_evidence(values[rows[0]], groups.cumsum(0), hints[rows[0]])) - 4
        if bits[best := 0 if bits[0] > 0 else int(bits.argmax())] <= 0:
            break
        totals[rows[best]], rows = bits[best], rows[best + 1 :]
        groups = np.vstack([above[[best]], groups[:REACH]])
    fill_the_table = len(rows) <= 5 and sum(totals.values()) >= ENOUGH
    return {at for at in totals if fill_the_table or totals[at] >= ENOUGH}


def _moments(block: np.ndarray) -> np.ndarray:
    """What to add up for a count, a sum and a sum of squares."""
    return np.nan_to_num(np.stack([~np.isnan(block), block, block**2], axis=1), copy=False)


def _evidence(row: np.ndarray, covered: np.ndarray, hint: np.ndarray) -> np.ndarray:
    """How unlikely it is, in bits, that chance made a row the statistics of those it covers."""
    count, total, squares = np.moveaxis(covered, -2, 0)
    mean, spread = total / count, np.sqrt((squares - total**2 / count) / (count - 1))
    scaled = row[..., None] * 10.0 ** np.arange(-4, 4)
    digit = 10.0 ** (4 - (~np.isclose(scaled, scaled.round(), 1e-6, 0)).sum(-1))  # 0.01 in 3.75
    is_sum = abs(row - total) <= np.minimum(np.minimum(digit, 1) * count**0.5, abs(row) / 200)
    is_other = np.fmin(abs(row - mean), abs(row - spread)) <= np.minimum(digit, 1) * 0.51
    n_terms = total**2 / squares  # Near 1 when one row makes up the sum, as with a duplicate.
    odds_of_sum = (n_terms - 1) * abs(row) / (digit + 2 * abs(row - total))
    odds = np.fmax(np.where(is_sum, odds_of_sum, np.minimum(spread, abs(row)) / digit), 1)
    filled, fits = (abs(row) > 0) & (count > 0), is_sum | is_other
    bits = np.where(fits, np.log2(odds), -4).sum(-1, where=filled)
    telling = (filled & fits & (odds > np.where(is_sum, 2, 8))).any(-1)
    return np.where(telling | (hint >= ENOUGH) & (bits > 0), bits + hint, -np.inf)


def _stands_out(column: Column) -> np.ndarray:
    """Each row's bits from an empty cell or a rare word, and whether that word is like Total."""
    words = column.words[np.isnan(column.values[column.words.index])]
    (codes, different), hints = words.factorize(), np.zeros((2, len(column.values)), np.float32)
    counts = np.bincount(codes)
    rarity = np.log2(len(column.values) / counts / np.where(different == "", 1, len(different)))
    says_so = np.array([len(word) < 25 and bool(_TELLING.search(word)) for word in different])
    bits = rarity.clip(0, 6) + says_so * np.where(counts == 1, ENOUGH, 3)
    hints[:, words.index] = bits[codes], (says_so * (counts <= 1 + len(column.values) / 4))[codes]
    return hints
