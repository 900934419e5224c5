"""Draw a decision tree, with matplotlib alone."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb

from helpers.classroom.style import SPECIES, as_typed, look_of

LETTER_WIDTH = 0.62  # of the font's size


def plot_tree(
    model: Any,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    max_depth: int = 3,
    ax: Axes | None = None,
) -> None:
    """Draw the top `max_depth` levels of a fitted tree, or of the lessons' nested dictionaries.

    `class_names` has one name for each label, in sorted order.
    """
    tree = model.to_dict(max_depth) if hasattr(model, "to_dict") else getattr(model, "tree", model)
    if not isinstance(tree, dict):
        raise TypeError("plot_tree draws this course's trees. Call fit first, then pass the tree.")
    if feature_names is None:
        feature_names = getattr(model, "feature_names_in_", None)
    nodes = list(lay_out(tree, max_depth, 0, count()))
    ends = [node for node in nodes if not node["children"]]
    levels = max(node["depth"] for node in nodes) + 1
    ax = ax or plt.figure(figsize=(max(6, 1.2 * len(ends)), 1.15 * levels)).add_subplot()
    ax.axis("off")
    slot = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi * 72 / len(ends)
    size = min(13, max(8, slot / (11 * LETTER_WIDTH)))
    letters = max(6, round(slot / (size * LETTER_WIDTH)))

    def place(node: dict) -> tuple[float, float]:
        return (node["slot"] + 0.5) / len(ends), 1 - (node["depth"] + 0.5) / levels

    def write(at: Sequence[float], text: str, **box: Any) -> None:
        where: dict[str, Any] = {"transform": ax.transAxes, "ha": "center", "va": "center"}
        ax.text(at[0], at[1], text, size=size, bbox=box, **where, **as_typed())

    names = names_of_classes(model, ends, class_names)
    for node in nodes:
        fill: Any = "white"
        if node["children"]:
            text = question(node, feature_names, int(1.7 * letters))
        elif "answer" not in node or "hidden_leaves" in node:
            text = "more\nquestions"
        elif names:
            text = wrap(names[node["answer"]], letters)
            colour = look_of(names[node["answer"]], list(names.values()))[0]
            fill = [0.6 + 0.4 * part for part in to_rgb(colour)]
        else:
            text, fill = number(node["answer"], 4), "0.9"
        if "rows" in node and not node["children"]:
            text += f"\n{node['rows']:,} row{'s' * (node['rows'] != 1)}"
        write(place(node), text, boxstyle="round", facecolor=fill, edgecolor="0.3")
    branches = [(place(node), place(child)) for node in nodes for child in node["children"]]
    ax.add_collection(LineCollection(branches, colors="0.3", lw=1.5, transform=ax.transAxes), False)
    # Yes is always on the left, so a crowded tree says it once, under the root.
    labelled = branches if len(ends) <= 4 and levels <= 3 else branches[-2:]
    for index, ((x0, y0), (x1, y1)) in enumerate(labelled):
        at = (0.42 * x0 + 0.58 * x1, 0.42 * y0 + 0.58 * y1)
        write(at, ["yes", "no"][index % 2], facecolor="white", edgecolor="none", pad=0)


def lay_out(node: dict, max_depth: int, depth: int, free_slots: Iterator[int]) -> Iterator[dict]:
    """The nodes to draw, children first. Leaves stand in a row; a parent is over its children."""
    children = []
    if "answer" not in node and depth < max_depth:
        for side in ["left", "right"]:
            below = list(lay_out(node[side], max_depth, depth + 1, free_slots))
            children.append(below[-1])
            yield from below
    slot = sum(child["slot"] for child in children) / 2 if children else next(free_slots)
    yield {**node, "depth": depth, "slot": slot, "children": children}


def names_of_classes(model: Any, ends: list[dict], class_names: Sequence[str] | None) -> dict:
    """What to call each label. Empty for a tree that predicts a number."""
    answers = sorted({node["answer"] for node in ends if "answer" in node})
    if hasattr(model, "classes_"):
        answers = model.classes_.tolist()
    elif any(isinstance(answer, float) for answer in answers):
        return {}
    elif class_names is not None and not set(answers) <= set(SPECIES):
        answers = list(range(len(class_names)))
    return dict(
        zip(answers, map(str, answers if class_names is None else class_names), strict=True)
    )


def question(node: dict, feature_names: Sequence[str] | None, letters: int) -> str:
    column = node["column"]
    name = wrap(f"column {column}" if feature_names is None else feature_names[column], letters)
    if node["threshold"] == float("inf"):
        return f"{name}\nis not blank?"
    blanks = " or blank" if node.get("missing") == "left" else ""
    return f"{name}\n≤ {number(node['threshold'], 6)}{blanks}?"


def wrap(name: object, letters: int) -> str:
    text = str(name)
    if any(letter >= "\u2e80" for letter in text):  # Chinese characters are wider
        letters = max(3, int(letters * LETTER_WIDTH))
    lines = textwrap.wrap(text, letters)
    return "\n".join(lines[:3]) + "…" * (len(lines) > 3)


def number(value: float, digits: int) -> str:
    """Rounded, but never so far that a large number loses its last whole digits."""
    return f"{value:.{min(15, max(digits, len(f'{abs(value):.0f}') + 1))}g}"
