"""Run each lesson as a reader would: fill in every solution, then go back to the sliders."""

import re
import shutil
import subprocess
import sys

import nbformat
from lesson_files import LESSONS, ROOT, every_lesson, printed, read, tagged, tags
from nbclient import NotebookClient

# This runs last, so it also catches a later cell that changes a name which a slider draws with.
MOVE_EVERY_SLIDER = """
import warnings
from helpers.classroom.sliders import on_screen

warnings.simplefilter("error")
for shown in on_screen.values():
    first = shown.showing()
    for control in shown.controls.values():
        start, pictures = control.value, set()
        stops = getattr(control, "options", None) or [
            control.min + control.step * step
            for step in range(round((control.max - control.min) / control.step) + 1)
        ]
        for control.value in [stops[0], stops[len(stops) // 2], stops[-1]]:
            assert "<img" in shown.showing(), shown.showing()
            pictures.add(shown.showing().split("base64,")[1].split('"')[0])
        assert len(pictures) > 1, f"{control.description} changes nothing"
        control.value = start
    assert shown.showing() == first, f"later cells changed: {shown.picture.alt}"
print(len(on_screen))
"""


@every_lesson
def test_solutions_pass_and_sliders_draw(lesson):
    notebook, saved = read(lesson), read(lesson)
    for cell, following in zip(notebook.cells, notebook.cells[1:], strict=False):
        if "exercise" in tags(cell):
            (solution,) = re.findall(r"```python\n(.*?)```", following.source, re.S)
            stub, call = cell.source.rsplit("\ncheck(", 1)
            cell.source = f"{stub}\n{solution}\ncheck({call}"
    notebook.cells.append(nbformat.v4.new_code_cell(MOVE_EVERY_SLIDER))

    NotebookClient(notebook).execute(cwd=str(lesson.parent))

    assert printed(notebook.cells[-1]).strip() == str(len(tagged(lesson, "slider")))
    for cell, before in zip(notebook.cells, saved.cells, strict=False):
        if "exercise" in tags(cell):
            assert re.search(r"^Right!", printed(cell), re.M), printed(cell)
        elif cell.cell_type == "code":
            assert printed(cell) == printed(before), "a solution changed a later cell"


def copy_of_the_course(folder):
    for name in ["helpers", "notebooks", "tools"]:
        shutil.copytree(ROOT / name, folder / name)
    (folder / "tests").mkdir()
    for name in ["conftest.py", "tests/nbval_pictures.cfg"]:
        shutil.copy(ROOT / name, folder / name)
    return folder / "notebooks" / LESSONS[1].name


def test_saving_twice_leaves_no_diff(tmp_path):
    lesson, versions = copy_of_the_course(tmp_path), []
    for _ in range(2):
        subprocess.run([sys.executable, tmp_path / "tools/save_lessons.py", lesson], check=True)
        versions.append(lesson.read_bytes())
    assert versions[0] == versions[1]


def test_nbval_notices_a_sigmoid_without_its_sign(tmp_path):
    lesson = copy_of_the_course(tmp_path)
    command = [sys.executable, "-B", "-m", "pytest", "--nbval", lesson]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
    for file in [lesson, tmp_path / "helpers/logistic.py"]:
        right = file.read_text(encoding="utf-8")
        file.write_text(right.replace("np.exp(-z))", "np.exp(z))"), encoding="utf-8")
        assert subprocess.run(command, cwd=tmp_path).returncode == 1
        file.write_text(right, encoding="utf-8")
