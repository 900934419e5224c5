"""Run the commands of docs/handouts.md as they are written."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    course = tmp_path_factory.mktemp("我的 课程")
    for folder in ["notebooks", "docs/templates"]:
        shutil.copytree(ROOT / folder, course / folder)
    doc = (ROOT / "docs" / "handouts.md").read_text(encoding="utf-8")
    for command in re.findall(r"```sh\n\.venv/bin/python (.*)\n```", doc):
        # No shell, since the ones on Windows leave * as it is.
        subprocess.run([sys.executable, *command.split()], cwd=course, check=True)
    return course / "dist"


def parse(html):
    return BeautifulSoup(html, "html.parser")


def read_page(exported, kind, lesson):
    return parse((exported / kind / f"{lesson.stem}.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("kind", ["handouts", "worksheets", "slides"])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_page_keeps_the_pictures_and_links_and_the_right_solutions(exported, kind, lesson):
    page, cells = read_page(exported, kind, lesson), nbformat.read(lesson, as_version=4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    saved = parse("".join(output.get("text/html", "") for output in outputs))
    pictures = [picture["alt"] for picture in page.select(".jp-OutputArea img, .picture img")]
    assert pictures == [picture["alt"] for picture in saved.select("img")]

    solutions = sum("solution" in cell.metadata.get("tags", []) for cell in cells)
    assert len(page.select(".celltag_solution")) == (0 if kind == "worksheets" else solutions)

    for link in page.select("a[href]:not([href^='#']):not([href^='http'])"):
        assert (exported / kind / link["href"].split("#")[0]).exists()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_slide_holds_one_text_cell_or_one_picture_at_most(exported, lesson):
    slides = read_page(exported, "slides", lesson).select("main > .slide")
    assert max(len(slide.select(".jp-MarkdownCell, img")) for slide in slides) == 1
