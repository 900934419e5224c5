"""Draw a decision tree, with matplotlib alone."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import count, cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb

from helpers.classroom.language import translate
from helpers.classroom.style import as_typed, look_of, names_of, names_of_columns

LETTER_WIDTH = 0.62  # of the font's size
MOST_LEVELS, MOST_LEAVES = 30, 128


def plot_tree(
    model: Any,
    feature_names: Any = None,
    class_names: Any = None,
    max_depth: int | None = 3,
    ax: Axes | None = None,
) -> None:
    """Draw the top `max_depth` levels of a fitted tree, or of the lessons' nested dictionaries."""
    max_depth = MOST_LEVELS if max_depth is None else min(max_depth, MOST_LEVELS)
    tree = model.to_dict(max_depth) if hasattr(model, "to_dict") else getattr(model, "tree", model)
    if not isinstance(tree, dict):
        raise TypeError("plot_tree draws this course's trees. Call fit first, then pass the tree.")
    nodes = list(lay_out(tree, max_depth, 0, count()))
    if len(ends := [node for node in nodes if not node["children"]]) > MOST_LEAVES:
        raise ValueError(f"{len(ends)} leaves are too many to draw. Give a lower max_depth.")
    # A lesson's tree does not know how many columns X had, only those that it asks about.
    asked = 1 + max(node.get("column", -1) for node in nodes)
    width = getattr(model, "n_features_in_", max(asked, np.size(feature_names)))
    columns = names_of_columns(feature_names, getattr(model, "feature_names_in_", None), width)
    names = names_of_classes(model, [end["answer"] for end in ends if "answer" in end], class_names)
    levels = max(node["depth"] for node in nodes) + 1
    ax = ax or plt.figure(figsize=(max(6, 1.2 * len(ends)), 1.15 * levels)).add_subplot()
    ax.axis("off")
    slot = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi * 72 / len(ends)
    size = min(13, max(8, slot / (11 * LETTER_WIDTH)))
    letters = max(6, round(slot / (size * LETTER_WIDTH)))

    def place(node: dict) -> tuple[float, float]:
        return (node["slot"] + 0.5) / len(ends), 1 - (node["depth"] + 0.5) / levels

    def write(at: Sequence[float], text: str, **box: Any) -> None:
        look = {"size": size, "bbox": box, "ha": "center", "va": "center", **as_typed()}
        ax.text(at[0], at[1], text, transform=ax.transAxes, **look)

    for node in nodes:
        fill: Any = "white"
        if node["children"]:
            text = question(node, wrap(columns[node["column"]], int(1.7 * letters)))
        elif "answer" not in node or "hidden_leaves" in node:
            text = translate("more\nquestions")
        elif names:
            text = wrap(names[node["answer"]], letters)
            fill = [0.6 + 0.4 * part for part in to_rgb(look_of(node["answer"], names)[0])]
        else:
            text, fill = number(node["answer"], 4), "0.9"
        if "rows" in node and not node["children"]:
            text += f"\n{node['rows']:,} row{'s' * (node['rows'] != 1)}"
        write(place(node), text, boxstyle="round", facecolor=fill, edgecolor="0.3")
    branches = [(place(node), place(child)) for node in nodes for child in node["children"]]
    ax.add_collection(LineCollection(branches, colors="0.3", lw=1.5, transform=ax.transAxes), False)
    # Yes is always on the left, so a crowded tree says it once, under the root.
    labelled = branches if len(ends) <= 4 and levels <= 3 else branches[-2:]
    for ((x0, y0), (x1, y1)), word in zip(labelled, cycle([translate("yes"), translate("no")])):
        at = (0.42 * x0 + 0.58 * x1, 0.42 * y0 + 0.58 * y1)
        write(at, word, facecolor="white", edgecolor="none", pad=0)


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


def names_of_classes(model: Any, answers: Any, class_names: Any) -> dict:
    """What to call each label. Empty for a tree that predicts a number."""
    if not hasattr(model, "classes_") and all(isinstance(answer, float) for answer in answers):
        return {}
    if 0 in answers and set(answers) <= set(places := range(np.size(class_names))):
        answers = places  # labels that count from 0, of which some may have no leaf
    return names_of(getattr(model, "classes_", answers), class_names)


def question(node: dict, name: str) -> str:
    test = f"≤ {number(node['threshold'], 6)}{' or blank' * (node.get('missing') == 'left')}"
    return f"{name}\n{'is not blank' if node['threshold'] == np.inf else test}?"


def wrap(text: str, letters: int) -> str:
    if any(letter >= "\u2e80" for letter in text):  # Chinese characters are wider
        letters = max(3, int(letters * LETTER_WIDTH))
    lines = textwrap.wrap(text, letters)
    return "\n".join(lines[:3]) + "…" * (len(lines) > 3)


def number(value: float, digits: int) -> str:
    """Rounded, but never so far that a large number loses its last whole digits."""
    return f"{value:.{min(15, max(digits, len(f'{abs(value):.0f}') + 1))}g}"
