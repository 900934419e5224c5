"""Sliders that follow the hand."""

import gc
import inspect
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from helpers.classroom.moving_picture import Picture, Widths

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
FEW_STOPS = 25

# A slider has two outputs: the widget, and a still picture that shows whenever the widget has no
# kernel. There JupyterLab would say "model not found", or leave handles that move nothing.
WHILE_LIVE = """<style>
.slider-still, .slider-live.jupyter-widgets-disconnected {display: none}
.jp-OutputArea:not(:has(.slider-live:not(.jupyter-widgets-disconnected))) .slider-still
{display: block}
</style>"""
STILL = """<style>
.jp-OutputArea:has(.slider-still) .jp-OutputArea-output.jupyter-widgets {display: none}
</style><section class="slider-still mathjax_ignore">
<p><i>A still picture. Run the cells down to here to wake up its sliders.</i></p>"""


class Slider:
    """The controls, and the picture that follows them."""

    def __init__(self, picture: Picture, ranges: dict[str, tuple | list]) -> None:
        self.picture = picture
        defaults = inspect.signature(picture.draw).parameters
        self.controls = {}
        label_width = f"{max([12, *map(len, ranges)])}ch"
        for name, values in ranges.items():
            if name not in defaults:
                raise TypeError(f"To have a slider for {name}, give your drawing function {name}.")
            control = self.controls[name] = make_control(name, values, defaults[name].default)
            control.style.description_width = label_width
        self.first = picture.html(self.values())  # an error here stops the cell, with its traceback
        self.parts: list[widgets.Widget] = []
        few = len(ranges) == 1 and 0 < len(getattr(control, "options", ())) <= FEW_STOPS
        self.screen = self.drawn_ahead() if few else self.drawn_at_each_move()
        rules = widgets.HTML(WHILE_LIVE, layout={"display": "none"})
        self.box = widgets.VBox([*self.controls.values(), self.screen, rules])
        self.box.add_class("slider-live")
        # A comm treats each move as the end of a cell, at which IPython closes all of pyplot's
        # figures. On a second thread, that would blank the picture of a cell that is running.
        for widget in self.box.children:
            widget.comm.handle_msg = widget._handle_msg

    def drawn_ahead(self) -> widgets.Widget:
        """The browser gets every picture now, so that a move does not wait for the kernel."""
        ((name, control),) = self.controls.items()
        frames = [widgets.HTML(self.frame({name: stop})) for stop in control.options]
        stack = widgets.Stack(frames, selected_index=control.index)
        self.parts = [widgets.jsdlink((control, "index"), (stack, "selected_index")), *frames]
        return stack

    def drawn_at_each_move(self) -> widgets.Widget:
        view = widgets.HTML(self.first)

        def redraw(_change: object) -> None:
            view.value = self.frame(self.values())

        for control in self.controls.values():
            control.observe(redraw, "value")
        return view

    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def frame(self, values: dict[str, Any]) -> str:
        try:
            return self.picture.html(values)
        except Exception as error:  # JupyterLab would show nothing at all
            problem = escape(f"{type(error).__name__}: {error}")
            return (
                f'<div role="alert"><b>The picture could not be drawn.</b> {problem}<br>'
                "Move the slider back, or fix the drawing function and run its cell again.</div>"
            )

    def showing(self) -> str:
        """What the page shows for the controls' present values."""
        if isinstance(self.screen, widgets.Stack):
            return self.screen.children[self.box.children[0].index].value
        return self.screen.value

    def close(self) -> None:
        for widget in [self.box, *self.box.children, *self.parts]:
            for part in ["layout", "style"]:
                getattr(widget, part, widget).close()
            widget.close()


def make_control(name: str, values: tuple | list, start: Any) -> widgets.Widget:
    settings: dict[str, Any] = {
        "description": name.replace("_", " "),
        "layout": {"width": "640px", "max_width": "95%"},
    }
    if start is not inspect.Parameter.empty:
        settings["value"] = start
    if isinstance(values, list):
        return widgets.SelectionSlider(options=values, **settings)
    low, high, step = values
    is_whole = all(isinstance(number, int) for number in values)
    if is_whole and len(stops := range(low, high + 1, step)) <= FEW_STOPS and start in stops:
        return widgets.SelectionSlider(options=stops, **settings)
    settings |= {"min": low, "max": high, "step": step}
    if is_whole:
        return widgets.IntSlider(**settings)
    decimals = max(len(f"{number:.6f}".rstrip("0").split(".")[1]) for number in (low, step))
    return widgets.FloatSlider(readout_format=f".{decimals}f", **settings)


on_screen: dict[tuple[str, str | None, str], Slider] = {}  # by cell, run of that cell, and widget


def keep(made: Slider) -> None:
    """Keep `made` in place of its cell's old sliders: a widget lives until it is closed."""
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId", made.picture.alt)
    run = request.get("msg_id")
    old = [key for key in on_screen if key[0] == cell and key[1] != run]
    for key in old:
        on_screen.pop(key).close()
    if old:
        gc.collect()  # a figure is full of cycles, and its pixels would wait for a rare collection
    on_screen[cell, run, made.box.model_id] = made


def slider(
    draw: Callable, background: Callable, alt: str, *, panels: Widths = (1,), **ranges: Any
) -> None:
    """Show a picture with a slider for each of `ranges`: (low, high, step), or a list of values.

    `background(ax)` runs once, and sets the limits, labels and legend. `draw(ax, **values)` runs
    for each picture, adds what moves, and returns a caption. Its default values are where the
    sliders start. `panels=(3, 2)` gives both functions two axes, with widths in that ratio.
    """
    made = Slider(Picture(draw, background, alt, panels), ranges)
    keep(made)
    live = {"version_major": 2, "version_minor": 0, "model_id": made.box.model_id}
    display({WIDGET_VIEW: live, "text/html": ""}, raw=True)  # nothing, where widgets cannot run
    display({"text/html": f"{STILL}{made.first}</section>", "text/plain": alt}, raw=True)
