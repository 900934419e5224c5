import numpy as np

from helpers import gradient_descent, sigmoid


def step_by_adding(x, y, w, b, learning_rate):
    error = y - sigmoid(w * x + b)
    w += learning_rate * np.mean(error * x)
    b += learning_rate * np.mean(error)
    return [w, b]


def step_with_a_loop(x, y, w, b, learning_rate):
    new_w, new_b = w, b
    for width, label in zip(x, y, strict=True):
        change = learning_rate * (sigmoid(w * width + b) - label) / len(x)
        new_w, new_b = new_w - change * width, new_b - change
    return new_w, new_b


def bias_from_the_new_weight(x, y, w, b, learning_rate):
    w = w - learning_rate * np.mean((sigmoid(w * x + b) - y) * x)
    return w, b - learning_rate * np.mean(sigmoid(w * x + b) - y)


def training(learning_rate, steps):
    def train_and_predict(x, y):
        X, wb = np.column_stack([x, np.ones(len(x))]), np.zeros(2)
        for _ in range(steps):
            wb -= learning_rate / len(y) * (1 / (1 + np.exp(-X @ wb)) - y) @ X
        return np.where(X @ wb >= 0, 1, 0)

    return train_and_predict


def threshold_moved_to_the_mean(x, y):
    w, b, _ = gradient_descent(x[:, None], y, learning_rate=0.003, steps=100)
    p = sigmoid(w * x + b)
    return p >= np.mean(p)


def walk(slope, extra_steps=0):
    def meeting_place(homes, start, learning_rate, steps):
        for _ in range(steps + extra_steps):
            start -= learning_rate * slope(start, homes)
        return start

    return meeting_place


def nudged(nudge):
    return lambda at, homes: np.mean((at + nudge - homes) ** 2 - (at - homes) ** 2) / nudge


def returns_in_the_loop(homes, start, learning_rate, steps):
    for _ in range(steps):
        return start - learning_rate * nudged(0.0001)(start, homes)


ALSO_RIGHT = {
    "3.1": [6, (3.001**2 - 9) / 0.001, (3.01**2 - 9) / 0.01, (9 - 2.9999**2) / 0.0001],
    "3.2": [0 - 0.4 * (0.5 * 1 + -0.5 * 2) / 2],
    "3.3": [step_by_adding, step_with_a_loop],
    "3.4": [training(0.003, 100_000), training(0.03, 3000), training(1, 100), training(10, 1000)],
    "3.5": [
        walk(lambda at, homes: 2 * np.mean(at - homes)),
        walk(nudged(0.01)),
        walk(nudged(-1e-6)),
    ],
}
WRONG = [
    ("3.1", 5.9, None),
    ("3.1", (3.1**2 - 9) / 0.1, "nudge_too_large"),
    ("3.1", 3.0001**2 - 9, "nudge_not_divided"),
    ("3.2", 0 - 0.4 * (0.5 * 1 + -0.5 * 2 / 2), "input_lost"),
    ("3.3", bias_from_the_new_weight, None),
    ("3.3", lambda x, y, w, b, rate: step_by_adding(x, y, w, b, 0.1), None),
    ("3.4", lambda x, y: y, "labels_returned"),
    ("3.4", lambda x, y: x > 1.65, None),
    ("3.4", lambda x, y: x > np.mean(x), None),
    ("3.4", lambda x, y: 1 - training(1, 1000)(x, y), None),
    ("3.4", lambda x, y: sigmoid(9 * x - 15), None),
    ("3.4", threshold_moved_to_the_mean, None),
    ("3.4", training(100, 100), "rate_too_large"),
    ("3.4", training(100, 1000), "rate_too_large"),
    ("3.4", training(0.03, 500), "poor_fit"),
    ("3.4", training(0.03, 1000), "poor_fit"),
    ("3.4", training(0.03, 100), "too_few_steps"),
    ("3.4", training(0.003, 200), "too_few_steps"),
    ("3.5", walk(lambda at, homes: np.mean(at - homes)), None),
    ("3.5", walk(nudged(0.0001), extra_steps=1), None),
    ("3.5", walk(nudged(1)), None),
    ("3.5", walk(lambda at, homes: -nudged(0.0001)(at, homes)), "uphill"),
    ("3.5", walk(lambda at, homes: 0.0001 * nudged(0.0001)(at, homes)), "never_moves"),
    ("3.5", returns_in_the_loop, "one_step_only"),
]
FAR_ENOUGH = "This walk too goes far enough."
IN_THE_GAP = "The cut moves a little, and stays between the two species."
EQUIVALENT = {
    "3.4": {
        "path, _ = descend(x, y, learning_rate=1, steps=999)": FAR_ENOUGH,
        "path, _ = descend(x, y, learning_rate=1, steps=1001)": FAR_ENOUGH,
        "path, _ = descend(x, y, learning_rate=2, steps=1000)": FAR_ENOUGH,
        "w, b = path[-2]": FAR_ENOUGH,
        "return np.where(sigmoid(w * x + b) > 0.5, 1, 0)": IN_THE_GAP,
        "return np.where(sigmoid(w * x + b) >= 0.526, 1, 0)": IN_THE_GAP,
    }
}
CHANGES = [
    ("w, b = 9, -20", "w, b = -300, 700"),
    ("nudge = 0.0001", "nudge = 0.1"),
    ("learning_rate=1, steps=5000", "learning_rate=0.03, steps=40"),
    ("learning_rate=1, steps=5000", "learning_rate=100, steps=300"),
    ("[0.03, 0.1, 0.3, 1, 3, 10, 100]", "[0.5, 2]"),
    ("[0.03, 0.1, 0.3, 1, 3, 10, 100]", "[0.001, 300, 1000]"),
    ("rate, 1000)", "rate, 50)"),
]
