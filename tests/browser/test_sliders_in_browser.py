"""What a slider does in a reader's hands, where things do not go by the book."""

from contextlib import ExitStack

import pytest

pytest.importorskip("playwright", reason="No Playwright: pip install -r requirements-dev.txt")

from playwright.sync_api import expect

from helpers.classroom.sliders import STILL, WHILE_LIVE
from tools.lab_driver import SESSION

pytestmark = pytest.mark.slow

SETUP = """
import gc, os, time
import ipywidgets, matplotlib.pyplot as plt
from matplotlib.figure import Figure
from helpers import show, slider

drawn, awaited, title = [], [], "Old"

def frame(ax):
    ax.set(xlim=(0, 1), ylim=(0, 100), title=title)

def draw(ax, height=50, other=0):
    while not all(map(os.path.exists, awaited)):
        time.sleep(0.01)
    if height == 51:
        raise ValueError("<b>51</b> is too odd")
    drawn.append(height)
    ax.axhline(height)
    return f"Height {height}, from $1 to $2."

def alive():
    figures = sum(isinstance(thing, Figure) for thing in gc.get_objects())
    return figures, len(ipywidgets.widgets.widget._instances), plt.get_fignums()
"""
AHEAD = 'slider(draw, frame, "A level line.", height=(0, 100, 1))'
SLIDER = 'slider(draw, frame, "A level line.", height=(0, 100, 1), other=(-2, 2, 0.5))'
STILL_NOTE = "A still picture"
WATCH_HEIGHTS = """box => {
    window.heights = new Set();
    const look = () => { heights.add(box.offsetHeight); requestAnimationFrame(look); };
    look();
}"""


@pytest.fixture
def opened(lab):
    """A function that opens and runs a notebook of SETUP and the cells that it is given."""
    with ExitStack() as stack:

        def open_and_run(*cells, **kernel_settings):
            notebook = stack.enter_context(lab.open(lab.write([SETUP, *cells]), **kernel_settings))
            notebook.run_all()
            return notebook

        yield open_and_run


def expect_height(shown, height):
    expect(shown.picture).to_have_attribute("alt", f"A level line. Height {height}, from $1 to $2.")


def visit_the_top(shown):
    """Return the picture at height 100, and leave the slider at 0."""
    shown.drag(0, 1)
    expect_height(shown, 100)
    picture = shown.pixels()
    shown.drag(0, 0)
    expect_height(shown, 0)
    return picture


def expect_still_picture(notebook, index):
    output = notebook.cell(index).locator(".jp-OutputArea")
    expect(output.get_by_text(STILL_NOTE)).to_be_visible()
    expect(output.get_by_text("Height 50, from $1 to $2.").last).to_be_visible()
    expect(output.locator("img:visible")).to_have_count(1)
    expect(output.locator(".noUi-handle:visible")).to_have_count(0)


def test_a_fast_drag_skips_to_the_last_picture(opened, tmp_path):
    notebook = opened(SLIDER)
    shown = notebook.slider(1)
    last_picture = visit_the_top(shown)

    # The first drawing is held up until the drag is over, as on a very slow computer.
    notebook.ask(f"drawn.clear(), awaited.append({str(tmp_path / 'go')!r})")
    shown.drag(0, 1, steps=30)
    (tmp_path / "go").touch()
    expect(shown.picture).to_have_attribute("src", last_picture)
    assert notebook.ask("drawn[1:]") == "[100]"


# JupyterLab 4.7 queues a slider's moves behind a running cell. 4.4 runs them on another thread.
@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_a_drag_while_a_cell_runs_harms_neither(opened, tmp_path, subshells):
    busy = f"""
plt.plot([0, 1])
print("started", flush=True)
while not os.path.exists({str(tmp_path / "go")!r}):
    plt.gcf().canvas.draw()
show("A rising line, drawn slowly.")"""
    (tmp_path / "go").touch()
    notebook = opened(SLIDER, busy, commsOverSubshells=subshells)
    shown = notebook.slider(1)
    last_picture = visit_the_top(shown)
    slow_picture = notebook.cell(2).locator(".jp-OutputArea img")
    undisturbed = slow_picture.get_attribute("src")

    (tmp_path / "go").unlink()
    notebook.start(2)
    expect(slow_picture).to_have_count(0)
    expect(notebook.cell(2).locator(".jp-OutputArea")).to_have_text("started")
    notebook.slider(1).drag(0, 0.7, 0.2, 1, steps=8)
    if subshells != "disabled":
        expect(shown.picture).to_have_attribute("src", last_picture)
    (tmp_path / "go").touch()

    expect(shown.picture).to_have_attribute("src", last_picture)
    expect(slow_picture).to_have_attribute("src", undisturbed)
    expect(notebook.cell(2).locator(".jp-InputPrompt")).to_have_text("[4]:")


