"""Time each slider in Chromium beside a one-line `interact` plot, and print Markdown.

python benchmarks/sliders.py          every lesson
python benchmarks/sliders.py 01 07    these lessons
"""

import math
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import nbformat
from lessons import chosen_lessons, machine
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tools.lab_driver import Lab, LiveSlider, find_chromium, running_lab  # noqa: E402

MOVES = 11
INTERACT = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact

x = np.linspace(-5, 5, 200)

@interact(w=(-5, 5, 0.1))
def curve(w=1):
    plt.plot(x, 1 / (1 + np.exp(-w * x)))
    plt.show()
"""
# The clock runs inside the page, so the time that Playwright takes is not counted.
TIME_ONE_MOVE = """async (box, move) => {
    const tracks = box.querySelectorAll(".noUi-target");
    const control = tracks[move % tracks.length].noUiSlider;
    const {range: {min, max}, step} = control.options;
    const stops = Math.round((max - min) / step) + 1;
    let stop = Math.floor(stops * (move * 0.618 % 1));  // spread over the whole range
    if (stop == Math.round((control.get(true) - min) / step)) stop = (stop + 1) % stops;

    await new Promise(go => setTimeout(go, 50 + 17 * Math.random()));  // out of step with frames
    const old = box.querySelector("img").outerHTML;
    const start = performance.now();
    const picture = await new Promise(found => {
        const watcher = new MutationObserver(() => {
            const now = box.querySelector("img");
            if (now && now.outerHTML != old) { watcher.disconnect(); found(now); }
        });
        watcher.observe(box, {childList: true, subtree: true, attributeFilter: ["src"]});
        setTimeout(() => { watcher.disconnect(); found(null); }, 3000);
        control.set(min + stop * step);
    });
    if (!picture) return null;  // two stops may have the same picture
    if (!picture.complete) await new Promise(go => picture.addEventListener("load", go));
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


@dataclass
class Timing:
    lesson: str
    controls: str
    panels: int
    ours: float
    interact: float

    @property
    def ratio(self) -> float:
        return self.interact / self.ours


def milliseconds_in_turns(*sliders: LiveSlider) -> list[float]:
    """Each slider's median. They take turns, so a busy moment slows them all."""
    turns = [[s.box.evaluate(TIME_ONE_MOVE, move) for s in sliders] for move in range(MOVES + 1)]
    return [median(filter(None, times)) for times in zip(*turns[1:], strict=True)]


def time_lesson(lab: Lab, lesson: Path, baseline: LiveSlider) -> Iterator[Timing]:
    if not any("slider" in c.metadata.get("tags", []) for c in nbformat.read(lesson, 4).cells):
        return
    with lab.open(lesson.name) as notebook:
        notebook.run_all()
        for place, index in enumerate(notebook.tagged("slider")):
            shown = notebook.slider(index)
            made = f"[*__import__('helpers').classroom.sliders.on_screen.values()][{place}]"
            panels = int(notebook.ask(f"len({made}.picture.panels)"))
            names = ", ".join(shown.box.locator(".widget-label:visible").all_inner_texts())
            yield Timing(lesson.name[:2], names, panels, *milliseconds_in_turns(shown, baseline))


def report(timings: list[Timing]) -> None:
    print("| Lesson | Slider | Panels | Ours (ms) | `interact` (ms) | Times as fast |")
    print("|---|---|--:|--:|--:|--:|")
    for t in timings:
        figures = f"{t.ours:.0f} | {t.interact:.0f} | {t.ratio:.1f}"
        print(f"| {t.lesson} | {t.controls} | {t.panels} | {figures} |")
    print("\n| Times as fast as `interact` | Measured | Target | Met |\n|---|--:|--:|---|")
    ratios = [t.ratio for t in timings]
    one_panel = [t.ratio for t in timings if t.panels == 1] or [math.nan]
    for name, ratio, target in [
        ("Median of all sliders", median(ratios), 2),
        ("Median of those with one panel", median(one_panel), 3),
        ("Slowest slider", min(ratios), 1),
    ]:
        print(f"| {name} | {ratio:.2f} | {target} | {'yes' if ratio >= target else '**no**'} |")


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        with running_lab(browser, Path(scratch)) as lab, lab.open(lab.write([INTERACT])) as plain:
            plain.run_all()
            baseline = plain.slider(0)
            report([t for lesson in chosen_lessons() for t in time_lesson(lab, lesson, baseline)])
        print(f"\n{machine('jupyterlab', 'ipywidgets', 'ipykernel')}, Chromium {browser.version}.")


if __name__ == "__main__":
    main()
