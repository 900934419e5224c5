"""Sliders that follow the hand: the background is drawn once, and a move draws only the rest."""

import gc
import inspect
from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers.classroom.display import image_tag

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
Widths = tuple[int, ...]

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


class Picture:
    """A figure of its own, outside pyplot, because callbacks may run on another thread."""

    def __init__(self, draw: Callable, background: Callable, alt: str, panels: Widths) -> None:
        self.draw, self.alt = draw, alt
        self.figure = Figure((7.2 if len(panels) == 1 else 8.4, 3.4), dpi=100, layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        self.figure.subplots(1, len(panels), width_ratios=panels)
        self.panels = list(self.figure.axes)  # before a colour bar adds axes of its own
        background(*self.panels)
        self.canvas.draw()
        self.backdrop = self.canvas.copy_from_bbox(self.figure.bbox)
        self.fixed = {artist for ax in self.panels for artist in ax.get_children()}
        for ax in self.panels:
            ax.set_autoscale_on(False)

    def html(self, values: dict[str, Any]) -> str:
        self.canvas.restore_region(self.backdrop)
        for ax in self.panels:
            ax.set_prop_cycle(None)
            ax.containers.clear()  # or the bars of every earlier move would stay in memory
        try:
            caption = str(self.draw(*self.panels, **values) or "")
            for artist in sorted(self.moving(), key=lambda artist: artist.get_zorder()):
                self.figure.draw_artist(artist)
        finally:
            for artist in self.moving():
                artist.remove()
        png = BytesIO()
        pixels = Image.frombuffer("RGBA", self.canvas.get_width_height(), self.canvas.buffer_rgba())
        pixels.convert("RGB").save(png, "png", compress_level=1)
        words = f'<div style="font-size:17px;line-height:26px">{escape(caption)}</div>'
        return words + image_tag(png.getvalue(), f"{self.alt} {caption}".strip(), pixels.size)

    def moving(self) -> list:
        return [a for ax in self.panels for a in ax.get_children() if a not in self.fixed]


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
            self.controls[name] = make_control(name, values, defaults[name].default)
            self.controls[name].style.description_width = label_width
        self.view = widgets.HTML(picture.html(self.values()))
        rules = widgets.HTML(WHILE_LIVE, layout={"display": "none"})
        self.box = widgets.VBox([*self.controls.values(), self.view, rules])
        self.box.add_class("slider-live")
        for control in self.controls.values():
            control.observe(self.redraw, "value")
            # A comm treats each move as the end of a cell, at which IPython closes all of pyplot's
            # figures. On a second thread, that would blank the picture of a cell that is running.
            control.comm.handle_msg = control._handle_msg

    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def redraw(self, _change: object) -> None:
        try:
            self.view.value = self.picture.html(self.values())
        except Exception as error:  # JupyterLab would show nothing at all
            problem = escape(f"{type(error).__name__}: {error}")
            self.view.value = (
                f'<div role="alert"><b>The picture could not be drawn.</b> {problem}<br>'
                "Move the slider back, or mend the drawing function and run its cell again.</div>"
            )

    def close(self) -> None:
        for widget in [self.box, *self.box.children]:
            for part in [widget.layout, getattr(widget, "style", widget), widget]:
                part.close()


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
    settings |= {"min": low, "max": high, "step": step}
    if all(isinstance(number, int) for number in values):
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
    at each move, adds what moves, and returns a caption. Its default values are where the
    sliders start. `panels=(3, 2)` gives both functions two axes, with widths in that ratio.
    """
    made = Slider(Picture(draw, background, alt, panels), ranges)
    keep(made)
    live = {"version_major": 2, "version_minor": 0, "model_id": made.box.model_id}
    display({WIDGET_VIEW: live, "text/html": ""}, raw=True)  # nothing, where widgets cannot run
    display({"text/html": f"{STILL}{made.view.value}</section>", "text/plain": alt}, raw=True)
