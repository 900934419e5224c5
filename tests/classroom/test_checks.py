import pkgutil
import re
import sys
import time
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.compilerop import CachingCompiler

from helpers import check, verdict
from helpers.classroom import exercises
from helpers.classroom.answers import describe
from helpers.classroom.exercise import exercises_of, find

NUMBERS = [
    number
    for module in pkgutil.iter_modules(exercises.__path__)
    if module.name.startswith(("lesson", "workbook"))
    for number in import_module(f"{exercises.__name__}.{module.name}").EXERCISES
]
VALUES = [number for number in NUMBERS if not find(number).cases]


def say(number, answer):
    return verdict(number, answer).message


@pytest.mark.parametrize("number", NUMBERS)
def test_every_named_mistake_is_told_apart(number):
    exercise = find(number)
    assert exercise.mistakes
    for name, message, mistake in exercise.mistakes:
        assert re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", name) and not name.startswith("todo")
        # Wrapped, as a reader's own wording of the mistake is not the text that the lesson prints.
        answer = (lambda *case, f=mistake: f(*case)) if mistake is exercise.planted else mistake
        said = verdict(number, answer)
        assert (said.status, said.mistake) == ("wrong", name), said.message
        assert said.message.splitlines()[0].endswith(message)
    assert len({mistake.name for mistake in exercise.mistakes}) == len(exercise.mistakes)


@pytest.mark.parametrize("number", sorted(set(NUMBERS) - set(VALUES)))
def test_a_function_meets_seeded_cases_and_the_lessons_data(number):
    exercise = find(number)
    assert exercise.lesson_cases()
    first, again, other = (
        describe(exercise.all_cases(seed)[:12]) + describe(exercise.all_cases(seed)[-12:])
        for seed in [1, 1, 2]
    )
    assert first == again != other


