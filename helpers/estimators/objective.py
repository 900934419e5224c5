"""What a fit makes small: the mean log-loss plus the penalty."""

from typing import NamedTuple

import numpy as np


class Penalty(NamedTuple):
    """l1 |w| + l2 w^2 / 2, with one strength for each column and 0 for the bias."""

    l1: np.ndarray
    l2: np.ndarray

    def of(self, weights: np.ndarray) -> float:
        return float(np.vdot(self.l1 * np.sign(weights) + self.l2 / 2 * weights, weights))

    def steepest(self, weights: np.ndarray, slope: np.ndarray) -> np.ndarray:
        """`slope` with L1's part added. At a weight of 0, L1 cancels any slope up to its own."""
        return slope + np.where(weights, self.l1 * np.sign(weights), -slope.clip(-self.l1, self.l1))
