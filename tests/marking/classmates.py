"""Make submissions from a handout, as students would."""

import nbformat

from tools.homework import handout
from tools.marking.assignment import Assignment, numbers_in
from tools.notebook_parts import solution_in


def solutions(key):
    cells = nbformat.read(Assignment(key).path, as_version=4).cells
    return {
        numbers_in(cell.source)[-1]: solution_in(after.source)
        for cell, after in zip(cells, cells[1:], strict=False)
        if "exercise" in cell.metadata.get("tags", [])
    }


def submission(key, answers=None):
    """The handout with its solutions typed in, but for `answers`. None leaves a stub as it is."""
    notebook = nbformat.reads(handout(Assignment(key)), as_version=4)
    for number, answer in (solutions(key) | (answers or {})).items():
        if answer is not None:
            cell = notebook.cells[place_of(notebook, number)]
            stub, call = cell.source.rsplit("\ncheck(", 1)
            cell.source = f"{'' if key[0] == 'W' else stub}\n{answer}\n\ncheck({call}".lstrip()
    return notebook


def place_of(notebook, number):
    code = (cell.source if cell.cell_type == "code" else "" for cell in notebook.cells)
    return next(place for place, source in enumerate(code) if number in numbers_in(source))


def slip(key, number, old, new):
    """The solution with one change."""
    assert old in solutions(key)[number]
    return {number: solutions(key)[number].replace(old, new)}


def with_cell(notebook, source, after):
    notebook.cells.insert(place_of(notebook, after) + 1, nbformat.v4.new_code_cell(source))
    return notebook


def save(notebook, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, file)
