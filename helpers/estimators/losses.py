"""The log-loss and its slopes, for two classes or more.

Scores have one line per class and one entry per row of the table: (classes, n). Two classes
need one line only, the score of the second.
"""

import numpy as np

from helpers.logistic import sigmoid


def probabilities(scores: np.ndarray) -> np.ndarray:
    """The sigmoid for two classes, and for more the softmax: e^score / the sum of e^score."""
    if len(scores) == 1:
        return sigmoid(np.vstack([-scores, scores]))
    powers = np.exp(scores - scores.max(axis=0))
    return powers / powers.sum(axis=0)


def loss_and_errors(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean log-loss, and the errors: probability minus truth. Both stay exact when tiny."""
    if len(scores) == 1:
        sign = 1.0 - 2 * y
        wrong = scores * sign
        return float(np.logaddexp(0, wrong).mean()), sigmoid(wrong) * sign
    truth = y * len(y) + np.arange(len(y))
    scores = scores - scores.max(axis=0)
    errors = np.exp(scores, order="C")
    own = errors.take(truth)
    errors.put(truth, 0)
    others = errors.sum(axis=0)
    errors.put(truth, -others)
    errors /= own + others
    return float(np.mean(np.log1p(own - 1 + others) - scores.take(truth))), errors
