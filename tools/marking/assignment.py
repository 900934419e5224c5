"""The lesson or workbook that is set as homework, and where the course teaches its exercises."""

import re
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import nbformat

from helpers.classroom.scratch_cells import CALL_TO_CHECK
from tools.notebook_parts import number_of, solution_in

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9W][0-9]_*.ipynb"))
TAUGHT_AT = tomllib.loads(Path(__file__).with_name("taught_at.toml").read_text(encoding="utf-8"))


def numbers_in(source: str) -> list[str]:
    """The exercises that this code checks, outside its comments."""
    return CALL_TO_CHECK.findall(re.sub(r"(?m)^\s*#.*", "", source))


class Assignment:
    def __init__(self, name: str) -> None:
        """`name` is a number, such as W1 or 05, or the path of a notebook of the course."""
        self.key = number_of(name)
        paths = {number_of(path.name): path for path in NOTEBOOKS}
        is_path = name.endswith(".ipynb")
        if not name or self.key not in paths or (is_path and not Path(name).is_file()):
            sys.exit(f"There is no notebook {name}. Name one of these: {', '.join(paths)}.")
        self.path = Path(name) if is_path else paths[self.key]
        self.handout = f"{self.key}_homework.ipynb"
        cells = nbformat.read(self.path, as_version=4).cells
        self.title = cells[0].source.splitlines()[0].strip("# ")
        self.code = [cell.source for cell in cells if cell.cell_type == "code"]
        self.set_up = next(source for source in self.code if "sys.path.insert" in source)
        self.exercises: dict[str, dict] = {}
        text = ""
        for cell, after in pairwise([*cells, nbformat.v4.new_markdown_cell()]):
            if cell.cell_type != "code":
                text += cell.source + "\n"
            elif numbers_in(cell.source):
                number = numbers_in(cell.source)[-1]
                heading = [self.title, *re.findall(r"(?m)^## (.*)", text)][-1]
                self.exercises[number] = {
                    "id": cell.id,
                    "title": "".join(re.findall(rf"# .*{number}\b[ ·`]*([^`\n]*)", text)[-1:]),
                    "place": f"{self.key}: {heading}",
                    "call": cell.source[cell.source.rindex("check(") :],
                    "allowed": re.findall(r"\w+", f"{cell.source} {solution_in(after.source)}"),
                }

    def where_taught(self, number: str, mistake: str | None) -> str:
        listed = TAUGHT_AT.get(f"{number} {mistake}") or TAUGHT_AT.get(number)
        place = listed or self.exercises[number]["place"]
        return ("Workbook " if place.startswith("W") else "Lesson ") + place
