"""A picture that is quick to redraw: its background is drawn once, and kept as pixels."""

from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers.classroom.display import image_tag

Widths = tuple[int, ...]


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
