"""Solve a workbook as a reader does: type each step, run it, and see its picture appear."""

import os
import re
from pathlib import Path

import pytest

pytest.importorskip("playwright", reason="No Playwright: pip install -r requirements-dev.txt")

from playwright.sync_api import expect

from tools.notebook_parts import solution_in

pytestmark = pytest.mark.slow
SCREENSHOTS = os.environ.get("CELL_BY_CELL_SCREENSHOTS")


def type_solution(notebook, index, stub, folds):
    solution = solution_in(folds)
    notebook.cell(index).locator(".cm-content").click()
    notebook.page.keyboard.press("ControlOrMeta+A")
    notebook.page.keyboard.insert_text(f"{solution}\n\n{stub.splitlines()[-1]}")


@pytest.mark.parametrize("name", ["W1_logistic_regression", "W2_decision_tree"])
def test_a_workbook_is_solved_by_typing(lab, name):
    with lab.open(f"{name}.ipynb") as notebook:
        cells = notebook.cells()
        for index in notebook.tagged("exercise"):
            type_solution(notebook, index, cells[index]["source"], cells[index + 1]["source"])
        notebook.run_all()

        for index, cell in enumerate(cells):
            if "slider" in cell["metadata"].get("tags", []):
                shown = notebook.slider(index)
                before = shown.pixels()
                shown.drag(0, 0.9)
                expect(shown.picture).not_to_have_attribute("src", before)
            elif re.search(r"^ *show\(", cell["source"], re.M):
                expect(notebook.cell(index).locator(".jp-OutputArea img")).to_be_visible()
            else:
                continue
            if SCREENSHOTS:
                notebook.page.screenshot(path=Path(SCREENSHOTS, f"{name[:2]}_cell_{index:02}.png"))

        outputs = [output for cell in notebook.cells() for output in cell.get("outputs", [])]
        assert not [out for out in outputs if "ename" in out or out.get("name") == "stderr"]
        praised = [out for out in outputs if "".join(out.get("text", "")).startswith("Right!")]
        assert len(praised) == len(notebook.tagged("exercise"))
        assert re.search(r"Done: (\d+) of \1\.", "".join(outputs[-1]["text"]))
