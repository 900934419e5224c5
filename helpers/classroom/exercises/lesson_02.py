import numpy as np

from helpers.classroom.exercise import Exercise, Mistake
from helpers.classroom.exercises.data import petal_widths
from helpers.logistic import log_loss, sigmoid

MINUS_LOST = "The minus sign is lost. A cost is never negative."
LIKELIHOOD = "That is the likelihood. Go on: take its log, flip the sign and divide by n."


def book_log_loss(y: np.ndarray, p: np.ndarray) -> float:
    return np.sum(-y * np.log(p) + (1 - y) * np.log(1 - p))


def lazy_loss(rained: np.ndarray) -> float:
    return log_loss(rained, np.full(len(rained), np.mean(rained)))


def draw_days(rng: np.random.Generator) -> np.ndarray:
    """0s and 1s, with at least one of each."""
    days = int(rng.integers(5, 31))
    return rng.permutation(np.arange(days) < rng.integers(1, days)).astype(int)


def draw_forecasts(rng: np.random.Generator) -> tuple:
    y = draw_days(rng)
    return y, rng.uniform(0.01, 0.99, len(y)).round(2)


def good_curve() -> list[tuple]:
    x, y = petal_widths()
    return [(y, sigmoid(12 * x - 20))]


def slips(loss: float, n: int) -> list[Mistake]:
    return [
        Mistake("minus_lost", MINUS_LOST, -loss),
        Mistake(
            "sum_for_mean",
            "That is the sum of the costs. The 1/n is lost: take their mean.",
            n * loss,
        ),
        Mistake("likelihood", LIKELIHOOD, np.exp(-n * loss)),
        Mistake(
            "log_base_10",
            "That log is to base 10. Use np.log, or ln on a calculator.",
            loss / np.log(10),
        ),
    ]


EXERCISES = {
    "2.1": Exercise(
        right=np.log(2),
        tolerance=0.005,
        praise="Remember 0.693. A log-loss above it is worse than always saying 0.5.",
        mistakes=[
            *slips(np.log(2), 4),
            Mistake("log_skipped", "That is p_true. Its cost is -log(p_true).", 0.5),
        ],
    ),
    "2.2": Exercise(
        right=log_loss,
        cases=[
            (np.array([0, 1, 1]), np.array([0.2, 0.6, 0.9])),
            (np.array([1, 0]), np.array([0.1, 0.7])),
            (np.array([0, 0, 0]), np.array([0.5, 0.001, 0.999])),
        ],
        draw_case=draw_forecasts,
        lesson_cases=good_curve,
        planted=book_log_loss,
        praise="Now you can read the formula in any book.",
        mistakes=[
            Mistake(
                "brackets_and_mean_lost",
                "Both the brackets after the minus sign and the 1/n are lost.",
                book_log_loss,
            ),
            Mistake(
                "brackets_lost",
                "The mean is right, but the brackets are lost: the minus must cover both parts.",
                lambda y, p: book_log_loss(y, p) / len(y),
            ),
            Mistake(
                "minus_twice",
                "There is a minus sign too many: remove the one in front of y.",
                lambda y, p: -book_log_loss(y, p) / len(y),
            ),
            Mistake(
                "sum_for_mean",
                "The signs are right. But the 1/n is lost: take the mean.",
                lambda y, p: log_loss(y, p) * len(y),
            ),
            Mistake("minus_lost", MINUS_LOST, lambda y, p: -log_loss(y, p)),
            Mistake("likelihood", LIKELIHOOD, lambda y, p: np.exp(-len(y) * log_loss(y, p))),
        ],
    ),
    "2.3": Exercise(
        right=0.9301,
        tolerance=0.005,
        praise="That is worse than knowing nothing. One sure mistake outweighs nine good answers.",
        mistakes=[
            *slips(0.9301, 10),
            Mistake("cost_counted_once", "The cost for 0.99 counts nine times.", 4.6102),
            Mistake(
                "brackets_lost",
                "Only one cost was divided by 10. Put brackets around the sum.",
                1.0115,
            ),
            Mistake(
                "list_for_array",
                "The labels are a plain list. Our log_loss needs an array: use np.array.",
                4.1447,
            ),
        ],
    ),
    "2.4": Exercise(
        right=lazy_loss,
        tolerance=0.0005,  # the question's example has three decimals
        cases=[(np.array([1, 0, 0, 0]),), (np.array([0, 1, 1, 0]),)],
        draw_case=lambda rng: (draw_days(rng),),
        lesson_cases=lambda: [(petal_widths()[1],)],
        advice="Find the share of wet days. Then find the log-loss of saying it every day.",
        praise="A model that cannot beat this loss has learned nothing from its features.",
        mistakes=[
            Mistake(
                "loss_skipped",
                "That is her forecast. Go on: what is its log-loss?",
                lambda rained: np.mean(rained),
            ),
            Mistake(
                "always_half",
                "She does not say 0.5. She says the share of wet days.",
                lambda rained: np.log(2),
            ),
            Mistake(
                "one_label_only",
                "That is the cost of a wet day. On a dry day, p_true is 1 minus her forecast.",
                lambda rained: -np.log(np.mean(rained)),
            ),
            Mistake("minus_lost", MINUS_LOST, lambda rained: -lazy_loss(rained)),
            Mistake(
                "sum_for_mean",
                "That is the sum of the costs. Take their mean.",
                lambda rained: len(rained) * lazy_loss(rained),
            ),
        ],
    ),
}
