"""What a fit makes small: the mean log-loss plus the penalty.

Weights have one line for each line of scores. The last entry of a line is its bias.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from helpers.estimators.blocks import blocks
from helpers.estimators.losses import loss_and_errors

SEED = 982_451_653  # not 0 or 42: the sample must not follow data that was made with the same seed


class Point(NamedTuple):
    weights: np.ndarray
    loss: float
    slope: np.ndarray  # the gradient, without L1's part
    errors: np.ndarray


class Fit(NamedTuple):
    """The scores are (X - origin) @ weights.T + bias."""

    weights: np.ndarray
    bias: np.ndarray
    origin: np.ndarray
    losses: list[float]
    advice: str  # empty if all went well


class Objective:
    """The loss of weights on the scaled table Z = (X - centre) / scale, plus a column of ones.

    The penalty is l1 |w| + l2 w^2 / 2 on the weights of X itself. A big Z is never stored.
    """

    def __init__(
        self, X: np.ndarray, y: np.ndarray, l1: Any, l2: Any, centre: np.ndarray, scale: np.ndarray
    ) -> None:
        self.X, self.y, self.centre, self.scale = X, y, centre, scale
        self.l1, self.l2 = np.append(l1 / scale, 0), np.append(l2 / scale / scale, 0)
        self.has_l1, self.counts = self.l1.any(), np.bincount(y)
        self.shape = (len(self.counts) if len(self.counts) > 2 else 1, X.shape[1] + 1)
        self.truth = y if self.shape[0] > 1 else y.astype(float)
        self.Z = self.scaled(slice(None)) if X.size <= 2**17 else None

    def scaled(self, rows: Any) -> np.ndarray:
        """Some rows of Z, turned so that each column is a line."""
        X = self.X[rows]
        Z = np.empty((self.shape[1], len(X)))
        Z[:-1], Z[-1] = X.T, 1
        Z[:-1] -= self.centre[:, None]
        Z[:-1] *= 1 / self.scale[:, None]
        return Z

    def unscaled(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights and biases that give the same scores on X itself."""
        w = weights[:, :-1] / self.scale
        return w, weights[:, -1] - w @ self.centre

    def at(self, weights: np.ndarray) -> Point:
        """The loss and the slope. The slope is the lesson's: the mean of error times row."""
        n = len(self.y)
        if self.Z is not None:
            loss, errors = loss_and_errors(weights @ self.Z, self.truth)
            slope = errors @ self.Z.T
        else:
            (w, b), loss, slope = self.unscaled(weights), 0.0, np.zeros(self.shape)
            errors = np.empty((len(w), n))
            for block in blocks(n, max(min(w.shape[1], 128), 4 * len(w)), 2**18):
                X = self.X[block]
                part, errors[:, block] = loss_and_errors(w @ X.T + b[:, None], self.truth[block])
                loss += part
                slope[:, :-1] += errors[:, block] @ X
            slope[:, -1] = errors.sum(axis=1)
            slope[:, :-1] = (slope[:, :-1] - slope[:, -1:] * self.centre) / self.scale
        ridge = self.l2 * weights
        loss = loss / n + np.vdot(ridge, weights) / 2 + self.l1_penalty(weights)
        return Point(weights, loss, slope / n + ridge, errors)

    def l1_penalty(self, weights: np.ndarray) -> float:
        return (abs(weights) @ self.l1).sum() if self.has_l1 else 0.0

    def steepest(self, point: Point) -> np.ndarray:
        """The slope with L1's part. At a weight of 0, L1 cancels any slope up to its own."""
        cancelled = -np.clip(point.slope, -self.l1, self.l1)
        return point.slope + np.where(point.weights, self.l1 * np.sign(point.weights), cancelled)

    @cached_property
    def _unusualness(self) -> np.ndarray:
        """The squared length of each row of Z."""
        weight = self.scale**-2.0
        squares = np.concatenate([self.X[block] ** 2 @ weight for block in blocks(*self.X.shape)])
        return squares - self.X @ (2 * weight * self.centre) + (1 + weight @ self.centre**2)

    def hessian(
        self, point: Point, n_rows: int, free: Any = None, apart: bool = False
    ) -> np.ndarray:
        """How the slopes change with the weights: the mean of p (1 - p) z z^T, plus L2's part.

        It is judged on about `n_rows` rows. `free` picks some of the weights.
        `apart` leaves out what links the classes, and gives one matrix for each.
        """
        n, (lines, width) = len(self.y), self.shape
        own = [slice(None)] * lines if free is None else free
        within = [np.diag(self.l2[columns]) for columns in own]
        linked, size = lines > 1 and not apart, sum(map(len, within))
        whole = np.zeros((size, size) if linked else 0)
        sample = None
        if n_rows < n:  # unsure rows and unusual rows bend the loss most, so they are picked most
            chance = abs(point.errors).sum(axis=0)
            chance = (chance + 0.3 * chance.mean()) * self._unusualness
            chance *= n_rows / chance.sum()
            sample = np.flatnonzero(np.random.default_rng(SEED).random(n, np.float32) < chance)
            shares = np.maximum(1 / chance[sample], 1) / n
        for block in blocks(n if sample is None else len(sample), min(lines * width, 256), 2**17):
            rows, share = (block, 1 / n) if sample is None else (sample[block], shares[block])
            Z = self.scaled(rows) if self.Z is None else self.Z[:, rows]
            errors = point.errors[:, rows]
            miss = abs(errors)  # this is p or 1 - p; the 1e-15 keeps rounding from reaching 0
            roots = np.sqrt(miss * (1 + 1e-15 - miss) * share)
            for matrix, columns, root in zip(within, own, roots, strict=True):
                weighted = Z[columns] * root
                matrix += weighted @ weighted.T
            if linked:  # between the classes a and b, -p_a p_b takes the place of p (1 - p)
                p = (errors + (errors < 0)) * np.sqrt(share)
                weighted = np.concatenate([Z[columns] * p[k] for k, columns in enumerate(own)])
                whole -= weighted @ weighted.T
        if not linked:
            return np.array(within)
        end = 0
        for matrix in within:
            start, end = end, end + len(matrix)
            whole[start:end, start:end] = matrix
        return whole[None]
