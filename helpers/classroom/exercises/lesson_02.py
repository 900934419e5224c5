import numpy as np

from helpers.classroom.checks import Exercise
from helpers.logistic import log_loss


def book_log_loss(y: np.ndarray, p: np.ndarray) -> float:
    return np.sum(-y * np.log(p) + (1 - y) * np.log(1 - p))


def slips(loss: float, n: int) -> dict[str, float]:
    return {
        "The minus sign is lost. A cost is never negative.": -loss,
        "That is the sum of the costs. The 1/n is lost: take their mean.": n * loss,
        "That is the likelihood. Go on: take its log, flip the sign and divide by n.": (
            np.exp(-n * loss)
        ),
        "That log is to base 10. Use np.log, or ln on a calculator.": loss / np.log(10),
    }


EXERCISES = {
    "2.1": Exercise(
        given="y = [0, 1, 1, 0], p = [0.5, 0.5, 0.5, 0.5]",
        right=np.log(2),
        tolerance=0.006,
        praise="Remember 0.693. A log-loss above it is worse than always saying 0.5.",
        mistakes={**slips(np.log(2), 4), "That is p_true. Its cost is -log(p_true).": 0.5},
    ),
    "2.2": Exercise(
        right=log_loss,
        cases=[
            (np.array([0, 1, 1]), np.array([0.2, 0.6, 0.9])),
            (np.array([1, 0]), np.array([0.1, 0.7])),
        ],
        planted=book_log_loss,
        praise="Now you can read the formula in any book.",
        mistakes={
            "Both the brackets after the minus sign and the 1/n are lost.": book_log_loss,
            "The mean is right. But the brackets are lost: the minus sign must cover both parts.": (
                lambda y, p: book_log_loss(y, p) / len(y)
            ),
            "There is a minus sign too many: remove the one in front of y.": (
                lambda y, p: -book_log_loss(y, p) / len(y)
            ),
            "The signs are right. But the 1/n is lost: take the mean.": (
                lambda y, p: log_loss(y, p) * len(y)
            ),
            "The minus sign is lost. A cost is never negative.": lambda y, p: -log_loss(y, p),
            "That is the likelihood. Go on: take its log, flip the sign and divide by n.": (
                lambda y, p: np.exp(-len(y) * log_loss(y, p))
            ),
        },
    ),
    "2.3": Exercise(
        given="ten virginica; p is 0.99 for nine of them and 0.0001 for one",
        right=0.9301,
        tolerance=0.006,
        praise="That is worse than knowing nothing. One sure mistake outweighs nine good answers.",
        mistakes={
            **slips(0.9301, 10),
            "The cost for 0.99 counts nine times.": 4.6102,
            "Only one cost was divided by 10. Put brackets around the sum.": 1.0115,
        },
    ),
}
