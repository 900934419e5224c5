"""Try an answer to one exercise, and name what went wrong."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from helpers.classroom.answers import Marker, as_meant, describe, is_blank, plain, same
from helpers.classroom.attempts import Stopped, attempt
from helpers.classroom.exercise import Exercise
from helpers.classroom.language import translate
from helpers.classroom.scratch_cells import globals_of, parts_reached

UNTRIED = "Not tried yet. Put your answer in place of the ... and run this cell again."
COMMON_SLIPS = {
    "endless_recursion": "Your function calls itself for ever. It needs a case in which it stops.",
    "endless_loop": "Your function did not finish. Look for a loop that never ends.",
    "unfinished": "There is still a ... to fill in.",
    "unknown_name": "Python does not know one of your names. Check its spelling. "
    "A letter from the text, such as n, needs a value first: n = len(y).",
    "error": "Your function stopped with an error. That happens to everyone: read it below.",
    "no_result": "That gives nothing back. Is `return` missing? print shows, but gives nothing.",
    "rounded": "That is close, but rounded too far. Keep more decimals.",
    "text_for_number": "That is text, where a number is wanted.",
    "several_values": "That is a list or an array, where one number is wanted.",
    "decimal_comma": "That is two values, where one is wanted. A decimal has a dot, not a comma.",
}


class Verdict(NamedTuple):
    status: Literal["untried", "right", "wrong"]
    mistake: str | None
    message: str


class Outcome(NamedTuple):
    case: tuple
    result: Any
    printed: str = ""


def wrong(mistake: str | None, advice: str) -> Verdict:
    return Verdict("wrong", mistake, translate("Not right yet. {advice}", advice=advice))


def judge(exercise: Exercise, answer: Any, seed: int) -> Verdict:
    if exercise.cases and not callable(answer) and not is_blank(answer):
        advice = translate("Give check the function itself: its name, with no ( ) after it.")
        return wrong("not_a_function", advice)
    if exercise.planted and body_of(answer) == body_of(exercise.planted):
        advice = translate("Not tried yet. Find the bug, fix it, and run this cell again.")
        return Verdict("untried", None, advice)
    got = list(outcomes(exercise, answer, exercise.all_cases(seed)))
    if all(is_blank(outcome.result) for outcome in got):
        return Verdict("untried", None, translate(UNTRIED))
    right = outcomes(exercise, exercise.right, [outcome.case for outcome in got])
    for outcome, (_, wanted, _) in zip(got, right, strict=True):
        if not is_right(exercise, outcome, wanted):
            mistake, advice = diagnosis(exercise, answer, got, outcome, plain(wanted))
            return wrong(mistake, advice + evidence(exercise, outcome, wanted))
    return Verdict("right", None, translate("Right! {praise}", praise=translate(exercise.praise)))


def outcomes(exercise: Exercise, answer: Any, cases: list[tuple]) -> Iterator[Outcome]:
    if not exercise.cases or not callable(answer):
        yield Outcome((), as_meant(answer, exercise.right))
        return
    function = partial(exercise.trial, answer) if exercise.trial else answer
    for case in cases:
        outcome = Outcome(case, *attempt(function, case, exercise.seconds))
        yield outcome
        if isinstance(outcome.result, Stopped | RecursionError):  # one long wait is enough
            return


def is_right(exercise: Exercise, outcome: Outcome, wanted: Any) -> bool:
    with suppress(Exception):  # a result of the wrong kind is one more wrong result
        if exercise.accepts and exercise.accepts(outcome.result, *outcome.case):
            return True
    return same(outcome.result, wanted, exercise.tolerance)


def diagnosis(
    exercise: Exercise, answer: Any, got: list[Outcome], failed: Outcome, wanted: Any
) -> tuple[str | None, str]:
    fields = {}
    if isinstance(failed.result, Marker):  # it tells the cause, whatever the other cases gave
        got, fields = [failed], vars(failed.result)
    for name, message, mistaken in exercise.mistakes:
        pairs = zip(got, outcomes(exercise, mistaken, [one.case for one in got]), strict=False)
        if all(same(ours.result, theirs.result, exercise.tolerance) for ours, theirs in pairs):
            is_sure = exercise.cases or isinstance(wanted, str | set)  # many slips give one number
            guess = translate("A guess at why: {message}", message=translate(message))
            return name, translate(message, **fields) if is_sure else guess
    slip = common_slip(answer, failed.result, wanted, is_typed=not exercise.cases)
    return slip, translate(COMMON_SLIPS[slip] if slip else exercise.advice)


def common_slip(answer: Any, result: Any, wanted: Any, is_typed: bool) -> str | None:
    if isinstance(result, RecursionError | Stopped):
        return "endless_loop" if isinstance(result, Stopped) else "endless_recursion"
    parts = parts_reached([answer], globals_of(answer)) if isinstance(result, Exception) else []
    if is_blank(result) or any(map(is_unfilled, parts)):
        return "unfinished"
    if isinstance(result, NameError):
        return "unknown_name"
    if isinstance(result, BaseException | None):
        return "no_result" if result is None else "error"
    if isinstance(wanted, int | float) and isinstance(plain(result), str | list):
        if is_typed and isinstance(result, list) and len(result) == 2:
            return "decimal_comma"
        return "text_for_number" if isinstance(result, str) else "several_values"
    roundings = [round(wanted, n) for n in [1, 2, 3]] if isinstance(wanted, float) else []
    return "rounded" if is_typed and any(same(result, n, 0) for n in roundings if n) else None


def is_unfilled(part: Any) -> bool:
    """Is this a ..., or code that holds one? An index such as Z[..., 0] may have one of its own."""
    if not inspect.iscode(part) or not is_blank(part.co_consts):
        return part is ...
    cell = ast.parse("".join(linecache.getlines(part.co_filename)))  # empty, if there is no source
    lines = {line for *_, line in part.co_lines()}
    nodes = [node for node in ast.walk(cell) if getattr(node, "lineno", 0) in lines]
    dots = {node for node in nodes if isinstance(node, ast.Constant) and node.value is ...}
    indexes = [getattr(node.slice, "elts", []) for node in nodes if isinstance(node, ast.Subscript)]
    return not dots or len(dots) > sum(not dots.isdisjoint(index) for index in indexes)


def evidence(exercise: Exercise, failed: Outcome, wanted: Any) -> str:
    """The failing case. A value has none: its expected result would give the answer away."""
    if not exercise.cases:
        return "\n  " + translate("your answer: {answer}", answer=describe(failed.result))
    names = list(inspect.signature(exercise.trial or exercise.right).parameters)
    given = zip(names[bool(exercise.trial) :], failed.case, strict=False)
    result = failed.result.shown if isinstance(failed.result, Marker) else describe(failed.result)
    lines = {
        translate("input:    "): ", ".join(f"{name} = {describe(value)}" for name, value in given),
        translate("result:   "): result,
        translate("expected: "): describe(wanted),
        translate("printed:  "): ("\n" + " " * 12).join(failed.printed.splitlines()[:8]),
    }
    return "".join(f"\n  {label}{text}" for label, text in lines.items() if text)


def body_of(function: Any) -> list[str] | None:
    try:
        definition: Any = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        return [ast.dump(statement) for statement in definition.body]
    except (OSError, TypeError, SyntaxError, AttributeError):
        return None
