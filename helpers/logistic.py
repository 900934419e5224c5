"""Logistic regression, word for word as the lessons build it."""

import numpy as np


def sigmoid(z: np.ndarray | float) -> np.ndarray:
    """Turn scores into probabilities: 1 / (1 + e^-z). Lesson 01."""
    z = np.asarray(z, dtype=float)
    with np.errstate(over="ignore"):  # 1 / (1 + infinity) is 0, the right answer
        return 1 / (1 + np.exp(-z))


def log_loss(y: np.ndarray, p: np.ndarray) -> float:
    """The mean of -log(probability given to the true label). Lesson 02.

    `y` holds n labels, 0 or 1, and `p` the n probabilities of label 1.
    """
    y, p = np.asarray(y), np.asarray(p)
    p_true = np.where(y == 1, p, 1 - p)
    with np.errstate(divide="ignore"):  # sure and wrong costs infinity
        return float(np.mean(-np.log(p_true)))


def log_loss_from_scores(y: np.ndarray, z: np.ndarray) -> float:
    """log_loss(y, sigmoid(z)), right even where the sigmoid rounds to 0 or 1. Lesson 02."""
    y, z = np.asarray(y), np.asarray(z, dtype=float)
    z_true = np.where(y == 1, z, -z)
    return float(np.mean(np.logaddexp(0, -z_true)))


def gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple[np.ndarray, float]:
    """The slopes of the log-loss for `w` (d,) and `b`, on `X` (n, d) and `y` (n,). Lesson 04."""
    error = sigmoid(X @ w + b) - y
    return X.T @ error / len(y), float(np.mean(error))


def gradient_descent(
    X: np.ndarray, y: np.ndarray, learning_rate: float, steps: int
) -> tuple[np.ndarray, float, list[float]]:
    """Walk downhill from zero. Returns `w`, `b` and the loss after each step. Lesson 04."""
    w, b = np.zeros(X.shape[1]), 0.0
    losses = []
    for _ in range(steps):
        slope_w, slope_b = gradient(X, y, w, b)
        w = w - learning_rate * slope_w
        b = b - learning_rate * slope_b
        losses.append(log_loss_from_scores(y, X @ w + b))
    return w, b, losses
