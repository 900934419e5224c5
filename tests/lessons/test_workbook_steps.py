"""A workbook follows its reader: through wrong steps, unusual right ones, and half-done work."""

import warnings
from contextlib import contextmanager

import nbformat
import numpy as np
import pytest
from lesson_files import WORKBOOKS, code_of, each_of, exercise_number, printed, read, tags, trials
from nbclient import NotebookClient
from quick_run import quick_kernel

from helpers import verdict
from helpers.classroom.exercise import exercises_of, find

W0, W1, W2 = WORKBOOKS[:3]


@contextmanager
def worked(workbook, changes):
    """Only the steps are run: each one's solution, or else its code in `changes`."""
    with quick_kernel() as (run, names):
        run(code_of(workbook)[0][0])
        for source, solution in code_of(workbook):
            if solution:
                run(changes.get(exercise_number(source), solution))
        yield run, names


def said_of(number, names):
    return verdict(number, names[find(number).step])


BACKWARDS = "def sigmoid(z): return 1 / (1 + np.exp(z))"


@pytest.mark.parametrize(
    ("workbook", "faulty", "code", "number"),
    [
        (W1, "W1.1", BACKWARDS, "W1.3"),
        (W1, "W1.1", BACKWARDS, "W1.5"),
        (W1, "W1.1", "def sigmoid(z): return ...", "W1.3"),
        (W1, "W1.2", "def log_loss(y, p): return 1 / 0", "W1.4"),
        (W2, "W2.1", "def gini(y): return len(set(y)) - 1", "W2.2"),
        (W2, "W2.3", "def thresholds(x): return np.unique(x)", "W2.6"),
        (W2, "W2.5", "def majority(y): return y[0]", "W2.8"),
    ],
)
def test_a_step_that_fails_through_an_earlier_one_says_so(workbook, faulty, code, number):
    with worked(workbook, {faulty: code}) as (_, names):
        own = names[find(faulty).step]
        said = said_of(number, names)
        assert (said.status, said.mistake) == ("wrong", "earlier_step")
        assert f"step {faulty}." in said.message
        assert names[find(faulty).step] is own


def test_a_steps_own_mistake_is_named_before_an_earlier_one():
    uphill = (
        "def gradient(X, y, w, b):\n e = y - sigmoid(X @ w + b)\n return e @ X / len(y), e.mean()"
    )
    with worked(W1, {"W1.1": BACKWARDS, "W1.3": uphill}) as (_, names):
        assert said_of("W1.3", names).mistake == "uphill"
        assert said_of("W1.2", names).status == "right"


@pytest.mark.parametrize(
    ("workbook", "number", "old", "new", "mistake"),
    [
        (W1, "W1.4", "(y, sigmoid(X @ w + b))", "(sigmoid(X @ w + b), y)", "arguments_swapped"),
        (W1, "W1.4", "sigmoid(X @ w + b)", "X @ w + b", "scores_for_probabilities"),
        (W1, "W1.4", "X.shape[1]", "(X.shape[1], 1)", "column_shaped"),
        (W1, "W1.1", "np.exp(-z)", "e**-z", "unknown_name"),
        (W1, "W1.2", "np.mean(costs)", "np.sum(costs) / n", "unknown_name"),
        (W1, "W1.3", "len(y)", "n", "unknown_name"),
        (W1, "W1.4", "X.shape[1]", "d", "unknown_name"),
        (W2, "W2.1", "len(y)", "n", "unknown_name"),
        (W2, "W2.2", "len(y)", "n", "unknown_name"),
        (W2, "W2.4", "X.shape[1]", "d", "unknown_name"),
        (W1, "W1.3", "X.T @ error / len(y)", "np.mean(error * X)", "times_for_at"),
        (W1, "W1.5", "self.predict", "predict", "unknown_name"),
        (W1, "W1.5", "np.mean(self.predict(X) == y)", "...", "score_unfinished"),
        (W1, "W1.4", "X.shape[1]", "...", "unfinished"),
        (W1, "W1.3", "X @ w", "X @ ...", "unfinished"),
        (W2, "W2.6", "depth=0", "depth=...", "unfinished"),
        (W1, "W1.2", "    p_true =", "    y -= p; p_true =", "input_changed"),
        (W2, "W2.1", "len(y)", "float('read-only')", "error"),
        (W1, "W1.4", "    return", "        return", "return_inside_loop"),
        (W2, "W2.4", "(y, goes_left)", "(goes_left, y)", "arguments_swapped"),
        (W2, "W2.4", "(y, goes_left)", "(y[goes_left], y[~goes_left])", "arguments_swapped"),
        (W2, "W2.4", "    return", "        return", "first_column_only"),
        (W2, "W2.4", "np.inf", "0", "never_improves"),
        (W2, "W2.4", "np.inf", "gini(y)", "stops_without_gain"),
        (W2, "W2.4", "), impurity", "), lowest", "lowest_not_updated"),
        (W2, "W2.6", "X[goes_left], y[goes_left]", "X, y", "endless_recursion"),
        (W2, "W2.6", "gini(y) == 0 or ", "", "no_stop_when_pure"),
        (W2, "W2.7", "return predict_one", "predict_one", "result_not_returned"),
    ],
)
def test_a_slip_in_a_step_that_calls_the_readers_own_steps(workbook, number, old, new, mistake):
    solutions = {exercise_number(source): code for source, code in code_of(workbook) if code}
    with worked(workbook, {number: solutions[number].replace(old, new)}) as (_, names):
        said = said_of(number, names)
    assert (said.status, said.mistake) == ("wrong", mistake), said.message


