"""Students keep their saved lessons, so those of the first release must run on today's helpers."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from lesson_files import ROOT, printed
from nbclient import NotebookClient

from tools.notebook_parts import solved

RELEASED = json.loads(Path(__file__).with_name("lessons_at_7a7d02c.json").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASED)
def test_it_runs_and_its_solutions_are_still_right(name):
    cells, verdicts = [], {}
    for cell in RELEASED[name]:
        cells.append(nbformat.v4.new_code_cell(cell["code"]))
        if "solution" in cell:
            cells.append(nbformat.v4.new_code_cell(solved(cell["code"], cell["solution"])))
            verdicts |= {len(cells) - 2: "^Not tried yet", len(cells) - 1: "^Right!"}

    NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=str(ROOT / "notebooks"))

    for place, verdict in verdicts.items():
        assert re.search(verdict, printed(cells[place]), re.M), printed(cells[place])
    assert all(out.get("name") != "stderr" for cell in cells for out in cell.outputs)
