"""Put a picture on the page together with its description."""

from base64 import b64encode
from html import escape
from io import BytesIO

import matplotlib.pyplot as plt
from IPython.display import display


def image_tag(png: bytes, alt: str, size: tuple[int, int] | None = None) -> str:
    """An `<img>`, since JupyterLab gives a bare PNG output no alt text.

    A `size` holds the picture's place on the page while the browser decodes it.
    """
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    fit = 'style="max-width:100%"'
    if size:
        fit = f'style="max-width:100%;height:auto" width="{size[0]}" height="{size[1]}"'
    return f'<img src="{source}" alt="{escape(alt)}" {fit}>'


def show(alt: str) -> None:
    """Like `plt.show()`, with a description of the picture for readers who cannot see it."""
    figure, png = plt.gcf(), BytesIO()
    try:
        figure.savefig(png, format="png", bbox_inches="tight", metadata={"Software": None})
    finally:
        plt.close(figure)
    display({"text/html": image_tag(png.getvalue(), alt), "text/plain": alt}, raw=True)
