"""The checks reject every wrong answer that we can make, and accept right ones of any form."""

import re
from dataclasses import replace

import pytest
from lesson_files import NOTEBOOKS, code_of, each_of, exercise_number, trials
from mutants import mutants
from quick_run import quick_kernel

from helpers import verdict
from helpers.classroom.answers import same
from helpers.classroom.exercise import find
from helpers.classroom.judging import is_right, outcomes


def passes(exercise, answer, **changes):
    """As `verdict`, but it stops at the first wrong result. `changes` apply to the answer alone."""
    cases = exercise.all_cases(seed=0)
    got = outcomes(replace(exercise, **changes), answer, cases)
    pairs = zip(got, outcomes(exercise, exercise.right, cases), strict=False)
    return all(is_right(exercise, ours, right.result) for ours, right in pairs)


def surviving_mutants(number, source, solution, names):
    exercise, checked = find(number), re.search(r'^check\("[^"]+", (.+)\)', source, re.M)[1]

    def answer_from(code):
        exec(code, own := dict(names))
        return eval(checked, own)

    right = answer_from(solution)
    assert verdict(number, right).status == "right", verdict(number, right).message
    impatient = replace(exercise, seconds=exercise.seconds / 5)
    for line, code in mutants(solution):
        try:
            answer = answer_from(code)
        except Exception:
            continue
        # A value that is the same to two decimals is the same answer.
        if passes(impatient, answer) and (exercise.cases or not same(answer, right, 0.006)):
            yield line
    for place, value in enumerate(exercise.cases[0] if exercise.cases else []):

        def deaf(answer, *case, place=place, value=value):
            case = [*case[:place], value, *case[place + 1 :]]
            return exercise.trial(answer, *case) if exercise.trial else answer(*case)

        if passes(impatient, right, trial=deaf):
            yield f"argument {place + 1} is ignored"


@each_of(NOTEBOOKS)
@pytest.mark.filterwarnings("ignore")
def test_every_mutant_of_every_solution_is_rejected(lesson):
    survivors = {}
    with quick_kernel() as (run, names):
        for source, solution in code_of(lesson):
            if solution is None:
                run(source)
                continue
            number = exercise_number(source)
            if lines := set(surviving_mutants(number, source, solution, names)):
                survivors[number] = lines
            if find(number).step:
                run(solution)
    assert survivors == {number: set(lines) for number, lines in trials(lesson).EQUIVALENT.items()}


@each_of(NOTEBOOKS)
def test_right_answers_written_in_other_ways_are_accepted(lesson):
    also_right = trials(lesson).ALSO_RIGHT
    for number in (exercise_number(source) for source, solution in code_of(lesson) if solution):
        if find(number).cases:
            assert len(also_right.get(number, [])) >= 2, number
        for seed, answer in enumerate(also_right.get(number, [])):
            for said in verdict(number, answer), verdict(number, answer, seed=seed + 1):
                assert said.status == "right", f"{number}: {said.message}"


@each_of(NOTEBOOKS)
def test_wrong_answers_are_rejected_and_named(lesson):
    for number, answer, mistake in trials(lesson).WRONG:
        said = verdict(number, answer)
        assert (said.status, said.mistake) == ("wrong", mistake), f"{number}: {said.message}"
