"""Sliders that follow the hand."""

import gc
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython import get_ipython
from IPython.display import display

from helpers.classroom.display import display_picture, folded_note, image_tag, small_png
from helpers.classroom.language import translate
from helpers.classroom.moving_picture import Picture

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MOST_DRAWN_AHEAD, MOST_STOPS = 125, 100_001
ASLEEP = "Python is asleep, or busy. Run the cells down to here to wake up the sliders."
AT_REST = "A still picture, at {values}. Run the cells down to here to wake up the sliders."
# A slider has two outputs: the widget, and a still picture that shows whenever the widget has no
# kernel. There JupyterLab would say "model not found", or leave handles that move nothing.
WHILE_LIVE = """<style>
.jp-OutputArea:has(.slider-live:not(.jupyter-widgets-disconnected)) .slider-still,
.jp-OutputArea .slider-live.jupyter-widgets-disconnected {display: none}
.slider-asleep {position: absolute; inset: 0; padding: 2em; font-size: 17px; visibility: hidden;
  color: black; background: #fffe; animation: slider-asleep 0s 1.5s forwards}
@keyframes slider-asleep {to {visibility: visible}}</style>"""
STILL = """<style>
.jp-OutputArea:has(.slider-still) .jp-OutputArea-output.jupyter-widgets {display: none}
</style><section class="slider-still mathjax_ignore">"""
on_screen: dict[tuple[str, str | None, str], "Slider"] = {}  # by cell, run of that cell, and widget


class Stop(float):
    def __str__(self) -> str:  # 2.45, not 2.4499999999999997
        return np.format_float_positional(self, 6, fractional=abs(self) >= 1, trim="-")


def stops_of(name: str, span: Any) -> list:
    with suppress(TypeError, ValueError, ArithmeticError):
        if isinstance(span, tuple):
            low, high, step = np.array(span).tolist()
            places = range(min(int((high - low) / step + 1.000001), MOST_STOPS + 1))
            span = [round(low + place * step, 12) + 0 for place in places]  # + 0 turns -0.0 to 0.0
        stops = dict.fromkeys(span.tolist() if hasattr(span, "tolist") else span)
        if 0 < len(stops) <= MOST_STOPS and not isinstance(span, str):
            return [Stop(stop) if isinstance(stop, float) else stop for stop in stops]
    forms = f"(low, high, step), such as {name}=(0, 10, 2), or a list, such as {name}=[1, 3, 10]"
    raise ValueError(f"A range is {forms}. It needs from 1 to {MOST_STOPS:,} values.")


def nearest(stops: list, value: Any) -> Any:
    """`value`, or else the stop that is nearest to it. With nothing to go by, the first stop."""
    if value in stops:
        return stops[stops.index(value)]
    numbers = [stop for stop in stops if np.asarray([stop, value]).dtype.kind in "iuf"]
    return min(numbers, key=lambda stop: abs(stop - value), default=stops[0])


