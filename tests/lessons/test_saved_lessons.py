"""What can be seen in the lessons without running them."""

import ast
import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest
from lesson_files import LESSONS, ROOT, every_lesson, exercise_number, printed, read, tagged, tags

import helpers

# Each of these is built in a lesson; the other modules are plumbing, or the finished estimators.
LESSON_MODULES = ["logistic", "tree", "metrics"]


def syntax(function):
    if ast.get_docstring(function):
        function.body.pop(0)
    return ast.dump(function)


def functions_in(source):
    return {n.name: syntax(n) for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}


def test_lesson_functions_are_those_in_helpers():
    taught = {}
    for lesson in LESSONS:
        for cell in tagged(lesson, "library"):
            assert not taught.keys() & functions_in(cell.source).keys()
            taught |= functions_in(cell.source)
    shipped = {}
    for module in LESSON_MODULES:
        shipped |= functions_in(inspect.getsource(import_module(f"helpers.{module}")))
    assert taught == shipped
    assert set(taught) <= set(helpers.__all__)


@every_lesson
def test_saved_from_one_clean_run(lesson):
    notebook = read(lesson)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert set(output.get("data", {})) <= {"text/plain", "text/html"}
        for image in re.findall(r"<img[^>]*>", output.get("data", {}).get("text/html", "")):
            assert re.search(r'alt="[^"]{15}', image)


@every_lesson
def test_every_stub_reads_not_tried_yet(lesson):
    stubs = tagged(lesson, "exercise")
    assert len(stubs) in ([1] if lesson == LESSONS[0] else [2, 3, 4])
    assert all(printed(stub).startswith("Not tried yet") for stub in stubs)
    known = import_module(f"helpers.classroom.exercises.lesson_{lesson.name[:2]}").EXERCISES
    assert [exercise_number(stub) for stub in stubs] == list(known)


@every_lesson
def test_every_exercise_has_its_heading_hint_and_solution(lesson):
    cells = read(lesson).cells
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        if "exercise" in tags(cell):
            assert f"Exercise {exercise_number(cell)} " in before.source
            assert tags(after) == ["solution"]
            assert re.findall(r"<summary>(.*)</summary>\n\n", after.source) == ["Hint", "Solution"]


@every_lesson
def test_slider_cells_are_tagged_and_saved_with_a_picture(lesson):
    for cell in read(lesson).cells:
        if cell.cell_type == "code":
            assert ("slider" in tags(cell)) == bool(re.search(r"^slider\(", cell.source, re.M))
    assert all("<img" in printed(cell) for cell in tagged(lesson, "slider"))


@every_lesson
def test_links_resolve_and_the_end_leads_on(lesson):
    texts = [cell.source for cell in read(lesson).cells if cell.cell_type == "markdown"]
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", "\n".join(texts)):
        assert lesson.parent / target in LESSONS
    assert "## What you now know" in texts[-1]
    for following in LESSONS[LESSONS.index(lesson) + 1 :][:1]:
        assert f"]({following.name})" in texts[-1]


def test_links_in_the_manual_resolve():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


@pytest.mark.parametrize(
    ("name", "result"), [("04_logistic_regression", "0.9565"), ("07_decision_tree", "29 of 30")]
)
def test_whole_algorithm_runs_in_an_empty_file(name, result, tmp_path):
    (cell,) = tagged(ROOT / "notebooks" / f"{name}.ipynb", "whole")
    assert "helpers" not in cell.source
    (tmp_path / "pasted.py").write_text(cell.source, encoding="utf-8")
    output = subprocess.check_output([sys.executable, "-I", "pasted.py"], cwd=tmp_path, text=True)
    assert result in output
