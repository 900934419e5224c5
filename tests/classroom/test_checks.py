import pkgutil
from decimal import Decimal
from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import check
from helpers.classroom import checks, exercises
from helpers.classroom.checks import find, verdict

NUMBERS = [
    number
    for module in pkgutil.iter_modules(exercises.__path__)
    for number in import_module(f"{exercises.__name__}.{module.name}").EXERCISES
]


def say(number, answer):
    return verdict(find(number), answer)


@pytest.mark.parametrize("number", NUMBERS)
def test_every_named_mistake_is_told_apart(number):
    exercise = find(number)
    assert exercise.mistakes
    for advice, mistake in exercise.mistakes.items():
        # Wrapped, as a reader's own wording of the mistake is not the text that the lesson prints.
        answer = (lambda *case, f=mistake: f(*case)) if exercise.cases else mistake
        first, *rest = say(number, answer).splitlines()
        assert first == f"Not right yet. {advice}"
        assert [line.split()[0] for line in rest] == ["input:", "result:", "expected:"]
        assert all(len(line.split()) > 1 for line in rest)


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


def endless_recursion(*case):
    return endless_recursion(*case)


def endless_loop(*case):
    while True:
        pass


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (endless_recursion, "calls itself for ever"),
        (endless_loop, "did not finish"),
        (lambda x, w, b: 1 / 0, "ZeroDivisionError"),
        (lambda x: x, "TypeError"),
        (lambda x, w, b: None, "`return` missing"),
        (lambda x, w, b: ..., "Not tried yet"),
        (0.5, "the function itself"),
    ],
)
def test_a_broken_function_gets_a_kind_message(answer, words, monkeypatch):
    if answer is endless_loop:
        monkeypatch.setattr(checks, "PATIENCE_SECONDS", 0.2)
    assert words in say("1.3", answer)


@pytest.mark.parametrize(("answer", "words"), [("0.73", "text"), ((0, 73), "not a comma")])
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
