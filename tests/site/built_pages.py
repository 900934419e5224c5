"""Build pages as a teacher does, and ask questions of them."""

import os
import shutil
import subprocess
import sys
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MODULES = {"site": "tools.website", "slides": "tools.slides"}
OPEN_FOLDS = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


def run_py(*arguments):
    subprocess.run([sys.executable, ROOT / "run.py", *arguments], check=True)


def copy_course(folder):
    """With no notebooks."""
    for name in ["helpers", "tools", "docs"]:
        shutil.copytree(ROOT / name, folder / name)
    (folder / "notebooks" / "zh").mkdir(parents=True)
    shutil.copy(ROOT / "notebooks" / "glossary.md", folder / "notebooks")
    return folder


def build_in(course, kind, *arguments):
    command = [PYTHON, "-m", MODULES[kind], *arguments]
    return subprocess.run(command, cwd=course, capture_output=True, encoding="utf-8")


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def broken_links(folder):
    broken = []
    for path in folder.rglob("*.html"):
        for tag in parsed(path).select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag["src"])
            if not address.scheme:
                target = (path.parent / unquote(address.path or path.name)).resolve()
                anchor = unquote(address.fragment)
                if not target.is_file() or (anchor and not parsed(target).find(id=anchor)):
                    broken.append((path.name, address.geturl()))
    return broken


def axe_violations(page):
    """Against WCAG 2.2, levels A and AA."""
    page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8"))
    rules = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate("how => axe.run(how)", {"runOnly": rules, "preload": False})
    return [
        (rule["id"], node["html"][:120], node["failureSummary"])
        for rule in found["violations"]
        for node in rule["nodes"][:3]
    ]


def showing(slider):
    """The file and the caption on screen, once the picture has caught up with the handles."""
    slider.and_(slider.page.locator("[aria-busy=false]")).wait_for()
    picture = slider.locator("img")
    assert picture.evaluate("picture => picture.naturalWidth") > 0
    return [picture.get_attribute("src").split("/")[-1], slider.locator(".says").text_content()]
