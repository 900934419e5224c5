"""A lesson survives other seeds, and each change that its text invites."""

import re

import pytest
from lesson_files import NOTEBOOKS, code_of, each_of, exercise_number, trials
from quick_run import quick_kernel

from helpers.classroom.exercise import find

SEED = re.compile(r"(random_state=|default_rng\(|\bseed ?= ?)(\d+)")


def cells_of(lesson):
    """A lesson without its exercises, or a workbook with its steps solved."""
    cells = []
    for source, solution in code_of(lesson):
        if solution is None or find(exercise_number(source)).step:
            cells.append(solution or source)
    return cells


def run_all(cells):
    with quick_kernel() as (run, _):
        for cell in cells:
            run(cell)


@each_of([lesson for lesson in NOTEBOOKS if any(SEED.search(code) for code, _ in code_of(lesson))])
@pytest.mark.parametrize("shift", [1, 2])
@pytest.mark.slow
def test_other_seeds(lesson, shift):
    run_all(SEED.sub(lambda old: f"{old[1]}{int(old[2]) + shift}", c) for c in cells_of(lesson))


@each_of(NOTEBOOKS)
def test_invited_changes(lesson):
    for old, new in trials(lesson).CHANGES:
        cells = cells_of(lesson)
        places = [place for place, cell in enumerate(cells) if old in cell]
        assert places, f"No cell holds {old!r}."
        cells[places[0]] = cells[places[0]].replace(old, new, 1)
        print(f"With {new!r}:")
        run_all(cells)