@pytest.mark.parametrize("number", VALUES)
def test_a_wrong_value_never_prints_the_right_one(number):
    exercise = find(number)
    right = exercise.right
    parts = right if isinstance(right, list | set | tuple) else [right]
    forms = [
        f"{part:.{n}g}" for part in parts if not isinstance(part, str) and part for n in [2, 3]
    ]
    for wrong in [123456, "z", *(mistake.answer for mistake in exercise.mistakes)]:
        advice, yours = say(number, wrong).split("\n")
        assert yours.startswith("  your answer: ")
        assert not set(forms) & set(re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", advice)), advice


def test_check_prints_the_verdict(capsys):
    assert verdict("1.2", ...)[:2] == ("untried", None)
    assert verdict("1.2", -12)[:2] == ("right", None)
    assert verdict("1.2", 77)[:2] == ("wrong", None)
    assert check("1.2", 12) is None
    assert capsys.readouterr().out == verdict("1.2", 12).message + "\n"
    assert "A guess at why" in say("1.2", 12)


@pytest.mark.parametrize("answer", ["b", "B", "(b)", "b)", " b.", "ｂ", "（Ｂ）", ["b"]])
def test_a_letter_however_it_is_typed(answer):
    assert say("7.2", answer).startswith("Right!")


def test_each_call_gets_its_own_copies():
    def in_place(Z):
        Z = np.asarray(Z, dtype=float)
        Z -= Z.max(axis=1, keepdims=True)
        np.exp(Z, out=Z)
        Z /= Z.sum(axis=1, keepdims=True)
        return Z

    assert say("11.2", in_place).startswith("Right!")
    assert say("11.2", in_place).startswith("Right!")


def test_the_smallest_failing_case_is_shown_with_what_it_printed():
    def wrong_from_three(predictions, y):
        print("I see", len(y))
        return np.sqrt(np.mean((predictions - y) ** 2)) + (len(y) >= 3)

    smallest = min(len(y) for _, y in find("12.2").all_cases(0) if len(y) >= 3)
    assert say("12.2", wrong_from_three).endswith(f"printed:  I see {smallest}")


def test_a_column_is_not_taken_for_a_flat_result():
    assert verdict("4.3", lambda target: (target != 0)[:, None] * 1).status == "wrong"


@pytest.mark.parametrize(
    "answer", [-12, -12.0, np.float32(-12), np.array(-12), Fraction(-12), Decimal(-12), [-12]]
)
def test_a_right_answer_however_it_is_written(answer):
    assert say("1.2", answer).startswith("Right!")


@pytest.mark.parametrize("answer", [[2, 5], [5, 2], (5, 2), {2, 5}])
def test_a_choice_of_several_in_any_order(answer):
    assert say("14.3", answer).startswith("Right!")


def test_a_right_function_written_another_way():
    def by_tanh(width, weight, bias):
        return 0.5 + 0.5 * np.tanh((weight * width + bias) / 2)

    assert say("1.3", by_tanh).startswith("Right!")


def endless_recursion(x, w, b):
    return endless_recursion(x, w, b)


def endless_loop(*case):
    while True:
        pass


def endless_printing(*case):
    while True:
        print("again")


def catches_everything(*case):
    while True:
        try:
            while True:
                try:
                    endless_loop()
                except:  # noqa: E722
                    pass
        except:  # noqa: E722
            pass


def endless_sleep(*case):
    while True:
        time.sleep(0.01)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setitem(exercises_of("1"), "1.3", replace(find("1.3"), seconds=0.1))


@pytest.mark.parametrize(
    "loop", [endless_loop, endless_printing, catches_everything, endless_sleep]
)
def test_an_endless_loop_is_stopped(loop, impatient, capsys):
    said = verdict("1.3", loop)
    assert said.mistake == "endless_loop"
    assert len(said.message) < 600 and capsys.readouterr().out == ""
    ours = {endless_loop.__code__, endless_printing.__code__, endless_sleep.__code__}
    assert not ours & {frame.f_code for frame in sys._current_frames().values()}


def test_waiting_for_the_processor_does_not_count_and_nothing_is_traced(impatient):
    traces = []

    def on_a_busy_machine(x, w, b):
        time.sleep(0 if traces else 0.3)
        traces.append(sys.gettrace())
        return 1 / (1 + np.exp(-w * x - b))

    assert verdict("1.3", on_a_busy_machine).status == "right"
    assert set(traces) == {None}


@pytest.mark.parametrize(
    ("answer", "mistake", "words"),
    [
        (endless_recursion, "endless_recursion", "calls itself for ever"),
        (lambda x, w, b: 1 / 0, "error", "ZeroDivisionError"),
        (lambda x, w, b: sys.exit(), "error", "SystemExit"),
        (lambda x: x, "error", "TypeError"),
        (lambda x, w, b: None, "no_result", "`return` missing"),
        (lambda x, w, b: 1 / ..., "unfinished", "still a ..."),
        (lambda x, w, b: {}[...], "unfinished", "still a ..."),
        (lambda x, w, b: float("ellipsis"), "error", "ValueError"),
        (lambda x, w, b: np.zeros(2)[0.5], "error", "IndexError"),
        (lambda x, w, b: ..., None, "Not tried yet"),
        (0.5, "not_a_function", "the function itself"),
    ],
)
def test_a_broken_function_gets_a_kind_message(answer, mistake, words):
    assert verdict("1.3", answer).mistake == mistake
    assert words in say("1.3", answer)


def mistake_in_a_cell(source):
    """As a kernel runs it: the source is in Python's line cache, and in no file."""
    names = {"np": np, "Z": np.ones((2, 2))}
    exec(compile(source, CachingCompiler().cache(source), "exec"), names)
    return verdict("1.3", names["f"]).mistake


PLACES = [
    "def f(x, w, b):\n    {}\n    1 / 0",
    "def g(x):\n    {}\ndef f(x, w, b): return 1 / 0, g(x)",
    "def f(x, w, b):\n    def g():\n        {}\n    1 / 0",
    "def unused(): return ...\ndef f(x, w, b):\n    {}\n    1 / 0",
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ("Z[..., 0]", "error"),
        ("Z[0, ...]", "error"),
        ("Z[..., :1], Z[..., None], Z[..., len(Z) - 1]", "error"),
        ("Z[..., 0] += 1  # and so on ...", "error"),
        ("list(Z[..., i] for i in range(2))", "error"),
        ("Z[\n..., 0\n]", "error"),
        ("Z[..., 0] + ...", "unfinished"),
        ("Z[..., 0]; a, c = ..., 0", "unfinished"),
        ("Z[..., int(...)]", "unfinished"),
        ("Z[..., ...]", "unfinished"),
        ("Z[...]", "unfinished"),  # the hints of workbook W2 leave such blanks
        ("np.zeros((..., 1))", "unfinished"),
    ],
)
def test_numpys_own_dots_are_not_a_blank(place, line, mistake):
    assert mistake_in_a_cell(place.format(line)) == mistake


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        ("f = lambda x, w, b: Z[..., 5]", "error"),
        ("f = lambda x, w, b: Z[..., 0] / n", "unknown_name"),
        ("n = ...\nf = lambda x, w, b: Z[..., 0] / n", "unfinished"),
        ("def f(x, w, b, n=...):\n    return Z[..., 0] / n", "unfinished"),
    ],
)
def test_numpys_own_dots_hide_no_other_slip(source, mistake):
    assert mistake_in_a_cell(source) == mistake


@pytest.mark.parametrize(
    ("answer", "words"), [("0.73", "text"), ((0, 73), "not a comma"), (0.7, "more decimals")]
)
def test_a_number_typed_the_wrong_way(answer, words):
    assert words in say("1.1", answer)


anything = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.complex_numbers() | st.just(10**400),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(NUMBERS), anything, st.booleans())
def test_no_answer_makes_a_check_raise(number, value, as_function):
    answer = (lambda *case: value) if as_function else value
    assert say(number, answer).startswith(("Right!", "Not right yet."))


def test_an_unknown_exercise_is_named():
    with pytest.raises(ValueError, match="no exercise '1.9'"):
        check("1.9", 1)