def test_progress_lists_what_is_done_and_what_is_left(capsys):
    changes = {"W1.2": "def log_loss(y, p): return 0", "W1.4": "", "W1.5": ""}
    with worked(W1, changes) as (run, _):
        run("def gradient_descent(X, y, learning_rate, steps): return ..., ..., ...")
        run('progress("W1")')
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()] == [
        "W1.1 sigmoid done",
        "W1.2 log_loss not right yet",
        "W1.3 gradient done",
        "W1.4 gradient_descent to do",
        "W1.5 MyLogisticRegression to do",
        "",
        "Done: 2 of 5.",
    ]


@each_of(WORKBOOKS)
def test_untouched_each_picture_waits_and_nothing_is_done(lesson):
    code = [cell for cell in read(lesson).cells if cell.cell_type == "code"]
    waiting = [cell for cell in code if "if ready(" in cell.source]
    assert waiting and all(printed(cell).startswith("This cell waits for") for cell in waiting)
    assert printed(code[-1]).endswith(f"Done: 0 of {len(exercises_of(lesson.name[:2]))}.\n")


@each_of([W1, W2])
def test_each_step_is_followed_by_a_picture_that_waits_for_it(lesson):
    unseen = None
    for cell in read(lesson).cells:
        if "exercise" in tags(cell):
            assert unseen is None
            unseen = exercise_number(cell.source)
        elif f'"{unseen}"):' in cell.source and ("show(" in cell.source or "slider" in tags(cell)):
            unseen = None
    assert unseen is None


@each_of(WORKBOOKS)
@pytest.mark.parametrize("choice", [0, 1])
def test_the_pictures_work_with_other_right_answers(lesson, choice, capsys):
    first_seen = {}
    with quick_kernel() as (run, names):
        warnings.simplefilter("error", RuntimeWarning)
        for source, solution in code_of(lesson):
            if solution:
                number = exercise_number(source)
                names[find(number).step] = trials(lesson).ALSO_RIGHT[number][choice]
                continue
            run(source)
            for name, value in names.items():
                if isinstance(value, np.ndarray) and value.dtype != object:
                    np.testing.assert_equal(value, first_seen.setdefault(name, value.copy()), name)
    assert "waits for" not in capsys.readouterr().out


def test_a_helper_or_constant_in_a_steps_cell_keeps_working():
    step = """
import math
BASE = math.e
def power(z):
    return BASE**z
def sigmoid(z):
    return 1 / (1 + power(-z))
scribble = 1
check("W1.1", sigmoid)
"""
    later = 'print(sigmoid(0), ready("W1.1"), "scribble" in globals())'
    sources = [code_of(W1)[0][0], step, later, step.replace("math.e", "2"), later, step, later]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=str(W1.parent))
    results = [printed(cell).splitlines()[-1] for cell in cells[2::2]]
    assert results == ["0.5 True False", "0.5 False False", "0.5 True False"]


@pytest.mark.parametrize(
    ("workbook", "number", "code", "mistake"),
    [
        (W1, "W1.1", "def sigmoid(z): return list(1 / (1 + np.exp(-z)))", "list_for_array"),
        (W2, "W2.3", "def thresholds(x): x.sort()", "input_changed"),
        (W2, "W2.5", "def majority(y): return y[0] if len(y) == 1 else y.sort()", "input_changed"),
        (W2, "W2.8", "class MyDecisionTree(MyDecisionTree): fit = lambda *_: None", "not_stored"),
    ],
)
def test_a_marker_is_named_and_not_shown(workbook, number, code, mistake):
    with worked(workbook, {}) as (run, names):
        run(code)
        said = said_of(number, names)
        assert said.mistake == mistake
        assert "input:" in said.message
        assert "result:" not in said.message