def test_a_slider_with_few_stops_is_drawn_ahead_and_never_flickers(opened):
    notebook = opened(AHEAD.replace("100, 1", "100, 2"))  # past the error at 51
    shown = notebook.slider(1)
    notebook.ask("drawn.clear()")
    shown.box.evaluate(WATCH_HEIGHTS)
    shown.drag(0, 0.6, 1, 0.6, 0.8, steps=10)
    expect_height(shown, 80)
    assert notebook.ask("drawn") == "[]"
    assert notebook.page.evaluate("heights.size") == 1
    expect_height(shown, 80)  # the kernel's late replies have not moved it back


@pytest.mark.parametrize("span", ["(0, 200, 1)", "[10, 50, 90]"])
def test_running_a_cell_again_leaks_nothing(opened, span):
    notebook = opened(f'slider(draw, frame, f"Run number {{len(In)}}.", height={span})')
    before = notebook.ask("alive()")
    for _ in range(3):
        notebook.run(1)
    assert notebook.ask("alive()") == before
    expect(notebook.cell(1).locator("img:visible")).to_have_count(1)


def test_keys_move_every_kind_of_slider_and_an_error_is_visible(opened):
    spans = ["(0, 100, 1)", "(0, 100, 0.5)", "[10, 50, 90]"]
    notebook = opened(*(f'slider(draw, frame, "A level line.", height={span})' for span in spans))
    for index, lower in enumerate([49, 49.5, 10], 1):
        shown = notebook.slider(index)
        shown.handles.click()
        notebook.page.keyboard.press("ArrowLeft")
        expect_height(shown, lower)

    shown = notebook.slider(1)
    shown.handles.press("ArrowRight")
    shown.handles.press("ArrowRight")
    expect(shown.box.get_by_role("alert")).to_contain_text("ValueError: <b>51</b> is too odd")
    shown.handles.press("ArrowRight")
    expect_height(shown, 52)


def test_without_its_kernel_a_slider_is_a_still_picture_until_it_is_run(opened):
    notebook = opened(SLIDER)
    expect(notebook.cell(1).get_by_text(STILL_NOTE)).to_be_hidden()
    notebook.restart_kernel()
    expect_still_picture(notebook, 1)

    notebook.command("docmanager:save")
    notebook.stop_kernel()
    notebook.reload()
    complaint = notebook.cell(1).get_by_text("model not found")
    expect(complaint).to_be_attached()
    expect(complaint).to_be_hidden()
    expect_still_picture(notebook, 1)

    notebook.run_all()
    shown = notebook.slider(1)
    shown.drag(0, 1)
    expect_height(shown, 100)
    expect(notebook.cell(1).locator("img:visible")).to_have_count(1)


def test_after_a_shutdown_a_slider_works_or_says_that_it_is_asleep(opened):
    notebook = opened(AHEAD, SLIDER)
    shown = notebook.slider(2)
    shown.drag(1, 0)
    visit_the_top(shown)
    notice = shown.box.locator(".slider-asleep")
    expect(notice).to_have_css("display", "none")

    notebook.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    notebook.page.wait_for_function(f"!{SESSION}.session")
    shown.drag(0, 1)
    expect(notice).to_be_visible()
    visit_the_top(notebook.slider(1))


def test_after_another_cell_a_move_draws_the_new_background(opened):
    notebook = opened(SLIDER, 'title = "New"', SLIDER, 'title = "Old"')
    first = visit_the_top(notebook.slider(1))
    notebook.run(2)
    assert first != visit_the_top(notebook.slider(1)) == visit_the_top(notebook.slider(3))


def test_tall_pictures_and_sliders_fit_a_zoomed_window(opened):
    tree = """import numpy as np
from helpers import grow_tree, plot_tree
plot_tree(grow_tree(np.arange(9).reshape(-1, 1), np.arange(9) % 2), max_depth=None)
show("A tall tree.")"""
    three = 'slider(lambda ax, a, b, c: "Long. " * 20, frame, "Axes.", a=[1], b=[1], c=[1, 2])'
    notebook = opened(tree, AHEAD, three)
    notebook.zoom_in()
    room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    for index in [1, 2, 3]:
        picture = notebook.cell(index).locator(".slider-live, .jp-RenderedHTML > img")
        assert 0.8 * room < picture.bounding_box()["height"] <= room


def test_outside_jupyterlab_the_still_is_not_hidden(lab):
    with lab.browser.new_page() as page:
        page.set_content(f"{WHILE_LIVE}{STILL}A still</section>")
        expect(page.get_by_text("A still")).to_be_visible()


def test_a_copied_cell_gets_a_slider_of_its_own(opened):
    notebook = opened(SLIDER)
    notebook.select(1)
    notebook.command("notebook:duplicate-below")
    notebook.slider(2)
    notebook.run(1)  # closes the widget that the copy was showing too
    expect_still_picture(notebook, 2)

    notebook.run(2)
    for index, height in [(1, 100), (2, 0)]:
        notebook.slider(index).drag(0, height / 100)
    expect_height(notebook.slider(1), 100)
    expect_height(notebook.slider(2), 0)


def test_two_sliders_from_one_cell_both_live(opened):
    notebook = opened(f"for _ in range(2):\n    {SLIDER}")
    expect(notebook.cell(1).locator(".noUi-handle")).to_have_count(4)
    shown = notebook.slider(1)
    shown.drag(0, 1)
    expect_height(shown, 100)
