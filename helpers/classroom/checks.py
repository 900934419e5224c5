"""Check a reader's answer to an exercise, and say kindly what went wrong."""

import ast
import inspect
import sys
import textwrap
import time
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np

PATIENCE_SECONDS = 5


@dataclass(frozen=True)
class Exercise:
    """`right` and each mistake are all values, or all functions to try on `cases`."""

    right: Any
    praise: str
    mistakes: dict[str, Any] = field(default_factory=dict)  # what to say: the mistaken answer
    cases: Sequence[tuple] = ()
    given: str = ""  # the input in words, where the answer is a value
    planted: Callable | None = None  # a bug hunt's function, as the lesson prints it
    tolerance: float = 1e-6
    advice: str = "Compare the two results below, or unfold the hint."  # for any other mistake


def find(number: str) -> Exercise:
    try:
        module = import_module(f"helpers.classroom.exercises.lesson_{int(float(number)):02}")
        return module.EXERCISES[str(number)]
    except (ModuleNotFoundError, KeyError, ValueError):
        message = f"There is no exercise {number!r}. Use the number in the exercise's heading."
        raise ValueError(message) from None


def check(number: str, answer: Any) -> None:
    """Say whether `answer` solves the exercise with this number, such as "1.2"."""
    print(verdict(find(number), answer))


def verdict(exercise: Exercise, answer: Any) -> str:
    if exercise.planted and body_of(answer) == body_of(exercise.planted):
        return "Not tried yet. Find the bug, fix it, and run this cell again."
    if exercise.cases and not callable(answer) and not is_blank(answer):
        return "Not right yet. Give check the function itself: its name, with no ( ) after it."
    got = [answer] if is_blank(answer) else results(exercise, answer)
    if all(map(is_blank, got)):
        return "Not tried yet. Put your answer in place of the ... and run this cell again."
    expected = results(exercise, exercise.right)
    wrong = [i for i in range(len(got)) if not same(got[i], expected[i], exercise.tolerance)]
    if not wrong:
        return f"Right! {exercise.praise}"
    first = wrong[0]
    return (
        f"Not right yet. {diagnosis(exercise, got, got[first], expected[first])}\n"
        f"  input:    {describe_input(exercise, first)}\n"
        f"  result:   {describe(got[first])}\n"
        f"  expected: {describe(expected[first])}"
    )


def diagnosis(exercise: Exercise, got: list, result: Any, expected: Any) -> str:
    for advice, mistake in exercise.mistakes.items():
        if same(got, results(exercise, mistake), exercise.tolerance):
            return advice
    if isinstance(result, RecursionError):
        return "Your function calls itself for ever. It needs a case in which it stops."
    if isinstance(result, TimeoutError):
        return "Your function did not finish. Look for a loop or a call that never ends."
    if isinstance(result, BaseException):
        return "Your function stopped with an error. That happens to everyone: read it below."
    if result is None:
        missing = "Is `return` missing?" if exercise.cases else "Leave out print."
        return f"That gives nothing back. {missing}"
    if isinstance(plain(expected), int | float):
        if isinstance(result, str):
            return "That is text, where a number is wanted."
        if isinstance(result, tuple):
            return "That is several values, where one is wanted. A decimal has a dot, not a comma."
        if isinstance(result, np.ndarray) and result.size > 1:
            return "That is a whole array, where one number is wanted."
    return exercise.advice


def results(exercise: Exercise, answer: Any) -> list:
    """What `answer` gives on each case: a value, or the error that it raised."""
    if not exercise.cases:
        return [answer]
    deadline = time.monotonic() + PATIENCE_SECONDS

    def watch_the_clock(*_: object) -> Any:
        if time.monotonic() > deadline:
            raise TimeoutError(f"stopped after {PATIENCE_SECONDS} seconds")
        return watch_the_clock

    outcomes, debugger = [], sys.gettrace()
    for case in deepcopy(exercise.cases):
        with warnings.catch_warnings(action="ignore"):
            try:
                sys.settrace(watch_the_clock)
                outcomes.append(answer(*case))
            except (Exception, SystemExit) as error:
                outcomes.append(error)
            finally:
                sys.settrace(debugger)
    return outcomes


def same(got: Any, wanted: Any, tolerance: float) -> bool:
    """Equal in meaning: a list, a tuple or an array; 1 or 1.0; either letter case."""
    got, wanted = plain(got), plain(wanted)
    if isinstance(wanted, set):  # in any order
        matches = isinstance(got, list | set) and len(got) == len(wanted)
        return matches and all(any(same(a, b, tolerance) for a in got) for b in wanted)
    if isinstance(wanted, list):
        matches = isinstance(got, list) and len(got) == len(wanted)
        return matches and all(same(a, b, tolerance) for a, b in zip(got, wanted, strict=True))
    if isinstance(got, list) and len(got) == 1:
        return same(got[0], wanted, tolerance)
    if isinstance(wanted, dict):
        matches = isinstance(got, dict) and got.keys() == wanted.keys()
        return matches and all(same(got[key], wanted[key], tolerance) for key in wanted)
    if isinstance(wanted, str):
        return isinstance(got, str) and got.strip(" .)").casefold() == wanted.casefold()
    if isinstance(wanted, int | float):
        is_number = isinstance(got, int | float) and not abs(got) > sys.float_info.max
        close = is_number and bool(np.isclose(float(got), wanted, 1e-9, tolerance, equal_nan=True))
        return close or (isinstance(got, float) and got == wanted)
    return type(got) is type(wanted)  # None, or an error


def plain(value: Any) -> Any:
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    if hasattr(value, "as_integer_ratio") and not isinstance(value, int | type):
        return float(value)  # a Fraction or a Decimal
    return list(value) if isinstance(value, tuple | range) else value


def is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return value is ... or (isinstance(value, tuple | list) and any(map(is_blank, value)))


def body_of(function: Any) -> list[str] | None:
    try:
        definition: Any = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        return [ast.dump(statement) for statement in definition.body]
    except (OSError, TypeError, SyntaxError, AttributeError):
        return None


def describe_input(exercise: Exercise, index: int) -> str:
    if not exercise.cases:
        return exercise.given
    names = inspect.signature(exercise.right).parameters
    pairs = zip(names, exercise.cases[index], strict=False)
    return ", ".join(f"{name} = {describe(value)}" for name, value in pairs)


def describe(value: Any) -> str:
    value = plain(value)
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, list):
        return f"[{', '.join(map(describe, value[:12]))}{', ...' * (len(value) > 12)}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else repr(value)