class Slider:
    """The controls, and the picture that follows them. `stops` has each control's values."""

    def __init__(self, picture: Picture, ranges: dict[str, Any]) -> None:
        self.picture = picture
        self.stops = {name: stops_of(name, span) for name, span in ranges.items()}
        self.controls = {name: self.make_control(name) for name in ranges}
        self.is_ahead = len(ranges) == 1 and len(*self.stops.values()) <= MOST_DRAWN_AHEAD
        self.frames: dict[tuple, tuple[bytes, str]] = {}
        self.frame()  # an error here stops the cell, with its traceback
        self.box = widgets.VBox().add_class("slider-live")
        self.parts: list[widgets.Widget] = []
        self.screen = self.drawn_ahead() if self.is_ahead else self.drawn_at_each_move()
        rules = widgets.HTML(WHILE_LIVE, layout={"display": "none"})
        self.box.children = [*self.controls.values(), self.screen, rules]
        for widget in self.box.children:
            widget.comm.handle_msg = partial(receive, widget)
        self.keep()

    def make_control(self, name: str) -> widgets.SelectionSlider:
        if not (parameter := inspect.signature(self.picture.draw).parameters.get(name)):
            raise TypeError(f"To have a slider for {name}, give your drawing function {name}.")
        return widgets.SelectionSlider(
            options=self.stops[name],
            index=self.stops[name].index(nearest(self.stops[name], parameter.default)),
            description=name.replace("_", " "),
            style={"description_width": f"{max(12, *map(len, self.stops))}ch"},
            layout={"width": "640px", "max_width": "95%"},
        )

    def drawn_ahead(self) -> widgets.Widget:
        """The browser gets every picture now, so that a move does not wait for the kernel."""
        ((name, control),) = self.controls.items()
        shared = {"layout": widgets.Layout(), "style": widgets.widget_string.HTMLStyle()}
        pages = [widgets.HTML(self.html(**{name: stop}), **shared) for stop in self.stops[name]]
        stack = widgets.Stack(pages, selected_index=control.index)
        self.parts = [widgets.jsdlink((control, "index"), (stack, "selected_index")), *pages]
        return stack

    def drawn_at_each_move(self) -> widgets.Widget:
        view = widgets.HTML()
        self.box.add_class(own := f"slider-{self.box.model_id}")

        def redraw(_change: object = None) -> None:
            # Nothing tells a widget that its kernel is gone. So each picture carries a notice,
            # which stays hidden only while the handles stand where that picture was drawn.
            rows = enumerate((control.index for control in self.controls.values()), 1)
            here = "".join(f':has(> :nth-child({row}) [aria-valuenow="{i}.0"])' for row, i in rows)
            rule = f"<style>.{own}{here} .slider-asleep {{display: none}}</style>"
            notice = f'<div class="slider-asleep">{translate(ASLEEP)}</div>'
            view.value = self.html() + rule + notice

        redraw()
        for control in self.controls.values():
            control.observe(redraw, "index")
        return view

    def values(self, /, **wanted: Any) -> dict[str, Any]:
        """The stops nearest to those `wanted`, and for the other controls where they stand."""
        if unknown := wanted.keys() - self.stops.keys():
            raise ValueError(f"There is no slider for {min(unknown)}, only for {list(self.stops)}.")
        now = {name: self.stops[name][control.index] for name, control in self.controls.items()}
        return now | {name: nearest(self.stops[name], value) for name, value in wanted.items()}

    def frame(self, /, **wanted: Any) -> tuple[bytes, str]:
        """The PNG and the caption at these values. The controls do not move."""
        values = self.values(**wanted)
        frame = self.frames.get(key := tuple(values.values())) or self.picture.frame(values)
        return self.frames.setdefault(key, frame) if self.is_ahead else frame

    def html(self, /, **wanted: Any) -> str:
        try:
            return self.captioned(*self.frame(**wanted))
        except Exception as error:  # JupyterLab would show nothing at all
            problem = escape(f"{type(error).__name__}: {error}")
            cause = translate("The picture could not be drawn.")
            cure = translate("Move the slider back, or fix the drawing function and run it again.")
            return f'<p role="alert"><b>{cause}</b> {problem}<br>{cure}</p>'

    def captioned(self, png: bytes, caption: str) -> str:
        share = max(30, 63 - 7 * len(self.controls))  # the controls and the caption need room too
        image = image_tag(png, f"{self.picture.alt} {caption}".strip(), share)
        return f'<div style="font-size:17px;line-height:26px">{escape(caption)}</div>{image}'

    def showing(self) -> str:
        """What the page shows for the controls' present values."""
        page = self.screen.children[self.box.children[0].index] if self.is_ahead else self.screen
        return page.value

    def keep(self) -> None:
        """Take the place of this cell's old sliders: a widget lives until it is closed."""
        request = getattr(get_ipython(), "parent_header", {})
        cell = request.get("metadata", {}).get("cellId", self.picture.alt)
        for key in [key for key in on_screen if key[0] == cell and key[1] != request.get("msg_id")]:
            on_screen.pop(key).close()
            gc.collect()  # a figure is full of cycles, and would wait for a rare collection
        on_screen[cell, request.get("msg_id"), self.box.model_id] = self

    def close(self) -> None:
        for widget in [self.box, *self.box.children, *self.parts]:
            for part in ["layout", "style"]:
                getattr(widget, part, widget).close()
            widget.close()


def receive(widget: widgets.Widget, message: dict) -> None:
    """Take in a move, without the end-of-cell event that would close a running cell's figure."""
    state = message["content"]["data"].get("state")
    return widget.set_state(state) if state else widget.send_state()


def slider(
    draw: Callable,
    background: Callable,
    alt: str,
    *,
    panels: tuple[int, ...] = (1,),
    still: dict[str, Any] | None = None,
    **ranges: Any,
) -> None:
    """Show a picture with a slider for each of `ranges`: (low, high, step), or a list of values.

    `background(ax)` sets the limits, labels and legend. `draw(ax, **values)` adds what moves, and
    returns a caption. Sliders start at its defaults, and `still={"w": 2}` moves them for the saved
    picture alone. `panels=(3, 2)` gives both functions two axes, with widths in that ratio.
    """
    made = Slider(Picture(draw, background, alt, panels), ranges)
    values = made.values(**still or {})
    png, caption = made.frame(**values)
    png, at = small_png(png), ", ".join(f"{name} = {stop}" for name, stop in values.items())
    live = {"version_major": 2, "version_minor": 0, "model_id": made.box.model_id}
    # Where widgets cannot run, a page shows nothing for this output, and a PDF shows the caption.
    words = f"{at}: {caption}"
    display({WIDGET_VIEW: live, "text/html": folded_note(), "text/plain": words}, raw=True)
    note = f"<p><i>{translate(AT_REST, values=escape(at))}</i></p>"
    display_picture(png, f"{STILL}{note}{made.captioned(png, caption)}</section>", alt)
