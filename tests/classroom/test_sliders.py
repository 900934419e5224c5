import gc
import re
import weakref
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert import LatexExporter

from helpers import slider
from helpers.classroom.sliders import WIDGET_VIEW, on_screen, stops_of


@pytest.fixture(autouse=True)
def outputs(monkeypatch):
    shown = []
    for module in ["display", "sliders"]:
        monkeypatch.setattr(f"helpers.classroom.{module}.display", lambda x, raw: shown.append(x))
    return shown


def make(draw, **ranges):
    slider(draw, lambda ax: ax.set(xlim=(0, 1), ylim=(0, 1)), "A test picture.", **ranges)
    return list(on_screen.values())[-1]


AHEAD_OR_NOT = pytest.mark.parametrize("more", [{}, {"other": [1, 2]}], ids=["ahead", "each move"])


@AHEAD_OR_NOT
def test_a_move_leaves_nothing_of_the_last_picture(more):
    def draw(ax, height=0.5, other=1):
        ax.plot([0, 9], [height, height])

    shown = make(draw, height=(0, 1, 0.1), **more)
    first = shown.showing()
    shown.controls["height"].value = 0.8
    assert shown.showing() != first
    shown.controls["height"].value = 0.5
    assert shown.showing() == first


@AHEAD_OR_NOT
def test_an_error_is_shown_as_text_and_the_slider_recovers(more):
    def draw(ax, n=0, other=1):
        if n == 1:
            raise ValueError("<b>oops</b>")
        return '"<i>"'

    shown = make(draw, n=[0, 1, 2], **more)
    shown.controls["n"].value = 1
    assert "ValueError: &lt;b&gt;oops" in shown.showing()
    shown.controls["n"].value = 2
    assert "<img" in shown.showing() and "<i>" not in shown.showing()


def test_a_range_that_the_drawing_does_not_take_is_named():
    with pytest.raises(TypeError, match="slider for depth"):
        make(lambda ax: None, depth=(1, 3, 1))


@pytest.mark.parametrize(
    ("span", "stops"),
    [
        ((-0.3, 0.1, 0.1), [-0.3, -0.2, -0.1, 0.0, 0.1]),
        ((0.25, 3, 1), [0.25, 1.25, 2.25]),
        ((np.int64(1), np.int64(3), 1), [1, 2, 3]),
        ((np.float64(1.1) - 0.05, 1.25, 0.1), [1.05, 1.15, 1.25]),
        ((2, 2, 1), [2]),
        (range(2, 5), [2, 3, 4]),
        (np.array([0.5, 0.5, 2]), [0.5, 2.0]),
        (pd.Series([4, 9], index=[7, 3]), [4, 9]),
        ({"a": 1, "b": 2}.keys(), ["a", "b"]),
        ([3, None], [3, None]),
    ],
)
def test_a_range_may_come_from_the_data(span, stops):
    assert repr(make(lambda ax, x: None, x=span).stops["x"]) == repr(stops)


@settings(derandomize=True, deadline=None)
@given(st.integers(-5000, 5000), st.integers(1, 300), st.integers(0, 99), st.integers(1, 5))
def test_a_range_has_the_stops_that_one_would_write(low, step, steps, decimals):
    written = [float(f"{low + place * step}e-{decimals}") for place in range(steps + 1)]
    stops = stops_of("x", (written[0], written[-1], float(f"{step}e-{decimals}")))
    assert stops == written == [float(str(stop)) for stop in stops]


@pytest.mark.parametrize(
    "span",
    [(0, 10, 1, 4), (0, 10), (0, 1, 0), (5, 1, 1), ("a", "b", "c"), (0, np.nan, 1), (0, np.inf, 1)]
    + [(0, 10**12, 1), [], 7, "abc", None, np.eye(2)],
    ids=str,
)
def test_a_malformed_range_is_shown_the_form(span):
    with pytest.raises(ValueError, match=re.escape("(low, high, step), such as a=(0, 10, 2)")):
        make(lambda ax, a: None, a=span)


@pytest.mark.parametrize(
    ("span", "wanted", "stop"),
    [
        ([0.001, 0.01, 0.1], 0, 0.001),
        ((1, 4, 1), 99, 4),
        ((0, 1, 0.25), np.float32(0.3), 0.25),
        ([2, 5, None], None, None),
        ([None, 2, 5], 4, 5),
        (["a", "b"], "z", "a"),
        ([3], 1, 3),
    ],
)
def test_a_start_or_a_still_goes_to_the_nearest_stop(span, wanted, stop, outputs):
    assert make(lambda ax, x=wanted: None, x=span).values() == {"x": stop}
    make(lambda ax, x: f"At {x}.", x=span, still={"x": wanted})
    assert f">At {stop}.<" in outputs[-1]["text/html"]


def test_a_still_has_its_own_values_and_moves_no_handle(outputs):
    shown = make(lambda ax, a=1, b=2: f"Sum {a + b}.", a=range(9), b=range(9), still={"a": 7})
    assert "Sum 3." in shown.showing()
    assert "at a = 7, b = 2." in outputs[-1]["text/html"]
    assert 'alt="A test picture. Sum 9."' in outputs[-1]["text/html"]
    png, caption = shown.frame(a=4, b=4)
    assert png.startswith(b"\x89PNG") and caption == "Sum 8."
    assert shown.values() == {"a": 1, "b": 2}
    with pytest.raises(ValueError, match="no slider for c"):
        make(lambda ax, a: None, a=[1], still={"c": 1})


def test_latex_gets_the_still_and_its_caption(outputs):
    make(lambda ax, a=1: f"Twice is {2 * a}.", a=[1, 4], still={"a": 4})
    del outputs[0][WIDGET_VIEW]
    saved = [nbformat.v4.new_output("display_data", data) for data in outputs]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=saved)])
    latex, resources = LatexExporter().from_notebook_node(notebook)
    (file,) = resources["outputs"]
    assert file.endswith(".png") and f"{{{file}}}" in latex
    assert "a = 4: Twice is 8." in latex


@AHEAD_OR_NOT
def test_picture_and_caption_agree_after_another_cell_has_run(more, monkeypatch):
    shell = SimpleNamespace(last_execution_result="first cell")
    monkeypatch.setattr("helpers.classroom.moving_picture.get_ipython", lambda: shell)
    data = [1]

    def made():
        draw = lambda ax, x=0, other=1: f"{len(data)} dots"  # noqa: E731
        slider(draw, lambda ax: ax.plot(data, "o"), "Dots.", x=[0, 1], **more)
        return list(on_screen.values())[-1]

    shown = made()
    old = shown.frame(x=1)
    data.append(5)
    shell.last_execution_result = "second cell"
    new = made().frame(x=1)
    assert old[0] != new[0] and old[1] != new[1]
    assert shown.frame(x=1) == (new if more else old)


def test_moves_keep_no_old_bars_in_memory():
    bars = weakref.WeakSet()
    shown = make(lambda ax, n: bars.update(ax.bar([0.5], [n])), n=(0, 9, 1))
    for n in range(10):
        shown.controls["n"].value = n
    gc.collect()
    assert len(bars) == 1
