"""Open each lesson as a reader does, at 150% zoom: look at it, run it, and move its sliders.

Set CELL_BY_CELL_SCREENSHOTS to a folder to keep pictures of every lesson in both themes.
"""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

import nbformat
import pytest

pytest.importorskip("playwright", reason="No Playwright: pip install -r requirements-dev.txt")

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tools.lab_driver import LESSONS, NOTEBOOK, SCREEN

pytestmark = pytest.mark.slow
SCREENSHOTS = os.environ.get("CELL_BY_CELL_SCREENSHOTS")

# JupyterLab fills in the cells far from the screen when it is idle, and formulas after that.
FAULTS_ON_THE_PAGE = f"""() => {NOTEBOOK}.widgets.flatMap((cell, index) => {{
    const all = selector => [...cell.node.querySelectorAll(selector)];
    const faults = [];
    if (cell.model.type == "markdown") {{
        const text = all(".jp-RenderedMarkdown")[0]?.cloneNode(true);
        text?.querySelectorAll("code, mjx-container").forEach(node => node.remove());
        if (!text?.textContent) faults.push("no text");
        const raw = text?.textContent.match(/\\$(?!\\d)|\\\\[a-z]+|\\*\\*|```|\\|---/);
        if (raw) faults.push(`not typeset: ${{raw}}`);
        if (cell.model.sharedModel.source.includes("$$") && !all("mjx-container[display]").length)
            faults.push("a formula is missing");
        for (const formula of all('mjx-merror, mjx-math [style*="red"]'))
            faults.push(`error in formula: ${{formula.closest("mjx-container").textContent}}`);
        const folds = all(".jp-RenderedMarkdown details:not([open]) > summary + *");
        if (folds.length != cell.model.sharedModel.source.split("<details>").length - 1)
            faults.push("a fold is open, empty or missing");
    }} else if (!cell.outputHidden) {{
        const outputs = cell.model.outputs.toJSON();
        const saved = outputs.filter(out => String(out.data?.["text/html"]).includes("<img"));
        // JupyterLab 4.4 hides whole cells that are off the screen.
        const pictures = all(".jp-OutputArea img").filter(img =>
            cell.node.checkVisibility() ? img.checkVisibility() : !img.closest(".slider-live"));
        if (pictures.length != saved.length)
            faults.push(`${{pictures.length}} pictures in place of ${{saved.length}}`);
        if (pictures.some(picture => !picture.naturalWidth)) faults.push("a broken picture");
        if (pictures.some(picture => picture.offsetHeight > {NOTEBOOK}.node.offsetHeight))
            faults.push("a picture is taller than the view");
        if (pictures.some(picture => picture.alt.length < 15)) faults.push("no alt text");
        for (const out of outputs)
            if (out.ename || out.name == "stderr") faults.push(out.evalue ?? String(out.text));
        if (/model not found|Loading widget/.test(cell.node.textContent)) faults.push("no widget");
    }} else if (/base64|<img|<style/.test(all(".jp-OutputPlaceholder")[0]?.textContent))
        faults.push("a folded output shows markup");
    return faults.map(fault => `cell ${{index}}: ${{fault}}`);
}})"""

PAGE_DOWN = """scroller => {
    const top = scroller.scrollTop, last = [...scroller.querySelectorAll(".jp-Cell")].at(-1);
    if (last.getBoundingClientRect().bottom < scroller.getBoundingClientRect().bottom) return false;
    scroller.scrollTop += scroller.clientHeight - 40;
    return scroller.scrollTop > top;
}"""


def faults_on_the_page(notebook):
    with suppress(PlaywrightTimeout):
        notebook.page.wait_for_function(f"() => !({FAULTS_ON_THE_PAGE})().length", polling=250)
    return notebook.page.evaluate(FAULTS_ON_THE_PAGE)


def assert_fits_the_screen(shown):
    box = shown.box.bounding_box()
    room = shown.page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()
    assert box["height"] <= room["height"]
    cut_off = shown.box.locator("*").evaluate_all(
        """parts => parts
            .filter(part => part.matches(".widget-label, .widget-readout, .widget-html"))
            .filter(part => part.scrollWidth > part.clientWidth).map(part => part.textContent)"""
    )
    assert cut_off == []
    picture = shown.picture.bounding_box()
    assert picture["x"] + picture["width"] <= room["x"] + room["width"]


def move_every_handle(shown):
    for control in range(shown.handles.count()):
        handle = shown.handles.nth(control)
        low, now, high = [
            float(handle.get_attribute(f"aria-value{name}")) for name in ["min", "now", "max"]
        ]
        before = shown.pixels()
        shown.drag(control, 0.8 if now - low < high - now else 0.2)
        expect(shown.picture).not_to_have_attribute("src", before)


def photograph(notebook, name):
    folder = Path(SCREENSHOTS)
    page, scroller = notebook.page, notebook.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    page.set_viewport_size(SCREEN)
    for theme in ["Dark", "Light"]:
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        stem = f"{name}_{theme.lower()}"
        for number, index in enumerate(notebook.with_sliders(), 1):
            notebook.slider(index)
            page.screenshot(path=folder / f"{stem}_slider_{number}.png")
        notebook.cell(0)
        for number in count(1):
            page.screenshot(path=folder / f"{stem}_page_{number:02}.png")
            if not scroller.evaluate(PAGE_DOWN):
                break


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_lesson_reads_well_unrun_and_comes_alive_when_run(lab, lesson):
    with lab.open(lesson.name) as notebook:
        notebook.zoom_in()
        assert not notebook.page.evaluate(f"[...{NOTEBOOK}.model.cells].every(c => c.trusted)")
        assert faults_on_the_page(notebook) == []

        notebook.run_all()
        code = [cell for cell in notebook.cells() if cell["cell_type"] == "code"]
        assert faults_on_the_page(notebook) == []
        assert notebook.ask("len(In) - 1") == str(len(code))
        assert not notebook.page.evaluate(f"{NOTEBOOK}.widgets.some(cell => cell.outputHidden)")

        sliders = notebook.with_sliders()
        assert sliders == notebook.tagged("slider") or lesson.name.startswith("W")
        for index in sliders:
            shown = notebook.slider(index)
            move_every_handle(shown)
            assert_fits_the_screen(shown)
        if SCREENSHOTS:
            photograph(notebook, lesson.name[:2])


def test_faults_are_noticed(lab):
    cells = {
        "error in formula": [r"$\frac{1}$", r"$\sigmoidd(z)$"],
        "a fold is open": ["<details><summary>Hint</summary></details>"],
        "not typeset": [
            "$z = w + b",
            "<details><summary>Hint</summary>\n**No blank line**</details>",
        ],
    }
    faulty = [(fault, text) for fault, texts in cells.items() for text in texts]
    written = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(t) for _, t in faulty])
    html = {"text/html": '<img src="data:image/png;base64,AAAA">'}
    written.cells.append(
        nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", html)])
    )
    expected = [f"cell {index}: {fault}" for index, (fault, _) in enumerate(faulty)]
    expected += ["cell 5: a broken picture", "cell 5: no alt text"]
    with lab.open(lab.save(written)) as notebook:
        notebook.page.wait_for_function(
            f"""expected => expected.every(
                start => ({FAULTS_ON_THE_PAGE})().some(fault => fault.startsWith(start)))""",
            arg=expected,
        )
