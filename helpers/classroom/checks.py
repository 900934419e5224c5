"""What a notebook calls to check a reader's answers, and to follow them through a workbook."""

import inspect
from typing import Any
from unittest.mock import patch

from IPython import get_ipython

from helpers.classroom.exercise import exercises_of, find
from helpers.classroom.judging import Verdict, judge, wrong
from helpers.classroom.language import translate
from helpers.classroom.scratch_cells import ScratchCells, globals_of, names_reached

EARLIER_STEP = (
    "This step is fine, but it needs {name}, which is not right yet. Go back to step {number}."
)
WAITING = "This cell waits for step {number}, {name}. When that is right, run this cell again."
STATUSES = {"right": "done", "wrong": "not right yet", "untried": "to do"}

if shell := get_ipython():  # every lesson imports `check` in its first cell
    ScratchCells(shell)


def check(number: str, answer: Any) -> None:
    """Say whether `answer` solves the exercise with this number, such as "1.2"."""
    print(verdict(number, answer).message)


def verdict(number: str, answer: Any, seed: int = 0) -> Verdict:
    """What `check` prints, as data: `status`, `mistake` and `message`. `seed` draws the cases.

    The mistake is "earlier_step" where a workbook's step is right but for one that it calls.
    """
    exercise = find(number)
    alone = judge(exercise, answer, seed)
    if alone.status == "right" or not exercise.step:
        return alone
    names = globals_of(answer)
    called = names_reached([answer], names) - {exercise.step}
    steps = {n: e for n, e in exercises_of(number.partition(".")[0]).items() if e.step in called}
    with patch.dict(names, {step.step: step.right for step in steps.values()}):
        helped = judge(exercise, answer, seed) if steps else alone
    if helped.status != "right":
        return helped
    for earlier, step in steps.items():
        if judge(step, names.get(step.step, ...), seed).status != "right":
            advice = translate(EARLIER_STEP, name=step.step, number=earlier)
            return wrong("earlier_step", advice)
    return alone


def status_of(number: str, names: dict[str, Any]) -> str:
    return verdict(number, names.get(find(number).step, ...)).status


def ready(*numbers: str) -> bool:
    """Are these steps of a workbook right? If not, say which one the picture waits for."""
    names = inspect.stack(0)[1].frame.f_globals
    for number in numbers:
        if status_of(number, names) != "right":
            print(translate(WAITING, name=find(number).step, number=number))
            return False
    return True


def progress(workbook: str) -> None:
    """List the steps of a workbook, such as "W1": what is done, and what is left."""
    names, steps = inspect.stack(0)[1].frame.f_globals, exercises_of(workbook)
    statuses = {number: status_of(number, names) for number in steps}
    for number, status in statuses.items():
        print(f"{number:<6} {steps[number].step:<22} {translate(STATUSES[status])}")
    done = list(statuses.values()).count("right")
    print("\n" + translate("Done: {done} of {steps}.", done=done, steps=len(steps)))
