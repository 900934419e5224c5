"""Run each lesson as a reader might: solve it, run each cell twice, and go back to the sliders."""

import re
import shutil
import subprocess
import sys

import nbformat
from lesson_files import (
    LESSONS,
    NOTEBOOKS,
    ROOT,
    code_of,
    each_of,
    printed,
    read,
    tagged,
    tags,
)
from nbclient import NotebookClient

from tools.notebook_parts import solved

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


# Far worse than any reader: every name of the lesson is emptied, overwritten and deleted.
SPOIL_THE_LESSON = """
import builtins
for spoilt in {names}:
    if isinstance(globals().get(spoilt), (list, dict)):
        globals()[spoilt].clear()
    if builtins.type(globals().get(spoilt)).__name__ == "ndarray":
        globals()[spoilt].fill(0)
    globals()[spoilt] = 1.6
len = sum = range = None
"""


@each_of(NOTEBOOKS)
def test_solved_with_every_cell_run_twice(lesson):
    code = code_of(lesson)
    names = {name for source, _ in code for name in re.findall(r"^(\w+)[ ,].*=", source, re.M)}
    spoil = SPOIL_THE_LESSON.format(names=sorted(names))
    sources = [solved(*cell) + (spoil if cell[1] else "") for cell in code]
    twice = [source for source in sources for _ in range(2)]
    cells = [nbformat.v4.new_code_cell(source) for source in [*twice, MOVE_EVERY_SLIDER]]

    NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=str(lesson.parent))

    assert int(printed(cells[-1])) == len(tagged(lesson, "slider"))
    saved = [cell for cell in read(lesson).cells if cell.cell_type == "code"]
    for before, first, second in zip(saved, cells[::2], cells[1::2], strict=False):
        assert printed(second) == printed(first), f"The second run differs:\n{before.source}"
        assert all(output.get("name") != "stderr" for output in first.outputs), printed(first)
        if "exercise" in tags(before):
            assert re.search(r"^Right!", printed(first), re.M), printed(first)
        elif lesson in LESSONS:
            assert printed(first) == printed(before), "an exercise changed a later cell"
        else:
            assert not re.search("waits for step|to do$", printed(first), re.M)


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
