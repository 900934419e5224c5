"""Read the saved lessons."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def read(lesson):
    return nbformat.read(lesson, as_version=4)


def tags(cell):
    return cell.metadata.get("tags", [])


def tagged(lesson, tag):
    return [cell for cell in read(lesson).cells if tag in tags(cell)]


def printed(cell):
    """The words of a cell's output, captions and descriptions included, without the pixels."""
    parts = [out.get("text") or " ".join(map(str, shown(out))) for out in cell.outputs]
    return re.sub(r"base64,[A-Za-z0-9+/=]+", "", "".join(parts))


def shown(output):
    data = output.get("data", {})
    return data.get("text/plain", ""), data.get("text/html", "")


def exercise_number(cell):
    return re.search(r'^check\("([\d.]+)"', cell.source, re.M)[1]
