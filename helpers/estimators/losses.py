"""The log-loss and its slopes, for two classes or more.

Scores have the shape (classes, n). Two classes need one line only: the score of the second.
"""

import numpy as np

from helpers.logistic import sigmoid, softmax


def probabilities(scores: np.ndarray) -> np.ndarray:
    """The sigmoid for two classes, and for more the softmax."""
    if len(scores) == 1:
        return sigmoid(np.concatenate([-scores, scores]))
    return softmax(scores.T).T


def loss_and_errors(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The summed log-loss, and each probability minus the truth. Both stay exact when tiny."""
    if len(scores) == 1:
        sign = 1.0 - 2.0 * y
        wrong = scores * sign
        capped = np.minimum(wrong, 40)  # above 40, log(1 + e^z) rounds to z
        odds = np.exp(capped)
        wrong -= capped
        wrong += np.log1p(odds)
        return wrong.sum(), odds / (1 + odds) * sign
    truth = y * len(y) + np.arange(len(y))
    scores = scores - scores.max(axis=0)
    errors = np.exp(scores, order="C")
    own = errors.take(truth)
    errors.ravel()[truth] = 0
    others = errors.sum(axis=0)
    errors.ravel()[truth] = -others
    errors *= 1 / (own + others)
    return (np.log1p(own - 1 + others) - scores.take(truth)).sum(), errors
