"""Time `run.py mark` and plain `nbgrader autograde` on the same generated submissions of W1.

python benchmarks/marking.py [COUNT]    120 submissions by default; needs requirements-marking.txt
"""

import csv
import os
import random
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tools.notebook_parts import solution_in  # noqa: E402

WORKBOOK = ROOT / "notebooks" / "W1_logistic_regression.ipynb"
SLIPS = [("-z", "z"), ("np.mean", "np.sum"), (" / len(y)", ""), (" - learning", " + learning")]
TEST = """from helpers import verdict
said = verdict({}, seed=1)
assert said.status == "right" or said.mistake == "earlier_step"
"""
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1"}
# nbgrader calls the command alembic, which stands beside this Python.
ENVIRONMENT["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


def for_nbgrader(source: str, name: str, is_test: bool) -> nbformat.NotebookNode:
    kind = {"grade": is_test, "locked": is_test, "solution": not is_test, "schema_version": 3}
    points = {"points": 1} if is_test else {}
    return new_code_cell(source, metadata={"nbgrader": {"grade_id": name, **kind, **points}})


def write_submission(student: int, ours: Path, theirs: Path) -> None:
    """About one step in five has a slip. Each grader judges each step once."""
    rng, notebook = random.Random(student), nbformat.read(WORKBOOK, as_version=4)
    notebook.cells[0].source += f"\n\nStudent {student}"  # equal files would be marked only once
    plain = []
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            cell.outputs = []
        if "exercise" not in cell.metadata.get("tags", []):
            plain.append(cell)
            continue
        answer = solution_in(notebook.cells[place + 1].source)
        for old, new in SLIPS:
            answer = answer.replace(old, new) if rng.random() < 0.2 else answer
        arguments = cell.source.rpartition("check(")[2].rstrip(")")
        cell.source = f"{answer}\ncheck({arguments})"
        plain.append(for_nbgrader(answer, f"answer{place}", is_test=False))
        plain.append(for_nbgrader(TEST.format(arguments), f"test{place}", is_test=True))
    for file, cells in [(ours, notebook.cells), (theirs, plain)]:
        file.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(nbformat.from_dict({**notebook, "cells": cells}), file)


def timed(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time (which Windows gives as 0)."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, input=b"", capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - began, sum(os.times()[2:4]) - used


def marks_in(file: Path, student: str, mark: str) -> dict[str, float]:
    rows = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())
    return {row[student]: float(row[mark]) for row in rows}


def main(count: int, folder: Path) -> None:
    write_submission(-1, folder / "unused.ipynb", folder / "source/W1/W1.ipynb")
    for n in range(count):
        write_submission(n, folder / f"ours/s{n}.ipynb", folder / f"submitted/s{n}/W1/W1.ipynb")
    timed(folder, "nbgrader", "generate_assignment", "W1")
    mark = ["tools.mark", "W1", "ours", "--seed=1"]
    times = {
        "`run.py mark`": timed(folder, *mark),
        "The same again, with nothing changed": timed(folder, *mark),
        "`nbgrader autograde`": timed(folder, "nbgrader", "autograde", "W1"),
    }
    timed(folder, "nbgrader", "export")
    ours = marks_in(folder / "ours/marked/marks.csv", "student", "mark")
    if ours != marks_in(folder / "grades.csv", "student_id", "score"):
        sys.exit("The two give different marks, so their times cannot be compared.")
    print(f"| {count} submissions | Seconds | Processor seconds |\n|---|--:|--:|")
    for name, (wall, processor) in times.items():
        print(f"| {name} | {wall:.0f} | {processor:.0f} |")
    (first, _), _, (plain, _) = times.values()
    mean = sum(ours.values()) / count
    print(f"\n{plain / first:.1f} times as fast, with the same marks (mean {mean:.2f} of 5).")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 120, Path(scratch))
