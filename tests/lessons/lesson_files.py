"""Read the saved lessons and workbooks."""

import re
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

from tools.notebook_parts import solution_in

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
NOTEBOOKS = LESSONS + sorted((ROOT / "notebooks").glob("W*.ipynb"))
# A project is a workbook with no checks: a person marks it.
PROJECTS = [path for path in NOTEBOOKS if b"check(" not in path.read_bytes()]
WORKBOOKS = [path for path in NOTEBOOKS if path not in LESSONS + PROJECTS]


def each_of(paths):
    return pytest.mark.parametrize("lesson", paths, ids=lambda path: path.stem)


def read(lesson):
    return nbformat.read(lesson, as_version=4)


def tags(cell):
    return cell.metadata.get("tags", [])


def tagged(lesson, tag):
    return [cell for cell in read(lesson).cells if tag in tags(cell)]


def printed(cell):
    """The words of a cell's output, captions and descriptions included, without the pixels."""
    parts = [out.get("text") or " ".join(map(str, shown(out))) for out in cell.outputs]
    return re.sub(r'base64,[A-Za-z0-9+/=]+|style="max-width[^>]*>', "", "".join(parts))


def shown(output):
    data = output.get("data", {})
    return data.get("text/plain", ""), data.get("text/html", "")


def exercise_number(source):
    return re.search(r'^check\("(W?[\d.]+)"', source, re.M)[1]


def code_of(lesson):
    """Each code cell, as its source and its solution. Only an exercise has a solution."""
    cells = read(lesson).cells
    return [
        (cell.source, solution_in(after.source) if "exercise" in tags(cell) else None)
        for cell, after in zip(cells, [*cells[1:], None], strict=True)
        if cell.cell_type == "code"
    ]


def trials(lesson):
    """The answers and the changes to try on this lesson, from the folder `trials`."""
    kind = "lesson_" + lesson.name[:2] if lesson in LESSONS else "workbook_" + lesson.name[1]
    return import_module(f"trials.{kind}")
